"""Deal from lists of hands: every seat draws by weight, and a clash starts the deal again.

Each seat has a *point*, a fraction that moves on by an irrational stride with every try. Scrambled,
the points give independent deals. As they are, they give *balanced* ones, which go through each
list evenly. Every balanced deal still has its true chance: a block's first is found from fresh
random points, and going on to the next that has no clash maps such points one to one on each other.
"""

from math import isqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.sampling.random_numbers import (
    BLOCK,
    HANDS,
    STEP,
    alias_table,
    from_row,
    mix,
    stream,
)
from equity.engine.seats import Seat
from evaluator.compiler.bits import count_bits, int64, scale
from evaluator.compiler.buffers import empty
from evaluator.compiler.jit import inline, kernel, step

_BATCH = 200  # tries that go abreast
# The fractions of square roots that no simple ratio comes near, as odd parts of 2**64.
_STRIDES = np.array(
    [isqrt(n << 128) % 2**64 | 1 for n in (2, 3, 5, 7, 13, 6, 19, 21, 22, 31)], np.uint64
)


class Plan(NamedTuple):
    hands: NDArray[np.int64]  # of all seats
    table: NDArray[np.int64]  # their alias tables
    starts: NDArray[np.int64]  # of each seat's part
    even: NDArray[np.bool_]  # which seats weigh all their hands alike


def plan(seats: list[Seat]) -> Plan:
    hands, weights = (np.concatenate(column) for column in zip(*seats, strict=True))
    starts = np.cumsum([0] + [seat.size for seat in seats])
    even = np.array([np.ptp(seat.weights) == 0 for seat in seats])
    return Plan(hands, alias_table(hands, weights, starts), starts, even)


@inline
def _draw(
    plan: Plan, seat: int, balanced: bool, point: Any, count: int, drawn: NDArray[np.int64]
) -> Any:
    """Draw a seat's hands, and add their cards to the last row. Returns the next point."""
    start, stride, even = np.uint64(plan.starts[seat]), _STRIDES[seat], plan.even[seat]
    size = np.uint64(plan.starts[seat + 1]) - start
    for lane in range(count):
        row = start + scale(point if balanced else mix(point), size)
        hand = plan.hands[row] if even else from_row(plan.table, row, mix(point) * size)
        drawn[seat, lane] = hand
        drawn[-1, lane] |= hand
        point += stride
    return point


@step
def _keep(drawn: NDArray[np.int64], lanes: Any, hands: NDArray[np.int64]) -> None:
    for at in range(len(lanes)):
        hands[at] = drawn[lanes[at]]


@kernel
def deal(
    plan: Plan,
    balanced: bool,
    seed: Any,
    first_block: int,
    most_tries: int,
    hands: NDArray[np.int64],
) -> int:
    seats = hands.shape[1]
    cards = 0
    for seat in range(seats):
        cards += count_bits(plan.hands[plan.starts[seat]])
    drawn = empty((seats + 1, _BATCH), np.int64)
    points, alive = empty(seats, np.uint64), empty(_BATCH, np.uint64)
    tries = 0
    for block in range(len(hands)):
        state = stream(seed, first_block + block, HANDS)
        dealt = 0
        while dealt < BLOCK:
            count = 1
            if dealt:  # about as many as the block still needs, which has no effect on its deals
                count = min(_BATCH, 8 + (BLOCK - dealt) * tries // (block * BLOCK + dealt))
            tries += count
            if tries > most_tries:
                return -1
            for lane in range(count):
                drawn[seats, lane] = 0
            for seat in range(seats):
                state += STEP
                point = points[seat] if dealt else mix(state)
                points[seat] = _draw(plan, seat, balanced, point, count, drawn)
            # A try has no clash if its hands together have as many cards as they have apart.
            kept = np.uint64(0)
            for lane in range(count):
                alive[kept] = lane
                kept += np.uint64(count_bits(drawn[seats, lane]) == cards)
            count = min(int64(kept), BLOCK - dealt)
            for seat in range(seats):
                _keep(drawn[seat], alive[:count], hands[block, seat, dealt:])
            dealt += count
    return tries
