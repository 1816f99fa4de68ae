"""Amounts of money as each country writes them."""

import re
from decimal import Decimal

_AMOUNT = re.compile(
    r"(?P<whole>[0-9]{1,15}|[1-9][0-9]{0,2}(?P<mark>[,.'’ \xa0\u202f])(?:[0-9]{2,3}(?P=mark)){0,4}"
    r"[0-9]{3})(?:(?!(?P=mark))[.,](?P<part>[0-9]{1,2}))?|(?P<small>0[.,][0-9]{3,8})"
)


def local_amount(text: str) -> Decimal | None:
    """`1,127.6`, `0,01`, `3.530` or `1 192,65`, or None if the text is no amount.

    A mark before three digits groups thousands, and before one or two it is the decimal point.
    """
    found = _AMOUNT.fullmatch(text)
    if not found:
        return None
    if found["small"]:
        return Decimal(found["small"].replace(",", "."))
    whole = found["whole"].replace(found["mark"] or ",", "")
    return Decimal(f"{whole}.{found['part']}" if found["part"] else whole)
