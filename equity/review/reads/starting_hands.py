"""The 169 starting hands, in the order of the grid, and how they fare against each other."""

from functools import cache

import numpy as np

from equity.engine import Work, every_matchup
from equity.ranges.combos import CLASSES, GRID, flags
from equity.ranges.ordering import HOLDEM, Ordering
from equity.review.reads.model import Floats
from evaluator.cards import RANKS
from evaluator.games import GAMES

NAMES = [name for row in GRID for name in row]
HAND_OF_COMBO = np.array([flags(CLASSES[name]) for name in NAMES]).argmax(axis=0)
COMBOS_IN = np.bincount(HAND_OF_COMBO)
ONE_OF_EACH = np.unique(HAND_OF_COMBO, return_index=True)[1]
USUAL_CALLER, TIGHT_CALLER = 20, 4  # percent of hands


def by_hand(weights: Floats) -> Floats:
    """The sum of each starting hand's combos."""
    return np.bincount(HAND_OF_COMBO, weights, len(NAMES))


@cache
def _matchups() -> tuple[Floats, Floats]:
    """By [hand, hand]: how many combos of the second a combo of the first meets, and its equity."""
    game = GAMES["holdem"]
    equities = every_matchup(game, 0, game.deck, Work(1))[ONE_OF_EACH]
    met = np.array([by_hand(~np.isnan(row)) for row in equities])
    return met, np.array([by_hand(np.nan_to_num(row)) for row in equities]) / met


def equities_against(weights: Floats) -> Floats:
    """Each hand's, against a range that has this weight for each hand."""
    met, equities = _matchups()
    return (met * equities) @ weights / np.maximum(met @ weights, 1e-30)


def edges(hand: int) -> Floats:
    """By how much this hand is the favourite against each."""
    return (_matchups()[1][hand] - 0.5).round(5)


@cache
def all_in_strengths(caller: int) -> Floats:
    """Each hand's equity against this percentage of the best hands."""
    callers = flags(Ordering(HOLDEM).top(caller))
    return equities_against(by_hand(callers.astype(np.float64)) / COMBOS_IN)


@cache
def features() -> Floats:
    """By [feature, hand]."""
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
