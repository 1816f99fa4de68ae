"""Which columns of a table say what, and the columns that are added."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import pyarrow as pa

from equity.errors import InputError, quote
from equity.spot import MAX_PLAYERS

# A reader may put these after the user's columns. They never reach the output.
FAULT = "\0fault"  # why a row could not be read, or null
SOURCE = "\0source"  # the row as it was typed, if that is a JSON object

FIGURES = ("equity", "win", "tie", "std_error")
_OTHERS = {"board": "board", "dead": "dead", "deadcards": "dead", "game": "game"}
_OTHERS |= {"pot": "pot", "call": "call"}
_SEAT = re.compile(r"p([1-9][0-9]?)")
_LOOKS_MEANT = re.compile(r"flop|turn|river|boards|boardcards|community\w*|variant|p0+\d*")


def _plain(name: str) -> str:
    return re.sub(r"[\s_\ufeff-]", "", name).casefold()


def role(name: str) -> str | None:
    """What a header cell stands for, such as `p1` or `board`, whatever its case and spacing."""
    plain = _plain(name)
    return plain if _SEAT.fullmatch(plain) else _OTHERS.get(plain)


def is_header(names: Sequence[str]) -> bool:
    return {"p1", "p2"} <= set(map(role, names))


class Columns(NamedTuple):
    places: dict[str, int]  # by role
    seats: int

    @property
    def added(self) -> pa.Schema:
        figures = [f"{name}{seat + 1}" for name in FIGURES for seat in range(self.seats)]
        return pa.schema(
            [("method", pa.string()), ("deals", pa.int64())]
            + [(name, pa.float64()) for name in [*figures, "break_even"]]
            + [("error", pa.string())]
        )


def find_columns(names: Sequence[str]) -> Columns:
    if not is_header(names):
        raise InputError(
            f"the table needs the columns p1 and p2, and has {quote(list(names), 200)}"
        )
    places: dict[str, int] = {}
    for place, name in enumerate(names):
        if (found := role(name)) and places.setdefault(found, place) != place:
            twins = f"{quote(names[places[found]])} and {quote(name)}"
            raise InputError(f"the columns {twins} are both {found}: remove or rename one")
    seats = max(int(seat[1]) for seat in map(_SEAT.fullmatch, places) if seat)
    if seats > MAX_PLAYERS:
        raise InputError(f"the column {quote(names[places[f'p{seats}']])} is past p{MAX_PLAYERS}")
    taken = set(map(_plain, Columns(places, seats).added.names))
    for name in names:
        if _plain(name) in taken:
            raise InputError(f"the column {quote(name)} has a result's name: remove or rename it")
    return Columns(places, seats)


def doubts(names: Sequence[str]) -> list[str]:
    """Warnings of columns that look like part of the spot, but are only carried along."""
    return [
        f"the column {quote(name)} is not read: only p1 to p10, board, dead, game, pot and call are"
        for name in names
        if _LOOKS_MEANT.fullmatch(_plain(name))
    ]
