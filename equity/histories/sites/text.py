"""What the sites' texts have in common: amounts, times, games, blinds, cards and players' names."""

import re
from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal, InvalidOperation
from functools import lru_cache

from equity.errors import InputError, quote
from equity.histories.record import CURRENCIES, ZERO, Action, Record, UnreadableError, Verb
from equity.text.numbers import printed_amount
from evaluator.cards import STANDARD_RANK, SUITS, parse_cards
from evaluator.games import GAMES

DEEPEST = Decimal(10**15)  # stands for a stack that was not recorded
# The big blinds that are not twice the small one, by the small one.
ODD_BLINDS = {Decimal("0.02"): Decimal("0.05"), Decimal("0.10"): Decimal("0.25")}
STREET_NUMBERS = {"FLOP": 1, "TURN": 2, "RIVER": 3}
# A pattern for an amount whose thousands or sign may be set off by spaces.
SPACED_AMOUNT = r"[$€£]?\d(?:[\d.,'\xa0\u202f]| (?=[\d$€£]))*[$€£]?"
UNKNOWN_CARD = re.compile(rf"\?[?{SUITS}]|{STANDARD_RANK}\?")

_AROUND = "".join(CURRENCIES) + " \xa0\u202f"
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_CLOCK = re.compile(r"(?<![0-9])([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))?(?: ?([AP])M\b)?")
_AS_WE_WRITE_IT = re.compile(
    r"20\d\d-(0[1-9]|1[0-2])-(?!00|29|3)[0-2]\d ([01]\d|2[0-3])(:[0-5]\d){2}", re.A
)
_DATE_PART = re.compile(r"[0-9]+|\b(?:" + "|".join(_MONTHS) + ")")
_STUD, _DRAW = re.compile(r"stud|razz|^7card", re.I), re.compile(r"draw|badugi|lowball", re.I)
_OTHER_GAME = re.compile(r"stud|razz|draw|badugi|double hold|pineapple|courchevel|irish")
_OMAHA_CARDS = re.compile(r"\b([56])[ -]?card|\b(?:omaha|plo) ?([56])(?![0-9.,/])")
_HI_LO = re.compile(r"hi(?:gh)?[ /-]?lo|h/l|(?:\b|omaha)hl\b|8 or better")
_SHORT_DECK = re.compile(r"short ?deck|six plus|6\+")
_LIMITS = {
    "no": re.compile(r"\bNLH?E?\b|(?i:\bno[ -]?limit\b)"),
    "pot": re.compile(r"\bPLO?\d?\b|(?i:\bpot[ -]?limit\b)"),
    "fixed": re.compile(r"\bFL\b|(?i:\blimit\b)"),
}


def unreadable(line: str) -> UnreadableError:
    return UnreadableError(f"cannot read the line {quote(line)}")


def captured(pattern: re.Pattern[str], text: str) -> str | None:
    """The first group, if the pattern is in the text."""
    found = pattern.search(text)
    return found[1] if found else None


def matched(pattern: re.Pattern[str], line: str) -> re.Match[str]:
    if not (found := pattern.fullmatch(line)):
        raise unreadable(line)
    return found


def unsupported(title: str) -> UnreadableError:
    if _STUD.search(title):
        return UnreadableError(f"stud games are not supported on this site: {quote(title)}")
    if _DRAW.search(title):
        return UnreadableError(f"draw games are not supported: {quote(title)}")
    return UnreadableError(f"the game {quote(title)} is not supported")


@lru_cache(maxsize=1 << 14)
def money(text: str) -> Decimal:
    """An amount in any locale, with or without its currency's symbol."""
    amount = printed_amount(text.strip(_AROUND))
    if amount is None:
        raise UnreadableError(f"cannot read the amount {quote(text)}")
    return amount


def to_money(value: object, least: Decimal = ZERO) -> Decimal:
    """A number from TOML or JSON, without the noise of a writer's floating point."""
    try:
        short = isinstance(value, int) and value.bit_length() < 64  # a long one converts slowly
        if (short or isinstance(value, str | Decimal)) and (
            least <= (amount := Decimal(str(value))) <= DEEPEST
        ):
            amount = round(amount, 8)
            return Decimal(int(amount)) if amount == int(amount) else amount.normalize()
    except InvalidOperation:
        pass
    raise UnreadableError(f"cannot read the amount {quote(value)}")


