"""The race of `equity bench`, at its default sizes."""

from contextlib import nullcontext

from benchmarks.run import Run
from benchmarks.tables import Table
from equity.bench.libraries import OURS
from equity.bench.run import run_bench
from equity.bench.timing import readable

_OURS = {"evaluator.evaluate in @njit": "Ours, in `@njit`", "evaluator.evaluate": "Ours"}


def table(run: Run) -> Table:
    bench = run_bench([], run.size(50_000, 1_000), run.seconds(1), lambda _: nullcontext())
    if bench.failed or any(check.counter_example for check in bench.checks):
        raise SystemExit("an evaluator failed: see `equity bench`")
    speeds = [speed for speed in bench.bulk if speed.name in _OURS]
    speeds += [speed for speed in bench.single if speed.name in _OURS or speed.library != OURS]
    return Table(
        ["Per hand", *(_OURS.get(speed.name, speed.library) for speed in speeds)],
        [["Time", *(readable(speed.seconds_per_hand) for speed in speeds)]],
    )
