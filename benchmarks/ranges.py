"""What a range adds to a call, and what its operations cost: `python -m benchmarks.ranges`."""

from functools import partial

import numpy as np

import equity
from benchmarks.tables import print_table
from equity import Range
from equity.bench.machine import machine
from equity.bench.timing import best_times, readable

RIVER = "Kc7h2s9d9c"
CLASSES = "top pair+, flush draw, gutshot:0.5"


def _call(opponent: str | Range) -> float:
    return equity.calculate(["AhKh", opponent], RIVER, threads=1).players[0].equity


def _calls() -> None:
    rng, drawn = np.random.default_rng(), "1,326 weights, drawn afresh for each call"
    text = str(Range.from_weights(rng.random(1326)))
    calls = {
        "`random`": partial(_call, "random"),
        drawn: lambda: _call(Range.from_weights(rng.random(1326))),
        "1,326 weights, as text seen before": partial(_call, text),
        f"`15% then flop {CLASSES}`": partial(_call, f"15% then flop {CLASSES}"),
    }
    for call in calls.values():
        call()  # compile
    times = [seconds for seconds, _ in best_times(*calls.values(), seconds=2)]
    rows = zip(calls, times, strict=True)
    print_table(
        [f"AhKh on {RIVER}, against", "Time", "Over `random`"],
        ([title, readable(seconds), f"{seconds / times[0]:.2f}x"] for title, seconds in rows),
    )


def _operations(game: str) -> list[str]:
    wide, other = Range.parse("50%", game=game), Range.parse("20%@50", game=game)
    calls = [lambda: wide | other, lambda: wide.holding(CLASSES, "Jh9h6s")]
    return [game, *(readable(seconds) for seconds, _ in best_times(*calls, seconds=1))]


if __name__ == "__main__":
    _calls()
    print_table(["Game", "Union", "`holding`"], map(_operations, ["holdem", "omaha", "omaha6"]))
    print(machine())
