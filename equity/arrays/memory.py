"""Refuse a result that memory cannot hold, before any work is done on it."""

from contextlib import suppress
from math import prod

import numpy as np
from numpy.typing import NDArray

from equity.engine import usable_memory
from equity.errors import InputError


def reserve(*shapes: tuple[int, ...]) -> list[NDArray[np.float64]]:
    """An array of each shape, not yet filled."""
    size = 8 * sum(map(prod, shapes))
    if size < 1e8 or size <= usable_memory():
        with suppress(MemoryError, ValueError):
            return [np.empty(shape) for shape in shapes]
    raise InputError(
        f"a result of the shape {shapes[0]} takes {size / 1e9:,.1f} GB, which is too much for this "
        "machine's memory: ask for fewer boards at a time"
    )
