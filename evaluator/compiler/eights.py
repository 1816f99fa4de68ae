"""`Eight`: eight 32-bit floats in a register, as a Numba type.

A number as an operand stands for that value in every lane. Nothing is fused or reordered, so
results are the same on any CPU. Arrays are flat and of float32.
"""

from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils

from evaluator.compiler.jit import intrinsic
from evaluator.compiler.vectors import I32, Vector

Eight: TypeAlias = Any

_INTS = ir.VectorType(I32, 8)
_EIGHT = Vector("Eight", types.float32, ir.VectorType(ir.FloatType(), 8))
_lanewise = _EIGHT.lanewise

_EIGHT.define("add iadd", ir.IRBuilder.fadd)
_EIGHT.define("sub isub", ir.IRBuilder.fsub)
_EIGHT.define("mul imul", ir.IRBuilder.fmul)
_EIGHT.define("truediv itruediv", ir.IRBuilder.fdiv)


def _if_above(builder: Any, left: Any, right: Any, yes: Any, no: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", left, right), yes, no)


@intrinsic
def spread(typing: Any, value: Any) -> Any:
    """`value` in every lane."""
    return _EIGHT(value), _lanewise(lambda builder, vector: vector)


@intrinsic
def if_above(typing: Any, left: Any, right: Any, yes: Any, no: Any) -> Any:
    """`yes` in the lanes where `left > right`, and `no` in the others."""
    return _EIGHT(left, right, yes, no), _lanewise(_if_above)


@intrinsic
def maximum(typing: Any, left: Any, right: Any) -> Any:
    return _EIGHT(left, right), _lanewise(lambda builder, a, b: _if_above(builder, a, b, a, b))


@intrinsic
def minimum(typing: Any, left: Any, right: Any) -> Any:
    return _EIGHT(left, right), _lanewise(lambda builder, a, b: _if_above(builder, b, a, a, b))


def _address(context: Any, builder: Any, kind: Any, items: Any, place: Any) -> Any:
    assert _EIGHT.fits(kind, [place])
    return _EIGHT.address(context, builder, kind, items, [place])


@intrinsic
def load(typing: Any, items: Any, place: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, items, *values), align=4)

    return _EIGHT(items, types.int64), emit


@intrinsic
def store(typing: Any, items: Any, place: Any, eight: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, items, *values[:2]), align=4)

    return types.none(items, types.int64, _EIGHT), emit


@intrinsic
def load_across(typing: Any, items: Any, starts: Any, place: Any) -> Any:
    """Eight registers. Lane i of register j is `items[starts[i] + place + j]`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def mix(left: Any, right: Any, *picks: int) -> Any:
            return builder.shuffle_vector(left, right, _INTS([*picks, *(at + 4 for at in picks)]))

        def four(start: Any, half: int) -> Any:
            eight = _address(context, builder, items, values[0], builder.add(start, values[2]))
            halves = builder.bitcast(eight, ir.VectorType(ir.FloatType(), 4).as_pointer())
            return builder.load(builder.gep(halves, [I32(half)]), align=4)

        firsts, columns = cgutils.unpack_tuple(builder, values[1]), []
        for half in 0, 1:
            # Loads join the rows four apart, so that no shuffle has to cross 128 bits.
            a, b, c, d = (
                builder.shuffle_vector(four(low, half), four(high, half), _INTS(list(range(8))))
                for low, high in zip(firsts[:4], firsts[4:], strict=True)
            )
            for picks in (0, 8, 1, 9), (2, 10, 3, 11):
                twos = mix(a, b, *picks), mix(c, d, *picks)
                columns += [mix(*twos, 0, 1, 8, 9), mix(*twos, 2, 3, 10, 11)]
        return context.make_tuple(builder, signature.return_type, columns)

    return types.UniTuple(_EIGHT, 8)(items, types.UniTuple(types.int64, 8), types.int64), emit
