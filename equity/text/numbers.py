"""The one reader of numbers as people write them. docs/reference/api.md states the rule."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from math import isnan, nan
from numbers import Real

from equity.errors import InputError, quote

MAX_AMOUNT = 1e18

_GROUPS = r"[1-9][0-9]{0,2}(?P<mark>[,.'’ \xa0\u202f])(?:[0-9]{2,3}(?P=mark)){0,4}[0-9]{3}"
_POINT = r"(?!(?P=mark))[.,]"
_GROUPED = re.compile(rf"(?P<whole>{_GROUPS})(?:{_POINT}(?P<part>[0-9]*))?")
_PRINTED = re.compile(
    rf"(?P<whole>[0-9]{{1,15}}|{_GROUPS})(?:{_POINT}(?P<part>[0-9]{{1,2}}))?|0[.,][0-9]{{3,8}}"
)
_DECIMAL_COMMA = re.compile(r"(?:0,|[0-9]*,(?!000$))[0-9]*(?:[eE][+-]?[0-9]+)?")  # not 1000,000
_THREE_PLACES = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_SEVERAL = re.compile(r"[0-9.]+(?:[, ](?!0[0-9])[0-9.]+)+")  # 65,35 or 500 300, but not 5,000
_NUMBERS = float, int, str, Real, Decimal  # the first two are far quicker to tell than `Real`
_IN_BIG_BLINDS = "pot", "call", "risk", "stack", "rake_cap"


def real(name: str, value: object, low: float, high: float) -> float:
    """`value`, a number or its text, as a float from `low` to `high`."""
    return _within(name, value, _float(value), low, high)


def fraction(name: str, value: object) -> float:
    """A chance, as `0.4` or `40%`."""
    if isinstance(value, str) and value.endswith("%"):
        return _within(name, value, _float(value[:-1]) / 100, 0, 1)
    return real(name, value, 0, 1)


def whole(name: str, value: object, low: int, high: int, field: str = "") -> int:
    """`value`, a number or its text, as an integer from `low` to `high`. `1e6` is whole."""
    if type(value) is int and low <= value <= high:
        return value
    if low <= _float(value) <= float(high):  # so it is not too long to read exactly, as a seed must
        with suppress(ArithmeticError):
            exact = Decimal(_plain(value)) if isinstance(value, str) else value
            number: int = int(exact)  # type: ignore[call-overload]
            if number == exact and number <= high:
                return number
    raise InputError(
        f"{name} must be a whole number from {low} to {high:,}, not {quote(value)}", field or name
    )


def amount(name: str, value: object, *, wary: bool = False, decimal_comma: bool = False) -> float:
    """Money or chips, with or without a currency's sign.

    `wary` refuses `5.000`, where a thousand is as likely as a decimal. `decimal_comma` says that
    the numbers around this one have decimal commas, which puts `1,125` and `1.125` in doubt too.
    """
    if not isinstance(value, str):
        return real(name, value, 0, MAX_AMOUNT)
    bare, unit = split_unit(value)
    if unit == "bb" and name not in _IN_BIG_BLINDS:
        bare = value
    if found := _THREE_PLACES.fullmatch(bare):
        may_group = unit == "€" or (wary and bare.endswith("0"))
        if decimal_comma or (found[1] == "." and may_group):
            thousands, decimal = bare.replace(found[1], ""), bare.replace(",", ".")
            clear = f"{float(decimal):g}" if bare.endswith("0") else f"{decimal}0"
            cause = "it may have a decimal mark or a thousands mark"
            raise _two_ways(name, value, f"{cause}. Write {thousands} or {clear}")
    return _within(name, value, _float(bare), 0, MAX_AMOUNT)


def split_unit(text: str) -> tuple[str, str]:
    """The number's text, and the currency's sign or `bb` that stood beside it."""
    text = text.strip()
    if text[-3:].lower().endswith(("bb", "bbs")):
        return text.rstrip("sS")[:-2].rstrip(), "bb"
    for sign, bare in (text[:1], text[1:]), (text[-1:], text[:-1]):
        if sign and unicodedata.category(sign) == "Sc":
            return bare.strip(), sign
    return text, ""


def check_units(named: Iterable[tuple[str, object]]) -> None:
    """Refuse amounts that are to be added up, if they name different units."""
    first: dict[str, str] = {}
    for name, value in named:
        if isinstance(value, str) and (unit := split_unit(value)[1]):
            first.setdefault(unit, value)
            if len(first) > 1:
                both = " and ".join(map(quote, first.values()))
                raise InputError(f"{both} are in different units", name)


def apart(name: str, items: Sequence[object], field: str = "") -> list[object]:
    """A list's items without the commas after them. Refuses one that is more or less than a number.

    A comma or a space inside an item could part two numbers, unless the list shows that it does
    not, by parting its numbers in another way.
    """
    found = [one.strip().removesuffix(",") if isinstance(one, str) else one for one in items]
    has_commas = any(isinstance(one, str) and one.rstrip().endswith(",") for one in items)
    for text in (one for one in found if isinstance(one, str)):
        bare = split_unit(text.removesuffix("%"))[0]
        if re.match("0[0-9]", bare):
            cause = "it may end the number before it. Write 5000 for 5 000"
            raise _two_ways(name, text, cause, field)
        is_long = re.fullmatch("[1-9][0-9]*,[0-9]{3,}", bare)
        is_odd = (has_commas or is_long) and not _GROUPED.fullmatch(bare)
        if _SEVERAL.fullmatch(bare) and (len(items) == 1 or is_odd):
            cause = "it may be one number or several. Write each like 5000 or 0.5, and apart"
            raise _two_ways(name, text, cause, field)
    return found


def has_decimal_comma(value: object) -> bool:
    bare = split_unit(value)[0] if isinstance(value, str) else ""
    return "," in bare and _plain(bare) != bare.replace(",", "")


def printed_amount(text: str) -> Decimal | None:
    """An amount as a poker site prints it, such as `1,127.6`, `0,01` or `1 192,65`, or else None.

    No site prints three decimal places of more than 1, so `3.530` is in thousands here.
    """
    found = _PRINTED.fullmatch(text)
    return found and Decimal(_ungrouped(found) if found["whole"] else text.replace(",", "."))


def _ungrouped(found: re.Match[str]) -> str:
    digits = found["whole"].replace(found["mark"] or ",", "")
    return f"{digits}.{found['part']}" if found["part"] else digits


def _plain(text: str) -> str:
    """The text as Python writes a number, if it is one. Python's own, such as `1.000`, stays."""
    text = text.strip()
    if (found := _GROUPED.fullmatch(text)) and not text.replace(".", "", 1).isdecimal():
        return _ungrouped(found)
    return text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text


def _float(value: object) -> float:
    """NaN for what is no number."""
    if isinstance(value, _NUMBERS) and not isinstance(value, bool):
        try:
            return float(_plain(value) if isinstance(value, str) else value)
        except (ValueError, OverflowError):
            pass
    return nan


def _within(name: str, value: object, number: float, low: float, high: float) -> float:
    if low <= number <= high:
        return number + 0.0  # no negative zero
    is_unread = isinstance(value, str) and isnan(number)
    wanted = "like 5000 or 0.5" if is_unread else f"from {low:g} to {high:g}"
    raise InputError(f"{name} must be a number {wanted}, not {quote(value)}", name.split()[0])


def _two_ways(name: str, text: str, cause: str, field: str = "") -> InputError:
    message = f"{name} has {quote(text)}, which can be read in two ways: {cause}"
    return InputError(message, field or name.split()[0])
