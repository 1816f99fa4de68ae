"""What a mistake cost, and when a bounty may excuse it."""

from collections.abc import Sequence

from equity.reads.equities import View
from equity.review.reviewed import Decision, Shove

_BOUNTY = 0.5  # of the average stack: the most that a bounty is taken to be worth


def blame(view: View, play: Decision | Shove, chips: float) -> None:
    """Mark a play as a mistake. A loss in prizes is given in chips of average worth."""
    play.verdict, play.loss = "mistake", view.money(chips)
    if view.payout:
        play.prize_loss = chips * view.payout.per_chip


def excuse_for_bounty(
    view: View, play: Decision | Shove, opponents: Sequence[str], wins: float, loss: float
) -> None:
    """Soften a verdict against an all-in whose `loss` in chips a bounty could pay for.

    `wins` is its chance of winning a showdown with any of these opponents.
    """
    hand, is_fold = view.hand, isinstance(play, Decision) and play.action == "fold"
    if not (hand._knockout and opponents) or play.verdict != ("good" if is_fold else "mistake"):
        return
    covered = sum(hand.stacks[name] <= hand.stacks[hand.hero or ""] for name in opponents)
    bounty = _BOUNTY * float(sum(hand.stacks.values())) / len(hand.stacks)
    if covered and wins * bounty * covered / len(opponents) >= loss:
        play.verdict, play.loss, play.prize_loss = "close", None, None
        deed = "shove" if isinstance(play, Shove) else "call"
        play.reason = f"{play.reason} A bounty is at stake too, and may pay for the {deed}."