@lru_cache(maxsize=1 << 12)
def currency(text: str) -> str | None:
    """The currency whose symbol is in the text."""
    return next((code for symbol, code in CURRENCIES.items() if symbol in text), None)


def timestamp(text: str) -> str:
    """A date and time as `2026-03-01 20:40:00`, or "" if it cannot be told, as in `01/03/2026`."""
    if _AS_WE_WRITE_IT.fullmatch(text):
        return text
    if not (clock := _CLOCK.search(text)):
        return ""
    date = f"{text[: clock.start()]} {text[clock.end() :]}".lower()
    parts = _DATE_PART.findall(date)
    years = [part for part in parts if len(part) == 4]
    rest = [part for part in parts if len(part) < 4]
    if len(years) != 1 or len(rest) < 2:
        return ""
    day, month = rest[1::-1] if parts[0] == years[0] or rest[0] in _MONTHS else rest[:2]
    hour = int(clock[1]) % 12 + 12 * (clock[4] == "P") if clock[4] else int(clock[1])
    try:
        days, months = int(day), _MONTHS.index(month) + 1 if month in _MONTHS else int(month)
        if "/" in date and parts[0] != years[0] and month.isdigit() and days <= 12:
            if days != months <= 12:
                return ""
            days, months = months, days
        return str(datetime(int(years[0]), months, days, hour, int(clock[2]), int(clock[3] or 0)))
    except ValueError:
        return ""


@lru_cache(maxsize=256)
def game_named(title: str) -> str:
    """The game in a title such as `Pot Limit Omaha Hi-Lo`. Raises UnreadableError."""
    words = title.lower()
    if _OTHER_GAME.search(words):
        raise unsupported(title)
    if "omaha" in words:
        size = _OMAHA_CARDS.search(words)
        name = f"omaha{size[1] or size[2] if size else ''}{'-hilo' if _HI_LO.search(words) else ''}"
    else:
        name = "shortdeck" if _SHORT_DECK.search(words) else "holdem" if "hold" in words else ""
    if name not in GAMES:
        raise unsupported(title)
    return name


@lru_cache(maxsize=256)
def limit_named(title: str) -> str:
    return next((limit for limit, words in _LIMITS.items() if words.search(title)), "")


def omaha_by_cards(hand: Record) -> None:
    """Where a file says only "Omaha", the hands that it shows tell how many cards are dealt."""
    size = max(map(len, hand.cards.values()), default=0)
    if size > 4 and (game := hand.game.replace("omaha", f"omaha{size}")) in GAMES:
        hand.game = game


def big_blind(
    hand: Record, small: Action | None, big: Action | None, stated: Decimal | None
) -> Decimal:
    """The big blind as it was posted, unless its player may have been too short for it."""
    antes = {name: size for _, name, verb, size in hand.actions if verb is Verb.ANTE}
    if big and big.amount + antes.get(big.player, ZERO) < hand.stacks.get(big.player, ZERO):
        return big.amount
    least = max(big.amount if big else ZERO, 2 * small.amount if small else ZERO)
    return stated or least or max(antes.values(), default=ZERO)


def cards(text: str) -> list[int]:
    """Cards such as `Ah Kd`, `10h, 2c` or `A♥`."""
    return list(_cards(text))


@lru_cache(maxsize=1 << 12)  # which holds every hand of Hold'em
def _cards(text: str) -> tuple[int, ...]:
    try:
        return tuple(parse_cards(text.replace(" ", "")))
    except InputError as error:
        raise UnreadableError(str(error)) from None


def hold(hand: Record, name: str, shown: list[int]) -> None:
    held = hand.cards.setdefault(name, [])
    held += [card for card in shown if card not in held]


class Names:
    """The seated players. A name may hold anything, so lines are matched against these."""

    def __init__(self, names: Iterable[str], after: str = " ") -> None:
        self._starts = [(name + after, name) for name in sorted(names, key=len, reverse=True)]

    def split(self, line: str) -> tuple[str | None, str]:
        """The player whom a line starts with, or None, and the rest of it."""
        for start, name in self._starts:
            if line.startswith(start):
                return name, line[len(start) :]
        return None, line
