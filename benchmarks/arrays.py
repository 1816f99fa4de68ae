"""The arrays' times on one core."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import equity
from benchmarks.run import Run
from benchmarks.spots import FLOP
from benchmarks.tables import Table
from equity.bench.machine import on_one_core
from equity.bench.timing import best_times, readable

_FUNCTIONS = equity.combo_equities, equity.strength_histograms, equity.equity_matrix


@on_one_core()
def table(run: Run) -> Table:
    flops = equity.distinct_boards(3)[0][: run.size(None, 3)]
    places: dict[str, dict[str, Any]] = {
        FLOP: {"board": FLOP},
        "Preflop": {"board": ""},
        "Preflop, 2c7hJs dead": {"board": run.size("", FLOP), "dead": "2c7hJs"[: run.size(6, 2)]},
        f"{len(flops):,} flops": {"board": flops},
    }
    for function in _FUNCTIONS:
        function(board="Kh7h2s")  # compile

    def time(function: Callable[..., object], place: dict[str, Any]) -> str:
        if function is equity.equity_matrix and isinstance(place["board"], np.ndarray):
            return ""
        call = partial(function, **place, threads=1)
        return readable(best_times(call, seconds=run.seconds(1))[0][0])

    rows = [[title, *(time(one, place) for one in _FUNCTIONS)] for title, place in places.items()]
    return Table(["Board", *(f"`{one.__name__}`" for one in _FUNCTIONS)], rows)
