"""The bounties won in a PokerStars hand, which the tournament's summary may leave out."""

import re
from decimal import Decimal

from equity.histories.record import Record, pay
from equity.histories.sites.starslike import AMOUNT
from equity.histories.sites.text import Names, money

_FIRST_LEVEL = re.compile(r"Level I\b")
_PART = re.compile(rf"\+({AMOUNT})\+")
_ON_SEAT = re.compile(rf"Seat \d+: (.+) \({AMOUNT} in chips, ({AMOUNT}) bounty\)")
_WON = re.compile(
    rf"wins (?:the )?({AMOUNT}) (?:bounty )?for (?:.* increases by {AMOUNT} to ({AMOUNT})$)?"
)


def read_bounties(hand: Record, title: str, lines: list[str]) -> None:
    names, part = Names(hand.stacks), _PART.search(title)
    grown: dict[str, Decimal] = {}  # the bounties on those who won one
    if len(set(hand.stacks.values())) == 1 and _FIRST_LEVEL.search(title):
        hand.fresh = tuple(hand.stacks)
    for line in lines:
        if "bounty)" in line and (seat := _ON_SEAT.match(line)):
            if part and money(seat[2]) == money(part[1]):
                hand.fresh += (seat[1],)
        elif "eliminat" in line:
            name, rest = names.split(line)
            if name and (won := _WON.match(rest)):
                pay(hand.bounties, name, money(won[1]))
                if won[2]:
                    grown[name] = money(won[2])
    for name, own in grown.items():
        if hand.places.get(name) == 1:  # the winner keeps it
            pay(hand.bounties, name, own)
