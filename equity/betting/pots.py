"""The chips in the middle, and the main and side pots that they make."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Generic, NamedTuple, TypeVar

Chips = TypeVar("Chips", Decimal, float)


class Pot(NamedTuple, Generic[Chips]):
    amount: Chips
    seats: tuple[int, ...]  # who can win it


Pots = tuple[Pot[Decimal], ...]


def whole(pots: Pots) -> Decimal:
    return pots[0].amount if len(pots) == 1 else sum([pot.amount for pot in pots], Decimal(0))


def places_in(pots: Sequence[Sequence[int]]) -> tuple[tuple[int, ...], ...]:
    """Each pot's seats, as their places among those of the first pot."""
    return tuple([tuple(map(pots[0].index, seats)) for seats in pots])


@cache
def _seats(*seats: int) -> tuple[int, ...]:
    return seats


def side_pots(
    staked: Sequence[Chips], dead: Chips, limits: Mapping[int, Chips]
) -> tuple[Pot[Chips], ...]:
    """Divide the stakes, given the most that each live seat can win from each of the others.

    What folded players have staked above every limit goes to the last pot.
    """
    levels, pots, below = sorted(limits.values()), [], dead - dead
    for level in levels[-1:] if levels[0] == levels[-1] else levels:
        upto = sum(staked if level == levels[-1] else [min(one, level) for one in staked]) + dead
        if upto > below:
            pots.append(Pot(upto - below, _seats(*[at for at in limits if limits[at] >= level])))
        below = upto
    return tuple(pots)


@dataclass(slots=True)
class Middle(Generic[Chips]):
    """The chips at one moment. A stake is what counts towards side pots."""

    behind: list[Chips]
    staked: list[Chips]
    dead: Chips

    def limit(self, seat: int) -> Chips:
        """The most that a seat can stake in the hand."""
        return self.staked[seat] + self.behind[seat]

    def beyond(self, level: Chips) -> Chips:
        """The part of the middle that a stake of this size cannot win."""
        return sum([stake - level for stake in self.staked if stake > level], level - level)

    def raised(self, seats: Iterable[int], level: Chips) -> "Middle[Chips]":
        """The middle once these seats have made their stakes up to a level, or gone all-in."""
        after = Middle(self.behind.copy(), self.staked.copy(), self.dead)
        for seat in seats:
            if (more := min(level - self.staked[seat], self.behind[seat])) > 0:
                after.behind[seat] -= more
                after.staked[seat] += more
        return after

    def pots(self, seats: Iterable[int]) -> tuple[Pot[Chips], ...]:
        """The pots if these seats go to a showdown now. An uncalled bet is a pot of its own."""
        return side_pots(self.staked, self.dead, {seat: self.staked[seat] for seat in seats})

    def contested(self, seats: Iterable[int], level: Chips) -> tuple[Pot[Chips], ...]:
        """The pots that a stake of this size plays for, once these seats have called it."""
        stakes, limits = [stake if stake < level else level for stake in self.staked], {}
        for seat in seats:
            stakes[seat] = limits[seat] = min(level, self.limit(seat))
        return side_pots(stakes, self.dead, limits)
