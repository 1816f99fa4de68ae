"""Rank one hand or an array of hands."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from evaluator.board import UNSUITED, load_board, pack
from evaluator.cards import Cards, parse_cards
from evaluator.errors import InputError, quote
from evaluator.holdem import score_holdem
from evaluator.jit import kernel, step
from evaluator.lanes import WIDTH, Rows, any_set, load, minimum, spread, store
from evaluator.ranking import Ranking, rank_of, ranking
from evaluator.rules import HOLDEM, HoldemRules

_BLOCK = 256
_CHUNK = 1 << 22  # hands between chances for Ctrl-C


def evaluate(cards: Cards, board: Cards = "") -> int:
    """The rank of the best five out of 5 to 7 cards: 1 is a royal flush, 7462 the worst hand."""
    hand = parse_cards(cards)
    if shared := parse_cards(board):
        hand = parse_cards(hand + shared)
    if not 5 <= len(hand) <= 7:
        raise InputError(f"a hand has 5 to 7 cards, not {len(hand)}: {quote(cards)}")
    rank = np.empty(1, np.int16)
    _rank_hands(HOLDEM, ranking(HOLDEM), np.array([hand], np.uint8), rank)
    return int(rank[0])


def evaluate_many(cards: ArrayLike) -> NDArray[np.int16]:
    """The ranks of an `(n, 5)`, `(n, 6)` or `(n, 7)` integer array of card numbers."""
    hands = _as_hands(cards)
    ranks = np.empty(len(hands), np.int16)
    for start in range(0, len(hands), _CHUNK):
        chunk = hands[start : start + _CHUNK]
        # Clipping keeps a bad number bad, where a plain cast would wrap 256 to a card.
        small = chunk if chunk.dtype == np.uint8 else chunk.clip(None, 52)
        if small.dtype.kind == "i":
            small = small.clip(-1)
        small = np.ascontiguousarray(small, np.uint8)
        bad = _rank_hands(HOLDEM, ranking(HOLDEM), small, ranks[start:])
        if bad >= 0:
            _refuse_first_bad(hands, start + bad)
    return ranks


def _as_hands(cards: ArrayLike) -> NDArray[Any]:
    if np.ma.is_masked(cards):
        raise InputError("the array of cards has masked entries")
    try:
        hands = np.asarray(cards)
    except (TypeError, ValueError):
        raise InputError(f"cards must form a rectangular array, not {quote(cards)}") from None
    if hands.ndim != 2 or not 5 <= hands.shape[1] <= 7:
        raise InputError(f"cards must have the shape (n, 5), (n, 6) or (n, 7), not {hands.shape}")
    if hands.dtype.kind not in "iu":
        raise InputError(f"cards must be integers from 0 to 51, not of type {hands.dtype}")
    return hands


def _refuse_first_bad(hands: NDArray[Any], start: int) -> None:
    for row in range(start, len(hands)):
        try:
            parse_cards(hands[row].tolist())
        except InputError as error:
            raise InputError(f"row {row}: {error}") from None


@step
def _pack_checked(rows: Rows, size: int, count: int) -> bool:
    """Pack card numbers in place. False if one is out of range or repeated within its hand."""
    bad = spread(0)
    for lane in range(0, count, WIDTH):
        for row in range(size - 1, -1, -1):
            card = load(rows, (row, lane))
            bad |= card > 51
            for other in range(row):
                bad |= card == load(rows, (other, lane))
            store(rows, (row, lane), pack(minimum(card, 51)))
    return not any_set(bad)


@kernel
def _rank_hands(
    rules: HoldemRules, ranking: Ranking, hands: NDArray[np.uint8], ranks: NDArray[np.int16]
) -> int:
    """Fill `ranks`. Returns -1, or the start of the first block that holds a bad hand."""
    size = hands.shape[1]
    rows = np.empty((7, _BLOCK + WIDTH), np.uint16)
    strengths = np.empty((2, _BLOCK), np.uint16)
    for start in range(0, len(hands), _BLOCK):
        count = min(_BLOCK, len(hands) - start)
        for row in range(size):
            for lane in range(count):
                rows[row, lane] = hands[np.uint64(start + lane), row]
            store(rows, (row, count), row)  # a valid hand pads the last register
        if not _pack_checked(rows, size, count):
            return start
        for lane in range(0, count, WIDTH):
            first = load(rows, (5, lane)) if size > 5 else spread(UNSUITED)
            second = load(rows, (6, lane)) if size > 6 else spread(UNSUITED)
            major, minor = score_holdem(rules, load_board(rows, lane, 0), first, second, size)
            store(strengths, (0, lane), major)
            store(strengths, (1, lane), minor)
        for lane in range(count):
            ranks[np.uint64(start + lane)] = rank_of(
                ranking, strengths[0, lane], strengths[1, lane]
            )
    return -1
