"""The equilibrium of one seat's shove and the calls behind it, by predictive regret matching.

A *strategy* has a row for the shover and one for each later seat: each starting hand's chance of
going all-in. *Payoffs* are by [seat, caller, the shove wins, ties or loses], and are measured from
what that seat has when nobody calls.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine import starting_matchups
from equity.ranges.starting_hands import COMBOS_IN
from equity.tournament.field import Floats
from evaluator.compiler.bits import int64
from evaluator.compiler.jit import allocating, inline, kernel, step

HANDS = len(COMBOS_IN)
_PADDED = 176  # the 169 hands, filled out to whole vectors of 16
_MET, _LOST, _TIED = 0, _PADDED, 2 * _PADDED  # where each part of a row of the table starts
_ACES = 0
_TREMBLE = 1e-4  # the least chance of a fold, so that the seats behind still have an answer


class Contest(NamedTuple):
    payoffs: Floats
    fold: float  # the shover's payoff for folding
    forced: NDArray[np.bool_]  # the seats that have no choice


class Sums(NamedTuple):
    """What a strategy leads to. Its last axis is the starting hand."""

    gains: Floats  # by seat: over folding, times `reach`
    reach: Floats  # by seat: the chance that the choice comes, given its hand
    showdowns: Floats  # by [caller, the shove wins, ties or loses]: its chance, if all before fold


def blank_sums(seats: int) -> Sums:
    return Sums(np.zeros((seats, HANDS)), np.ones((seats, HANDS)), np.zeros((seats - 1, 3, HANDS)))


@cache
def table() -> NDArray[np.float32]:
    """For each hand, a row with every hand's chance to meet it, to lose to it, and to tie it."""
    met, won, tied = starting_matchups()
    rows = np.zeros((HANDS, 3, _PADDED), np.float32)
    rows[..., :HANDS] = np.stack([met, won, tied], axis=1) / met[0].sum()
    rows[..., :HANDS] *= COMBOS_IN[:, None, None] / COMBOS_IN
    return rows.reshape(HANDS, -1)


@allocating
def _buffers() -> tuple[Any, Floats]:
    return np.empty((2, 3 * _PADDED), np.float32), np.empty((2, HANDS))


@step
def _add_rows(table: Any, weights: Floats, length: int, total: Any) -> None:
    for at in range(length):
        total[at] = 0
    for hand in range(HANDS):
        if weights[hand]:
            weight, row = np.float32(weights[hand]), table[hand]
            for at in range(length):
                total[at] += weight * row[at]


@step
def _follow_calls(table: Any, strategy: Floats, sums: Sums, total: Any) -> None:
    for caller in range(len(sums.showdowns)):
        _add_rows(table, strategy[1 + caller], len(total), total)
        for hand in range(HANDS):
            lost, tied = total[_LOST + hand], total[_TIED + hand]
            sums.showdowns[caller, 0, hand] = total[_MET + hand] - lost - tied
            sums.showdowns[caller, 1, hand], sums.showdowns[caller, 2, hand] = tied, lost


@step
def _look_ahead(payoffs: Floats, showdowns: Floats, first: int, values: Floats) -> None:
    """A seat's payoff by the shover's hand, when callers before `first` have folded."""
    for hand in range(HANDS):
        values[hand] = 0
    for caller in range(len(showdowns) - 1, first - 1, -1):
        win, tie, lose = payoffs[caller, 0], payoffs[caller, 1], payoffs[caller, 2]
        won, tied, lost = showdowns[caller, 0], showdowns[caller, 1], showdowns[caller, 2]
        for hand in range(HANDS):
            folds = 1 - won[hand] - tied[hand] - lost[hand]
            called = won[hand] * win + tied[hand] * tie + lost[hand] * lose
            values[hand] = called + folds * values[hand]


@step
def _weigh_shove(table: Any, contest: Contest, strategy: Floats, sums: Sums, totals: Any) -> None:
    _follow_calls(table, strategy, sums, totals[0])
    _look_ahead(contest.payoffs[0], sums.showdowns, int64(0), sums.gains[0])
    for hand in range(HANDS):
        sums.gains[0, hand] -= contest.fold


@step
def _weigh_calls(
    table: Any, contest: Contest, shoves: Floats, sums: Sums, totals: Any, rows: Floats
) -> None:
    """The showdowns must be up to date."""
    reaching, folding, faced, given_up = rows[0], rows[1], totals[0], totals[1]
    for hand in range(HANDS):
        reaching[hand] = shoves[hand]
    # A shove that is never made is answered as aces. Loose calls of it could be its only flaw.
    reaching[_ACES] += max(1 - shoves.sum(), 0)
    for caller in range(len(sums.showdowns)):
        seat, showdowns = 1 + caller, sums.showdowns[caller]
        _look_ahead(contest.payoffs[seat], sums.showdowns, seat, folding)
        for hand in range(HANDS):
            folding[hand] *= reaching[hand]
        _add_rows(table, reaching, len(faced), faced)
        _add_rows(table, folding, int64(_PADDED), given_up)
        own = contest.payoffs[seat, caller]
        lose, tie, win = own[0], own[1], own[2]
        for hand in range(HANDS):
            met, lost, tied = faced[_MET + hand], faced[_LOST + hand], faced[_TIED + hand]
            called = (met - lost - tied) * win + tied * tie + lost * lose
            sums.gains[seat, hand], sums.reach[seat, hand] = called - given_up[hand], met
            folds = 1 - showdowns[0, hand] - showdowns[1, hand] - showdowns[2, hand]
            reaching[hand] *= max(folds, _TREMBLE)


@kernel
def weigh(table: NDArray[np.float32], contest: Contest, strategy: Floats, sums: Sums) -> None:
    totals, rows = _buffers()
    _weigh_shove(table, contest, strategy, sums, totals)
    _weigh_calls(table, contest, strategy[0], sums, totals, rows)


@inline
def _adapt(gains: Floats, playing: Floats, folding: Floats, chances: Floats) -> None:
    """Add to the regrets of not playing and of not folding, and expect the same gains again."""
    for hand in range(HANDS):
        to_play, to_fold = (1 - chances[hand]) * gains[hand], -chances[hand] * gains[hand]
        playing[hand] = max(playing[hand] + to_play, 0)
        folding[hand] = max(folding[hand] + to_fold, 0)
        play, fold = max(playing[hand] + to_play, 0), max(folding[hand] + to_fold, 0)
        chances[hand] = play / (play + fold) if play + fold > 0 else chances[hand]


@kernel
def play_rounds(
    table: NDArray[np.float32], contest: Contest, state: Floats, sums: Sums, first: int, rounds: int
) -> None:
    """`state` holds the strategy now, its mean with late rounds weighing most, and two regrets."""
    now, mean, playing, folding = state[0], state[1], state[2], state[3]
    totals, rows = _buffers()
    for played in range(first, first + rounds):
        _weigh_shove(table, contest, now, sums, totals)
        for seat in range(len(now)):
            if seat == 1:
                _weigh_calls(table, contest, now[0], sums, totals, rows)
            if not contest.forced[seat]:
                _adapt(sums.gains[seat], playing[seat], folding[seat], now[seat])
            for hand in range(HANDS):
                mean[seat, hand] += (now[seat, hand] - mean[seat, hand]) * 5 / (played + 5)
