"""The push-or-fold game, solved one shover at a time from the blinds back.

What follows a fold does not depend on the seats before, so it gives the fold its value.
"""

from typing import NamedTuple

import numpy as np

from equity.ranges.starting_hands import DEALT
from equity.tournament.blinds import Posted
from equity.tournament.field import Floats
from equity.tournament.payout import Payout
from equity.tournament.regrets import HANDS, Contest, Sums, blank_sums, play_rounds, table, weigh

_MOST_ROUNDS = 3000
_ROUGH_TOLERANCE = 0.002  # big blinds a hand
_DECIMALS = 2  # of a hand's weight
# A shield calls with over this share of hands, and has under this share of the deeper stacks.
_OFTEN_CALLS, _SHORT_SHARE = 0.35, 0.4


class FirstIn(NamedTuple):
    """The play once all have folded to one seat. Rows are that seat and then each later one."""

    strategy: Floats  # each starting hand's chance of going all-in
    gains: Floats  # and what that gains over folding
    regrets: Floats  # what each row could gain by another strategy
    showdowns: Floats  # by [caller, the shove wins, ties or loses, hand]: its chance
    shoved: Floats  # every seat's value when there is a shove, times the chance of one


class Game:
    """Values are in chips, or in prizes if there are any. `tolerance` is in big blinds.

    If `only` one seat's shove is wanted, those after it are solved roughly, for a fold's value.
    """

    def __init__(
        self,
        posted: Posted,
        big_blind: float,
        prizes: Floats | None,
        tolerance: float,
        only: int | None = None,
    ) -> None:
        self.posted, self.tolerance, self.only = posted, tolerance, only
        self.seats = len(posted.stacks)
        self.payout = None if prizes is None else Payout.at_table(prizes, posted.stacks)
        self.big_blind = big_blind * (self.payout.per_chip if self.payout else 1)  # its worth
        self._solved: dict[int, FirstIn] = {}

    def first_in(self, seat: int) -> FirstIn:
        if seat not in self._solved:
            self._solved[seat] = self._solve(seat)
        return self._solved[seat]

    def values(self, seat: int = 0) -> Floats:
        """Every seat's value, once all have folded to this one."""
        if seat + 1 < self.seats:
            first = self.first_in(seat)
            return first.shoved + (1 - float(first.strategy[0] @ DEALT)) * self.values(seat + 1)
        walk: Floats = self._worth(self.posted.uncalled(seat)[None])[0]
        return walk

    def shields(self, seat: int) -> list[int]:
        """The short stacks whose calls of this seat's shove would often not be the only ones.

        Each stops a far deeper stack from calling, which makes the shove look safer than it is.
        """
        limits, calls = self.posted.limits, self.first_in(seat).strategy @ DEALT
        return [
            caller
            for caller in range(seat + 1, self.seats - 1)
            if calls[caller - seat] > _OFTEN_CALLS
            and limits[caller] < _SHORT_SHARE * min(limits[seat], limits[caller + 1 :].max())
        ]

    def _worth(self, stacks: Floats) -> Floats:
        return self.payout.worth(stacks) if self.payout else stacks

    def _solve(self, seat: int) -> FirstIn:
        posted, players = self.posted, self.seats - seat
        ends = self._worth(np.vstack([posted.uncalled(seat), *posted.called(seat)]))
        uncalled, called = ends[0], (ends[1:] - ends[0]).reshape(players - 1, 3, self.seats)
        # In chips a fold is worth the same whatever follows, so the rest need not be solved.
        folded = self.values(seat + 1) if self.payout else posted.uncalled(-1)
        forced = np.zeros(players, np.bool_)
        forced[0] = posted.at_stake(seat) <= posted.staked[seat]  # there is nothing to add
        forced[-1] = posted.limits[[seat, -1]].min() <= posted.staked[-1]
        payoffs = np.ascontiguousarray(called.transpose(2, 0, 1)[seat:]) / self.big_blind
        contest = Contest(payoffs, float(folded[seat] - uncalled[seat]) / self.big_blind, forced)
        tolerance = self.tolerance if self.only in (None, seat) else _ROUGH_TOLERANCE
        strategy, sums = _equilibrium(contest, tolerance)
        folds = 1 - sums.showdowns.sum(axis=1, keepdims=True)
        showdowns = sums.showdowns.copy()
        showdowns[1:] *= folds[:-1].clip(0).cumprod(axis=0)
        shoves = strategy[0] * DEALT
        shoved = shoves.sum() * uncalled + np.einsum("coh,h,cos->s", showdowns, shoves, called)
        gains = sums.gains / sums.reach * self.big_blind
        regrets = _regrets(contest, strategy, sums) * self.big_blind
        return FirstIn(strategy, gains, regrets, showdowns, shoved)


def _equilibrium(contest: Contest, tolerance: float) -> tuple[Floats, Sums]:
    players = len(contest.forced)
    state, sums, played = np.zeros((4, players, HANDS)), blank_sums(players), 0
    state[0] = np.where(contest.forced, 1.0, 0.1)[:, None]
    while True:
        rounds = max(12, played // 2)
        play_rounds(table(), contest, state, sums, played, rounds)
        played += rounds
        strategy = state[1].round(_DECIMALS)
        weigh(table(), contest, strategy, sums)
        if played >= _MOST_ROUNDS or _regrets(contest, strategy, sums).max() <= tolerance:
            return strategy, sums


def _regrets(contest: Contest, strategy: Floats, sums: Sums) -> Floats:
    regrets: Floats = (sums.gains.clip(0) - strategy * sums.gains) @ DEALT * ~contest.forced
    return regrets
