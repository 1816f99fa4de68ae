"""The multiway sweep's kernel: on each runout, go up through the levels of two or three ranges.

Any other seats hold one deal after another. Their cards are dead to the sweep, and the hands that
are worse than their best are passed at once, since those win nothing.

Count a hand's own level at a fraction t of its weight, and what opposes the hand is a polynomial
in t. Its coefficients are the weights of the deals in which it ties with no other range, with one,
and with two. They follow from the values at 0, at 1 and, where all three have that level, at 1/2.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.details import CHANCE, SHARE, TIE, WIN
from equity.engine.exact.multiway.passed_hands import (
    Passed,
    forget,
    noise,
    nothing_passed,
    oppose,
    pass_hands,
)
from equity.engine.exact.sweep.hand_order import MOST_LEVELS, blank_order, find_levels
from equity.engine.pot import SPLITS
from evaluator.compiler.bits import count_bits, int64, lowest_bit
from evaluator.compiler.buffers import empty
from evaluator.compiler.jit import inline, kernel, step
from evaluator.compiler.lanes import Rows
from evaluator.ranking import Ranking, category_of
from evaluator.rules import HoldemRules

SUMS = SHARE + 1  # as in `Details`, but with shares in parts of `POT`


class _Table(NamedTuple):
    """All seats' hands in one list, with the swept seats last."""

    masks: NDArray[np.int64]
    cards: NDArray[np.uint8]  # two rows
    weights: NDArray[np.float64]
    swept: NDArray[np.int64]  # where each swept seat's hands start, and then their end
    sums: NDArray[np.float64]  # [hand], on this runout


class _Sorted(NamedTuple):
    """Each swept seat's hands, from its best level to its worst."""

    hands: NDArray[np.uint16]  # their places in the table
    cards: NDArray[np.uint8]
    weights: NDArray[np.float64]
    opposing: NDArray[np.float64]  # [value of t, hand]
    ends: NDArray[np.uint16]  # [seat, level]: where that level ends


@inline
def _between(ranked: _Sorted, seat: int, best: int, worst: int) -> range:
    """A seat's hands of these levels, and of those between."""
    return range(np.uint64(ranked.ends[seat, best - 1]), np.uint64(ranked.ends[seat, worst]))


@step
def _sort(table: _Table, levels: Rows, used: int, worst: int, ranked: _Sorted) -> None:
    """Sort each swept seat's hands by counting those of each level.

    Hands that cannot be dealt get level 0, and none gets a level past `worst`.
    """
    for seat in range(len(ranked.ends)):
        ends, start = ranked.ends[seat], table.swept[seat]
        hands = range(np.uint64(start), np.uint64(table.swept[seat + 1]))
        for level in range(worst + 2):
            ends[level] = 0
        for hand in hands:
            ends[_level(table, levels, hand, used, worst) + np.uint64(1)] += 1
        for level in range(worst + 1):
            start += ends[level]
            ends[level] = start
        for hand in hands:
            level = _level(table, levels, hand, used, worst)
            at = ends[level]
            ends[level] += 1
            ranked.hands[at], ranked.weights[at] = hand, table.weights[hand]
            ranked.cards[0, at], ranked.cards[1, at] = table.cards[0, hand], table.cards[1, hand]


@inline
def _level(table: _Table, levels: Rows, hand: Any, used: int, worst: int) -> Any:
    is_free = (table.masks[hand] & used == 0) & (table.weights[hand] > 0)
    return np.uint64(min(int64(levels[hand]), worst) * is_free)


@step
def _weigh(ranked: _Sorted, passed: Passed, seat: int, hands: range) -> float:
    """The weight of the deals of these hands with the other seats' hands so far.

    Each hand's own part is left in the first row of `opposing`.
    """
    opposing, total, zero = ranked.opposing[0], 0.0, noise(passed, seat)
    oppose(passed, seat, hands, ranked.cards, opposing)
    for hand in hands:
        opposing[hand] *= ranked.weights[hand] * (opposing[hand] > zero)
        total += opposing[hand]
    return total


