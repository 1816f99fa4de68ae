"""Two or three ranges of two-card hands at once, exactly, beside any narrower seats."""

from collections.abc import Iterator
from itertools import product
from math import comb, prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine import costs
from equity.engine.details import CATEGORIES, SHARE, TIE, WIN, Details
from equity.engine.exact.deals import Deals, estimate_deals, every_deal
from equity.engine.exact.multiway.levels import SUMS, sweep_multiway
from equity.engine.exact.suits import alike_suits, fold_runouts, folding_gain
from equity.engine.recording import Recorder
from equity.engine.seats import AnySeat, Seat, Seats, cannot_be_dealt, listed, narrow_first
from equity.engine.tallies import POT, Totals
from equity.engine.threads import Work, slices
from equity.spot.spot import Spot
from evaluator.masks import low_and_high, subsets
from evaluator.ranking import ranking
from evaluator.rules import high_rules

_BAND = 0.01  # a hand is light if it weighs less than this part of the heaviest
_TO_FRACTIONS = np.array([1, 1, 1, POT])


def _bands(seat: Seat, blockers: int) -> list[NDArray[np.float64]]:
    """A seat's weights, in parts that are swept apart.

    Subtracting heavy hands would drown far lighter ones in rounding. That matters only if so few
    cards can block every heavy hand, since otherwise the light ones decide next to nothing.
    """
    weights, bands = seat.weights, []
    if weights[weights.argmin()] >= weights[weights.argmax()] * _BAND:
        return [weights]
    while (light := (weights < weights.max() * _BAND) & (weights > 0)).any():
        heavy = seat.hands[~light & (weights > 0)]
        if len(heavy) > np.sort(np.bincount(low_and_high(heavy).ravel()))[-blockers:].sum():
            break
        bands.append(weights * ~light)
        weights = weights * light
    return [*bands, weights]


class _Part(NamedTuple):
    """What one task found."""

    runouts: slice
    dealt: int
    by_runout: NDArray[np.float64]
    by_hand: NDArray[np.float64]


class MultiwaySweep:
    detailed = False

    def __init__(self, spot: Spot, seats: Seats) -> None:
        self.spot = spot
        self.order, _, ranges = narrow_first(spot, seats)
        self.seats = [listed(seats[seat]) for seat in self.order]
        swept = self.seats[-min(len(ranges), 3) :]
        self.dealt = len(seats) - len(swept)
        blockers = 2 * (len(ranges) - 1) + spot.to_come
        self.bands = [_bands(seat, blockers) for seat in swept]
        narrower = len(ranges) - len(swept)
        count, search = estimate_deals(ranges, narrower, spot.live)
        hands = sum([seat.size for seat in swept])
        each = costs.MULTIWAY_TRIPLE if len(swept) == 3 else costs.MULTIWAY_PAIR
        # The more hands are dealt, the fewer of the swept ones beat them all and need a look.
        # A hand from a narrower range is strong, and counts as three.
        looked_at = 0.25 + 0.75 / (1 + self.dealt + 2 * narrower) + 0.5 * self.detailed
        self.seconds_each = costs.MULTIWAY_RUNOUT + each * hands * looked_at  # a deal, on a runout
        runouts = comb(spot.live.bit_count() - 2 * narrower, spot.to_come)
        self.sweeping = count * runouts * self.seconds_each * prod(map(len, self.bands))
        folds = runouts > 1 and not self.detailed
        self.alike = alike_suits(spot, seats, self.sweeping) if folds else 0
        self.sweeping /= folding_gain(self.alike, spot.to_come)
        self.seconds = costs.SWEEP_START + search + self.sweeping

    @staticmethod
    def covers(spot: Spot, seats: Seats) -> bool:
        return len(spot.ranged) > 1 and len(seats) > 2 and spot.game.two_card and spot.has_one_board

    def totals(self, work: Work) -> Totals:
        runouts, times = fold_runouts(self.alike, subsets(self.spot.live, self.spot.to_come))
        sums: Any = 0.0
        dealt = 0
        for part in self._parts(runouts, work):
            sums = sums + (part.by_runout * times[part.runouts, None]).sum(axis=1)
            dealt += part.dealt
        deals = self._deals(dealt)
        rows = [row for _, row in sorted(zip(self.order, sums.tolist(), strict=True))]
        tally = [[row[WIN], row[TIE], row[SHARE], 0.0] for row in rows]
        return Totals(tally, sum([row[SHARE] for row in rows]) / POT, deals)

    def _deals(self, dealt: int) -> int:
        if not dealt:
            raise cannot_be_dealt()
        return dealt * self.spot.runouts

    def _parts(self, runouts: NDArray[np.int64], work: Work) -> Iterator[_Part]:
        rules, board = high_rules(self.spot.game.rules), self.spot.shown
        tables, seats = ranking(rules), list[AnySeat](self.seats)
        dealt_weights = [seat.weights for seat in self.seats[: self.dealt]]

        def tasks() -> Iterator[tuple[Any, ...]]:
            for deals in every_deal(seats, self.dealt, self.seconds_each):
                for number, bands in enumerate(product(*self.bands)):
                    weights = np.concatenate([*dealt_weights, *bands])
                    for rows in slices(len(runouts), self.seconds_each * len(deals.picks)):
                        yield deals._replace(weights=weights), rows, not (number or rows.start)

        def sweep(task: tuple[Deals, slice, bool]) -> tuple[_Part, float]:
            (hands, weights, starts, picks, _), rows, counting = task
            some, sums = runouts[rows], np.zeros((len(hands), SUMS))
            by_runout = np.zeros((len(seats), len(some), SUMS))
            by_hand = np.zeros((len(hands) * self.detailed, CATEGORIES, SUMS))
            dealt = sweep_multiway(
                rules, tables, board, some, hands, weights, np.array(starts), picks, counting,
                sums, by_runout, by_hand,
            )  # fmt: skip
            seconds = self.seconds_each * len(picks) * len(some)
            return _Part(rows, dealt, by_runout, by_hand), seconds

        spent = 0.0
        for part, seconds in work.map(sweep, tasks()):
            yield part
            work.report((spent := spent + seconds) / self.sweeping)


class DetailedMultiwaySweep(MultiwaySweep):
    detailed = True

    def details(self, work: Work, recorder: Recorder) -> tuple[list[Details], int]:
        """Each seat's tables, and the deals."""
        runouts = subsets(self.spot.live, self.spot.to_come)
        tables, dealt = recorder.blank_tables(), 0
        starts = np.cumsum([seat.size for seat in self.seats])[:-1]
        for part in self._parts(runouts, work):
            dealt += part.dealt
            by_hand = np.split(part.by_hand / _TO_FRACTIONS, starts)
            for seat, own, by_runout in zip(self.order, by_hand, part.by_runout, strict=True):
                tables[seat].by_hand[:, :SUMS] += own.sum(axis=1)
                tables[seat].by_category[:, :SUMS] += own.sum(axis=0)
                if 0 < self.spot.to_come <= 2:
                    low, high = low_and_high(runouts[part.runouts])
                    tables[seat].by_runout[low, high, :SUMS] += by_runout / _TO_FRACTIONS
        return tables, self._deals(dealt)
