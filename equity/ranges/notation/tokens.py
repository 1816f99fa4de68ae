"""Pasted text to tokens: hands with any weight attached, and the brackets around them.

No pattern here may rescan a long run of characters from each of its positions. Those that search
start behind a look-behind or at a delimiter, which keeps the time linear.
"""

import re

from equity.errors import InputError, quote
from equity.ranges.notation.two_card_hands import is_hand
from evaluator.cards import plain_suits

MAX_LENGTH = 200_000

# Word processors change dashes, and files and web pages add marks that cannot be seen.
_TYPOGRAPHY = str.maketrans("‐‑–—−", "-----", "\ufeff\u200b")
_BRACED = re.compile(r"([^{}]*)\{([^{}]*)\}[\s,;]*")
_SPACED_CARDS = re.compile(r"(?:(?:10|[2-9tjqka])[cdhs](?:[ ,]+|$)){2,}", re.I)
_PADDING = re.compile(r" ?([:@]) ?| (-) ?| (?=[+%(])")
_TAG = re.compile(r"#\w+#")
_SEAT_TAG = re.compile(r"#Range[0-9]#", re.I)
_TOKEN = re.compile(r"\[[^\[\]]*\]|[^ ,;\[\]()]+\(?|[^ ,;]")
_BROKEN_SPAN = re.compile(r"(?<!\w)(\w+)- (?=(\w+)(?![\w+-]))")
# Each would otherwise pass as two items: AA:0 and 25, or 67 and 2%.
_DECIMAL_COMMA = re.compile(
    r"(?<![\w+*-])[\w+*-]*[:@]0+,[0-9]+(?![\w.:@+(%-])|(?<![\w.-])[0-9]+,[0-9]+%"
)
# A weight and then top hands, which no decimal could be: AA@100,10% or AA@50,10%@10.
_WEIGHT_THEN_TOP = re.compile(
    r"([:@]100|@[0-9]{1,2}(?=,[0-9]{1,3}%[-:@(])|:[0-9]{1,2}(?=,[0-9]{1,3}%:[0-9.])),(?=[0-9]+%)"
)


def plain_text(text: object, limit: int) -> str:
    """The text without tags or typographic characters."""
    if not isinstance(text, str):
        raise InputError(f"a range must be text such as 'QQ+,AKs', not {quote(text)}")
    if len(text) > limit:
        raise InputError(f"the range has {len(text):,} characters; the limit is {limit:,}")
    plain = text if text.isascii() else plain_suits(text).translate(_TYPOGRAPHY)
    if "#" in plain:
        if len(seats := _SEAT_TAG.findall(plain)) > 1:
            raise InputError(f"{seats[0]} and {seats[1]} are two ranges: give one at a time")
        plain = _TAG.sub(" ", plain)
    return plain


def clean(text: object) -> str:
    """A two-card range itself, without its name, braces or tags, and with single spaces."""
    plain = plain_text(text, MAX_LENGTH)
    if "{" in plain or "}" in plain:
        plain = _inside_braces(plain)
    return " ".join(plain.split())


def spaced_hand(text: str) -> str | None:
    """`AhKh`, if the whole text is single cards such as `Ah Kh` or `Ah,Kh`."""
    return text.replace(" ", "").replace(",", "") if _SPACED_CARDS.fullmatch(text) else None


def _inside_braces(text: str) -> str:
    found = _BRACED.fullmatch(text)
    if not found:
        raise InputError(f"cannot read {quote(text)}: one pair of braces may enclose the range")
    name = found[1].strip()
    words = [re.split("[:@]", word)[0] for word in _TOKEN.findall(name)]
    hands = sum(is_hand(word) and "%" not in word for word in words)
    # A name is thrown away, so it must not be more of the range.
    if "\n" in name or hands * 2 > len(words) or (hands and "," in name):
        raise InputError(f"{quote(name)} is outside the braces, where only a name may be")
    return found[2]


def split(text: str) -> list[str]:
    """The tokens of clean text: `AKs:0.5`, `[50]`, `[/50]`, `40%(`, `)` and the like."""
    if " " in text:
        text = _PADDING.sub(r"\1\2", text)
    if hand := spaced_hand(text):
        return [hand]
    if ("%" in text or "0," in text) and (found := _DECIMAL_COMMA.search(parted(text))):
        raise decimal_comma(found[0])
    if "- " in text:
        for first, last in _BROKEN_SPAN.findall(text):
            if is_hand(f"{first}-{last}"):
                raise InputError(
                    f"'{first}- {last}' may be one span or two items: "
                    "remove the space, or put a comma before it"
                )
    return _TOKEN.findall(text)


def parted(text: str) -> str:
    """With a space after each comma that only looks like a decimal mark."""
    return _WEIGHT_THEN_TOP.sub(r"\1, ", text) if "%" in text else text


def decimal_comma(text: str) -> InputError:
    return InputError(
        f"{quote(text)} may have a decimal comma: write a decimal point, "
        "or put a space after the comma if it separates two items"
    )
