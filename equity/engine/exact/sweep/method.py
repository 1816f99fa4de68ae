"""Two ranges of two-card hands, exactly, in time linear in their sizes."""

from collections.abc import Iterator
from math import comb, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.engine import costs
from equity.engine.details import CATEGORIES, HEADS_UP, SUMS, Details
from equity.engine.exact.suits import RENAMINGS, alike_suits, fold_runouts
from equity.engine.exact.sweep.hand_order import board_classes
from equity.engine.exact.sweep.running_totals import Hands, sweep_runouts
from equity.engine.recording import Recorder
from equity.engine.seats import AnySeat, Seat, cannot_be_dealt, listed
from equity.engine.tallies import Totals, heads_up_totals
from equity.engine.threads import Work, slices
from equity.spot.spot import Spot
from evaluator.masks import low_and_high, subsets
from evaluator.ranking import ranking
from evaluator.rules import high_rules

_BAND = 1e-5  # a weight below this part of the heaviest goes into a later band
_UNIT = 2.0**51  # the villain's weights are whole numbers, so that subtracting loses nothing
_CELL = f"V{8 * SUMS}"  # moving a cell's sums as one item is quicker
_OVER_CATEGORIES = np.tile(HEADS_UP, (CATEGORIES, 1))


def _bands(weights: NDArray[np.float64]) -> Iterator[tuple[float, NDArray[np.int64]]]:
    """Whole weights and their scale, in parts so that none is too small to round."""
    while heaviest := weights.max():
        large = weights >= heaviest * _BAND
        yield heaviest / _UNIT, np.rint(weights * large / heaviest * _UNIT).astype(np.int64)
        weights = weights * ~large


def merge_seats(first: Seat, second: Seat, heroes: list[int]) -> Hands:
    """Two seats as one list, with sides for each of `heroes`. Their hands must be rising."""
    places = np.searchsorted(first.hands, second.hands).clip(max=first.size - 1)
    common, alone = first.hands[places] == second.hands, np.ones(first.size, np.bool_)
    alone[places[common]] = False
    masks = np.concatenate([first.hands[alone], second.hands[common], second.hands[~common]])
    weights, start = np.zeros((2, len(masks))), len(masks) - second.size
    weights[0, : first.size] = np.concatenate([first.weights[alone], first.weights[~alone]])
    weights[1, start:] = np.concatenate([second.weights[common], second.weights[~common]])
    cards = low_and_high(masks).astype(np.uint8)
    sides = [
        (seat, weights[seat] * scale, band)
        for seat in heroes
        for scale, band in _bands(weights[1 - seat])
    ]
    spans = np.array([[0, first.size], [start, len(masks)]])
    return Hands(masks, cards, spans, *map(np.array, zip(*sides, strict=True)))


def _count_pairs(hands: Hands) -> int:
    """The pairs of hands with no card in common."""
    # All pairs, less those that share each card. A hand in both ranges shares two with itself.
    (_, first), (start, stop) = spans = hands.spans.tolist()
    held = [np.bincount(hands.cards[:, slice(*span)].ravel(), minlength=52) for span in spans]
    return int(first * (stop - start) - held[0] @ held[1] + first - start)


class Sweep:
    detailed = False

    def __init__(self, spot: Spot, seats: list[AnySeat]) -> None:
        self.spot = spot
        self.seats = first, second = tuple(map(listed, seats))
        self.seconds_each = costs.SWEEP_POSTFLOP if spot.board else costs.SWEEP_PREFLOP
        self.seconds_each += costs.SWEEP_HAND * (first.size + second.size) * (1 + 2 * self.detailed)
        runouts = comb(spot.live.bit_count(), spot.to_come)
        unfolded = self.seconds_each * runouts
        self.alike = alike_suits(spot, seats, unfolded) if not (self.detailed or spot.board) else 0
        self.seconds = self.seconds_for(runouts)

    @staticmethod
    def covers(spot: Spot, seats: list[AnySeat]) -> bool:
        return len(seats) == 2 and spot.game.two_card and spot.has_one_board

    def seconds_for(self, runouts: int) -> float:
        """Folding leaves fewer runouts in each class, but nearly as many classes."""
        return costs.SWEEP_START + self.seconds_each * runouts / sqrt(RENAMINGS[self.alike])

    def totals(self, work: Work) -> Totals:
        outcomes, pairs = self.outcomes(subsets(self.spot.live, self.spot.to_come), work)
        return heads_up_totals(outcomes.tolist(), pairs * self.spot.runouts)

    def outcomes(self, runouts: NDArray[np.int64], work: Work) -> tuple[NDArray[np.float64], int]:
        """The first seat's wins, ties and losses on these runouts, and the pairs of hands."""
        hero = int(self.seats[1].size < self.seats[0].size)  # the hero's hands cost the most
        hands, pairs = self._prepare([hero])
        runouts, times = fold_runouts(self.alike, runouts)
        found = np.zeros(3)
        for rows, by_runout, _ in self._parts(hands, runouts, work):
            found += (by_runout[hero] * times[rows, None]).sum(axis=0)
        return found[:: -1 if hero else 1], pairs

    def _prepare(self, heroes: list[int]) -> tuple[Hands, int]:
        hands = merge_seats(self.seats[0], self.seats[1], heroes)
        if not (pairs := _count_pairs(hands)):
            raise cannot_be_dealt()
        return hands, pairs

    def _parts(
        self, hands: Hands, runouts: NDArray[np.int64], work: Work
    ) -> Iterator[tuple[Any, ...]]:
        """The places of some runouts at a time, with the kernel's two tables."""
        rules, board = high_rules(self.spot.game.rules), self.spot.shown
        by_class = np.argsort(board_classes(board, runouts), kind="stable")

        def sweep(part: slice) -> tuple[Any, ...]:
            rows = by_class[part]
            by_runout = np.zeros((2, len(rows), 3))
            by_hand = np.zeros((2, len(hands.masks) * self.detailed, CATEGORIES, 3))
            sweep_runouts(rules, ranking(rules), hands, board, runouts[rows], by_runout, by_hand)
            return rows, by_runout, by_hand

        return work.each(sweep, list(slices(len(runouts), self.seconds_each)))


class DetailedSweep(Sweep):
    detailed = True

    def details(self, work: Work, recorder: Recorder) -> tuple[list[Details], int]:
        """Each seat's tables, and the deals."""
        hands, pairs = self._prepare([0, 1])
        tables, runouts = recorder.blank_tables(), subsets(self.spot.live, self.spot.to_come)
        for rows, by_runout, by_hand in self._parts(hands, runouts, work):
            cells = (52, 1) @ low_and_high(runouts[rows])
            for seat, (table, span) in enumerate(zip(tables, hands.spans.tolist(), strict=True)):
                own = by_hand[seat, slice(*span)]
                places = np.searchsorted(table.hands, hands.masks[slice(*span)])
                table.by_hand[places] += own.reshape(len(own), -1) @ _OVER_CATEGORIES
                table.by_category[:] += own.sum(axis=0) @ HEADS_UP
                if 0 < self.spot.to_come <= 2:
                    table.by_runout.view(_CELL).put(cells, (by_runout[seat] @ HEADS_UP).view(_CELL))
        return tables, pairs * self.spot.runouts
