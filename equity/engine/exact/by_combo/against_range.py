"""Each two-card hand against a range, on one board or on many."""

from collections.abc import Callable, Iterator
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine import costs
from equity.engine.exact.by_combo.bands import Villains, weigh_villains
from equity.engine.exact.by_combo.binned_rivers import bin_rivers
from equity.engine.exact.by_combo.pooled_rivers import pool_rivers
from equity.engine.exact.by_combo.running_totals import Hands
from equity.engine.exact.matchups.method import look_up, table_covers
from equity.engine.exact.suits import fold_runouts, renamed_hands, suits_alike_in
from equity.engine.exact.sweep.hand_order import board_classes
from equity.engine.seats import Seat
from equity.engine.threads import Work, slices
from equity.ranges.combos import COMBOS, MASKS
from evaluator.games import Game
from evaluator.masks import subsets
from evaluator.ranking import ranking
from evaluator.rules import high_rules

_WORTH_FOLDING = 100  # a board with so many runouts is swept alone, with its alike suits folded
_LONGER = 8  # its tasks are this many times the usual length, since each clears and adds a table
_SET_UP = 16  # weighing and storing a board takes as long as sweeping so many rivers
_CARDS = COMBOS.T[::-1].copy()


class ByCombo(NamedTuple):
    """Sums over the rivers of some boards, by [board, hand]. They are 0 where there is no deal."""

    boards: slice
    combos: NDArray[np.int64]  # of the hands
    runouts: int  # that can follow any two hands
    units: NDArray[np.float64]  # the weight that 1 stands for in the hand's sums
    met: NDArray[np.float64]  # the weight of the villain's hands that can be dealt beside it
    paid: NDArray[np.float64]  # that weight, times the hand's equity on the river
    squared: NDArray[np.float64]  # and times the square of it, if there are bins
    histograms: NDArray[np.float64]  # that weight again, by the bin of the equity


def by_combo(
    game: Game,
    boards: NDArray[np.int64],
    live: int,
    villain: Callable[[slice], NDArray[Any]],
    bins: int,
    work: Work,
) -> Iterator[ByCombo]:
    """Each hand's sums, some boards at a time. The boards are masks of one size, within `live`.

    `villain` gives a row of 1,326 weights for each of some boards, or one row for them all.
    """
    if not len(boards):
        return
    shown = int(boards[0]).bit_count()
    runouts = comb(live.bit_count() - shown, game.to_come(shown))

    def together(rows: slice) -> ByCombo:
        return _Sweep(game, live, boards, rows, villain(rows), bins).together()

    def folded(rows: slice) -> ByCombo:
        sweep = _Sweep(game, live ^ int(boards[rows.start]), boards, rows, villain(rows), bins)
        return sweep.folded(Work(1, work.watch) if len(boards) > 1 else work)

    if runouts < _WORTH_FOLDING:
        # Clearing a board's histograms can take longer than filling them.
        parts = work.map(
            together, slices(len(boards), _seconds(live) * (runouts + _SET_UP + bins / 4))
        )
    else:
        parts = work.map(folded, (slice(row, row + 1) for row in range(len(boards))))
    for found in parts:
        yield found
        work.report(found.boards.stop / len(boards))


def _seconds(live: int) -> float:
    """For one river."""
    return costs.SWEEP_POSTFLOP + costs.SWEEP_HAND * comb(live.bit_count(), 2)


class _EveryHand:
    """All the hands of the live cards, with those that the villain ever holds last."""

    def __init__(self, live: int, weights: NDArray[Any]) -> None:
        self.weights = np.require(weights, np.float64, ["C", "ALIGNED", "WRITEABLE"])
        is_live, is_held = MASKS & ~live == 0, self.weights.any(axis=0)
        others, held = np.flatnonzero(is_live & ~is_held), np.flatnonzero(is_live & is_held)
        self.combos = np.concatenate([others, held])
        self.hands = Hands(MASKS[self.combos], _CARDS.take(self.combos, 1), len(others))
        self.villain = Seat(MASKS[held], self.weights[0, held])  # on the first board

    def villains(self, boards: NDArray[np.int64]) -> Villains:
        blank = np.zeros((2, len(boards), len(self.combos)))
        return Villains(boards, self.weights, self.combos, *blank)

    def weighed(self, boards: NDArray[np.int64]) -> Villains:
        weigh_villains(self.hands, villains := self.villains(boards))
        return villains


