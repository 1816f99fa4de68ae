"""The grid: exact equity in 39 kinds of ordinary spot, against OMPEval, on cards drawn afresh."""

import random
from collections.abc import Iterator
from itertools import count
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np

import equity
from benchmarks import peers
from benchmarks.processes import with_avx2
from benchmarks.run import Run
from benchmarks.spots import A, B, C, named
from benchmarks.tables import Table, ratio
from equity.bench.machine import on_one_core
from equity.bench.timing import best_times, readable
from equity.ranges.combos import MASK_OF_NAME
from evaluator.cards import NAMES

HAND = "hand"  # stands for two cards drawn afresh
STREETS = {"preflop": 0, "flop": 3, "turn": 4, "river": 5}
# Each kind of spot, with the first street on which it is raced.
KINDS = [
    ([HAND] * 2, "preflop"),
    ([HAND] * 6, "preflop"),
    ([HAND, "QQ+,AK"], "preflop"),
    ([HAND, A], "preflop"),
    ([HAND, "random"], "preflop"),
    ([HAND, HAND, A], "preflop"),
    (["QQ+,AK", "TT+,AQs+"], "preflop"),
    ([A, B], "flop"),
    ([HAND, C, A], "flop"),
    ([HAND, "random", "random"], "turn"),
    ([C, A, B], "turn"),
    ([C] * 4, "river"),
]
_SECONDS = 0.2  # for each side of a spot
_TURN_SECONDS = 0.005
_TARGETS = {"Plain": (2, 25)}  # for the worst spot, and for the mean
_SPACE_AND_COMMA = str.maketrans("01", " ,")
_spellings = count(1)


class Spot(NamedTuple):
    title: str
    players: list[str]
    board: str
    dead: str


def draw_spots(rng: random.Random, dead: int = 0) -> Iterator[Spot]:
    for kind, first in KINDS:
        for street, size in STREETS.items():
            if size >= STREETS[first]:
                deck = rng.sample(NAMES, len(NAMES))
                players = [deck.pop() + deck.pop() if text == HAND else text for text in kind]
                title = f"{named(kind)}, {street}"
                yield Spot(title, players, "".join(deck[:size]), "".join(deck[5 : 5 + dead]))


def _never_seen(players: list[str]) -> Iterator[list[str]]:
    """The same players, with each range as new text: a tail of spaces and commas tells it apart."""
    for number in _spellings:
        tail = f"{number:b}".translate(_SPACE_AND_COMMA)
        yield [text if text in MASK_OF_NAME else text + tail for text in players]


def _race(run: Run, spot: Spot) -> tuple[float, float]:
    """Our speed as a multiple of OMPEval's, and the same with range text never seen before."""

    def ours(players: list[str]) -> list[float]:
        result = equity.calculate(players, spot.board, spot.dead, method="exact", threads=1)
        return [player.equity for player in result.players]

    ours(spot.players)  # compile
    texts = _never_seen(spot.players)
    (seen, first), (unseen, second), (theirs, expected) = best_times(
        lambda: ours(spot.players),
        lambda: ours(next(texts)),
        peers.pokerfast(spot.players, spot.dead, board=spot.board),
        seconds=run.seconds(_SECONDS),
        turn=_TURN_SECONDS,
    )
    if not np.allclose([first, second], expected, rtol=0, atol=1e-9):
        raise SystemExit(f"pokerfast gives another answer to {spot}")
    times = f"{readable(seen)}, with new text {readable(unseen)}, OMPEval {readable(theirs)}"
    print(f"{spot.title}{f', {spot.dead} dead' * bool(spot.dead)}: {times}", flush=True)
    return theirs / seen, theirs / unseen


@on_one_core()
def _leads(run: Run) -> dict[str, tuple[float, ...]]:
    """For each row of the table, our lead in every spot."""
    leads = {}
    for dead, titles in (0, ["Plain", "New text"]), (2, ["Two dead cards", "Both"]):
        spots = list(draw_spots(random.Random(), dead))[:: run.size(1, 10)]
        leads |= zip(titles, zip(*(_race(run, spot) for spot in spots), strict=True), strict=True)
    return leads


def table(run: Run) -> Table:
    found, narrow, rows = _leads(run), with_avx2(_leads, run), []
    for title in found:
        cells = [
            ratio(summary(leads[title]), target) if leads else ""
            for summary, target in zip(
                (min, geometric_mean), _TARGETS.get(title, (None, None)), strict=True
            )
            for leads in (found, narrow)
        ]
        rows.append([title, *cells])
    return Table(["Spots", "Worst", "Worst, AVX2", "Mean", "Mean, AVX2"], rows)
