"""Cycles beside instructions, for the evaluator and the sampler.

Valgrind counts the instructions. It knows no AVX-512, so all here is compiled for AVX2.
"""

import os
import re
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numba
import numpy as np

import equity
import evaluator
from benchmarks.processes import AVX2, apart, scratch
from benchmarks.run import Run
from benchmarks.spots import A, B, C
from benchmarks.tables import Table
from equity.bench.timing import best_times

_STEPS = 50_000_000
_TITLES = ["Ranking a hand", "Dealing C, A, B", "Dealing six ranges"]


def _work(number: int) -> Callable[[], int]:
    """A call that returns how many hands or deals it did."""
    if not number:
        few = np.random.default_rng(1).random((20_000, 52)).argsort()[:, :7].astype(np.uint8)
        hands = np.tile(few, (50, 1))
        return lambda: len(evaluator.evaluate_many(hands))
    players = [C, A, B] if number == 1 else [C, A, B, A, B, "random"]
    return lambda: equity.calculate(players, trials=10_000_000, seed=1, threads=1).deals


@numba.njit
def _squares(value: int) -> int:
    """Each multiplication waits three cycles for the one before, which tells the clock."""
    for _ in range(_STEPS):
        value *= value
    return value


def repeat(number: int, repeats: int) -> None:
    work = _work(number)
    for _ in range(repeats):
        work()


def _instructions(number: int, repeats: int) -> int:
    with scratch() as folder:
        command = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={folder}/out"]
        code = f"from benchmarks.cycles import repeat; repeat({number}, {repeats})"
        command += [sys.executable, "-c", code]
        settings = os.environ | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
        log = subprocess.run(command, env=settings, capture_output=True, text=True, check=True)
    return int(re.findall(r"Collected : (\d+)", log.stderr)[0])


def _row(run: Run, number: int) -> list[str]:
    work, clock = _work(number), partial(_squares, 3)
    work(), clock()  # compile
    (seconds, count), (chain, _) = best_times(work, clock, seconds=run.seconds(2))
    cycles = seconds / count * 3 * _STEPS / chain
    with ThreadPoolExecutor() as pool:  # counts, unlike times, do not disturb each other
        once, four = pool.map(partial(_instructions, number), (1, 4))
    return [_TITLES[number], f"{cycles:.1f}", f"{(four - once) / (3 * count):.0f}"]


def table(run: Run) -> Table:
    rows = [apart(_row, run, number, **AVX2) for number in range(run.size(len(_TITLES), 2))]
    return Table(["Work", "Cycles", "Instructions"], rows)
