"""Let a user's compiled function call `evaluate`.

The tables become constants in the user's code. Each is under the megabyte that Numba can cache.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np
from numba import types
from numba.core.errors import TypingError

from evaluator.compiler.bits import count_bits, indexable, int64, lowest_bit
from evaluator.compiler.jit import for_users, inline
from evaluator.compiler.raising import raiser
from evaluator.errors import InputError
from evaluator.games import Game, find_game
from evaluator.one_hand.in_python import evaluate
from evaluator.one_hand.tables import (
    CARD_BITS,
    CARD_KEYS,
    HIGH_DIGITS,
    HIGH_SHIFT,
    LOW_DIGITS,
    NO_CARDS,
    SUIT_SHIFT,
    badugi_ranks,
    flush_bits,
    tables,
)
from evaluator.rules import HOLDEM, BadugiRules, order_of

__all__ = ["evaluate"]

_UNKNOWN, _NOT_IN_DECK, _REPEATED, _HAND_SIZE, _OMAHA_SIZE, _OWN_SIZE = range(0, -6, -1)
_FAULTS = [
    "unknown card: a card is 0 to 51",
    "a card is not in the short deck, which runs from six to ace",
    "a card appears twice",
    "a hand has 5 to 7 cards",
    "Omaha needs the game's number of hole cards and, apart from them, a board of 3 to 5",
    "stud takes 5 to 7 cards and a draw game a whole hand, with no board",
]
# Any number's low six bits can index these.
_KEYS, _BITS = (np.array(values + [0] * 12) for values in (CARD_KEYS, CARD_BITS))
_LISTS = types.List, types.ListType
_THREES = tuple(combinations(range(5), 3))
_rank_or_raise = raiser(InputError, _FAULTS)


@inline
def _add_up(cards: Any, key: int, bits: int, seen: int) -> tuple[int, int, int]:
    """Add cards to a key, to their bits, and to the union of their numbers."""
    for at in range(7):  # a fixed count is unrolled
        if at >= len(cards):
            break
        card = int64(cards[at])
        key, bits, seen = key + _KEYS[card & 63], bits | _BITS[card & 63], seen | card
    return key, bits, seen


@inline
def _fault(hole: Any, board: Any, lowest: int) -> int:
    """What is wrong with a refused hand. If its cards are all good, it has too few or too many."""
    seen = 0
    for at in range(len(hole) + len(board)):
        card = int64(hole[at]) if at < len(hole) else int64(board[at - len(hole)])
        if not lowest <= card < 52:
            return _NOT_IN_DECK if 0 <= card < 52 else _UNKNOWN
        if seen >> card & 1:
            return _REPEATED
        seen |= 1 << card
    return _HAND_SIZE


@inline
def _best_badugi(hole: Any, ranks: Any) -> Any:
    best = 1 << 16
    for chosen in range(1, 1 << len(hole)):
        played = suits = 0
        for at in range(len(hole)):
            played |= (chosen >> at & 1) << (int64(hole[at]) >> 2)
            suits |= (chosen >> at & 1) << (int64(hole[at]) & 3)
        if count_bits(played) == count_bits(suits) == count_bits(chosen):
            best = min(best, int64(ranks[played]))
    return best


@cache
def _ranker(game: Game) -> Callable[..., Any]:
    """A function from the hole cards and the board to their rank, or to their fault."""
    is_badugi = isinstance(game.rules, BadugiRules)
    order = HOLDEM if is_badugi else order_of(game.rules)
    (starts, places, plain, flushes), flush = tables(order), flush_bits(order)
    badugis = np.array(badugi_ranks() if is_badugi else [], np.uint16)
    lowest, hole_cards, fewest = 4 * game.rules.lowest_rank, game.hole_cards, game.hand_sizes[0]
    deck = sum(CARD_BITS[lowest:])

    @inline
    def add_up(hole: Any, board: Any) -> tuple[int, int, bool]:
        """The key, the bits, and whether the cards are all in the deck and different."""
        key, bits, seen = _add_up(hole, NO_CARDS, 0, 0)
        key, bits, seen = _add_up(board, key, bits, seen)
        return key, bits, count_bits(bits & deck) == len(hole) + len(board) and seen >> 6 == 0

    @inline
    def look_up(key: int, bits: int) -> Any:
        if key & flush:
            suit = lowest_bit(key & flush) - SUIT_SHIFT >> 2
            return int64(flushes[bits >> 16 * suit & 0x1FFF])
        return int64(plain[starts[key >> HIGH_SHIFT & HIGH_DIGITS] + places[key & LOW_DIGITS]])

    @inline
    def best_five(cards: Any, more: Any) -> Any:
        hole, board = indexable(cards), indexable(more)
        key, bits, are_good = add_up(hole, board)
        if not (are_good and 5 <= len(hole) + len(board) <= 7):
            return _fault(hole, board, lowest)
        return look_up(key, bits)

    @inline
    def two_and_three(cards: Any, more: Any) -> Any:
        hole, board = indexable(cards), indexable(more)
        if len(hole) != hole_cards or not 3 <= len(board) <= 5:
            return _OMAHA_SIZE
        if not add_up(hole, board)[2]:
            return _fault(hole, board, lowest)
        best = 1 << 16
        for a, b, c in _THREES:
            if c < len(board):
                shown, shown_bits, _ = _add_up((board[a], board[b], board[c]), NO_CARDS, 0, 0)
                for first in range(hole_cards):
                    for second in range(first):
                        key, bits, _ = _add_up((hole[first], hole[second]), shown, shown_bits, 0)
                        best = min(best, look_up(key, bits))
        return best

    @inline
    def own_cards(cards: Any, more: Any) -> Any:
        hole, board = indexable(cards), indexable(more)
        if len(board) or not fewest <= len(hole) <= hole_cards:
            return _OWN_SIZE
        key, bits, are_good = add_up(hole, board)
        if not are_good:
            return _fault(hole, board, lowest)
        return _best_badugi(hole, badugis) if is_badugi else look_up(key, bits)

    return best_five if game.two_card else two_and_three if game.has_board else own_cards


def _holds_integers(cards: Any) -> bool:
    if isinstance(cards, types.BaseTuple):
        return all(isinstance(card, types.Integer) for card in cards)
    is_flat = isinstance(cards, _LISTS) or (isinstance(cards, types.Array) and cards.ndim == 1)
    return is_flat and isinstance(cards.dtype, types.Integer)


def _choose(cards: Any, board: Any = None, game: Any = "holdem") -> Callable[..., Any]:
    given = [cards] if board is None or isinstance(board, types.Omitted) else [cards, board]
    if not all(map(_holds_integers, given)):
        raise TypingError("compiled code gives cards as a flat array, tuple or list of integers")
    name = game.value if isinstance(game, types.Omitted) else getattr(game, "literal_value", game)
    if not isinstance(name, str):
        raise TypingError("compiled code names the game with a constant, as in game='shortdeck'")
    rank = _ranker(find_game(name))
    if any(isinstance(part, _LISTS) for part in given):  # `inline` functions cannot read lists
        return lambda cards, board=(), game="holdem": _rank_or_raise(
            rank(np.asarray(cards), np.asarray(board))
        )
    return lambda cards, board=(), game="holdem": _rank_or_raise(rank(cards, board))


for_users(evaluate, _choose)
evaluate.__module__ = "evaluator"  # so that a process which unpickles it comes through here
