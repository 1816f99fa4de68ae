"""A bad card in a user's parallel loop raises in the thread that called it, and in no other."""

import os

import pytest

from tests.support import run_python

HELPER = """
import evaluator, numba

@numba.njit(cache=True)
def helper(hand):
    return evaluator.evaluate(hand)
"""
TRIALS = """
import evaluator, numba, numpy as np, sys
from concurrent.futures import ThreadPoolExecutor
from helper import helper

GOOD, FAULT = np.tile(np.arange(7), (100, 1)), "unknown card: a card is 0 to 51"

def outcome(function, rows):
    hands = GOOD.copy()
    hands[rows, 3] = 52
    try:
        return np.sum(function(hands))
    except evaluator.InputError as error:
        return str(error)

def try_out(function):
    bad_rows = [[], [0], [], [1], [98], [], [99], slice(None), []]
    expected = [FAULT if rows else 16600 for rows in bad_rows]
    assert [outcome(function, rows) for rows in bad_rows] == expected
    # Numba's own queue of work ends the process if two threads use it at once.
    with ThreadPoolExecutor(1 if numba.threading_layer() == "workqueue" else 4) as pool:
        assert list(pool.map(outcome, [function] * 180, bad_rows * 20)) == expected * 20
"""
PRANGE = """
@numba.njit(parallel=True, cache=True)
def ranks(hands):
    found = np.zeros(len(hands), np.int64)
    for row in numba.prange(len(hands)):
        found[row] = evaluator.evaluate(hands[row]) if row % 2 else helper(hands[row])
    assert found.all(), "the code after a failed loop must not run"
    return found

try_out(ranks)
print(len(ranks.stats.cache_hits))
"""
HELPER_FROM_THE_CACHE = """
@numba.njit(parallel=True, nogil=True)
def total(hands):
    found = 0
    for row in numba.prange(len(hands)):
        found += helper(hands[row])
    return found

@numba.njit
def total_or_nothing(hands):
    try:
        return total(hands)
    except Exception:
        return 0

try_out(total)
assert [outcome(total_or_nothing, rows) for rows in ([], [99])] == [16600, 0]
print(len(helper.stats.cache_hits))
"""
UFUNCS = """
@numba.guvectorize(["int64[:], int64[:]"], "(n)->()", target="parallel")
def ranks(hand, rank):
    rank[0] = evaluator.evaluate(hand)

@numba.vectorize(["int64(int64)"], target="parallel")
def rank_with(card):
    return evaluator.evaluate((0, 1, 2, card, 4, 5, 6))

try_out(ranks)
try_out(lambda hands: rank_with(hands[:, 3]))
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "helper.py").write_text(HELPER)

    def run(name, program, layer):
        if not (file := tmp_path / f"{name}.py").exists():
            file.write_text(TRIALS + program)
        options = {"NUMBA_THREADING_LAYER": layer, "NUMBA_NUM_THREADS": "2"}
        options |= {"NUMBA_CACHE_DIR": str(tmp_path), "PYTHONPATH": "."}
        status, out, err = run_python(str(file), env=os.environ | options)
        assert status == 0 and "cache" not in err.lower(), err
        return out

    return run


@pytest.mark.slow
def test_prange_loops_fresh_and_from_the_cache(run):
    assert run("ranks", PRANGE, "default") == "0\n"
    assert run("ranks", PRANGE, "workqueue") == "1\n"
    assert run("total", HELPER_FROM_THE_CACHE, "default") == "1\n"


@pytest.mark.slow
def test_a_bad_rank_in_a_helper_from_the_cache(run, tmp_path):
    named = '166 * (evaluator.category(166 - 166 * (hand[3] == 52)) == "four_of_a_kind")'
    (tmp_path / "helper.py").write_text(HELPER.replace("evaluator.evaluate(hand)", named))
    program = 'FAULT = "a rank is a number from 1 to that of the game\'s worst hand"'
    for hits in "0\n", "1\n":
        assert run("total", program + HELPER_FROM_THE_CACHE, "default") == hits


@pytest.mark.slow
def test_parallel_ufuncs(run):
    assert run("ufuncs", UFUNCS, "default") == ""
