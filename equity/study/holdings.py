"""What two hole cards make of a board, and what they draw to. docs/study.md defines each class."""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from evaluator.games import Game
from evaluator.hands import evaluate, evaluate_many
from evaluator.naming import rank_categories

Flags: TypeAlias = NDArray[np.bool_]
Ints: TypeAlias = NDArray[np.int64]

_BY_CATEGORY = ("straight_flush", "four_of_a_kind", "full_house", "flush", "straight")
_ACE = 12
_RANK_BITS = 1 << np.arange(13)
_ONES = np.ones(13, np.int64)
_PAIRS = (_RANK_BITS[:, None] | _RANK_BITS).ravel()  # the ranks of [low * 13 + high]


def classify(cards: Ints, board: list[int], game: Game) -> tuple[list[str], int, Flags]:
    """The classes' names, how many are made hands and not draws, and which hands are in each.

    `cards` is a row of the hands' low cards, and one of their high cards.
    """
    made, draws = _classes(cards, board, game)
    return [*made, *draws], len(made), np.array([*made.values(), *draws.values()])


def _classes(
    cards: Ints, board: list[int], game: Game
) -> tuple[dict[str, Flags], dict[str, Flags]]:
    (low, high), suits = cards >> 2, cards & 3
    if not board:
        pair, suited = low == high, suits[0] == suits[1]
        return {"pocket_pair": pair, "suited": suited, "offsuit": ~pair & ~suited}, {}
    rows = np.empty((len(low), 2 + len(board)), np.uint8)
    rows[:, :2], rows[:, 2:] = cards.T, board
    ranks = evaluate_many(rows, game=game.name)
    names, numbers = rank_categories(game)
    categories = numbers[ranks]
    tests = {"board_plays": ranks == evaluate(board, game=game.name)} if len(board) == 5 else {}
    tests |= {name: categories == names.index(name) for name in names[::-1] if name in _BY_CATEGORY}
    tests |= _pairs(low, high, board)
    first = np.array(list(tests.values())).argmax(axis=0)
    made = dict(zip(tests, first == np.arange(len(tests))[:, None], strict=True))
    if len(board) == 5:
        made["board_plays"] = made.pop("board_plays")  # the weakest comes last
        return made, {}
    draws = _flush_draws(suits, board) | _straight_draws(low * 13 + high, board, game)
    draws["combo_draw"] = draws["flush_draw"] & (draws["open_ended"] | draws["gutshot"])
    draws["overcards"] = (low > max(board) >> 2) & (made["ace_high"] | made["no_pair"])
    return made, draws


def _pairs(low: Ints, high: Ints, board: list[int]) -> dict[str, Flags]:
    """A hand belongs to the first of these that holds."""
    shown = np.bincount([card >> 2 for card in board], minlength=13)
    top, second = sorted({-1, *(card >> 2 for card in board)}, reverse=True)[:2]
    pocket, under, over = low == high, shown[low], shown[high]
    return {
        "set": pocket & (over > 0),
        "trips": (under > 1) | (over > 1),
        "two_pair": (under > 0) & (over > 0),
        "overpair": pocket & (high > top),
        "top_pair": (low == top) | (high == top),
        "middle_pair": (low == second) | (high == second),
        "underpair": pocket,
        "weak_pair": under + over > 0,
        "ace_high": high == _ACE,
        "no_pair": high >= 0,
    }


def _flush_draws(suits: Ints, board: list[int]) -> dict[str, Flags]:
    shown = np.bincount([card & 3 for card in board], minlength=4)
    longest = np.maximum(*shown[suits]) + 1 + (suits[0] == suits[1])
    return {
        "flush_draw": longest == 4,
        "backdoor_flush_draw": (longest == 3) & (len(board) == 3),
    }


@cache
def _straights(lowest: int) -> tuple[Ints, Ints]:
    """The ranks of each straight, worst first, and the best one in any set of ranks, or 0."""
    windows = np.array([15 << lowest | 1 << _ACE, *(31 << rank for rank in range(lowest, 9))])
    made = np.arange(1 << 13)[:, None] & windows == windows
    return windows, (made * np.arange(1, len(windows) + 1)).max(axis=1)


def _straight_draws(pairs: Ints, board: list[int], game: Game) -> dict[str, Flags]:
    """A draw must be to a better straight than the board would make alone."""
    windows, best = _straights(game.rules.lowest_rank)
    shown = sum({1 << (card >> 2) for card in board})
    held = (_PAIRS | shown)[:, None]
    ways = (best[held | _RANK_BITS] > best[shown | _RANK_BITS]) @ _ONES
    ways[best[held[:, 0]] > 0] = -1
    backdoor = np.zeros(len(held), np.bool_)
    if len(board) == 3:
        missing = windows & ~held
        gains = (np.bitwise_count(missing) == 2) & (best[held | missing] > best[shown | missing])
        backdoor = (ways == 0) & gains.any(axis=1)
    ways = ways[pairs]
    return {"open_ended": ways > 1, "gutshot": ways == 1, "backdoor_straight_draw": backdoor[pairs]}
