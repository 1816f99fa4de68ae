"""Four 64-bit integers in a register, and four 64-bit floats, as Numba types.

A number as an operand stands for that value in every lane. Results are the same on any CPU.
"""

from typing import Any, TypeAlias

from llvmlite import ir
from numba import types

from evaluator.compiler.floats import add_across
from evaluator.compiler.jit import intrinsic
from evaluator.compiler.vectors import Vector

Four: TypeAlias = Any
FOUR = 4

_WHOLE = Vector("FourWhole", types.int64, ir.VectorType(ir.IntType(64), FOUR))
_FLOATS = Vector("FourFloats", types.float64, ir.VectorType(ir.DoubleType(), FOUR))

_WHOLE.define("and_", ir.IRBuilder.and_)
_WHOLE.define("add iadd", ir.IRBuilder.add)
_WHOLE.define("sub", ir.IRBuilder.sub)
_FLOATS.define("add iadd", ir.IRBuilder.fadd)
_FLOATS.define("mul", ir.IRBuilder.fmul)


def _of(number: Any) -> Vector:
    return _FLOATS if isinstance(number, types.Float) else _WHOLE


@intrinsic
def spread(typing: Any, value: Any) -> Any:
    """`value` in every lane."""
    return _of(value)(value), _of(value).lanewise(lambda builder, vector: vector)


@intrinsic
def as_floats(typing: Any, whole: Any) -> Any:
    """For integers that are not negative."""
    return _FLOATS(whole), _WHOLE.lanewise(lambda builder, a: builder.uitofp(a, _FLOATS.form))


@intrinsic
def total(typing: Any, floats: Any) -> Any:
    return types.float64(floats), _FLOATS.lanewise(add_across)


@intrinsic
def load(typing: Any, rows: Any, index: Any) -> Any:
    return _of(rows.dtype).loading(rows, index)


@intrinsic
def store(typing: Any, rows: Any, index: Any, value: Any) -> Any:
    return _of(rows.dtype).storing(rows, index, value)
