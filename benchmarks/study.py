"""A study's time beside that of the bare equity."""

from functools import partial

import equity
from benchmarks.run import Run
from benchmarks.spots import FLOP, A, B
from benchmarks.tables import Table, ratio
from equity.bench.timing import best_times, readable
from equity.study.run import STUDY_ERROR

# Each spot's players, board and game, and the most that the ratio is meant to be.
_SPOTS = {
    "A, B, flop": ([A, B], FLOP, "holdem", None),
    "QQ+, AK, flop": (["QQ+", "AK"], FLOP, "holdem", None),
    "omaha turn: 15%, 30%": (["15%", "30%"], "Kh7h2h9d", "omaha", None),
    "omaha5 flop: 20%×6": (["20%"] * 6, FLOP, "omaha5", 1),
}


def _cells(run: Run, players: list[str], board: str, game: str, most: int | None) -> list[str]:
    options = {"game": game, "target_error": run.size(STUDY_ERROR, 0.01), "threads": 1}
    calls = [
        partial(job, players, board, **options) for job in (equity.calculate, equity.study_spot)
    ]
    for call in calls:
        call()  # compile
    (bare, _), (whole, _) = best_times(*calls, seconds=run.seconds(1))
    return [readable(whole), ratio(whole / bare, most=most)]


def table(run: Run) -> Table:
    rows = [[title, *_cells(run, *spot)] for title, spot in _SPOTS.items()]
    return Table(["Spot", "`study_spot`", "Time, to `calculate`'s"], rows)
