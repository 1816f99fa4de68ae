"""Rows back into settled hands and skips."""

from collections.abc import Iterator, Sequence
from sys import intern

import msgspec
from duckdb import DuckDBPyConnection as Connection
from msgspec.structs import replace

from equity.database.schema import fetch
from equity.database.store import Store
from equity.histories.hand import Hand, shared, shared_amount
from equity.histories.heroes import TELLING
from equity.histories.record import Unread

AT_ONCE = 20_000  # hands that are fetched in one hold of the file
_decode = msgspec.json.Decoder(Hand).decode


def hands_in(con: Connection, numbers: Sequence[int]) -> dict[int, Hand]:
    return {number: _decode(text) for number, text in fetch(con, "hands", "settled", numbers)}


def load_hands(store: Store, numbers: Sequence[int]) -> Iterator[tuple[int, Hand]]:
    """Those that are still there, sharing what they have alike, as a review's hands do."""
    for start in range(0, len(numbers), AT_ONCE):
        with store.reading() as con:
            rows = fetch(con, "hands", "settled", numbers[start : start + AT_ONCE])
        yield from ((number, _small(_decode(text))) for number, text in rows)


def _small(hand: Hand) -> Hand:
    return replace(
        hand,
        file=intern(hand.file),
        table=shared(hand.table),
        players=tuple(map(intern, hand.players)),
        stacks=tuple(map(shared_amount, hand.stacks)),
        moves=tuple(map(shared, hand.moves)),
        net=tuple(map(shared_amount, hand.net)),
    )


def unread_hands(con: Connection) -> list[Unread]:
    """With enough of each one's text to tell whose it is."""
    skips = "SELECT number, reason, id, site, time, hero FROM skips WHERE is_hand ORDER BY number"
    rows = con.execute(skips).fetchall()
    texts = dict(fetch(con, "texts", f"left(text, {TELLING})", [row[0] for row in rows if row[0]]))
    return [
        Unread(reason, name, site, texts.get(number, ""), time, hero)
        for number, reason, name, site, time, hero in rows
    ]
