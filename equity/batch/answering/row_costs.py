"""How long each row should take, by which a table is cut into tasks."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from equity.batch.answering.known_hands import NO_SEAT, Known
from equity.batch.cells.boards import whole_boards
from equity.engine import DEFAULT_ERROR, Request, costs, is_counted, may_count
from evaluator.card_columns import NOT_CARDS


def range_seconds(request: Request) -> float:
    """A guess for a row with ranges, which is more for a large sample or a count at any cost."""
    trials, target = request.trials, request.target
    effort = (DEFAULT_ERROR / target) ** 2 if target and not trials else (trials or 0) / 1e6
    return costs.ROW_WITH_RANGE * max(effort, 10 if is_counted(request, np.inf) else 1)


def row_seconds(
    known: Known,
    texts: dict[str, pa.LargeStringArray],
    request: Request,
    otherwise: NDArray[np.float64],
) -> NDArray[np.float64]:
    """`otherwise` is the guess for a row that is sampled, or has ranges to count."""
    counted = np.where(known.board, costs.ROW_POSTFLOP, costs.ROW_PREFLOP)
    counted[np.bitwise_count(known.board) == 1] = costs.ROW_ONE_CARD_UP
    seconds = np.where(known.ranged == NO_SEAT, otherwise, costs.ROW_ONE_RANGE)
    seconds = np.where(known.ready, counted, seconds)
    if not may_count(request):
        return seconds
    rows = np.flatnonzero(known.draws > 0)
    drawing = costs.ROW_POSTFLOP + costs.ROW_DRAW * known.draws[rows]
    chosen = is_counted(request, drawing)
    seconds[rows[chosen]] = drawing[chosen]
    if len(rows := np.flatnonzero(known.board == NOT_CARDS)):
        boards = whole_boards({role: column.take(rows) for role, column in texts.items()})
        first = pc.find_substring(boards, "/").to_numpy() // 2  # its cards, or -1 with no second
        typed = [pc.binary_length(seat.take(rows)).to_numpy() for seat in known.texts.values()]
        is_known = np.count_nonzero(known.hands[:, rows], axis=0) == np.count_nonzero(typed, axis=0)
        seconds[rows[is_known & (first >= 3)]] = costs.ROW_TWO_FLOPS
        seconds[rows[is_known & (first == 0)]] = costs.ROW_TWO_PREFLOP
    return seconds
