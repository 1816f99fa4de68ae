"""A kernel that runs a network for after the flop, and turns its logits into chances.

The loops run along the kinds of hand, in plain arithmetic that the compiler does eight at a time.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.reads.kinds import FEATURES
from equity.reads.line import FOLD
from evaluator.compiler.buffers import empty, zeros
from evaluator.compiler.jit import inline, kernel

_F = np.float32
_BATCH = 32  # rows are padded to a multiple of this, so that no loop has a slow remainder


@inline
def _tanh(value: Any) -> Any:
    """By Lambert's continued fraction, to within 0.0001."""
    x = min(max(value, _F(-4.97)), _F(4.97))
    s = x * x
    above = ((s + _F(378)) * s + _F(17325)) * s + _F(135135)
    return x * above / (((_F(28) * s + _F(3150)) * s + _F(62370)) * s + _F(135135))


@inline
def _exp(value: Any) -> Any:
    """The 32nd power of Padé's approximant. Between -20 and 20 it has four true digits."""
    x = min(max(value, _F(-20)), _F(20)) * _F(1 / 32)
    even, odd = _F(120) + _F(12) * x * x, x * (_F(60) + x * x)
    power = (even + odd) / (even - odd)
    for _ in range(5):
        power *= power
    return power


@kernel
def run_network(
    first: NDArray[np.float32],
    first_bias: NDArray[np.float32],
    second: NDArray[np.float32],
    second_bias: NDArray[np.float32],
    bounds: NDArray[np.float32],
    hands: NDArray[np.float32],
    situation: NDArray[np.float32],
    can_fold: bool,
    highest: int,
) -> NDArray[np.float32]:
    """The chances by [outcome, kind]. Those of the outcomes above `highest` are added to its."""
    count, outcomes = hands.shape[1], len(second_bias)
    width = -(-count // _BATCH) * _BATCH
    held, odds = zeros((FEATURES, width), _F), zeros((outcomes, width), _F)
    row, biases = empty(width, _F), first_bias.copy()
    for feature in range(FEATURES):
        for kind in range(count):
            held[feature, kind] = hands[feature, kind]
    for at in range(len(situation)):
        known = min(max(situation[at], bounds[0, at]), bounds[1, at])
        for unit in range(len(biases)):
            biases[unit] += known * first[FEATURES + at, unit]
    for unit in range(len(biases)):
        for kind in range(width):
            total = biases[unit]
            for feature in range(FEATURES):
                total += first[feature, unit] * held[feature, kind]
            row[kind] = _tanh(total)
        for outcome in range(outcomes):
            weight, logits = second[unit, outcome], odds[outcome]
            for kind in range(width):
                logits[kind] += weight * row[kind]
    row[:] = 0
    for outcome in range(outcomes):
        bias, is_allowed = second_bias[outcome], _F(can_fold or outcome != FOLD)
        for kind in range(width):
            odds[outcome, kind] = is_allowed * _exp(odds[outcome, kind] + bias)
            row[kind] += odds[outcome, kind]
    chances = zeros((outcomes, count), _F)
    for outcome in range(outcomes):
        into = chances[min(outcome, highest)]
        for kind in range(count):
            into[kind] += odds[outcome, kind] / row[kind]
    return chances
