"""The ways that tools write weights, in every game, as items with a weight from 0 to 1."""

import re
from typing import Literal, NamedTuple

from equity.errors import InputError, quote

MIN_WEIGHT = 1e-30  # ten of these still multiply to a normal float64
NAMED_OVERRIDES = 5

NUMBER = re.compile(r"-?([0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_DIGIT_HAND = re.compile(r"(?:10|[2-9]){2}")
_DIGIT_RANKS = re.compile(r"(?:10|[2-9])++")


class Item(NamedTuple):
    hand: str
    weight: float
    typed: str  # to quote in messages


class Bracket(str):
    """A token that opens or closes a weight: `[50]`, `[/50]`, `0.5(` or `)`."""


def weighted_items(tokens: list[str], warnings: list[str], patterns: bool = False) -> list[Item]:
    """The items of any game's tokens, in order. Doubtful readings are added to `warnings`.

    Among Omaha's `patterns`, a colon before digits or a percentage may be an intersection.
    """
    side = _weight_side(tokens, patterns)
    if side == "before":
        return _carried_weights(tokens, patterns)
    numbers = [_after_colon(token, patterns) if side else None for token in tokens]
    sure = [n for n in numbers if n and NUMBER.fullmatch(n) and not (patterns and _are_ranks(n))]
    return _own_weights(tokens, numbers, are_percentages(sure, warnings), patterns)


def with_weight(item: str, weight: float) -> str:
    return item if weight == 1 else f"{item}:{weight!r}"


def override_warnings(named: list[tuple[Item, Item]], overridden: int) -> list[str]:
    """A warning for each named loser and winner, and one for the other items overridden."""
    warnings = [
        f"{quote(loser.typed)} and {quote(winner.typed)} give the same hands different "
        f"weights, {loser.weight} and {winner.weight}: the later one is used"
        for loser, winner in named
    ]
    if more := overridden - len(named):
        warnings.append(f"a later weight also overrides {more} more of the items")
    return warnings


def _weight_side(tokens: list[str], patterns: bool) -> Literal["before", "after"] | None:
    """Which side of a colon has the weight, in the whole text. None if colons join hands."""
    before = after = either = None
    for token in tokens:
        left, _, right = token.partition(":")
        if not right:
            continue
        reads_before = NUMBER.fullmatch(left) and _may_be_hand(right, patterns)
        reads_after = NUMBER.fullmatch(right.removesuffix("%")) and _may_be_hand(left, patterns)
        if patterns:
            reads_before = reads_before and not _are_ranks(left)
            reads_after = reads_after and not _are_ranks(right) and "%" not in right
        if reads_before and reads_after:
            either = either or token
        elif reads_before:
            before = before or token
        elif reads_after:
            after = after or token
        elif not patterns and left.endswith("%") and NUMBER.fullmatch(left[:-1]):
            raise InputError(f"in {quote(token)}, {quote(left)} may be a weight or the top hands")
    if before and after:
        raise InputError(f"{quote(before)} has its weight first, but {quote(after)} has it last")
    if either and not before and not after:
        raise InputError(
            f"either side of {quote(either)} may be the weight: write a fraction, as in 22:0.88"
        )
    return "before" if before else "after" if after or patterns else None


def _are_ranks(text: str) -> bool:
    return bool(_DIGIT_RANKS.fullmatch(text))


def _may_be_hand(text: str, patterns: bool) -> bool:
    digits = _DIGIT_RANKS if patterns else _DIGIT_HAND
    return not NUMBER.fullmatch(text) or bool(digits.fullmatch(text))


def _after_colon(token: str, patterns: bool) -> str | None:
    """What follows a token's colon, if that is to be its weight."""
    if ":" not in token or "@" in token:
        return None
    if not patterns:
        return token.partition(":")[2]
    number = token.rpartition(":")[2]
    return None if _is_pattern(number) else number


def _is_pattern(text: str) -> bool:
    """Whether text beside a colon in Omaha can only be cards, and no weight."""
    return not NUMBER.fullmatch(text) or (len(text) > 2 and _are_ranks(text))


def are_percentages(numbers: list[str], warnings: list[str]) -> bool:
    large = next((number for number in numbers if float(number) > 1), None)
    if large is None:
        return False
    if small := next((number for number in numbers if 0 < float(number) < 1), None):
        raise InputError(
            f"the weights {quote(small)} and {quote(large)} mix fractions and percentages"
        )
    warnings.append(f"weights were read as percentages, because {quote(large)} is above 1")
    return True


def _carried_weights(tokens: list[str], patterns: bool) -> list[Item]:
    """`100:QQ+,AKs,50:JJ`: a percentage holds until the next one."""
    items, weight = [], 1.0
    for token in tokens:
        if isinstance(token, Bracket) or "@" in token:
            raise InputError(f"{quote(token)} cannot be mixed with weights written as 50:AA")
        number, colon, hand = token.partition(":")
        if colon and not (patterns and _is_pattern(number)):
            weight = read_weight(number, token, percent=True)
            items.append(Item(hand or token, weight, token))
        else:
            items.append(Item(token, weight, token))
    return items


def _own_weights(
    tokens: list[str], after_colons: list[str | None], percent: bool, patterns: bool
) -> list[Item]:
    """`AA:0.5`, `AA@50`, `[50]AA[/50]` and `0.5(AA)`: all other items have full weight."""
    items, opening, weight = [], "", 1.0
    for token, number in zip(tokens, after_colons, strict=True):
        bracket = isinstance(token, Bracket)
        if bracket and (token == ")" or token.startswith("[/")):
            if not _closes(token, opening, weight):
                raise InputError(f"{quote(token)} does not close a matching bracket")
            opening, weight = "", 1.0
        elif opening and (bracket or number is not None or "@" in token):
            raise InputError(f"{quote(token)} is a second weight inside {quote(opening)}")
        elif bracket and token == "(":
            raise InputError("'(' needs a weight before it, as in 0.5(AA): braces group hands")
        elif bracket:
            number = token.removeprefix("[")[:-1].strip()
            opening, weight = token, read_weight(number, token, percent=token[-1] == "]")
        elif "@" in token:
            hand, _, number = token.partition("@")
            if "(" in hand and ")" in number:
                raise InputError(f"cannot read {quote(token)}: a weight goes after the brackets")
            items.append(Item(hand or token, read_weight(number, token, percent=True), token))
        elif number is None:
            items.append(Item(token, weight, token))
        elif patterns and not percent and _are_ranks(number):
            raise InputError(
                f"in {quote(token)}, {number} may be a weight or cards: "
                f"write @{number} for the weight, or :{number}* for the cards"
            )
        else:
            hand = token[: -len(number) - 1]
            items.append(Item(hand or token, read_weight(number, token, percent), token))
    if opening:
        raise InputError(f"{quote(opening)} is never closed")
    return items


def _closes(token: str, opening: str, weight: float) -> bool:
    if token == ")":
        return opening.endswith("(")
    return opening.endswith("]") and read_weight(token[2:-1].strip(), token, percent=True) == weight


def read_weight(number: str, typed: str, percent: bool) -> float:
    found = NUMBER.fullmatch(number.removesuffix("%"))
    if not found:
        raise InputError(f"cannot read {quote(typed)}: a weight must be a number, such as 0.5")
    weight = float(found[0])
    if percent or number.endswith("%"):
        weight = float(f"{weight / 100:.15g}")  # so that 33.3% is 0.333, not 0.33299999999999996
    if not 0 <= weight <= 1:
        scale = "0 to 100" if percent else "0 to 1, or 0% to 100%"
        raise InputError(f"the weight in {quote(typed)} must be {scale}")
    # The digits are checked because 1e-999 has already become zero.
    if weight < MIN_WEIGHT and found[1].strip("0."):
        raise InputError(f"the weight in {quote(typed)} must be 0, or at least {MIN_WEIGHT}")
    return weight
