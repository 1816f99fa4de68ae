"""Add up a hand's key in plain Python, and look up its rank.

Here a card's key also has its bit of `CARD_BITS`, above the rest. A repeated card carries, which
leaves fewer bits set than there are cards.

Each function gives 0, or raises an exception, for anything but good cards in a common
form. The caller then reads them the slow way, which can say what is wrong.
"""

from array import array
from collections.abc import Callable
from itertools import pairwise, permutations
from struct import Struct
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
    flush_bits,
    tables,
)
from evaluator.rules import Order, once_for_rules

Ranker: TypeAlias = Callable[[Any, Any], int]

KEYS = [key | bit << KEY_BITS for key, bit in zip(CARD_KEYS, CARD_BITS, strict=True)]

# True and 1.0 would find the key of card 1, so the other types that a card may have are listed.
_CARD_TYPES = {str, np.str_, *(np.dtype(code).type for code in np.typecodes["AllInteger"])}
_AS_LIST: dict[type, Any] = {list: list, tuple: list, np.ndarray: np.ndarray.tolist}
# Text is cut into pieces of two cards, by its length. Numbers hash faster than bytes.
_CUT = {10: Struct("<IIH0s").unpack, 12: Struct("<III0s").unpack, 14: Struct("<IIIH").unpack}
_CUT_SPACED = {
    15: Struct("6s6s3s0s").unpack,
    18: Struct("6s6s6s0s").unpack,
    21: Struct("6s6s6s3s").unpack,
}
_FLUSH_SHIFTS = {8 << SUIT_SHIFT + 4 * suit: KEY_BITS + 16 * suit for suit in range(4)}


@once_for_rules
def key_ranker(rules: Order, most_cards: int) -> Callable[[int, int], int]:
    """From a hand's key and its number of cards to its rank."""
    starts, places, plain, flushes = (array(one.dtype.char, one.tobytes()) for one in tables(rules))
    rows = {
        high << HIGH_SHIFT: plain[start:stop]
        for high, (start, stop) in enumerate(pairwise(starts))
        if start < stop
    }
    high_and_flushes = HIGH_DIGITS << HIGH_SHIFT | flush_bits(rules)

    def rank(key: int, size: int) -> Any:
        if (key >> KEY_BITS).bit_count() != size or not 5 <= size <= most_cards:
            return 0
        if row := rows.get(key & high_and_flushes):
            return row[places[key & LOW_DIGITS]]
        return flushes[key >> _FLUSH_SHIFTS[key & FLUSHES] & 0x1FFF]

    return rank


def _text_keys(deck: range, gap: str) -> dict[bytes, int]:
    """The keys of the texts of one card or two, where each card is written after `gap`."""
    ones = {(gap + NAMES[card]).encode(): KEYS[card] for card in deck}
    return ones | {a + b: ones[a] + ones[b] for a, b in permutations(ones, 2)}


@once_for_rules
def card_rankers(rules: Order, most_cards: int) -> dict[type, Ranker]:
    """From cards and a board to their rank, by the type of the cards."""
    rank, deck = key_ranker(rules, most_cards), range(4 * rules.lowest_rank, 52)
    by_card = {form: KEYS[card] for card in deck for form in (card, NAMES[card])}
    unspaced = {int.from_bytes(text, "little"): key for text, key in _text_keys(deck, "").items()}
    by_piece: dict[Any, int] = {b"": 0, **_text_keys(deck, " "), **unspaced}

    def rank_text(text: str, board: Any) -> int:
        if type(board) is not str:
            return 0
        if " " in text:
            text = f" {text} {board}" if board else " " + text
            cut, size = _CUT_SPACED[len(text)], len(text) // 3
        else:
            if board:
                text = "" if len(board) & 1 else text + board  # no card is half in each
            cut, size = _CUT[len(text)], len(text) // 2
        a, b, c, d = cut(text.encode())
        return rank(NO_CARDS + by_piece[a] + by_piece[b] + by_piece[c] + by_piece[d], size)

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
