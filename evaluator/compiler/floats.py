"""Sums over rows of floats, eight abreast, which round the same way on any CPU."""

from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from evaluator.compiler.jit import intrinsic
from evaluator.compiler.vectors import I32

_FLOATS = ir.VectorType(ir.DoubleType(), 8)


def add_across(builder: Any, floats: Any) -> Any:
    """The sum of a vector's floats, in an order that is the same on any CPU."""
    while half := floats.type.count // 2:
        picks = (ir.VectorType(I32, half)(list(range(at, at + half))) for at in (0, half))
        floats = builder.fadd(*(builder.shuffle_vector(floats, floats, pick) for pick in picks))
    return builder.extract_element(floats, I32(0))


def _eight(context: Any, builder: Any, kind: Any, row: Any, part: Any) -> Any:
    """The items of a C-ordered row from `8 * part` on."""
    data = context.make_array(kind)(context, builder, row).data
    first = builder.bitcast(data, ir.VectorType(data.type.pointee, 8).as_pointer())
    return builder.load(builder.gep(first, [part]), align=2)


@intrinsic
def weigh(typing: Any, weights: Any, counts: Any, eights: Any) -> Any:
    """`weights @ counts` for C-ordered float64 and uint16 rows, over `8 * eights` items."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sums = cgutils.alloca_once_value(builder, _FLOATS([0.0] * 8))
        with cgutils.for_range(builder, values[2]) as loop:
            each = _eight(context, builder, weights, values[0], loop.index)
            times = builder.uitofp(_eight(context, builder, counts, values[1], loop.index), _FLOATS)
            builder.store(builder.fadd(builder.load(sums), builder.fmul(each, times)), sums)
        return add_across(builder, builder.load(sums))

    return types.float64(weights, counts, types.int64), emit


@intrinsic
def dot(typing: Any, left: Any, right: Any, length: Any) -> Any:
    """`left @ right` for C-ordered rows of like floats, over a constant multiple of 8 items."""
    if not isinstance(length, types.IntegerLiteral):
        return None

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        products = [
            builder.fmul(*(_eight(context, builder, left, row, I32(part)) for row in values[:2]))
            for part in range(length.literal_value // 8)
        ]
        return add_across(builder, reduce(builder.fadd, products))

    return left.dtype(left, right, length), emit


@intrinsic
def dot_of_remainders(typing: Any, left: Any, right: Any, length: Any) -> Any:
    """`(a - b - c) @ (x - y - z)` for two triples of C-ordered float64 rows.

    Their length is a constant multiple of 8.
    """
    if not isinstance(length, types.IntegerLiteral):
        return None

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def remainder(side: int, part: int) -> Any:
            rows = cgutils.unpack_tuple(builder, values[side])
            return reduce(
                builder.fsub,
                [_eight(context, builder, left.dtype, row, I32(part)) for row in rows],
            )

        parts = range(length.literal_value // 8)
        products = [builder.fmul(remainder(0, part), remainder(1, part)) for part in parts]
        return add_across(builder, reduce(builder.fadd, products))

    return types.float64(left, right, length), emit
