"""A table with a total for each subset of a few bits, read and written with no loop.

A mask has as many bits as the tuple `shape` has items, which makes that number a constant. Its
subsets are all but the whole. They lie by size, and then in colex order.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from math import comb
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from evaluator.compiler.jit import intrinsic

_BITS, _MOST = 52, 6
# [place among a subset's bits, bit]: what that bit adds to the subset's place in the table
_TERMS = np.array(
    [[comb(_BITS, at) + comb(bit, at + 1) for bit in range(_BITS)] for at in range(_MOST - 1)]
)


@cache
def table_size(bits: int) -> int:
    return sum(comb(_BITS, size) for size in range(bits))


def _totals(context: Any, builder: Any, signature: Any, values: Any) -> Iterator[tuple[int, Any]]:
    """Each subset's size, and the address of its total."""
    (kind, shape, *_), (table, _, mask, *_) = signature.args, values
    array = context.make_array(kind)(context, builder, table)
    constant = types.Array(types.int64, 2, "C", readonly=True)
    every = context.make_constant_array(builder, constant, _TERMS)
    start = context.make_array(constant)(context, builder, every).data
    terms = []
    for bit in range(len(shape)):
        first = builder.gep(start, [builder.cttz(mask, ir.IntType(1)(1))])
        places = range(min(bit + 1, len(shape) - 1))
        terms.append([builder.load(builder.gep(first, [mask.type(at * _BITS)])) for at in places])
        mask = builder.and_(mask, builder.sub(mask, mask.type(1)))
    for size in range(len(shape)):
        for subset in combinations(terms, size):
            place = mask.type(0)
            for at, own in enumerate(subset):
                place = builder.add(place, own[at])
            checks = context.enable_boundscheck
            total = cgutils.get_item_pointer(
                context, builder, kind, array, [place], boundscheck=checks
            )
            yield size, total


@intrinsic
def add_to_subsets(typing: Any, table: Any, shape: Any, mask: Any, amount: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        for _, total in _totals(context, builder, signature, values):
            builder.store(builder.add(builder.load(total), values[3]), total)

    return types.none(table, shape, types.int64, types.int64), emit


@intrinsic
def alternating_sum(typing: Any, table: Any, shape: Any, mask: Any) -> Any:
    """The totals of the subsets of even size, less those of odd size. It may wrap on the way."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        found = ir.IntType(64)(0)
        for size, total in _totals(context, builder, signature, values):
            found = (builder.sub if size % 2 else builder.add)(found, builder.load(total))
        return found

    return types.int64(table, shape, types.int64), emit
