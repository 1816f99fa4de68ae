"""The best of some dealt hands on each class of runouts, and which seats hold it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evaluator.compiler.bits import int64, lowest_bit
from evaluator.compiler.buffers import empty
from evaluator.compiler.jit import allocating, inline
from evaluator.compiler.lanes import WIDTH, Lanes, Rows, load, spread, store, where, without
from evaluator.rules import Rules
from evaluator.scoring import has_low, score
from evaluator.scoring.board import Board, load_board, pack
from evaluator.scoring.low import score_low

MAJOR, MINOR, LOW, LEADERS, LOW_LEADERS = range(5)
_SIGN = 0x8000  # flipped in a major half, since `>` is signed


class Others(NamedTuple):
    """The hands that the range is up against."""

    masks: NDArray[np.int64]  # of those last scored
    holes: Rows  # one hand's packed cards, in every lane
    strengths: Rows  # [half, seat, class]
    best: Rows  # [half, class], and then a bit for each seat that has the best high, and low


@allocating
def no_others(rules: Rules, seats: int, hole_cards: int, classes: int) -> Others:
    return Others(
        empty(seats, np.int64),
        empty((hole_cards, WIDTH), np.uint16),
        empty((LOW + has_low(rules), seats, classes), np.uint16),
        empty((LOW_LEADERS + 1, classes + WIDTH), np.uint16),
    )


@inline
def keep_strength(rules: Rules, board: Board, holes: Rows, lane: int, rows: Rows, at: Any) -> None:
    """Score a register of hands, and store each half of their strengths at `rows[half, *at]`."""
    major, minor = score(rules, board, holes, lane, 7)
    store(rows, (MAJOR, at[0], at[1]), major ^ _SIGN)
    store(rows, (MINOR, at[0], at[1]), minor)
    if has_low(rules):
        store(rows, (LOW, at[0], at[1]), score_low(rules, board, holes, lane, 0)[1])


@inline
def compare(major: Lanes, minor: Lanes, rival_major: Any, rival_minor: Any) -> tuple[Lanes, Lanes]:
    """Where a hand beats its rival, and where it ties."""
    level = major == rival_major
    return (major > rival_major) | level & (minor > rival_minor), level & (minor == rival_minor)


@inline
def score_seat(
    rules: Rules, boards: Rows, classes: int, seat: int, hand: int, others: Others
) -> None:
    others.masks[seat] = hand
    for row in range(len(others.holes)):
        store(others.holes, (row, 0), pack(lowest_bit(hand)))
        hand &= hand - 1
    for lane in range(0, classes, WIDTH):
        board = load_board(boards, lane)
        keep_strength(rules, board, others.holes, int64(0), others.strengths, (seat, lane))


@inline
def find_leaders(rules: Rules, classes: int, others: Others) -> None:
    strengths, best = others.strengths, others.best
    for lane in range(0, classes, WIDTH):
        best_major = spread(_SIGN)
        best_minor = best_low = leaders = low_leaders = spread(0)
        for seat in range(len(others.masks)):
            major = load(strengths, (MAJOR, seat, lane))
            minor = load(strengths, (MINOR, seat, lane))
            beats, ties = compare(major, minor, best_major, best_minor)
            best_major = where(beats, major, best_major)
            best_minor = where(beats, minor, best_minor)
            leaders = without(leaders, beats) | (beats | ties) & 1 << seat
            if has_low(rules):
                low = load(strengths, (LOW, seat, lane))
                beats, ties = low > best_low, (low == best_low) & (low > 0)
                best_low = where(beats, low, best_low)
                low_leaders = without(low_leaders, beats) | (beats | ties) & 1 << seat
        for row, lanes in enumerate((best_major, best_minor, best_low, leaders, low_leaders)):
            store(best, (row, lane), lanes)
    store(best, (LEADERS, classes), 0)


@inline
def led_by(best: Rows, lane: int, lead: tuple[int, int]) -> Lanes:
    """Where just these seats lead. `lead` flags those with the best high, and the best low."""
    high, low = lead
    return (load(best, (LEADERS, lane)) == high) & (load(best, (LOW_LEADERS, lane)) == low)
