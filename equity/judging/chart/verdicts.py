"""From the experts' chances to a verdict, and to its reason."""

from typing import NamedTuple

from equity.judging.plays import Judgement, Play, Verdict
from equity.reads.line import CALL, FOLD, RAISE

TINY = 0.03  # experts take the action of a mistake less often, with every hand like the hero's
LIMP = "limp with"
_USUAL = 0.15  # and a good one at least so often
_SPARE = 0.08  # equity beyond the price: the read must give a fold so much, for it to be blamed


class Facts(NamedTuple):
    """What the chart's verdict needs of a play."""

    deeds: tuple[str, str, str]  # the names of the three actions here
    action: int
    doubt: str | None = None  # why the play may be right, however rare
    flaw: str | None = None  # why it is not quite good, however usual


def facts_of(play: Play, action: int, can_check: bool) -> Facts:
    """Experts face experts, so the read has its say on a call or a fold."""
    deeds = (
        "fold",
        "check" if can_check else "call",
        "bet" if play.street != "preflop" and can_check else "raise",
    )
    if not (play.price and play.read) or action == RAISE:
        return Facts(deeds, action)
    equity, needed = play.read.equity, play.price.needed
    figures = f"The read gives {equity:.0%} equity, and a call needs {needed:.0%}."
    if action == FOLD:
        return Facts(deeds, action, figures if equity < needed + _SPARE else None)
    is_priced_in = equity > needed + _SPARE * (play.street == "preflop")
    return Facts(
        deeds,
        action,
        figures if is_priced_in else None,
        figures if equity < needed - 2 * _SPARE else None,
    )


def by_chart(
    facts: Facts, held: str, chances: tuple[float, float, float], is_rare: bool, is_strong: bool
) -> Judgement:
    """`held` names the hand. `is_rare` if no expert plays a hand like it so."""
    deeds, action, doubt, flaw = facts
    best = max((FOLD, CALL, RAISE), key=chances.__getitem__)
    word: Verdict = "close" if flaw else "good"
    if chances[action] >= _USUAL:
        reason = f"Experts {deeds[action]} {held} here {_often(chances[action])}."
        return Judgement("chart", word, f"{reason} {flaw}" if flaw else reason, chart=chances)
    reason = f"Experts {deeds[best]} {held} here {_often(chances[best])}"
    if not is_rare or doubt:
        how = "hardly ever" if chances[action] < TINY else "seldom"
        reason += f", and {how} {deeds[action]}.{f' {doubt}' * bool(doubt)}"
        return Judgement("chart", "close", reason, chart=chances)
    reason += f". They hardly ever {deeds[action]} it, or any hand like it."
    return Judgement(
        "chart",
        "mistake",
        reason,
        deeds[best].replace(LIMP, "call"),
        is_for_value=is_strong,
        chart=chances,
    )


def _often(chance: float) -> str:
    return "nearly always" if chance >= 0.97 else f"{chance:.0%} of the time"
