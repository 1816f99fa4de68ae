"""A study's time beside that of the bare equity: `python -m benchmarks.study`."""

from functools import partial

import equity
from benchmarks.races import FLOP, A, B
from benchmarks.tables import print_table
from equity.bench.machine import machine
from equity.bench.timing import best_times, readable

SPOTS = [
    ("A, B", [A, B], FLOP),
    ("random, random", ["random"] * 2, FLOP),
    ("QQ+, AK", ["QQ+", "AK"], FLOP),
    ("A, B", [A, B], "Kh7h2h9d"),
    ("A, B", [A, B], "Kh7h2h9d9c"),
]


def _row(title: str, players: list[str], board: str) -> list[str]:
    calls = [
        partial(job, players, board, threads=1) for job in (equity.calculate, equity.study_spot)
    ]
    for call in calls:
        call()  # compile
    (bare, _), (whole, _) = best_times(*calls, seconds=1)
    return [f"{title} on {board}", readable(bare), readable(whole), f"{whole / bare:.1f}x"]


if __name__ == "__main__":
    print_table(["Spot", "`calculate`", "`study_spot`", "Ratio"], (_row(*spot) for spot in SPOTS))
    print(machine())
