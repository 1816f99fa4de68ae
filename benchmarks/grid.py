"""The grid: exact equity in 39 kinds of ordinary spot, against OMPEval, on cards drawn afresh."""

import random
from collections.abc import Iterator
from itertools import count
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np

import equity
from benchmarks import peers
from benchmarks.races import A, B, C
from benchmarks.tables import print_table, with_progress
from equity.bench.timing import best_times, ratio_text, readable
from equity.ranges.combos import MASK_OF_NAME
from evaluator.cards import NAMES

HAND = "hand"  # stands for two cards drawn afresh
STREETS = {"preflop": 0, "flop": 3, "turn": 4, "river": 5}
_SHORT = {A: "A", B: "B", C: "C"}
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
_SECONDS = 0.4  # for each side of a spot
_TURN_SECONDS = 0.005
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
                title = f"{' / '.join(_SHORT.get(text, text) for text in kind)}, {street}"
                yield Spot(title, players, "".join(deck[:size]), "".join(deck[5 : 5 + dead]))


def _never_seen(players: list[str]) -> Iterator[list[str]]:
    """The same players, with each range as new text: a tail of spaces and commas tells it apart."""
    for number in _spellings:
        tail = f"{number:b}".translate(_SPACE_AND_COMMA)
        yield [text if text in MASK_OF_NAME else text + tail for text in players]


def race(spot: Spot) -> tuple[float, float, float]:
    """Our time, ours with range text never seen before, and OMPEval's."""

    def ours(players: list[str]) -> list[float]:
        result = equity.calculate(players, spot.board, spot.dead, method="exact", threads=1)
        return [player.equity for player in result.players]

    ours(spot.players)  # compile
    texts = _never_seen(spot.players)
    (seen, first), (unseen, second), (theirs, expected) = best_times(
        lambda: ours(spot.players),
        lambda: ours(next(texts)),
        peers.pokerfast(spot.players, spot.dead, board=spot.board),
        seconds=_SECONDS,
        turn=_TURN_SECONDS,
    )
    if not np.allclose([first, second], expected, rtol=0, atol=1e-9):
        raise SystemExit(f"pokerfast gives another answer to {spot}")
    return seen, unseen, theirs


def print_grid(dead: int) -> None:
    spots = list(draw_spots(random.Random(), dead))
    times = [race(spot) for spot in with_progress(spots)]
    seen, unseen = ([row[2] / row[side] for row in times] for side in (0, 1))
    print_table(
        ["Spot", "Cards", "Ours", "OMPEval", "Ratio", "With new text"],
        (
            [spot.title, spot.board, readable(row[0]), readable(row[2]), *map(ratio_text, ratios)]
            for spot, row, *ratios in zip(spots, times, seen, unseen, strict=True)
        ),
    )
    for title, ratios in ("The grid", seen), ("With new text", unseen):
        worst, best = (
            f"{ratio_text(ratios[at])} ({spots[at].title})"
            for at in (np.argmin(ratios), np.argmax(ratios))
        )
        print(f"{title}: worst {worst}, best {best}, geometric mean {geometric_mean(ratios):.1f}x.")
