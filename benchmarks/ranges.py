"""What a range adds to a call, and what its operations cost."""

import random
from functools import partial
from itertools import combinations, cycle

import numpy as np

import equity
from benchmarks.run import Run
from benchmarks.tables import Table, ratio
from equity import Range
from equity.bench.timing import Call, best_times, readable
from evaluator.cards import NAMES

RIVER = "Kc7h2s9d9c"
CLASSES = "top pair+, flush draw, gutshot:0.5"
NARROWING = f"15% then flop {CLASSES}"


def _call(opponent: str | Range, board: str = RIVER) -> float:
    return equity.calculate(["AhKh", opponent], board, threads=1).players[0].equity


def _rivers() -> list[str]:
    """One for each flop that AhKh leaves, which is far more than a cache holds."""
    rng, deck = random.Random(1), [card for card in NAMES if card not in ("Ah", "Kh")]
    boards = [
        "".join([*flop, *rng.sample([card for card in deck if card not in flop], 2)])
        for flop in combinations(deck, 3)
    ]
    return rng.sample(boards, len(boards))


def _beside(run: Run, call: Call, plain: Call, rows: int = 1, most: int | None = None) -> list[str]:
    call(), plain()  # compile
    (own, _), (base, _) = best_times(call, plain, seconds=run.seconds(2))
    return [readable(own / rows), ratio(own / base, most=most)]


def _batch(run: Run) -> list[str]:
    """Each row has a board of its own."""
    rng, rows = random.Random(1), run.size(10_000, 100)
    boards = _rivers()[:rows]
    hands = [rng.sample([card for card in NAMES if card not in board], 2) for board in boards]
    spots = {"p1": list(map("".join, hands)), "board": boards}
    narrowed, plain = (
        partial(equity.calculate_many, spots | {"p2": [text] * rows}, threads=1)
        for text in (NARROWING, "15%")
    )
    return _beside(run, narrowed, plain, rows)


def table(run: Run) -> Table:
    rng, boards = np.random.default_rng(), cycle(_rivers())
    listed = partial(_call, str(Range.parse(NARROWING, board=RIVER)))
    wide = Range.parse("50%", game="omaha6")
    ((holding, _),) = best_times(partial(wide.holding, CLASSES, "Jh9h6s"), seconds=run.seconds(1))

    def weighted() -> float:
        return _call(Range.from_weights(rng.random(1326)))

    rows = [
        ["1,326 fresh weights", "`random`", *_beside(run, weighted, partial(_call, "random"))],
        ["Narrowing", "Hands listed", *_beside(run, partial(_call, NARROWING), listed, most=2)],
        [
            "Narrowing, new board",
            "Hands listed",
            *_beside(run, lambda: _call(NARROWING, next(boards)), listed),
        ],
        ["Narrowing, batch of rivers", "`15%`", *_batch(run)],
        ["`holding`, omaha6 `50%`", "", readable(holding), ""],
    ]
    return Table(["Range", "Beside", "Time", "Ratio"], rows)
