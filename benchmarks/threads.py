"""What a second thread gains."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

import equity
from benchmarks.run import Run
from benchmarks.spots import FLOP, A, B, C
from benchmarks.tables import Table
from equity.bench.timing import best_times, readable
from equity.engine.exact.known_hands.counting import count_runouts
from evaluator.games import GAMES


def _parallel_kernel(blocks: int) -> Callable[[int], object]:
    """The yardstick: a kernel on blocks of 10,000 flops, with nothing shared and no GIL."""
    game = GAMES["holdem"]
    cards = 1 << np.random.default_rng(1).random((10_000, 52)).argsort()[:, :7]
    board, first, second = np.add.reduceat(cards, [0, 3, 5], axis=1).T
    block = np.column_stack([board, game.deck - cards.sum(axis=1), first, second])

    def run(threads: int) -> None:
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(partial(count_runouts, game.rules), [block] * blocks))

    return run


def _spot(*spot: object, **options: object) -> Callable[[int], object]:
    return lambda threads: equity.calculate(*spot, **options, threads=threads)


def table(run: Run) -> Table:
    works = {
        "A perfectly parallel kernel": _parallel_kernel(run.size(40, 2)),
        "Sampling C, A, B": _spot([C, A, B], target_error=5e-5, seed=1),
        "C×4, flop": _spot([C] * 4, FLOP, method="exact"),
        "C, A, preflop, 2c7hJs dead": _spot([C, A], "", "2c7hJs", method="exact"),
    }
    calls = [partial(work, threads) for work in works.values() for threads in (1, 2)]
    for call in calls[::2]:
        call()  # compile
    times = [seconds for seconds, _ in best_times(*calls, seconds=run.seconds(3))]
    rows = [
        [title, readable(one), f"{one / two:.2f}x"]
        for title, one, two in zip(works, times[::2], times[1::2], strict=True)
    ]
    return Table(["Work", "One thread", "Speed on two"], rows)
