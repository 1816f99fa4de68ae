"""Fold the suits that a spot treats alike, so that one deal stands for all its renamings.

A set of *alike* suits is an integer with a bit for each of the six pairs that can be swapped.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations, permutations
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.engine.seats import AnySeat, Seats, find_hand, in_order
from equity.engine.threads import Work
from equity.ranges.combos import MASKS
from equity.spot.spot import Spot
from evaluator.compiler.buffers import empty
from evaluator.compiler.jit import kernel
from evaluator.masks import CLUBS, low_and_high, subsets

_PAIRS = tuple(combinations(range(4), 2))
_WORTH_FOLDING = 5e-4  # work of fewer seconds would not repay a look at the suits
_MOST_COMPARED = 300_000  # a range with more hands is taken to treat no suits alike


def _renamings(alike: int) -> int:
    """Each suit can stay, or take the place of a lower one that is alike."""
    higher = [high for bit, (_, high) in enumerate(_PAIRS) if alike >> bit & 1]
    return prod([1 + higher.count(suit) for suit in range(4)])


RENAMINGS = np.array([_renamings(alike) for alike in range(1 << len(_PAIRS))])


@kernel
def _is_even(hands: NDArray[np.int64], weights: NDArray[np.float64], low: int, high: int) -> bool:
    """Whether each of these rising hands weighs as much as the one with two suits swapped."""
    balance = 0  # of the hands that the swap raises over those that it lowers
    for hand in range(len(hands)):
        differences = (hands[hand] >> low ^ hands[hand] >> high) & CLUBS
        swapped = hands[hand] ^ differences << low ^ differences << high
        balance += int(swapped > hands[hand]) - int(swapped < hands[hand])
        if swapped > hands[hand]:
            place = find_hand(hands, swapped)
            if hands[place] != swapped or weights[place] != weights[hand]:
                return False
    return balance == 0


def alike_suits(spot: Spot, seats: Seats, seconds: float) -> int:
    """The suits that the cards seen and every range treat alike, or 0 if the work is short."""
    if seconds < _WORTH_FOLDING:
        return 0
    if seats.alike is None:
        seats.alike = suits_alike_in([spot.shown, spot.live], seats)
    return seats.alike


def folding_gain(alike: int, cards: int) -> float:
    """About how many deals of so many cards one stands for.

    That is less than all the renamings, since a deal of few cards often treats suits alike itself.
    """
    return float(RENAMINGS[alike] ** (1 - 3 ** (-cards / 2))) if alike else 1.0


def suits_alike_in(masks: list[int], seats: Iterable[AnySeat]) -> int:
    suits = [[mask >> suit & CLUBS for mask in masks] for suit in range(4)]
    pairs = [(low, high) for low, high in _PAIRS if suits[low] == suits[high]]
    for seat in seats:
        if not pairs or seat.size > _MOST_COMPARED:
            return 0
        hands = in_order(seat)
        pairs = [pair for pair in pairs if _is_even(*hands, *pair)]
    return sum(1 << _PAIRS.index(pair) for pair in pairs)


@kernel
def fold(alike: int, deals: NDArray[np.int64]) -> NDArray[np.int64]:
    """How many deals each row of masks stands for, which is 0 if another stands for it.

    Of two alike suits, the lower must hold more in the first mask where they differ.
    """
    times = empty(len(deals), np.int64)
    for deal in range(len(deals)):
        still, is_first = alike, True
        for at in range(deals.shape[1]):
            for bit, (low, high) in enumerate(_PAIRS):
                lower, higher = deals[deal, at] >> low & CLUBS, deals[deal, at] >> high & CLUBS
                is_first &= (lower >= higher) | (still >> bit & 1 == 0)
                still &= ~(int(lower != higher) << bit)
        times[deal] = is_first * (RENAMINGS[alike] // RENAMINGS[still])
    return times


def fold_runouts(alike: int, runouts: NDArray[np.int64]) -> tuple[Any, NDArray[np.int64]]:
    """The runouts that stand for the rest, and how many each stands for."""
    if not alike:
        return runouts, np.ones(len(runouts), np.int64)
    times = fold(alike, runouts.reshape(-1, 1))
    kept = np.flatnonzero(times)
    return runouts[kept], times[kept]


def renamed_hands(alike: int, hands: NDArray[np.int64]) -> list[NDArray[np.int64]]:
    """For each way to rename the alike suits, the place of the hand that each one becomes."""
    same = [pair for bit, pair in enumerate(_PAIRS) if alike >> bit & 1]
    order, found = hands.argsort(), []
    for suits in permutations(range(4)):
        moves = list(enumerate(suits))
        if all(old == new or (min(old, new), max(old, new)) in same for old, new in moves):
            renamed = sum((hands >> old & CLUBS) << new for old, new in moves)
            found.append(order[hands.searchsorted(renamed, sorter=order)])
    return found


@cache
def renamed_combos() -> NDArray[np.int64]:
    """By [renaming, combo]: the combo that it becomes. Renamings go as `permutations` of suits."""
    cards = low_and_high(MASKS)
    renamed = cards & ~3 | np.array(list(permutations(range(4))))[:, cards & 3]
    low, high = renamed.min(axis=1), renamed.max(axis=1)
    return np.ascontiguousarray(high * (high - 1) // 2 + low)


def fold_boards(deck: int, size: int, work: Work) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The boards that differ by more than their suits, and how many each stands for."""
    alike, tasks = suits_alike_in([deck], []), np.array_split(subsets(deck, size), size**2)
    parts = work.each(lambda boards: fold_runouts(alike, boards), tasks)
    boards, times = map(np.concatenate, zip(*parts, strict=True))
    return boards, times
