"""Hands in words."""

from functools import cache
from numbers import Integral
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from evaluator.card_arrays import as_array
from evaluator.cards import RANKS, Cards, parse_cards
from evaluator.errors import InputError, quote
from evaluator.games import Game, find_game
from evaluator.hand_values import RANK_WORDS, HandValue, category_order, hand_values
from evaluator.one_hand.in_python import evaluate
from evaluator.rules import order_of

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


@overload
def category(hand: NDArray[Any], board: Cards = "", *, game: str = "holdem") -> Any: ...
@overload
def category(hand: int | Cards, board: Cards = "", *, game: str = "holdem") -> str: ...
def category(hand: Any, board: Cards = "", *, game: str = "holdem") -> Any:
    """The category of a rank or of cards, such as `two_pair`, or of each of an array of ranks.

    An array with a board is cards. Without one, `int16` is ranks, as `evaluate_many` gives them.
    Other integers are cards if they are as many as a hand has, and none is above 51.
    """
    if getattr(hand, "ndim", 0) and not parse_cards(board):
        numbers, played = as_array(hand), find_game(game)
        if numbers.dtype.kind in "iu" and not _may_be_cards(numbers, played):
            return _categories(numbers, played)
    return _look_up(hand, board, game).category


def _may_be_cards(numbers: NDArray[Any], game: Game) -> bool:
    if numbers.dtype == np.int16 or numbers.shape[-1] not in game.hand_sizes:
        return False
    return bool(numbers.size and numbers.max() < 52)


def _categories(ranks: NDArray[Any], game: Game) -> NDArray[np.str_]:
    names, places = rank_categories(game)
    if (is_bad := (ranks < 1) | (ranks >= len(places))).any():
        raise _unknown_rank(int(ranks[is_bad][0]), len(places) - 1)
    return np.array(names).take(places.take(ranks.astype(np.intp)))


def _unknown_rank(rank: object, worst: int) -> InputError:
    return InputError(f"a rank is a number from 1 to {worst}, not {quote(rank)}")


def describe(hand: int | Cards, board: Cards = "", *, game: str = "holdem") -> str:
    """A rank or cards as a player would say them, such as `two pair, kings and sevens`."""
    kind, ranks = _look_up(hand, board, game)
    if kind not in _PHRASES:  # a lowball hand is told by all its ranks
        return f"{kind.replace('_', ' ')}, {'-'.join(RANKS[rank] for rank in ranks)}"
    words = [RANK_WORDS[rank] for rank in dict.fromkeys(ranks)]
    if (kind, words[0]) == ("straight_flush", "ace"):
        return "royal flush"
    first, second = (word + ("es" if word == "six" else "s") for word in words[:2])
    return _PHRASES[kind].format(high=words[0], first=first, second=second)


def _look_up(hand: int | Cards, board: Cards, game: str) -> HandValue:
    hands = hand_values(order_of(find_game(game).rules))
    if not isinstance(hand, int | Integral):
        rank = evaluate(hand, board, game=game)
    elif parse_cards(board):
        raise InputError(f"a rank takes no board, but {quote(hand)} came with {quote(board)}")
    else:
        rank = int(hand)
    if isinstance(hand, bool) or not 1 <= rank <= len(hands):
        raise _unknown_rank(hand, len(hands))
    return hands[rank - 1]


@cache
def rank_categories(game: Game) -> tuple[list[str], NDArray[np.int64]]:
    """The categories' names from the worst to the best, and for each rank its category's place."""
    rules = order_of(game.rules)
    names = category_order(rules)
    return names, np.array([0, *(names.index(hand.category) for hand in hand_values(rules))])
