"""Strengths as dense *ranks*: 1 is the best hand, as in treys."""

from itertools import combinations, combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evaluator.compiler.jit import inline, kernel
from evaluator.compiler.lanes import WIDTH, Rows, store
from evaluator.rules import (
    NO_LOW,
    TIER,
    BadugiRules,
    Lowball,
    LowRules,
    Order,
    Rules,
    StudLowRules,
    once_for_rules,
    order_of,
)
from evaluator.scoring import score, unflipped
from evaluator.scoring.board import RANK_BITS, UNSUITED, board_from_cards, pack


class Ranking(NamedTuple):
    """An unflipped strength's rank is `worst[major] - place[kicker_key(major, minor)]`."""

    worst: NDArray[np.uint16]  # 0 for a major half that no hand has
    place: NDArray[np.uint16]


@inline
def kicker_key(major: Any, minor: Any) -> Any:
    """The kickers with the made ranks squeezed out, so that one table serves all hands."""
    made = major & RANK_BITS
    # There are at most two made ranks. For each, from the higher, the kickers above it move down.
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
    # High card shares tier 0 with one pair, and is the only hand with no made rank.
    return (major >> 13) + (major > 0)


@kernel
def _score_fives(rules: Rules, hole: Rows, board: Rows, strengths: Rows) -> None:
    for lane in range(0, strengths.shape[1], WIDTH):
        major, minor = score(rules, board_from_cards(board, lane), hole, lane, 5)
        major, minor = unflipped(rules, major, minor)
        store(strengths, (0, lane), major)
        store(strengths, (1, lane), minor)


def _strengths(rules: Order) -> NDArray[np.int64]:
    """The strengths of all five-card hands as `major << 16 | minor`, unflipped, highest first."""
    ranks = range(rules.lowest_rank, 13)
    plain = np.array(
        [hand for hand in combinations_with_replacement(ranks, 5) if hand[0] != hand[4]]
    )
    hands = np.vstack([plain * 4 + (0, 1, 2, 3, 0), np.array(list(combinations(ranks, 5))) * 4])
    cards = np.full((7, len(hands) + -len(hands) % WIDTH), UNSUITED, np.uint16)
    cards[:5, : len(hands)] = pack.py_func(hands.T)  # type: ignore[attr-defined]
    halves = np.zeros((2, cards.shape[1]), np.uint16)
    _score_fives(rules, cards, cards[2:], halves)
    major, minor = halves[:, : len(hands)].astype(np.int64)
    return np.unique(major << 16 | minor)[::-1]


@once_for_rules
def ranking(rules: Rules) -> Ranking:
    if isinstance(rules, LowRules | StudLowRules):
        return _low_ranking()
    if isinstance(rules, BadugiRules):
        return _badugi_ranking()
    strengths = _strengths(order_of(rules))
    major, ranks = strengths >> 16, np.arange(1, len(strengths) + 1)
    worst, place = np.zeros(1 << 16, np.uint16), np.zeros(1 << 13, np.uint16)
    np.maximum.at(worst, major, ranks.astype(np.uint16))
    keys = kicker_key.py_func(major, strengths & 0xFFFF)  # type: ignore[attr-defined]
    place[keys] = worst[major] - ranks
    if isinstance(rules, Lowball):  # counted from the other end, in arithmetic that wraps
        return Ranking((len(strengths) + 1 - worst).astype(np.uint16), -place)
    return Ranking(worst, place)


def _low_ranking() -> Ranking:
    place = np.zeros(256, np.uint16)
    place[[256 - low for low in range(256) if low.bit_count() == 5]] = range(NO_LOW - 1, 0, -1)
    return Ranking(np.full(1, NO_LOW, np.uint16), place)


def _badugi_ranking() -> Ranking:
    majors = [low.bit_count() * TIER - low for low in range(1, TIER) if low.bit_count() <= 4]
    worst = np.zeros(1 << 16, np.uint16)
    worst[sorted(majors)] = range(len(majors), 0, -1)
    return Ranking(worst, np.zeros(1, np.uint16))
