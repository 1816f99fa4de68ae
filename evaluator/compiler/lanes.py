"""`Lanes`: one machine register of 16-bit integers, as a Numba type.

Kernels that compute with it are vector code by construction, on any CPU. An integer operand
stands for that value in every lane. Arithmetic wraps at 16 bits and `>>` shifts in zeros. A
comparison gives all ones (that is, -1) where it holds and zero elsewhere; `<` and `>` are signed,
`minimum` and `maximum` unsigned. No result may depend on `WIDTH`.
"""

import operator
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

import numba
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from evaluator.compiler.jit import intrinsic

Lanes: TypeAlias = Any
Rows: TypeAlias = Any  # a C-ordered uint16 array whose last axis is padded to whole registers


def _cpu_features() -> str:
    """The features of the CPU that Numba compiles for."""
    if numba.config.CPU_FEATURES is None and numba.config.ENABLE_AVX:
        with suppress(RuntimeError):  # LLVM cannot tell on some systems
            return str(binding.get_host_cpu_features().flatten())
    return numba.config.CPU_FEATURES or ""


WIDTH = 32 if "+avx512bw" in _cpu_features() else 16

_I32 = ir.IntType(32)
_VECTOR = ir.VectorType(ir.IntType(16), WIDTH)
_WIDE = ir.VectorType(_I32, WIDTH)
_SUMS = ir.VectorType(_I32, WIDTH // 2)
_ZERO = _VECTOR(None)
_ALL_ONES = _VECTOR([-1] * WIDTH)


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Lanes")


LANES = _LanesType()
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _vectors(context: Any, builder: Any, kinds: Any, values: Any) -> list[Any]:
    """The operands as vectors, each integer spread over all lanes."""

    def vector(kind: Any, value: Any) -> Any:
        if kind == LANES:
            return value
        short = context.cast(builder, value, kind, types.uint16)
        first = builder.insert_element(_ZERO, short, _I32(0))
        return builder.shuffle_vector(first, first, _WIDE(None))

    return list(map(vector, kinds, values))


def _lanewise(emit: Callable[..., Any]) -> Callable[..., Any]:
    return lambda context, builder, signature, values: emit(
        builder, *_vectors(context, builder, signature.args, values)
    )


def _operator(names: str, emit: Callable[..., Any]) -> None:
    def typer(left: Any, right: Any) -> Any:
        kinds = (left, right)
        fits = all(isinstance(kind, _LanesType | types.Integer) for kind in kinds)
        return LANES if fits and LANES in kinds else None

    for function in (getattr(operator, name) for name in names.split()):
        type_callable(function)(lambda context: typer)
        for kinds in (LANES, LANES), (LANES, types.Integer), (types.Integer, LANES):
            lower_builtin(function, *kinds)(_lanewise(emit))


def _comparison(symbol: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.sext(builder.icmp_signed(symbol, a, b), _VECTOR)


_operator("and_ iand", ir.IRBuilder.and_)
_operator("or_ ior", ir.IRBuilder.or_)
_operator("xor ixor", ir.IRBuilder.xor)
_operator("add iadd", ir.IRBuilder.add)
_operator("sub isub", ir.IRBuilder.sub)
_operator("mul imul", ir.IRBuilder.mul)
_operator("lshift", ir.IRBuilder.shl)
_operator("rshift", ir.IRBuilder.lshr)
for _name, _symbol in ("eq", "=="), ("ne", "!="), ("lt", "<"), ("gt", ">"):
    _operator(_name, _comparison(_symbol))


@intrinsic
def spread(typing: Any, value: Any) -> Any:
    """`value` in every lane."""
    return LANES(value), _lanewise(lambda builder, vector: vector)


@intrinsic
def where(typing: Any, condition: Any, yes: Any, no: Any) -> Any:
    """`yes` in the lanes where a comparison held, `no` in the others."""
    return LANES(condition, yes, no), _lanewise(
        lambda builder, test, a, b: builder.select(builder.icmp_signed("<", test, _ZERO), a, b)
    )


@intrinsic
def without(typing: Any, bits: Any, unwanted: Any) -> Any:
    """`bits & ~unwanted`. With a comparison as `unwanted`, that is 0 in the lanes where it held."""
    return LANES(bits, unwanted), _lanewise(lambda builder, a, b: builder.and_(a, builder.not_(b)))


@intrinsic
def one_where(typing: Any, condition: Any) -> Any:
    """1 in the lanes where a comparison held, and 0 in the others."""
    return LANES(condition), _lanewise(ir.IRBuilder.neg)


@intrinsic
def lowest(typing: Any, bits: Any) -> Any:
    """The lowest set bit alone."""
    return LANES(bits), _lanewise(lambda builder, a: builder.and_(a, builder.neg(a)))


def _drop_lowest(builder: Any, bits: Any, condition: Any = _ALL_ONES) -> Any:
    # A comparison that held is -1, and subtracting 1 flips the bits up to the lowest set one.
    return builder.and_(bits, builder.add(bits, condition))


@intrinsic
def drop_lowest(typing: Any, bits: Any) -> Any:
    """All but the lowest set bit."""
    return LANES(bits), _lanewise(_drop_lowest)


@intrinsic
def drop_lowest_where(typing: Any, bits: Any, condition: Any) -> Any:
    """`drop_lowest`, in the lanes where a comparison held."""
    return LANES(bits, condition), _lanewise(_drop_lowest)


def _extreme(symbol: str) -> Callable[..., Any]:
    emit = _lanewise(
        lambda builder, a, b: builder.select(builder.icmp_unsigned(symbol, a, b), a, b)
    )
    return intrinsic(lambda typing, a, b: (LANES(a, b), emit))


minimum, maximum = _extreme("<"), _extreme(">")


@intrinsic
def reverse_bits(typing: Any, bits: Any) -> Any:
    def emit(builder: Any, vector: Any) -> Any:
        reverse = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(_VECTOR, [_VECTOR]), f"llvm.bitreverse.v{WIDTH}i16"
        )
        return builder.call(reverse, [vector])

    return LANES(bits), _lanewise(emit)


@intrinsic
def add_products(typing: Any, sums: Any, left: Any, right: Any) -> Any:
    """Add the lanes' signed products to `sums`, a register of 32-bit totals that `total` reads."""

    def emit(builder: Any, before: Any, a: Any, b: Any) -> Any:
        products = builder.mul(builder.sext(a, _WIDE), builder.sext(b, _WIDE))
        even, odd = (
            builder.shuffle_vector(products, products, _SUMS(list(range(first, WIDTH, 2))))
            for first in (0, 1)
        )
        after = builder.add(builder.bitcast(before, _SUMS), builder.add(even, odd))
        return builder.bitcast(after, _VECTOR)

    return LANES(sums, left, right), _lanewise(emit)


@intrinsic
def total(typing: Any, sums: Any) -> Any:
    """The sum of a register of unsigned 32-bit totals."""

    def emit(builder: Any, vector: Any) -> Any:
        longs = ir.VectorType(ir.IntType(64), WIDTH // 2)
        add_up = cgutils.get_or_insert_function(
            builder.module,
            ir.FunctionType(longs.element, [longs]),
            f"llvm.vector.reduce.add.v{WIDTH // 2}i64",
        )
        return builder.call(add_up, [builder.zext(builder.bitcast(vector, _SUMS), longs)])

    return types.int64(sums), _lanewise(emit)


@intrinsic
def lanes_set(typing: Any, bits: Any) -> Any:
    """An integer with a bit for each lane that is not zero."""

    def emit(builder: Any, vector: Any) -> Any:
        flags = builder.bitcast(builder.icmp_signed("!=", vector, _ZERO), ir.IntType(WIDTH))
        return builder.zext(flags, ir.IntType(64))

    return types.int64(bits), _lanewise(emit)


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Where the register at `rows[index]` starts. With bounds checks on, all of it must fit."""
    rows_type, index_type = signature.args[:2]
    rows = context.make_array(rows_type)(context, builder, values[0])
    index = [
        context.cast(builder, value, kind, types.intp)
        for value, kind in zip(cgutils.unpack_tuple(builder, values[1]), index_type, strict=True)
    ]
    if context.enable_boundscheck:
        last = [*index[:-1], builder.add(index[-1], index[-1].type(WIDTH - 1))]
        cgutils.get_item_pointer(context, builder, rows_type, rows, last, boundscheck=True)
    first = cgutils.get_item_pointer(
        context, builder, rows_type, rows, index, boundscheck=context.enable_boundscheck
    )
    return builder.bitcast(first, _VECTOR.as_pointer())


def _are_rows(rows: Any, index: Any) -> bool:
    return bool(rows.dtype == types.uint16 and rows.layout == "C" and rows.ndim == len(index))


@intrinsic
def load(typing: Any, rows: Any, index: Any) -> Any:
    """The register that starts at `rows[index]`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=2)

    return (LANES(rows, index), emit) if _are_rows(rows, index) else None


@intrinsic
def store(typing: Any, rows: Any, index: Any, value: Any) -> Any:
    """Write a register, starting at `rows[index]`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        (vector,) = _vectors(context, builder, signature.args[2:], values[2:])
        builder.store(vector, _address(context, builder, signature, values), align=2)

    return (types.none(rows, index, value), emit) if _are_rows(rows, index) else None
