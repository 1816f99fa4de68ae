"""Rows as they stood on an earlier street."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from equity.batch import cells
from equity.batch.roles import MONEY, STREETS

SO_FAR = {"preflop": 0, "flop": 3, "turn": 4}  # the board's cards on each


class Street(NamedTuple):
    name: str
    now: NDArray[np.int64]  # the rows that are on it
    past: NDArray[np.int64]  # the rows that have gone further
    texts: dict[str, pa.LargeStringArray]  # of those, with the board cut short and no price


def whole_boards(texts: dict[str, pa.LargeStringArray]) -> pa.LargeStringArray:
    """Two letters for each card of a sound board, in the order written."""
    blank = pa.scalar("", pa.large_string())
    parts = [texts[role] for role in ("board", *STREETS) if role in texts]
    joined = pc.binary_join_element_wise(pa.repeat(blank, len(texts["p1"])), *parts, blank)
    letters = pc.replace_substring_regex(cells.suit_letters(joined), "[^0-9A-Za-z]+", "")
    return pc.replace_substring(letters, "10", "T")


def each_street(
    texts: dict[str, pa.LargeStringArray], wanted: NDArray[np.bool_]
) -> Iterator[Street]:
    boards = whole_boards(texts)
    shown = np.where(wanted, pc.binary_length(boards).to_numpy() // 2, -1)
    kept = [role for role in texts if role not in ("board", *STREETS, *MONEY)]
    for name, size in SO_FAR.items():
        past = np.flatnonzero(shown > size)
        earlier = {role: texts[role].take(past) for role in kept}
        earlier["board"] = pc.utf8_slice_codeunits(boards.take(past), 0, 2 * size)
        yield Street(name, np.flatnonzero(shown == size), past, earlier)
