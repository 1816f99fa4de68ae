"""Three plays that no read or table can excuse."""

from msgspec.structs import replace

from equity.histories.record import RIVER
from equity.judging.case import Case
from equity.judging.plays import Judgement, Play
from equity.ranges.starting_hands import HAND_OF_COMBO
from equity.reads.equities import Moment
from equity.reads.line import Preflop
from equity.reads.starting_hands import is_rubbish

_FREE = "There was no bet to call, and a check is free."
_RUBBISH = "This is one of the five worst starting hands, which no table makes worth a raise."
_NUTS = "No hand beats yours and you act last, so a bet can only win more."


def with_the_certain(case: Case, play: Play, found: Judgement) -> Judgement:
    if play.action == "fold" and not play.price:
        return Judgement("chart", "mistake", _FREE, "check", chart=found.chart)
    if found.verdict == "mistake":
        return found
    if _opens_rubbish(case, play, found):
        if found.shove:
            return case.blame(replace(found, instead=None), "fold", -float(found.shove.ev))
        return Judgement("chart", "mistake", _RUBBISH, "fold", chart=found.chart)
    if not _checks_the_nuts_behind(case, play):
        return found
    if not (solved := found.solved):
        return Judgement("chart", "mistake", _NUTS, "bet", is_for_value=True, chart=found.chart)
    check, *bets = solved.options
    best = max(bets, key=lambda bet: bet.read_ev)
    found = replace(found, reason=_NUTS, better_amount=best.amount, is_for_value=True)
    return case.blame(found, "bet", max(float(best.read_ev - check.read_ev), 0.0))


def _opens_rubbish(case: Case, play: Play, found: Judgement) -> bool:
    """A shove must also lose. Dead money, a bubble or a short stack can pay for any two cards."""
    view = case.view
    if play.action != "raise" or play.street != "preflop" or found.basis == "pushfold":
        return False
    if view.hand.house or (found.shove and (found.shove.ev >= 0 or case.measure or case.knockout)):
        return False
    now = view.line.step_at(play.at).situation
    return isinstance(now, Preflop) and now.is_first_in and is_rubbish(HAND_OF_COMBO[view.combo])


def _checks_the_nuts_behind(case: Case, play: Play) -> bool:
    """Not where the board is the nuts, and every hand ties."""
    hand = case.view.hand
    if play.action != "check" or play.at != len(hand.moves) - 1 or hand.moves[-1].street != RIVER:
        return False
    moment = Moment(case.view, play.at)
    can_bet = hand.betting(play.at).may_raise(case.view.hero)
    return can_bet and moment.has_the_nuts() and moment.beats_a_hand()
