"""The tournament calculators' times, on stacks drawn afresh."""

from collections.abc import Callable
from functools import partial

import numpy as np

import equity
from benchmarks.run import Run
from benchmarks.spots import FINAL_TABLE
from benchmarks.tables import Table, ratio
from equity.bench.timing import Call, best_times, readable

_RANDOM = np.random.default_rng()
_LADDER = (1000 / 1.3 ** np.log2(np.arange(1, 751) ** 3).round()).tolist()


def _stacks(players: int) -> list[float]:
    stacks: list[float] = _RANDOM.uniform(3, 25, players).round(1).tolist()
    return stacks


def _nine_seats(**more: object) -> Call:
    return partial(equity.pushfold, _stacks(9), bb_ante=1, **more)


_KINDS: dict[str, Callable[[], Call]] = {
    "Push or fold, heads-up": lambda: partial(equity.pushfold, _stacks(2)),
    "Nine seats, in chips": _nine_seats,
    "Nine seats, in prizes": partial(_nine_seats, prizes=FINAL_TABLE),
    "Nine seats, large bounties": partial(_nine_seats, bounties=[30]),
    "ICM, 20 paid": lambda: partial(equity.icm, _stacks(20), range(20, 0, -1)),
    "ICM, 750 paid of 5,000": lambda: partial(equity.icm, _stacks(5000), _LADDER),
}


def _row(run: Run, title: str, draw: Callable[[], Call]) -> list[str]:
    draw()()  # compile
    times = [best_times(draw(), seconds=0.001)[0][0] for _ in range(run.size(10, 1))]
    return [title, readable(float(np.median(times))), readable(max(times))]


def _against_pokerkit(run: Run) -> list[str]:
    from pokerkit import calculate_icm

    stacks = _stacks(9)
    (ours, found), (theirs, expected) = best_times(
        partial(equity.icm, stacks, FINAL_TABLE),
        lambda: list(calculate_icm(FINAL_TABLE, stacks)),
        seconds=run.seconds(1),
    )
    if not np.allclose(found, expected, rtol=1e-9):
        raise SystemExit(f"pokerkit gives another ICM for {stacks}")
    return ["ICM, 9 paid", f"{readable(ours)} ({ratio(theirs / ours)} pokerkit's speed)", ""]


def table(run: Run) -> Table:
    rows = [_row(run, *kind) for kind in _KINDS.items()]
    return Table(["Work", "Median", "Worst"], [*rows, _against_pokerkit(run)])
