"""How long each row should take, by which a table is cut into tasks."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from equity.batch.boards import whole_boards
from equity.batch.known import NO_SEAT, Known
from equity.engine import Request, costs
from evaluator.card_columns import NOT_CARDS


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
    if request.method == "monte-carlo":
        return seconds
    rows = np.flatnonzero(known.draws > 0)
    drawing = costs.ROW_POSTFLOP + costs.ROW_DRAW * known.draws[rows]
    is_counted = (drawing <= request.patience) | (request.method == "exact")
    seconds[rows[is_counted]] = drawing[is_counted]
    if len(rows := np.flatnonzero(known.board == NOT_CARDS)):
        boards = whole_boards({role: column.take(rows) for role, column in texts.items()})
        first = pc.find_substring(boards, "/").to_numpy() // 2  # its cards, or -1 with no second
        is_known = (known.hands[:, rows] != 0).sum(axis=0) == _players(known, rows)
        seconds[rows[is_known & (first >= 3)]] = costs.ROW_TWO_FLOPS
        seconds[rows[is_known & (first == 0)]] = costs.ROW_TWO_PREFLOP
    return seconds


def _players(known: Known, rows: NDArray[np.int64]) -> NDArray[np.int64]:
    lengths = [pc.binary_length(texts.take(rows)).to_numpy() for texts in known.texts.values()]
    taken: NDArray[np.int64] = np.count_nonzero(lengths, axis=0)
    return taken
