"""Kernels that weigh a player's actions and cards as evidence of their style.

A *score* is the slope of a log likelihood along each part of a `PostflopStyle`, at a stranger's.
The *information* is the score's covariance, if the player does play as a stranger. A *tally* holds
the score, and then the information's lower triangle, row by row.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.ranges.combos import COUNT
from equity.reads.line import FOLD, RAISE
from evaluator.compiler.buffers import empty, zeros
from evaluator.compiler.jit import inline, kernel

TRAITS = 4
TERMS = TRAITS + TRAITS * (TRAITS + 1) // 2
_NONE = (0.0,) * TRAITS


@inline
def _row(table: Any, at: Any) -> Any:
    return table[at, 0], table[at, 1], table[at, 2], table[at, 3]


@inline
def _plus(one: Any, times: Any, other: Any) -> Any:
    """For scores as tuples, which stay in registers."""
    a, b, c, d = other
    return one[0] + times * a, one[1] + times * b, one[2] + times * c, one[3] + times * d


@inline
def _put(table: Any, at: Any, score: Any) -> None:
    table[at, 0], table[at, 1], table[at, 2], table[at, 3] = score


@inline
def _inform(tally: Any, score: Any, weight: float) -> None:
    at = TRAITS
    for row in range(TRAITS):
        for column in range(row + 1):
            tally[at] += weight * score[row] * score[column]
            at += 1


@kernel
def weigh_action(
    ordinary: NDArray[np.float32],
    expert: NDArray[np.float32],
    blend: float,
    weakness: NDArray[np.float32],
    taken: int,
    kinds: NDArray[np.intp],
    unblocked: NDArray[np.bool_],
    weights: NDArray[np.float64],
    scores: NDArray[np.float64],
    tally: NDArray[np.float64],
) -> None:
    """Add to `tally` the evidence of one action by a hidden hand, given the actions before it.

    The chances are by [outcome, kind]. The action is also taken into `weights`, which are the
    range, and `scores`, which by [combo, trait] are those of the line if that combo played it.
    """
    outcomes, count = ordinary.shape
    held = zeros(count, np.float64)  # sums by kind
    so_far = zeros((count, TRAITS), np.float64)  # and weighted
    for combo in range(COUNT):
        kind, weight = np.uintp(kinds[combo]), weights[combo] * unblocked[combo]
        held[kind] += weight
        _put(so_far, kind, _plus(_row(so_far, kind), weight, _row(scores, combo)))
    chances, bets = empty((outcomes, count), np.float64), zeros(count, np.float64)
    for outcome in range(outcomes):
        for at in range(count):
            chances[outcome, at] = (1 - blend) * ordinary[outcome, at] + blend * expert[outcome, at]
            bets[at] += chances[outcome, at] * (outcome >= RAISE)
    masses = zeros(outcomes, np.float64)  # of the range after each
    means = zeros((outcomes, TRAITS), np.float64)
    own, before, whole = empty((count, TRAITS), np.float64), _NONE, 0.0
    for outcome in range(outcomes):
        mass, total = 0.0, _NONE
        for at in range(count if chances[outcome, 0] else 0):
            chance, gap = chances[outcome, at], float(expert[outcome, at] - ordinary[outcome, at])
            bet, fold = (outcome >= RAISE) - bets[at], (outcome == FOLD) - chances[FOLD, at]
            slopes = gap, chance * bet, chance * bet * weakness[at], chance * fold
            mass += held[at] * chance
            total = _plus(_plus(total, chance, _row(so_far, at)), held[at], slopes)
            if outcome == taken:
                _put(own, at, _plus(_NONE, 1 / chance, slopes))
        masses[outcome], before, whole = mass, _plus(before, 1.0, total), whole + mass
        _put(means, outcome, _plus(_NONE, 1 / mass if mass else 0.0, total))
    for outcome in range(outcomes):
        score = _plus(_row(means, outcome), -1 / whole, before)
        _inform(tally, score, masses[outcome] / whole)
        for trait in range(TRAITS if outcome == taken else 0):
            tally[trait] += score[trait]
    for combo in range(COUNT):
        kind = np.uintp(kinds[combo])
        weights[combo] *= chances[taken, kind] * unblocked[combo] / masses[taken]
        _put(scores, combo, _plus(_row(scores, combo), 1.0, _row(own, kind)))


@kernel
def weigh_combo(
    weights: NDArray[np.float64], scores: NDArray[np.float64], shown: int
) -> NDArray[np.float64]:
    """The tally of learning, after the actions, which combo took them."""
    whole, total, tally = 0.0, _NONE, zeros(TERMS, np.float64)
    for combo in range(COUNT):
        whole, total = whole + weights[combo], _plus(total, weights[combo], _row(scores, combo))
    for combo in range(COUNT):
        score = _plus(_row(scores, combo), -1 / whole, total)
        _inform(tally, score, weights[combo] / whole)
        for trait in range(TRAITS if combo == shown else 0):
            tally[trait] = score[trait]
    return tally
