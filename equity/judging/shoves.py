"""Judge a shove against a fold. At most one player calls it, beside any who are all-in."""

from equity.betting.pots import whole
from equity.betting.shoves import Outcome
from equity.judging.case import CLEAR, Case, verdict
from equity.judging.plays import AllIn, Judgement, Play, ShoveValue
from equity.judging.prize_gains import ShoveProspects
from equity.reads.equities import Moment, View
from equity.reads.ranges import LOOSE, NORMAL, TIGHT


def judge_shove(case: Case, play: Play, shove: AllIn) -> Judgement:
    """Raises InputError if the opponents' ranges cannot be dealt."""
    view, payout, prospects = case.view, case.payout, None
    if payout and not payout.is_like_chips:
        prospects = ShoveProspects(view, payout, play.at, shove)
    leans = (NORMAL, TIGHT, LOOSE) if play.price else (NORMAL,)  # the rest serve a verdict
    reads = [_outcomes(view, play.at, shove, lean, prospects) for lean in leans]
    equity, chips, judged = reads[0]
    folds, evs = chips.fold_chance, [outcome.ev for *_, outcome in reads]
    in_prizes = payout and judged.ev * payout.per_chip
    value = ShoveValue(case.money(chips.ev), in_prizes, folds, equity, chips.folds_needed)
    called = f"It has {equity:.0%} equity when called"
    if not play.price:
        reason = (
            f"{called}, and the read gives {folds:.0%} folds. It is not judged, since its EV is "
            "against folding and you could have checked."
        )
        return Judgement(reason=reason, shove=value)
    so = "so in prizes" if prospects else "so"
    if (needed := judged.folds_needed) is None:
        reason = f"{called}, and loses to the players who are all-in even if the rest fold."
    elif needed:
        reason = f"{called}, {so} it needs {needed:.0%} folds; the read gives {folds:.0%}."
    else:
        reason = f"{called}, {so} it gains even if nobody folds."
    clear = CLEAR * (float(shove.pot) + 2 * (1 - folds) * float(shove.risk))  # of the mean pot
    if (word := verdict(evs, clear)) == "close":
        span = f"from {min(evs) / case.big_blind:+.1f} to {max(evs) / case.big_blind:+.1f}"
        reason += f" Among the three reads, its EV runs {span} big blinds."
    found = Judgement("odds", word, reason, shove=value)
    if word == "mistake":
        found = case.blame(found, "fold", -judged.ev)
    _, *all_in = shove.uncalled[0].seats
    rivals, wins = (
        all_in or [seat for seat, _ in shove.called],
        equity * (1 if all_in else 1 - folds),
    )
    return case.excuse_for_bounty(found, play, rivals, wins, -judged.ev)


def _outcomes(
    view: View, at: int, shove: AllIn, lean: int, prospects: ShoveProspects | None
) -> tuple[float, Outcome, Outcome]:
    """The equity when called, the outcome in chips, and the one to judge by."""
    moment, risk, called = Moment(view, at, lean), float(shove.risk), dict(shove.called)
    folds, calls, won, pot = 1.0, 0.0, 0.0, 0.0
    gain = in_prizes = 0.0
    for answer in view.line.answers:
        if answer.at != at + 1 or not (pots := called.get(answer.seat)):
            continue
        calling = {answer.seat: moment.shares(answer.seat) * view.ranges.calling(answer, lean)}
        first = folds * float(calling[answer.seat].sum())  # the chance of being the first to call
        equity = moment.equity(pots, calling).share
        # What a shorter stack cannot call comes back, and is no part of the equity.
        spare = float(pots[-1].amount) if len(pots[-1].seats) == 1 else 0.0
        total = float(whole(pots))
        gain += first * (equity * total - risk)
        if prospects:
            in_prizes += first * prospects.gain(moment, calling)
        won, pot = won + first * (equity * total - spare), pot + first * (total - spare)
        folds, calls = folds - first, calls + first
    when_folded = moment.equity(shove.uncalled).share * float(whole(shove.uncalled)) - risk
    judged = chips = Outcome(max(folds, 0.0), when_folded, gain / calls)
    if prospects:
        judged = Outcome(chips.fold_chance, prospects.gain(moment, {}), in_prizes / calls)
    return max(won / pot, 0.0), chips, judged
