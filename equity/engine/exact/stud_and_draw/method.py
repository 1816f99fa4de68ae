"""Any spot of stud or a draw game, exactly, cut into tasks for `finished_hands`."""

from collections.abc import Iterator
from itertools import accumulate, product
from math import ceil, comb, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine import costs
from equity.engine.exact.deals import estimate_deals
from equity.engine.exact.stud_and_draw.finished_hands import (
    DRAWN,
    FIRST,
    FREE,
    HELD,
    SHARED,
    WAYS,
    count_lots,
)
from equity.engine.seats import AnySeat, Seat, cannot_be_dealt, listed, narrow_first
from equity.engine.tallies import ALL_WEIGHT, COLUMNS, Totals
from equity.engine.threads import TASK_SECONDS, Work
from equity.spot.spot import Spot
from evaluator.cards import from_mask
from evaluator.masks import ways_to_deal

_MOST_HANDS = 8192  # of one seat in a task
_MOST_MET = 2048  # of the widest seat, if it meets many deals: they then stay in the first cache


class _Part(NamedTuple):
    """Some of the hands that a seat can finish with, all of one weight."""

    lots: NDArray[np.int64]
    size: int
    weight: float


class StudAndDraw:
    def __init__(self, spot: Spot, seats: list[AnySeat]) -> None:
        self.spot, self.seats, self.free = spot, seats, spot.live & ~spot.showing
        ranges = narrow_first(spot, seats)[2]
        dealt, search = estimate_deals(ranges, len(ranges), spot.live) if ranges else (1, 0.0)
        self.deals = dealt * spot.runouts  # an estimate
        cards = self.free.bit_count() - spot.to_come
        sizes = [
            seat.size * comb(cards - self._hidden(seat), drawn)
            for seat, drawn in zip(seats, spot.draws, strict=True)
        ]
        widest = sizes.index(max(sizes))
        boards = comb(self.free.bit_count(), spot.to_come)
        met = dealt / seats[widest].size * boards * self._runouts_without(widest)
        self.part_sizes = _part_sizes(spot, sizes, met / boards / (prod(sizes) / sizes[widest]))
        parts = [
            max(ceil(size / part), len(np.unique(seat.weights)) if seat.size > 1 else 1)
            for seat, size, part in zip(seats, sizes, self.part_sizes, strict=True)
        ]
        listing = costs.DRAWS_TASK + costs.LIST_DRAW * sum(map(min, sizes, self.part_sizes))
        meeting = costs.meet_draws(spot.game, sizes[widest] / parts[widest]) * parts[widest]
        self.seconds = search + met * meeting + boards * prod(parts) * listing

    @staticmethod
    def covers(spot: Spot, seats: list[AnySeat]) -> bool:
        return bool(spot.draws)

    def totals(self, work: Work) -> Totals:
        tally, deals = np.zeros((len(self.seats) + 1, COLUMNS)), 0
        for counted, weight in work.map(self._count, self._tasks()):
            tally += counted * weight
            deals += int(counted[-1, ALL_WEIGHT])
            work.report(deals / self.deals)
        if not deals:
            raise cannot_be_dealt()
        *rows, overall = tally.tolist()
        return Totals(rows, overall[ALL_WEIGHT], deals)

    def _hidden(self, seat: AnySeat) -> int:
        """How many cards of each of its hands are neither known nor showing."""
        return int(seat.part(0, 1).hands[0] & self.free).bit_count()

    def _runouts_without(self, seat: int) -> int:
        """The ways to deal the other seats their cards to come."""
        spot = self.spot
        others = [drawn for other, drawn in enumerate(spot.draws) if other != seat]
        return ways_to_deal(spot.left + self._hidden(self.seats[seat]) - spot.to_come, others)

    def _tasks(self) -> Iterator[tuple[_Part, ...]]:
        spot, seats = self.spot, list(map(listed, self.seats))
        cards = [1 << card for card in from_mask(self.free)] if spot.to_come else [spot.shown]
        for shared in cards:
            parts = (
                _parts(seat, shared, self.free & ~shared, drawn, most)
                for seat, drawn, most in zip(seats, spot.draws, self.part_sizes, strict=True)
            )
            yield from product(*parts)

    def _count(self, parts: tuple[_Part, ...]) -> tuple[NDArray[np.float64], float]:
        lots, sizes, weights = zip(*parts, strict=True)
        starts = [0, *accumulate(sizes)]
        tallies = count_lots(self.spot.game, np.concatenate(lots), starts, len(parts))
        return tallies[0], prod(weights)


def _part_sizes(spot: Spot, sizes: list[int], survival: float) -> list[int]:
    """The most hands of each seat in a task. `survival` of the narrower seats' tries are deals."""
    *narrower, widest = sorted(range(len(sizes)), key=sizes.__getitem__)
    parts = [min(size, _MOST_HANDS) for size in sizes]
    if prod(sizes) > _MOST_MET * sizes[widest]:
        parts[widest] = min(parts[widest], _MOST_MET)
    tries = TASK_SECONDS / (survival * costs.meet_draws(spot.game, parts[widest]))
    for seat in narrower:
        parts[seat] = max(1, min(parts[seat], int(tries)))
        tries /= parts[seat]
    return parts


def _parts(seat: Seat, shared: int, free: int, drawn: int, most: int) -> Iterator[_Part]:
    for weight in np.unique(seat.weights).tolist():
        hands = seat.hands[(seat.weights == weight) & (seat.hands & shared == 0)]
        ways = comb((free & ~int(hands[0])).bit_count(), drawn) if len(hands) else 0
        for first in range(0, ways, most):
            size = min(most, ways - first)
            lots = np.empty((len(hands), WAYS + 1), np.int64)
            lots[:, HELD], lots[:, FREE] = hands, free & ~hands
            lots[:, [SHARED, DRAWN, FIRST, WAYS]] = shared, drawn, first, size
            for start in range(0, len(hands), most // size):
                some = lots[start : start + most // size]
                yield _Part(some, len(some) * size, weight)
