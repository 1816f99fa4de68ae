"""`Lanes`: one machine register of 16-bit integers, as a Numba type.

Kernels that compute with it are vector code by construction, on any CPU. An integer operand
stands for that value in every lane. Arithmetic wraps at 16 bits and `>>` shifts in zeros. A
comparison gives all ones (that is, -1) where it holds and zero elsewhere; `<` and `>` are signed,
`minimum` and `maximum` unsigned. No result may depend on `WIDTH`.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

import numba
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils

from evaluator.compiler.jit import intrinsic
from evaluator.compiler.vectors import I32, Vector

Lanes: TypeAlias = Any
Rows: TypeAlias = Any  # a C-ordered uint16 array whose last axis is padded to whole registers


def _cpu_features() -> str:
    """The features of the CPU that Numba compiles for."""
    if numba.config.CPU_FEATURES is None and numba.config.ENABLE_AVX:
        with suppress(RuntimeError):  # LLVM cannot tell on some systems
            return str(binding.get_host_cpu_features().flatten())
    return numba.config.CPU_FEATURES or ""


_FEATURES = _cpu_features()
WIDTH = 32 if "+avx512bw" in _FEATURES else 16

_VECTOR = ir.VectorType(ir.IntType(16), WIDTH)
_WIDE = ir.VectorType(I32, WIDTH)
_SUMS = ir.VectorType(I32, WIDTH // 2)
_ZERO = _VECTOR(None)
_ALL_ONES = _VECTOR([-1] * WIDTH)

LANES = Vector("Lanes", types.uint16, _VECTOR)
_lanewise = LANES.lanewise


def _comparison(symbol: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.sext(builder.icmp_signed(symbol, a, b), _VECTOR)


LANES.define("and_ iand", ir.IRBuilder.and_)
LANES.define("or_ ior", ir.IRBuilder.or_)
LANES.define("xor ixor", ir.IRBuilder.xor)
LANES.define("add iadd", ir.IRBuilder.add)
LANES.define("sub isub", ir.IRBuilder.sub)
LANES.define("mul imul", ir.IRBuilder.mul)
LANES.define("lshift", ir.IRBuilder.shl)
LANES.define("rshift", ir.IRBuilder.lshr)
for _name, _symbol in ("eq", "=="), ("ne", "!="), ("lt", "<"), ("gt", ">"):
    LANES.define(_name, _comparison(_symbol))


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
def power_of_two(typing: Any, exponent: Any) -> Any:
    """`1 << exponent`, for 0 to 15. AVX2 has no such shift of lanes, but can look bytes up."""

    def emit(builder: Any, vector: Any) -> Any:
        if WIDTH > 16 or "+avx2" not in _FEATURES:
            return builder.shl(_VECTOR([1] * WIDTH), vector)
        octets = ir.VectorType(ir.IntType(8), 32)
        look_up = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(octets, [octets] * 2), "llvm.x86.avx2.pshuf.b"
        )
        # The lower byte looks up the exponent, and the upper one 8 less. A negative place gives 0.
        places = builder.sub(builder.mul(vector, _VECTOR([0x101] * 16)), _VECTOR([0x800] * 16))
        powers = octets([1 << place & 0xFF for place in range(16)] * 2)
        found = builder.call(look_up, [powers, builder.bitcast(places, octets)])
        return builder.bitcast(found, _VECTOR)

    return LANES(exponent), _lanewise(emit)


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


@intrinsic
def load(typing: Any, rows: Any, index: Any) -> Any:
    """The register that starts at `rows[index]`."""
    return LANES.loading(rows, index)


@intrinsic
def store(typing: Any, rows: Any, index: Any, value: Any) -> Any:
    """Write a register, starting at `rows[index]`."""
    return LANES.storing(rows, index, value)
