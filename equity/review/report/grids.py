"""Opponents' ranges as the report draws them: a letter for each starting hand, row by row.

A letter is a digit in base 36, whose square is in proportion to the hand's weight. Low weights need
the finer steps, since a hundred unlikely bluffs can be much of a range.
"""

from functools import lru_cache
from string import ascii_lowercase, digits

import numpy as np

from equity.histories.hand import Hand
from equity.ranges.starting_hands import COMBOS_IN, by_hand
from equity.reads.line import FOLD, Postflop, trace
from equity.reads.model import Floats, shipped
from equity.reads.preflop import Holding
from equity.reads.ranges import Ranges, Reading

_LETTERS = np.frombuffer((digits + ascii_lowercase).encode(), np.uint8)
FULL = len(_LETTERS) - 1  # the likeliest starting hand
_MOST_HIDDEN = 0.01  # of a range, in all its blank cells together


def grids(hand: Hand, reading: Reading) -> list[tuple[int, float, str]]:
    """For each check, call, bet or raise by an opponent while the hero is in: its place among the
    hand's moves, and the share of all hands and the letters of the range just after it."""
    line, found = trace(hand.script(hand.hero_out)), []
    ranges = Ranges(shipped(), line, reading, hand.deal.boards[0])
    for step in line.steps:
        if step.action != FOLD and step.seat != hand.hero:
            if isinstance(step.situation, Postflop):
                free = by_hand(ranges.board(step.situation.street).unblocked)
                drawn = _draw(ranges.weights(step.seat, step.at + 1), free)
            else:
                drawn = _draw_holding(ranges.holding(step.seat, step.at + 1))
            found.append((step.at, *drawn))
    return found


@lru_cache(maxsize=1 << 12)
def _draw_holding(held: Holding) -> tuple[float, str]:
    return _draw(held.weights(), COMBOS_IN)


def _draw(weights: Floats, combos: Floats) -> tuple[float, str]:
    totals = by_hand(weights) / (weights.max() or 1)
    means, whole = totals / np.maximum(combos, 1), totals.sum()
    steps = np.maximum(FULL * np.sqrt(means / (means.max() or 1)) + 0.5, 1).astype(np.intp)
    rising = means.argsort(kind="stable")
    least_shown = means[rising[totals[rising].cumsum().searchsorted(_MOST_HIDDEN * whole)]]
    steps[(means < least_shown) | (means == 0)] = 0
    return round(float(whole / combos.sum()), 6), _LETTERS[steps].tobytes().decode()
