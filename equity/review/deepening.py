"""Solve more of a review's hands: every turn, or for one hand its flop too."""

from collections.abc import Callable

from msgspec.structs import replace

from equity.judging.hands import to_solve
from equity.judging.solver.street import Depth
from equity.review.assembly import Judge
from equity.review.result import Review
from equity.review.reviewed import ReviewedHand
from equity.review.verdicts import Docket


def deepen(review: Review, flops: bool, judge: Judge, progress: Callable[[float], object]) -> None:
    """A docket's place is that among the review's hands."""
    depth = Depth.FLOPS if flops and len(review.hands) == 1 else Depth.TURNS
    dockets = [
        Docket(place, hand.settled, hand.at_stake, hand.reading, depth)
        for place, hand in enumerate(review.hands)
        if _has_more_to_solve(hand, depth)
    ]
    for done, (place, found) in enumerate(judge(dockets), 1):
        hand = review.hands[place]
        if found.fault:
            review.warnings.append(
                f"{hand.file}, hand {hand.id} is not solved deeply: {found.fault}"
            )
        else:
            review.hands[place] = replace(hand, plays=found.plays)
        progress(done / len(dockets))


def _has_more_to_solve(hand: ReviewedHand, depth: Depth) -> bool:
    usual, deep = (to_solve(hand.settled, hand.plays, one) for one in (Depth.LARGE_TURNS, depth))
    return bool(hand.reading) and len(deep) > len(usual)
