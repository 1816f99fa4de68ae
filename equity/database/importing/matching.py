"""Make the rows of the tournaments that lack one, from their summaries and hands."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict

from duckdb import DuckDBPyConnection as Connection

from equity.database.loading import AT_ONCE, hands_in
from equity.database.schema import fetch, insert
from equity.database.state import read_state, write_state
from equity.database.store import Store
from equity.histories.heroes import Heroes
from equity.histories.pieces import Piece
from equity.histories.record import UnreadableError
from equity.histories.summaries.summary import Summary
from equity.review.tournaments.matching import Summaries

# A summary that did not tell who the hero is may do so beside the hands that have come since.
_WITHOUT_HERO = "SELECT id FROM tournaments WHERE has_summary AND entries IS NULL"
_UNMATCHED = """
    SELECT id, list(number) FROM (
        SELECT tournament_id AS id, number FROM hands WHERE tournament_id IS NOT NULL
        UNION ALL SELECT id, number FROM summaries)
    ANTI JOIN tournaments USING (id) GROUP BY id ORDER BY min(number)"""
_HEROES = """
    SELECT site, hero FROM hands WHERE hero IS NOT NULL
    UNION SELECT site, owner FROM summaries WHERE owner IS NOT NULL"""


def match_tournaments(store: Store, waiting: Callable[[], object]) -> None:
    with store.writing() as con:
        con.execute(f"DELETE FROM tournaments WHERE id IN ({_WITHOUT_HERO})")
        unmatched, names = (con.execute(query).fetchall() for query in (_UNMATCHED, _HEROES))
    while True:
        waiting()
        some: dict[str, list[int]] = {}
        size = 0
        while unmatched and size < AT_ONCE // 2:
            name, some[name] = unmatched.pop()
            size += len(some[name])
        with store.writing() as con:
            state = read_state(con)
            _match(con, some, Heroes(state.heroes, state.met), names)
            state.matched = not unmatched
            write_state(con, state)
        if state.matched:
            return


def _match(
    con: Connection, some: dict[str, list[int]], heroes: Heroes, names: list[tuple[str, str]]
) -> None:
    numbers = [number for own in some.values() for number in own]
    hands, summaries = hands_in(con, numbers), Summaries(heroes)
    for _, reader, text in fetch(con, "texts", "reader, text", set(numbers) - hands.keys()):
        with suppress(UnreadableError):
            for found in Piece(reader, text).read():
                if isinstance(found, Summary):
                    summaries.add(found)
    made = summaries.match(hands.values(), names)
    insert(con, "tournaments", [asdict(one) | {"number": min(some[one.id])} for one in made])
