"""Starting hands from best to worst, which is what gives `15%` a meaning."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import accumulate, islice, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.errors import InputError, quote
from equity.ranges.combos import CLASSES, ComboSet
from evaluator.games import Game

NAME = "equity against one random hand"
PATH = Path(__file__).with_name("orderings.npz")
FORMAT = 1
_MOST_GAPS = 5

_SLICE = re.compile(r"(?:([0-9]*\.[0-9]+|[0-9]+)%-)?([0-9]*\.[0-9]+|[0-9]+)%")

# By exact all-in equity against one random hand.
_HOLDEM = """
    AA KK QQ JJ TT 99 88 AKs 77 AQs AJs AKo ATs AQo AJo KQs 66 A9s ATo KJs
    A8s KTs KQo A7s A9o KJo 55 QJs K9s A5s A6s A8o KTo QTs A4s A7o K8s A3s QJo K9o
    A5o A6o Q9s K7s JTs A2s QTo 44 A4o K6s K8o Q8s A3o K5s J9s Q9o JTo K7o A2o K4s
    Q7s K6o K3s T9s J8s 33 Q6s Q8o K5o J9o K2s Q5s T8s K4o J7s Q4s Q7o T9o J8o K3o
    Q6o Q3s 98s T7s J6s K2o 22 Q2s Q5o J5s T8o J7o Q4o 97s J4s T6s J3s Q3o 98o 87s
    T7o J6o 96s J2s Q2o T5s J5o T4s 97o 86s J4o T6o 95s T3s 76s J3o 87o T2s 85s 96o
    J2o T5o 94s 75s T4o 93s 86o 65s 84s 95o T3o 92s 76o 74s T2o 54s 85o 64s 83s 94o
    75o 82s 73s 93o 65o 53s 63s 84o 92o 43s 74o 72s 54o 64o 52s 62s 83o 42s 82o 73o
    53o 63o 32s 43o 72o 52o 62o 42o 32o
"""
HOLDEM: tuple[str, ...] = tuple(_HOLDEM.split())


class Ordering:
    """An order of the two-card classes, best first."""

    def __init__(self, classes: Sequence[str]) -> None:
        self._classes = classes
        self._tops = list(accumulate((CLASSES[name] for name in classes), initial=0))
        sizes = [top.bit_count() for top in self._tops]
        self._middles = [50 * (start + end) / sizes[-1] for start, end in pairwise(sizes)]

    def top(self, percent: float) -> ComboSet:
        """The best `percent` of all combos, in whole classes.

        A class is in when at least half of it fits. Any share above zero has the best class.
        """
        return self._tops[max(bisect_right(self._middles, percent), percent > 0)]

    def names(self, combos: ComboSet) -> list[str]:
        """The classes that have any of these combos, best first."""
        return [name for name in self._classes if CLASSES[name] & combos]


@cache
def two_card_ordering(game: Game) -> Ordering:
    return Ordering(HOLDEM if game.name == "holdem" else stored(game).tolist())


@cache
def stored(game: Game) -> NDArray[Any]:
    """The game's table, as tools.orderings wrote it. Courchevel deals five-card Omaha's hands."""
    with np.load(PATH) as tables:
        if tables["format"] != FORMAT:
            raise RuntimeError(f"{PATH} is stale: run `python -m tools.orderings`")
        table: NDArray[Any] = tables[game.name.replace("courchevel", "omaha5")]
    return table


def read_slice(text: str, item: str) -> tuple[float, float]:
    """Where `15%` or `5%-10%` starts and ends. `item` is quoted if it cannot be read."""
    found = _SLICE.fullmatch(text)
    if not found:
        raise InputError(
            f"cannot read {quote(item)}: the top hands are written 15%, a band of them 5%-10%"
        )
    start, end = sorted(map(float, found.groups("0")))
    if end > 100:
        raise InputError(f"cannot read {quote(item)}: there is no more than 100%")
    return start, end


def band_text(start: float, end: float) -> str:
    ends = (start, end) if start else (end,)
    return "-".join(np.format_float_positional(percent, trim="-") + "%" for percent in ends)


def gap_warnings(
    bands: Collection[tuple[float, float]], left_out: Callable[[float, float], str]
) -> list[str]:
    """For bands written as in ProPokerTools, where `1%-15%` and `16%-50%` leave no gap.

    `left_out` names the hands between two percentages that the range does not list, if any.
    """
    ends = sorted({0.0, *(end for _, end in bands)})

    def check(start: float, end: float) -> str:
        before = ends[bisect_right(ends, start) - 1]
        is_gap = 0 < round(start - before, 9) <= 1 if before else start == 1
        if not is_gap or not (hands := left_out(before, start)):
            return ""
        return (
            f"{band_text(start, end)!r} starts after the top {band_text(0, start)}, so the range "
            f"leaves out {hands}: write {band_text(before, end)} to keep them"
        )

    return list(islice(filter(None, (check(*band) for band in sorted(bands))), _MOST_GAPS))
