"""Stored hands as files that other programs read."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from itertools import groupby

from equity.database.loading import AT_ONCE, load_hands
from equity.database.schema import as_json, one_of
from equity.database.selection import load_tournaments
from equity.database.store import Store
from equity.text.output import StrPath, check_writable, refusal, whole_bytes
from equity.text.paths import at_home

_SEAT = "seat, name, player, position, cards, hero, net, adjusted_net, rake"
_ACTION = "street, seat, name, action, amount, bet, all_in"


def _listed(table: str, columns: str, order: str, name: str) -> str:
    return (
        f"LEFT JOIN (SELECT number, list({columns} ORDER BY {order}) AS {name} FROM {table} "
        "WHERE number BETWEEN $1 AND $2 GROUP BY number) USING (number)"
    )


_ROWS = f"""
    SELECT * EXCLUDE (number) FROM (
        SELECT number, room AS site, id, time, game, unit, big_blind, tournament, tournament_id,
            hero, board, file
        FROM hands
        WHERE number BETWEEN $1 AND $2 AND number IN {one_of("BIGINT").replace("?", "$3")})
    {_listed("seats", f"struct_pack({_SEAT})", "seat", "seats")}
    {_listed("actions", f"struct_pack({_ACTION})", "place", "actions")}
    {_listed("tags", "tag", "tag", "tags")}
    LEFT JOIN (SELECT number, string_agg(note, chr(10)) AS note FROM notes GROUP BY ALL)
        USING (number)
    JOIN (SELECT number, text FROM texts WHERE number BETWEEN $1 AND $2) USING (number)
    ORDER BY number"""


def export_hands(
    store: Store, numbers: list[int], path: StrPath, progress: Callable[[float], object] | None
) -> list[str]:
    """The file's ending chooses its format. Returns warnings."""
    check_writable(path := at_home(path), store.own_files)
    ending = os.path.splitext(path)[1].lower()
    if ending in (".parquet", ".pq"):
        _write_parquet(store, numbers, path, progress)
        return []
    if ending not in (".ohh", ".json"):
        raise refusal(path, "end its name in .ohh for Open Hand History, or in .parquet")
    from equity.review.export import write_ohh

    with store.reading() as con:
        tournaments = load_tournaments(con)
    hands = (hand for _, hand in load_hands(store, numbers))
    return write_ohh(hands, len(numbers), tournaments, path, progress)


def _write_parquet(
    store: Store, numbers: list[int], path: StrPath, progress: Callable[[float], object] | None
) -> None:
    from pyarrow.parquet import ParquetWriter

    if not numbers:
        raise refusal(path, "there are no hands to write")
    with whole_bytes(path) as stream, ExitStack() as stack:
        writer = None
        for _, group in groupby(enumerate(numbers), lambda one: one[1] // AT_ONCE):
            places, some = zip(*group, strict=True)
            with store.reading() as con:
                rows = con.sql(_ROWS, params=[some[0], some[-1], as_json(some)]).to_arrow_table()
            writer = writer or stack.enter_context(
                ParquetWriter(stream, rows.schema, compression="zstd")
            )
            writer.write_table(rows)
            if progress:
                progress(places[-1] / len(numbers))
