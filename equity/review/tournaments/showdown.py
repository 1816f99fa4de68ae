"""What a showdown is worth in prizes."""

from collections.abc import Sequence

import numpy as np

from equity.engine import Endings
from equity.review.betting import Pot
from equity.review.wagers import Middle
from equity.tournament.field import Floats
from equity.tournament.payout import Payout


def mean_prizes(payout: Payout, middle: Middle, pots: Sequence[Pot], endings: Endings) -> Floats:
    """Of every seat at the table. The endings' seats are the players of the first pot."""
    names = list(middle.stacks)
    stacks = np.tile([float(middle.behind(name)) for name in names], (len(endings.chances), 1))
    won = np.array([float(pot.amount) for pot in pots]) @ endings.shares
    stacks[:, list(map(names.index, pots[0].players))] += won
    return endings.chances @ payout.worth(stacks)
