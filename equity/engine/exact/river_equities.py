"""The kernels that find each hand's equity against a range, river by river.

They keep the villain's weights as the sweep does. Counting a win twice and a tie once keeps those
whole, and then one row of totals for each level says what a hand of that level is paid.

Where only sums are wanted, the rivers of one class are *pooled*: their totals are added up, and
each hand is looked up once. The few hands that one of the rivers rules out give its part back.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.exact.hand_order import MOST_LEVELS, blank_order, board_class, find_levels
from equity.engine.exact.running_totals import (
    ALL,
    COLUMNS,
    Hands,
    Villain,
    deal,
    list_holders,
    start_class,
)
from evaluator.compiler.bits import add_row, int64, lowest_bit
from evaluator.compiler.buffers import aligned
from evaluator.compiler.jit import inline, kernel, step
from evaluator.compiler.lanes import Rows
from evaluator.ranking import Ranking
from evaluator.rules import HoldemRules

_MOST_POOLED = 16  # the runouts of two ranks
HEAVIEST = 2.0**47  # of the villain's whole weights, so that a pool's totals fit 63 bits
_EDGE = 1e-9  # of a bin, so that rounding never drops an equity on its edge into the one below


class _Hero(NamedTuple):
    holders: NDArray[np.uint16]  # as the villain's
    rows: Rows  # where each hand's level starts in the flattened totals
    found: NDArray[np.int64]  # what each is paid so far, in whole weights


@step
def _run_totals(villain: Villain, worst: int) -> None:
    """By level, twice the weight that is worse plus the weight that ties. Level 0 beats all."""
    at, pays = villain.at, villain.upto
    for column in range(COLUMNS):
        pays[worst, column] = at[worst, column]
    for below in range(worst):
        level = np.uint64(worst - below)
        above = level - np.uint64(1)
        add_row(pays[above], pays[level], at[level], COLUMNS)
        add_row(pays[above], pays[above], at[above], COLUMNS)


@inline
def _unblocked(hands: Hands, hand: Any, totals: Any, row: Any) -> Any:
    first, second = hands.cards[0, hand], hands.cards[1, hand]
    return totals[row + ALL] - totals[row + first] - totals[row + second]


@step
def _pool(
    hands: Hands, hero: _Hero, villain: Villain, worst: int, cards: int, totals: Any, pool: Any
) -> None:
    """Add a river's totals to the pool. `cards` are those that some of its other rivers lack."""
    for level in range(np.uint64(worst + 1)):
        add_row(pool[level], pool[level], villain.upto[level], COLUMNS)
    done = 0
    while cards:
        holders = hero.holders[lowest_bit(cards)]
        for place in range(holders[0]):
            hand = holders[np.uint64(place + 1)]
            if not hands.masks[hand] & done:
                part = _unblocked(hands, hand, totals, hero.rows[hand]) + villain.weights[hand]
                hero.found[hand] -= part
        done |= cards & -cards
        cards &= cards - 1


@step
def _pay(
    hands: Hands,
    hero: _Hero,
    totals: Any,
    own: Any,
    copies: int,
    board: int,
    scale: float,
    sums: Any,
) -> None:
    """The villain's copy of a hand has both its cards, and so is taken away once too often."""
    found = hero.found
    for hand in range(len(found)):
        found[hand] += _unblocked(hands, hand, totals, hero.rows[hand])
    for hand in range(len(found)):
        is_dealt = hands.masks[hand] & board == 0
        sums[hand] += scale * ((found[hand] + copies * own[hand]) * is_dealt)
        found[hand] = 0


@step
def _record(met: Any, paid: Any, sums: Any, histograms: Any) -> None:
    """Move one river's figures into the sums and the bins."""
    bins = histograms.shape[1]
    for hand in range(len(met)):
        equity = paid[hand] / met[hand] if met[hand] > 0 else 0.0
        sums[0, hand] += paid[hand]
        sums[1, hand] += paid[hand] * equity
        paid[hand] = min(equity * bins + _EDGE, bins - 1)
    for hand in range(len(met)):
        histograms[hand, np.uint32(paid[hand])] += met[hand]
        met[hand] = paid[hand] = 0.0


