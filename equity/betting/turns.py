"""Whose turn it is."""

from collections.abc import Iterable
from typing import TypeVar

Seat = TypeVar("Seat", int, str)


def starting_at(first: Seat, ring: list[Seat]) -> list[Seat]:
    at = ring.index(first)
    return ring[at:] + ring[:at]


def first_after_flop(seats: int, blinds: int) -> int:
    """Seats count from the first to act before the flop. Heads-up, that one has the button."""
    return 1 if seats == 2 else seats - blinds if blinds else 0


class Turns:
    __slots__ = ("able", "due", "ring")

    def __init__(self, ring: Iterable[int]) -> None:
        self.ring = list(ring)  # clockwise
        self.able = self.ring.copy()  # who have neither folded nor gone all-in
        self.due = self.ring.copy()  # of those, who must yet act on this street, in turn

    def copy(self) -> "Turns":
        other = Turns(self.ring)
        other.able, other.due = self.able[:], self.due[:]
        return other

    def open(self, first: int) -> None:
        self.due = [seat for seat in starting_at(first, self.ring) if seat in self.able]

    def take(self, seat: int, raises: bool, is_last: bool) -> None:
        """A seat acts, in turn or not. `is_last` if it can act no more in this hand."""
        if raises:
            self.open(seat)
        if seat in self.due:
            self.due.remove(seat)
        if is_last and seat in self.able:
            self.able.remove(seat)

    @property
    def is_open(self) -> bool:
        """Whether somebody has yet to act, and somebody to act against."""
        return bool(self.due) and len(self.able) > 1
