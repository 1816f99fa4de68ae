"""A study's time beside that of the bare equity: `python -m benchmarks.study`."""

from functools import partial

import equity
from benchmarks.races import FLOP, A, B
from benchmarks.tables import print_table
from equity.bench.machine import machine
from equity.bench.timing import best_times, readable
from equity.study.run import STUDY_ERROR

SPOTS = [
    ("A, B", [A, B], FLOP),
    ("random, random", ["random"] * 2, FLOP),
    ("QQ+, AK", ["QQ+", "AK"], FLOP),
    ("A, B", [A, B], "Kh7h2h9d"),
    ("A, B", [A, B], "Kh7h2h9d9c"),
    ("Omaha: 15%, 30%", ["15%", "30%"], "Kh7h2h9d9c", "omaha"),
    ("Omaha: 15%, 30%", ["15%", "30%"], "Kh7h2h9d", "omaha"),
    ("Five-card Omaha: six on 20%", ["20%"] * 6, FLOP, "omaha5"),
]


def _row(title: str, players: list[str], board: str, game: str = "holdem") -> list[str]:
    options = {"game": game, "target_error": STUDY_ERROR, "threads": 1}
    calls = [
        partial(job, players, board, **options) for job in (equity.calculate, equity.study_spot)
    ]
    for call in calls:
        call()  # compile
    (bare, _), (whole, _) = best_times(*calls, seconds=1)
    return [f"{title} on {board}", readable(bare), readable(whole), f"{whole / bare:.1f}x"]


if __name__ == "__main__":
    print_table(["Spot", "`calculate`", "`study_spot`", "Ratio"], (_row(*spot) for spot in SPOTS))
    print(machine())
