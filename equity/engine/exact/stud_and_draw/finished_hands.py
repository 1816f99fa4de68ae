"""The hands that stud and draw players can finish with, listed and ranked once for all deals.

A *lot* is a row of numbers that stands for some of the ways to finish one hand.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.engine.exact.stud_and_draw.finished_showdowns import compare
from equity.engine.tallies import ALL_WEIGHT, Totals
from equity.spot.spot import Spot
from evaluator.compiler.bits import count_bits, lowest_bit
from evaluator.compiler.jit import inline, kernel
from evaluator.games import Game
from evaluator.many_hands import rank_rows
from evaluator.masks import CHOOSE
from evaluator.rules import low_rules

# The columns of a lot: the masks of the hand, of any community card and of the cards that it may
# draw; how many it draws; and the number of its first way to do that, and how many ways it has.
HELD, SHARED, FREE, DRAWN, FIRST, WAYS = range(6)

_MOST_LISTED = 1 << 16  # hands of many spots, at a time


def count_known_draws(spot: Spot) -> Totals:
    """Count a spot that has no range, and no community card to come."""
    hands: list[Any] = spot.players
    left = spot.live.bit_count()
    lots = [
        [hand, spot.shown, spot.live, drawn, 0, comb(left, drawn)]
        for hand, drawn in zip(hands, spot.draws, strict=True)
    ]
    starts = [0, *accumulate([lot[WAYS] for lot in lots])]
    *tally, overall = count_lots(spot.game, np.array(lots), starts, len(lots)).tolist()[0]
    return Totals(tally, overall[ALL_WEIGHT], int(overall[ALL_WEIGHT]))


def count_many_draws(
    game: Game, hands: Sequence[NDArray[np.int64]], live: NDArray[np.int64]
) -> NDArray[np.float64]:
    """As `count_lots`, for spots given as each seat's known cards and the cards left to deal."""
    lots = np.zeros((len(live), len(hands), WAYS + 1), np.int64)
    lots[..., HELD], lots[..., FREE] = np.transpose(hands), live[:, None]
    lots[..., DRAWN] = game.hole_cards - np.bitwise_count(lots[..., HELD])
    lots[..., WAYS] = CHOOSE[np.bitwise_count(lots[..., FREE]), lots[..., DRAWN]]
    spots = max(1, _MOST_LISTED // int(lots[..., WAYS].sum(axis=1).max()))
    parts = (lots[at : at + spots].reshape(-1, WAYS + 1) for at in range(0, len(lots), spots))
    return np.concatenate(
        [count_lots(game, part, np.append(0, part[:, WAYS].cumsum()), len(hands)) for part in parts]
    )


def count_lots(game: Game, lots: NDArray[np.int64], starts: Any, seats: int) -> NDArray[np.float64]:
    """For each spot, a tally with one more row for its deals.

    The lots' hands make one list. `starts` says where each seat of each spot begins in it, and
    then its length.
    """
    masks, cards = list_lots(lots, int(starts[-1]), game.hole_cards)
    ranks = np.empty((1 + game.has_low, len(masks)), np.int16)
    rank_rows(game.rules, game.hole_cards, cards, ranks[0])
    if game.has_low:
        rank_rows(low_rules(game.rules), game.hole_cards, cards, ranks[1])
    return compare(masks, ranks, np.asarray(starts), seats)


def list_lots(
    lots: NDArray[np.int64], hands: int, size: int
) -> tuple[NDArray[np.int64], NDArray[np.uint8]]:
    """Each hand's mask, without a community card, and a row of its card numbers."""
    masks, cards = np.empty(hands, np.int64), np.empty((hands, size), np.uint8)
    _list(lots, masks, cards)
    return masks, cards


@inline
def _nth_draw(free: int, count: int, number: int) -> int:
    """The set of `count` of the `free` cards that is at place `number`, by rising mask."""
    drawn = 0
    for card in range(51, -1, -1):
        if count and free >> card & 1:
            without_it = CHOOSE[count_bits(free & (1 << card) - 1), count]
            if number >= without_it:
                drawn, number, count = drawn | 1 << card, number - without_it, count - 1
    return drawn


@inline
def _next_draw(free: int, count: int, drawn: int) -> int:
    """The set that follows `drawn`, by rising mask.

    Its lowest run of cards carries into the next free card, skipping those that are not free.
    The cards lost in the carry start again from the lowest.
    """
    drawn = (drawn | ~free) + (drawn & -drawn) & free
    for _ in range(count - count_bits(drawn)):
        drawn, free = drawn | free & -free, free & (free - 1)
    return drawn


@kernel
def _list(lots: NDArray[np.int64], masks: NDArray[np.int64], cards: NDArray[np.uint8]) -> None:
    hand = np.uint64(0)
    for row in range(len(lots)):
        held, free, count = lots[row, HELD], lots[row, FREE], lots[row, DRAWN]
        drawn = _nth_draw(free, count, lots[row, FIRST])
        for _ in range(lots[row, WAYS]):
            masks[hand], whole = held | drawn, held | drawn | lots[row, SHARED]
            for place in range(np.uint64(cards.shape[1])):
                cards[hand, place], whole = lowest_bit(whole), whole & (whole - 1)
            drawn, hand = _next_draw(free, count, drawn), hand + np.uint64(1)
