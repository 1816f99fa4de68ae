"""New arrays inside kernels, and for them.

They start on a cache line, so that no register of them spans two. Numba's own `np.empty` aligns to
half a line, and compiles three functions for each kind of array, which adds up to over a second.
"""

from collections.abc import Callable
from ctypes import addressof, c_char
from functools import reduce
from math import prod
from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numpy.typing import NDArray

from evaluator.compiler.jit import intrinsic

_LINE = 64


def _allocator(clear: bool) -> Callable[[Any, type], NDArray[Any]]:
    def allocate(typing: Any, shape: Any, kind: Any) -> Any:
        sizes = list(shape) if isinstance(shape, types.BaseTuple) else [shape]
        made = types.Array(kind.dtype, len(sizes), "C")

        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            given = cgutils.unpack_tuple(builder, values[0]) if sizes != [shape] else values[:1]
            pairs = zip(given, sizes, strict=True)
            lengths = [context.cast(builder, size, own, types.intp) for size, own in pairs]
            item = context.get_data_type(made.dtype)
            itemsize = context.get_constant(types.intp, context.get_abi_sizeof(item))
            whole, *strides = (
                reduce(builder.mul, lengths[axis:], itemsize) for axis in range(len(lengths) + 1)
            )
            memory = context.nrt.meminfo_alloc_aligned(builder, whole, _LINE)
            start = context.nrt.meminfo_data(builder, memory)
            if clear:
                cgutils.memset(builder, start, whole, 0)
            array = context.make_array(made)(context, builder)
            data = builder.bitcast(start, item.as_pointer())
            context.populate_array(
                array, data=data, shape=lengths, strides=strides, itemsize=itemsize, meminfo=memory
            )
            return array._getvalue()

        return made(shape, kind), emit

    return intrinsic(allocate)


empty, zeros = _allocator(clear=False), _allocator(clear=True)


def aligned_zeros(shape: tuple[int, ...], kind: type) -> NDArray[Any]:
    """`zeros`, from Python."""
    size = prod(shape)
    room: NDArray[Any] = np.zeros(size + _LINE, kind)
    first = -addressof(c_char.from_buffer(room.data)) % _LINE // room.itemsize
    return room[first : first + size].reshape(shape)
