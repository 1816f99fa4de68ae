"""The villain's weights on one board, of any sizes, as *bands* of whole numbers.

Whole numbers lose nothing when the hands that hold a card are subtracted. Each of the hero's hands
is paid in its own *unit*, which is that of the heaviest band that it meets. Its sums therefore
neither overflow nor vanish, even if it blocks all but the lightest hands.
"""

from math import frexp, ldexp
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.exact.by_combo.running_totals import Hands, hands_from
from evaluator.compiler.bits import int64
from evaluator.compiler.buffers import empty, zeros
from evaluator.compiler.jit import allocating, kernel, step

# A band's unit is a power of two, so that integers and float32 weights are kept exactly.
_DEPTH = 2.0**-15  # a band runs from this part of its unit up to twice the unit
_WHOLE = 2.0**46  # the unit as a whole number, at which the totals of a pool fit 63 bits
_MOST_BANDS = 132  # that float64 has room for


class Villains(NamedTuple):
    """Some rows that each have a board and a range, and what `in_bands` finds for them."""

    boards: NDArray[np.int64]
    weights: NDArray[np.float64]  # [row, combo]. A lone row serves every board
    combos: NDArray[np.int64]  # of the `Hands`
    met: NDArray[np.float64]  # [row, hand]: the weight that can be dealt beside it, in its unit
    units: NDArray[np.float64]  # [row, hand], or 0 if there is no such weight


class Bands(NamedTuple):
    """One row's, by [band, hand]."""

    weights: NDArray[np.int64]
    worth: NDArray[np.float64]  # of a whole number of the band, in the hand's own unit


@allocating
def blank_bands(count: int, hands: int) -> Bands:
    return Bands(empty((count, hands), np.int64), empty((count, hands), np.float64))


@allocating
def _band_units(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """From the heaviest. Positive floats are in the order of their bits, which compare faster."""
    units, count, bits = empty(_MOST_BANDS, np.float64), 0, weights.view(np.int64)
    limit = np.float64(np.inf).view(np.int64)
    while True:
        heaviest = 0
        for hand in range(len(bits)):
            heaviest = max(heaviest, bits[hand] * (bits[hand] < limit))
        if not heaviest:
            return units[:count]
        units[count] = ldexp(0.5, frexp(int64(heaviest).view(np.float64))[1])
        limit, count = np.float64(units[count] * _DEPTH).view(np.int64), count + 1


@step
def _take_band(unit: float, left: Any, whole: Any) -> None:
    """Move a band out of the weights that are left."""
    for hand in range(len(left)):
        taken = left[hand] if left[hand] >= unit * _DEPTH else 0.0
        whole[hand] = int64(taken / unit * _WHOLE + 0.5)
        left[hand] -= taken


@step
def _meet_band(hands: Hands, whole: Any, board: int, by_card: Any, found: Any) -> None:
    """The band's weight beside each hand: all of it, less the totals of the hand's two cards."""
    overall = 0
    for card in range(len(by_card)):
        by_card[card] = 0
    for hand in hands_from(hands, hands.first_held):
        weight, first, second = whole[hand], hands.cards[0, hand], hands.cards[1, hand]
        by_card[first] += weight
        by_card[second] += weight
        overall += weight
    for hand in range(len(whole)):
        blocked = by_card[hands.cards[0, hand]] + by_card[hands.cards[1, hand]] - whole[hand]
        found[hand] = (overall - blocked) * (hands.masks[hand] & board == 0)


@step
def _price_band(unit: float, found: Any, worth: Any, met: Any, units: Any) -> None:
    for hand in range(len(found)):
        own = units[hand] if units[hand] > unit else unit
        worth[hand] = each = unit / own / _WHOLE
        met[hand] += each * found[hand]
        units[hand] = own if found[hand] else units[hand]


@allocating
def in_bands(hands: Hands, villains: Villains, row: int) -> Bands:
    """It also fills the row's `met` and `units`."""
    count, board = len(hands.masks), villains.boards[row]
    given, left = villains.weights[min(row, len(villains.weights) - 1)], zeros(count, np.float64)
    for hand in hands_from(hands, hands.first_held):
        left[hand] = given[np.uint64(villains.combos[hand])] * (hands.masks[hand] & board == 0)
    units = _band_units(left)
    bands = blank_bands(len(units), count)
    by_card, found = empty(52, np.int64), empty(count, np.int64)
    for band, unit in enumerate(units):
        _take_band(unit, left, bands.weights[band])
        _meet_band(hands, bands.weights[band], board, by_card, found)
        _price_band(unit, found, bands.worth[band], villains.met[row], villains.units[row])
    return bands


@kernel
def weigh_villains(hands: Hands, villains: Villains) -> None:
    """Fill `met` and `units` alone."""
    for row in range(len(villains.boards)):
        in_bands(hands, villains, row)
