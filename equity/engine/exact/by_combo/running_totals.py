"""The villain's weight at each level, overall and for each card.

Boards of one class share their levels, and differ only by the few hands that their cards rule out.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evaluator.compiler.bits import lowest_bit
from evaluator.compiler.buffers import zeros
from evaluator.compiler.jit import allocating, inline, step
from evaluator.compiler.lanes import Rows

ALL, COLUMNS = 52, 56  # a column for each card, then the overall total, then padding


class Hands(NamedTuple):
    """Every hand that is paid, with those that the villain may hold last."""

    masks: NDArray[np.int64]
    cards: NDArray[np.uint8]  # two rows
    first_held: int


class Villain(NamedTuple):
    """One band of the villain's range."""

    weights: NDArray[np.int64]
    now: NDArray[np.int64]  # each hand's weight, or 0 while the runout rules it out
    at: NDArray[np.int64]  # [level, column]
    totals: NDArray[np.int64]  # likewise, from `run_totals`
    holders: NDArray[np.uint16]


@inline
def hands_from(hands: Hands, first: int) -> range:
    return range(np.uint64(first), np.uint64(len(hands.masks)))


@allocating
def list_holders(hands: Hands, first: int) -> NDArray[np.uint16]:
    """For each card, how many of the hands from `first` on have it, and then which."""
    holders = zeros((52, 52), np.uint16)
    for hand in hands_from(hands, first):
        for row in range(2):
            held = holders[hands.cards[row, hand]]
            held[0] += 1
            held[held[0]] = hand
    return holders


@inline
def weigh(hands: Hands, levels: Rows, villain: Villain, hand: Any, change: int) -> None:
    """Change the weight of one of the villain's hands: overall, and for each of its cards."""
    level, first, second = levels[hand], hands.cards[0, hand], hands.cards[1, hand]
    villain.at[level, first] += change
    villain.at[level, second] += change
    villain.at[level, ALL] += change


@step
def start_class(hands: Hands, levels: Rows, worst: int, villain: Villain, runout: int) -> None:
    for level in range(worst + 1):
        for column in range(COLUMNS):
            villain.at[level, column] = 0
    for hand in hands_from(hands, hands.first_held):
        villain.now[hand] = weight = villain.weights[hand] * (hands.masks[hand] & runout == 0)
        weigh(hands, levels, villain, hand, weight)


@step
def deal(hands: Hands, levels: Rows, villain: Villain, before: int, runout: int) -> None:
    """Change the runout, and with it the villain's weight at each level."""
    changed = before ^ runout
    while changed:
        holders = villain.holders[lowest_bit(changed)]
        for place in range(holders[0]):
            hand = holders[np.uint64(place + 1)]
            weight = villain.weights[hand] * (hands.masks[hand] & runout == 0)
            weigh(hands, levels, villain, hand, weight - villain.now[hand])
            villain.now[hand] = weight
        changed &= changed - 1
