"""Each two-card hand against one range, on one board or on many."""

from collections.abc import Iterator
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine import costs
from equity.engine.exact.by_combo.binned_rivers import bin_rivers
from equity.engine.exact.by_combo.payouts import HEAVIEST, weigh_villain
from equity.engine.exact.by_combo.pooled_rivers import pool_rivers
from equity.engine.exact.matchups.method import look_up, table_covers
from equity.engine.exact.suits import fold_runouts, renamed_hands, suits_alike_in
from equity.engine.exact.sweep.hand_order import board_classes
from equity.engine.exact.sweep.method import merge_seats
from equity.engine.seats import Seat, free_hands
from equity.engine.threads import Work, slices
from equity.ranges import Range
from equity.ranges.combos import MASKS
from evaluator.games import Game
from evaluator.masks import subsets
from evaluator.ranking import ranking
from evaluator.rules import high_rules

_WORTH_FOLDING = 100  # a board with so many runouts is swept alone, with its alike suits folded
_LONGER = 8  # its tasks are this many times the usual length, since each clears and adds a table


class ByCombo(NamedTuple):
    """Sums over the rivers of some boards, by [board, hand]. They are 0 where there is no deal."""

    boards: slice
    combos: NDArray[np.int64]  # of the hands
    met: NDArray[np.float64]  # the weight of the villain's hands that can be dealt beside it
    paid: NDArray[np.float64]  # that weight, times the hand's equity on the river
    squared: NDArray[np.float64]  # and times the square of it, if there are bins
    histograms: NDArray[np.float64]  # that weight again, by the bin of the equity


def by_combo(
    game: Game, boards: NDArray[np.int64], live: int, villain: Range, bins: int, work: Work
) -> Iterator[ByCombo]:
    """Each hand's sums, some boards at a time. The boards are masks of one size, within `live`."""
    if not len(boards):
        return
    shown = int(boards[0]).bit_count()
    runouts = comb(live.bit_count() - shown, game.to_come(shown))
    if runouts < _WORTH_FOLDING:
        sweep = _EveryHand(game, live, villain, bins)
        # Clearing a board's histograms can take longer than filling them.
        tasks = slices(len(boards), sweep.seconds_each * (runouts + 2 + bins / 4))
        parts = work.map(lambda rows: sweep.together(boards, rows), tasks)
    else:
        alike = suits_alike_in([live], [free_hands(villain, live)])

        def one_board(row: int) -> ByCombo:
            board = int(boards[row])
            sweep = _EveryHand(game, live ^ board, villain, bins)
            within = Work(1, work.watch) if len(boards) > 1 else work
            return sweep.folded(board, row, alike & suits_alike_in([board], []), within)

        parts = work.map(one_board, range(len(boards)))
    for found in parts:
        yield found
        work.report(found.boards.stop / len(boards))


class _EveryHand:
    """All the hands of the live cards, against what those leave of the villain's range."""

    def __init__(self, game: Game, live: int, villain: Range, bins: int) -> None:
        held = MASKS[MASKS & ~live == 0]
        self.game, self.live, self.bins = game, live, bins
        self.seats = Seat(held, np.ones(len(held))), free_hands(villain, live)
        self.has_deals = self.seats[1].size > 0
        self.seconds_each = costs.SWEEP_POSTFLOP + costs.SWEEP_HAND * len(held)
        if self.has_deals:
            self.hands = merge_seats(*self.seats, [0], HEAVIEST)
            self.held = self.hands.masks[: len(held)]
            self.seconds_each *= len(self.hands.heroes)

    def together(self, boards: NDArray[np.int64], part: slice) -> ByCombo:
        """Sweep several boards that each have few runouts."""
        if not self.has_deals:
            return _no_deals(part, self.bins)
        boards = boards[part]
        runouts = subsets(self.live, self.game.to_come(int(boards[0]).bit_count()))
        rows, picks = np.nonzero(boards[:, None] & runouts == 0)
        rivers = _in_order(boards[rows] | runouts[picks], rows, np.ones_like(rows))
        return self._named(part, boards, *self._sums(rivers, len(boards)))

    def folded(self, board: int, row: int, alike: int, work: Work) -> ByCombo:
        """Sweep one board, whose cards are not in `live`, with its `alike` suits folded."""
        part = slice(row, row + 1)
        if not self.has_deals:
            return _no_deals(part, self.bins)
        if table_covers(self.game, self.live) and not self.bins:
            won, tied, lost = look_up(*self.seats)[0].T[:, None]
            paid, combos = won + tied / 2, MASKS.searchsorted(self.seats[0].hands)
            return ByCombo(part, combos, won + tied + lost, paid, paid, np.empty((*paid.shape, 0)))
        to_come = self.game.to_come(board.bit_count())
        runouts, times = fold_runouts(alike, subsets(self.live, to_come))
        rivers = _in_order(board | runouts, np.zeros_like(times), times)
        tasks = [rivers[:, some] for some in slices(len(times), self.seconds_each / _LONGER)]
        outcomes = work.map(self._sums, tasks)
        sums, histograms = next(outcomes)
        for done, (more, counted) in enumerate(outcomes, 2):
            sums += more
            histograms += counted
            work.report(done / len(tasks))
        if alike:  # on a renamed runout, the renamed hands hold what these did
            renamed = renamed_hands(alike, self.held)
            sums = sum(sums.take(places, 2) for places in renamed) / len(renamed)
            histograms = sum(histograms.take(places, 1) for places in renamed) / len(renamed)
        return self._named(part, np.array([board]), sums, histograms)

    def _sums(self, rivers: NDArray[np.int64], rows: int = 1) -> tuple[Any, Any]:
        rules = high_rules(self.game.rules)
        sums = np.zeros((rows, 1 + (self.bins > 0), len(self.held)))
        histograms = np.zeros((rows, len(self.held), self.bins))
        if self.bins:
            bin_rivers(rules, ranking(rules), self.hands, rivers.copy(), sums, histograms)
        else:
            pool_rivers(rules, ranking(rules), self.hands, rivers.copy(), sums)
        return sums, histograms

    def _named(self, part: slice, boards: NDArray[np.int64], sums: Any, histograms: Any) -> ByCombo:
        board = int(boards[0])
        runouts = comb((self.live & ~board).bit_count() - 4, self.game.to_come(board.bit_count()))
        met = weigh_villain(self.hands, boards) * runouts
        combos = MASKS.searchsorted(self.held)
        return ByCombo(part, combos, met, sums[:, 0], sums[:, -1], histograms)


def weigh_deals(
    boards: NDArray[np.int64], live: int, first: Range, second: Range
) -> NDArray[np.float64]:
    """For each board, the weight of the pairs of hands that can be dealt beside it."""
    hero, villain = free_hands(first, live), free_hands(second, live)
    if not (hero.size and villain.size):
        return np.zeros(len(boards))
    hands = merge_seats(hero._replace(weights=np.ones(hero.size)), villain, [0])
    weights = first.weights()[MASKS.searchsorted(hands.masks[: hero.size])]
    return np.asarray((weigh_villain(hands, boards) * weights).sum(axis=1))


def _no_deals(boards: slice, bins: int) -> ByCombo:
    none = np.empty((boards.stop - boards.start, 0))
    return ByCombo(boards, np.empty(0, np.int64), none, none, none, np.empty((*none.shape, bins)))


def _in_order(*lines: NDArray[np.int64]) -> NDArray[np.int64]:
    """The rivers, their rows and how many each stands for, in the order that the kernel pools."""
    rivers, rows, times = lines
    return np.array(lines)[:, np.lexsort((times, board_classes(0, rivers), rows))]
