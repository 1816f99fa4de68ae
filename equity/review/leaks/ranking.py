"""Add mistakes up by pattern, and rank the patterns as far as the sample supports."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import hypot, sqrt
from statistics import fmean, mode, stdev
from typing import Any

from equity.histories.plain import plain
from equity.judging.plays import Play
from equity.review.leaks.patterns import Pattern, pattern_of, spot_of
from equity.review.reviewed import ReviewedHand

Found = list[tuple[ReviewedHand, Play]]

LEADING = 3  # so many ranked leaks come before all else
LEAST_HANDS = 5  # a pattern in fewer is not ranked
_UNPRICED = 0.1  # for the order alone, a mistake with no known loss counts as this share of the pot
_KEYS = """name advice rank position street decisions judged mistakes priced loss_bb result_bb
    result_error_bb hands"""


@dataclass(slots=True)
class Leak:
    """docs/reference/leaks.md explains the fields."""

    name: str
    advice: str
    position: str  # where it is commonest
    street: str
    decisions: int
    judged: int
    mistakes: int
    priced: int
    loss_bb: float
    result_bb: float | None
    result_error_bb: float | None
    plays: Found = field(repr=False)  # the costliest first
    rank: int | None = None

    @property
    def hands(self) -> tuple[str, ...]:
        return tuple([hand.id for hand in hands_of(self.plays)])

    def to_dict(self) -> dict[str, Any]:
        return plain(self, _KEYS.split())


def loss_in_blinds(hand: ReviewedHand, play: Play) -> float | None:
    return None if play.loss is None else float(play.loss / hand.big_blind)


def costliest_first(mistakes: Iterable[tuple[ReviewedHand, Play]]) -> Found:
    """Those with no known loss come last, from the largest pot."""
    return sorted(mistakes, key=lambda one: (one[1].loss is None, -_weight(*one)))


def find_leaks(hands: Iterable[ReviewedHand]) -> list[Leak]:
    found, met, judged = defaultdict[Pattern, Found](list), Counter[Pattern](), Counter[Pattern]()
    for hand in hands:
        for play in hand.plays if hand.reading else ():
            patterns = {*(spot := spot_of(hand.settled, play)).values()}
            if play.verdict == "mistake":
                patterns.add(pattern := pattern_of(spot, play))
                found[pattern].append((hand, play))
            met.update(patterns)
            judged.update(patterns if play.verdict else ())
    leaks = [
        _leak(one, costliest_first(plays), met[one], judged[one]) for one, plays in found.items()
    ]
    leaks.sort(
        key=lambda leak: (len(leak.hands) < LEAST_HANDS, -_support(leak), -leak.loss_bb, leak.name)
    )
    for rank, leak in enumerate(leaks, 1):
        leak.rank = rank if len(leak.hands) >= LEAST_HANDS else None
    return leaks


def hands_of(plays: Found) -> list[ReviewedHand]:
    return list({id(hand): hand for hand, _ in plays}.values())


def _leak(pattern: Pattern, plays: Found, chances: int, judged: int) -> Leak:
    losses = [loss for one in plays if (loss := loss_in_blinds(*one)) is not None]
    results = [float(hand.hero_adjusted_net / hand.big_blind) for hand in hands_of(plays)]
    # With few hands the error is itself a guess, and a first fold only ever loses the blind.
    is_enough = len(results) >= LEAST_HANDS and any(
        hand.plays[0].action != "fold" for hand, _ in plays
    )
    return Leak(
        *pattern,
        mode(hand.position or "" for hand, _ in plays),
        mode(play.street for _, play in plays),
        chances,
        judged,
        len(plays),
        len(losses),
        float(sum(losses)),
        fmean(results) if is_enough else None,
        stdev(results) / sqrt(len(results)) if is_enough else None,
        plays,
    )


def _weight(hand: ReviewedHand, play: Play) -> float:
    loss = loss_in_blinds(hand, play)
    return _UNPRICED * float((play.pot + play.amount) / hand.big_blind) if loss is None else loss


def _support(leak: Leak) -> float:
    """The loss less its standard error, which leaves little of a loss that one hand makes."""
    weights = [_weight(*one) for one in leak.plays]
    return sum(weights) - hypot(*weights)
