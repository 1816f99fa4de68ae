"""How often each poker hand is dealt, found by ranking every hand that there is."""

from itertools import combinations
from math import comb

import numpy as np

from equity.engine import Work
from equity.errors import InputError
from equity.text.numbers import whole
from evaluator.games import find_game
from evaluator.many_hands import evaluate_many
from evaluator.naming import rank_categories


def hand_frequencies(cards: int = 7, *, game: str = "holdem") -> dict[str, int]:
    """How many sets of 5, 6 or 7 cards make each category, from the best category down."""
    size, played = whole("cards", cards, 5, 7), find_game(game)
    if not played.two_card:
        raise InputError(f"hands are counted in two-card games, not in {played.name}")
    deck = range(4 * played.rules.lowest_rank, 52)
    names, numbers = rank_categories(played)
    fours = np.array(list(combinations(deck, 4)), np.uint8)

    def count(lowest: tuple[int, ...]) -> np.ndarray:
        rest = fours[len(fours) - comb(51 - lowest[-1], 4) :]  # those above the lowest cards
        hands = np.empty((len(rest), size), np.uint8)
        hands[:, :4], hands[:, 4:] = rest, lowest
        return np.bincount(evaluate_many(hands, game=played.name), minlength=len(numbers))

    by_rank = sum(Work().map(count, combinations(deck[:-4], size - 4)), np.zeros_like(numbers))
    return {
        name: int(by_rank[numbers == at].sum()) for at, name in reversed(list(enumerate(names)))
    }
