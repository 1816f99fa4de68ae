"""What the chips on a table are worth in prizes, when it holds the whole field."""

from typing import NamedTuple

from equity.tournament.field import Floats, by_place
from equity.tournament.prize_equity import prize_estimates


class Payout(NamedTuple):
    prizes: Floats  # one for each player at the table
    stacks: Floats  # before the hand

    @staticmethod
    def at_table(prizes: Floats, stacks: Floats) -> "Payout":
        return Payout(by_place(prizes, len(stacks)), stacks)

    @property
    def is_like_chips(self) -> bool:
        """With one prize to play for, every chip is worth the same."""
        return bool(self.prizes[1] == self.prizes[-1])

    @property
    def per_chip(self) -> float:
        """What a chip is worth on average, above the prize that everyone is sure of."""
        return float((self.prizes - self.prizes[-1]).sum() / self.stacks.sum())

    def worth(self, stacks: Floats) -> Floats:
        """Each player's mean prize, for each row of stacks after the hand."""
        values: Floats = prize_estimates(stacks.clip(0), self.prizes, self.stacks)[0]
        return values
