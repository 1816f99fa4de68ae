"""Two Hold'em ranges before the flop, from a table of every matchup.

The table has a row for each of the 169 starting hands up to suits, and in it the wins and ties
against each of the 1,326 combos. `python -m tools.matchups` rebuilds it.
"""

from functools import cache
from itertools import permutations
from math import comb
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.details import HEADS_UP
from equity.engine.seats import AnySeat, Seat, cannot_be_dealt, listed
from equity.engine.tallies import Totals, heads_up_totals
from equity.engine.threads import Work
from equity.spot import Spot
from evaluator.compiler.jit import kernel
from evaluator.games import GAMES
from evaluator.masks import low_and_high, subsets

TABLE_FILE = Path(__file__).with_name("matchups.npz")
FORMAT = 1
_HOLDEM = GAMES["holdem"]
_BOARDS = comb(48, 5)


class _Symmetry(NamedTuple):
    combos: NDArray[np.int64]  # their masks, in rising order
    renamed: NDArray[np.uint16]  # [renaming of suits, combo]: the combo that it becomes
    renaming: NDArray[np.int64]  # for each combo, one that turns it into its row's hand
    row: NDArray[np.int64]


@cache
def suit_symmetry() -> _Symmetry:
    combos = subsets(_HOLDEM.deck, 2)
    cards = low_and_high(combos)
    renamed_cards = cards & ~3 | np.array(list(permutations(range(4))))[:, cards & 3]
    renamed = np.searchsorted(combos, (1 << renamed_cards).sum(axis=1)).astype(np.uint16)
    row = np.unique(renamed.min(axis=0), return_inverse=True)[1]
    return _Symmetry(combos, np.ascontiguousarray(renamed), renamed.argmin(axis=0), row)


@cache
def table() -> NDArray[np.int32]:
    with np.load(TABLE_FILE) as stored:
        if stored["format"] != FORMAT:
            raise RuntimeError(f"{TABLE_FILE} is from another release: install the package again")
        return np.ascontiguousarray(stored["counts"])


@kernel
def _look_up(
    counts: NDArray[np.int32], symmetry: _Symmetry, hero: Seat, villain: Seat
) -> tuple[NDArray[np.float64], int]:
    """The weight of each hero hand's wins, ties and losses, and the matchups.

    Hands are combo numbers.
    """
    outcomes, pairs = np.empty((len(hero.hands), 3)), 0
    for i in range(len(hero.hands)):
        combo = hero.hands[i]
        row, renaming = symmetry.row[combo], symmetry.renaming[combo]
        won = tied = lost = 0.0
        for j in range(len(villain.hands)):
            if not symmetry.combos[combo] & symmetry.combos[villain.hands[j]]:
                other, weight = symmetry.renamed[renaming, villain.hands[j]], villain.weights[j]
                won += weight * counts[row, other, 0]
                tied += weight * counts[row, other, 1]
                lost += weight * (_BOARDS - counts[row, other, 0] - counts[row, other, 1])
                pairs += 1
        for column, outcome in enumerate((won, tied, lost)):
            outcomes[i, column] = hero.weights[i] * outcome
    return outcomes, pairs


class Matchups:
    seconds = 0.0

    def __init__(self, spot: Spot, seats: list[AnySeat]) -> None:
        self.seats = list(map(listed, seats))

    @staticmethod
    def covers(spot: Spot, seats: list[AnySeat]) -> bool:
        return spot.game is _HOLDEM and len(seats) == 2 and not spot.board + spot.dead

    def totals(self, work: Work) -> Totals:
        outcomes, deals = self._outcomes(*self.seats)
        wins, ties, losses = outcomes.sum(axis=0).tolist()
        return heads_up_totals(wins, ties, losses, deals)

    def by_hand(self) -> tuple[list[NDArray[np.float64]], int]:
        """Each seat's `Details.by_hand`, and the deals."""
        (hero, deals), (villain, _) = self._outcomes(*self.seats), self._outcomes(*self.seats[::-1])
        return [hero @ HEADS_UP, villain @ HEADS_UP], deals

    def _outcomes(self, *seats: Seat) -> tuple[NDArray[np.float64], int]:
        symmetry = suit_symmetry()
        hero, villain = (Seat(np.searchsorted(symmetry.combos, hands), w) for hands, w in seats)
        outcomes, pairs = _look_up(table(), symmetry, hero, villain)
        if not pairs:
            raise cannot_be_dealt()
        return outcomes, pairs * _BOARDS
