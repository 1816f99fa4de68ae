"""The push-or-fold solution of a hand in which the first player in has few big blinds to lose."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from equity.betting.moves import Value
from equity.histories.hand import Hand
from equity.ranges.starting_hands import DEALT
from equity.reads.frequencies import shifted
from equity.reads.line import FOLD, RAISE, Line, Step
from equity.reads.model import Floats
from equity.tournament.blinds import Posted
from equity.tournament.equilibrium import FirstIn, Game
from equity.tournament.payout import Payout

SHORT_STACK = 16  # big blinds, before the antes: up to here a first raise is taken to be a shove
_TOLERANCE = 1e-4  # big blinds a hand
_DEEPEST_IN_PRIZES = 30  # big blinds: on a bubble, even so deep a shove is made with many hands
_ROUNDED = 0.25  # big blinds: in chips, tables that are alike to this share a solution


class Solution(NamedTuple):
    step: Step  # of the first to enter, or of the hero if all have folded until then
    posted: Posted  # in big blinds
    play: FirstIn  # its gains are in big blinds, or in prizes if those are not like chips
    in_prizes: bool


class Choice(Value, frozen=True):
    """The hands that go all-in at one place among the moves."""

    at: int
    chances: bytes  # a float32 for each starting hand
    best_first: bytes

    def leaning(self, log_odds: float) -> Floats:
        """The chances for a wider or tighter player, who adds or drops the marginal hands."""
        solved, order = np.frombuffer(self.chances, np.float32), list(self.best_first)
        if not log_odds:
            return solved.astype(np.float64)
        wanted = shifted(min(max(float(solved @ DEALT), 0.01), 0.97), log_odds)
        chances, shares = np.empty(len(DEALT)), DEALT[order]
        chances[order] = ((wanted - shares.cumsum()) / shares + 1).clip(0, 1)
        return np.maximum(chances, solved) if log_odds > 0 else chances


def solve(hand: Hand, line: Line, payout: Payout | None) -> Solution | None:
    """None unless the hand is one that the solver's game describes well."""
    table = hand.table
    is_short = table.tournament or min(hand.stacks) <= SHORT_STACK * table.big_blind
    is_plain = table.limit == "no" and hand.blinds and not hand.house
    if not (is_short and is_plain and (step := _first_in(hand, line))):
        return None
    now, stacks, seat = hand.betting(step.at), hand.starting_stacks, step.seat
    dead = [stack - now.limit(at) for at, stack in enumerate(stacks)]
    posted = Posted(*np.array([stacks, now.staked, dead], np.float64) / float(table.big_blind))
    in_prizes = payout is not None and not payout.is_like_chips
    deepest = _DEEPEST_IN_PRIZES if in_prizes and step.action == RAISE else SHORT_STACK
    if posted.at_stake(seat) > deepest or (posted.is_all_in.any() and len(stacks) > 2):
        return None
    if in_prizes:
        play = _play_if_trusted(Game(posted, 1.0, payout and payout.prizes, _TOLERANCE, seat), seat)
    else:
        play = _in_chips(_rounded(posted, seat))
    return play and Solution(step, posted, play, in_prizes)


def _first_in(hand: Hand, line: Line) -> Step | None:
    for seat, step in enumerate(line.steps[: hand.dealt_in - 1]):
        if step.seat != seat:  # as after a straddle
            break
        if step.action != FOLD or seat == hand.hero:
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


def choices(line: Line, solution: Solution) -> tuple[Choice, ...]:
    """The solved ranges of a shove and its first call."""
    if solution.step.action == FOLD:
        return ()
    first, seats, play = solution.step.seat, len(solution.posted.stacks), solution.play
    return tuple(
        Choice(
            step.at,
            play.strategy[step.seat - first].astype(np.float32).tobytes(),
            (-play.gains[step.seat - first]).argsort().astype(np.uint8).tobytes(),
        )
        for step in [step for step in line.steps[first:seats] if step.action != FOLD][:2]
    )
