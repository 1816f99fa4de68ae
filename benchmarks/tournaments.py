"""The tournament calculators' times: `python -m benchmarks.tournaments`."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

import equity
from benchmarks.tables import print_table
from equity.bench.machine import machine
from equity.bench.timing import best_times, readable

_TABLES = 10  # of each kind, drawn afresh in each run
_RANDOM = np.random.default_rng()
_FINAL_TABLE = [30, 20, 14, 10, 8, 6, 5, 4, 3]


def _stacks(players: int) -> list[float]:
    stacks: list[float] = _RANDOM.uniform(3, 25, players).round(1).tolist()
    return stacks


def _kinds() -> Iterator[tuple[str, Callable[[], Callable[[], object]], int]]:
    solve, icm = equity.pushfold, equity.icm
    yield "Push or fold, heads-up", lambda: partial(solve, _stacks(2)), _TABLES
    for title, prizes in ("in chips", None), ("in prizes", _FINAL_TABLE):
        yield (
            f"Push or fold, nine seats {title}",
            lambda prizes=prizes: partial(solve, _stacks(9), bb_ante=1, prizes=prizes),
            _TABLES,
        )
    crowded = partial(solve, [2] * 9, prizes=_FINAL_TABLE)
    yield "Push or fold, nine seats of 2 big blinds in prizes", lambda: crowded, 3
    yield "ICM, 20 players, all paid", lambda: partial(icm, _stacks(20), range(20, 0, -1)), 3
    ladder = (1000 / 1.3 ** np.log2(np.arange(1, 751) ** 3).round()).tolist()
    yield "ICM, 5,000 players, 750 paid", lambda: partial(icm, _stacks(5000), ladder), 3


def _row(title: str, draw: Callable[[], Callable[[], object]], count: int) -> list[str]:
    draw()()  # compile
    times = [best_times(draw(), seconds=0.001)[0][0] for _ in range(count)]
    return [title, readable(float(np.median(times))), readable(max(times))]


def _against_pokerkit() -> str:
    from pokerkit import calculate_icm

    stacks = _stacks(9)
    (ours, found), (theirs, expected) = best_times(
        partial(equity.icm, stacks, _FINAL_TABLE),
        lambda: list(calculate_icm(_FINAL_TABLE, stacks)),
        seconds=1,
    )
    assert np.allclose(found, expected, rtol=1e-9)
    return (
        f"ICM for nine, all paid: {readable(ours)}, {theirs / ours:,.0f} times as fast as pokerkit"
    )


if __name__ == "__main__":
    print_table(["Work", "Median", "Worst"], (_row(*kind) for kind in _kinds()))
    print(_against_pokerkit(), machine(), sep="\n")
