"""The ranges behind a hand's figures, worked out again to be shown."""

from collections.abc import Iterable
from functools import lru_cache
from string import ascii_lowercase, digits
from typing import NamedTuple

import numpy as np

from equity.histories.hand import Hand
from equity.ranges import Range
from equity.ranges.starting_hands import COMBOS_IN, by_hand
from equity.reads.equities import Moment, View, as_range
from equity.reads.line import FOLD, Postflop, trace
from equity.reads.model import Floats, shipped
from equity.reads.preflop import Holding
from equity.reads.ranges import Ranges, Reading

_LETTERS = np.frombuffer((digits + ascii_lowercase).encode(), np.uint8)
FULL = len(_LETTERS) - 1  # the likeliest starting hand
_MOST_HIDDEN = 0.01  # of a range, in all its blank cells together


class Grid(NamedTuple):
    """An opponent's range just after an action."""

    action: int  # its place among the hand's actions
    share: float  # of all hands, when the likeliest counts in full
    letters: str  # one for each starting hand, row by row


def grids(hand: Hand, reading: Reading | None) -> list[Grid]:
    """A grid for each check, call, bet or raise by an opponent while the hero is in."""
    if not reading:
        return []
    line, found = trace(hand.script(hand.hero_out)), []
    ranges = Ranges(shipped(), line, reading, hand.deal.boards[0])
    for step in line.steps:
        if step.action != FOLD and step.seat != hand.hero:
            if isinstance(step.situation, Postflop):
                free = by_hand(ranges.board(step.situation.street).unblocked)
                drawn = _draw(ranges.weights(step.seat, step.at + 1), free)
            else:
                drawn = _draw_holding(ranges.holding(step.seat, step.at + 1))
            found.append(Grid(step.at, *drawn))
    return found


@lru_cache(maxsize=1 << 12)
def _draw_holding(held: Holding) -> tuple[float, str]:
    return _draw(held.weights(), COMBOS_IN)


def _draw(weights: Floats, combos: Floats) -> tuple[float, str]:
    """A letter is a digit in base 36, whose square is in proportion to the hand's weight.

    Low weights need the finer steps, since a hundred unlikely bluffs can be much of a range.
    """
    totals = by_hand(weights) / (weights.max() or 1)
    means, whole = totals / np.maximum(combos, 1), totals.sum()
    steps = np.maximum(FULL * np.sqrt(means / (means.max() or 1)) + 0.5, 1).astype(np.intp)
    rising = means.argsort(kind="stable")
    least_shown = means[rising[totals[rising].cumsum().searchsorted(_MOST_HIDDEN * whole)]]
    steps[(means < least_shown) | (means == 0)] = 0
    return round(float(whole / combos.sum()), 6), _LETTERS[steps].tobytes().decode()


def ranges_at(hand: Hand, reading: Reading, at: int, seats: Iterable[int]) -> list[Range]:
    """The reads of these seats, just before the move at one place."""
    moment = Moment(View(shipped(), hand, trace(hand.script(at + 1)), reading), at)
    return [as_range(moment.weights(seat)) for seat in seats]
