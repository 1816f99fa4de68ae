"""What a range adds to a call, and what its operations cost: `python -m benchmarks.ranges`."""

import random
from functools import partial
from itertools import combinations, cycle

import numpy as np

import equity
from benchmarks.tables import print_table
from equity import Range
from equity.bench.machine import machine
from equity.bench.timing import best_times, readable
from evaluator.cards import NAMES

RIVER = "Kc7h2s9d9c"
CLASSES = "top pair+, flush draw, gutshot:0.5"
NARROWING = f"15% then flop {CLASSES}"
ROWS = 10_000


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


def _calls() -> None:
    rng, drawn = np.random.default_rng(), "1,326 weights, drawn afresh for each call"
    text, boards = str(Range.from_weights(rng.random(1326))), cycle(_rivers())
    listed = "The same hands, listed"
    calls = {
        "`random`": partial(_call, "random"),
        drawn: lambda: _call(Range.from_weights(rng.random(1326))),
        "1,326 weights, as text seen before": partial(_call, text),
        f"`{NARROWING}`": partial(_call, NARROWING),
        listed: partial(_call, str(Range.parse(NARROWING, board=RIVER))),
        "The same text, on a board never seen": lambda: _call(NARROWING, next(boards)),
    }
    for call in calls.values():
        call()  # compile
    best = best_times(*calls.values(), seconds=2)
    times = {title: seconds for title, (seconds, _) in zip(calls, best, strict=True)}
    print_table(
        [f"AhKh on {RIVER}, against", "Time", "Over `random`", "Over the hands listed"],
        (
            [title, readable(own), *(f"{own / times[base]:.2f}x" for base in ("`random`", listed))]
            for title, own in times.items()
        ),
    )


def _rows(cards: int, count: int) -> list[str]:
    """Each row has a hand of its own, since equal rows are counted once."""
    rng, boards = random.Random(1), [board[: 2 * cards] for board in _rivers()[:count]]
    boards *= ROWS // count
    hands = [rng.sample([card for card in NAMES if card not in board], 2) for board in boards]
    spots = {"p1": list(map("".join, hands)), "board": boards}
    calls = [
        partial(equity.calculate_many, spots | {"p2": [text] * ROWS}, threads=1)
        for text in ("15%", NARROWING)
    ]
    plain, narrowed = (seconds / ROWS for seconds, _ in best_times(*calls, seconds=2))
    title = f"{count:,} boards of {cards} cards"
    return [title, readable(plain), readable(narrowed), f"{narrowed / plain:.2f}x"]


def _operations(game: str) -> list[str]:
    wide, other = Range.parse("50%", game=game), Range.parse("20%@50", game=game)
    calls = [lambda: wide | other, lambda: wide.holding(CLASSES, "Jh9h6s")]
    return [game, *(readable(seconds) for seconds, _ in best_times(*calls, seconds=1))]


if __name__ == "__main__":
    _calls()
    print_table(
        [f"Each of {ROWS:,} rows, on", "Against `15%`", "Against the text that narrows", "Ratio"],
        [_rows(cards, count) for cards in (3, 5) for count in (100, ROWS)],
    )
    print_table(["Game", "Union", "`holding`"], map(_operations, ["holdem", "omaha", "omaha6"]))
    print(machine())
