"""What a second thread gains: `python -m benchmarks.threads`."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

import equity
from benchmarks.races import FLOP, A, B, C
from benchmarks.tables import print_table
from equity.bench.machine import machine
from equity.bench.timing import best_times, readable
from equity.engine.exact.known_hands.counting import count_runouts
from evaluator.games import GAMES


def parallel_kernel(blocks: int) -> Callable[[int], object]:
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


def main() -> None:
    works = {
        "A trivially parallel kernel": parallel_kernel(40),
        "Monte Carlo: C, A, B to 0.00005": _spot([C, A, B], target_error=5e-5, seed=1),
        f"Exact: C, C, C, C on {FLOP}": _spot([C] * 4, FLOP, method="exact"),
        "Exact: C, A, preflop, 2c7hJs dead": _spot([C, A], "", "2c7hJs", method="exact"),
        f"Exact: AhKh, QsQd on {FLOP}": _spot(["AhKh", "QsQd"], FLOP),
    }
    calls = [partial(work, threads) for work in works.values() for threads in (1, 2)]
    for call in calls[::2]:
        call()  # compile
    times = [seconds for seconds, _ in best_times(*calls, seconds=4)]
    rows = [
        [
            title,
            readable(one),
            readable(two),
            f"{one / two:.2f}x",
            f"{one / two / (times[0] / times[1]):.0%}",
        ]
        for title, one, two in zip(works, times[::2], times[1::2], strict=True)
    ]
    print_table(["Work", "One thread", "Two", "Speed-up", "Of the kernel's"], rows)
    print(machine())


if __name__ == "__main__":
    main()
