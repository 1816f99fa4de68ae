"""After the flop: some dealt hands against a whole range, whose hands lie side by side in lanes.

A block of the range is scored once on each class of runouts, and then meets one deal of the
other seats after another. Each lane counts the runouts on which its hand beats, ties and loses
to the best of them. Those counts are whole numbers, and the weights come in only at the end.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.exact.enumeration.leaders import (
    LEADERS,
    LOW_LEADERS,
    Others,
    find_leaders,
    led_by,
    no_others,
    score_seat,
)
from equity.engine.exact.enumeration.range_block import (
    Block,
    empty_block,
    fill_block,
    meet,
    rule_out,
    score_block,
)
from equity.engine.exact.enumeration.runout_classes import (
    KINDS,
    ROWS,
    Classes,
    count_ways,
    list_classes,
    most_classes,
)
from equity.engine.pot import WEIGHT, pay, sum_up_boards, winners
from equity.engine.tallies import ALL_WEIGHT, COLUMNS
from evaluator.compiler.bits import count_bits, int64, lowest_bit
from evaluator.compiler.buffers import empty, zeros
from evaluator.compiler.jit import allocating, inline, kernel, step
from evaluator.compiler.lanes import WIDTH, Rows, lanes_set, load, store, without
from evaluator.rules import Rules
from evaluator.scoring import has_low

# A spot is a row: its board, the cards left to deal, where its range lies, then its known hands.
BOARD, LIVE, START, STOP, KNOWN = range(5)
DEALT = ALL_WEIGHT + 1  # a column of a tally's last row: the ways to deal the hands


class _Runouts(NamedTuple):
    classes: Classes
    rows: Rows  # their list
    boards: Rows


class _Deals(NamedTuple):
    """As in `deals.Deals`."""

    hands: NDArray[np.int64]
    weights: NDArray[np.float64]
    picks: NDArray[np.int64]
    times: NDArray[np.int64]


@inline
def _settle(
    rules: Rules, classes: int, size: int, block: Block, best: Rows, weight: float, tally: Any
) -> None:
    """Take the classes by who leads in them, so that each set of winners is paid once."""
    own = 1 << len(tally) - 2  # the range's bit: it has the last seat, before the overall row
    for first in range(0, classes, WIDTH):
        while lanes_set(load(best, (LEADERS, first))):
            at = first + lowest_bit(lanes_set(load(best, (LEADERS, first))))
            lead = int64(best[LEADERS, at]), int64(best[LOW_LEADERS, at])
            for low_outcome in range(3 if has_low(rules) else 1):
                low = winners(lead[1], low_outcome, own) if has_low(rules) else 0
                found = meet(rules, classes, lead, low_outcome, size, block, best)
                for outcome in range(3):
                    pay(winners(lead[0], outcome, own), low, weight * found[outcome], tally)
            for lane in range(first, classes, WIDTH):
                done = led_by(best, lane, lead)
                store(best, (LEADERS, lane), without(load(best, (LEADERS, lane)), done))


@step
def _meet_deals(
    rules: Rules,
    spot: Any,
    deals: _Deals,
    runouts: _Runouts,
    size: int,
    block: Block,
    others: Others,
    tally: Any,
) -> None:
    (hands, weights, picks, times), (classes, rows, boards) = deals, runouts
    known, overall, is_counted = len(spot) - KNOWN, tally[len(tally) - 1], False
    for deal in range(len(picks)):
        dealt, weight = int64(0), 1.0
        for seat in range(picks.shape[1]):
            pick = np.uint64(picks[deal, seat])
            dealt, weight = dealt | hands[pick], weight * weights[pick]
        if not weight or dealt & ~spot[LIVE]:
            continue
        for seat in range(len(others.masks)):
            hand = spot[KNOWN + seat] if seat < known else hands[picks[deal, seat - known]]
            if hand != others.masks[seat]:
                score_seat(rules, boards, classes.size, seat, hand, others)
        if count_bits(spot[BOARD]) < 5 or not is_counted:
            count_ways(classes, rows, dealt, size, block.left, block.ways)
        find_leaders(rules, classes.size, others)
        overall[DEALT] += times[deal] * rule_out(dealt, size, block)
        _settle(rules, classes.size, size, block, others.best, weight * times[deal], tally)
        is_counted = True


@kernel
def count_against(
    rules: Rules,
    spots: NDArray[np.int64],
    hands: NDArray[np.int64],
    weights: NDArray[np.float64],
    picks: NDArray[np.int64],
    times: NDArray[np.int64],
) -> NDArray[np.float64]:
    """A tally for each spot: of its known hands, the seats of `picks`, and then the range."""
    hole_cards = count_bits(hands[0] if len(hands) else spots[0, KNOWN])
    return count_spots(rules, hole_cards, spots, hands, weights, picks, times)


@allocating
def count_spots(
    rules: Rules, hole_cards: int, spots: Any, hands: Any, weights: Any, picks: Any, times: Any
) -> NDArray[np.float64]:
    seats, to_come = spots.shape[1] - KNOWN + picks.shape[1], int64(0)
    for row in range(len(spots)):
        to_come = max(to_come, 5 - count_bits(spots[row, BOARD]))
    room, deals = most_classes(to_come), _Deals(hands, weights, picks, times)
    lanes = int64(32 if to_come == 2 else 256)  # so that a block fits the CPU's nearest caches
    block = empty_block(rules, hole_cards, room, lanes)
    others = no_others(rules, seats, hole_cards, room)
    kinds, rows = empty(KINDS, np.int64), empty((ROWS, room), np.uint16)
    boards = empty((WEIGHT, room), np.uint16)
    tallies = zeros((len(spots), seats + 2, COLUMNS), np.float64)
    for row in range(len(spots)):
        spot, tally = spots[row], tallies[row]
        classes = list_classes(spot[BOARD], spot[LIVE], kinds, rows)
        sum_up_boards(rows, classes.size, boards)
        for seat in range(seats):
            others.masks[seat] = 0
        runouts, start = _Runouts(classes, rows, boards), spot[START]
        while start < spot[STOP]:
            size, start = fill_block(classes, spot[LIVE], start, spot[STOP], hands, weights, block)
            score_block(rules, boards, classes.size, size, block)
            _meet_deals(rules, spot, deals, runouts, size, block, others, tally)
    return tallies
