"""Fit a network for after the flop.

scikit-learn's cannot rule out an action, nor let a rare size of bet learn from the other sizes.
"""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from equity.reads.line import FOLD, RAISE, Postflop
from equity.reads.model import Floats, Network
from equity.reads.postflop import OUTCOMES, highest

_UNITS, _ROUNDS = 20, 250
_ROWS = np.arange(OUTCOMES)[:, None]
# An outcome's weights are its own, plus for a bet those that all sizes share.
_SHARING = np.hstack([np.eye(OUTCOMES), _ROWS >= RAISE], dtype=np.float32)


class Example(NamedTuple):
    hand: list[float]
    situation: list[float]
    now: Postflop
    outcome: int


def bounds_of(situations: list[list[float]]) -> Floats:
    return np.quantile(np.array(situations, float), [0.002, 0.998], axis=0).astype(np.float32)


def fit_postflop(examples: list[Example], penalty: float, seed: int) -> Network:
    """The likeliest network, less `penalty` times half the sum of its squared weights."""
    inputs = np.array([one.hand + one.situation for one in examples], np.float32).T.copy()
    outcomes = np.array([one.outcome for one in examples])
    all_in = outcomes == [highest(one.now) for one in examples]
    taken = (outcomes == _ROWS) | (all_in & (outcomes < _ROWS))  # an all-in stands for any more
    allowed = (_ROWS != FOLD) | np.array([one.now.raises > 0 for one in examples])
    usable = (taken & allowed).any(axis=0)  # not a fold in place of a check
    inputs, taken, allowed = (one.compress(usable, axis=1) for one in (inputs, taken, allowed))
    ends = np.cumsum([_UNITS * len(inputs), _UNITS * (OUTCOMES + 1), _UNITS, OUTCOMES])

    def unpack(flat: Floats) -> list[Floats]:
        first, second, *biases = np.split(flat.astype(np.float32), ends[:-1])
        return [first.reshape(_UNITS, -1), second.reshape(-1, _UNITS), *biases]

    def cost(flat: Floats) -> tuple[float, Floats]:
        first, second, first_bias, second_bias = unpack(flat)
        units = np.tanh(first @ inputs + first_bias[:, None])
        logits = _SHARING @ second @ units + second_bias[:, None]
        odds = np.exp(logits - logits.max(axis=0)) * allowed
        total, seen = odds.sum(axis=0), (odds * taken).sum(axis=0) + 1e-30
        errors = odds / total - odds * taken / seen
        back = (_SHARING @ second).T @ errors * (1 - units * units)
        slopes = back @ inputs.T, _SHARING.T @ (errors @ units.T), back.sum(1), errors.sum(1)
        weights = flat * (np.arange(len(flat)) < ends[1])
        loss = np.log(total / seen).sum(dtype=float) + penalty * weights @ weights / 2
        return loss, np.concatenate(slopes, axis=None) + penalty * weights

    start = np.random.default_rng(seed).normal(0, 0.15, ends[-1])
    found = minimize(cost, start, jac=True, method="L-BFGS-B", options={"maxiter": _ROUNDS})
    first, second, first_bias, second_bias = unpack(found.x)
    bounds = bounds_of([one.situation for one in examples])
    return Network(first.T.copy(), first_bias, (_SHARING @ second).T.copy(), second_bias, bounds)
