"""Rank one hand or an array of hands."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from evaluator.cards import Cards, parse_cards
from evaluator.compiler.columns import FIELDS, load_columns
from evaluator.compiler.jit import kernel, step
from evaluator.compiler.lanes import WIDTH, Rows, lanes_set, load, maximum, minimum, spread, store
from evaluator.errors import InputError, quote
from evaluator.games import GAMES, Game, check_in_deck, find_game, wrong_size
from evaluator.ranking import Ranking, kicker_key, rank_of, ranking
from evaluator.rules import LowRules, Rules
from evaluator.scoring import score
from evaluator.scoring.board import UNSUITED, board_from_cards, pack

_BLOCK = 256
_CHUNK = 1 << 22  # hands between chances for Ctrl-C


def evaluate(cards: Cards, board: Cards = "", *, game: str = "holdem") -> int:
    """The rank of the best five cards: 1 is a royal flush, 7462 the worst hand of a full deck.

    Give 5 to 7 cards in all or, in Omaha, the hole cards and a board of 3 to 5.
    """
    played = find_game(game)
    return _rank_one(cards, board, played, played.rules)


def evaluate_many(cards: ArrayLike, *, game: str = "holdem") -> NDArray[np.int16]:
    """The ranks of an integer array of card numbers. A row is the hole cards, then 3 to 5 more."""
    played = find_game(game)
    return _rank_many(cards, played, played.rules)


def evaluate_low(cards: Cards, board: Cards, *, game: str = "omaha-hilo") -> int:
    """The rank of the best low: 1 is 5-4-3-2-A, 56 is 8-7-6-5-4, and `NO_LOW` is none."""
    return _rank_one(cards, board, _game_with_low(game), LowRules())


def evaluate_low_many(cards: ArrayLike, *, game: str = "omaha-hilo") -> NDArray[np.int16]:
    """`evaluate_low` for an array, laid out as for `evaluate_many`."""
    return _rank_many(cards, _game_with_low(game), LowRules())


def _game_with_low(name: str) -> Game:
    game = find_game(name)
    if not game.has_low:
        games = " or ".join(other.name for other in GAMES.values() if other.has_low)
        raise InputError(f"{game.name} has no low: use {games}")
    return game


def _rank_one(cards: Cards, board: Cards, game: Game, rules: Rules) -> int:
    hole, shared = parse_cards(cards), parse_cards(board)
    hand = parse_cards(hole + shared) if shared else hole
    check_in_deck(hand, game)
    if game.two_card:
        if not 5 <= len(hand) <= 7:
            raise InputError(f"a hand has 5 to 7 cards, not {len(hand)}: {quote(cards)}")
    elif not 3 <= len(shared) <= 5:
        raise InputError(
            f"{game.name} needs the hole cards and, apart from them, a board of 3 to 5 cards, "
            f"not {len(shared)}: {quote(board)}"
        )
    elif len(hole) != game.hole_cards:
        raise wrong_size(cards, len(hole), game)
    rank = np.empty(1, np.int16)
    _rank_hands(rules, ranking(rules), game.hole_cards, np.array([hand], np.uint8), rank)
    return int(rank[0])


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
        bad = _rank_hands(rules, ranking(rules), game.hole_cards, small, ranks[start:])
        if bad >= 0:
            _refuse_first_bad(hands, start + bad, game)
    return ranks


def _as_hands(cards: ArrayLike, game: Game) -> NDArray[Any]:
    if np.ma.is_masked(cards):
        raise InputError("the array of cards has masked entries")
    try:
        hands = np.asarray(cards)
    except (TypeError, ValueError):
        raise InputError(f"cards must form a rectangular array, not {quote(cards)}") from None
    least = game.hole_cards + 3
    if hands.ndim != 2 or not least <= hands.shape[1] <= least + 2:
        raise InputError(
            f"cards must have the shape (n, {least}), (n, {least + 1}) or (n, {least + 2}) "
            f"in {game.name}, not {hands.shape}"
        )
    if hands.dtype.kind not in "iu":
        raise InputError(f"cards must be integers from 0 to 51, not of type {hands.dtype}")
    return hands


def _refuse_first_bad(hands: NDArray[Any], start: int, game: Game) -> None:
    for row in range(start, len(hands)):
        try:
            check_in_deck(parse_cards(hands[row].tolist()), game)
        except InputError as error:
            raise InputError(f"row {row}: {error}") from None


@step
def _transpose(cards: Any, start: int, count: int, size: int, rows: Rows) -> None:
    """Give each card of `count` hands a row. The last few go singly, or loads would overrun."""
    whole = max(0, min(count, len(cards) // size - start - 2)) // WIDTH * WIDTH
    for first in range(0, size, FIELDS):
        for lane in range(0, whole, WIDTH):
            columns = load_columns(cards, (start + lane) * size + first, size)
            for field in range(FIELDS):
                if first + field < size:
                    store(rows, (first + field, lane), columns[field])
    for row in range(size):
        for lane in range(whole, count):
            rows[row, lane] = cards[(start + lane) * size + row]
        for lane in range(count, _BLOCK, WIDTH):
            store(rows, (row, lane), 51 - row)  # valid hands pad the block


@step
def _pack_checked(rows: Rows, size: int, lowest: int) -> bool:
    """Pack card numbers in place. False if one is out of range or repeated within its hand."""
    bad = highest = spread(0)
    for row in range(size - 1, -1, -1):
        own = rows[row]
        for other in range(row):
            earlier = rows[other]
            for lane in range(0, _BLOCK, WIDTH):
                bad |= load(own, (lane,)) == load(earlier, (lane,))
        for lane in range(0, _BLOCK, WIDTH):
            card = load(own, (lane,))
            highest = maximum(highest, card - lowest)  # one that is too low wraps round
            store(own, (lane,), pack(card & 63))
    return not lanes_set(bad | (minimum(highest, 51 - lowest) != highest))


@step
def _look_up(ranking: Ranking, majors: Rows, keys: Rows, ranks: NDArray[np.int16]) -> None:
    for lane in range(len(ranks)):
        ranks[lane] = rank_of(ranking, majors[lane], keys[lane])


@kernel
def _rank_hands(
    rules: Rules,
    ranking: Ranking,
    hole_cards: int,
    hands: NDArray[np.uint8],
    ranks: NDArray[np.int16],
) -> int:
    """Fill `ranks`. Returns -1, or the start of the first block that holds a bad hand."""
    size = hands.shape[1]
    rows = np.empty((hole_cards + 5, _BLOCK + WIDTH), np.uint16)
    hole, board = rows[:hole_cards], rows[hole_cards:]
    cards, strengths = hands.reshape(-1), np.empty((2, _BLOCK), np.uint16)
    for row in range(size, len(rows)):
        for lane in range(0, _BLOCK, WIDTH):
            store(rows, (row, lane), UNSUITED)
    for start in range(0, len(hands), _BLOCK):
        count = min(_BLOCK, len(hands) - start)
        _transpose(cards, start, count, size, rows)
        if not _pack_checked(rows, size, 4 * rules.lowest_rank):
            return start
        for lane in range(0, count, WIDTH):
            major, minor = score(rules, board_from_cards(board, lane), hole, lane, size)
            store(strengths, (0, lane), major)
            store(strengths, (1, lane), kicker_key(major, minor))
        _look_up(ranking, strengths[0], strengths[1], ranks[start : start + count])
    return -1