class _Sweep(_EveryHand):
    def __init__(
        self, game: Game, live: int, boards: Any, rows: slice, weights: NDArray[Any], bins: int
    ) -> None:
        super().__init__(live, weights)
        self.game, self.live, self.boards, self.rows = game, live, boards[rows], rows
        self.bins, first = bins, int(self.boards[0])
        self.to_come = game.to_come(first.bit_count())
        self.runouts = comb((live & ~first).bit_count() - 4, self.to_come)

    def together(self) -> ByCombo:
        """Sweep several boards that each have few runouts."""
        runouts = subsets(self.live, self.to_come)
        rows, picks = np.nonzero(self.boards[:, None] & runouts == 0)
        rivers = _in_order(self.boards[rows] | runouts[picks], rows, np.ones_like(rows))
        return self._named(*self._sums(rivers))

    def folded(self, work: Work) -> ByCombo:
        """Sweep one board, whose cards are not in `live`, with its alike suits folded."""
        if table_covers(self.game, self.live) and not self.bins:
            return self._from_table()
        board = int(self.boards[0])
        alike = suits_alike_in([board, self.live], [self.villain])
        runouts, times = fold_runouts(alike, subsets(self.live, self.to_come))
        rivers = _in_order(board | runouts, np.zeros_like(times), times)
        tasks = [rivers[:, some] for some in slices(len(times), _seconds(self.live) / _LONGER)]
        outcomes = work.map(self._sums, tasks)
        villains, sums, histograms = next(outcomes)
        for done, (_, more, counted) in enumerate(outcomes, 2):
            sums += more
            histograms += counted
            work.report(done / len(tasks))
        if alike:  # on a renamed runout, the renamed hands hold what these did
            renamed = renamed_hands(alike, self.hands.masks)
            sums = sum(sums.take(places, 2) for places in renamed) / len(renamed)
            histograms = sum(histograms.take(places, 1) for places in renamed) / len(renamed)
        return self._named(villains, sums, histograms)

    def _from_table(self) -> ByCombo:
        villains = self.weighed(self.boards)
        units, outcomes = villains.units[0], np.zeros((len(self.combos), 3))
        for unit in set(units.tolist()) - {0}:
            heroes = self.hands.masks[units == unit]
            weights = self.villain.weights.clip(max=2 * unit) / unit  # they block any heavier hand
            seats = Seat(heroes, np.ones(len(heroes))), Seat(self.villain.hands, weights)
            outcomes[units == unit] = look_up(*seats)[0]
        won, tied, lost = outcomes.T[:, None]
        found = self._named(villains, (won + tied / 2)[None], np.empty((*won.shape, 0)))
        return found._replace(met=won + tied + lost)

    def _sums(self, rivers: NDArray[np.int64]) -> tuple[Villains, Any, Any]:
        rules, villains = high_rules(self.game.rules), self.villains(self.boards)
        sums = np.zeros((len(self.boards), 1 + (self.bins > 0), len(self.combos)))
        histograms = np.zeros((*villains.met.shape, self.bins))
        given = rules, ranking(rules), self.hands, villains, rivers.copy(), sums
        if self.bins:
            bin_rivers(*given, histograms)
        else:
            pool_rivers(*given)
        return villains, sums, histograms

    def _named(self, villains: Villains, sums: Any, histograms: Any) -> ByCombo:
        figures = villains.units, villains.met * self.runouts, sums[:, 0], sums[:, -1], histograms
        return ByCombo(self.rows, self.combos, self.runouts, *figures)


def weigh_deals(
    boards: NDArray[np.int64], live: int, first: NDArray[np.float64], second: NDArray[np.float64]
) -> NDArray[np.float64]:
    """For each board, the logarithm of the weight of the pairs of hands that can be dealt with it.

    Each range has a row of weights for each board. The products themselves may not fit a float.
    """
    found = _EveryHand(live, second).weighed(boards)
    held = first[:, found.combos].any(axis=0)
    with np.errstate(divide="ignore"):
        terms = np.log([first[:, found.combos[held]], found.met[:, held], found.units[:, held]])
    return np.asarray(np.logaddexp.reduce(terms.sum(axis=0), axis=1))


def _in_order(rivers: Any, rows: Any, times: Any) -> NDArray[np.int64]:
    """The rivers, their rows and how many each stands for, in the order that the kernel pools."""
    return np.array([rivers, rows, times])[:, np.lexsort((times, board_classes(0, rivers), rows))]
