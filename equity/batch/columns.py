"""Which columns of a table say what, and the columns that are added."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pyarrow as pa

from equity.batch.cells.streets import SO_FAR
from equity.batch.roles import Roles, plain, seat_of
from equity.errors import InputError, quote
from equity.text.fronts import by_front
from evaluator.games import MAX_PLAYERS

# A reader may put these after the user's columns. They never reach the output.
FAULT = "\0fault"  # why a row could not be read, or null
SOURCE = "\0source"  # the row as it was typed, if that is a JSON object

FIGURES = ("equity", "win", "tie", "std_error")
# What may be added after the usual columns, in this order. `#` stands for each seat's number.
ADDITIONS = {
    "call_ev": ("call_ev",),
    "verdict": ("verdict",),
    "hilo": ("scoop#", "high#", "low#"),
    "class": ("class#",),
    "streets": tuple(f"{street}_{name}#" for street in SO_FAR for name in ("equity", "std_error")),
    "boards": ("board1_equity#", "board2_equity#"),
}
_USUAL = ("method", "deals", *(f"{name}#" for name in FIGURES), "break_even", "error")
_TYPES = dict.fromkeys(("method", "error", "verdict", "class#"), pa.string())
_TYPES |= {"deals": pa.int64()}


class Wanted(NamedTuple):
    """What the user asks of the new columns."""

    add: tuple[str, ...]  # in the order of ADDITIONS
    prefix: str


class Columns(NamedTuple):
    places: dict[str, int]  # by role
    seats: int
    wanted: Wanted

    @property
    def added(self) -> pa.Schema:
        names = [*_USUAL, *(name for one in self.wanted.add for name in ADDITIONS[one])]
        return pa.schema(
            (self.wanted.prefix + name.replace("#", str(seat + 1)), _TYPES.get(name, pa.float64()))
            for name in names
            for seat in range(self.seats if "#" in name else 1)
        )


def check_wanted(add: str | Iterable[str] | None, prefix: str) -> Wanted:
    if not isinstance(prefix, str) or not prefix.isprintable():
        raise InputError(f"the prefix must be text such as 'new_', not {quote(prefix)}")
    if isinstance(add, str) or not isinstance(add, Iterable):
        add = [] if add is None else [add]
    words = {plain(word): word for text in add for word in str(text).split(",") if plain(word)}
    chosen = tuple(name for name in ADDITIONS if words.pop(plain(name), None))
    if words:
        unknown = quote(next(iter(words.values())))
        raise InputError(f"cannot add {unknown}: choose from {', '.join(ADDITIONS)}")
    return Wanted(chosen, prefix)


def find_columns(names: Sequence[str], roles: Roles, wanted: Wanted) -> Columns:
    roles.check_mapped(names)
    if not roles.is_header(names):
        raise InputError(
            f"the table needs the columns {roles.needed}, and has {quote(list(names), 200)}"
            + roles.hint
        )
    places: dict[str, int] = {}
    for place, (name, found) in enumerate(zip(names, roles.of_all(names), strict=True)):
        if found and places.setdefault(found, place) != place:
            twins = f"{quote(names[places[found]])} and {quote(name)}"
            raise InputError(f"the columns {twins} are both {found}: remove or rename one")
    seats = max(map(seat_of, places))
    if seats > MAX_PLAYERS:
        raise InputError(f"the column {quote(names[places[f'p{seats}']])} is past p{MAX_PLAYERS}")
    columns = Columns(places, seats, wanted)
    taken = set(map(plain, columns.added.names))
    for name in names:
        if plain(name) in taken:
            example = by_front("prefix='new_'", "--prefix new_")
            advice = "another prefix" if wanted.prefix else f"a prefix, as in {example}"
            raise InputError(
                f"the column {quote(name)} has a result's name: "
                f"rename it, or name the new columns with {advice}"
            )
    return columns
