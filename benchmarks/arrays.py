"""The arrays' times, and all flops against a peer: `python -m benchmarks.arrays`. Unix only."""

import os
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import Any

import numpy as np

import equity
from benchmarks import peers
from benchmarks.races import FLOP, A, B
from benchmarks.startup import measure
from benchmarks.tables import print_table
from equity.bench.machine import machine, on_one_core
from equity.bench.timing import best_times, ratio_text, readable

FUNCTIONS = equity.combo_equities, equity.strength_histograms, equity.equity_matrix
ALL_FLOPS = """
import equity, numpy
equity.combo_equities(numpy.random.default_rng(1).random(1326), equity.distinct_boards(3)[0])
"""


def all_flops() -> list[list[str]]:
    """The peer has no such call, so its time is that of its two random hands on one flop."""
    flops = equity.distinct_boards(3)[0]
    ranges = {
        "1,326 different weights": np.random.default_rng(1).random(1326),
        "A, and the rest of B at 0.4": equity.Range.parse(A) | equity.Range.parse(B) * 0.4,
    }
    rows = []
    for title, against in ranges.items():
        ours = partial(equity.combo_equities, against, flops, threads=1)
        equity.combo_equities(against, flops[:2])  # compile
        theirs = [peers.xiapl_ranges(["random"] * 2, FLOP)] if find_spec("xiapl") else []
        own, *peer = (seconds for seconds, _ in best_times(ours, *theirs, seconds=12))
        against_peer = [readable(peer[0]), ratio_text(peer[0] * len(flops) / own)] if peer else []
        rows.append([title, readable(own), readable(own / len(flops)), *against_peer])
    return rows


def others() -> list[list[str]]:
    turns, rivers = (equity.distinct_boards(size)[0][::step] for size, step in [(4, 16), (5, 128)])
    flops, dead = equity.distinct_boards(3)[0], {"board": "", "dead": "2c7hJs"}
    places = {FLOP: {"board": FLOP}, "Preflop": {"board": ""}, "Preflop, 2c7hJs dead": dead}
    many = {"flops": flops, "turns": turns, "rivers": rivers}
    places |= {f"{len(boards):,} {street}": {"board": boards} for street, boards in many.items()}
    for function in FUNCTIONS:
        function(board="Kh7h2s")  # compile

    def time(function: Callable[..., object], place: dict[str, Any]) -> str:
        if function is equity.equity_matrix and not isinstance(place["board"], str):
            return ""
        return readable(best_times(partial(function, **place, threads=1), seconds=1)[0][0])

    return [[title, *(time(one, place) for one in FUNCTIONS)] for title, place in places.items()]


if __name__ == "__main__":
    cache = os.environ.get("NUMBA_CACHE_DIR", "")
    with on_one_core():
        peak = measure(["-c", ALL_FLOPS], cache)[1]
        print_table(["Against", "All flops", "Each", "xiapl, one flop", "Ratio"], all_flops())
        print(f"A process that asks for all flops peaks at {peak:.0f} MB.")
        print_table(["Board", *(f"`{one.__name__}`" for one in FUNCTIONS)], others())
    print(machine())
