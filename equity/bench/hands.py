"""The seven-card hands that evaluators are raced on and checked on."""

from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

import evaluator

Hands: TypeAlias = NDArray[np.uint8]  # a row of seven card numbers for each hand

SEED = 1
SEVEN_CARD_RANKS = 4824  # the other five-card hands are never the best of seven

_STRAIGHTS = [{rank % 13 for rank in range(low, low + 5)} for low in range(-1, 9)]


def random_hands(count: int) -> Hands:
    decks = np.tile(np.arange(52, dtype=np.uint8), (count, 1))
    return np.ascontiguousarray(np.random.default_rng(SEED).permuted(decks, axis=1)[:, :7])


@cache
def hands_of_every_kind() -> Hands:
    """Every pattern of ranks and every flush, with suits and card order drawn at random.

    One hand of each rank comes first, for evaluators too slow to be given them all.
    """
    rng = np.random.default_rng(SEED)
    hands = np.vstack([_without_a_flush(rng), _flushes(rng)]).astype(np.uint8)
    hands = rng.permuted(rng.permutation(hands), axis=1)
    firsts = np.sort(np.unique(evaluator.evaluate_many(hands), return_index=True)[1])
    return np.vstack([hands[firsts], np.delete(hands, firsts, axis=0)])


def _without_a_flush(rng: np.random.Generator) -> NDArray[np.int64]:
    """A hand for each of the 49,205 ways to hold seven ranks."""
    ranks = np.array(list(combinations_with_replacement(range(13), 7)))
    ranks = ranks[(ranks[:, :3] != ranks[:, 4:]).all(axis=1)]  # no five of a kind
    suits = np.zeros_like(ranks)
    to_draw = np.arange(len(ranks))
    while len(to_draw):
        # The cards of a rank are neighbours, so they take different suits from its shuffled four.
        shuffled = rng.permuted(np.tile(np.arange(4), (len(to_draw), 13, 1)), axis=2)
        suits[to_draw] = shuffled[
            np.arange(len(to_draw))[:, None], ranks[to_draw], np.arange(7) % 4
        ]
        in_order = np.sort(suits[to_draw])
        to_draw = to_draw[(in_order[:, :3] == in_order[:, 4:]).any(axis=1)]
    return np.asarray(ranks * 4 + suits)


def _flushes(rng: np.random.Generator) -> NDArray[np.int64]:
    """Each flush of five to seven cards, in each suit.

    Its other cards have random ranks, but a straight flush meets all ranks in turn.
    """
    hands = []
    for size in 5, 6, 7:
        every = list(combinations_with_replacement(range(13), 7 - size))
        for flush in combinations(range(13), size):
            straight = any(ranks.issubset(flush) for ranks in _STRAIGHTS)
            others = every if straight else [every[rng.integers(len(every))]]
            for other in others:
                off_suit = [rank * 4 + suit for suit, rank in enumerate(other, 1)]
                hands.append([rank * 4 for rank in flush] + off_suit)
    in_clubs = np.array(hands)
    return np.vstack([in_clubs ^ suit for suit in range(4)])
