"""What the chips on a table are worth after a hand: in prizes, and with any bounties."""

from typing import NamedTuple

import numpy as np

from equity.tournament.field import Floats, by_place
from equity.tournament.prize_equity import prize_estimates

_PAID_AT_ONCE = 0.5  # of a progressive bounty. The rest goes on to the winner's own head


class Payout(NamedTuple):
    prizes: Floats  # one for each player at the table, which holds the whole field
    stacks: Floats  # before the hand
    bounties: Floats | None = None  # what it pays at once to knock each one out
    pool: float = 0.0  # all the bounties that are left, if a stack's chance of them counts

    @staticmethod
    def at_table(prizes: Floats, stacks: Floats) -> "Payout":
        return Payout(by_place(prizes, len(stacks)), stacks)

    @staticmethod
    def in_chips(stacks: Floats) -> "Payout":
        return Payout.at_table(stacks.sum(keepdims=True), stacks)

    @staticmethod
    def steep(stacks: Floats) -> "Payout":
        """A ladder that pays three in four, and adds up to the chips: 49%, 30% and 21% for four."""
        prizes = 1 / (np.arange(3 * len(stacks) // 4) + 1.5)
        return Payout.at_table(prizes * stacks.sum() / prizes.sum(), stacks)

    def with_bounties(self, heads: Floats, progressive: bool, are_all: bool) -> "Payout":
        """If these `are_all` the heads left, each chip has an equal claim on those not yet won."""
        paid = heads * (_PAID_AT_ONCE if progressive else 1)
        return self._replace(bounties=paid, pool=float(heads.sum()) * are_all)

    @property
    def has_one_prize(self) -> bool:
        """With one prize to play for, every chip is worth the same."""
        return bool(self.prizes[1] == self.prizes[-1])

    @property
    def is_like_chips(self) -> bool:
        return self.has_one_prize and self.bounties is None

    @property
    def per_chip(self) -> float:
        """What a chip is worth on average, above the prize that everyone is sure of."""
        return float(((self.prizes - self.prizes[-1]).sum() + self.pool) / self.stacks.sum())

    def worth(self, stacks: Floats, won: Floats | None = None) -> Floats:
        """Each player's mean prize, for each row of stacks after the hand and of bounties `won`."""
        shares = (stacks := stacks.clip(0)) / self.stacks.sum()
        if self.has_one_prize:
            values: Floats = self.prizes[-1] + shares * (self.prizes[0] - self.prizes[-1])
        else:
            values = prize_estimates(stacks, self.prizes, self.stacks)[0]
        won = np.zeros(stacks.shape) if won is None else won
        if self.pool:
            values += shares * (self.pool - won.sum(axis=1, keepdims=True))
        return values + won
