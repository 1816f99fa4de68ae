"""One action at the table. Players are given by their seats, counted in the order of play."""

from typing import Generic, Literal, TypeAlias

from msgspec import Struct

from equity.betting.pots import Chips

Deed: TypeAlias = Literal["ante", "post", "fold", "check", "call", "bet", "raise"]

FORCED, AGGRESSIVE = frozenset({"ante", "post"}), frozenset({"bet", "raise"})


class Value(Struct, frozen=True, gc=False, array_like=True):
    """An immutable record. It can be in no cycle, so the collector need not walk a long review."""


class Move(Value, Generic[Chips], frozen=True, cache_hash=True):
    street: int
    seat: int
    deed: Deed
    added: Chips
    bet: Chips  # the seat's on this street, after it
    all_in: bool = False
    dead: bool = False  # it goes to the main pot, and counts towards no side pot
