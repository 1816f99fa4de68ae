"""Each operation on `Lanes`, against NumPy's on the same numbers."""

from itertools import product

import numpy as np
import pytest
from numba import njit

from evaluator.compiler import fours, lanes
from evaluator.compiler.buffers import empty, zeros
from evaluator.compiler.columns import load_columns
from evaluator.compiler.floats import dot_of_remainders, weigh
from evaluator.compiler.lanes import WIDTH, load, store
from evaluator.compiler.subsets import add_to_subsets, alternating_sum, table_size
from evaluator.masks import subsets

EDGES = [0, 1, 2, 15, 0x7FFF, 0x8000, 0x8001, 0xFFFF]
RANDOM = np.random.default_rng(1).integers(0, 1 << 16, (2, 960))
A, B = np.hstack([np.array(list(product(EDGES, EDGES))).T, RANDOM]).astype(np.uint16)


def held(flags):
    return np.where(flags, 0xFFFF, 0)


def signed(numbers):
    return numbers.astype(np.int16).astype(np.int64)


def lowest(a):
    return np.array([next((1 << at for at in range(16) if n >> at & 1), 0) for n in a])


# What a kernel writes, and what NumPy makes of the same in 64 bits.
OPERATIONS = {
    "a & b": lambda a, b: a & b,
    "a | b": lambda a, b: a | b,
    "a ^ b": lambda a, b: a ^ b,
    "a + b": lambda a, b: a + b,
    "a - b": lambda a, b: a - b,
    "a * b": lambda a, b: a * b,
    "a << (b & 15)": lambda a, b: a << (b & 15),
    "a >> (b & 15)": lambda a, b: a >> (b & 15),
    "power_of_two(a & 15)": lambda a, b: 1 << (a & 15),
    "7 - a": lambda a, b: 7 - a,
    "a + -3": lambda a, b: a - 3,
    "a == b": lambda a, b: held(a == b),
    "a != b": lambda a, b: held(a != b),
    "a < b": lambda a, b: held(signed(a) < signed(b)),
    "a > b": lambda a, b: held(signed(a) > signed(b)),
    "spread(40_000)": lambda a, b: a * 0 + 40_000,
    "where(a < b, a, 9)": lambda a, b: np.where(signed(a) < signed(b), a, 9),
    "without(a, b)": lambda a, b: a & ~b,
    "one_where(a == b)": lambda a, b: 1 * (a == b),
    "lowest(a)": lambda a, b: lowest(a),
    "drop_lowest(a)": lambda a, b: a - lowest(a),
    "drop_lowest_where(a, b > 0)": lambda a, b: a - lowest(a) * (signed(b) > 0),
    "minimum(a, b)": np.minimum,
    "maximum(a, b)": np.maximum,
    "reverse_bits(a)": lambda a, b: np.array([int(f"{n:016b}"[::-1], 2) for n in a]),
}


@njit
def each_register(operation, a, b):
    found = np.empty_like(a)
    for lane in range(0, len(a), WIDTH):
        store(found, (lane,), operation(load(a, (lane,)), load(b, (lane,))))
    return found


@pytest.mark.parametrize("text", OPERATIONS)
def test_an_operation_gives_what_numpy_does(text):
    operation = njit(no_cpython_wrapper=True)(eval(f"lambda a, b: {text}", vars(lanes).copy()))
    expected = OPERATIONS[text](A.astype(np.int64), B.astype(np.int64)) & 0xFFFF
    assert each_register(operation, A, B).tolist() == expected.tolist()


def test_products_add_up_and_lanes_are_flagged():
    @njit
    def run(a, b):
        sums, flags = lanes.spread(0), []
        for lane in range(0, len(a), WIDTH):
            sums = lanes.add_products(sums, load(a, (lane,)), load(b, (lane,)))
            flags.append(lanes.lanes_set(load(a, (lane,)) & 1))
        return lanes.total(sums), flags

    a, b = (signed(A) % 1000 - 1000), (signed(B) % 1000 - 1000)  # negative, so products are not
    total, flags = run(a.astype(np.uint16), b.astype(np.uint16))
    assert total == a @ b
    assert flags == ((a & 1).reshape(-1, WIDTH) @ (1 << np.arange(WIDTH))).tolist()


@njit
def _sum_floats(rows, counts):
    left, right = (rows[0], rows[1], rows[2]), (rows[3], rows[4], rows[5])
    return (
        weigh(rows[0], counts, 3),
        dot_of_remainders(left, right, 24),
        zeros((2, 3, 5), np.uint16),
    )


def test_sums_of_floats_are_numpys_and_buffers_are_aligned():
    rng = np.random.default_rng(1)
    rows, counts = rng.random((6, 32)), rng.integers(0, 1 << 16, 32).astype(np.uint16)
    weighed, product, buffer = _sum_floats(rows, counts)
    a, b, c, x, y, z = rows[:, :24]
    assert (weighed, product) == pytest.approx((a @ counts[:24], (a - b - c) @ (x - y - z)))
    assert (buffer.shape, buffer.ctypes.data % 64) == ((2, 3, 5), 0)
    assert (buffer.strides, buffer.dtype, buffer.any()) == ((30, 10, 2), np.uint16, False)


def test_four_integers_and_four_floats():
    @njit
    def run(a, b):
        found = empty(4, np.float64)
        whole = fours.load(a, (0,)) + fours.load(b, (1,)) - 5 & -2
        fours.store(found, (0,), fours.as_floats(whole) * 0.5 + fours.spread(1.0))
        return found, fours.total(fours.load(found, (0,)))

    a, b = np.random.default_rng(1).integers(9, 1 << 61, (2, 5))
    found, total = run(a, b)
    assert found.tolist() == ((a[:4] + b[1:] - 5 & -2) * 0.5 + 1).tolist()
    assert total == pytest.approx(found.sum())


@pytest.mark.parametrize("size", [2, 4, 5])
def test_an_alternating_sum_counts_the_masks_with_no_common_bit(size):
    @njit
    def run(table, shape, added, asked):
        for mask in added:
            add_to_subsets(table, shape, mask, 3)
        return [alternating_sum(table, shape, mask) for mask in asked]

    masks = subsets(0x8000000100607 | 0xF << 30, size)
    added, asked = masks[::2].copy(), masks[1::2].copy()  # so that none is in both
    found = run(np.zeros(table_size(size), np.int64), (0,) * size, added, asked)
    assert found == (3 * (asked[:, None] & added == 0).sum(axis=1)).tolist()


@njit
def _columns(data, start, stride):
    rows = np.empty((8, WIDTH), np.uint16)
    for row, column in enumerate(load_columns(data, start, stride)):
        store(rows, (row, 0), column)
    return rows


@pytest.mark.parametrize("stride", [5, 7, 8, 11])
def test_records_of_bytes_become_columns(stride):
    data = np.random.default_rng(stride).integers(0, 256, 400).astype(np.uint8)
    places = 3 + np.arange(8)[:, None] + stride * np.arange(WIDTH)
    assert (_columns(data, 3, stride) == data[places]).all()
