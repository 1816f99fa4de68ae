"""Judge the hero's short-stacked shove or fold, when first in, by the push-or-fold solution."""

from equity.judging.blame import blame, excuse_for_bounty
from equity.judging.shoves import Outcome
from equity.ranges.starting_hands import DEALT, HAND_OF_COMBO
from equity.reads.equities import View
from equity.reads.line import FOLD
from equity.reads.short_stacks import Solution
from equity.review.reviewed import Decision, Shove

# A mistake loses over this share of the stack at risk, and over so many big blinds.
_MARGIN, _LEAST_MARGIN = 0.02, 0.1
_SURVIVAL = 2  # multiplies the margin, for a fold in a tournament whose prizes are not known
_ROUNDING = 0.02  # big blinds: the solution's own mixed hands may seem to lose this much


def is_judged_by(solution: Solution, play: Decision | Shove) -> bool:
    fits = not play._could_check if isinstance(play, Shove) else solution.step.action == FOLD
    return fits and play._at == solution.step.at


def judge_first_in(view: View, solution: Solution, play: Decision | Shove) -> None:
    blind, payout, seat = float(view.hand.big_blind), view.payout, solution.step.seat
    held = HAND_OF_COMBO[view.combo]
    outcome = _in_big_blinds(solution, held)
    gain = outcome.ev
    if payout and solution.in_prizes:
        gain = float(solution.play.gains[0, held]) / payout.per_chip / blind
    ev, prize_ev = view.money(outcome.ev * blind), payout and gain * blind * payout.per_chip
    depth = solution.posted.at_stake(seat)
    clear = max(_MARGIN * depth, _LEAST_MARGIN)
    if isinstance(play, Shove):
        lost, play.ev, play.prize_ev = -gain, ev, prize_ev
        play.fold_chance, play.equity_when_called = outcome.fold_chance, outcome.equity
        play.break_even_fold_chance = outcome.folds_needed
    else:
        lost, play.shove_ev, play.shove_prize_ev = gain, ev, prize_ev
        clear *= _SURVIVAL if view.hand.tournament and not payout else 1
    play.verdict = "good" if lost <= _ROUNDING else "close"
    if lost > clear:
        blame(view, play, lost * blind)
    share = float(solution.play.strategy[0] @ DEALT)
    worth = ", by their worth in prizes," * solution.in_prizes
    play.reason = (
        f"With {depth:.1f} big blinds at stake, the push-or-fold solution shoves {share:.0%} of "
        f"hands here. Shoving this one {'gains' if gain >= 0 else 'loses'} {abs(gain):.2f} "
        f"big blinds{worth} against folding."
    )
    if isinstance(play, Shove):
        wins = (1 - outcome.fold_chance) * outcome.equity
        excuse_for_bounty(view, play, view.names[seat + 1 :], wins, lost * blind)


def _in_big_blinds(solution: Solution, held: int) -> Outcome:
    seat, posted, showdowns = (
        solution.step.seat,
        solution.posted,
        solution.play.showdowns[..., held],
    )
    folded, called = posted.uncalled(-1)[seat], max(float(showdowns.sum()), 1e-12)
    return Outcome(
        max(1 - called, 0.0),
        float(posted.uncalled(seat)[seat] - folded),
        float((showdowns * (posted.called(seat)[..., seat] - folded)).sum()) / called,
        float(showdowns.sum(axis=0) @ (1, 0.5, 0)) / called,
    )
