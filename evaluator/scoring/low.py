"""Omaha's eight-or-better low, from the ranks held."""

from evaluator.compiler.jit import inline
from evaluator.compiler.lanes import Lanes, Rows, drop_lowest, load, spread, without
from evaluator.rules import Rules
from evaluator.scoring.board import Board


@inline
def _ace_to_eight(ranks: Lanes) -> Lanes:
    return (ranks << 1 | ranks >> 12 & 1) & 0xFF


@inline
def score_low(rules: Rules, board: Board, hole: Rows, lane: int, size: int) -> tuple[Lanes, Lanes]:
    """The minor half is 256 less the low's ranks, with the ace as bit 0. It is 0 with no low."""
    held = spread(0)
    for row in range(len(hole)):
        held |= load(hole, (row, lane))
    held, shown = _ace_to_eight(held), _ace_to_eight(board.one)
    # Any five will do of which at most two are only in the hand and three only on the board.
    usable = (held | shown) ^ drop_lowest(drop_lowest(without(held, shown)))
    usable ^= drop_lowest(drop_lowest(drop_lowest(without(shown, held))))
    fifth_up = drop_lowest(drop_lowest(drop_lowest(drop_lowest(usable))))
    return spread(0), without(256 - (usable ^ drop_lowest(fifth_up)), fifth_up == 0)
