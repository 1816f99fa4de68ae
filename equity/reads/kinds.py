"""Kernels that sort the combos on a board into kinds, and place each kind within a range.

Combos of one kind have the same rank and the same draws, so the model is asked once for them all.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.ranges.combos import COMBOS, COUNT
from evaluator.compiler.bits import count_bits
from evaluator.compiler.buffers import empty, zeros
from evaluator.compiler.jit import inline, kernel
from evaluator.masks import CLUBS

DRAWS = 7  # a bit each: three to a flush, and then those that `by_rank` gives
SCALES = 3
# A kind's place among all hands, its draws, and its place in a range.
FEATURES = SCALES + DRAWS + SCALES


@inline
def _flush_draws(high: Any, low: Any, board: int) -> int:
    """Bits for a flush draw, the nut flush draw and a backdoor. `board` is a mask."""
    held, found = 1 << high | 1 << low, 0
    for card in high, low:
        suit = CLUBS << (card & 3)
        length = count_bits((board | held) & suit)
        if length == 4:
            found |= 1 if (suit & ~board) >> (card + 1) else 3
        elif length == 3 and count_bits(board) == 3:
            found |= 4
    return found


@kernel
def deal_combos(board: NDArray[np.uint8], unblocked: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """A row for each combo that is not blocked: its cards, and then the board."""
    rows, free = empty((COUNT, 2 + len(board)), np.uint8), 0
    for combo in range(COUNT):
        rows[free, 0], rows[free, 1] = COMBOS[combo, 0], COMBOS[combo, 1]
        for at in range(len(board)):
            rows[free, 2 + at] = board[at]
        free += unblocked[combo]
    return rows[:free]


@kernel
def sort_combos(
    board: int, ranks: NDArray[np.int16], by_rank: NDArray[np.uint8], kinds: NDArray[np.intp]
) -> NDArray[np.intp]:
    """Fill in the kind of each combo that is not blocked. Only those are in `ranks`.

    Returns, for each kind, `level << DRAWS | draws`. Level 0 is the best rank on the board.
    """
    seen = zeros(ranks.max() // 64 + 1, np.int64)
    for rank in ranks:
        seen[rank >> 6] |= 1 << (rank & 63)
    before = zeros(len(seen) + 1, np.int64)
    for word in range(len(seen)):
        before[word + 1] = before[word] + count_bits(seen[word])
    numbers = zeros(before[-1] << DRAWS, np.int16)  # of each key's kind, from 1
    keys, count, free = empty(COUNT, np.intp), 0, 0
    for combo in range(COUNT):
        high, low = np.int64(COMBOS[combo, 0]), np.int64(COMBOS[combo, 1])
        if board & (1 << high | 1 << low):
            continue
        word, bit = ranks[free] >> 6, ranks[free] & 63
        key = (before[word] + count_bits(seen[word] & ~(-1 << bit))) << DRAWS
        if count_bits(board) < 5:
            key |= by_rank[combo] << 3 | _flush_draws(high, low, board)
        if not numbers[key]:
            keys[count] = key
            numbers[key] = count = count + 1
        kinds[combo], free = numbers[key] - 1, free + 1
    return keys[:count]


@kernel
def place_kinds(
    keys: NDArray[np.intp],
    kinds: NDArray[np.intp],
    unblocked: NDArray[np.bool_],
    weights: NDArray[np.float64],
    scales: NDArray[np.float32],
) -> None:
    """Fill `scales`, by [scale, kind], from the share of a range that each kind beats.

    The first scale runs from -2 to 2. The others stretch each end, where small differences matter.
    """
    levels = (keys.max() >> DRAWS) + 1
    by_kind, by_level, total = zeros(len(keys), np.float64), zeros((4, levels), np.float64), 1e-300
    for combo in range(COUNT):
        by_kind[np.uintp(kinds[combo])] += weights[combo] * unblocked[combo]
    for kind in range(len(keys)):
        by_level[3, keys[kind] >> DRAWS] += by_kind[kind]
        total += by_kind[kind]
    better = 0.0
    for level in range(levels):
        share = 1 - (better + by_level[3, level] / 2) / total  # ties count half
        better += by_level[3, level]
        by_level[0, level] = 4 * share - 2
        by_level[1, level] = -np.log(1.005 - share) - 1
        by_level[2, level] = 2 * np.exp(-8 * share)
    for scale in range(SCALES):
        for kind in range(len(keys)):
            scales[scale, kind] = by_level[scale, keys[kind] >> DRAWS]
