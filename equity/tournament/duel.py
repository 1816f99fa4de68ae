"""A pot that two players contest, and what each way it can end is worth to the first."""

from typing import Any, NamedTuple

import numpy as np

from equity.betting.odds import Amount, money_text
from equity.errors import InputError
from equity.tournament.field import (
    Amounts,
    Floats,
    amount,
    check_contest,
    check_prizes,
    check_stacks,
)
from equity.tournament.prize_equity import prize_estimates

MAX_WORK = 1_000_000  # stacks times different prizes: some seconds, which report no progress


class Gains(NamedTuple):
    """What each ending gains over folding: a number, or one for every estimate of the prizes."""

    unopposed: Any  # if the opponent folds
    win: Any
    tie: Any
    lose: Any


class Splits(NamedTuple):
    """The parts of the pot that a tie can pay the hero, and the chance of each, given a tie."""

    shares: Floats
    chances: Floats


HALVES = Splits(np.array([0.5]), np.ones(1))


class Duel(NamedTuple):
    stacks: Floats  # chips behind: the hero's, the opponent's, and then the rest
    prizes: Floats
    bounty: float

    @staticmethod
    def check(stacks: Amounts | None, prizes: Amounts | None, bounty: Amount | None) -> "Duel":
        if stacks is None or prizes is None:
            also = ", and a bounty needs them" * (bounty is not None)
            raise InputError(
                f"stacks and prizes go together{also}: give both or neither",
                "stacks" if stacks is None else "prizes",
            )
        chips, paid = check_stacks(stacks), check_prizes(prizes)
        if len(chips) < 2:
            raise InputError("stacks must hold yours, your opponent's, then any others", "stacks")
        if len(chips) * (levels := len(np.unique(paid))) > MAX_WORK:
            raise InputError(
                f"{len(chips):,} stacks with {levels:,} different prizes are too many to price a "
                f"pot: the one times the other may be {MAX_WORK:,}",
                "prizes",
            )
        check_contest(paid, 2 + int(np.count_nonzero(chips[2:])))
        return Duel(chips, paid, 0.0 if bounty is None else amount("bounty", bounty))

    def check_within(self, seat: int, name: str, chips: float) -> None:
        if chips > (behind := float(self.stacks[seat])):
            whose = ("your", "your opponent's")[seat]
            raise InputError(
                f"the {name} of {money_text(chips)} is larger than {whose} stack of "
                f"{money_text(behind)}. Count only the chips that can be matched, in the pot too",
                name,
            )

    def gains(self, pot: float, own: float, theirs: float, splits: Splits = HALVES) -> Gains:
        """For a showdown the two add `own` and `theirs`."""
        whole, parts = pot + own + theirs, (1, 0, *splits.shares)
        changes = [(0, pot), (pot, 0)]
        changes += [(part * whole - own, (1 - part) * whole - theirs) for part in parts]
        rows = np.tile(self.stacks, (len(changes), 1))
        rows[:, :2] += changes
        before = self.stacks.copy()
        before[:2] += whole  # both were still in when any other stack of 0 bust
        fold, *others = prize_estimates(rows, self.prizes, before)[..., 0].T
        unopposed, win, lose, *ties = (value - fold for value in others)
        tie = np.average(ties, axis=0, weights=splits.chances)
        return Gains(unopposed, win + self.bounty * (theirs == self.stacks[1]), tie, lose)
