"""Cycles beside instructions, for the evaluator and the sampler: `python -m benchmarks.cycles`.

Valgrind counts the instructions. It knows no AVX-512, so all here is compiled for AVX2.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial

os.environ |= {"NUMBA_CPU_NAME": "x86-64-v3", "NUMBA_CPU_FEATURES": ""}

import numba
import numpy as np

import equity
import evaluator
from benchmarks.races import A, B, C
from benchmarks.tables import print_table
from equity.bench.machine import machine
from equity.bench.timing import best_times

_STEPS = 50_000_000
_TITLES = ["Ranking, a hand", "Sampling C, A, B, a deal", "Sampling C, A, B, A, B, random, a deal"]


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


def _instructions(number: int, repeats: int) -> int:
    with tempfile.TemporaryDirectory() as folder:
        command = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={folder}/out"]
        command += [sys.executable, "-m", "benchmarks.cycles", str(number), str(repeats)]
        settings = os.environ | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
        log = subprocess.run(command, env=settings, capture_output=True, text=True, check=True)
    return int(re.findall(r"Collected : (\d+)", log.stderr)[0])


def _row(number: int, title: str) -> list[str]:
    work, clock = _work(number), partial(_squares, 3)
    work(), clock()  # compile
    (seconds, count), (chain, _) = best_times(work, clock)
    cycles = seconds / count * 3 * _STEPS / chain
    instructions = (_instructions(number, 4) - _instructions(number, 1)) / (3 * count)
    return [title, f"{cycles:.1f}", f"{instructions:.1f}", f"{instructions / 4:.1f}"]


if __name__ == "__main__":
    if len(sys.argv) > 1:
        work = _work(int(sys.argv[1]))
        for _ in range(int(sys.argv[2])):
            work()
    else:
        titles = ["Work", "Cycles", "Instructions", "Cycles at four a cycle"]
        print_table(titles, (_row(*row) for row in enumerate(_TITLES)))
        print(machine())
