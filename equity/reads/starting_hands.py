"""How the 169 starting hands fare against each other."""

from functools import cache

import numpy as np

from equity.engine import starting_matchups
from equity.ranges.combos import flags
from equity.ranges.ordering import HOLDEM, Ordering
from equity.ranges.starting_hands import COMBOS_IN, HAND_OF_COMBO, NAMES, by_hand
from equity.reads.model import Floats
from evaluator.cards import RANKS

USUAL_CALLER, TIGHT_CALLER = 20, 4  # percent of hands


@cache
def _matchups() -> tuple[Floats, Floats]:
    """By [hand, hand]: how many combos of the second a combo of the first meets, and its equity."""
    met, won, tied = starting_matchups()
    return met, (won + tied / 2) / met


def equities_against(weights: Floats) -> Floats:
    """Each hand's equity against a range that has these weights for the hands."""
    met, equities = _matchups()
    return (met * equities) @ weights / np.maximum(met @ weights, 1e-30)


@cache
def edges(hand: int) -> Floats:
    """By how much this starting hand is the favourite against each combo."""
    return (_matchups()[1][hand] - 0.5).round(5)[HAND_OF_COMBO]


@cache
def is_rubbish(hand: int) -> bool:
    """Whether it is one of the five that fare worst against any two cards."""
    return hand in equities_against(np.ones(len(NAMES))).argsort()[:5]


@cache
def all_in_strengths(caller: int) -> Floats:
    """Each hand's equity against this percentage of the best hands."""
    callers = flags(Ordering(HOLDEM).top(caller))
    return equities_against(by_hand(callers.astype(np.float64)) / COMBOS_IN)


@cache
def features() -> Floats:
    """The model's inputs, by [feature, hand]."""
    high, low = (np.array([RANKS.index(name[at]) for name in NAMES]) for at in (0, 1))
    suited, gap = np.array([name.endswith("s") for name in NAMES]), high - low
    rows = [
        10 * equities_against(np.ones(len(NAMES))) - 5,
        10 * all_in_strengths(USUAL_CALLER) - 4,
        high / 6 - 1,
        low / 6 - 1,
        gap == 0,
        suited,
        np.where(gap > 0, np.maximum(5 - gap, 0) / 4, 0),
        high == RANKS.index("A"),
        (high == RANKS.index("A")) & (low <= RANKS.index("5")),
        low >= RANKS.index("T"),
    ]
    return np.array(rows, np.float32)
