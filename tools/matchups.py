"""`python -m tools.matchups` counts the table of preflop matchups afresh."""

import numpy as np
from numpy.typing import NDArray

from equity.engine import Work
from equity.engine.exact.known_hands.counting import count_boards
from equity.engine.exact.matchups.method import FORMAT, TABLE_FILE, suit_symmetry
from equity.engine.tallies import TIES, WINS
from equity.ranges.combos import COUNT, MASKS
from evaluator.games import GAMES

_HOLDEM = GAMES["holdem"]


def count_row(row: int) -> NDArray[np.int32]:
    """One row of the table, counted afresh."""
    hero = MASKS[np.argmax(suit_symmetry().row == row)]
    free = MASKS & hero == 0
    spots = np.array([[0, _HOLDEM.deck ^ hero ^ other, hero, other] for other in MASKS[free]])
    counts = np.zeros((COUNT, 2), np.int32)
    counts[free] = count_boards(_HOLDEM.rules, spots)[:, 0, [WINS, TIES]]
    return counts


if __name__ == "__main__":
    counts = np.array(list(Work().map(count_row, range(169))))
    np.savez_compressed(TABLE_FILE, format=FORMAT, counts=counts)
