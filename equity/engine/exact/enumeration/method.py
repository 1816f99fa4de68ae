"""Any ranges, exactly: count the runouts of every way to deal the hands."""

import numpy as np
from numpy.typing import NDArray

from equity.engine import costs
from equity.engine.exact.deals import Deals, estimate_deals, every_deal
from equity.engine.exact.enumeration.against_range import DEALT, count_against
from equity.engine.exact.known_hands.counting import count_before_flop, runout_seconds
from equity.engine.exact.suits import alike_suits, folding_gain
from equity.engine.seats import Seats, cannot_be_dealt, narrow_first
from equity.engine.tallies import ALL_WEIGHT, COLUMNS, Totals
from equity.engine.threads import Work
from equity.spot.spot import Spot

_MET_AT_ONCE = 2048  # the most hands that a task scores and then sets against many deals


class Enumeration:
    """After the flop the widest range is not dealt: each deal of the others meets all of it."""

    def __init__(self, spot: Spot, seats: Seats) -> None:
        self.spot = spot
        self.order, self.known, self.ranges = narrow_first(spot, seats)
        self.dealt = len(self.ranges) - spot.after_flop
        self.count, search = estimate_deals(self.ranges, self.dealt, spot.live)
        if spot.after_flop:
            widest = self.ranges[-1].size
            self.part = _MET_AT_ONCE if self.dealt else 0
            self.seconds_each = costs.meet(spot, min(widest, self.part or widest))
            seconds = self.count * costs.meet(spot, widest)
            search += widest * costs.classes(spot) * costs.score(spot.game)
            if self.dealt and not spot.game.two_card:  # to compare with a sweep, which counts this
                search += widest * costs.LIST_OMAHA
        else:
            cards = spot.live.bit_count() - self.dealt * spot.game.hole_cards
            self.part = 0
            self.seconds_each = runout_seconds(spot.game, len(seats), cards, spot.to_come)
            seconds = self.count * self.seconds_each
        self.alike = alike_suits(spot, seats, seconds) if self.dealt else 0
        fewer = folding_gain(self.alike, self.dealt * spot.game.hole_cards)
        seconds, self.seconds_each = seconds / fewer, self.seconds_each / fewer
        self.seconds = seconds + search

    @staticmethod
    def covers(spot: Spot, seats: Seats) -> bool:
        return bool(spot.ranged) and spot.has_one_board

    def totals(self, work: Work) -> Totals:
        count, done = self._after_flop if self.spot.after_flop else self._before_flop, 0.0
        tasks = every_deal(self.ranges, self.dealt, self.seconds_each, self.alike, self.part)
        tally = None
        for part, deals in work.map(lambda deals: (count(deals), deals), tasks):
            tally = part if tally is None else tally + part
            if work.progress:
                work.report(done := done + self._share(deals))
        if tally is None or not tally[-1, DEALT]:
            raise cannot_be_dealt()
        *rows, overall = tally.tolist()
        by_seat = [rows[self.order.index(seat)] for seat in range(len(rows))]
        return Totals(by_seat, overall[ALL_WEIGHT], int(overall[DEALT]) * self.spot.runouts)

    def _share(self, deals: Deals) -> float:
        """A task's part of the work."""
        share = int(deals.times.sum()) / self.count
        if self.spot.after_flop:  # the task may have met only a part of the widest range
            share *= (deals.starts[-1] - deals.starts[-2]) / self.ranges[-1].size
        return share

    def _after_flop(self, deals: Deals) -> NDArray[np.float64]:
        spot, (hands, weights, starts, picks, times) = self.spot, deals
        rows = np.array([[spot.shown, spot.live, *starts[-2:], *self.known]])
        tallies = count_against(spot.game.rules, rows, hands, weights, picks, times)
        tally: NDArray[np.float64] = tallies[0]
        return tally

    def _before_flop(self, deals: Deals) -> NDArray[np.float64]:
        hands, live = deals.hands[deals.picks], self.spot.live
        fixed = np.tile([self.spot.shown, live, *self.known], (len(hands), 1))
        fixed[:, 1] -= hands.sum(axis=1)
        tallies = count_before_flop(self.spot.game.rules, np.hstack([fixed, hands]))
        weights = deals.weights[deals.picks].prod(axis=1) * deals.times
        tally = np.zeros((len(self.order) + 1, COLUMNS))
        # Not a matrix product, which would add in another order on another CPU.
        tally[:-1] = (weights[:, None, None] * tallies).sum(axis=0)
        tally[-1, ALL_WEIGHT] = weights.sum() * self.spot.runouts
        tally[-1, DEALT] = deals.times.sum()
        return tally
