"""The weight of the ways to deal two or three ranges, by inclusion and exclusion.

Each seat's hands so far are a symmetric matrix, with the weight of the hand (x, y) in row x and
column y. To find what opposes one hand, strike its two cards from the other seats' matrices, A
and B. The pairs of their hands that share no card then weigh

    total(A) total(B) - sum over cards c of row(A, c) row(B, c) + sum over hands h of A[h] B[h]

since the middle sum takes away the pairs that share a card, and a hand paired with itself twice.
Striking is a subtraction of two rows, and the last sum is kept running, overall and by card.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evaluator.compiler.buffers import zeros
from evaluator.compiler.floats import dot_of_remainders
from evaluator.compiler.jit import allocating, inline, step

_ALL, _COLUMNS = 52, 56  # a row and a column for each card, then one for their sums, then padding
_NOISE = 2.0**-44  # of the product of the totals: what rounding can leave of a weight that is zero


class Passed(NamedTuple):
    matrices: NDArray[np.float64]  # [seat, card, card], and in the last row each card's sum
    totals: NDArray[np.float64]  # [seat]
    twins: NDArray[np.float64]  # [seat, card]: the last sum above, for the other two seats


@allocating
def nothing_passed(seats: int) -> Passed:
    matrices = zeros((seats, _ALL + 1, _COLUMNS), np.float64)
    return Passed(matrices, zeros(seats, np.float64), zeros((seats, _COLUMNS), np.float64))


@inline
def _others(seat: int) -> tuple[Any, Any]:
    """The other two of three seats, the lower first."""
    return np.uint64(seat == 0), np.uint64(2 - (seat == 2))


@inline
def pass_hands(
    passed: Passed, seat: int, hands: range, cards: Any, weights: Any, part: float
) -> None:
    """Add that part of the weights of some hands."""
    (matrices, totals, twins), (first, second) = passed, _others(seat)
    own, total, with_first, with_second = matrices[seat], 0.0, 0.0, 0.0
    for hand in hands:
        x, y, weight = cards[0, hand], cards[1, hand], weights[hand] * part
        own[x, y] = own[y, x] = own[x, y] + weight
        own[_ALL, x] += weight
        own[_ALL, y] += weight
        total += weight
        if len(totals) == 3:
            with_first += _add_twins(twins[second], x, y, weight * matrices[first, x, y])
            with_second += _add_twins(twins[first], x, y, weight * matrices[second, x, y])
    totals[seat] += total
    if len(totals) == 3:
        twins[second, _ALL] += with_first
        twins[first, _ALL] += with_second


@inline
def _add_twins(twins: Any, x: Any, y: Any, weight: float) -> float:
    twins[x] += weight
    twins[y] += weight
    return weight


@inline
def oppose(passed: Passed, seat: int, hands: range, cards: Any, opposing: Any) -> None:
    """For each of a seat's hands, the weight of the other seats' deals that leave it."""
    matrices, totals, twins = passed
    if len(totals) == 2:
        other, total = matrices[1 - seat], totals[1 - seat]
        for hand in hands:
            x, y = cards[0, hand], cards[1, hand]
            opposing[hand] = total - other[_ALL, x] - other[_ALL, y] + other[x, y]
        return
    first, second = _others(seat)
    a, b, shared = matrices[first], matrices[second], twins[seat]
    for hand in hands:
        x, y = cards[0, hand], cards[1, hand]
        # The hands that hold just one of the two cards, which are struck as columns too.
        a_x, a_y = a[_ALL, x] - a[x, y], a[_ALL, y] - a[x, y]
        b_x, b_y = b[_ALL, x] - b[x, y], b[_ALL, y] - b[x, y]
        pairs = (totals[first] - a_x - a[_ALL, y]) * (totals[second] - b_x - b[_ALL, y])
        sharing = dot_of_remainders((a[_ALL], a[x], a[y]), (b[_ALL], b[x], b[y]), _COLUMNS)
        same = shared[_ALL] - shared[x] - shared[y] + a[x, y] * b[x, y]
        opposing[hand] = pairs - (sharing - a_x * b_x - a_y * b_y) + same


@inline
def noise(passed: Passed, seat: int) -> float:
    """A figure from `oppose` that is no larger than this is zero."""
    bound = _NOISE
    for other in range(len(passed.totals)):
        bound *= 1.0 if other == seat else passed.totals[other]
    return bound


@step
def forget(passed: Passed, seat: int, hands: range, cards: Any) -> None:
    """Clear a seat. `hands` must take in all that it has passed."""
    own = passed.matrices[seat]
    for hand in hands:
        x, y = cards[0, hand], cards[1, hand]
        own[x, y] = own[y, x] = 0.0
    for column in range(_COLUMNS):
        own[_ALL, column] = passed.twins[seat, column] = 0.0
    passed.totals[seat] = 0.0
