"""A range that the push-or-fold solution gives for one all-in."""

import numpy as np

from equity.betting.moves import Value
from equity.ranges.starting_hands import DEALT
from equity.reads.frequencies import shifted
from equity.reads.model import Floats

_LEAST = 0.025  # of all hands: a solution may call with aces alone, but real players do not


class Choice(Value, frozen=True):
    """The hands that go all-in at one place among the moves."""

    at: int
    chances: bytes  # a float32 for each starting hand
    best_first: bytes

    def leaning(self, log_odds: float) -> Floats:
        """The chances for a wider or tighter player, who adds or drops the marginal hands."""
        solved, order = np.frombuffer(self.chances, np.float32), list(self.best_first)
        if not log_odds and solved @ DEALT >= _LEAST:
            return solved.astype(np.float64)
        wanted = shifted(min(max(float(solved @ DEALT), _LEAST), 0.97), log_odds)
        chances, shares = np.empty(len(DEALT)), DEALT[order]
        chances[order] = ((wanted - shares.cumsum()) / shares + 1).clip(0, 1)
        return chances if log_odds < 0 else np.maximum(chances, solved)
