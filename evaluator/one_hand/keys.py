"""Add up a hand's key in plain Python, and look up its rank.

Here a card's key also has its bit of `CARD_BITS`, above the rest. A repeated card carries, which
leaves fewer bits set than there are cards.

Each function gives 0, or raises KeyError or TypeError, for anything but good cards in a common
form. The caller then reads them the slow way, which can say what is wrong.
"""

from array import array
from collections.abc import Callable
from functools import cache
from itertools import pairwise, permutations, starmap
from operator import itemgetter
from typing import Any, TypeAlias

import numpy as np

from evaluator.cards import NAMES
from evaluator.one_hand.tables import (
    CARD_BITS,
    CARD_KEYS,
    FLUSHES,
    HIGH_DIGITS,
    HIGH_SHIFT,
    KEY_BITS,
    LOW_DIGITS,
    NO_CARDS,
    SUIT_SHIFT,
    tables,
)
from evaluator.rules import HoldemRules

Ranker: TypeAlias = Callable[[Any, Any], int]

KEYS = [key | bit << KEY_BITS for key, bit in zip(CARD_KEYS, CARD_BITS, strict=True)]

# True and 1.0 would find the key of card 1, so the other types that a card may have are listed.
_CARD_TYPES = {str, np.str_, *(np.dtype(code).type for code in np.typecodes["AllInteger"])}
_AS_LIST: dict[type, Any] = {list: list, tuple: list, np.ndarray: np.ndarray.tolist}
_FLUSH_SHIFTS = {8 << SUIT_SHIFT + 4 * suit: KEY_BITS + 16 * suit for suit in range(4)}
_HIGH_AND_FLUSHES = HIGH_DIGITS << HIGH_SHIFT | FLUSHES


@cache
def key_ranker(rules: HoldemRules) -> Callable[[int, int], int]:
    """From a hand's key and its number of cards to its rank."""
    starts, places, plain, flushes = (array(one.dtype.char, one.tobytes()) for one in tables(rules))
    rows = {
        high << HIGH_SHIFT: plain[start:stop]
        for high, (start, stop) in enumerate(pairwise(starts))
        if start < stop
    }

    def rank(key: int, size: int) -> Any:
        if (key >> KEY_BITS).bit_count() != size or not 5 <= size <= 7:
            return 0
        if row := rows.get(key & _HIGH_AND_FLUSHES):
            return row[places[key & LOW_DIGITS]]
        return flushes[key >> _FLUSH_SHIFTS[key & FLUSHES] & 0x1FFF]

    return rank


def _text_reader(deck: range, gap: str) -> tuple[Any, dict[str, int], dict[str, int]]:
    """Text is read two cards at a time, in three steps, and then its rest of one card or none.

    For cards that each follow `gap`, this gives the cutter, and the keys of the two kinds of piece.
    """
    ones, step = {gap + NAMES[card]: KEYS[card] for card in deck}, 2 * len(gap) + 4
    twos = {a + b: ones[a] + ones[b] for a, b in permutations(ones, 2)} | ones
    cuts = pairwise([0, step, 2 * step, 3 * step, None])
    rest = {name: NO_CARDS + key for name, key in {"": 0, **ones}.items()}
    return itemgetter(*starmap(slice, cuts)), twos, rest


@cache
def card_rankers(rules: HoldemRules) -> dict[type, Ranker]:
    """From cards and a board to their rank, by the type of the cards."""
    rank, deck = key_ranker(rules), range(4 * rules.lowest_rank, 52)
    by_card = {form: KEYS[card] for card in deck for form in (card, NAMES[card])}
    close, apart = _text_reader(deck, ""), _text_reader(deck, " ")

    def rank_text(text: str, board: Any) -> int:
        if type(board) is not str:
            return 0
        if " " in text:
            text = f" {text} {board}" if board else " " + text
            (cut, twos, rest), size = apart, len(text) // 3
        else:
            if board:
                text = "" if len(board) & 1 else text + board  # no card is half in each
            (cut, twos, rest), size = close, len(text) // 2
        a, b, c, d = cut(text)
        return rank(twos[a] + twos[b] + twos[c] + rest[d], size)

    def rank_list(cards: Any, board: Any) -> int:
        if type(board) is not str or board:
            cards = cards + _AS_LIST[type(board)](board)
        key = NO_CARDS
        for card in cards:
            if type(card) is not int and type(card) not in _CARD_TYPES:
                return 0
            key += by_card[card]
        return rank(key, len(cards))

    def rank_other(cards: Any, board: Any) -> int:
        return rank_list(_AS_LIST[type(cards)](cards), board)

    return {str: rank_text, list: rank_list, tuple: rank_other, np.ndarray: rank_other}
