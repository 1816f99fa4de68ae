"""Two plays that no read, table or prize can excuse."""

from msgspec.structs import replace

from equity.histories.record import RIVER
from equity.judging.case import Case
from equity.judging.plays import Judgement, Play
from equity.reads.equities import Moment


def with_the_certain(case: Case, play: Play, found: Judgement) -> Judgement:
    if found.verdict == "mistake":
        return found
    if play.action == "fold" and not play.price:
        reason, better = "There was no bet to call, and a check is free.", "check"
    elif play.action == "check" and _is_behind_with_the_nuts(case, play):
        reason, better = "No hand beats yours and you act last, so a bet can only win more.", "bet"
    else:
        return found
    found = replace(found, reason=reason, is_for_value=True)
    if not (solved := found.solved):
        return replace(found, basis="chart", verdict="mistake", better=better)
    check, *bets = solved.options
    best = max(bets, key=lambda bet: bet.read_ev)
    loss = max(float(best.read_ev - check.read_ev), 0.0)
    return case.blame(replace(found, better_amount=best.amount), better, loss)


def _is_behind_with_the_nuts(case: Case, play: Play) -> bool:
    """Not where the board is the nuts, and every hand ties."""
    hand, moment = case.view.hand, Moment(case.view, play.at)
    if play.at != len(hand.moves) - 1 or hand.moves[-1].street != RIVER:
        return False
    can_bet = hand.betting(play.at).may_raise(case.view.hero)
    return can_bet and moment.has_the_nuts() and moment.beats_a_hand()
