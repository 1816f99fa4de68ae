"""What the sites' texts have in common: amounts, currencies, cards and players' names."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from equity.errors import InputError, quote
from equity.review.hand import UnreadableError
from evaluator.cards import parse_cards

_SYMBOLS = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "¥": "CNY"}
_AROUND = "".join(_SYMBOLS) + " \xa0\u202f"
_AMOUNT = re.compile(
    r"(?P<whole>[0-9]{1,15}|[1-9][0-9]{0,2}(?P<mark>[,.'’ \xa0\u202f])(?:[0-9]{2,3}(?P=mark)){0,4}"
    r"[0-9]{3})(?:(?!(?P=mark))[.,](?P<part>[0-9]{1,2}))?|(?P<small>0[.,][0-9]{3,8})"
)


@lru_cache(maxsize=1 << 14)
def money(text: str) -> Decimal:
    """An amount in any locale: `$1,127.6`, `0,01 $`, `3.530`, `1 192,65€`.

    A mark before three digits groups thousands, and before one or two it is the decimal point.
    """
    found = _AMOUNT.fullmatch(text.strip(_AROUND))
    if not found:
        raise UnreadableError(f"cannot read the amount {quote(text)}")
    if found["small"]:
        return Decimal(found["small"].replace(",", "."))
    whole = found["whole"].replace(found["mark"] or ",", "")
    return Decimal(f"{whole}.{found['part']}" if found["part"] else whole)


def currency(text: str) -> str | None:
    """The currency whose symbol is in the text."""
    return next((code for symbol, code in _SYMBOLS.items() if symbol in text), None)


def cards(text: str) -> list[int]:
    """Cards such as `Ah Kd`, `10h, 2c` or `A♥`."""
    try:
        return parse_cards(text.replace(" ", ""))
    except InputError as error:
        raise UnreadableError(str(error)) from None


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
