"""Change how often a range takes an action, and keep the model's order of the hands that do."""

from math import exp

import numpy as np

from equity.reads.model import Floats

_SHIFTS = np.arange(-40, 41, dtype=np.float32)[:, None] * np.float32(0.75)


def chance_of(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def shifted(chance: float, log_odds: float) -> float:
    odds = exp(log_odds)
    return chance * odds / (chance * odds + 1 - chance)


class Cut:
    """Hands in an order, to be cut at any frequency. `shares` are their parts of the range."""

    def __init__(self, logits: Floats, shares: Floats) -> None:
        self.logits, self.usual = logits, float(chance_of(logits) @ shares)
        chances = chance_of(logits.astype(np.float32) + _SHIFTS)
        self._frequencies = chances @ shares.astype(np.float32)

    def at(self, frequency: float) -> Floats:
        """Each hand's chance of taking the action, if the range takes it this often."""
        return chance_of(self.logits + np.interp(frequency, self._frequencies, _SHIFTS[:, 0]))
