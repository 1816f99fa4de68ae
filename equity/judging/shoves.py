"""What a shove gains over a fold. At most one player calls it, beside any who are all-in."""

from typing import NamedTuple

from equity.histories.betting import whole
from equity.judging.blame import blame, excuse_for_bounty
from equity.judging.odds import CLEAR, verdict
from equity.judging.prize_gains import ShoveProspects
from equity.reads.equities import Moment, View
from equity.reads.table import LOOSE, NORMAL, TIGHT
from equity.review.reviewed import Shove


class Outcome(NamedTuple):
    fold_chance: float
    when_folded: float  # the gain in chips
    when_called: float
    equity: float  # when called

    @property
    def ev(self) -> float:
        return self.fold_chance * self.when_folded + (1 - self.fold_chance) * self.when_called

    @property
    def folds_needed(self) -> float | None:
        if self.when_called >= 0:
            return 0.0
        return (
            self.when_called / (self.when_called - self.when_folded)
            if self.when_folded > 0
            else None
        )


def judge_shove(view: View, shove: Shove) -> None:
    """Raises InputError if the opponents' ranges cannot be dealt."""
    payout = view.payout
    prospects = ShoveProspects(view, payout, shove) if payout and not payout.is_like_chips else None
    leans = (NORMAL,) if shove._could_check else (NORMAL, TIGHT, LOOSE)  # the rest serve a verdict
    reads = [_outcomes(view, shove, lean, prospects) for lean in leans]
    chips, judged = reads[0]
    folds, evs = chips.fold_chance, [outcome.ev for _, outcome in reads]
    shove.fold_chance, shove.equity_when_called = folds, chips.equity
    shove.ev, shove.break_even_fold_chance = view.money(chips.ev), chips.folds_needed
    shove.prize_ev = payout and judged.ev * payout.per_chip
    called = f"It has {chips.equity:.0%} equity when called"
    if shove._could_check:
        shove.reason = (
            f"{called}, and the read gives {folds:.0%} folds. It is not judged, since its EV is "
            "against folding and you could have checked."
        )
        return
    clear = CLEAR * (float(shove.pot) + 2 * (1 - folds) * float(shove.risk))  # of the mean pot
    shove.verdict = verdict(evs, clear)
    if shove.verdict == "mistake":
        blame(view, shove, -judged.ev)
    so = "so in prizes" if prospects else "so"
    if (needed := judged.folds_needed) is None:
        shove.reason = f"{called}, and loses to the players who are all-in even if the rest fold."
    elif needed:
        shove.reason = f"{called}, {so} it needs {needed:.0%} folds; the read gives {folds:.0%}."
    else:
        shove.reason = f"{called}, {so} it gains even if nobody folds."
    if shove.verdict == "close":
        blinds = [ev / float(view.hand.big_blind) for ev in evs]
        span = f"from {min(blinds):+.1f} to {max(blinds):+.1f} big blinds"
        shove.reason += f" Among the three reads, its EV runs {span}."
    _, *all_in = shove._pots[None][0].players
    wins = chips.equity * (1 if all_in else 1 - folds)
    excuse_for_bounty(view, shove, all_in or [*filter(None, shove._pots)], wins, -judged.ev)


def _outcomes(
    view: View, shove: Shove, lean: int, prospects: ShoveProspects | None
) -> tuple[Outcome, Outcome]:
    """The shove's outcome in chips, and the one to judge by, which may be in prizes."""
    moment, risk = Moment(view, shove._at, shove.street, lean), float(shove.risk)
    folds, calls, won, pot = 1.0, 0.0, 0.0, 0.0
    gain = in_prizes = 0.0
    for answer in view.line.answers:
        if answer.at != shove._at + 1 or (name := view.names[answer.seat]) not in shove._pots:
            continue
        calling, pots = moment.shares(name) * view.table.calling(answer, lean), shove._pots[name]
        first = folds * float(calling.sum())  # the chance of being the first to call
        equity = moment.equity(pots, {name: calling}).share
        # What a shorter stack cannot call comes back, and is no part of the equity.
        spare = float(pots[-1].amount) if len(pots[-1].players) == 1 else 0.0
        total = float(whole(pots))
        gain += first * (equity * total - risk)
        if prospects:
            in_prizes += first * prospects.gain(moment, {name: calling})
        won, pot = won + first * (equity * total - spare), pot + first * (total - spare)
        folds, calls = folds - first, calls + first
    uncalled = shove._pots[None]
    when_folded = moment.equity(uncalled).share * float(whole(uncalled)) - risk
    chips = Outcome(max(folds, 0.0), when_folded, gain / calls, max(won / pot, 0.0))
    if not prospects:
        return chips, chips
    return chips, chips._replace(
        when_folded=prospects.gain(moment, {}), when_called=in_prizes / calls
    )
