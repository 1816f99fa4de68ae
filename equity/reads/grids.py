"""The ranges behind a hand's figures, worked out again to be shown."""

from collections.abc import Iterable
from functools import lru_cache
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


class Grid(NamedTuple):
    """An opponent's range just after an action."""

    action: int  # its place among the hand's actions
    player: str
    share: float  # of all hands, when the likeliest counts in full
    cells: str  # a digit for each starting hand, row by row: 0 is none of it, and 9 all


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
            found.append(Grid(step.at, hand.players[step.seat], *drawn))
    return found


@lru_cache(maxsize=1 << 12)
def _draw_holding(held: Holding) -> tuple[float, str]:
    return _draw(held.weights(), COMBOS_IN)


def _draw(weights: Floats, combos: Floats) -> tuple[float, str]:
    totals = by_hand(weights) / (weights.max() or 1)
    digits = (9 * totals / np.maximum(combos, 1)).round().astype(np.uint8) + ord("0")
    return float(totals.sum() / combos.sum()), digits.tobytes().decode()


def ranges_at(hand: Hand, reading: Reading, at: int, seats: Iterable[int]) -> list[Range]:
    """The reads of these seats, just before the move at one place."""
    moment = Moment(View(shipped(), hand, trace(hand.script(at + 1)), reading), at)
    return [as_range(moment.weights(seat)) for seat in seats]
