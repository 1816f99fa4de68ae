"""The payout of a tournament, as far as its hands prove it."""

from collections.abc import Iterable
from decimal import Decimal

from equity.histories.hand import Hand
from equity.histories.record import CENT, SPIN_PLAYERS, ZERO
from equity.review.tournaments.record import Tournament

_Finish = tuple[int, Decimal]  # a place and its prize


def finishes(hands: Iterable[Hand]) -> list[_Finish]:
    """From first place down, those whose prize is printed, even if it is nothing."""
    return sorted(
        (place, prize)
        for hand in hands
        for name, place in hand.places
        if (prize := dict(hand.prizes).get(name)) is not None
    )


def fill_from_hands(made: Tournament, hands: list[Hand]) -> None:
    """Add to the record what no summary has told."""
    spins = [hand.table.spin for hand in hands if hand.table.spin]
    if spins and not made.has_summary:
        made.entrants, made.prize_pool = SPIN_PLAYERS, spins[0].pool
    seen = finishes(hands)
    made.prizes = made.prizes or _whole_payout(seen, made.prize_pool)
    if not made.prizes and made.prize_pool and any(spin.winner_takes_all for spin in spins):
        is_so = all(finish == (1, made.prize_pool) for finish in seen if finish[1])
        made.prizes = (made.prize_pool,) if is_so else None
    if (spins or made.prizes) and not made.has_summary and (buy_in := hands[0].table.buy_in):
        made.currency = buy_in.currency


def _whole_payout(seen: list[_Finish], pool: Decimal | None) -> tuple[Decimal, ...] | None:
    """The paid places must run from the first, and use up the pool or else reach an unpaid one."""
    paid = [(place, prize) for place, prize in seen if prize]
    prizes = tuple(prize for _, prize in paid)
    # A Double or Nothing has several winners. Any other tie hides what each place pays.
    is_flat = len(set(prizes)) == 1
    if not paid or any(
        place != at and not (place == 1 and is_flat) for at, (place, _) in enumerate(paid, 1)
    ):
        return None
    if pool is None:
        return prizes if (len(paid) + 1, ZERO) in seen else None
    return prizes if abs(pool - sum(prizes)) <= CENT * len(prizes) else None
