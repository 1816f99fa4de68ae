"""The classes of two-card hands."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from equity.ranges.holdings.made import (
    RANK_BITS,
    RANK_PAIRS,
    Flags,
    Ints,
    Made,
    find_made,
    nut_card,
    ranks_of,
    straight_tables,
)
from equity.ranges.holdings.names import draws, ladder, rungs
from equity.ranges.notation.classes import Wanted
from evaluator.games import Game

_ONES = np.ones(13, np.int64)


def classify(cards: Ints, board: list[int], game: Game) -> tuple[list[str], Flags, Made | None]:
    """The classes' names, a row of flags for each, and what the hands make if there is a board.

    `cards` is a row of the hands' low cards, and one of their high cards.
    """
    if not board:
        found = starting_hands(cards)
        return list(found), np.array(list(found.values())), None
    made = find_made(cards, board, game)
    names, members = list(rungs(game)), _by_rung(game).take(made.rung, axis=1)
    if not game.to_come(len(board)):
        return names, members, made
    found = _flush_draws(cards, board) | straight_draws(cards >> 2, board, game)
    found["combo_draw"] = found["flush_draw"] & (found["open_ended"] | found["gutshot"])
    unpaired = made.rung >= rungs(game)["ace_high"].start
    found["overcards"] = unpaired & (cards[0] >> 2 > max(board) >> 2)
    drawn = np.array([found[name] for name in draws(game)])
    return [*names, *draws(game)], np.concatenate([members, drawn]), made


def class_weights(
    wanted: list[Wanted], cards: Ints, board: list[int], game: Game
) -> NDArray[np.float64]:
    """For each of all the hands that the board leaves, the largest weight of its classes, or 0."""
    names, members, made = classify(cards, board, game)
    classes = dict(zip(names, members, strict=True)) | starting_hands(cards)
    weights = np.zeros(cards.shape[1])
    for names_wanted, or_better, weight, _ in wanted:
        if or_better and made:
            held = [made.at_least(names_wanted, game)]
        else:
            held = [classes[name] for name in names_wanted if name in classes]  # no river draws
        for flags in held:
            np.maximum(weights, weight, out=weights, where=flags)
    return weights


def starting_hands(cards: Ints) -> dict[str, Flags]:
    pair, suited = cards[0] >> 2 == cards[1] >> 2, cards[0] & 3 == cards[1] & 3
    return {"pocket_pair": pair, "suited": suited, "offsuit": ~pair & ~suited}


@cache
def _by_rung(game: Game) -> Flags:
    every = range(len(ladder(game)))
    return np.array([[rung in own for rung in every] for own in rungs(game).values()])


def _flush_draws(cards: Ints, board: list[int]) -> dict[str, Flags]:
    suits, shown = cards & 3, np.bincount([card & 3 for card in board], minlength=4)
    lengths = shown[suits] + 1 + (suits[0] == suits[1])
    longest = np.maximum(*lengths)
    nuts = np.array([nut_card(board, suit) for suit in range(4)])
    return {
        "flush_draw": longest == 4,
        "nut_flush_draw": np.logical_or(*((lengths == 4) & (cards == nuts[suits]))),
        "backdoor_flush_draw": (longest == 3) & (len(board) == 3),
    }


def straight_draws(ranks: Ints, board: list[int], game: Game) -> dict[str, Flags]:
    """A draw must be to a better straight than the board would make alone."""
    windows, best = straight_tables(game.rules.lowest_rank)
    pairs, shown = ranks[0] * 13 + ranks[1], ranks_of(board)
    held = (RANK_PAIRS | shown)[:, None]
    # For each two ranks, how many ranks would fill such a straight, or -1 if one is made already.
    ways = (best[held | RANK_BITS] > best[shown | RANK_BITS]) @ _ONES
    ways[best[held[:, 0]] > 0] = -1
    backdoor = np.zeros(len(held), np.bool_)
    if len(board) == 3:
        missing = windows & ~held
        gains = (np.bitwise_count(missing) == 2) & (best[held | missing] > best[shown | missing])
        backdoor = (ways == 0) & gains.any(axis=1)
    ways = ways[pairs]
    return {"open_ended": ways > 1, "gutshot": ways == 1, "backdoor_straight_draw": backdoor[pairs]}
