"""Each operation on eight floats, against NumPy."""

import numba
import numpy as np

from evaluator.compiler.eights import if_above, load, load_across, maximum, minimum, spread, store

ITEMS = np.random.default_rng(0).normal(size=200).astype(np.float32)


def test_arithmetic_rounds_as_numpy_does():
    @numba.njit
    def compute(items, out):
        a, b = load(items, 3), load(items, 50)
        results = (
            a * b + 0.1,
            1 / a - b,
            maximum(a, 0),
            minimum(a, b),
            if_above(a, b, 7, a),
            spread(2),
        )
        for at in range(len(results)):
            store(out, 8 * at, results[at])

    compute(ITEMS, out := np.zeros(48, np.float32))
    a, b = ITEMS[3:11], ITEMS[50:58]
    expected = a * b + 0.1, 1 / a - b, a.clip(0), np.minimum(a, b), np.where(a > b, 7, a), [2] * 8
    assert np.array_equal(out.reshape(6, 8), expected)


def test_eight_rows_are_turned_over():
    @numba.njit
    def turn(items, starts, out):
        turned = load_across(items, starts, 5)
        for at in range(8):
            store(out, 8 * at, turned[at])

    starts = 0, 90, 17, 17, 3, 180, 41, 66
    turn(ITEMS, starts, out := np.zeros(64, np.float32))
    assert np.array_equal(out.reshape(8, 8).T, [ITEMS[at + 5 : at + 13] for at in starts])
