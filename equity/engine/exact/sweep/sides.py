"""Two ranges as the sweep's kernels take them: one is the *hero*, and the other the *villain*.

The villain's weights are whole numbers, so that subtracting them loses nothing.
"""

from collections.abc import Iterator
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.seats import Seat
from evaluator.compiler.bits import int64
from evaluator.compiler.buffers import empty
from evaluator.compiler.jit import inline, kernel
from evaluator.compiler.subsets import add_to_subsets, alternating_sum, table_size

_BAND = 1e-5  # a weight below this part of the heaviest goes into a later band
_ALL_WEIGHT = 2.0**62  # the most that a band's whole weights may add up to
NO_TWIN = -1


class Side(NamedTuple):
    shape: tuple[int, ...]  # an item for each hole card, so that kernels are compiled for so many
    hero: NDArray[np.int64]  # masks
    hero_weights: NDArray[np.float64]
    twins: NDArray[np.int32]  # the place of the villain's copy of each of the hero's hands
    villain: NDArray[np.int64]
    villain_weights: NDArray[np.int64]


class Tables(NamedTuple):
    """The weight of the hero's outcomes, best first. Without details, the last two have no rows."""

    by_runout: NDArray[np.float64]
    by_category: NDArray[np.float64]
    by_hand: NDArray[np.float64]


def _bands(weights: NDArray[np.float64], unit: float) -> Iterator[tuple[float, NDArray[np.int64]]]:
    """Whole weights up to `unit` and their scale, in parts so that none is too small to round."""
    limit = inf
    while limit:
        whole = np.empty(len(weights), np.int64)
        heaviest, limit = _take_band(weights, limit, unit, whole).tolist()
        yield heaviest / unit, whole


@kernel
def _take_band(weights: Any, limit: float, unit: float, whole: Any) -> NDArray[np.float64]:
    """Of the weights up to `limit`. Returns the heaviest that it took, and that it left."""
    found = empty(2, np.float64)
    heaviest = left = 0.0
    for hand in range(len(weights)):
        heaviest = weights[hand] if heaviest < weights[hand] <= limit else heaviest
    for hand in range(len(weights)):
        weight, is_light = weights[hand], weights[hand] < heaviest * _BAND
        whole[hand] = 0 if is_light or weight > limit else int64(weight / heaviest * unit + 0.5)
        left = weight if is_light and weight > left else left
    found[0], found[1] = heaviest, left
    return found


def take_sides(hero: Seat, villain: Seat) -> tuple[list[tuple[float, Side]], int]:
    """A side for each band, with its scale, and the pairs of hands that have no card in common.

    Each seat's hands must be rising.
    """
    shape, twins = (0,) * int(hero.hands[0]).bit_count(), np.empty(hero.size, np.int32)
    counts = np.zeros(table_size(len(shape)), np.int64)
    pairs = _pair_up(shape, hero.hands, villain.hands, counts, twins)
    unit = _ALL_WEIGHT / 2 ** villain.size.bit_length()
    return [
        (scale, Side(shape, *hero, twins, villain.hands, whole))
        for scale, whole in _bands(villain.weights, unit)
    ], pairs


@inline
def twin_term(shape: Any, weight: Any) -> Any:
    """What an alternating sum lacks, since its table has no total for whole hands."""
    return -weight if len(shape) % 2 else weight


@inline
def twin_weight(side: Side, hand: Any) -> Any:
    twin = side.twins[hand]
    return side.villain_weights[np.uint64(max(twin, 0))] * (twin != NO_TWIN)


@kernel
def _pair_up(
    shape: Any, hero: NDArray[np.int64], villain: NDArray[np.int64], counts: Any, twins: Any
) -> int:
    for other in range(len(villain)):
        add_to_subsets(counts, shape, villain[other], 1)
    pairs = place = 0
    for hand in range(len(hero)):
        while place + 1 < len(villain) and villain[place] < hero[hand]:
            place += 1
        is_twin = villain[place] == hero[hand]
        twins[hand] = place if is_twin else NO_TWIN
        pairs += alternating_sum(counts, shape, hero[hand]) + twin_term(shape, int(is_twin))
    return pairs
