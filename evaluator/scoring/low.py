"""The eight-or-better low of hi/lo games, from the ranks held.

The minor half is 256 less the low's ranks, with the ace as bit 0. It is 0 with no low.
"""

from evaluator.compiler.jit import inline
from evaluator.compiler.lanes import Lanes, Rows, drop_lowest, load, spread, without
from evaluator.rules import Rules
from evaluator.scoring.board import RANK_BITS, Board


@inline
def ace_low(ranks: Lanes) -> Lanes:
    """Rank bits with the ace as bit 0."""
    return (ranks << 1 | ranks >> 12 & 1) & RANK_BITS


@inline
def _ace_to_eight(ranks: Lanes) -> Lanes:
    return ace_low(ranks) & 0xFF


@inline
def _held(hole: Rows, lane: int) -> Lanes:
    held = spread(0)
    for row in range(len(hole)):
        held |= load(hole, (row, lane))
    return _ace_to_eight(held)


@inline
def _lowest_five(usable: Lanes) -> tuple[Lanes, Lanes]:
    fifth_up = drop_lowest(drop_lowest(drop_lowest(drop_lowest(usable))))
    return spread(0), without(256 - (usable ^ drop_lowest(fifth_up)), fifth_up == 0)


@inline
def score_low(rules: Rules, board: Board, hole: Rows, lane: int, size: int) -> tuple[Lanes, Lanes]:
    """Omaha's low, which takes two hole cards and three from the board."""
    held, shown = _held(hole, lane), _ace_to_eight(board.one)
    # Any five will do of which at most two are only in the hand and three only on the board.
    usable = (held | shown) ^ drop_lowest(drop_lowest(without(held, shown)))
    return _lowest_five(usable ^ drop_lowest(drop_lowest(drop_lowest(without(shown, held)))))


@inline
def score_stud_low(
    rules: Rules, board: Board, hole: Rows, lane: int, size: int
) -> tuple[Lanes, Lanes]:
    return _lowest_five(_held(hole, lane))
