"""One table's game, and its equilibrium."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from equity.ranges.starting_hands import DEALT
from equity.tournament.all_ins.endings import Leaves
from equity.tournament.all_ins.guesses import first_guess, no_guess
from equity.tournament.all_ins.regrets import MEAN, NOW, Contest, Weighed, play_rounds, weigh
from equity.tournament.all_ins.showdowns import HANDS, PADDED, Rows, factors, matchups, padded
from equity.tournament.all_ins.table import Table
from equity.tournament.all_ins.tree import grow
from equity.tournament.field import Floats

_DECIMALS = 2  # of a hand's weight


class Effort(NamedTuple):
    tolerance: float  # the big blinds a hand that a seat may still gain
    least_rounds: int  # between two looks at that
    most_rounds: int
    is_guessed: bool = True  # or it takes the slow way, which is sure to converge for two seats


class Play(NamedTuple):
    """By [node, starting hand]. Gains are over folding, in big blinds of average worth."""

    strategy: Floats
    gains: Floats
    reach: Floats  # by point: its chance, given a hand that has not acted

    def regrets(self) -> Floats:
        """What each hand gives up against its better choice."""
        regrets: Floats = self.gains.clip(0) - self.strategy * self.gains
        return regrets


class Game:
    """At most so many players choose to go in, or `most_after_fold` if the first seat does not."""

    def __init__(self, table: Table, most: int, most_after_fold: int) -> None:
        posted, self.table = table.posted, table
        # Of two, a seat with no choice still shows what it gains by being in.
        all_in = sum(1 << seat for seat in table.all_in()) * (len(table.order) > 2)
        self.tree = tree = grow(len(posted.limits), table.order, all_in, most, most_after_fold)
        self.leaves = Leaves.of(tree, posted, most_with_ties=2)
        self.stacks, self.worth = table.settle(self.leaves)
        to_match = np.minimum((tree.rivals * posted.limits).max(axis=1), posted.limits[tree.seats])
        self._risks = (to_match - posted.staked[tree.seats]) / table.big_blind
        self.forced, self.held = self._risks <= 0, table.held()
        dealt = self.held * DEALT
        # By [node, starting hand]: its part of the range of the seat that acts there.
        self.shares: Floats = (dealt / dealt.sum(axis=1, keepdims=True))[tree.seats]
        self._contest = Contest(
            tree.seats,
            tree.after,
            tree.turns,
            self.leaves,
            (self.worth - self.worth[0]).T.astype(np.float32, order="C"),
            self.forced,
            padded(self.held),
            np.zeros((len(tree.seats), PADDED), np.float32),
            matchups(),
            factors(),
        )

    def situations(self) -> list[tuple[int, tuple[int, ...]]]:
        """For each node, its seat and those before who have chosen to go in."""
        able = [seat for seat in self.table.order if not self.table.posted.is_all_in(seat)]
        return [
            (seat, tuple([one for one in able if mask >> one & 1]))
            for seat, mask in zip(self.tree.seats.tolist(), self.tree.masks.tolist(), strict=False)
        ]

    def correct(self, gains: Floats) -> None:
        """Add so much more to every gain."""
        self._contest.corrections[:] += padded(gains)

    def solve(self, effort: Effort, watch: Callable[[], object] = lambda: None) -> Play:
        tolerance, least_rounds, most_rounds, is_guessed = effort
        learnt = first_guess(self.tree, self._risks) if is_guessed else no_guess(self.tree)
        learnt[NOW, self.forced], played = 1, 0
        while True:
            rounds = max(least_rounds, played // 2)
            play_rounds(self._contest, learnt, played, rounds, not is_guessed)
            played += rounds
            play = self.play(learnt[MEAN, :, :HANDS].astype(np.float64).round(_DECIMALS))
            if played >= most_rounds or self.most_gained(play) <= tolerance:
                return play
            watch()

    def play(self, strategy: Floats) -> Play:
        found = self._weigh(strategy, self._contest.payoffs[:0])
        gains, reach = (rows[:, :HANDS].astype(np.float64) for rows in found[:2])
        return Play(strategy, gains, reach)

    def most_gained(self, play: Play, unseen: Floats | float = 0.0) -> float:
        """A seat chooses once in a hand, so its regrets add up, with any that are `unseen`."""
        regrets = play.regrets() + unseen
        each = (regrets * play.reach[: len(regrets)] * self.shares).sum(axis=1) * ~self.forced
        return float(np.bincount(self.tree.seats, each).max())

    def means(self, strategy: Floats, figures: Floats) -> Floats:
        """Of rows of figures by ending: by [row, the first seat folds or goes in, its hand]."""
        asked = (figures - figures[:, :1]).astype(np.float32, order="C")
        return self._weigh(strategy, asked).means[..., :HANDS] + figures[:, :1, None]

    def values(self, strategy: Floats) -> Floats:
        """Each seat's mean worth."""
        choices = np.array([1 - strategy[0], strategy[0]]) * self.shares[0]
        values: Floats = (self.means(strategy, self.worth.T) * choices).sum(axis=(1, 2))
        return values

    def _weigh(self, strategy: Floats, asked: Rows) -> Weighed:
        sizes = [len(strategy)], [len(self.tree.masks)], [len(asked), 2]
        found = Weighed(*(np.zeros((*size, PADDED), np.float32) for size in sizes))
        weigh(self._contest, padded(strategy), asked, found)
        return found
