"""What a shove gains over a fold. At most one player calls it, beside any who are all-in."""

from typing import NamedTuple

from equity.review.betting import whole
from equity.review.reads.equities import Moment, View
from equity.review.reads.table import LOOSE, NORMAL, TIGHT
from equity.review.reads.verdicts import CLEAR, verdict
from equity.review.result import Shove


class _Outcome(NamedTuple):
    fold_chance: float
    when_folded: float  # the gain in chips
    when_called: float
    equity: float  # when called

    @property
    def ev(self) -> float:
        return self.fold_chance * self.when_folded + (1 - self.fold_chance) * self.when_called


def judge_shove(view: View, shove: Shove) -> None:
    """Raises InputError if the opponents' ranges cannot be dealt."""
    tight, normal, loose = (_outcome(view, shove, lean) for lean in (TIGHT, NORMAL, LOOSE))
    folds, when_folded, when_called, equity = normal
    shove.fold_chance, shove.equity_when_called, shove.ev = folds, equity, view.money(normal.ev)
    clear = CLEAR * (float(shove.pot) + 2 * (1 - folds) * float(shove.risk))  # of the mean pot
    shove.verdict = verdict([tight.ev, normal.ev, loose.ev], clear)
    if shove.verdict == "mistake":
        shove.loss = -shove.ev
    called = f"It has {equity:.0%} equity when called"
    if when_called >= 0:
        shove.break_even_fold_chance = 0.0
        shove.reason = f"{called}, so it gains even if nobody folds."
    elif when_folded > 0:
        needed = shove.break_even_fold_chance = when_called / (when_called - when_folded)
        shove.reason = f"{called}, so it needs {needed:.0%} folds; the read gives {folds:.0%}."
    else:
        shove.reason = f"{called}, and loses to the players who are all-in even if the rest fold."
    if shove.verdict == "close":
        blinds = [one.ev / float(view.hand.big_blind) for one in (tight, normal, loose)]
        span = f"from {min(blinds):+.1f} to {max(blinds):+.1f} big blinds"
        shove.reason += f" Among the three reads, its EV runs {span}."


def _outcome(view: View, shove: Shove, lean: int) -> _Outcome:
    moment, risk = Moment(view, shove._at, shove.street, lean), float(shove.risk)
    folds, calls, won, pot = 1.0, 0.0, 0.0, 0.0
    gain = 0.0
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
        won, pot = won + first * (equity * total - spare), pot + first * (total - spare)
        folds, calls = folds - first, calls + first
    uncalled = shove._pots[None]
    when_folded = moment.equity(uncalled).share * float(whole(uncalled)) - risk
    return _Outcome(max(folds, 0.0), when_folded, gain / calls, max(won / pot, 0.0))
