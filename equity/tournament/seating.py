"""A user's table for push or fold, checked once."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from equity.betting.odds import Amount, money_text
from equity.betting.positions import position_names, seats_named
from equity.errors import InputError, quote
from equity.ranges import Range
from equity.ranges.starting_hands import COMBOS_IN, by_hand
from equity.text.switches import switch
from equity.tournament.all_ins.posted import post
from equity.tournament.all_ins.table import Table
from equity.tournament.field import (
    Amounts,
    Floats,
    amount,
    amounts,
    check_contest,
    check_prizes,
    check_stacks,
)
from equity.tournament.payout import Payout

MAX_SEATS = 9
MAX_DEPTH = 10_000  # big blinds, of a stack that another can match


def check_seats(stacks: Amounts) -> Floats:
    chips = check_stacks(stacks)
    if not 2 <= len(chips) <= MAX_SEATS:
        raise InputError(f"push or fold is for 2 to {MAX_SEATS} seats, not {len(chips)}", "stacks")
    if not chips.all():
        raise InputError(f"stack {chips.argmin() + 1} is 0: leave out an empty seat", "stacks")
    return chips


def check_payout(
    chips: Floats, prizes: Amounts | None, bounties: Amount | Amounts | None, progressive: object
) -> Payout:
    paid = None if prizes is None else check_prizes(prizes)
    payout = Payout.in_chips(chips) if paid is None else Payout.at_table(paid, chips)
    given: Any = 0 if bounties is None else bounties
    is_one = isinstance(given, str) or not isinstance(given, Iterable)
    heads = amounts("bounties", [given] if is_one else given)
    if len(heads) not in (1, len(chips)):
        raise InputError(
            f"give one bounty for all, or one for each of the {len(chips)} seats, not {len(heads)}",
            "bounties",
        )
    is_progressive = switch("progressive", progressive)
    if is_progressive and bounties is None:
        raise InputError("a progressive knockout needs the bounties", "progressive")
    if heads.any():
        return payout.with_bounties(np.resize(heads, len(chips)), is_progressive, paid is not None)
    if paid is not None:
        check_contest(paid, len(chips))
    return payout


def check_table(payout: Payout, blinds: Amounts, ante: Amount, bb_ante: Amount) -> Table:
    sizes: list[float] = amounts("blinds", blinds).tolist()
    if len(sizes) != 2 or sizes[0] > sizes[1] or not sizes[1]:
        given = " ".join(str(money_text(size)) for size in sizes[:5])
        raise InputError(
            f"blinds must be the small and then the big, as in 50 100, not '{given}'", "blinds"
        )
    (small, big), chips = sizes, payout.stacks
    posted = post(chips, small, big, amount("ante", ante), amount("bb_ante", bb_ante))
    if (depth := float(np.sort(chips)[-2]) / big) > MAX_DEPTH:
        raise InputError(
            f"two stacks are {depth:,.0f} big blinds or more, and the limit is {MAX_DEPTH:,}: "
            "give the blinds in the same chips as the stacks",
            "blinds",
        )
    return Table(posted, tuple(range(len(chips))), payout, big)


def after_opening(
    table: Table, ante: Amount, opener: str | None, to: Amount | None, opens: Range | None
) -> Table:
    """The seats before the opener have folded, and the opener acts last unless it is all-in."""
    if opener is None and to is None and opens is None:
        return table
    posted, names = table.posted, list(position_names(len(table.order), 2))
    able = [seat for seat in table.order[:-1] if not posted.is_all_in(seat)]
    bet, seats = None if to is None else amount("open_to", to), seats_named(opener, names)
    if opener is not None and (len(seats) != 1 or seats[0] not in able):
        known = ", ".join(names[seat] for seat in able) or "none"
        raise InputError(f"the seats that can open are {known}, not {quote(opener)}", "opener")
    if opener is None or opens is None:
        lacking = "opener" if opener is None else "open_range"
        raise InputError("a raise needs both the opener's seat and the opening range", lacking)
    (seat,), staked = seats, posted.staked.copy()
    staked[seat] = _check_raise(table, seat, amount("ante", ante), bet)
    posted = posted._replace(staked=staked)
    all_in = [before for before in range(seat + 1) if posted.is_all_in(before)]
    order = *all_in, *table.order[seat + 1 :], *[seat] * (seat not in all_in)
    ranges = {seat: by_hand(opens.weights()) / COMBOS_IN}
    return table._replace(posted=posted, order=order, ranges=ranges)


def _check_raise(table: Table, seat: int, ante: float, to: float | None) -> float:
    """The opener's stake. The whole stack stands for all that the ante leaves of it."""
    least, stack = 2 * table.big_blind, float(table.payout.stacks[seat])
    bet = min(least, stack) if to is None else to
    if bet > stack or bet < min(least, stack - ante):
        raise InputError(
            f"the raise must be from {money_text(min(least, stack))} to the opener's stack of "
            f"{money_text(stack)}, not {money_text(bet)}",
            "open_to",
        )
    is_all_in = np.isclose(min(bet + ante, stack), stack, rtol=1e-9, atol=0)
    return float(table.posted.limits[seat]) if is_all_in else bet + ante
