"""Which columns of a table say what, and the columns that are added."""

from collections.abc import Sequence
from typing import NamedTuple

import pyarrow as pa

from equity.batch.roles import Roles, plain, seat_of
from equity.errors import InputError, quote
from equity.spot import MAX_PLAYERS

# A reader may put these after the user's columns. They never reach the output.
FAULT = "\0fault"  # why a row could not be read, or null
SOURCE = "\0source"  # the row as it was typed, if that is a JSON object

FIGURES = ("equity", "win", "tie", "std_error")


class Columns(NamedTuple):
    places: dict[str, int]  # by role
    seats: int
    prefix: str

    @property
    def added(self) -> pa.Schema:
        figures = [f"{name}{seat + 1}" for name in FIGURES for seat in range(self.seats)]
        kinds = [("method", pa.string()), ("deals", pa.int64())]
        kinds += [(name, pa.float64()) for name in [*figures, "break_even"]]
        kinds += [("error", pa.string())]
        return pa.schema([(self.prefix + name, kind) for name, kind in kinds])


def check_prefix(prefix: str) -> None:
    if not isinstance(prefix, str) or not prefix.isprintable():
        raise InputError(f"the prefix must be text such as 'new_', not {quote(prefix)}")


def find_columns(names: Sequence[str], roles: Roles, prefix: str) -> Columns:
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
    columns = Columns(places, seats, prefix)
    taken = set(map(plain, columns.added.names))
    for name in names:
        if plain(name) in taken:
            raise InputError(
                f"the column {quote(name)} has a result's name: rename it, or name the new "
                f"columns with {'another --prefix' if prefix else 'a prefix, as in --prefix new_'}"
            )
    return columns
