"""What each hand is paid against a range on one river, from the sweep's weights by level.

Counting a win twice and a tie once keeps the figures whole. One row of totals for each level then
says what a hand of that level is paid: the overall total less those of its own two cards.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.engine.exact.sweep.running_totals import ALL, COLUMNS, Hands, Villain
from evaluator.compiler.bits import add_row, int64
from evaluator.compiler.jit import kernel, step
from evaluator.compiler.lanes import Rows

MOST_POOLED = 16  # the most rivers whose totals are added up, which is the runouts of two ranks
HEAVIEST = 2.0**47  # the villain's largest whole weight, so that those totals fit 63 bits


@step
def run_totals(villain: Villain, worst: int) -> None:
    """By level, twice the weight that is worse plus the weight that ties. Level 0 beats all."""
    at, totals = villain.at, villain.upto
    for column in range(COLUMNS):
        totals[worst, column] = at[worst, column]
    for below in range(worst):
        level = np.uint64(worst - below)
        above = level - np.uint64(1)
        add_row(totals[above], totals[level], at[level], COLUMNS)
        add_row(totals[above], totals[above], at[above], COLUMNS)


@step
def look_up(hands: Hands, levels: Rows, totals: Any, paid: NDArray[np.int64]) -> None:
    """Add each hand's figure. `totals` is flat, since rows of a constant length are quicker."""
    for hand in range(len(paid)):
        row = np.uint64(levels[hand]) * np.uint64(COLUMNS)
        first, second = row + hands.cards[0, hand], row + hands.cards[1, hand]
        paid[hand] += totals[row + np.uint64(ALL)] - totals[first] - totals[second]


@step
def pay(
    hands: Hands, side: int, paid: Any, copies: int, board: int, times: float, sums: Any
) -> None:
    """Move whole figures into `sums`, for the hands that the board leaves.

    The villain's copy of a hand has both its cards, so the look-up took it away once too often.
    """
    own, scale = hands.villain_weights[side], hands.hero_weights[side, 0] * times
    for hand in range(len(paid)):
        is_dealt = hands.masks[hand] & board == 0
        sums[hand] += scale * ((paid[hand] + copies * own[hand]) * is_dealt)
        paid[hand] = 0


@kernel
def weigh_villain(hands: Hands, boards: NDArray[np.int64]) -> NDArray[np.float64]:
    """By [board, hand of the first seat]: the villain's weight that can be dealt beside both."""
    held, totals = hands.spans[0, 1], np.empty(COLUMNS, np.int64)
    met, found = np.zeros((len(boards), held)), np.zeros(held, np.int64)
    top = np.zeros(held, np.uint16)  # every hand is on level 0, the only row of `totals`
    for row, board in enumerate(boards):
        for side, weights in enumerate(hands.villain_weights):
            totals[:] = whole = 0
            for hand in range(np.uint64(hands.spans[1, 0]), np.uint64(hands.spans[1, 1])):
                weight = weights[hand] * (hands.masks[hand] & board == 0)
                totals[hands.cards[0, hand]] += weight
                totals[hands.cards[1, hand]] += weight
                whole += weight
            totals[ALL] = whole
            look_up(hands, top, totals, found)
            pay(hands, side, found, int64(1), board, 1.0, met[row])
    return met
