"""One table's game, and its equilibrium."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from equity.betting.rake import Rake
from equity.ranges.starting_hands import DEALT
from equity.tournament.all_ins.endings import Leaves
from equity.tournament.all_ins.guesses import first_guess, no_guess
from equity.tournament.all_ins.posted import Posted
from equity.tournament.all_ins.regrets import MEAN, NOW, Contest, Weighed, play_rounds, weigh
from equity.tournament.all_ins.showdowns import HANDS, PADDED, Rows, factors, matchups, padded
from equity.tournament.all_ins.tree import grow
from equity.tournament.field import Floats
from equity.tournament.payout import Payout

_DECIMALS = 2  # of a hand's weight
_QUICK_TOLERANCE, _QUICK_ROUNDS = 2e-3, 24
_QUICK_WORK = 500  # nodes times rounds: a small table gets more rounds, which cost next to nothing
_USUAL_MOST, _CROWDED = 3, 0.04  # more may go in if so many do this often, with seats yet to act


class Effort(NamedTuple):
    tolerance: float  # the big blinds a hand that a seat may still gain
    least_rounds: int  # between two looks at that
    most_rounds: int
    is_guessed: bool = True  # or it takes the slow way, which is sure to converge for two seats


class Table(NamedTuple):
    """All that a game depends on."""

    posted: Posted
    order: tuple[int, ...]  # the seats that have yet to act, and any that are all-in
    payout: Payout
    big_blind: float
    ranges: Mapping[int, Floats] = {}  # of those who have acted: a weight for each starting hand
    rake: Rake = Rake()

    def all_in(self) -> list[int]:
        """The seats that are in with no choice."""
        return [seat for seat in self.order if self.posted.is_all_in(seat)]

    def at_stake(self) -> float:
        """The most big blinds that the first seat can be called for."""
        own, *others = self.posted.limits[list(self.order)].tolist()
        return float(min(own, max(others))) / self.big_blind

    def held(self) -> Floats:
        """Each seat's range, whose largest weight is 1."""
        held = np.ones((len(self.posted.limits), HANDS))
        for seat, weights in self.ranges.items():
            held[seat] = weights / weights.max()
        return held

    def settle(self, leaves: Leaves) -> tuple[Floats, Floats]:
        """The stacks, and their worth in big blinds of average worth, by [ending, seat]."""
        payout = self.payout
        bounties = np.zeros(len(payout.stacks)) if payout.bounties is None else payout.bounties
        stacks, won = leaves.settle(self.posted, bounties, self.rake)
        return stacks, payout.worth(stacks, won) / (payout.per_chip * self.big_blind)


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
        learnt, played = (
            first_guess(self.tree, self._risks) if is_guessed else no_guess(self.tree),
            0,
        )
        learnt[NOW, self.forced] = 1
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


def solve_quickly(table: Table) -> tuple[Game, Play]:
    """For the first seat's choice and the answers to it. Crowded pots count if they are likely."""
    most = _USUAL_MOST
    while True:
        # In chips a fold is worth the same whatever follows it.
        game = Game(table, most, 0 if table.payout.is_like_chips else most - 1)
        tree = game.tree
        rounds = max(_QUICK_ROUNDS, _QUICK_WORK // len(tree.seats))
        play = game.solve(Effort(_QUICK_TOLERANCE, rounds, 3 * rounds))
        leaves = slice(len(tree.seats), None)
        is_played = (tree.masks[leaves] >> table.order[0] & 1).astype(np.bool_)
        chances = play.reach[leaves] @ DEALT
        if chances @ (is_played & tree.is_cut) <= _CROWDED * (chances @ is_played):
            return game, play
        most += 2
