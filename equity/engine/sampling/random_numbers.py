"""Random numbers for kernels: SplitMix64, whose n-th output is a hash of `start + n * STEP`.

Each block of deals has streams of its own, so a seed means the same at any thread count.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from evaluator.compiler.bits import count_bits, int64, scale
from evaluator.compiler.buffers import empty
from evaluator.compiler.jit import inline, kernel

BLOCK = 256  # sets of hands that are dealt abreast
HANDS, BOARDS, POOLS = range(3)  # a block's streams

STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST, _SECOND = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


@inline
def mix(state: Any) -> Any:
    state = (state ^ state >> np.uint64(30)) * _FIRST
    state = (state ^ state >> np.uint64(27)) * _SECOND
    return state ^ state >> np.uint64(31)


@inline
def stream(seed: Any, block: int, purpose: int) -> Any:
    return mix(mix(seed + STEP) + np.uint64(3 * block + purpose) * STEP)


@inline
def fraction(bits: Any) -> Any:
    """A float from 0 up to, but not including, 1, made of the top 53 bits."""
    return np.int64(bits >> np.uint64(11)) * 2.0**-53


@inline
def any_cards(free: int, count: int, state: Any) -> tuple[int, Any]:
    """The mask of `count` cards drawn from `free`, and the generator's new state."""
    cards = 0
    while count_bits(cards) < count:
        state += STEP
        bits = int64(mix(state))
        # Each six bits name a card. One that is not free, or is drawn already, adds nothing.
        for at in range(0, 60, 6):
            cards |= int64(count_bits(cards) < count) << (bits >> at & 63) & free
    return cards, state


@kernel
def alias_table(
    hands: NDArray[np.int64], weights: NDArray[np.float64], starts: NDArray[np.int64]
) -> NDArray[np.int64]:
    """Walker's alias tables for the lists between `starts`: rows of cut-off, hand, other hand."""
    table = empty((len(hands), 3), np.int64)
    fill = empty(len(hands), np.float64)
    short = empty(len(hands), np.int64)
    for part in range(len(starts) - 1):
        start, stop = starts[part], starts[part + 1]
        total, waiting = 0.0, 0
        for row in range(start, stop):
            total += weights[row]
        for row in range(start, stop):
            table[row, 0], table[row, 1], table[row, 2] = 0, hands[row], hands[row]
            fill[row] = weights[row] / total * (stop - start)
            short[waiting] = row
            waiting += fill[row] < 1
        for tall in range(start, stop):
            while waiting and fill[tall] > 1:
                row = short[waiting - 1]
                table[row, 0], table[row, 2] = int(fill[row] * 2.0**62), hands[tall]
                fill[tall] -= 1 - fill[row]
                if fill[tall] < 1:
                    short[waiting - 1] = tall
                else:
                    waiting -= 1
    return table


@inline
def from_row(table: NDArray[np.int64], row: Any, bits: Any) -> Any:
    """One of the two hands in a row of an alias table."""
    return table[row, np.uint64(1 + (np.int64(bits >> np.uint64(2)) >= table[row, 0]))]


@inline
def draw(table: NDArray[np.int64], start: int, stop: int, bits: Any) -> Any:
    """A hand from one list of an alias table, by its weight."""
    # `bits * size` wraps to the fraction that choosing the row left over, which picks within it.
    size = np.uint64(stop - start)
    return from_row(table, np.uint64(start) + scale(bits, size), bits * size)
