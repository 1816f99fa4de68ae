"""Refuse a result that memory cannot hold, before any work is done on it."""

from contextlib import suppress
from math import prod
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from equity.engine import usable_memory
from equity.errors import InputError, quote


def _float_type(dtype: Any) -> np.dtype[Any]:
    with suppress(TypeError, ValueError):
        kind: np.dtype[Any] = np.dtype(dtype)
        if kind in (np.float32, np.float64):
            return kind
    raise InputError(f"dtype must be float32 or float64, not {quote(dtype)}", "dtype")


def reserve(*shapes: tuple[int, ...], dtype: DTypeLike = np.float64) -> list[NDArray[Any]]:
    """An array of each shape, not yet filled."""
    kind = _float_type(dtype)
    size = kind.itemsize * sum(map(prod, shapes))
    if size < 1e8 or size <= usable_memory():
        with suppress(MemoryError, ValueError):
            return [np.empty(shape, kind) for shape in shapes]
    raise InputError(
        f"a result of the shape {shapes[0]} takes {size / 1e9:,.1f} GB, which is too much for this "
        "machine's memory: ask for fewer boards at a time"
    )
