"""The statistics that a report cannot add up from its hero's hands alone."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from equity.review.result import Review
from equity.review.reviewed import ReviewedHand
from equity.review.tournaments.record import by_buy_in
from equity.stats.comparison import compare
from equity.stats.counting import count
from equity.stats.result import Stats
from equity.stats.seats import holding, is_six_handed, rake_paid
from equity.stats.tally import unpacked

_COLUMNS = "times", "chances", "rake", "six", "holding"


def outline(review: Review) -> dict[str, Any]:
    """The comparisons and the tournaments, with no rows."""
    hands = [hand.settled for hand in review.hands if hand.hero is not None]
    six_handed = any(map(is_six_handed, hands))
    own, others = (defaultdict[str | None, Counter[Any]](Counter) for _ in range(2))
    for hand in filter(is_six_handed, hands) if six_handed else hands:
        positions: Sequence[str | None] = hand.positions or [None] * hand.dealt_in
        for seat, counts in enumerate(zip(*count(hand), strict=True)):
            (own if seat == hand.hero else others)[positions[seat]][counts] += 1
    mine, theirs = ({at: unpacked(seats) for at, seats in side.items()} for side in (own, others))
    found = Stats(None, [], [], compare(mine, theirs, six_handed, is_hero=True))
    found.tournaments, found.unpriced_tournaments = by_buy_in(review.tournaments)
    return found.to_dict()


def heros_part(reviewed: ReviewedHand) -> dict[str, Any]:
    if (hero := (hand := reviewed.settled).hero) is None:
        return dict.fromkeys(_COLUMNS)
    times, chances = count(hand)
    held = holding(hand.deal.game, hand.deal.cards[hero])
    found = times[hero], chances[hero], rake_paid(hand)[hero], is_six_handed(hand), held
    return dict(zip(_COLUMNS, found, strict=True))
