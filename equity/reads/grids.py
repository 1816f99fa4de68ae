"""The ranges behind a hand's figures, worked out again to be shown."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from equity.ranges import Range
from equity.ranges.starting_hands import COMBOS_IN, by_hand
from equity.reads.equities import Moment, View, as_range
from equity.reads.line import FOLD, Postflop
from equity.reads.model import Floats, shipped
from equity.reads.preflop import Holding
from equity.reads.table import Table
from equity.review.reviewed import Decision, ReviewedHand


class Grid(NamedTuple):
    """An opponent's range just after an action."""

    action: int  # its place among the hand's actions
    player: str
    share: float  # of all hands, when the likeliest counts in full
    cells: str  # a digit for each starting hand, row by row: 0 is none of it, and 9 all


def grids(hand: ReviewedHand) -> list[Grid]:
    """A grid for each check, call, bet or raise by an opponent while the hero is in."""
    if not (hand._line and hand._line.players and hand.hero):
        return []
    table, names = Table(shipped(), hand._line, hand.board), list(hand.stacks)
    found = []
    for at, seat, now, action, _, _ in hand._line.steps:
        if at < hand._line.until and action != FOLD and names[seat] != hand.hero:
            if isinstance(now, Postflop):
                free = by_hand(table.board(now.street).unblocked)
                drawn = _draw(table.weights(seat, at + 1), free)
            else:
                drawn = _draw_holding(table.holding(seat, at + 1))
            found.append(Grid(at, names[seat], *drawn))
    return found


@lru_cache(maxsize=1 << 12)
def _draw_holding(held: Holding) -> tuple[float, str]:
    return _draw(held.weights(), COMBOS_IN)


def _draw(weights: Floats, combos: Floats) -> tuple[float, str]:
    totals = by_hand(weights) / (weights.max() or 1)
    digits = (9 * totals / np.maximum(combos, 1)).round().astype(np.uint8) + ord("0")
    return float(totals.sum() / combos.sum()), digits.tobytes().decode()


def ranges_at(hand: ReviewedHand, decision: Decision) -> dict[str, Range]:
    """The ranges behind a decision's `read_equity`, by opponent."""
    moment = Moment(View(shipped(), hand), decision._at, decision.street)
    return {name: as_range(moment.weights(name)) for name in decision._pots[0].players[1:]}
