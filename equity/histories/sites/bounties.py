"""The bounties in a PokerStars hand, which the tournament's summary may leave out."""

import re
from decimal import Decimal

from equity.histories.record import Record, pay
from equity.histories.sites.starslike import AMOUNT
from equity.histories.sites.text import Names, money

_FIRST_LEVEL = re.compile(r"Level I\b")
_WON = re.compile(
    rf"wins (?:the )?({AMOUNT}) (?:bounty )?for (?:.* increases by {AMOUNT} to ({AMOUNT})$)?"
)


def read_bounties(hand: Record, title: str, lines: list[str]) -> None:
    """For a hand whose buy-in and seats are read."""
    parts = hand.buy_in.parts if hand.buy_in else ()
    first_head = parts[1] if len(parts) == 3 else None
    if len(set(hand.stacks.values())) == 1 and _FIRST_LEVEL.search(title):
        hand.fresh = tuple(hand.stacks)
    hand.fresh += tuple([name for name, head in hand.heads.items() if head == first_head])
    for name, own in _read_winnings(hand, lines).items():
        hand.progressive = True
        if hand.places.get(name) == 1:  # the winner keeps it
            pay(hand.bounties, name, own)
    if first_head and not hand.progressive:
        hand.heads = dict.fromkeys(hand.stacks, first_head)


def _read_winnings(hand: Record, lines: list[str]) -> dict[str, Decimal]:
    """Returns the heads that grew."""
    names, grown = Names(hand.stacks), {}
    for name, rest in (names.split(line) for line in lines if "eliminat" in line):
        if name and (won := _WON.match(rest)):
            pay(hand.bounties, name, money(won[1]))
            if won[2]:
                grown[name] = money(won[2])
    return grown
