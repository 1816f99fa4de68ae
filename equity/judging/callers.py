"""What a shove after the flop gains, over every set of players that may call it."""

from collections.abc import Iterator, Sequence

from equity.betting.pots import whole
from equity.betting.shoves import Outcome
from equity.judging.case import Case, ShoveOutcomes
from equity.judging.plays import AllIn, Play
from equity.judging.prize_gains import ShoveProspects
from equity.reads.equities import Moment, View
from equity.reads.line import CALL, Postflop, Story, story_before
from equity.reads.model import Floats

_RAREST = 0.002  # of the hands: an overcall that is less likely is taken for a fold

_Callers = dict[int, Floats]  # the range with which each calls


def outcomes(case: Case, play: Play, shove: AllIn, leans: Sequence[int]) -> list[ShoveOutcomes]:
    """By each read. Raises InputError if the opponents' ranges cannot be dealt."""
    view, prospects = case.view, None
    if case.payout and case.measure:
        prospects = ShoveProspects(view, case.payout, play.at, shove)
    move = view.hand.moves[play.at]
    story = story_before(view.hand, play.at)
    story = story.after(view.hero, move.deed, float(move.bet) / case.big_blind)
    return [_by_read(case, play, shove, story, prospects, lean) for lean in leans]


def _answers(
    view: View, at: int, moment: Moment, story: Story, chance: float, callers: _Callers
) -> Iterator[tuple[float, _Callers]]:
    """Each set of callers that can follow these, with its chance."""
    if not story.betting.turns.due:
        yield chance, callers
        return
    seat = story.betting.turns.due[0]
    now = story.step(at + 1, seat, CALL, 0).situation
    assert isinstance(now, Postflop)
    calling = moment.shares(seat) * view.ranges.calling(seat, at + 1, now)
    if (calls := chance * float(calling.sum())) > _RAREST or not callers:
        called = story.after(seat, "call", story.betting.high)
        yield from _answers(view, at, moment, called, calls, callers | {seat: calling})
        chance -= calls
    yield from _answers(view, at, moment, story.after(seat, "fold", 0), max(chance, 0), callers)


def _by_read(
    case: Case, play: Play, shove: AllIn, story: Story, prospects: ShoveProspects | None, lean: int
) -> ShoveOutcomes:
    view, rake, risk = case.view, case.rake, float(shove.risk)
    moment, now = Moment(view, play.at, lean), view.hand.betting(play.at)
    calls = won = pot = gain = in_prizes = 0.0
    for chance, callers in _answers(view, play.at, moment, story, 1.0, {}):
        if not callers:
            continue
        players = [*shove.uncalled[0].seats, *callers]
        pots = now.contested(players, now.staked[view.hero] + shove.risk)
        # What a shorter stack cannot call comes back, and is no part of the equity.
        spare = float(pots[-1].amount) if len(pots[-1].seats) == 1 else 0.0
        matched = float(whole(pots)) - spare
        taken = moment.equity(pots, callers).share * (matched + spare) - spare
        gain += chance * (taken * rake.leaves(matched) / matched + spare - risk)
        if prospects:
            in_prizes += chance * prospects.gain(moment, callers)
        won, pot, calls = won + chance * taken, pot + chance * matched, calls + chance
    when_folded = moment.equity(shove.uncalled).share * float(whole(shove.uncalled)) - risk
    when_folded = rake.leaves(when_folded) if when_folded > 0 else when_folded
    judged = chips = Outcome(max(1 - calls, 0.0), when_folded, gain / calls)
    if prospects:
        judged = Outcome(chips.fold_chance, prospects.gain(moment, {}), in_prizes / calls)
    return ShoveOutcomes(max(won / pot, 0.0), chips, judged)
