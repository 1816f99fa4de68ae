"""Single instructions on 64-bit integers that Numba does not name."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types

from evaluator.compiler.jit import intrinsic

# Casts inside kernels, where every integer is an `int` to the type checker.
int64: Any = np.int64


@intrinsic
def count_bits(typing: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ctpop(values[0])

    return types.int64(types.int64), emit


@intrinsic
def lowest_bit(typing: Any, mask: Any) -> Any:
    """The position of the lowest set bit: a mask's lowest card."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], ir.IntType(1)(0))

    return types.int64(types.int64), emit


@intrinsic
def highest_bit(typing: Any, mask: Any) -> Any:
    """For a mask that is not 0."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.xor(builder.ctlz(values[0], ir.IntType(1)(1)), values[0].type(63))

    return types.int64(types.int64), emit


@intrinsic
def scale(typing: Any, fraction: Any, count: Any) -> Any:
    """`fraction / 2**64` of `count`, rounded down."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        wide = ir.IntType(128)
        product = builder.mul(*(builder.zext(value, wide) for value in values))
        return builder.trunc(builder.lshr(product, wide(64)), ir.IntType(64))

    return types.uint64(types.uint64, types.uint64), emit


@intrinsic
def add_row(typing: Any, total: Any, left: Any, right: Any, length: Any) -> Any:
    """`total[:] = left + right` for C-ordered int64 rows of a constant length, with no loop."""
    if not isinstance(length, types.IntegerLiteral):
        return None

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        row = ir.VectorType(ir.IntType(64), length.literal_value).as_pointer()
        out, a, b = (
            builder.bitcast(context.make_array(kind)(context, builder, value).data, row)
            for kind, value in zip(signature.args[:3], values[:3], strict=True)
        )
        builder.store(builder.add(builder.load(a, align=8), builder.load(b, align=8)), out, align=8)

    return types.none(total, left, right, length), emit


@intrinsic
def indexable(typing: Any, numbers: Any) -> Any:
    """A tuple of any integers as one of int64, which a loop can index. An array stays as it is."""
    if isinstance(numbers, types.BaseTuple):
        numbers = types.UniTuple(types.int64, len(numbers))
    return numbers(numbers), lambda context, builder, signature, values: values[0]


@intrinsic
def take_ticket(typing: Any, counter: Any) -> Any:
    """`counter[0]`, which goes up by one. No two threads get the same number."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first = context.make_array(counter)(context, builder, values[0]).data
        return builder.atomic_rmw("add", first, ir.IntType(64)(1), "monotonic")

    return types.int64(counter), emit


@intrinsic
def prefetch(typing: Any, address: Any) -> Any:
    """Start to bring an address into the second cache. A stray one does no harm."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        word, pointer = ir.IntType(32), ir.IntType(8).as_pointer()
        kind = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        fetch = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        builder.call(fetch, [builder.inttoptr(values[0], pointer), word(0), word(2), word(1)])

    return types.none(types.int64), emit
