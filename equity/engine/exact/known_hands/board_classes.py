"""Known hands before the flop: the boards, listed by class.

A board that can give nobody a flush matters by its ranks alone, so each multiset of five ranks
stands for all such boards. On any other, one suit matters, and the other cards again by rank
alone, or not at all if they let nobody fill up: then only flushes compete.
"""

from math import comb
from typing import Any

import numpy as np

from equity.engine.pot import WEIGHT
from evaluator.compiler.bits import count_bits, lowest_bit
from evaluator.compiler.jit import inline, step
from evaluator.compiler.lanes import WIDTH, Rows, lanes_set, load, spread, store, without
from evaluator.masks import CLUBS
from evaluator.scoring.board import Board, store_board

MOST_CLASSES = 6240  # 6,175 multisets of ranks, and padding
# A list of multisets is laid out as boards are. Then come three rows for each suit: how many of
# its boards have no card off that suit, one, and two.
_OFF_SUIT = WEIGHT + 1
ROWS = _OFF_SUIT + 12

_CHOOSE = np.array([[comb(n, k) for k in range(5)] for n in range(5)], np.uint16)


@inline
def most_off_suit(hands: Any, suit: int) -> int:
    """How many cards of a board can be off this suit with a flush still possible; -1 if none is."""
    held = 0
    for seat in range(len(hands)):
        held = max(held, count_bits(hands[seat] & CLUBS << suit))
    return -1 if held < 2 < count_bits(hands[0]) else min(held, 2)


@inline
def held_ranks(hands: Any) -> tuple[int, int]:
    """The ranks that any hand holds, and that any holds twice."""
    held = pockets = 0
    for seat in range(len(hands)):
        hand, own = hands[seat], 0
        while hand:
            rank = 1 << (lowest_bit(hand) >> 2)
            pockets |= own & rank
            own |= rank
            hand &= hand - 1
        held |= own
    return held, pockets


@inline
def likeness(masks: Any, suit: int) -> int:
    """How many suits lie in the masks just as this one does; 0 if a lower one stands for it."""
    alike = 0
    for other in range(4):
        differences = 0
        for at in range(len(masks)):
            differences |= (masks[at] >> suit ^ masks[at] >> other) & CLUBS
        if not differences and other < suit:
            return 0
        alike += not differences
    return alike


@step
def list_ranks(cards: int, most: int, off_suit: Any, lists: Rows, counts: Any) -> None:
    """List the multisets of ranks in `cards`, of each size up to `most`, with their weights.

    For each suit, boards with up to `off_suit[suit]` cards off it are counted too.
    """
    for size in range(most + 1):
        counts[size] = size == 0
    for row in range(ROWS):
        lists[0, row, 0] = row == WEIGHT or (row >= _OFF_SUIT and (row - _OFF_SUIT) % 3 == 0)
    for rank in range(13):
        suits = cards >> 4 * rank & 15
        for size in range(most, 0, -1):
            for copies in range(1, min(size, count_bits(suits)) + 1):
                old, new = lists[size - copies], lists[size]
                count, at = counts[size - copies], counts[size]
                for row in range(4):
                    added = (row < copies) << rank
                    for lane in range(0, count, WIDTH):
                        store(new, (row, at + lane), load(old, (row, lane)) | added)
                ways = _CHOOSE[count_bits(suits), copies]
                for lane in range(0, count, WIDTH):
                    store(new, (WEIGHT, at + lane), load(old, (WEIGHT, lane)) * ways)
                for suit in range(len(off_suit)):
                    others, first = count_bits(suits & ~(1 << suit)), _OFF_SUIT + 3 * suit
                    for off in range(off_suit[suit] + 1):
                        rest = off - copies  # off the suit before, if all the new cards are too
                        all_off = _CHOOSE[others, copies] * (rest >= 0)
                        one_on = _CHOOSE[others, copies - 1] * (suits >> suit & 1) * (rest >= -1)
                        for lane in range(0, count, WIDTH):
                            total = load(old, (first + max(rest, 0), lane)) * all_off
                            total += load(old, (first + max(rest + 1, 0), lane)) * one_on
                            store(new, (first + off, at + lane), total)
                counts[size] += count


@inline
def drop_flushes(boards: Rows, count: int, off_suit: Any) -> None:
    """Turn five-rank multisets into the boards on which no flush is possible."""
    for lane in range(0, count, WIDTH):
        weight = load(boards, (WEIGHT, lane))
        for suit in range(4):
            for off in range(off_suit[suit] + 1):
                weight -= load(boards, (_OFF_SUIT + 3 * suit + off, lane))
        store(boards, (WEIGHT, lane), weight)
        for row in range(4, WEIGHT):
            store(boards, (row, lane), 0)


@inline
def sift(
    suited: Rows, count: int, rest: Any, weight: int, holdings: Any, every: bool, kept: Rows
) -> int:
    """Copy to `kept` the suited sets on which the other ranks, `rest`, can matter.

    Those are the ones where someone may fill up, or `every` one. The others gain `weight`, as
    boards of their suited cards alone. Returns the number kept.
    """
    (once, twice), (held, pockets), found = rest, holdings, 0
    for lane in range(0, count, WIDTH):
        ranks = load(suited, (0, lane))
        pairs = ranks & once | twice
        sets = without((ranks | once) & pockets, pairs == 0)
        matters = (pairs & held | sets | ranks & twice | int(every)) != 0
        store(suited, (WEIGHT, lane), load(suited, (WEIGHT, lane)) + without(weight, matters))
        lanes = lanes_set(matters) & (1 << min(count - lane, WIDTH)) - 1
        while lanes:
            kept[0, np.uint64(found)] = suited[0, np.uint64(lane + lowest_bit(lanes))]
            found += 1
            lanes &= lanes - 1
    return found


@inline
def add_flushes(
    suited: Rows, count: int, suit: int, size: int, rest: Any, boards: Rows, at: int
) -> None:
    """Write a board for each set of `size` suited ranks, whose other ranks are `rest`."""
    once, twice = rest
    for lane in range(0, count, WIDTH):
        ranks = load(suited, (0, lane))
        repeats = ranks | once, ranks & once | twice, ranks & twice, spread(0)
        store_board(boards, at + lane, Board(*repeats, spread(suit << 13), ranks, spread(size)))
        store(boards, (WEIGHT, at + lane), load(suited, (WEIGHT, lane)))
