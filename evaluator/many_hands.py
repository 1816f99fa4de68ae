"""Rank an array of hands."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from evaluator.card_arrays import as_array, as_integers, refuse_first_bad
from evaluator.compiler.bits import int64, prefetch
from evaluator.compiler.buffers import empty
from evaluator.compiler.columns import FIELDS, load_columns
from evaluator.compiler.jit import kernel, step
from evaluator.compiler.lanes import WIDTH, Rows, lanes_set, load, maximum, minimum, spread, store
from evaluator.errors import InputError
from evaluator.games import Game, find_game, game_with_low
from evaluator.ranking import Ranking, kicker_key, rank_of, ranking
from evaluator.rules import HOLDEM, Rules, StudHiLoRules, StudRules, low_rules
from evaluator.scoring import score, unflipped
from evaluator.scoring.board import UNSUITED, board_from_cards, pack_lanes

_BLOCK, _LINE = 256, 64
_CHUNK = 1 << 22  # hands between chances for Ctrl-C


def evaluate_many(cards: ArrayLike, *, game: str = "holdem") -> NDArray[np.int16]:
    """The ranks of an integer array of card numbers.

    A row is the hole cards, then 3 to 5 more. In stud it is 5 to 7 cards, and in a draw game the
    whole hand.
    """
    played = find_game(game)
    return _rank_many(cards, played, played.rules)


def evaluate_low_many(cards: ArrayLike, *, game: str = "omaha-hilo") -> NDArray[np.int16]:
    """`evaluate_low` for an array, laid out as for `evaluate_many`."""
    played = game_with_low(game)
    return _rank_many(cards, played, low_rules(played.rules))


def _rank_many(cards: ArrayLike, game: Game, rules: Rules) -> NDArray[np.int16]:
    hands = _as_hands(cards, game)
    ranks = np.empty(len(hands), np.int16)
    for start in range(0, len(hands), _CHUNK):
        chunk = hands[start : start + _CHUNK]
        # Clipping keeps a bad number bad, where a plain cast would wrap 256 to a card.
        small = chunk if chunk.dtype == np.uint8 else chunk.clip(None, 52)
        if small.dtype.kind == "i":
            small = small.clip(-1)
        small = np.ascontiguousarray(small, np.uint8)
        bad = rank_rows(rules, game.hole_cards, small, ranks[start:])
        if bad >= 0:
            refuse_first_bad(hands, start + bad, game)
    return ranks


def rank_rows(
    rules: Rules, hole_cards: int, hands: NDArray[np.uint8], ranks: NDArray[np.int16]
) -> int:
    """Fill `ranks`. Returns -1, or the start of the first block that holds a bad hand."""
    if type(rules) in (StudRules, StudHiLoRules):  # any two of the cards serve as hole cards
        rules, hole_cards = HOLDEM, 2
    return _rank_hands(rules, ranking(rules), hole_cards, hands.shape[1], hands.ravel(), ranks)


def _as_hands(cards: ArrayLike, game: Game) -> NDArray[Any]:
    hands = as_array(cards)
    if hands.ndim != 2 or hands.shape[1] not in game.hand_sizes:
        *smaller, last = (f"(n, {size})" for size in game.hand_sizes)
        shapes = f"{', '.join(smaller)} or {last}" if smaller else last
        raise InputError(f"cards must have the shape {shapes} in {game.name}, not {hands.shape}")
    return as_integers(hands)


@step
def _pack_checked(cards: Any, start: int, count: int, size: int, lowest: int, rows: Rows) -> bool:
    """Give each card of `count` hands a row. False if one is out of range or is held twice.

    It reads whole registers of hands, and a few bytes more.
    """
    bad = highest = spread(0)
    for first in range(0, size, FIELDS):
        for lane in range(0, count, WIDTH):
            columns = load_columns(cards, (start + lane) * size + first, size)
            for field in range(FIELDS):
                if first + field == size:
                    break
                card = columns[field]
                highest = maximum(highest, card - lowest)  # one that is too low wraps round
                for other in range(FIELDS):
                    if other < field:
                        bad |= card == columns[other]
                store(rows, (first + field, lane), pack_lanes(card & 63))
    for row in range(FIELDS, size):  # Omaha's last cards, against the first ones
        for other in range(FIELDS):
            for lane in range(0, count, WIDTH):
                bad |= load(rows, (row, lane)) == load(rows, (other, lane))
    return not lanes_set(bad | (minimum(highest, 51 - lowest) != highest))


@step
def _pad(cards: Any, start: int, size: int, padded: Any) -> None:
    """Copy the hands from `start` on, and then valid ones."""
    for hand in range(len(padded) // size):
        for row in range(size):
            at = (start + hand) * size + row
            padded[hand * size + row] = cards[at] if at < len(cards) else 51 - row


@step
def _look_up(ranking: Ranking, majors: Rows, keys: Rows, ranks: NDArray[np.int16]) -> None:
    for lane in range(len(ranks)):
        ranks[lane] = rank_of(ranking, majors[lane], keys[lane])


@kernel
def _rank_hands(
    rules: Rules,
    ranking: Ranking,
    hole_cards: int,
    size: int,
    cards: NDArray[np.uint8],
    ranks: NDArray[np.int16],
) -> int:
    hands, lowest = len(cards) // size, 4 * rules.lowest_rank
    rows = empty((hole_cards + 5, _BLOCK + WIDTH), np.uint16)
    hole, board = rows[:hole_cards], rows[hole_cards:]
    strengths = empty((2, _BLOCK), np.uint16)
    for row in range(size, len(rows)):
        for lane in range(0, _BLOCK, WIDTH):
            store(rows, (row, lane), UNSUITED)
    for start in range(0, hands, _BLOCK):
        count = min(_BLOCK, hands - start)
        if start + _BLOCK + 2 <= hands:
            is_sound = _pack_checked(cards, start, count, size, lowest, rows)
        else:  # reading past the last hand would overrun
            padded = empty((count + WIDTH + 2) * size, np.uint8)
            _pad(cards, start, size, padded)
            is_sound = _pack_checked(padded, int64(0), count, size, lowest, rows)
        if not is_sound:
            return start
        for lane in range(0, count, WIDTH):
            for ahead in range(0, WIDTH * size, _LINE):  # the next block, while this one is scored
                prefetch(int64(cards.ctypes.data) + (start + _BLOCK + lane) * size + ahead)
            major, minor = score(rules, board_from_cards(board, lane), hole, lane, size)
            major, minor = unflipped(rules, major, minor)
            store(strengths, (0, lane), major)
            store(strengths, (1, lane), kicker_key(major, minor))
        _look_up(ranking, strengths[0], strengths[1], ranks[start : start + count])
    return -1
