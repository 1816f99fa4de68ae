"""Let a user's compiled function call `evaluate`, `evaluate_low` and `category`."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import types
from numba.core.errors import TypingError

from evaluator.compiler.jit import for_users
from evaluator.games import find_game, game_with_low
from evaluator.naming import category, rank_categories
from evaluator.one_hand.in_python import evaluate, evaluate_low
from evaluator.one_hand.inlined import known_rank, rank_or_raise, ranker

__all__ = ["category", "evaluate", "evaluate_low"]

_LISTS = types.List, types.ListType


def _holds_integers(cards: Any) -> bool:
    if isinstance(cards, types.BaseTuple):
        return all(isinstance(card, types.Integer) for card in cards)
    is_flat = isinstance(cards, _LISTS) or (isinstance(cards, types.Array) and cards.ndim == 1)
    return is_flat and isinstance(cards.dtype, types.Integer)


def _is_omitted(board: Any) -> bool:
    return board is None or isinstance(board, types.Omitted)


def _name(game: Any) -> str:
    name = game.value if isinstance(game, types.Omitted) else getattr(game, "literal_value", game)
    if not isinstance(name, str):
        raise TypingError("compiled code names the game with a constant, as in game='shortdeck'")
    return name


def _ranking(rank: Callable[..., Any], cards: Any, board: Any, name: str) -> Callable[..., Any]:
    """The body of a call that has these types of cards."""
    given = [cards] if _is_omitted(board) else [cards, board]
    if not all(map(_holds_integers, given)):
        raise TypingError("compiled code gives cards as a flat array, tuple or list of integers")
    if any(isinstance(part, _LISTS) for part in given):  # `inline` functions cannot read lists
        return lambda cards, board=(), game=name: rank_or_raise(
            rank(np.asarray(cards), np.asarray(board))
        )
    return lambda cards, board=(), game=name: rank_or_raise(rank(cards, board))


def _evaluate(cards: Any, board: Any = None, game: Any = "holdem") -> Callable[..., Any]:
    name = _name(game)
    return _ranking(ranker(find_game(name), False), cards, board, name)


def _evaluate_low(cards: Any, board: Any = None, game: Any = "omaha-hilo") -> Callable[..., Any]:
    name = _name(game)
    return _ranking(ranker(game_with_low(name), True), cards, board, name)


def _category(hand: Any, board: Any = None, game: Any = "holdem") -> Callable[..., Any]:
    name = _name(game)
    listed, places = rank_categories(find_game(name))
    names, worst = tuple(listed), len(places) - 1
    if not isinstance(hand, types.Integer):
        return lambda hand, board=(), game=name: names[places[evaluate(hand, board, game=name)]]
    if not _is_omitted(board):
        raise TypingError("a rank takes no board")
    return lambda hand, board=(), game=name: names[places[rank_or_raise(known_rank(hand, worst))]]


for _function, _choose in (
    (evaluate, _evaluate),
    (evaluate_low, _evaluate_low),
    (category, _category),
):
    for_users(_function, _choose)
    _function.__module__ = "evaluator"  # so that a process which unpickles it comes through here
