"""What pasted text needs in every game, before it is read.

No pattern in this folder may rescan a long run of characters from each of its positions. Those
that search start behind a look-behind or at a delimiter, which keeps the time linear.
"""

import re

from equity.errors import InputError, quote
from evaluator.cards import TYPED_CARD, plain_suits

# Word processors change dashes, and files and web pages add marks that cannot be seen.
_TYPOGRAPHY = str.maketrans("‐‑–—−", "-----", "\ufeff\u200b")
_SPACED_CARDS = re.compile(f"(?:{TYPED_CARD}(?:[ ,]+|$)){{2,}}", re.I)
_TAG = re.compile(r"#\w+#")
_SEAT_TAG = re.compile(r"#Range[0-9]#", re.I)
# A weight and then top hands, which no decimal could be: AA@100,10% or AA@50,10%@10.
_WEIGHT_THEN_TOP = re.compile(
    r"([:@]100|@[0-9]{1,2}(?=,[0-9]{1,3}%[-:@(])|:[0-9]{1,2}(?=,[0-9]{1,3}%:[0-9.])),(?=[0-9]+%)"
)


def plain_text(text: object, limit: int) -> str:
    """The text without tags or typographic characters."""
    if not isinstance(text, str):
        raise not_text(text)
    if len(text) > limit:
        raise InputError(f"the range has {len(text):,} characters; the limit is {limit:,}")
    plain = text if text.isascii() else plain_suits(text).translate(_TYPOGRAPHY)
    if plain.startswith("'@"):  # the apostrophe keeps a spreadsheet from reading a formula
        plain = plain[1:]
    if "#" in plain:
        if len(seats := _SEAT_TAG.findall(plain)) > 1:
            raise InputError(f"{seats[0]} and {seats[1]} are two ranges: give one at a time")
        plain = _TAG.sub(" ", plain)
    return plain


def not_text(given: object) -> InputError:
    return InputError(f"a range must be text such as 'QQ+,AKs', not {quote(given)}")


def spaced_hand(text: str) -> str | None:
    """`AhKh`, if the whole text is single cards such as `Ah Kh` or `Ah,Kh`."""
    return text.replace(" ", "").replace(",", "") if _SPACED_CARDS.fullmatch(text) else None


def as_choices(text: str) -> str:
    """A list of hands, in brackets if they are single cards and would read as one hand."""
    return f"({text})" if text[2:3] == "," and spaced_hand(text) else text


def parted(text: str) -> str:
    """The text with a space after each comma that only looks like a decimal mark."""
    return _WEIGHT_THEN_TOP.sub(r"\1, ", text) if "%" in text else text


def decimal_comma(text: str) -> InputError:
    return InputError(
        f"{quote(text)} may have a decimal comma: write a decimal point, "
        "or put a space after the comma if it separates two items"
    )
