"""Give each of the hero's plays in one hand to the judge that fits it."""

from msgspec.structs import replace

from equity.errors import InputError
from equity.histories.hand import Hand
from equity.judging.calls import judge_call_or_fold
from equity.judging.case import Case
from equity.judging.plays import Figure, Play
from equity.judging.pushfold import is_judged_by, judge_first_in
from equity.judging.shoves import judge_shove
from equity.reads.equities import Moment, View
from equity.reads.line import trace
from equity.reads.model import Model
from equity.reads.ranges import Reading
from equity.reads.short_stacks import Solution, choices, solve
from equity.tournament.payout import Payout


def judge_plays(
    model: Model,
    hand: Hand,
    plays: tuple[Play, ...],
    reading: Reading,
    payout: Payout | None = None,
    knockout: bool = False,
) -> tuple[tuple[Play, ...], Reading, int]:
    """The plays with their reads and judgements, the reading, and how many could not be read."""
    places = [play.at for play in plays if play.price or play.all_in]
    if not (places and hand.hero is not None and hand.deal.is_known(hand.hero, 0)):
        return plays, reading, 0
    line = trace(hand.script(places[-1] + 1, tuple([play.at for play in plays if play.all_in])))
    if solution := solve(hand, line, payout):
        reading = replace(reading, solved=choices(trace(hand.script(hand.hero_out)), solution))
    case, judged, unread = Case(View(model, hand, line, reading), payout, knockout), [], 0
    for play in plays:
        try:
            play = _judged(case, play, solution)
        except InputError:
            unread += 1
        judged.append(play)
    return tuple(judged), reading, unread


def _judged(case: Case, play: Play, solution: Solution | None) -> Play:
    """Raises InputError if the opponents' ranges cannot be dealt."""
    price, read, found = play.price, None, play.judgement
    if price and price.pots:
        read = Figure(*Moment(case.view, play.at).equity(price.pots), price.pots)
    if solution and is_judged_by(solution, play):
        found = judge_first_in(case, solution, play)
    elif play.all_in:
        found = judge_shove(case, play, play.all_in)
    elif price and read and play.action != "raise":
        found = judge_call_or_fold(case, play, price, read.equity)
    return replace(play, read=read, judgement=found)
