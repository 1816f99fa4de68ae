"""The push-or-fold solution of a hand in which the first player in has few big blinds to lose."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from equity.ranges.starting_hands import DEALT
from equity.reads.frequencies import shifted
from equity.reads.line import FOLD, RAISE, Step
from equity.reads.model import Floats
from equity.review.reviewed import ReviewedHand
from equity.review.wagers import SHORT_STACK
from equity.tournament.blinds import Posted
from equity.tournament.equilibrium import FirstIn, Game

_TOLERANCE = 1e-4  # big blinds a hand
_DEEPEST_IN_PRIZES = 30  # big blinds: on a bubble, even so deep a shove is made with many hands
_ROUNDED = 0.25  # big blinds: in chips, tables that are alike to this share a solution


class Solution(NamedTuple):
    step: Step  # of the first to enter, or of the hero if all have folded until then
    posted: Posted  # in big blinds
    play: FirstIn  # its gains are in big blinds, or in prizes if those are not like chips
    in_prizes: bool


@dataclass(frozen=True, eq=False, slots=True)
class Choice:
    """The hands that go all-in at one seat's turn."""

    chances: Floats
    best_first: Floats

    def leaning(self, log_odds: float) -> Floats:
        """The chances for a wider or tighter player, who adds or drops the marginal hands."""
        if not log_odds:
            return self.chances.astype(np.float64)
        wanted = shifted(min(max(float(self.chances @ DEALT), 0.01), 0.97), log_odds)
        chances, shares = np.empty(len(DEALT)), DEALT[self.best_first]
        chances[self.best_first] = ((wanted - shares.cumsum()) / shares + 1).clip(0, 1)
        return np.maximum(chances, self.chances) if log_odds > 0 else chances


def solve(hand: ReviewedHand) -> Solution | None:
    """None unless the hand is one that the solver's game describes well."""
    if not (hand._wagers and hand._no_limit and hand._blinds and (step := _first_in(hand))):
        return None
    blind, seat = float(hand.big_blind), step.seat
    middle = hand._wagers.before(step.at, hand.stacks)
    posted = Posted(*(np.array(list(map(float, chips.values()))) / blind for chips in middle))
    payout = hand._payout()
    in_prizes = payout is not None and not payout.is_like_chips
    deepest = _DEEPEST_IN_PRIZES if in_prizes and step.action == RAISE else SHORT_STACK
    if posted.at_stake(seat) > deepest or (posted.is_all_in.any() and len(hand.stacks) > 2):
        return None
    if in_prizes:
        play = _play_if_trusted(Game(posted, 1.0, payout and payout.prizes, _TOLERANCE, seat), seat)
    else:
        play = _in_chips(_rounded(posted, seat))
    return play and Solution(step, posted, play, in_prizes)


def _first_in(hand: ReviewedHand) -> Step | None:
    assert hand._line
    names = list(hand.stacks)
    for seat, step in enumerate(hand._line.steps[: len(names) - 1]):
        if step.seat != seat:  # as after a straddle
            break
        if step.action != FOLD or names[seat] == hand.hero:
            return step if step.action == FOLD or (step.action == RAISE and step.size) else None
    return None


def _rounded(posted: Posted, seat: int) -> bytes:
    """The seats from this one on, each with only the chips that it can lose to the other side."""
    limits = np.minimum(posted.limits[seat:], posted.at_stake(seat))
    staked = posted.staked[seat:].round(2)
    left = limits - posted.staked[seat:]
    limits = np.where(left > 1, (limits / _ROUNDED).round() * _ROUNDED, limits)
    dead = np.zeros(len(limits))
    dead[0] = (posted.staked[:seat].sum() + posted.dead.sum()).round(2)
    return np.array([np.maximum(limits, staked) + dead, staked, dead]).tobytes()


@lru_cache(maxsize=1 << 10)
def _in_chips(table: bytes) -> FirstIn | None:
    posted = Posted(*np.frombuffer(table).reshape(3, -1))
    return _play_if_trusted(Game(posted, 1.0, None, _TOLERANCE), 0)


def _play_if_trusted(game: Game, seat: int) -> FirstIn | None:
    return None if game.shields(seat) else game.first_in(seat)


def choices(hand: ReviewedHand, solution: Solution) -> dict[int, Choice]:
    """The solved ranges of a shove and its first call, by their places among the actions."""
    assert hand._line
    if solution.step.action == FOLD:
        return {}
    first = solution.step.seat
    entries = [step for step in hand._line.steps[first : len(hand.stacks)] if step.action != FOLD]
    return {
        step.at: Choice(
            solution.play.strategy[step.seat - first].astype(np.float32),
            (-solution.play.gains[step.seat - first]).argsort().astype(np.uint8),
        )
        for step in entries[:2]
    }
