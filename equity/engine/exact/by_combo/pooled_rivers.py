"""The kernel that adds up what each hand is paid over many rivers, a pool of them at a time.

A *pool* is some rivers of one class that each have at most two *own cards* beside those they share.
Each of the villain's hands counts once for each of those rivers that it can be dealt on, so one
look-up pays a hand for them all. A hand that holds a river's own card gives that river's part back.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.exact.by_combo.bands import Villains, blank_bands, in_bands
from equity.engine.exact.by_combo.payouts import look_up, pay, run_totals
from equity.engine.exact.by_combo.running_totals import (
    ALL,
    COLUMNS,
    Hands,
    Villain,
    list_holders,
    start_class,
    weigh,
)
from equity.engine.exact.sweep.hand_order import MOST_LEVELS, blank_order, board_class, find_levels
from evaluator.compiler.bits import count_bits, int64, lowest_bit
from evaluator.compiler.buffers import empty, zeros
from evaluator.compiler.jit import allocating, inline, kernel, step
from evaluator.compiler.lanes import Rows
from evaluator.ranking import Ranking
from evaluator.rules import HoldemRules

_MOST_POOLED = 16  # rivers, which is the runouts of two ranks
_NO_CARD = ALL + 1  # a column of padding, where all totals are 0


class _Pairs(NamedTuple):
    """By [card, card]. Where the villain has no such hand, its weight is 0."""

    hand: NDArray[np.uint16]
    weight: NDArray[np.int64]


@allocating
def _list_pairs(hands: Hands, by_hand: NDArray[np.int64]) -> tuple[Any, Any]:
    numbers = zeros((COLUMNS, COLUMNS), np.uint16)
    weights = zeros((len(by_hand), COLUMNS, COLUMNS), np.int64)
    for hand in range(len(hands.masks)):
        for end in range(2):
            first, second = hands.cards[end, hand], hands.cards[1 - end, hand]
            numbers[first, second] = hand
            for band in range(len(weights)):
                weights[band, first, second] = by_hand[band, hand]
    return numbers, weights


@step
def _find_pool(rivers: NDArray[np.int64], start: int) -> tuple[int, int]:
    """Where the pool stops, and the cards that its rivers share."""
    stop, shared = start + 1, rivers[0, start]
    while (
        stop < min(start + _MOST_POOLED, rivers.shape[1])
        and rivers[1, stop] == rivers[1, start]
        and rivers[2, stop] == rivers[2, start]
        and count_bits(shared & rivers[0, stop]) >= 3
        and board_class(rivers[0, stop]) == board_class(rivers[0, start])
    ):
        stop, shared = stop + 1, shared & rivers[0, stop]
    return stop, shared


@inline
def _two_cards(own: int) -> tuple[Any, Any]:
    """The cards of a mask of one or two. With one, the second is `_NO_CARD`."""
    return np.uint64(lowest_bit(own)), np.uint64(lowest_bit(own & own - 1 | 1 << _NO_CARD))


@inline
def _against(level: Any, levels: Rows, pairs: _Pairs, first: Any, second: Any) -> Any:
    """What this level is paid by the villain's hand of two cards."""
    other = levels[pairs.hand[first, second]]
    return pairs.weight[first, second] * ((level < other) + (level <= other))


@step
def _give_back(
    hands: Hands, levels: Rows, totals: Any, pairs: _Pairs, holders: Any, own: int, paid: Any
) -> None:
    """Take one river's part from what is paid to the hands that hold one of its `own` cards.

    `totals` count each of the villain's hands once. The river's own totals are those, less the
    hands that hold its own cards.
    """
    a, b = _two_cards(own)
    for held, other in (a, b), (b, a):
        for place in range(holders[held, 0] if held != _NO_CARD else 0):
            hand = holders[held, np.uint64(place + 1)]
            level = levels[hand]
            kicker = np.uint64(hands.cards[0, hand] ^ hands.cards[1, hand]) ^ held  # its other card
            row, copy = totals[level], pairs.weight[held, kicker]
            part = row[ALL] - row[a] - row[b] + _against(level, levels, pairs, a, b) + copy
            if kicker != other:
                paid[hand] -= (
                    part - row[kicker] + copy + _against(level, levels, pairs, other, kicker)
                )
            elif held == a:  # the hand of both own cards comes up twice
                paid[hand] -= part


@step
def _count_rivers(
    hands: Hands,
    levels: Rows,
    worst: int,
    villain: Villain,
    pairs: _Pairs,
    pool: Any,
    shared: int,
    weights: Any,
) -> None:
    """Make each of the villain's hands weigh as many times as it has rivers."""
    for cell in range(np.uint64((worst + 1) * COLUMNS)):
        weights[cell] *= np.uint32(len(pool))
    every = 0
    for river in pool:
        a, b = _two_cards(river ^ shared)
        weigh(hands, levels, villain, pairs.hand[a, b], pairs.weight[a, b])  # it goes twice below
        every |= river ^ shared
    while every:
        card, rivers = lowest_bit(every), 0
        for river in pool:
            rivers += river >> card & 1
        holders = villain.holders[card]
        for place in range(holders[0]):
            hand = holders[np.uint64(place + 1)]
            weigh(hands, levels, villain, hand, -rivers * villain.now[hand])
        every &= every - 1


@kernel
def pool_rivers(
    rules: HoldemRules,
    ranking: Ranking,
    hands: Hands,
    villains: Villains,
    rivers: NDArray[np.int64],
    sums: NDArray[np.float64],
) -> None:
    """Add to `sums[row, 0, hand]` the weight that the hand meets on each river, times its equity.

    `rivers` has three lines: whole boards, the row of each, and how many boards each stands for.
    A row's boards must follow one another, and those of one class should too.
    """
    count, order = len(hands.masks), blank_order(hands.masks)
    all_holders, holders = list_holders(hands, int64(0)), list_holders(hands, hands.first_held)
    bands, levels = blank_bands(int64(0), count), order.levels
    numbers, weights = _list_pairs(hands, bands.weights)
    tables = empty((2, MOST_LEVELS, COLUMNS), np.int64)  # the weights by level, and their totals
    now, paid = empty(count, np.int64), zeros(count, np.int64)
    flat = tables.reshape(2, -1)
    boards, worst, stop = rivers[0], 0, 0
    while stop < len(boards):
        start, (stop, shared) = stop, _find_pool(rivers, stop)
        row, times = rivers[1, start], rivers[2, start]
        if not start or row != rivers[1, start - 1]:
            bands = in_bands(hands, villains, row)
            if count_bits(villains.boards[row]) < 5:  # a lone river is no pool
                numbers, weights = _list_pairs(hands, bands.weights)
        if not start or board_class(boards[start]) != board_class(boards[start - 1]):
            worst = find_levels(rules, ranking, boards[start], count, order)
        for band in range(len(bands.weights)):
            villain = Villain(bands.weights[band], now, tables[0], tables[1], holders)
            start_class(hands, levels, worst, villain, shared)
            run_totals(villain, worst)
            if stop - start > 1:
                pool, pairs = boards[start:stop], _Pairs(numbers, weights[band])
                for river in pool:
                    _give_back(hands, levels, tables[1], pairs, all_holders, river ^ shared, paid)
                _count_rivers(hands, levels, worst, villain, pairs, pool, shared, flat[0])
                run_totals(villain, worst)
            look_up(hands, levels, flat[1], paid)
            pay(hands, bands, band, paid, stop - start, shared, times / 2, sums[row, 0])
