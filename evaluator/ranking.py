"""Strengths as dense *ranks*: 1 is the best hand, as in treys."""

from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evaluator.compiler.jit import inline, kernel
from evaluator.compiler.lanes import WIDTH, Rows, store
from evaluator.rules import NO_LOW, HoldemRules, LowRules, Rules, high_rules
from evaluator.scoring.board import RANK_BITS, UNSUITED, board_from_cards, pack
from evaluator.scoring.holdem import score_holdem


class Ranking(NamedTuple):
    """A strength's rank is `worst[major] - place[kicker_key(major, minor)]`."""

    worst: NDArray[np.uint16]  # 0 for a major half that no hand has
    place: NDArray[np.uint16]


@inline
def kicker_key(major: Any, minor: Any) -> Any:
    """The kickers with the made ranks squeezed out, so that one table serves all hands."""
    made = major & RANK_BITS
    upper = made & (made - 1)
    below = upper - 1
    minor = minor & below | minor >> 1 & (below ^ 0xFFFF)
    below = (made ^ upper) - 1
    return minor & below | minor >> 1 & (below ^ 0xFFFF)


@inline
def rank_of(ranking: Ranking, major: Any, key: Any) -> Any:
    return np.uint16(ranking.worst[major] - ranking.place[key])


@inline
def category_of(major: Any) -> Any:
    """From 0 for high card to 8 for a straight flush, in the order of the rules."""
    return (major >> 13) + (major > 0)


@kernel
def _score_fives(rules: HoldemRules, cards: Rows, strengths: Rows) -> None:
    for lane in range(0, cards.shape[1], WIDTH):
        board = board_from_cards(cards, lane)
        blank = board.one & 0 | UNSUITED
        major, minor = score_holdem(rules, board, blank, blank, 5)
        store(strengths, (0, lane), major)
        store(strengths, (1, lane), minor)


def _strengths(rules: HoldemRules) -> NDArray[np.int64]:
    """Of the different five-card hands, best first, as `major << 16 | minor`."""
    ranks = range(rules.lowest_rank, 13)
    plain = np.array(
        [hand for hand in combinations_with_replacement(ranks, 5) if hand[0] != hand[4]]
    )
    hands = np.vstack([plain * 4 + (0, 1, 2, 3, 0), np.array(list(combinations(ranks, 5))) * 4])
    cards = np.zeros((5, len(hands) + -len(hands) % WIDTH), np.uint16)
    cards[:, : len(hands)] = pack.py_func(hands.T)  # type: ignore[attr-defined]
    halves = np.zeros((2, cards.shape[1]), np.uint16)
    _score_fives(rules, cards, halves)
    major, minor = halves[:, : len(hands)].astype(np.int64)
    return np.sort(major << 16 | minor)[::-1]


@lru_cache(typed=True)  # rules of two classes can be equal as tuples
def ranking(rules: Rules) -> Ranking:
    if isinstance(rules, LowRules):
        return _low_ranking()
    strengths = _strengths(high_rules(rules))
    major, ranks = strengths >> 16, np.arange(1, len(strengths) + 1)
    worst, place = np.zeros(1 << 16, np.uint16), np.zeros(1 << 13, np.uint16)
    np.maximum.at(worst, major, ranks.astype(np.uint16))
    keys = kicker_key.py_func(major, strengths & 0xFFFF)  # type: ignore[attr-defined]
    place[keys] = worst[major] - ranks
    return Ranking(worst, place)


def _low_ranking() -> Ranking:
    place = np.zeros(256, np.uint16)
    place[[256 - low for low in range(256) if low.bit_count() == 5]] = range(NO_LOW - 1, 0, -1)
    return Ranking(np.full(1, NO_LOW, np.uint16), place)
