"""What a tournament's hand says beside its play: its buy-in, who finished, and any bounties."""

import re
from decimal import Decimal

from equity.histories.record import SPIN_PLAYERS, BuyIn, Record, Spin, UnreadableError
from equity.histories.sites.text import Names, captured, currency, money
from equity.text.numbers import printed_amount

_NUMBER = re.compile(r"(?:Tournament #|Trny: ?)((?:[A-Z]-)?\d+)", re.I)
_TABLE = re.compile(r"Table.*?(?:[ #'](\d{1,4}))?' (\d{1,2})-max\b")
_FINISH = re.compile(r"finished (?:the tournament )?in (\d{1,7})|wins the tournament")
_HEAD_ON_SEAT = re.compile(r"Seat \d+: (.+) \([^()]+?, ([^()]+) bounty\)")
_BOUNTY_WON = re.compile(r"(?:wins|won) .*(?:\b[Bb]ounty\b|for eliminating|the elimination)")
_THREE_PARTS = re.compile(r"\d[ \xa0$€£]*\+[ \xa0$€£₹¥]*\d[\d.,]*[ \xa0$€£]*\+[ \xa0$€£₹¥]*\d")
_PART = r"[$€£₹¥₮]?(\d[\d.,]{0,12})(?:[ \xa0]?[$€£])?"
_SUM = re.compile(rf"(?<![\w.,]){_PART} ?\+ ?{_PART}(?: ?\+ ?{_PART})?(?: (USD|EUR|GBP|CAD|INR))?")
_PLAY_MONEY = re.compile("practice play|play money", re.I)
_KNOCKOUT = re.compile(r"\b(?:bounty|knockout|P?KO|battle royale)\b", re.I)
_SATELLITE = re.compile(r"\b(?:(?:super|mega)?sat(?:ellite)?|step|qualifier)\b", re.I)


def number_in(text: str) -> str | None:
    return captured(_NUMBER, text)


def money_in(text: str) -> Decimal | None:
    """For an amount without which the play is still sound."""
    try:
        return money(text)
    except UnreadableError:
        return None


def has_bounty_part(buy_in: str) -> bool:
    return bool(_THREE_PARTS.search(buy_in))


def read_buy_in(text: str, usual: str) -> BuyIn:
    """From a title that may hold a sum such as `$9+$1`. `usual` is the site's own currency."""
    parts: tuple[Decimal, ...] = ()
    if found := _SUM.search(text):
        named = found[4] or currency(found[0])
        amounts = [printed_amount(part.rstrip(".,")) for part in found.groups()[:3] if part]
        if None not in amounts:
            parts = tuple([amount for amount in amounts if amount is not None])
    else:
        named = currency(text)
    return BuyIn("chips" if _PLAY_MONEY.search(text) else named or usual, parts)


def is_named_knockout(name: str) -> bool:
    """A satellite is named for its target, whose bounties it does not have."""
    return bool(_KNOCKOUT.search(name)) and not _SATELLITE.search(name)


def read_tournament(hand: Record, lines: list[str], title: str, usual: str) -> None:
    """For a site whose title gives the tournament's number and buy-in."""
    hand.tournament_id = number_in(title) or hand.tournament_id
    hand.buy_in = read_buy_in(title, usual)
    read_knockouts(hand, lines)


def read_head(hand: Record, player: str, amount: str) -> None:
    """Sites print a seat's bounty only where it can grow, and then they print the whole of it."""
    hand.knockout = hand.progressive = True
    if (head := money_in(amount)) is not None:
        hand.heads[player] = head


def read_prize(hand: Record, player: str, amount: str) -> None:
    """A prize that is not money in the buy-in's currency stays unknown."""
    unit = hand.buy_in and hand.buy_in.currency
    if (prize := money_in(amount)) is not None and currency(amount) in (unit, None, ""):
        hand.prizes[player] = prize


def read_spin(hand: Record, pool: Decimal | None, winner_takes_all: bool) -> None:
    """For a hand whose players are seated."""
    if pool and len(hand.stacks) <= SPIN_PLAYERS:
        hand.seats, hand.spin = SPIN_PLAYERS, Spin(pool, winner_takes_all and not hand.knockout)


def read_knockouts(hand: Record, lines: list[str]) -> None:
    """Take the table, the places and any sign of a bounty, once the players are seated."""
    if table := next(filter(None, map(_TABLE.match, lines[:3])), None):
        hand.seats, number = int(table[2]), table[1] or "0"
        hand.one_of_many = number != hand.tournament_id and int(number) > 1
    for line in lines:
        if "bounty)" in line and (seat := _HEAD_ON_SEAT.match(line)):
            read_head(hand, seat[1], seat[2])
        elif " finished " in line or " wins " in line or " won " in line:
            names = Names(hand.stacks)
            name, rest = names.split(line)
            if name is None:
                name, rest = names.split(line.removeprefix("Player "))
            if name and (finish := _FINISH.match(rest)):
                hand.places[name] = int(finish[1] or 1)
            elif name and _BOUNTY_WON.match(rest):
                hand.knockout = True
