"""Hands in words."""

from collections import Counter
from functools import cache
from numbers import Integral

import numpy as np
from numpy.typing import NDArray

from evaluator.cards import Cards, parse_cards
from evaluator.errors import InputError, quote
from evaluator.games import Game, find_game
from evaluator.hands import evaluate
from evaluator.ranking import category_of, distinct_hands, high_rules

_WORDS = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905

_PHRASES = {
    "high_card": "high card, {high}",
    "pair": "pair of {first}",
    "two_pair": "two pair, {first} and {second}",
    "three_of_a_kind": "three of a kind, {first}",
    "straight": "straight, {high} high",
    "flush": "flush, {high} high",
    "full_house": "full house, {first} full of {second}",
    "four_of_a_kind": "four of a kind, {first}",
    "straight_flush": "straight flush, {high} high",
}


def category(hand: int | Cards, board: Cards = "", *, game: str = "holdem") -> str:
    """The category of a rank or of cards, such as `two_pair`."""
    return _look_up(hand, board, game)[0]


def describe(hand: int | Cards, board: Cards = "", *, game: str = "holdem") -> str:
    """A rank or cards as a player would say them, such as `two pair, kings and sevens`."""
    kind, ranks = _look_up(hand, board, game)
    if kind.startswith("straight") and ranks[0] - ranks[-1] > 4:
        ranks = ranks[1:]  # the ace plays low
    words = [_WORDS[rank] for rank in ranks]
    if (kind, words[0]) == ("straight_flush", "ace"):
        return "royal flush"
    first, second = (word + ("es" if word == "six" else "s") for word in words[:2])
    return _PHRASES[kind].format(high=words[0], first=first, second=second)


def _look_up(hand: int | Cards, board: Cards, game: str) -> tuple[str, list[int]]:
    """The category, and the hand's card ranks with the most repeated and highest first."""
    played = find_game(game)
    hands = distinct_hands(high_rules(played.rules))[0]
    if not isinstance(hand, int | Integral):
        rank = evaluate(hand, board, game=game)
    elif parse_cards(board):
        raise InputError(f"a rank takes no board, but {quote(hand)} came with {quote(board)}")
    else:
        rank = int(hand)
    if isinstance(hand, bool) or not 1 <= rank <= len(hands):
        raise InputError(f"a rank is a number from 1 to {len(hands)}, not {quote(hand)}")
    names, numbers = rank_categories(played)
    held = Counter(sorted((hands[rank - 1] // 4).tolist(), reverse=True))
    return names[numbers[rank]], [rank for rank, _ in held.most_common()]


def category_names(game: Game) -> list[str]:
    """From the worst to the best in this game."""
    rules, names = high_rules(game.rules), list(_PHRASES)
    tiers = dict(zip(names[3:7], rules[1:], strict=True))
    names[3:7] = sorted(tiers, key=tiers.__getitem__)
    return names


@cache
def rank_categories(game: Game) -> tuple[list[str], NDArray[np.int64]]:
    """The categories' names, and the number of each rank's."""
    majors = np.append(0, distinct_hands(high_rules(game.rules))[1] >> 16)
    return category_names(game), category_of.py_func(majors)  # type: ignore[attr-defined]
