"""Judge the hero's short-stacked shove or fold, when first in, by the push-or-fold solution."""

import numpy as np

from equity.ranges.starting_hands import HAND_OF_COMBO
from equity.review.line import FOLD
from equity.review.reads.blame import blame, excuse_for_bounty
from equity.review.reads.equities import View
from equity.review.reads.short_stacks import Solution
from equity.review.result import Decision, Shove
from equity.tournament.regrets import DEALT

_CLEAR, _LEAST_CLEAR = 0.02, 0.1  # of the stack at risk, and in big blinds
_SURVIVAL = 2  # times that, for a fold in a tournament whose prizes are not known
_ROUNDING = 0.02  # big blinds: the solution's own mixed hands may seem to lose this much


def is_judged_by(solution: Solution, play: Decision | Shove) -> bool:
    is_fold = solution.step.action == FOLD
    return play._at == solution.step.at and (is_fold or isinstance(play, Shove))


def judge_first_in(view: View, solution: Solution, play: Decision | Shove) -> None:
    hand, seat, posted = view.hand, solution.step.seat, solution.posted
    held, blind, payout = HAND_OF_COMBO[view.combo], float(hand.big_blind), view.payout
    showdowns = solution.play.showdowns[..., held]
    folded, called = posted.uncalled(-1)[seat], float(showdowns.sum())
    steal = float(posted.uncalled(seat)[seat] - folded)
    if_called = float((showdowns * (posted.called(seat)[..., seat] - folded)).sum())
    ev = gain = (1 - called) * steal + if_called  # in big blinds
    prize_ev = payout and ev * blind * payout.per_chip
    if payout and solution.in_prizes:
        prize_ev = float(solution.play.gains[0, held])
        gain = prize_ev / payout.per_chip / blind

    if isinstance(play, Shove):
        play.ev, play.prize_ev, play.fold_chance = (
            view.money(ev * blind),
            prize_ev,
            max(1 - called, 0),
        )
        if called:
            play.equity_when_called = float(showdowns.sum(axis=0) @ (1, 0.5, 0)) / called
            loss = max(-if_called / called, 0.0)
            play.break_even_fold_chance = loss and loss / (loss + steal)
    else:
        play.shove_ev, play.shove_prize_ev = view.money(ev * blind), prize_ev
    depth = float(min(posted.limits[seat], posted.limits[seat + 1 :].max()))
    lost, clear = -gain if isinstance(play, Shove) else gain, max(_CLEAR * depth, _LEAST_CLEAR)
    if isinstance(play, Decision) and hand.tournament and not payout:
        clear *= _SURVIVAL
    play.verdict = "good" if lost <= _ROUNDING else "close"
    if lost > clear:
        blame(view, play, lost * blind)
    share = float(np.dot(solution.play.strategy[0], DEALT))
    worth = ", by their worth in prizes," * solution.in_prizes
    play.reason = (
        f"With {depth:.3g} big blinds at stake, the push-or-fold solution shoves {share:.0%} of "
        f"hands here. Shoving this one {'gains' if gain >= 0 else 'loses'} {abs(gain):.2f} "
        f"big blinds{worth} against folding."
    )
    if isinstance(play, Shove):
        excuse_for_bounty(view, play, view.names[seat + 1 :])
