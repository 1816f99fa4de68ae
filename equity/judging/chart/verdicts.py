"""From the experts' chances to a verdict, and to its reason."""

from typing import NamedTuple

from equity.judging.plays import Judgement, Play
from equity.reads.line import CALL, FOLD, RAISE

Chances = tuple[float, float, float]  # an expert's, to fold, to check or call, and to bet or raise

BORDERLINE = "But it is near the line: they sometimes do, with this hand or one much like it."
TINY = 0.06  # experts take the action of a mistake less often, with every hand like the hero's
_USUAL = 0.15  # and a good one at least so often
_REALISED = 0.75  # the read would play on if so much of the equity meets the price
_FAR_SHORT, _LOWEST_PRICE = 0.15, 0.12


class Facts(NamedTuple):
    """What the chart's verdict needs of a play."""

    deeds: tuple[str, str, str]  # the names of the three actions here
    action: int
    doubt: str | None = None  # why the play may be right, however rare
    flaw: str | None = None  # why it is not quite good, however usual
    is_either: bool = False  # a call and a raise count as one


def facts_of(play: Play, action: int, faces_bet: bool) -> Facts:
    """Experts face experts, so the read has its say on a call or a fold against a bet."""
    is_bet = not (play.price or play.street == "preflop")
    deeds = "fold", "call" if play.price else "check", "bet" if is_bet else "raise"
    if not (faces_bet and play.price and play.read) or action == RAISE:
        return Facts(deeds, action)
    equity, needed = play.read.equity, play.price.needed
    if action == CALL and needed < _LOWEST_PRICE:
        return Facts(deeds, action, "But they seldom meet so low a price.")
    figures = f"But the read gives {equity:.0%} equity, and a call needs {needed:.0%}."
    is_backed = (_REALISED * equity > needed) == (action == CALL)
    is_far_short = action == CALL and equity < needed - _FAR_SHORT
    return Facts(deeds, action, figures if is_backed else None, figures if is_far_short else None)


def usual(facts: Facts, held: str, chances: Chances) -> Judgement | None:
    """The verdict on a play that experts make too. `held` names the hand."""
    deeds, action, _, flaw, is_either = facts
    done, chance = deeds[action], chances[action]
    if is_either and action != FOLD and chances[FOLD] < 0.5:
        done, chance = f"{deeds[CALL]} or raise", 1 - chances[FOLD]
    if chance < _USUAL:
        return None
    reason = f"With {held}, experts {done} here {_often(chance)}." + f" {flaw}" * bool(flaw)
    return Judgement("chart", "close" if flaw else "good", reason, chart=chances)


def unusual(
    facts: Facts, held: str, chances: Chances, excuse: str | None, is_strong: bool
) -> Judgement:
    """It is a mistake, unless the chart has an `excuse` for it or the facts leave a doubt."""
    deeds, action, doubt, _, is_either = facts
    best = max((FOLD, CALL, RAISE), key=chances.__getitem__)
    done, chance = deeds[best], chances[best]
    if action == FOLD and min(chances[CALL:]) >= TINY:
        done, chance = f"{deeds[CALL]} or raise", 1 - chances[FOLD]
    reason = f"With {held}, experts {done} here {_often(chance)}"
    # A doubt is about playing on at all, and says nothing of a call against a raise.
    if excuse := (doubt if FOLD in (action, best) else None) or excuse:
        how = "hardly ever" if chances[action] < TINY else "seldom"
        reason += f", and {how} {deeds[action]}. {excuse}"
        return Judgement("chart", "close", reason, chart=chances)
    reason += f". They hardly ever {deeds[action]} with it, or with any hand like it."
    better = deeds[best].replace("limp", "raise" if is_either else "call")
    return Judgement("chart", "mistake", reason, better, is_for_value=is_strong, chart=chances)


def _often(chance: float) -> str:
    return "nearly always" if chance >= 0.97 else f"{chance:.0%} of the time"
