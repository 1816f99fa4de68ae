"""Omaha range text to its items, each with a weight."""

import re
from collections.abc import Iterator

from equity.errors import InputError, quote
from equity.ranges.notation.cleaning import decimal_comma, parted, spaced_hand
from equity.ranges.notation.monker import from_rng, with_suit_variables
from equity.ranges.notation.weights import Bracket, Item, weighted_items
from evaluator.games import Game

MAX_ITEMS = 300_000
MAX_DEPTH = 10
OWN_ITEM = (
    "between Omaha patterns, ! takes away from its own item alone. "
    "To take from all that stands before it, put braces after it: AA,KK ! {AAKK}"
)

_PADDING = re.compile(r" ?([,:!@-]) ?|([({\[]) | ([)}\]%$])")
_SPACED_SHAPE = re.compile(r" (ds|ss|r)(?![^ ,:!@)$])", re.I)
_COMMAS = re.compile(r",{2,}")
_MARK = re.compile(r"[ ,()\[\]]")
_TAG = re.compile(r"\[/?[0-9.]{1,30}%?\]")
# Digits that could all be ranks are Monker's, as in 65(AK).
_WEIGHT_THEN_BRACKETS = re.compile(r"(?![2-9]+\()([0-9.]+%?)(\(.*\))")
# Each would otherwise pass as two items: AA:0 and 25, AA@12 and 5, or 2 and 5%.
_DECIMAL_COMMA = re.compile(
    r"[:@](?:0{1,3},[0-9]{1,3}|[0-9]{1,2},[0-9])(?![^ ,])|(?<![^ ,:!(])[0-9]{1,2},[0-9]{1,3}%"
)
_COMMA_IN_PERCENTAGE = re.compile(r"[:@]([0-9]{1,2},(?:[2-9]{2}|[0-9]{1,2}%))(?![^ ,])")


def read_items(text: str, game: Game, warnings: list[str]) -> tuple[list[Item], set[int]]:
    """The items in order, and the numbers of those that only a space parts from a neighbour."""
    plain = _clean((game.has_board and from_rng(text, game, warnings)) or text)
    apart = parted(plain)
    if found := _DECIMAL_COMMA.search(apart):
        raise decimal_comma(found[0].lstrip(":@"))
    if found := _COMMA_IN_PERCENTAGE.search(apart):
        warnings.append(f"{found[1]!r} was read as a weight and a hand, not as a decimal")
    tokens: list[str] = []
    spaced: set[int] = set()
    count, tagged = 0, "[/" in plain
    for word, separator in _split(plain):
        if tagged and _TAG.fullmatch(word):
            tokens.append(Bracket(word))
            continue
        if found := _WEIGHT_THEN_BRACKETS.fullmatch(word):
            tokens += [Bracket(f"{found[1]}("), found[2], Bracket(")")]
        else:
            tokens.append(word)
            spaced |= {count, count + 1} if separator == " " else set()
        if (count := count + 1) > MAX_ITEMS:
            raise InputError(f"the range has more than {MAX_ITEMS:,} items, which is the limit")
    if count > 1 and (" !" in text or "! " in text):
        warnings.append(OWN_ITEM)
    items = weighted_items(tokens, warnings, patterns=True)
    return (with_suit_variables(items, game, warnings) if game.has_board else items), spaced


def _clean(plain: str) -> str:
    """The text with a comma or one space between items, and no other space."""
    if "[/" in plain:
        plain = _TAG.sub(r",\g<0>,", plain)
    plain = " ".join(",".join(plain.replace(";", ",").splitlines()).split())
    if " " in plain:
        plain = _SPACED_SHAPE.sub(r"$\1", _PADDING.sub(r"\1\2\3", plain))
    plain = _COMMAS.sub(",", plain).strip(", ")
    for opening, closing in "()", "{}":  # a line may break just inside them
        plain = plain.replace(f"{opening},", opening).replace(f",{closing}", closing)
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
