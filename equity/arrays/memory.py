"""Refuse a result that memory cannot hold, before any work is done on it."""

import os
from contextlib import suppress
from math import prod
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from equity.errors import InputError

_CONTAINER_LIMITS = "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"
_USABLE = 0.8  # of all the memory


def _memory() -> float:
    """The bytes of memory there are. Linux grants larger arrays, and then kills the process."""
    limits = [float("inf")]
    with suppress(AttributeError, ValueError, OSError):
        limits.append(os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"))
    for file in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(file).read_bytes()))
    return min(limits)


def reserve(*shapes: tuple[int, ...]) -> list[NDArray[np.float64]]:
    """An array of each shape, not yet filled."""
    size = 8 * sum(map(prod, shapes))
    if size < 1e8 or size <= _USABLE * _memory():
        with suppress(MemoryError, ValueError):
            return [np.empty(shape) for shape in shapes]
    raise InputError(
        f"a result of the shape {shapes[0]} takes {size / 1e9:,.1f} GB, which is too much for this "
        "machine's memory: ask for fewer boards at a time"
    )
