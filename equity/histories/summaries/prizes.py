"""The whole payout of a tournament, where its summary proves it."""

from decimal import Decimal

from equity.histories.record import ZERO
from equity.histories.summaries.summary import Summary

_CENT = Decimal("0.01")


def proven_prizes(summary: Summary, sit_and_go: bool = False) -> tuple[Decimal, ...] | None:
    pool, finishes = summary.prize_pool, summary.finishes
    if not pool or summary.prize_has_bounties or any(one.prize is None for one in finishes):
        return None
    paid = sorted((one.place or 0, one.prize) for one in finishes if one.prize)
    if not paid:
        second = [one.place for one in finishes] == [2]
        return (pool,) if second and sit_and_go and not summary.knockout else None
    prizes = tuple(prize for _, prize in paid)
    # Players who go out together share a place.
    places = [0, *(place for place, _ in paid)]
    in_order = all(places[at] in (at, places[at - 1] or at) for at in range(1, len(places)))
    gap = abs(pool - sum(prizes, ZERO))
    rounding = _CENT * len(prizes) if len(finishes) > 1 else ZERO
    return prizes if in_order and gap <= rounding and gap < min(prizes) else None
