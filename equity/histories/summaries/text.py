"""What the sites' summaries have in common: labelled lines, and amounts that may be no money."""

import re
from decimal import Decimal

from equity.errors import quote
from equity.histories.record import ZERO, UnreadableError
from equity.histories.sites.text import currency, matched
from equity.histories.summaries.summary import Summary
from equity.text.numbers import printed_amount

PLACE = r"(\d{1,7})(?:st|nd|rd|th)"

_AMOUNT = re.compile(
    r"(?:(?P<before>[A-Z]{3}) )?(?P<sign>[$€£₹¥]|Rs\.)? ?(?P<number>\d(?:[\d.,'’ ]{0,24}\d)?)"
    r" ?(?P<sign_after>[$€£₹¥])?(?: (?P<after>[A-Z]{3}))?"
)
_PLAYERS = re.compile(r"([\d,. ]+) players?", re.I)
_FREE = ("free", "freeroll")


def labelled(lines: list[str], start: str, rest: str = ".*") -> re.Match[str] | None:
    """The one line that starts like this, with what follows as its first group."""
    found = list(filter(re.compile(start, re.I).match, lines))
    if len(set(found)) > 1:
        raise UnreadableError(f"another summary runs into it, at {quote(found[1])}")
    return matched(re.compile(f"(?:{start}) ?({rest})", re.I), found[0]) if found else None


def needed(lines: list[str], what: str, start: str, rest: str = ".*") -> re.Match[str]:
    if not (found := labelled(lines, start, rest)):
        raise UnreadableError(f"it does not give {what}, and ends at {quote(lines[-1])}")
    return found


def listed_players(lines: list[str]) -> str:
    """The number in a line such as `9 players`."""
    if not (found := next(filter(None, map(_PLAYERS.fullmatch, lines)), None)):
        raise UnreadableError(f"it does not give the players, and ends at {quote(lines[-1])}")
    return found[1]


def _entrants(text: str) -> int:
    if not (count := printed_amount(text)) or count % 1:
        raise UnreadableError(f"cannot read the number of players, {quote(text)}")
    return int(count)


class Cashier:
    """Reads one summary's amounts in the currency of its pool, or else of its buy-in."""

    def __init__(self, pool: str, buy_in: str) -> None:
        self.doubts: list[str] = []
        self.currency, self._sign = "chips", ""
        for found in filter(None, map(_AMOUNT.fullmatch, (pool, re.split("[+/] ?", buy_in)[-1]))):
            code, self._sign = _unit(found)
            self.currency = code or currency(self._sign) or "chips"
            if code or self._sign:
                break
        self._pool, self.buy_in = self.amount(pool), self.parts(buy_in, "buy-in")

    def summary(self, site: str, number: str, name: str, time: str, players: str) -> Summary:
        """The record so far. It goes on sharing the cashier's doubts."""
        cost, entrants = sum(self.buy_in, ZERO) if self.buy_in else None, _entrants(players)
        return Summary(
            site, number, name, time, self.currency, cost, entrants, self._pool, doubts=self.doubts
        )

    def has_bounty_at(self, at: int) -> bool:
        """Sites differ in which of a buy-in's three parts is the bounty."""
        return len(self.buy_in) == 3 and self.buy_in[at] > 0

    def amount(self, text: str) -> Decimal | None:
        """The amount, or None for a ticket, points or another currency."""
        found = _AMOUNT.fullmatch(text.strip())
        if not found or (amount := printed_amount(found["number"])) is None:
            return None
        code, sign = _unit(found)
        has_own_sign = sign == self._sign or currency(sign) == self.currency
        own = code == self.currency if code else has_own_sign
        return amount if own or not amount else None

    def parts(self, text: str, what: str) -> list[Decimal]:
        """The parts of a sum such as `$9+$1`. If it is no money, a doubt takes their place."""
        if text.lower() in _FREE:
            return [ZERO]
        parts = [self.amount(part) for part in re.split("[+/]", text)]
        if None in parts:
            self.doubts.append(f"The {what} is {quote(text)}, which is not in {self.currency}.")
            return []
        return [part for part in parts if part is not None]

    def total(self, text: str, what: str) -> Decimal:
        return sum(self.parts(text, what), ZERO)

    def pass_over(self, line: str) -> None:
        """A line about the player that is not known may hold a cost or a win."""
        self.doubts.append(f"The line {quote(line, 120)} is not understood.")


def _unit(found: re.Match[str]) -> tuple[str | None, str]:
    sign = found["sign"] or found["sign_after"] or ""
    return found["before"] or found["after"], sign.replace("Rs.", "₹")
