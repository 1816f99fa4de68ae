"""What the chips on a table are worth in prizes, when it holds the whole field."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from equity.engine import Endings
from equity.review.betting import Pot
from equity.review.wagers import Middle
from equity.tournament.field import Floats, by_place
from equity.tournament.prize_equity import prize_estimates


class Payout(NamedTuple):
    prizes: Floats  # one for each player at the table
    stacks: Floats  # before the hand

    @staticmethod
    def at_table(prizes: Floats, stacks: Sequence[float]) -> "Payout":
        return Payout(by_place(prizes, len(stacks)), np.array(stacks, np.float64))

    @property
    def is_like_chips(self) -> bool:
        """With one prize to play for, every chip is worth the same."""
        return bool(self.prizes[1] == self.prizes[-1])

    @property
    def per_chip(self) -> float:
        """On average."""
        return float((self.prizes - self.prizes[-1]).sum() / self.stacks.sum())

    def worth(self, stacks: Floats) -> Floats:
        """For rows of the stacks after the hand."""
        values: Floats = prize_estimates(stacks.clip(0), self.prizes, self.stacks)[0]
        return values

    def at_showdown(self, middle: Middle, pots: Sequence[Pot], endings: Endings) -> Floats:
        """Each seat's mean prize. The endings' seats are the players of the first pot."""
        names = list(middle.stacks)
        stacks = np.tile([float(middle.behind(name)) for name in names], (len(endings.chances), 1))
        won = np.array([float(pot.amount) for pot in pots]) @ endings.shares
        stacks[:, list(map(names.index, pots[0].players))] += won
        return endings.chances @ self.worth(stacks)


def seats_of(pots: Sequence[Pot]) -> list[tuple[int, ...]]:
    """Each pot's players, by their places in the first."""
    return [tuple(map(pots[0].players.index, pot.players)) for pot in pots]
