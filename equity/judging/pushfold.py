"""Judge the hero's short-stacked shove or fold, when first in, by the push-or-fold solution."""

from equity.betting.shoves import Outcome
from equity.judging.case import Case
from equity.judging.plays import Judgement, Play, ShoveValue
from equity.ranges.starting_hands import DEALT, HAND_OF_COMBO
from equity.reads.short_stacks import Solution

# A mistake loses over this share of the stack at risk, and over so many big blinds.
_MARGIN, _LEAST_MARGIN = 0.02, 0.1
_SURVIVAL = 2  # multiplies the margin, for a fold in a tournament whose prizes are not known
_ROUNDING = 0.02  # big blinds: the solution's own mixed hands may seem to lose this much


def is_judged_by(solution: Solution, play: Play) -> bool:
    fits = play.price and (play.all_in or play.action == "fold")
    return bool(fits) and play.at == solution.step.at


def judge_first_in(case: Case, solution: Solution, play: Play) -> Judgement:
    blind, payout, seat = case.big_blind, case.payout, solution.step.seat
    held = HAND_OF_COMBO[case.view.combo]
    outcome, equity = _in_big_blinds(solution, held)
    gain, folds = outcome.ev, outcome.fold_chance
    if payout and solution.in_prizes:
        gain = float(solution.play.gains[0, held]) / payout.per_chip / blind
    ev, prize_ev = case.money(outcome.ev * blind), payout and gain * blind * payout.per_chip
    depth, lost = solution.posted.at_stake(seat), -gain if play.all_in else gain
    share = float(solution.play.strategy[0] @ DEALT)
    worth = ", by their worth in prizes," * solution.in_prizes
    reason = (
        f"With {depth:.1f} big blinds at stake, the push-or-fold solution shoves {share:.0%} of "
        f"hands here. Shoving this one {'gains' if gain >= 0 else 'loses'} {abs(gain):.2f} "
        f"big blinds{worth} against folding."
    )
    value = ShoveValue(ev, prize_ev, folds, equity, outcome.folds_needed)
    found = Judgement("pushfold", "good" if lost <= _ROUNDING else "close", reason, shove=value)
    clear = max(_MARGIN * depth, _LEAST_MARGIN)
    if lost > clear * (_SURVIVAL if case.lacks_prizes and not play.all_in else 1):
        found = case.blame(found, "fold" if play.all_in else "raise", lost * blind)
    rivals = range(seat + 1, case.view.hand.dealt_in) if play.all_in else ()
    return case.excuse_for_bounty(found, play, rivals, (1 - folds) * equity, lost * blind)


def _in_big_blinds(solution: Solution, held: int) -> tuple[Outcome, float]:
    """The shove's outcome, and its equity when called."""
    seat, posted = solution.step.seat, solution.posted
    showdowns = solution.play.showdowns[..., held]
    folded, called = posted.uncalled(-1)[seat], max(float(showdowns.sum()), 1e-12)
    outcome = Outcome(
        max(1 - called, 0.0),
        float(posted.uncalled(seat)[seat] - folded),
        float((showdowns * (posted.called(seat)[..., seat] - folded)).sum()) / called,
    )
    return outcome, float(showdowns.sum(axis=0) @ (1, 0.5, 0)) / called
