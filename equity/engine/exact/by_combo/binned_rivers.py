"""The kernel that finds each hand's equity on every river in turn, for histograms."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.engine.exact.by_combo.bands import Villains, blank_bands, in_bands
from equity.engine.exact.by_combo.payouts import look_up, pay, run_totals
from equity.engine.exact.by_combo.running_totals import (
    COLUMNS,
    Hands,
    Villain,
    deal,
    list_holders,
    start_class,
)
from equity.engine.exact.sweep.hand_order import MOST_LEVELS, blank_order, board_class, find_levels
from evaluator.compiler.bits import int64
from evaluator.compiler.buffers import empty, zeros
from evaluator.compiler.jit import allocating, kernel, step
from evaluator.ranking import Ranking
from evaluator.rules import HoldemRules

_EDGE = 1e-9  # added so that rounding never drops an equity on a bin's edge into the bin below


@step
def _record(met: Any, paid: Any, sums: Any, histograms: Any) -> None:
    """Move one river's figures into the sums and the bins."""
    bins = histograms.shape[1]
    for hand in range(len(met)):
        equity = paid[hand] / met[hand] if met[hand] > 0 else 0.0
        sums[0, hand] += paid[hand]
        sums[1, hand] += paid[hand] * equity
        paid[hand] = min(equity * bins + _EDGE, bins - 1)
    for hand in range(len(met)):
        histograms[hand, np.uint32(paid[hand])] += met[hand]
        met[hand] = paid[hand] = 0.0


@allocating
def _blank_tables(weights: NDArray[np.int64]) -> tuple[Any, Any]:
    """Each band's `Villain.at` and then the totals that they share, and each one's `now`."""
    return empty((len(weights) + 1, MOST_LEVELS, COLUMNS), np.int64), empty(weights.shape, np.int64)


@kernel
def bin_rivers(
    rules: HoldemRules,
    ranking: Ranking,
    hands: Hands,
    villains: Villains,
    rivers: NDArray[np.int64],
    sums: NDArray[np.float64],
    histograms: NDArray[np.float64],
) -> None:
    """`pool_rivers`, with `sums[row, 1]` for the squares of the equities.

    `histograms[row, hand]` gets the weight that the hand meets on each river, in its equity's bin.
    """
    count, order = len(hands.masks), blank_order(hands.masks)
    holders, bands = list_holders(hands, hands.first_held), blank_bands(int64(0), count)
    (tables, now), levels = _blank_tables(bands.weights), order.levels
    found, top = zeros(count, np.int64), zeros(count, np.uint16)
    met, paid, worst = zeros(count, np.float64), zeros(count, np.float64), 0
    for at in range(rivers.shape[1]):
        board, row, times = rivers[0, at], rivers[1, at], rivers[2, at] / 2
        is_new = not at or board_class(board) != board_class(rivers[0, at - 1])
        if is_new:
            worst = find_levels(rules, ranking, board, count, order)
        if not at or row != rivers[1, at - 1]:
            bands, is_new = in_bands(hands, villains, row), True
            tables, now = _blank_tables(bands.weights)
        totals = tables[-1].ravel()
        for band in range(len(now)):
            villain = Villain(bands.weights[band], now[band], tables[band], tables[-1], holders)
            if is_new:
                start_class(hands, levels, worst, villain, board)
            else:
                deal(hands, levels, villain, rivers[0, at - 1], board)
            run_totals(villain, worst)
            look_up(hands, levels, totals, found)
            pay(hands, bands, band, found, int64(1), board, times, paid)
            look_up(hands, top, totals, found)
            pay(hands, bands, band, found, int64(2), board, times, met)
        _record(met, paid, sums[row], histograms[row])
