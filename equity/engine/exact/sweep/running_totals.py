"""The sweep's kernel.

Running totals of the villain's weight, from the best level down, overall and for each card, give
what beats any hand of the hero's: the overall total less the totals of its own two cards. Boards
of one class share their levels, and differ only by the few hands that their cards rule out.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.exact.sweep.hand_order import MOST_LEVELS, blank_order, board_class, find_levels
from evaluator.compiler.bits import add_row, lowest_bit
from evaluator.compiler.jit import allocating, inline, kernel, step
from evaluator.compiler.lanes import Rows
from evaluator.ranking import Ranking, category_of
from evaluator.rules import HoldemRules

ALL, COLUMNS = 52, 56  # a column for each card, then the overall total, then padding


class Hands(NamedTuple):
    """Both ranges in one list: the first one's alone, those in both, the second one's alone."""

    masks: NDArray[np.int64]
    cards: NDArray[np.uint8]  # two rows
    spans: NDArray[np.int64]  # [seat]: where its hands start and stop
    # A *side* takes one seat as the hero, against one band of the other's weights.
    heroes: NDArray[np.int64]  # [side]
    hero_weights: NDArray[np.float64]  # [side, hand]
    villain_weights: NDArray[np.int64]


class Villain(NamedTuple):
    weights: NDArray[np.int64]
    now: NDArray[np.int64]  # each hand's weight, or 0 while the runout rules it out
    at: NDArray[np.int64]  # [level, column]
    upto: NDArray[np.int64]  # the same, for that level or better
    holders: NDArray[np.uint16]  # [card]: how many of the hands have it, then which


@inline
def _span(hands: Hands, seat: int) -> range:
    return range(np.uint64(hands.spans[seat, 0]), np.uint64(hands.spans[seat, 1]))


@allocating
def list_holders(hands: Hands) -> NDArray[np.uint16]:
    """`Villain.holders`, for each seat."""
    holders = np.zeros((2, 52, 52), np.uint16)
    for seat in range(2):
        for hand in _span(hands, seat):
            for row in range(2):
                held = holders[seat, hands.cards[row, hand]]
                held[0] += 1
                held[held[0]] = hand
    return holders


@inline
def weigh(hands: Hands, levels: Rows, villain: Villain, hand: Any, change: int) -> None:
    """Change the weight of one of the villain's hands: overall, and for each of its cards."""
    level, first, second = levels[hand], hands.cards[0, hand], hands.cards[1, hand]
    villain.at[level, first] += change
    villain.at[level, second] += change
    villain.at[level, ALL] += change


@step
def start_class(
    hands: Hands, levels: Rows, worst: int, villain: Villain, seat: int, runout: int
) -> None:
    for level in range(worst + 1):
        for column in range(COLUMNS):
            villain.at[level, column] = 0
    for hand in _span(hands, seat):
        villain.now[hand] = weight = villain.weights[hand] * (hands.masks[hand] & runout == 0)
        weigh(hands, levels, villain, hand, weight)


@step
def deal(hands: Hands, levels: Rows, villain: Villain, before: int, runout: int) -> None:
    """Change the runout, and with it the villain's weight at each level."""
    changed = before ^ runout
    while changed:
        holders = villain.holders[lowest_bit(changed)]
        for place in range(holders[0]):
            hand = holders[np.uint64(place + 1)]
            weight = villain.weights[hand] * (hands.masks[hand] & runout == 0)
            weigh(hands, levels, villain, hand, weight - villain.now[hand])
            villain.now[hand] = weight
        changed &= changed - 1


@step
def _run_totals(villain: Villain, worst: int) -> None:
    for column in range(COLUMNS):
        villain.upto[0, column] = 0
    for level in range(worst):
        add_row(villain.upto[level + 1], villain.upto[level], villain.at[level + 1], COLUMNS)


@inline
def _unblocked(upto: Any, level: Any, first: int, second: int) -> Any:
    return upto[level, ALL] - upto[level, first] - upto[level, second]


@step
def _meet(
    hands: Hands, levels: Rows, worst: int, villain: Villain, side: int, runout: int, by_hand: Any
) -> tuple[float, float, float]:
    """The weight of the hero's wins, ties and losses, which `by_hand` gets too if it has rows."""
    wins = ties = losses = 0.0
    upto, weights = villain.upto, hands.hero_weights[side]
    for hand in _span(hands, hands.heroes[side]):
        if hands.masks[hand] & runout:
            continue
        level, first, second = levels[hand], hands.cards[0, hand], hands.cards[1, hand]
        better = _unblocked(upto, np.uint64(level - 1), first, second)
        no_worse = _unblocked(upto, level, first, second)
        won = weights[hand] * (_unblocked(upto, np.uint64(worst), first, second) - no_worse)
        # The villain's copy of this hand has both its cards, so it was taken away once too often.
        tied = weights[hand] * (no_worse - better + villain.weights[hand])
        lost = weights[hand] * better
        wins, ties, losses = wins + won, ties + tied, losses + lost
        if len(by_hand):
            by_hand[hand, 0] += won
            by_hand[hand, 1] += tied
            by_hand[hand, 2] += lost
    return wins, ties, losses


@step
def _close_class(hands: Hands, seat: int, majors: Rows, pending: Any, by_hand: Any) -> None:
    for hand in _span(hands, seat):
        category = np.uint64(category_of(majors[hand]))
        for outcome in range(3):
            by_hand[hand, category, outcome] += pending[hand, outcome]
            pending[hand, outcome] = 0


@kernel
def sweep_runouts(
    rules: HoldemRules,
    ranking: Ranking,
    hands: Hands,
    board: int,
    runouts: NDArray[np.int64],
    by_runout: NDArray[np.float64],
    by_hand: NDArray[np.float64],
) -> None:
    """Add up wins, ties and losses by [seat, runout] and by [seat, hand, category].

    The second table may have no hands, which saves the work.
    """
    order, detailed = blank_order(hands.masks), by_hand.shape[1] > 0
    count, levels = len(hands.masks), order.levels
    pending = np.zeros((by_hand.shape[1], 3))
    now, totals = np.empty(count, np.int64), np.empty((2, MOST_LEVELS, COLUMNS), np.int64)
    holders = list_holders(hands)
    start = stop = 0
    while stop < len(runouts):
        start, key = stop, board_class(board | runouts[stop])
        while stop < len(runouts) and board_class(board | runouts[stop]) == key:
            stop += 1
        worst = find_levels(rules, ranking, board | runouts[start], count, order)
        for side in range(len(hands.heroes)):
            seat = hands.heroes[side]
            villain = Villain(
                hands.villain_weights[side], now, totals[0], totals[1], holders[1 - seat]
            )
            start_class(hands, levels, worst, villain, 1 - seat, runouts[start])
            for at in range(start, stop):
                deal(hands, levels, villain, runouts[max(at - 1, start)], runouts[at])
                _run_totals(villain, worst)
                found = _meet(hands, levels, worst, villain, side, runouts[at], pending)
                for outcome in range(3):
                    by_runout[seat, at, outcome] += found[outcome]
            if detailed:
                _close_class(hands, seat, order.strengths[0], pending, by_hand[seat])
