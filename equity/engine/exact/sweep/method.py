"""Two ranges, exactly, in time linear in their sizes."""

from collections.abc import Iterator
from math import comb

import numpy as np
from numpy.typing import NDArray

from equity.engine import costs
from equity.engine.details import CATEGORIES, SUMS, Details, sums_of_outcomes
from equity.engine.exact.suits import alike_suits, fold_runouts, folding_gain
from equity.engine.exact.sweep import omaha
from equity.engine.exact.sweep.hand_order import board_classes
from equity.engine.exact.sweep.sides import Side, Tables, take_sides
from equity.engine.exact.sweep.two_cards import sweep_two_cards
from equity.engine.recording import Recorder
from equity.engine.seats import Seats, cannot_be_dealt, in_order
from equity.engine.tallies import LOW_SHARES, POT, Totals, heads_up_totals
from equity.engine.threads import Work, slices
from equity.spot.spot import Spot
from evaluator.compiler.subsets import table_size
from evaluator.masks import low_and_high, subsets
from evaluator.ranking import ranking
from evaluator.rules import LowRules, high_rules

# The most hands in all the threads' tasks together, which bounds their memory. A task has both
# ranges, and its table counts as a hand for every four totals. Any two five-card ranges fit.
_ROOM = 4_000_000
_LONGER = 8  # a detailed task has at least so many runouts, since each clears and adds its tables
_CELL = f"V{8 * SUMS}"  # moving a cell's sums as one item is quicker


def _size(spot: Spot, seats: Seats) -> int:
    return seats[0].size + seats[1].size + table_size(spot.game.hole_cards) // 4


class Sweep:
    detailed = False

    def __init__(self, spot: Spot, seats: Seats) -> None:
        self.spot, self.seats = spot, seats
        fewer, more = sorted([seat.size for seat in seats])
        self.hero = int(seats[1].size < seats[0].size)  # the hero's hands cost the most
        self.outcomes = 3 if spot.game.two_card else omaha.QUARTERS
        self.start, self.seconds_each = costs.sweep(spot, fewer, more)
        runouts = comb(spot.live.bit_count(), spot.to_come)
        # Against a known Omaha hand, enumeration is quicker than any look at the suits.
        folds = runouts > 1 and not self.detailed and (spot.game.two_card or len(spot.ranged) > 1)
        self.alike = alike_suits(spot, seats, self.seconds_each * runouts) if folds else 0
        self.seconds = self.seconds_for(runouts)
        if self.detailed:  # each seat is the hero in turn
            self.seconds = (self.seconds + runouts * costs.sweep(spot, more, fewer)[1]) * 1.25

    @staticmethod
    def covers(spot: Spot, seats: Seats) -> bool:
        return DetailedSweep.covers(spot, seats) and _size(spot, seats) <= _ROOM

    def seconds_for(self, runouts: int) -> float:
        """Folding leaves two-card hands fewer runouts in each class, but nearly as many classes."""
        fewer = folding_gain(self.alike, self.spot.to_come)
        if self.spot.game.two_card:
            fewer **= 0.15 if self.spot.board else 0.5
        return self.start + self.seconds_each * runouts / fewer

    def totals(self, work: Work) -> Totals:
        found, pairs = self.count(subsets(self.spot.live, self.spot.to_come), work)
        totals = heads_up_totals(found[: self.outcomes].tolist(), pairs * self.spot.runouts)
        if self.spot.game.has_low:
            ahead, level, behind = found[self.outcomes :].tolist()
            for row, won in zip(totals.tally, (ahead, behind), strict=True):
                row[LOW_SHARES] = (won + level / 2) * POT / 2
        if self.hero:
            totals.tally.reverse()
        return totals

    def count(self, runouts: NDArray[np.int64], work: Work) -> tuple[NDArray[np.float64], int]:
        """The hero's outcomes on these runouts, and the pairs of hands."""
        sides, pairs = self._sides(self.hero)
        runouts, times = fold_runouts(self.alike, runouts)
        # Not a matrix product, which would add in another order on another CPU.
        found = [
            (tables.by_runout * times[rows, None]).sum(axis=0) * scale
            for rows, scale, tables in self._parts(sides, runouts, work)
        ]
        return sum(found[1:], found[0]), pairs

    def _sides(self, hero: int) -> tuple[list[tuple[float, Side]], int]:
        sides, pairs = take_sides(in_order(self.seats[hero]), in_order(self.seats[1 - hero]))
        if not pairs:
            raise cannot_be_dealt()
        return sides, pairs

    def _parts(
        self, sides: list[tuple[float, Side]], runouts: NDArray[np.int64], work: Work
    ) -> Iterator[tuple[NDArray[np.int64], float, Tables]]:
        """The places of some runouts at a time, with the scale and the tables of one side."""
        game, board = self.spot.game, self.spot.shown
        held, highs = len(sides[0][1].hero), ranking(high_rules(game.rules))
        order = np.arange(len(runouts))
        if game.two_card and len(runouts) > 1:
            order = np.argsort(board_classes(board, runouts), kind="stable")

        def sweep(task: tuple[float, Side, slice]) -> tuple[NDArray[np.int64], float, Tables]:
            scale, side, rows = *task[:2], order[task[2]]
            tables = Tables(
                np.zeros((len(rows), self.outcomes if game.two_card else omaha.COLUMNS)),
                np.zeros((CATEGORIES * self.detailed, self.outcomes)),
                np.zeros((held * self.detailed, self.outcomes)),
            )
            if game.two_card:
                sweep_two_cards(high_rules(game.rules), highs, side, board, runouts[rows], tables)
            else:
                totals = np.zeros(table_size(game.hole_cards), np.int64)
                rankings = highs, ranking(LowRules())
                omaha.sweep_omaha(game.rules, rankings, side, board, runouts[rows], totals, tables)
            return rows, scale, tables

        parts = list(slices(len(runouts), self.seconds_each, least=_LONGER if self.detailed else 1))
        tasks = [(*side, part) for side in sides for part in parts]
        return work.each(sweep, tasks, max(1, _ROOM // _size(self.spot, self.seats)))


class DetailedSweep(Sweep):
    detailed = True

    @staticmethod
    def covers(spot: Spot, seats: Seats) -> bool:
        return len(seats) == 2 and spot.has_one_board

    def details(self, work: Work, recorder: Recorder) -> tuple[list[Details], int]:
        """Each seat's tables, and the deals."""
        tables, runouts = recorder.blank_tables(), subsets(self.spot.live, self.spot.to_come)
        to_sums, pairs = sums_of_outcomes(self.outcomes), 0
        for done, seat in enumerate(recorder.wanted_seats):
            (sides, pairs), table = self._sides(seat), tables[seat]
            by_hand = np.zeros((self.seats[seat].size, self.outcomes))
            by_runout = np.zeros((len(runouts), self.outcomes))
            own_work = work.part(done, len(recorder.wanted_seats))
            for rows, scale, found in self._parts(sides, runouts, own_work):
                by_hand += scale * found.by_hand
                by_runout[rows] += scale * found.by_runout[:, : self.outcomes]
                table.by_category[:] += scale * found.by_category @ to_sums
            recorder.add_hands(table, sides[0][1].hero, by_hand @ to_sums)
            if 0 < self.spot.to_come <= 2:
                cells = (52, 1) @ low_and_high(runouts)
                table.by_runout.view(_CELL).put(cells, (by_runout @ to_sums).view(_CELL))
        return tables, pairs * self.spot.runouts
