"""Omaha range text to its items, each with a weight."""

import re
from collections.abc import Iterator

from equity.errors import InputError, quote
from equity.ranges.notation.tokens import decimal_comma, parted, plain_text, spaced_hand
from equity.ranges.notation.weights import Item, are_percentages, read_weight

MAX_LENGTH = 8_000_000
MAX_ITEMS = 300_000
MAX_DEPTH = 10

_PADDING = re.compile(r" ?([,:!@-]) ?|([(\[]) | ([)\]%$])")
_SPACED_SHAPE = re.compile(r" (ds|ss|r)(?![^ ,:!@)$])", re.I)
_COMMAS = re.compile(r",{2,}")
_MARK = re.compile(r"[ ,()\[\]]")
_WEIGHT = re.compile(r"-?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_DIGIT_RANKS = re.compile(r"(?:10|[2-9])++")
# Each would otherwise pass as two items: AA:0 and 25, AA@12 and 5, or 2 and 5%.
_DECIMAL_COMMA = re.compile(
    r"[:@](?:0{1,3},[0-9]{1,3}|[0-9]{1,2},[0-9])(?![^ ,])|(?<![^ ,:!(])[0-9]{1,2},[0-9]{1,3}%"
)
_COMMA_IN_PERCENTAGE = re.compile(r"[:@]([0-9]{1,2},[2-9]{2})(?![^ ,])")


def read_items(text: object, warnings: list[str]) -> tuple[list[Item], set[int]]:
    """The items in order, and the numbers of those that only a space parts from a neighbour."""
    plain = _clean(text)
    if found := _DECIMAL_COMMA.search(parted(plain)):
        raise decimal_comma(found[0].lstrip(":@"))
    if found := _COMMA_IN_PERCENTAGE.search(plain):
        warnings.append(f"{found[1]!r} was read as a weight and a hand, not as a decimal")
    words: list[str] = []
    spaced: set[int] = set()
    for word, separator in _split(plain):
        if separator == " ":
            spaced |= {len(words), len(words) + 1}
        words.append(word)
        if len(words) > MAX_ITEMS:
            raise InputError(f"the range has more than {MAX_ITEMS:,} items, which is the limit")
    numbers = [_after_colon(word) for word in words]
    percent = are_percentages([n for n in numbers if n and not _DIGIT_RANKS.fullmatch(n)], warnings)
    return [_item(*both, percent) for both in zip(words, numbers, strict=True)], spaced


def _clean(text: object) -> str:
    """The text with a comma or one space between items, and no other space."""
    plain = plain_text(text, MAX_LENGTH).strip()
    if plain.startswith("{") and plain.endswith("}"):
        plain = plain[1:-1]
    plain = " ".join(",".join(plain.replace(";", ",").splitlines()).split())
    if " " in plain:
        plain = _SPACED_SHAPE.sub(r"$\1", _PADDING.sub(r"\1\2\3", plain))
    plain = _COMMAS.sub(",", plain).replace("(,", "(").replace(",)", ")").strip(", ")
    return (len(plain) < 100 and spaced_hand(plain)) or plain


def _split(text: str) -> Iterator[tuple[str, str]]:
    """Each item, with the separator after it."""
    start = depth = 0
    for found in _MARK.finditer(text):
        mark = found[0]
        if mark in "([":
            depth += 1
            if depth > MAX_DEPTH:
                raise InputError(
                    f"{quote(text[start:])} has brackets more than {MAX_DEPTH} deep, the limit"
                )
        elif mark in ")]":
            depth -= 1
            if depth < 0:
                raise InputError(f"{quote(text[start : found.end()])} closes no matching bracket")
        elif not depth:
            yield text[start : found.start()], mark
            start = found.end()
    if depth:
        raise InputError(f"a bracket in {quote(text[start:])} is never closed")
    if text:
        yield text[start:], ""


def _after_colon(word: str) -> str:
    """The number that ends an item after a colon, if it could be a weight."""
    _, colon, number = word.rpartition(":")
    if not colon or "@" in word or not _WEIGHT.fullmatch(number):
        return ""
    return "" if len(number) > 2 and _DIGIT_RANKS.fullmatch(number) else number


def _item(word: str, number: str, percent: bool) -> Item:
    if "@" in word:
        hand, _, number = word.partition("@")
        if "(" in hand and ")" in number:
            raise InputError(f"cannot read {quote(word)}: a weight goes after the brackets")
        return Item(hand, read_weight(number, word, percent=True), word)
    if not number:
        return Item(word, 1.0, word)
    if not percent and _DIGIT_RANKS.fullmatch(number):
        raise InputError(
            f"in {quote(word)}, {number} may be a weight or cards: "
            f"write @{number} for the weight, or :{number}* for the cards"
        )
    return Item(word[: -len(number) - 1], read_weight(number, word, percent), word)
