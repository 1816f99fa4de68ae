"""From the experts' chances to a verdict, and to its reason."""

from typing import NamedTuple

from equity.judging.plays import Judgement, Play
from equity.reads.line import CALL, FOLD, RAISE

TINY = 0.03  # experts take the action of a mistake less often, with every hand like the hero's
USUAL = 0.15  # and a good one at least so often
_SPARE = 0.07  # equity over the price, with which the read would play on
_FAR_SHORT = 0.15


class Facts(NamedTuple):
    """What the chart's verdict needs of a play."""

    deeds: tuple[str, str, str]  # the names of the three actions here
    action: int
    doubt: str | None = None  # why the play may be right, however rare
    flaw: str | None = None  # why it is not quite good, however usual


def facts_of(play: Play, action: int, faces_bet: bool) -> Facts:
    """Experts face experts, so the read has its say on a call or a fold against a bet."""
    is_bet = not (play.price or play.street == "preflop")
    deeds = "fold", "call" if play.price else "check", "bet" if is_bet else "raise"
    if not (faces_bet and play.price and play.read) or action == RAISE:
        return Facts(deeds, action)
    equity, needed = play.read.equity, play.price.needed
    figures = f"But the read gives {equity:.0%} equity, and a call needs {needed:.0%}."
    is_backed = (equity > needed + _SPARE) == (action == CALL)
    is_far_short = action == CALL and equity < needed - _FAR_SHORT
    return Facts(deeds, action, figures if is_backed else None, figures if is_far_short else None)


def by_chart(
    facts: Facts, held: str, chances: tuple[float, float, float], is_rare: bool, is_strong: bool
) -> Judgement:
    """`held` names the hand. `is_rare` if no expert plays a hand like it so."""
    deeds, action, doubt, flaw = facts
    if chances[action] >= USUAL:
        reason = f"With {held}, experts {deeds[action]} here {_often(chances[action])}."
        reason += f" {flaw}" * bool(flaw)
        return Judgement("chart", "close" if flaw else "good", reason, chart=chances)
    best = max((FOLD, CALL, RAISE), key=chances.__getitem__)
    reason = f"With {held}, experts {deeds[best]} here {_often(chances[best])}"
    if FOLD not in (action, best):  # the read's equity says nothing of a call against a raise
        doubt = None
    if not is_rare or doubt:
        how = "hardly ever" if chances[action] < TINY else "seldom"
        reason += f", and {how} {deeds[action]}." + f" {doubt}" * bool(doubt)
        return Judgement("chart", "close", reason, chart=chances)
    reason += f". They hardly ever {deeds[action]} with it, or with any hand like it."
    better = deeds[best].replace("limp", "call")
    return Judgement("chart", "mistake", reason, better, is_for_value=is_strong, chart=chances)


def _often(chance: float) -> str:
    return "nearly always" if chance >= 1 - TINY else f"{chance:.0%} of the time"
