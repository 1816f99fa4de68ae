"""A tournament's luck: that of its all-ins which are priced in its own currency."""

from collections.abc import Iterable
from dataclasses import replace
from math import fsum

from equity.histories.record import to_cents
from equity.review.reviewed import ReviewedHand
from equity.review.tournaments.prize_money import YOUR_UNIT
from equity.review.tournaments.record import Tournament


def with_luck(tournaments: list[Tournament], hands: Iterable[ReviewedHand]) -> list[Tournament]:
    found: dict[tuple[str, str], list[float]] = {}
    for hand in hands:
        if hand.prize_money and hand.prize_money.unit != YOUR_UNIT and hand.hero:
            found.setdefault((hand.site, hand.tournament_id), []).append(hand.prize_luck)
    return [
        replace(one, luck=to_cents(fsum(luck))) if (luck := found.get((one.site, one.id))) else one
        for one in tournaments
    ]
