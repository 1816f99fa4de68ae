"""One size of a bet or a raise."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from equity.errors import InputError, quote
from equity.solver.tree import Point, chips_text
from equity.text.numbers import amount, split_unit

_FORMS = {
    "bets": "a share of the pot such as 75%, an amount such as 7.5 chips, or allin",
    "raises": "a multiple such as 3x, a share of the pot such as 75%, an amount such as 20 chips, "
    "or allin",
}
ALL_IN = r"all[ _-]?in|shove|jam"
_THOUSANDS = re.compile(r"(?<![0-9.])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9]|[0-9.]*\s*[%x])")


class Size(NamedTuple):
    number: float
    unit: Literal["%", "x", " chips", "allin"]

    def to(self, point: Point) -> float:
        """What it bets or raises to. A raise adds its share of the pot after a call."""
        match self.unit:
            case "%":
                return point.faced + (point.pot + point.to_call) * self.number / 100
            case "x":
                return point.faced * self.number
        return point.stack if self.unit == "allin" else self.number

    def __str__(self) -> str:
        return self.unit if self.unit == "allin" else chips_text(self.number) + self.unit


def ungrouped(text: str) -> str:
    """Without the commas in amounts such as 1,500, so that those left part a list."""
    return _THOUSANDS.sub(lambda found: found[0].replace(",", ""), text)


def read_size(text: object, field: str) -> Size:
    """`field` is "bets" or "raises"."""
    return (_remembered if isinstance(text, str) else _read_size)(text, field)


def _read_size(text: object, field: str) -> Size:
    word = text.strip().lower() if isinstance(text, str) else ""
    if re.fullmatch(ALL_IN, word):
        return Size(0, "allin")
    found = re.fullmatch(r"(.*?)\s*(%|x|chips?)", re.sub(r"%\s*pot$", "%", word))
    number, unit = found.groups() if found else ("100", "%") if word == "pot" else split_unit(word)
    try:
        value = amount("size", number if unit else "", wary=True)
    except InputError:
        fault = f"cannot read the size {quote(text)}: write {_FORMS[field]}"
        raise InputError(fault, field) from None
    if unit == "x" and field == "bets":
        fault = f"{quote(text)} multiplies a bet, so it is a raise's size: write {_FORMS[field]}"
        raise InputError(fault, field)
    if value <= (unit == "x"):
        least = "1x" if unit == "x" else "0"
        raise InputError(f"a size must be more than {least}, not {quote(text)}", field)
    return Size(value, "%" if unit == "%" else "x" if unit == "x" else " chips")


_remembered = lru_cache(maxsize=256)(_read_size)
