"""Two sets of weighted Omaha hands, combined hand by hand without listing them."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np

from equity.ranges.notation.weights import MIN_WEIGHT
from equity.ranges.omaha.grid import Cells
from equity.ranges.omaha.handsets import Layers, check_size, from_layers
from evaluator.games import Game


def combine(first: Cells, second: Cells, weigh: Callable[[Any, Any], Any], game: Game) -> Cells:
    """Each hand gets `weigh` of its two weights, which is given arrays. A missing hand has 0."""
    ours, theirs = _by_row(first), _by_row(second)
    rows, pairs, codes = [], [], []
    for row in ours.keys() | theirs.keys():
        others = [*theirs[row], (0.0, -1)]  # and then whatever is left
        unmatched = sum([bits for _, bits in theirs[row]]) & ~sum([bits for _, bits in ours[row]])
        for weight, left in [*ours[row], (0.0, unmatched)]:
            for other, bits in others:
                if not left:
                    break
                if both := left & bits:
                    rows.append(row)
                    pairs.append((weight, other))
                    codes.append(both)
                    left ^= both
    layers: Layers = defaultdict(int)
    weights = weigh(*np.array(pairs).reshape(-1, 2).T).tolist()
    for row, weight, bits in zip(rows, weights, codes, strict=True):
        if weight >= MIN_WEIGHT:
            layers[row, weight] |= bits
    check_size(layers, game)
    return from_layers(layers, game.hole_cards)


def _by_row(cells: Cells) -> dict[int, list[tuple[float, int]]]:
    found = defaultdict(list)
    for row, weight, bits in zip(
        cells.rows.tolist(), cells.weights.tolist(), cells.bits, strict=True
    ):
        found[row].append((weight, int.from_bytes(bits.tobytes(), "little")))
    return found
