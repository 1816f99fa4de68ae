"""Arrays for kernels that start on a cache line, so that no register of them spans two."""

from typing import Any

import numpy as np

from evaluator.compiler.bits import int64
from evaluator.compiler.jit import allocating

_LINE = 64


@allocating
def aligned(planes: int, rows: int, columns: int, kind: Any) -> Any:
    """Like `np.empty`, which itself aligns an array to only half a cache line."""
    size = planes * rows * columns
    room = np.empty(size + _LINE, kind)
    first = -int64(room.ctypes.data) % _LINE // room.itemsize
    return room[first : first + size].reshape((planes, rows, columns))