@step
def _climb(
    ranked: _Sorted, passed: Passed, best: int, rivals: int, weight: float, sums: Any
) -> Any:
    """Pay and pass each level from `best` up. `rivals` of the dealt hands are on level `best`.

    Returns the weight of the deals in which a range ties with them, and a rival's share of those.
    """
    (places, cards, weights, opposing, ends), tied, share = ranked, 0.0, 0.0
    for level in range(best, 0, -1):
        holding = 0  # a bit for each seat that has this level
        for seat in range(len(ends)):
            holding |= (ends[seat, level] > ends[seat, level - 1]) << seat
        # Take the polynomial's value at one point for each such seat, passing their hands between.
        points = count_bits(holding)
        for point in range(points):
            for seat in range(len(ends)):
                if holding >> seat & 1:
                    oppose(
                        passed, seat, _between(ranked, seat, level, level), cards, opposing[point]
                    )
            for seat in range(len(ends) if point == 0 or point + 1 < points else 0):
                if holding >> seat & 1:
                    hands, part = _between(ranked, seat, level, level), 0.5 if points == 3 else 1.0
                    pass_hands(passed, seat, hands, cards, weights, part)
        alone, two_ways, three_ways = SPLITS[rivals + 1], SPLITS[rivals + 2], SPLITS[rivals + 3]
        for seat in range(len(ends) if points else 0):
            zero = noise(passed, seat)
            for hand in _between(ranked, seat, level, level):
                # `below` is its constant, `one` its term in t and `both` its term in t squared.
                own, below = weight * weights[hand], opposing[0, hand]
                more = opposing[np.uint64(points - 1), hand] - below
                both = 2 * more - 4 * (opposing[1, hand] - below) if points == 3 else 0.0
                below = own * below if below > zero else 0.0
                one, both = (own * (more - both), own * both) if more > zero else (0.0, 0.0)
                sums[places[hand], np.uint64(TIE if rivals else WIN)] += below
                sums[places[hand], TIE] += one + both
                sums[places[hand], SHARE] += below * alone + one * two_ways + both * three_ways
                if rivals:  # a deal in which several ranges tie comes up once for each
                    tied += below + one / 2 + both / 3
                    share += below * alone + one * (two_ways / 2) + both * (three_ways / 3)
        rivals = 0
    return tied, share


@step
def _begin(
    table: _Table, ranked: _Sorted, passed: Passed, levels: Rows, used: int, beaten: int
) -> float:
    """Pass the hands from the level `beaten` down. Returns the weight of their deals."""
    _sort(table, levels, used, beaten, ranked)
    for seat in range(len(ranked.ends)):
        hands = _between(ranked, seat, beaten, beaten)
        pass_hands(passed, seat, hands, ranked.cards, ranked.weights, 1.0)
    return _weigh(ranked, passed, int64(0), _between(ranked, 0, beaten, beaten))


@inline
def _end(ranked: _Sorted, passed: Passed, beaten: int) -> None:
    for seat in range(len(ranked.ends)):
        forget(passed, seat, _between(ranked, seat, 1, beaten), ranked.cards)


@inline
def _dealt(table: _Table, picks: Any) -> tuple[int, float]:
    used, weight = 0, 1.0
    for at in range(len(picks)):
        used, weight = used | table.masks[picks[at]], weight * table.weights[picks[at]]
    return used, weight