@step
def _end_of_pool(rivers: NDArray[np.int64], start: int, most: int) -> int:
    """A pool's rivers have one class and one row, and each stands for as many."""
    stop, last = start + 1, min(start + most, rivers.shape[1])
    while stop < last and board_class(rivers[0, stop]) == board_class(rivers[0, start]):
        if rivers[1, stop] != rivers[1, start] or rivers[2, stop] != rivers[2, start]:
            break
        stop += 1
    return stop


@kernel
def sum_rivers(
    rules: HoldemRules,
    ranking: Ranking,
    hands: Hands,
    rivers: NDArray[np.int64],
    sums: NDArray[np.float64],
    histograms: NDArray[np.float64],
) -> None:
    """For the first seat's hands, add up the villain's weight that they meet on each river.

    `sums[row, 0]` gets it times the hand's equity there. If there are bins, `sums[row, 1]` gets it
    times the square, and `histograms[row, hand]` gets it in the equity's bin.

    `rivers` has three lines: whole boards, the row of each, and how many boards each stands for.
    Boards of one class should follow one another.
    """
    order, holders, held = blank_order(hands.masks), list_holders(hands), sums.shape[2]
    count, sides, levels = len(hands.masks), len(hands.heroes), order.levels
    tables = aligned(sides + 2, MOST_LEVELS, COLUMNS, np.int64)
    pays, pool, now = tables[sides], tables[sides + 1], np.empty((sides, count), np.int64)
    hero = _Hero(holders[0], np.empty(held, np.uint16), np.zeros(held, np.int64))
    best = _Hero(holders[0], np.zeros(held, np.uint16), hero.found)
    met, paid, binned = np.zeros(held), np.zeros(held), histograms.shape[2] > 0
    boards, worst, stop = rivers[0], 0, 0
    while stop < len(boards):
        start, stop = stop, _end_of_pool(rivers, stop, 1 if binned else _MOST_POOLED)
        board, row, pooled = boards[start], rivers[1, start], stop - start
        is_new = not start or board_class(board) != board_class(boards[start - 1])
        if is_new:
            worst = find_levels(rules, ranking, board, count, order)
            for hand in range(held):
                hero.rows[hand] = levels[hand] * COLUMNS
        for at in range(start, stop):
            board &= boards[at]
        for side in range(sides):
            weights = hands.villain_weights[side]
            villain = Villain(weights, now[side], tables[side], pays, holders[1])
            if is_new:
                start_class(hands, levels, worst, villain, 1, boards[start])
            if pooled > 1:
                pool[: worst + 1] = 0
            for at in range(start, stop):
                if at > start or not is_new:
                    deal(hands, levels, villain, boards[at - 1], boards[at])
                _run_totals(villain, worst)
                if pooled > 1:
                    _pool(hands, hero, villain, worst, boards[at] ^ board, pays.ravel(), pool)
            totals = (pool if pooled > 1 else pays).ravel()
            scale = hands.hero_weights[side, 0] * rivers[2, start] / 2
            _pay(
                hands, hero, totals, weights, pooled, board, scale, paid if binned else sums[row, 0]
            )
            if binned:
                _pay(hands, best, totals, weights, int64(2), board, scale, met)
        if binned:
            _record(met, paid, sums[row], histograms[row])


@kernel
def weigh_villain(hands: Hands, boards: NDArray[np.int64]) -> NDArray[np.float64]:
    """By [board, hand of the first seat]: the villain's weight that can be dealt beside both."""
    met, totals = np.zeros((len(boards), hands.spans[0, 1])), np.empty(COLUMNS, np.int64)
    best = _Hero(
        np.empty((0, 0), np.uint16),
        np.zeros(met.shape[1], np.uint16),
        np.zeros(met.shape[1], np.int64),
    )
    for row, board in enumerate(boards):
        for side, weights in enumerate(hands.villain_weights):
            totals[:] = whole = 0
            for hand in range(np.uint64(hands.spans[1, 0]), np.uint64(hands.spans[1, 1])):
                weight = weights[hand] * (hands.masks[hand] & board == 0)
                totals[hands.cards[0, hand]] += weight
                totals[hands.cards[1, hand]] += weight
                whole += weight
            totals[ALL] = whole
            _pay(
                hands, best, totals, weights, int64(1), board, hands.hero_weights[side, 0], met[row]
            )
    return met
