"""What a mistake cost, and when a bounty may excuse it."""

from collections.abc import Iterable

from equity.review.reads.equities import View
from equity.review.reviewed import Decision, Shove


def blame(view: View, play: Decision | Shove, chips: float) -> None:
    """A loss in prizes comes as so many chips of average worth."""
    play.verdict, play.loss = "mistake", view.money(chips)
    if view.payout:
        play.prize_loss = chips * view.payout.per_chip


def excuse_for_bounty(view: View, play: Decision | Shove, opponents: Iterable[str]) -> None:
    """A bounty's worth is not known, and may pay for any play that can knock an opponent out."""
    hand = view.hand
    is_fold = isinstance(play, Decision) and play.action == "fold"
    if not hand._knockout or play.verdict != ("good" if is_fold else "mistake"):
        return
    if any(hand.stacks[name] <= hand.stacks[hand.hero or ""] for name in opponents):
        play.verdict, play.loss, play.prize_loss = "close", None, None
        play.reason = f"{play.reason} A bounty is at stake too, and may make up for that."