@step
def _sweep(
    table: _Table,
    ranked: _Sorted,
    passed: Passed,
    levels: Rows,
    worst: int,
    runout: int,
    picks: Any,
    detailed: bool,
) -> None:
    used, weight = _dealt(table, picks)
    sums, best, rivals, chance = table.sums, worst, int64(0), 0.0
    if used & runout:
        return
    for at in range(len(picks)):
        best = min(best, int64(levels[picks[at]]))
    for at in range(len(picks)):
        rivals += levels[picks[at]] == best
    below = weight * _begin(table, ranked, passed, levels, used | runout, best + 1)
    tied, share = _climb(ranked, passed, best, rivals, weight, sums)
    for seat in range(len(ranked.ends) * detailed):
        hands = _between(ranked, seat, 1, best + 1)
        chance = weight * _weigh(ranked, passed, seat, hands)
        for hand in hands:
            sums[ranked.hands[hand], CHANCE] += weight * ranked.opposing[0, hand]
    _end(ranked, passed, best + 1)
    for at in range(len(picks)):
        sums[picks[at], CHANCE] += chance
        if levels[picks[at]] == best:
            sums[picks[at], WIN if rivals == 1 else TIE] += below
            sums[picks[at], TIE] += tied
            sums[picks[at], SHARE] += below * SPLITS[rivals] + share


@step
def _close(sums: Any, hands: range, majors: Rows, totals: Any, by_hand: Any) -> None:
    """Move a seat's sums on one runout into the tables."""
    chance = won = tied = paid = 0.0
    for hand in hands:
        chance, won = chance + sums[hand, CHANCE], won + sums[hand, WIN]
        tied, paid = tied + sums[hand, TIE], paid + sums[hand, SHARE]
        for column in range(SUMS if len(by_hand) else 0):
            by_hand[hand, np.uint64(category_of(majors[hand])), column] += sums[hand, column]
        for column in range(SUMS):
            sums[hand, column] = 0.0
    totals[CHANCE], totals[WIN], totals[TIE], totals[SHARE] = chance, won, tied, paid


@kernel
def sweep_multiway(
    rules: HoldemRules,
    ranking: Ranking,
    board: int,
    runouts: NDArray[np.int64],
    masks: NDArray[np.int64],
    weights: NDArray[np.float64],
    starts: NDArray[np.int64],
    picks: NDArray[np.int64],
    counting: bool,
    sums: NDArray[np.float64],
    by_runout: NDArray[np.float64],
    by_hand: NDArray[np.float64],
) -> int:
    """Fill `by_runout[seat, runout]` and, if it has rows, `by_hand[hand, category]`.

    `sums` is a row of zeros for each hand. Returns the ways to deal the hands, if `counting`.
    """
    count, seats, order = len(masks), len(starts) - 1, blank_order(masks)
    swept, cards = seats - picks.shape[1], empty((2, count), np.uint8)
    held = empty(count, np.float64)
    table = _Table(masks, cards, held, starts[picks.shape[1] :], sums)
    ranked = _Sorted(
        empty(count, np.uint16),
        empty((2, count), np.uint8),
        empty(count, np.float64),
        empty((3, count), np.float64),
        empty((swept, MOST_LEVELS + 3), np.uint16),
    )
    passed, dealt, detailed = nothing_passed(swept), 0, len(by_hand) > 0
    for hand in range(count):
        cards[0, hand] = lowest_bit(masks[hand])
        cards[1, hand] = lowest_bit(masks[hand] & masks[hand] - 1)
        held[hand] = order.levels[hand] = 1
    for deal in range(len(picks) * counting):  # with every weight 1, on one level
        used = _dealt(table, picks[deal])[0]
        dealt += int(_begin(table, ranked, passed, order.levels, used, int64(1)))
        _end(ranked, passed, int64(1))
    for hand in range(count):
        held[hand] = weights[hand]
    for at in range(len(runouts)):
        worst = find_levels(rules, ranking, board | runouts[at], count, order)
        for deal in range(len(picks)):
            _sweep(table, ranked, passed, order.levels, worst, runouts[at], picks[deal], detailed)
        for seat in range(seats):
            hands = range(np.uint64(starts[seat]), np.uint64(starts[seat + 1]))
            _close(table.sums, hands, order.strengths[0], by_runout[seat, at], by_hand)
    return dealt
