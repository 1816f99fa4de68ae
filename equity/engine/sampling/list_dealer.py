"""Deal from lists of hands: every seat draws by weight, and a clash starts the deal again."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.engine.sampling.random_numbers import BLOCK, HANDS, STEP, alias_table, draw, mix, stream
from equity.engine.seats import Seat
from evaluator.compiler.bits import int64, scale
from evaluator.compiler.jit import kernel


def plan(seats: list[Seat]) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.bool_]]:
    """The alias tables, where each seat's starts, and which seats weigh all their hands alike."""
    hands, weights = (np.concatenate(column) for column in zip(*seats, strict=True))
    starts = np.cumsum([0] + [seat.size for seat in seats])
    even = np.array([np.ptp(seat.weights) == 0 for seat in seats])
    return alias_table(hands, weights, starts), starts, even


@kernel
def deal(
    table: NDArray[np.int64],
    starts: NDArray[np.int64],
    even: NDArray[np.bool_],
    seed: Any,
    first_block: int,
    most_tries: int,
    hands: NDArray[np.int64],
) -> int:
    """Each step is a loop of its own, so that those which can become vector code do."""
    seats = hands.shape[1]
    drawn = np.empty((seats, BLOCK), np.int64)
    bits, alive = np.empty(BLOCK, np.uint64), np.empty(BLOCK, np.uint64)
    used, clashes = np.empty(BLOCK, np.int64), np.empty(BLOCK, np.int64)
    tries = 0
    for block in range(len(hands)):
        state = stream(seed, first_block + block, HANDS)
        dealt = 0
        while dealt < BLOCK:
            count = (BLOCK - dealt + 31) // 32 * 32
            tries += count
            if tries > most_tries:
                return -1
            for lane in range(count):
                used[lane] = clashes[lane] = 0
            for seat in range(seats):
                start, stop = starts[seat], starts[seat + 1]
                for lane in range(count):
                    state += STEP
                    bits[lane] = mix(state)
                if even[seat]:
                    for lane in range(count):
                        row = np.uint64(start) + scale(bits[lane], np.uint64(stop - start))
                        drawn[seat, lane] = table[row, 1]
                else:
                    for lane in range(count):
                        drawn[seat, lane] = draw(table, start, stop, bits[lane])
                for lane in range(count):
                    clashes[lane] |= used[lane] & drawn[seat, lane]
                    used[lane] |= drawn[seat, lane]
            kept = np.uint64(0)
            for lane in range(count):
                alive[kept] = lane
                kept += np.uint64(clashes[lane] == 0)
            count = min(int64(kept), BLOCK - dealt)
            for seat in range(seats):
                for lane in range(count):
                    hands[block, seat, np.uint64(dealt + lane)] = drawn[seat, alive[lane]]
            dealt += count
    return tries
