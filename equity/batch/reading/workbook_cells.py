"""A workbook's cell, from its XML to the text that Excel shows."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from openpyxl.cell.text import Text
from openpyxl.styles.numbers import is_date_format, is_timedelta_format
from openpyxl.utils.datetime import from_excel, from_ISO8601
from openpyxl.xml.constants import SHEET_MAIN_NS

_VALUE, _INLINE, _FORMULA = (f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("v", "is", "f"))
_LITERALS = re.compile(r'"[^"]*"|\[[^]]*\]|[\\_*].')
_ESCAPED = re.compile(r"_x(000[9AD])_")

_is_date_format = lru_cache(256)(is_date_format)


class Cell(NamedTuple):
    text: str
    kind: str | None = None  # "date", "error", or "formula" where its value was not saved


def read_cell(
    element: Any, strings: Sequence[str], styles: Callable[[int], str], epoch: datetime
) -> Cell | None:
    """The cell, or None for a blank."""
    kind = element.get("t", "n")
    if (value := _value(element, kind, strings)) is None:
        formula = element.findtext(_FORMULA)
        # The type "str" with no value is a formula whose result is the empty text.
        return None if formula is None or kind == "str" else Cell(f"={formula}", "formula")
    if kind == "e":
        return Cell(value, "error")
    if value == "":
        return None
    style = styles(int(element.get("s") or 0))
    if kind == "n" and _is_date_format(style):
        with suppress(OverflowError, ValueError):  # no date: the number is shown
            value = from_excel(value, epoch, is_timedelta_format(style))
    return _shown(value, style)


def _value(element: Any, kind: str, strings: Sequence[str]) -> Any:
    if kind == "inlineStr":
        inline = element.find(_INLINE)
        return None if inline is None else Text.from_tree(inline).content
    if not (saved := element.findtext(_VALUE)):
        return None
    match kind:
        case "s":
            return strings[int(saved)]
        case "n":
            return float(saved) if "." in saved or "e" in saved.lower() else int(saved)
        case "b":
            return bool(int(saved))
        case "d":
            return from_ISO8601(saved)
    return saved


def _shown(value: Any, style: str) -> Cell:
    if isinstance(value, str):
        return Cell(_ESCAPED.sub(lambda code: chr(int(code[1], 16)), value))
    if isinstance(value, bool):
        return Cell(str(value).upper())
    if isinstance(value, datetime) and value.time() == time() and "h" not in style.lower():
        value = value.date()
    if isinstance(value, date | time | timedelta):
        return Cell(str(value), "date")
    percent, digits, decimals = _number_style(style)
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")  # Excel's precision
    whole, _, part = f"{(number.scaleb(2) if percent else number).copy_abs():f}".partition(".")
    part = part.rstrip("0").ljust(decimals, "0")  # padded but never rounded, so nothing is lost
    return Cell(f"{'-' * (value < 0)}{whole.zfill(digits)}{'.' * bool(part)}{part}{percent}")


@lru_cache(256)
def _number_style(style: str) -> tuple[str, int, int]:
    """A format's percent sign, and its fewest digits before and after the point."""
    bare = _LITERALS.sub("", style).partition(";")[0]
    if "E" in bare:  # scientific
        return "", 0, 0
    whole, _, part = bare.partition(".")
    return "%" * ("%" in bare), whole.count("0"), part.count("0")
