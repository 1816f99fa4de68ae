"""Judge a shove against a check, call or fold."""

from msgspec.structs import replace

from equity.betting.pots import whole
from equity.betting.shoves import Outcome
from equity.judging import callers, pushfold
from equity.judging.case import CLEAR, Case, blinds_text, realised, verdict
from equity.judging.plays import AllIn, Basis, Judgement, Play, ShoveValue
from equity.reads.equities import Moment
from equity.reads.ranges import LOOSE, NORMAL, TIGHT
from equity.reads.short_stacks import SHORT_RESHOVE

_HUGE_BEFORE, _HUGE_AFTER = 8.0, 3.0  # the flop, in pots: a smaller bet may well do better


def value_shove(case: Case, play: Play, shove: AllIn) -> ShoveValue:
    """After the flop. Raises InputError if the opponents' ranges cannot be dealt."""
    return case.value(callers.outcomes(case, play, shove, [NORMAL])[0])


def judge_shove(case: Case, play: Play, shove: AllIn) -> Judgement:
    """Raises InputError if the opponents' ranges cannot be dealt."""
    leans = NORMAL, TIGHT, LOOSE
    if play.street == "preflop":
        reads = pushfold.outcomes(case, play, leans)
    else:
        reads = callers.outcomes(case, play, shove, leans)
    equity, chips, judged = reads[0]
    folds, passive = chips.fold_chance, "call" if play.price else "check"
    # In prizes only a fold is priced, and a check is worth at least that.
    stays = [0.0 if case.measure else _staying(case, play, shove, lean) for lean in leans]
    gains = [outcome.ev - max(ev, 0.0) for (*_, outcome), ev in zip(reads, stays, strict=True)]
    instead = passive if stays[0] > 0 or not play.price else "fold"
    reason = _needs(judged, equity, folds, case.measure)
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
        reason += f" {_span(min(gains) / case.big_blind, max(gains) / case.big_blind, instead)}"
    elif word == "good" and pots > (_HUGE_BEFORE if play.street == "preflop" else _HUGE_AFTER):
        word = "close"
        reason += f" But it is {pots:.0f} times the pot, and a smaller {play.action} may win more."
    is_short = play.street == "preflop" and float(shove.risk) <= SHORT_RESHOVE * case.big_blind
    basis: Basis = "pushfold" if is_short else "odds"
    found = Judgement(basis, word, reason, shove=case.value(reads[0]))
    if stays[0] > 0:
        found = replace(found, instead=(passive, case.money(gains[0])))
    if word == "mistake":
        found = case.blame(found, instead, -gains[0])
    _, *all_in = shove.uncalled[0].seats
    rivals = all_in or shove.able
    wins = equity * (1 if all_in else 1 - folds)
    return case.excuse_for_bounty(found, play, rivals, wins, -gains[0])


def _span(least: float, most: float, instead: str) -> str:
    if most - least < 0.05:
        return f"It loses only {abs(least):.2f} big blinds against a {instead}."
    if most < 0:
        span = f"from {-most:.1f} to {-least:.1f} big blinds"
        return f"Among the three reads, it loses {span} against a {instead}."
    span = f"from {least:+.1f} to {most:+.1f} big blinds"
    return f"Among the three reads, it gains {span} over a {instead}."


def _needs(judged: Outcome, equity: float, folds: float, measure: str) -> str:
    called, so = f"It has {equity:.0%} equity when called", f"so {measure}".strip()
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
        others = [*all_in, *shove.able]
        pots, call = now.contested([hero, *others], now.staked[hero]), 0.0
    if not pots or (price and price.waiting):  # a player behind may take the pot away
        return 0.0
    equity = Moment(case.view, play.at, lean).equity(pots).share
    return realised(equity) * case.rake.leaves(float(whole(pots))) - call
