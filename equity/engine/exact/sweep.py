"""Two ranges of two-card hands, exactly, in time linear in their sizes."""

from collections.abc import Iterator
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.engine import costs
from equity.engine.details import CATEGORIES, HEADS_UP, SUMS, Details
from equity.engine.exact.hand_order import blank_order, board_classes
from equity.engine.exact.running_totals import Hands, sweep_runouts
from equity.engine.recording import Recorder
from equity.engine.seats import AnySeat, Seat, cannot_be_dealt, listed
from equity.engine.tallies import Totals, heads_up_totals
from equity.engine.threads import Work, slices
from equity.spot import Spot
from evaluator.cards import to_mask
from evaluator.compiler.lanes import WIDTH
from evaluator.masks import low_and_high, subsets
from evaluator.ranking import high_rules, ranking

_BAND = 1e-5
_UNIT = 2.0**51  # the villain's weights are whole numbers, so that subtracting loses nothing
_CELL = f"V{8 * SUMS}"  # moving a cell's sums as one item is quicker
_OVER_CATEGORIES = np.tile(HEADS_UP, (CATEGORIES, 1))


def _bands(weights: NDArray[np.float64]) -> Iterator[tuple[float, NDArray[np.int64]]]:
    """Whole weights and their scale, in parts so that none is too small to round."""
    while heaviest := weights.max():
        large = weights >= heaviest * _BAND
        yield heaviest, np.rint(weights * large / heaviest * _UNIT).astype(np.int64)
        weights = weights * ~large


def _merge(first: Seat, second: Seat, heroes: list[int]) -> Hands:
    """Each seat's hands are in rising order."""
    places = np.searchsorted(first.hands, second.hands).clip(max=first.size - 1)
    common, alone = first.hands[places] == second.hands, np.ones(first.size, np.bool_)
    alone[places[common]] = False
    masks = np.concatenate([first.hands[alone], second.hands[common], second.hands[~common]])
    weights, start = np.zeros((2, len(masks))), len(masks) - second.size
    weights[0, : first.size] = np.concatenate([first.weights[alone], first.weights[~alone]])
    weights[1, start:] = np.concatenate([second.weights[common], second.weights[~common]])
    cards = np.zeros((2, len(masks) + -len(masks) % WIDTH), np.uint8)
    cards[:, : len(masks)] = low_and_high(masks)
    sides = [
        (seat, weights[seat] * scale, band)
        for seat in heroes
        for scale, band in _bands(weights[1 - seat])
    ]
    spans = np.array([[0, first.size], [start, len(masks)]])
    return Hands(masks, cards, spans, *map(np.array, zip(*sides, strict=True)))


def _count_pairs(hands: Hands) -> int:
    """The pairs of hands with no card in common."""
    (_, first), (start, stop) = spans = hands.spans.tolist()
    held = [np.bincount(hands.cards[:, slice(*span)].ravel(), minlength=52) for span in spans]
    return int(first * (stop - start) - held[0] @ held[1] + first - start)


class Sweep:
    def __init__(self, spot: Spot, seats: list[AnySeat]) -> None:
        self.spot = spot
        self.seats = first, second = tuple(map(listed, seats))
        self.board, self.missing = to_mask(spot.board), spot.to_come
        self.seconds_each = costs.SWEEP_POSTFLOP if spot.board else costs.SWEEP_PREFLOP
        self.seconds_each += costs.SWEEP_HAND * (first.size + second.size)
        self.seconds = self.seconds_each * comb(spot.live.bit_count(), self.missing)

    @staticmethod
    def covers(spot: Spot, seats: list[AnySeat]) -> bool:
        return len(seats) == 2 and spot.game.two_card

    def totals(self, work: Work) -> Totals:
        hero = int(self.seats[1].size < self.seats[0].size)  # the hero's hands cost the most
        hands, deals = self._prepare([hero])
        parts = self._parts(hands, work)
        outcomes = np.sum([by_runout[hero].sum(axis=0) for _, by_runout, _ in parts], axis=0)
        wins, ties, losses = outcomes[:: -1 if hero else 1].tolist()
        return heads_up_totals(wins, ties, losses, deals)

    def details(self, work: Work, recorder: Recorder) -> tuple[list[Details], int]:
        """Each seat's tables, and the deals."""
        hands, deals = self._prepare([0, 1])
        tables = recorder.blank_tables()
        for runouts, by_runout, by_hand in self._parts(hands, work, detailed=True):
            cells = (52, 1) @ low_and_high(runouts)
            for seat, (table, span) in enumerate(zip(tables, hands.spans.tolist(), strict=True)):
                own = by_hand[seat, slice(*span)]
                places = np.searchsorted(table.hands, hands.masks[slice(*span)])
                table.by_hand[places] += own.reshape(len(own), -1) @ _OVER_CATEGORIES
                table.by_category[:] += own.sum(axis=0) @ HEADS_UP
                if 0 < self.missing <= 2:
                    table.by_runout.view(_CELL).put(cells, (by_runout[seat] @ HEADS_UP).view(_CELL))
        return tables, deals

    def _prepare(self, heroes: list[int]) -> tuple[Hands, int]:
        hands = _merge(self.seats[0], self.seats[1], heroes)
        if not (pairs := _count_pairs(hands)):
            raise cannot_be_dealt()
        unseen = self.spot.game.deck.bit_count() - len(self.spot.board) - len(self.spot.dead)
        return hands, pairs * comb(unseen - 4, self.missing)

    def _parts(self, hands: Hands, work: Work, detailed: bool = False) -> Iterator[tuple[Any, ...]]:
        """Some runouts at a time, with the kernel's two tables."""
        rules, runouts = high_rules(self.spot.game.rules), subsets(self.spot.live, self.missing)
        runouts = runouts[np.argsort(board_classes(self.board, runouts), kind="stable")]

        def sweep(rows: slice) -> tuple[Any, ...]:
            order, part = blank_order(hands.cards), runouts[rows]
            return part, *sweep_runouts(
                rules, ranking(rules), hands, order, self.board, part, detailed
            )

        tasks = list(slices(len(runouts), self.seconds_each))
        for done, part in enumerate(work.map(sweep, tasks), 1):
            yield part
            work.report(done / len(tasks))
