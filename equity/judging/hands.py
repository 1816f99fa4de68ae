"""Give each of the hero's plays in one hand to the strongest judge that fits it."""

from itertools import groupby

from msgspec.structs import replace

from equity.errors import InputError
from equity.histories.hand import Hand
from equity.judging.calls import judge_call_or_fold
from equity.judging.case import CLEAR, Case, blinds_text, excused, rake_of
from equity.judging.certain import with_the_certain
from equity.judging.chart.postflop import judge_after_flop
from equity.judging.chart.preflop import judge_before_flop
from equity.judging.plays import UNJUDGED, Figure, Judgement, Play
from equity.judging.pushfold import judge_short_stack
from equity.judging.shoves import judge_shove, value_shove
from equity.judging.solver.plays import judge_street
from equity.judging.solver.street import Depth, HeadsUp, heads_up
from equity.judging.stakes import ONLY_CHIPS, Stakes
from equity.reads.equities import Moment, View
from equity.reads.line import Preflop, Step, trace
from equity.reads.model import Model
from equity.reads.ranges import Ranges, Reading
from equity.reads.short_stacks import choices, first_short_all_in

_UNKNOWN = "your cards are not in the file"
_BLOCKED = "the cards seen leave too few hands of the starting ranges"
_UNLESS_STEEP = "But the prizes are not known, and under a steep payout it loses little or nothing."
_FIXED_LIMIT = Judgement(
    reason="Not judged: with fixed limits, the chart stops at the first raise."
)


def unjudged(plays: tuple[Play, ...], why: str) -> tuple[Play, ...]:
    found = Judgement(reason=f"Not judged: {why}.")
    return tuple([replace(play, judgement=found) for play in plays])


def judge_plays(
    model: Model,
    hand: Hand,
    plays: tuple[Play, ...],
    reading: Reading,
    stakes: Stakes = ONLY_CHIPS,
    depth: Depth = Depth.LARGE_TURNS,
) -> tuple[tuple[Play, ...], Reading, int]:
    """The plays with their reads and judgements, the reading, and how many could not be read.

    Raises UnreadableError if a tree does not fit in memory.
    """
    if not (plays and hand.hero is not None and hand.deal.is_known(hand.hero, 0)):
        return unjudged(plays, _UNKNOWN), reading, 0
    line, payout, rake = trace(hand.script(plays[-1].at + 1)), stakes.whole(hand), rake_of(hand)
    if solution := first_short_all_in(hand, Ranges(model, line, reading, b""), line, payout, rake):
        reading = replace(reading, solved=choices(trace(hand.script(hand.hero_out)), solution))
    view, is_unknown = View(model, hand, line, reading), stakes.knockout and stakes.heads is None
    case = Case(view, payout, bool(stakes.payout), is_unknown, rake, solution)
    spots = to_solve(hand, plays, depth) if _is_for_chips(case, plays) else []
    solved = {at: found for spot in spots for at, found in judge_street(case, spot)}
    judged, unread = [], 0
    for play in plays:
        try:
            judged.append(_heard(case, stakes, play, solved.get(play.at)))
        except InputError:
            judged += unjudged((play,), _BLOCKED)
            unread += 1
    return tuple(judged), reading, unread


def _is_for_chips(case: Case, plays: tuple[Play, ...]) -> bool:
    """The solver knows nothing else. A bounty counts once a stack is in."""
    if not (payout := case.payout) or payout.is_like_chips:
        return True
    is_all_in = any(move.all_in for move in case.view.hand.moves[: plays[-1].at + 1])
    return payout.has_one_prize and not (is_all_in or any(play.all_in for play in plays))


def _heard(case: Case, stakes: Stakes, play: Play, solved: Judgement | None) -> Play:
    if play.action == "raise" and play.price and play.price.is_most:
        return replace(_heard(case, stakes, replace(play, action="call"), solved), action="raise")
    play = _judged(case, play, solved)
    is_doubted = play.verdict == "mistake" and case.lacks_prizes
    return _under_a_steep_payout(case, stakes, play) if is_doubted else play


def _under_a_steep_payout(case: Case, stakes: Stakes, play: Play) -> Play:
    """A mistake must be one there too, though for a call or a fold the normal read will do.

    A check or a call risks less than a shove, and so would beat it by even more.
    """
    if play.basis not in ("odds", "pushfold") or play.judgement.instead:
        return play
    payout = stakes.steep(case.view.hand).whole(case.view.hand)
    again = _judged(case._replace(payout=payout, is_priced=True, solution=None), play, None)
    if (needed := again.judgement.needed) is not None and again.read and not play.all_in:
        short = needed - again.read.equity
        if (short if play.action == "call" else -short) > CLEAR:
            return play
    if again.verdict == "mistake":
        return play
    return replace(play, judgement=excused(play.judgement, _UNLESS_STEEP))


def to_solve(hand: Hand, plays: tuple[Play, ...], depth: Depth) -> list[HeadsUp]:
    return [
        spot
        for street, some in groupby(plays, lambda play: hand.moves[play.at].street)
        if depth.takes(street, list(some), hand.table.big_blind)
        and (spot := heads_up(hand, street))
    ]


def _judged(case: Case, play: Play, solved: Judgement | None) -> Play:
    """Raises InputError if the opponents' ranges cannot be dealt."""
    if play.price and play.price.pots:
        read = Figure(*Moment(case.view, play.at).equity(play.price.pots), play.price.pots)
        play = replace(play, read=read)
    if short := judge_short_stack(case, play):
        found = short
    elif play.all_in and solved:
        found = replace(solved, shove=value_shove(case, play, play.all_in))
    elif play.all_in:
        found = judge_shove(case, play, play.all_in)
    else:
        found = _strongest(case, play, solved)
    return replace(play, judgement=with_the_certain(case, play, found))


def _strongest(case: Case, play: Play, solved: Judgement | None) -> Judgement:
    odds = UNJUDGED
    if play.price and play.read and play.action != "raise":
        odds = judge_call_or_fold(case, play, play.price, play.read.equity)
    if solved:
        is_settled = odds.verdict and (play.closes or odds.verdict == "mistake")
        return _beside(case, odds, solved) if is_settled else solved
    if odds.verdict and odds.better != "raise":
        return odds
    found = _by_chart(case, play, case.view.line.step_at(play.at))
    # In an unraised pot the odds price only a limp, so the chart's mistake comes first.
    if odds.verdict and found.verdict != "mistake":
        return odds
    if odds.icm_break_even is None:
        return found
    return replace(found, icm_break_even=odds.icm_break_even, prize_ev=odds.prize_ev)


def _by_chart(case: Case, play: Play, step: Step) -> Judgement:
    now, is_fixed = step.situation, case.view.hand.table.limit == "fixed"
    if isinstance(now, Preflop):
        return _FIXED_LIMIT if is_fixed and now.raises else judge_before_flop(case, play, step, now)
    return _FIXED_LIMIT if is_fixed else judge_after_flop(case, play, step, now)


def _beside(case: Case, odds: Judgement, solved: Judgement) -> Judgement:
    """The odds compare a last call with a fold. Only the solver can tell of a raise."""
    reason = odds.reason
    if solved.better == "raise" and solved.loss and odds.verdict != "mistake":
        gain = blinds_text(float(solved.loss) / case.big_blind)
        reason = f"{reason} A raise would win {gain} more."
    return replace(odds, reason=reason, solved=solved.solved)
