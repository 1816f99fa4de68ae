"""A spot broken down by hand, by next card and by final category, as it leaves the engine."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.details import CHANCE, SHARE, TIE, WIN, Details, chance_error, std_errors
from equity.engine.seats import Seat

_ONES = np.ones(52)


@dataclass(slots=True)
class Outcomes:
    """How a player fares in each of some groups of deals, which index as an array does."""

    _sums: NDArray[np.float64]
    exact: bool

    def __getitem__(self, groups: Any) -> "Outcomes":
        return Outcomes(self._sums[groups], self.exact)

    def merged(self, members: NDArray[Any]) -> "Outcomes":
        """Larger groups: `members` has a row for each, which flags the groups in it."""
        return Outcomes(members @ self._sums, self.exact)

    def total(self) -> "Outcomes":
        return Outcomes(self._sums.sum(axis=0), self.exact)

    def by_next_card(self, to_come: int) -> "Outcomes":
        """From those by runout. Either of two cards to come is as likely to come first."""
        sums = (_ONES @ self._sums.reshape(52, -1)).reshape(52, -1) + _ONES @ self._sums
        return Outcomes(sums if to_come == 2 else sums / 2, self.exact)

    @property
    def weight(self) -> NDArray[np.float64]:
        """The weight of the deals. Only its ratio to other weights has a meaning."""
        return self._sums[..., CHANCE]

    @property
    def won(self) -> NDArray[np.float64]:
        """The weight of the deals that pay the whole pot."""
        return self._sums[..., WIN]

    @property
    def tied(self) -> NDArray[np.float64]:
        return self._sums[..., TIE]

    @property
    def paid(self) -> NDArray[np.float64]:
        """The sum of each deal's weight times the share that it pays."""
        return self._sums[..., SHARE]

    @property
    def equity(self) -> NDArray[np.float64]:
        """The mean share. Every group must have some weight."""
        return np.minimum(self.paid / self.weight, 1.0)

    @property
    def std_error(self) -> NDArray[np.float64]:
        return np.zeros(self._sums.shape[:-1]) if self.exact else std_errors(self._sums)

    @property
    def chance_error(self) -> float:
        """For groups that take in all the deals: the largest error of a part of their weight."""
        return 0.0 if self.exact else chance_error(self._sums)


class Overall(NamedTuple):
    win: float
    tie: float
    equity: float
    std_error: float


@dataclass(slots=True)
class SeatBreakdown:
    size: int  # how many of the range's hands the seen cards leave
    hands: NDArray[np.int64]  # their masks, rising; none if there are too many to tell apart
    weights: NDArray[np.float64]
    by_hand: Outcomes
    by_category: Outcomes
    by_runout: Outcomes  # on the flop or turn: [lowest card to come, highest]
    by_class: Outcomes  # only where there are too many hands
    overall: Overall


class Breakdown(NamedTuple):
    seats: list[SeatBreakdown]
    deals: int
    seed: int | None  # if anything was sampled
    exact: bool  # whether each seat's `overall` is, even if its details were sampled


def name_details(
    details: Details, held: Seat, size: int, exact: bool, exact_by_hand: bool
) -> SeatBreakdown:
    by_hand = Outcomes(details.by_hand, exact_by_hand)
    by_category = Outcomes(details.by_category, exact)
    whole = (by_hand if held.size else by_category).total()
    win, tie, equity = (
        min(float(part / whole.weight), 1.0) for part in (whole.won, whole.tied, whole.paid)
    )
    overall = Overall(win, tie, equity, float(whole.std_error))
    by_runout, by_class = Outcomes(details.by_runout, exact), Outcomes(details.by_class, exact)
    return SeatBreakdown(size, *held, by_hand, by_category, by_runout, by_class, overall)
