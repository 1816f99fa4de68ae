"""The code that ranks one hand inside a user's compiled function.

The tables become constants in the user's code. Each is under the megabyte that Numba can cache.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np

from evaluator.compiler.bits import count_bits, indexable, int64, lowest_bit
from evaluator.compiler.jit import inline
from evaluator.compiler.raising import raiser
from evaluator.errors import InputError
from evaluator.games import Game
from evaluator.one_hand.tables import (
    CARD_BITS,
    CARD_KEYS,
    HIGH_DIGITS,
    HIGH_SHIFT,
    LOW_BITS,
    LOW_DIGITS,
    LOWS,
    NO_CARDS,
    SUIT_SHIFT,
    badugi_ranks,
    flush_bits,
    tables,
)
from evaluator.rules import HOLDEM, NO_LOW, BadugiRules, order_of

_UNKNOWN, _NOT_IN_DECK, _REPEATED, _HAND_SIZE, _OMAHA_SIZE, _OWN_SIZE, _NO_RANK = range(0, -7, -1)
_FAULTS = [
    "unknown card: a card is 0 to 51",
    "a card is not in the short deck, which runs from six to ace",
    "a card appears twice",
    "a hand has 5 to 7 cards",
    "Omaha needs the game's number of hole cards and, apart from them, a board of 3 to 5",
    "stud takes 5 to 7 cards and a draw game a whole hand, with no board",
    "a rank is a number from 1 to that of the game's worst hand",
]
# Any number's low six bits can index these.
_KEYS, _BITS, _LOW_BITS = (np.array(each + [0] * 12) for each in (CARD_KEYS, CARD_BITS, LOW_BITS))
_LOWS = np.array([LOWS.get(low, NO_LOW) for low in range(256)])
_THREES = tuple(combinations(range(5), 3))
# It is made here, since this is the module that Numba imports when it loads a user's cached code.
rank_or_raise = raiser(InputError, _FAULTS)


@inline
def known_rank(rank: Any, worst: int) -> Any:
    return int64(rank) if 1 <= int64(rank) <= worst else _NO_RANK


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


@inline
def _filled_low(low: int, cards: Any, needed: int) -> Any:
    """The rank of these low bits with so many more, from the lowest of the cards that differ."""
    others = 0
    for at in range(len(cards)):
        others |= _LOW_BITS[cards[at]] & ~low
    unused = others
    for _ in range(needed):
        unused &= unused - 1
    return _LOWS[(low | others ^ unused) & 255]


@inline
def _best_omaha_low(hole: Any, board: Any) -> Any:
    best = NO_LOW
    for first in range(len(hole)):
        for second in range(first):
            best = min(
                best, _filled_low(_LOW_BITS[hole[first]] | _LOW_BITS[hole[second]], board, 3)
            )
    return best


@cache
def ranker(game: Game, is_low: bool) -> Callable[..., Any]:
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
        if is_low:
            return _best_omaha_low(hole, board)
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
        if is_low:
            return _filled_low(0, hole, 5)
        return _best_badugi(hole, badugis) if is_badugi else look_up(key, bits)

    return best_five if game.two_card else two_and_three if game.has_board else own_cards
