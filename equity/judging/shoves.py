"""Judge a shove against a check, call or fold. At most one player calls it, beside any all-in."""

from msgspec.structs import replace

from equity.betting.pots import whole
from equity.betting.shoves import Outcome
from equity.judging.case import CLEAR, Case, blinds_text, realised, verdict
from equity.judging.plays import AllIn, Judgement, Play, ShoveValue
from equity.judging.prize_gains import ShoveProspects
from equity.reads.equities import Moment
from equity.reads.ranges import LOOSE, NORMAL, TIGHT

_HUGE_BEFORE, _HUGE_AFTER = 8.0, 3.0  # the flop, in pots: a smaller bet may well do better


def value_shove(case: Case, play: Play, shove: AllIn) -> ShoveValue:
    """Raises InputError if the opponents' ranges cannot be dealt."""
    return _value(case, *_outcomes(case, play, shove, NORMAL, _prospects(case, play, shove)))


def judge_shove(case: Case, play: Play, shove: AllIn) -> Judgement:
    """Raises InputError if the opponents' ranges cannot be dealt."""
    prospects, leans = _prospects(case, play, shove), (NORMAL, TIGHT, LOOSE)
    reads = [_outcomes(case, play, shove, lean, prospects) for lean in leans]
    equity, chips, judged = reads[0]
    folds, passive = chips.fold_chance, "call" if play.price else "check"
    # In prizes only a fold is priced, and a check is worth at least that.
    stays = [0.0 if prospects else _staying(case, play, shove, lean) for lean in leans]
    gains = [outcome.ev - max(ev, 0.0) for (*_, outcome), ev in zip(reads, stays, strict=True)]
    instead = passive if stays[0] > 0 or not play.price else "fold"
    reason = _needs(judged, equity, folds, bool(prospects))
    if stays[0] > 0:
        than = (
            f"{blinds_text(abs(gains[0]) / case.big_blind)} {'better' if gains[0] > 0 else 'worse'}"
        )
        reason = (
            f"It has {equity:.0%} equity when called, and the read gives {folds:.0%} folds. "
            f"That is about {than} than a {passive} with no more betting."
        )
    clear = CLEAR * (float(shove.pot) + 2 * (1 - folds) * float(shove.risk))  # of the mean pot
    pots = play.in_pots
    if (word := verdict(gains, clear)) == "close":
        span = f"from {min(gains) / case.big_blind:+.1f} to {max(gains) / case.big_blind:+.1f}"
        reason += f" Among the three reads, it gains {span} big blinds over a {instead}."
    elif word == "good" and pots > (_HUGE_BEFORE if play.street == "preflop" else _HUGE_AFTER):
        word = "close"
        reason += f" But it is {pots:.0f} times the pot, and a smaller {play.action} may win more."
    found = Judgement("odds", word, reason, shove=_value(case, *reads[0]))
    if stays[0] > 0:
        found = replace(found, instead=(passive, case.money(gains[0])))
    if word == "mistake":
        found = case.blame(found, instead, -gains[0])
    _, *all_in = shove.uncalled[0].seats
    rivals = all_in or [seat for seat, _ in shove.called]
    wins = equity * (1 if all_in else 1 - folds)
    return case.excuse_for_bounty(found, play, rivals, wins, -gains[0])


def _prospects(case: Case, play: Play, shove: AllIn) -> ShoveProspects | None:
    if not (case.payout and case.in_prizes):
        return None
    return ShoveProspects(case.view, case.payout, play.at, shove)


def _value(case: Case, equity: float, chips: Outcome, judged: Outcome) -> ShoveValue:
    in_prizes = case.payout and judged.ev * case.payout.per_chip
    return ShoveValue(
        case.money(chips.ev), in_prizes, chips.fold_chance, equity, chips.folds_needed
    )


def _needs(judged: Outcome, equity: float, folds: float, in_prizes: bool) -> str:
    called, so = f"It has {equity:.0%} equity when called", "so in prizes" if in_prizes else "so"
    if (needed := judged.folds_needed) is None:
        return f"{called}, and loses to the players who are all-in even if the rest fold."
    if needed:
        return f"{called}, {so} it needs {needed:.0%} folds; the read gives {folds:.0%}."
    return f"{called}, {so} it gains even if nobody folds."


def _staying(case: Case, play: Play, shove: AllIn, lean: int) -> float:
    """The least that a check or a call is taken to gain over a fold."""
    if price := play.price:
        pots, call = price.pots, float(price.call)
    else:
        now, (hero, *all_in) = case.view.hand.betting(play.at), shove.uncalled[0].seats
        others = [*all_in, *(seat for seat, _ in shove.called)]
        pots, call = now.contested([hero, *others], now.staked[hero]), 0.0
    if not pots or (price and price.waiting):  # a player behind may take the pot away
        return 0.0
    equity = Moment(case.view, play.at, lean).equity(pots).share
    return realised(equity) * case.rake.leaves(float(whole(pots))) - call


def _outcomes(
    case: Case, play: Play, shove: AllIn, lean: int, prospects: ShoveProspects | None
) -> tuple[float, Outcome, Outcome]:
    """The equity when called, the outcome in chips, and the one to judge by."""
    view, rake = case.view, case.rake
    moment, risk, called = Moment(view, play.at, lean), float(shove.risk), dict(shove.called)
    folds, calls, won, pot = 1.0, 0.0, 0.0, 0.0
    gain = in_prizes = 0.0
    for answer in view.line.answers:
        if answer.at != play.at + 1 or not (pots := called.get(answer.seat)):
            continue
        calling = {answer.seat: moment.shares(answer.seat) * view.ranges.calling(answer, lean)}
        first = folds * float(calling[answer.seat].sum())  # the chance of being the first to call
        # What a shorter stack cannot call comes back, and is no part of the equity.
        spare = float(pots[-1].amount) if len(pots[-1].seats) == 1 else 0.0
        matched = float(whole(pots)) - spare
        taken = moment.equity(pots, calling).share * (matched + spare) - spare
        gain += first * (taken * rake.leaves(matched) / matched + spare - risk)
        if prospects:
            in_prizes += first * prospects.gain(moment, calling)
        won, pot = won + first * taken, pot + first * matched
        folds, calls = folds - first, calls + first
    when_folded = moment.equity(shove.uncalled).share * float(whole(shove.uncalled)) - risk
    if when_folded > 0 and play.street != "preflop":  # few sites rake a hand without a flop
        when_folded = rake.leaves(when_folded)
    judged = chips = Outcome(max(folds, 0.0), when_folded, gain / calls)
    if prospects:
        judged = Outcome(chips.fold_chance, prospects.gain(moment, {}), in_prizes / calls)
    return max(won / pot, 0.0), chips, judged
