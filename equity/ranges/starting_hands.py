"""The 169 starting hands, in the order of the grid."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.ranges.combos import CLASSES, COUNT, GRID, flags

NAMES = [name for row in GRID for name in row]
HAND_OF_COMBO = np.array([flags(CLASSES[name]) for name in NAMES]).argmax(axis=0)
COMBOS_IN = np.bincount(HAND_OF_COMBO)
DEALT = COMBOS_IN / COUNT  # each one's chance
ONE_OF_EACH = np.unique(HAND_OF_COMBO, return_index=True)[1]


def by_hand(weights: NDArray[np.float64]) -> NDArray[Any]:
    """The sum of each starting hand's combos."""
    return np.bincount(HAND_OF_COMBO, weights, len(NAMES))
