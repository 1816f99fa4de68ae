"""Go through a review's hands in the order played, reading each with the habits seen so far."""

from collections.abc import Callable
from functools import cache

from equity.errors import InputError
from equity.histories.faults import contained
from equity.histories.record import UnreadableError
from equity.judging.odds import judge, price
from equity.judging.pushfold import is_judged_by, judge_first_in
from equity.judging.shoves import judge_shove
from equity.reads.equities import View
from equity.reads.habits import Habits
from equity.reads.model import Model, shipped
from equity.reads.short_stacks import choices, solve
from equity.reads.starts import Starts
from equity.reads.table import Player
from equity.review.reviewed import Decision, ReviewedHand, Shove, by_time


def read_lines(
    hands: list[ReviewedHand],
    starts: Starts,
    progress: Callable[[float], object],
    model: Model | None = None,
) -> list[str]:
    """Fill in the hero's decisions and shoves. Returns warnings."""
    played = by_time(hand for hand in hands if hand._line)
    if not any(hand.hero for hand in played):
        return starts.warnings()
    model, unread = model or shipped(), 0
    habits, player, failed = Habits(model), cache(Player), []
    for number, hand in enumerate(played):
        assert hand._line
        try:
            with contained():
                if hand.hero:
                    hand._line.players = tuple(map(player, habits.styles(hand), starts.of(hand)))
                    unread += _judge(model, hand)
                habits.watch(hand, hand._line)
        except UnreadableError as reason:
            failed.append(f"{hand.file}, hand {hand.id} is counted but not fully judged: {reason}")
        if not number % 32:
            progress(number / len(played))
    blocked = (
        f"there is no read in {unread:,} of the decisions and shoves, "
        "because the cards seen leave too few hands of the starting ranges"
    )
    return starts.warnings() + [blocked] * bool(unread) + failed


def _judge(model: Model, hand: ReviewedHand) -> int:
    """Returns how many plays could not be read."""
    plays: list[Decision | Shove] = [*hand.decisions, *hand.shoves]
    if not (plays and hand._line and len(hand.cards.get(hand.hero or "", "")) == 4):
        return 0
    if solution := solve(hand):
        hand._line.solved = choices(hand, solution) or None
    view, unread = View(model, hand), 0
    for play in plays:
        try:
            if isinstance(play, Decision) and play._pots:
                price(view, play)
            if solution and is_judged_by(solution, play):
                judge_first_in(view, solution, play)
            elif isinstance(play, Shove):
                judge_shove(view, play)
            else:
                judge(view, play)
        except InputError:
            unread += 1
    return unread
