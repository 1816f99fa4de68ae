"""What each hand is paid against a range on one river, from that range's weights by level.

Counting a win twice and a tie once keeps the figures whole. One row of totals for each level then
says what a hand of that level is paid: the overall total less those of its own two cards.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.engine.exact.by_combo.bands import Bands
from equity.engine.exact.by_combo.running_totals import ALL, COLUMNS, Hands, Villain
from evaluator.compiler.bits import add_row
from evaluator.compiler.jit import step
from evaluator.compiler.lanes import Rows


@step
def run_totals(villain: Villain, worst: int) -> None:
    """By level, twice the weight that is worse plus the weight that ties. Level 0 beats all."""
    at, totals = villain.at, villain.totals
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
    hands: Hands,
    bands: Bands,
    band: int,
    paid: Any,
    copies: int,
    board: int,
    times: float,
    sums: Any,
) -> None:
    """Move whole figures into `sums`, for the hands that the board leaves.

    The villain's copy of a hand has both its cards, so the look-up took it away once too often.
    """
    own, worth = bands.weights[band], bands.worth[band]
    for hand in range(len(paid)):
        is_dealt = hands.masks[hand] & board == 0
        sums[hand] += worth[hand] * times * ((paid[hand] + copies * own[hand]) * is_dealt)
        paid[hand] = 0
