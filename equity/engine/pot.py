"""Score every seat and split the pot, for a row of deals at once or for a count of like deals."""

from typing import Any

import numpy as np

from equity.engine.tallies import ALL_WEIGHT, LOW_SHARES, POT, SHARES, TIES, WINS
from evaluator.compiler.bits import count_bits, int64, lowest_bit
from evaluator.compiler.jit import by_rules, inline, step
from evaluator.compiler.lanes import (
    WIDTH,
    Lanes,
    Rows,
    load,
    maximum,
    one_where,
    spread,
    store,
    where,
    without,
)
from evaluator.rules import HiLoRules, Rules, StudHiLoRules
from evaluator.scoring import score, score_low_half
from evaluator.scoring.board import Board, board_from_cards, load_board, store_board

# The planes of `shares`: each seat's whole share, its low part, and the majors being compared.
WHOLE, LOW, _MAJORS = range(3)
PLANES = 3
WEIGHT = 7  # the row after those of a `Board`: how many boards a lane stands for

SPLITS = np.array([POT // max(ways, 1) for ways in range(12)], np.uint16)  # by the ways
AHEAD, LEVEL, BEHIND = range(3)  # how a hand stands against the best of the others


@inline
def _keep_best(scores: Rows, row: int, seats: int, lane: int, best: Lanes) -> Lanes:
    """Mark the seats whose score is `best`. Returns the share of each."""
    tied = spread(0)
    for seat in range(seats):
        wins = load(scores, (row, seat, lane)) == best
        store(scores, (row, seat, lane), wins)
        tied += one_where(wins)
    share = spread(POT)
    for ways in range(2, seats + 1):
        share = where(tied == ways, SPLITS[ways], share)
    return share


@inline
def _halve(rules: Rules, board: Board, holes: Rows, at: int, lane: int, shares: Rows) -> None:
    """Where there is a low, move half the pot to it."""
    seats, best = len(holes), spread(0)
    for seat in range(seats):
        low = score_low_half(rules, board, holes[seat], at, 0)[1]
        store(shares, (LOW, seat, lane), low)
        best = maximum(best, low)
    no_low = best == 0
    share = without(_keep_best(shares, LOW, seats, lane, best) >> 1, no_low)
    for seat in range(seats):
        high, low = load(shares, (WHOLE, seat, lane)), load(shares, (LOW, seat, lane)) & share
        store(shares, (LOW, seat, lane), low)
        store(shares, (WHOLE, seat, lane), where(no_low, high, high >> 1) + low)


@inline
def _leave(rules: Rules, board: Board, holes: Rows, at: int, lane: int, shares: Rows) -> None:
    pass


_pay_low = by_rules({HiLoRules: _halve, StudHiLoRules: _halve}, otherwise=_leave)


@step
def sum_up_boards(cards: Rows, count: int, boards: Rows) -> None:
    for lane in range(0, count, WIDTH):
        store_board(boards, lane, board_from_cards(cards, lane))


@step
def showdown(rules: Rules, boards: Rows, holes: Rows, count: int, shares: Rows) -> None:
    """Set `shares[WHOLE, seat]`, and in hi/lo its `LOW` part, for the first `count` lanes.

    `holes[seat, card]` has a packed card for each board, or just one register that serves all.
    """
    seats = len(holes)
    stride = int(holes.shape[2] > WIDTH)
    for lane in range(0, count, WIDTH):
        board = load_board(boards, lane)
        best_major = best_minor = spread(0)
        for seat in range(seats):
            major, minor = score(rules, board, holes[seat], lane * stride, 7)
            store(shares, (_MAJORS, seat, 0), major)
            store(shares, (WHOLE, seat, lane), minor)
            best_major = maximum(best_major, major)
        for seat in range(seats):
            leads = load(shares, (_MAJORS, seat, 0)) == best_major
            # One more, so that a leader with no kickers still beats the other seats' 0.
            minor = (load(shares, (WHOLE, seat, lane)) + 1) & leads
            store(shares, (WHOLE, seat, lane), minor)
            best_minor = maximum(best_minor, minor)
        share = _keep_best(shares, WHOLE, seats, lane, best_minor)
        for seat in range(seats):
            store(shares, (WHOLE, seat, lane), load(shares, (WHOLE, seat, lane)) & share)
        _pay_low(rules, board, holes, lane * stride, lane, shares)


@inline
def winners(leaders: int, outcome: int, own: int) -> int:
    """A bit for each seat that wins, once the seat `own` has met the best of the others."""
    return own if outcome == AHEAD else leaders | own * (outcome == LEVEL and leaders != 0)


@step
def pay(high: int, low: int, weight: float, tally: Any) -> None:
    """Add deals of this weight to a tally. `high` and `low` flag the seats that win each half."""
    seats = len(tally) - 1
    # Where there is a low, each side has half the pot.
    high_part, low_part = SPLITS[count_bits(high)] >> (low != 0), SPLITS[count_bits(low)] >> 1
    tally[seats, ALL_WEIGHT] += weight
    paid = high | low
    while paid:
        seat = lowest_bit(paid)
        low_share = (low >> seat & 1) * int64(low_part)
        share = (high >> seat & 1) * int64(high_part) + low_share
        tally[seat, WINS if share == POT else TIES] += weight
        tally[seat, SHARES] += weight * share
        tally[seat, LOW_SHARES] += weight * low_share
        paid &= paid - 1
