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
STREETS = {"flop": 3, "turn": 1, "river": 1}  # the cards of each, where they make up the board
_OTHERS = {name: name for name in ("board", "dead", "game", "pot", "call", *STREETS)}
_OTHERS |= {"deadcards": "dead"}
_SEAT = re.compile(r"p([1-9][0-9]?)")
_SEAT_MEANT = re.compile(r"(?:p|player|seat|hand|range)#?0*([1-9]|10)(?:hand|range|cards)?")
_MEANT = {
    "board": r"boards|board(?:cards?|[1-5])|community\w*|(?:flop|turn|river)(?:cards?|[1-3])",
    "dead": r"deads?(?:card|hands?)?|(?:burn[te]?d?|exposed|mucked|folded)cards?",
    "game": r"games|game(?:type|name|variant)|variant",
    "pot": r"pots|(?:total|current|main)?pot(?:size|amount|total|bb|chips)?",
    "call": r"(?:amount|cost|price|bet)?(?:to)?call(?:size|amount|cost|price|bb|chips)?",
}


def _plain(name: str) -> str:
    return re.sub(r"[\s_\ufeff-]", "", name).casefold()


def role(name: str) -> str | None:
    """What a header cell stands for, such as `p1` or `board`, whatever its case and spacing."""
    plain = _plain(name)
    return plain if _SEAT.fullmatch(plain) else _OTHERS.get(plain)


def roles(names: Sequence[str]) -> list[str | None]:
    """Of a whole header, where streets are the board only if there is a flop and no `board`."""
    found = list(map(role, names))
    if "flop" in found and "board" not in found:
        return found
    return [None if one in STREETS else one for one in found]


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
    for place, (name, found) in enumerate(zip(names, roles(names), strict=True)):
        if found and places.setdefault(found, place) != place:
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
    read, found = roles(names), []
    present = {*read, "board"} if "flop" in read else set(read)
    for name in (name for name, one in zip(names, read, strict=True) if not one):
        if role(name):
            advice = "put the whole board in the column board, or have flop, turn and river alone"
        elif (meant := _meant(name)) and meant not in present:
            advice = f"if it is part of the spot, use the column {meant}"
        else:
            continue
        found.append(f"the column {quote(name)} is not read: {advice}")
    return found


def _meant(name: str) -> str | None:
    """The column that a header such as `Player 3` or `Pot size ($)` is plainly meant for."""
    plain = _plain(re.sub(r"\([^()]*\)|[$€£.:]", "", name))
    if seat := _SEAT_MEANT.fullmatch(plain):
        return f"p{seat[1]}"
    return next((meant for meant, words in _MEANT.items() if re.fullmatch(words, plain)), None)
