"""Rows as they stood on an earlier street."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from equity.batch import cells
from equity.batch.cells.boards import ROLES, whole_boards
from equity.batch.roles import MONEY

SO_FAR = {"preflop": 0, "flop": 3, "turn": 4}  # the board's cards on each

_TURNED_UP = np.array([game.turned_up for game in cells.GAME_LIST])


class Street(NamedTuple):
    name: str
    now: NDArray[np.int64]  # the rows that are on it
    past: NDArray[np.int64]  # the rows that have gone further
    texts: dict[str, pa.LargeStringArray]  # of those, with the board cut short and no price


def each_street(
    texts: dict[str, pa.LargeStringArray], games: NDArray[np.int64], wanted: NDArray[np.bool_]
) -> Iterator[Street]:
    """Stud and draw rows are on none. Courchevel has its one card up before the flop."""
    boards = whole_boards(texts)
    slash = pc.find_substring(boards, "/").to_numpy()
    letters = np.where(slash < 0, pc.binary_length(boards).to_numpy(), slash)
    shown = np.where(wanted & cells.HAS_BOARD[games], letters // 2, -1)
    kept = [role for role in texts if role not in (*ROLES, *MONEY)]
    for name, size in SO_FAR.items():
        sizes = np.maximum(size, _TURNED_UP[games])
        past = np.flatnonzero(shown > sizes)
        earlier = {role: texts[role].take(past) for role in kept}
        cut = pc.utf8_slice_codeunits(boards.take(past), 0, 2 * size)
        if (odd := (slash[past] >= 0) | (sizes[past] > size)).any():
            rows = past[odd]
            shorter = map(_cut, boards.take(rows).to_pylist(), sizes[rows].tolist())
            cut = pc.replace_with_mask(cut, pa.array(odd), pa.array(shorter, cut.type))
        now = np.flatnonzero((shown >= size) & (shown <= sizes))
        yield Street(name, now, past, earlier | {"board": cut})


def _cut(boards: str, size: int) -> str:
    return "/".join(board[: 2 * size] for board in boards.split("/"))
