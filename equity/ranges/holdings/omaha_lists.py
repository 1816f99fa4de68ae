"""The classes of Omaha hands that come as a list, with a bit for each class.

A hand's classes follow from its best grade in each table, and its outs. Together these are its
*kind*. The classes of every kind are worked out once, and a kernel finds each hand's kind.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.ranges.holdings.made import Flags, Ints
from equity.ranges.holdings.omaha import OmahaClasses
from equity.ranges.omaha.grid import ROW_TERMS
from evaluator.compiler.bits import count_bits, lowest_bit
from evaluator.compiler.buffers import empty
from evaluator.compiler.jit import kernel

_ROW_TERMS = np.array(ROW_TERMS)


class ClassBits:
    def __init__(self, classes: OmahaClasses) -> None:
        self._tables = classes.tables
        axes: list[NDArray[Any]] = [*self._tables, classes.outs]
        grades, places = zip(*(np.unique_inverse(axis) for axis in axes), strict=True)
        *self._grades, self._outs = np.ix_(*grades)
        self._by_kind = np.zeros(list(map(len, grades)), np.int64)
        for bit, name in enumerate(classes.names):  # there are at most 63
            self._by_kind |= classes.members(name, self).astype(np.int64) << bit
        # Each table has a field, in which two cards flag the grades that they miss. What all of a
        # hand's pairs miss is then an AND, and the bits that are left count up to its best grade.
        sizes = np.array(self._by_kind.shape[:-1])
        starts = sizes.cumsum() - sizes
        missed = (((1 << own) - 1) << start for own, start in zip(places, starts, strict=False))
        steps = np.array(self._by_kind.strides[:-1]) // self._by_kind.itemsize
        self._plan = sum(missed), np.array([((1 << sizes) - 1) << starts, steps]), places[-1]

    def __call__(self, hands: Ints) -> Ints:
        """For each mask, bit `n` says whether it is in the class `names[n]`."""
        return _classify(np.ascontiguousarray(hands), *self._plan, self._by_kind.ravel())

    def reach(self, table: NDArray[np.int16], grade: int) -> Flags:
        at = next(at for at, own in enumerate(self._tables) if own is table)
        return np.asarray(self._grades[at] <= grade)

    def with_outs(self, outs: Ints, least: int, most: int) -> Flags:
        return np.asarray((self._outs >= least) & (self._outs <= most))


@kernel
def _classify(hands: Ints, missed: Any, fields: Any, by_row: Any, by_kind: Any) -> Ints:
    found = empty(len(hands), np.int64)
    for at in range(len(hands)):
        left, all_miss, row, place = hands[at], -1, 0, np.uint64(0)
        while left:
            low, left = lowest_bit(left), left & left - 1
            row, place, higher = row + _ROW_TERMS[place, low >> 2], place + np.uint64(1), left
            while higher:
                all_miss &= missed[np.uint64(52 * low + lowest_bit(higher))]
                higher &= higher - 1
        kind = by_row[np.uint64(row)]
        for table in range(fields.shape[1]):
            kind += count_bits(all_miss & fields[0, table]) * fields[1, table]
        found[at] = by_kind[np.uint64(kind)]
    return found
