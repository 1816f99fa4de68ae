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
from evaluator.compiler.jit import inline, kernel

TRAITS = 4
TERMS = TRAITS + TRAITS * (TRAITS + 1) // 2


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
    weights: NDArray[np.float64],
    scores: NDArray[np.float64],
    tally: NDArray[np.float64],
) -> None:
    """Add to `tally` the evidence of one action by a hidden hand, given the actions before it.

    The chances are by [outcome, kind]. The action is also taken into `weights`, which are the
    range, and `scores`, which by [combo, trait] are those of the line if that combo played it.
    """
    outcomes, count = ordinary.shape
    held = np.zeros((count, 1 + TRAITS))  # each kind's weight, and its weighted score so far
    for combo in range(COUNT):
        held[kinds[combo], TRAITS] += weights[combo]
        for trait in range(TRAITS):
            held[kinds[combo], trait] += weights[combo] * scores[combo, trait]
    ahead = np.zeros((outcomes, 1 + TRAITS))  # the same for the range after each outcome
    own = np.empty((count, 1 + TRAITS))  # each kind's score for the action taken, and its chance
    for kind in range(count):
        weight, bets, folds = held[kind, TRAITS], 0.0, 0.0
        for outcome in range(outcomes):
            chance = (1 - blend) * ordinary[outcome, kind] + blend * expert[outcome, kind]
            bets += chance * (outcome >= RAISE)
            folds += chance * (outcome == FOLD)
        for outcome in range(outcomes):
            gap = np.float64(expert[outcome, kind]) - ordinary[outcome, kind]
            chance = ordinary[outcome, kind] + blend * gap
            bet = chance * ((outcome >= RAISE) - bets)
            slopes = gap, bet, bet * weakness[kind], chance * ((outcome == FOLD) - folds)
            ahead[outcome, TRAITS] += weight * chance
            for trait in range(TRAITS):
                ahead[outcome, trait] += chance * held[kind, trait] + weight * slopes[trait]
            if outcome == taken:
                own[kind, TRAITS] = chance
                for trait in range(TRAITS):
                    own[kind, trait] = slopes[trait] / chance
    whole = np.zeros(1 + TRAITS)
    for outcome in range(outcomes):
        for trait in range(1 + TRAITS):
            whole[trait] += ahead[outcome, trait]
    for outcome in range(outcomes):
        score, mass = ahead[outcome], ahead[outcome, TRAITS]
        if mass:
            for trait in range(TRAITS):
                score[trait] = score[trait] / mass - whole[trait] / whole[TRAITS]
                tally[trait] += score[trait] * (outcome == taken)
            _inform(tally, score, mass / whole[TRAITS])
    for combo in range(COUNT):
        weights[combo] *= own[kinds[combo], TRAITS]
        for trait in range(TRAITS):
            scores[combo, trait] += own[kinds[combo], trait]
