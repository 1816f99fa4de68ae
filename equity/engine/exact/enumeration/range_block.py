"""A block of a range's hands, side by side in lanes, and how it fares against the leaders."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.exact.enumeration.leaders import (
    LOW,
    MAJOR,
    MINOR,
    compare,
    keep_strength,
    led_by,
)
from equity.engine.exact.enumeration.runout_classes import KINDS, Classes, count_kinds, hold_card
from equity.engine.pot import AHEAD, BEHIND, LEVEL
from evaluator.compiler.bits import lowest_bit
from evaluator.compiler.buffers import empty
from evaluator.compiler.floats import weigh
from evaluator.compiler.jit import allocating, inline, step
from evaluator.compiler.lanes import WIDTH, Rows, lanes_set, load, spread, store
from evaluator.rules import Rules
from evaluator.scoring import has_low
from evaluator.scoring.board import pack, spread_board


class Block(NamedTuple):
    """Some hands of the range."""

    masks: NDArray[np.int64]
    weights: NDArray[np.float64]
    now: NDArray[np.float64]  # each weight, or 0 while the other seats hold one of its cards
    holes: Rows  # [card, hand], packed
    strengths: Rows  # [half, class, hand]
    left: Rows  # [kind, hand]
    ways: Rows  # [class, hand]
    counts: Rows  # [outcome, hand]


@allocating
def empty_block(rules: Rules, hole_cards: int, classes: int, lanes: int) -> Block:
    halves = LOW + has_low(rules)
    by_class = empty((halves + 1, classes, lanes), np.uint16)
    return Block(
        empty(lanes, np.int64),
        empty(lanes, np.float64),
        empty(lanes, np.float64),
        empty((hole_cards, lanes), np.uint16),
        by_class[:halves],
        empty((KINDS, lanes), np.uint16),
        by_class[halves],
        empty((3, lanes), np.uint16),
    )


@step
def fill_block(
    classes: Classes, live: int, start: int, stop: int, hands: Any, weights: Any, block: Block
) -> tuple[int, int]:
    """Take hands that the seen cards leave. Returns their number, and where to go on from."""
    size = 0
    while start < stop and size < len(block.masks):
        if weights[start]:
            block.masks[size], block.weights[size] = hands[start], weights[start]
            size += hands[start] & ~live == 0
        start += 1
    for hand in range(size, (size + 7) // 8 * 8):
        block.now[hand] = 0.0
    count_kinds(classes, live, size, block.left)
    for hand in range(size):
        mask = block.masks[hand]
        for row in range(len(block.holes)):
            block.holes[row, hand] = pack(lowest_bit(mask))
            hold_card(classes, lowest_bit(mask), hand, block.left)
            mask &= mask - 1
    return size, start


@step
def score_block(rules: Rules, boards: Rows, classes: int, size: int, block: Block) -> None:
    for lane in range(0, size, WIDTH):
        for at in range(classes):
            board = spread_board(boards, at)
            keep_strength(rules, board, block.holes, lane, block.strengths, (at, lane))


@inline
def rule_out(dealt: int, size: int, block: Block) -> int:
    """Take the weight from hands that clash with these cards. Returns how many are left."""
    free = 0
    for hand in range(size):
        fits = block.masks[hand] & dealt == 0
        block.now[hand] = block.weights[hand] if fits else 0.0
        free += fits
    return free


@inline
def meet(
    rules: Rules, classes: int, lead: Any, low_outcome: int, size: int, block: Block, best: Rows
) -> tuple[float, float, float]:
    """The weight with which the block beats, ties and loses, in the classes with these leaders."""
    for lane in range(0, size, WIDTH):
        won = tied = played = spread(0)
        for first in range(0, classes, WIDTH):
            members = lanes_set(led_by(best, first, lead))
            while members:
                at = np.uint64(first + lowest_bit(members))
                members &= members - 1
                ways = load(block.ways, (at, lane))
                if has_low(rules):
                    low, rival = load(block.strengths, (LOW, at, lane)), best[LOW, at]
                    ways &= (low > rival, low == rival, low < rival)[low_outcome]
                major = load(block.strengths, (MAJOR, at, lane))
                minor = load(block.strengths, (MINOR, at, lane))
                beats, ties = compare(major, minor, best[MAJOR, at], best[MINOR, at])
                won, tied, played = won + (ways & beats), tied + (ways & ties), played + ways
        for outcome, lanes in enumerate((won, tied, played - won - tied)):
            store(block.counts, (outcome, lane), lanes)
    now, counts, eights = block.now, block.counts, (size + 7) // 8
    return (
        weigh(now, counts[AHEAD], eights),
        weigh(now, counts[LEVEL], eights),
        weigh(now, counts[BEHIND], eights),
    )
