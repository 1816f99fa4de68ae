"""Name what a player would call the same tournament. Databases keep payouts under these names."""

from collections.abc import Container
from decimal import Decimal

from equity.histories.record import ZERO, amount_text
from equity.review.tournaments.played import Played
from equity.review.tournaments.whole_field import may_be_one_table

_JACKPOT = 3  # times all the buy-ins: a Spin with a larger pool may pay more places than usual


def kind_of(played: Played, remembered: Container[str]) -> str:
    """A summary may tell a closer kind, but does not take away a payout given before it came."""
    closest, by_hands = _name(played, True), _name(played, False)
    is_older = by_hands in remembered and closest not in remembered and not _jackpot(played)
    return by_hands if is_older else closest


def _name(played: Played, with_record: bool) -> str:
    hands, record = played.hands, played.record
    seats, entrants = max(hand.table.seats for hand in hands), with_record and record.entrants
    words = [hands[0].table.room, _buy_in(played, with_record)]
    if any(hand.table.knockout for hand in hands) or (with_record and record.knockout):
        words.append("ko")
    if entrants and entrants > max(seats, *(hand.dealt_in for hand in hands)):
        words.append(f"{entrants}players")
    elif entrants or may_be_one_table(hands):
        # The chips tell a sit-and-go from the final table of a larger field.
        chips = max(sum(hand.stacks, ZERO) for hand in hands)
        words += [f"{seats}max" if seats else "", f"{amount_text(chips)}chips"]
    else:  # nothing tells which others are like it
        words.append(f"id{record.id}")
    if with_record and (pool := _jackpot(played)):
        words.append(f"{amount_text(pool)}pool")
    return "-".join(filter(None, words)).lower()


def _buy_in(played: Played, with_record: bool) -> str:
    currency, cost = _cost(played, with_record)
    return "" if cost is None else amount_text(cost) + ("play" if currency == "chips" else currency)


def _cost(played: Played, with_record: bool) -> tuple[str, Decimal | None]:
    record, printed = played.record, played.hands[0].table.buy_in
    if with_record and record.buy_in is not None:
        return record.currency or "", record.buy_in
    return (printed.currency, sum(printed.parts, ZERO)) if printed and printed.parts else ("", None)


def _jackpot(played: Played) -> Decimal | None:
    (_, cost), record = _cost(played, True), played.record
    pool, usual = record.prize_pool, (cost or ZERO) * (record.entrants or 0)
    return pool if pool and usual and pool > _JACKPOT * usual else None
