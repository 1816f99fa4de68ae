"""The ways that tools write weights, each turned into items with a weight from 0 to 1."""

import re
from typing import Literal, NamedTuple

from equity.errors import InputError, quote
from equity.ranges.combos import COUNT, NAMES, in_deck, members
from equity.ranges.notation.tokens import decimal_comma, split
from evaluator.games import Game

MIN_WEIGHT = 1e-30  # ten of these still multiply to a normal float64
NAMED_OVERRIDES = 5

_NUMBER = re.compile(r"-?([0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_DIGIT_HAND = re.compile(r"(?:10|[2-9]){2}")
_COMMA_IN_FIRST_WEIGHT = re.compile(r"[0-9]+,[0-9]+:")
_COMMA_IN_PERCENTAGE = re.compile(r":[0-9]{1,2},[2-9]{2}(?![^ ,;])")


class Item(NamedTuple):
    hand: str
    weight: float
    typed: str  # to quote in messages


def weighted_items(text: str, game: Game, warnings: list[str]) -> list[Item]:
    """The items of clean text, in order. Doubtful readings are added to `warnings`."""
    if (items := _number_list(text, game, warnings)) is not None:
        return items
    tokens = split(text)
    side = _weight_side(tokens) if ":" in text else None
    if side == "before":
        if found := _COMMA_IN_FIRST_WEIGHT.match(text):
            raise decimal_comma(found[0])
        return _carried_weights(tokens)
    if side is None:
        return _own_weights(tokens, colon=None)
    numbers = [token.partition(":")[2] for token in tokens]
    percent = are_percentages([n for n in numbers if _NUMBER.fullmatch(n)], warnings)
    if percent and (found := _COMMA_IN_PERCENTAGE.search(text)):
        warnings.append(f"{found[0][1:]!r} was read as a weight and a hand, not as a decimal")
    return _own_weights(tokens, colon="percent" if percent else "fraction")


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


def _number_list(text: str, game: Game, warnings: list[str]) -> list[Item] | None:
    """A weight for each combo; None if the text is hands, even such as `77 55 33`."""
    numbers = text.replace(",", " ").replace(";", " ").split()
    if len(numbers) <= 169:
        return None
    strays = [word for word in numbers if not _NUMBER.fullmatch(word)]
    if len(strays) > len(numbers) // 10:
        return None
    names = [NAMES[combo] for combo in reversed(members(in_deck(game)))]
    if strays:
        raise InputError(f"cannot read {quote(strays[0])} in a list of {len(names)} weights")
    if re.search("[0-9][ ;]+[0-9]", text) and (found := re.search("[0-9],[0-9]+", text)):
        raise decimal_comma(found[0])
    if len(numbers) not in (COUNT, len(names)):
        raise InputError(f"a list of weights needs {len(names)} numbers, not {len(numbers)}")
    percent = are_percentages(numbers, warnings)
    weights = {
        name: read_weight(number, f"{name}:{number}", percent)
        for name, number in zip(NAMES if len(numbers) == COUNT else names, numbers, strict=True)
    }
    items = [Item(name, weights.pop(name), name) for name in names]
    if cut := sum(weight > 0 for weight in weights.values()):
        warnings.append(f"the list was cut to the deck of {game.name}, less {cut} of its combos")
    return items


def _weight_side(tokens: list[str]) -> Literal["before", "after"] | None:
    """Which side of a colon has the weight, in the whole text. None if colons join hands."""
    before = after = either = None
    for token in tokens:
        left, _, right = token.partition(":")
        if not right:
            continue
        reads_before = _NUMBER.fullmatch(left) and _may_be_hand(right)
        reads_after = _NUMBER.fullmatch(right.removesuffix("%")) and _may_be_hand(left)
        if reads_before and reads_after:
            either = either or token
        elif reads_before:
            before = before or token
        elif reads_after:
            after = after or token
        elif left.endswith("%") and _NUMBER.fullmatch(left[:-1]):
            raise InputError(f"in {quote(token)}, {quote(left)} may be a weight or the top hands")
    if before and after:
        raise InputError(f"{quote(before)} has its weight first, but {quote(after)} has it last")
    if either and not before and not after:
        raise InputError(
            f"either side of {quote(either)} may be the weight: write a fraction, as in 22:0.88"
        )
    return "before" if before else "after" if after else None


def _may_be_hand(text: str) -> bool:
    return not _NUMBER.fullmatch(text) or bool(_DIGIT_HAND.fullmatch(text))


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


def _carried_weights(tokens: list[str]) -> list[Item]:
    """`100:QQ+,AKs,50:JJ`: a percentage holds until the next one."""
    items, weight = [], 1.0
    for token in tokens:
        if token[-1] in "]()" or "@" in token:
            raise InputError(f"{quote(token)} cannot be mixed with weights written as 50:AA")
        number, colon, hand = token.rpartition(":")
        if colon:
            weight = read_weight(number, token, percent=True)
        items.append(Item(hand or token, weight, token))
    return items


def _own_weights(tokens: list[str], colon: Literal["fraction", "percent"] | None) -> list[Item]:
    """`AA:0.5`, `AA@50`, `[50]AA[/50]` and `0.5(AA)`: all other items have full weight."""
    items, opening, weight = [], "", 1.0
    for token in tokens:
        if token == ")" or (token.startswith("[/") and token.endswith("]")):
            if not _closes(token, opening, weight):
                raise InputError(f"{quote(token)} does not close a matching bracket")
            opening, weight = "", 1.0
            continue
        bracket = token[-1] in "(]"
        mark = "@" if "@" in token else ":" if colon and ":" in token else ""
        if opening and (bracket or mark):
            raise InputError(f"{quote(token)} is a second weight inside {quote(opening)}")
        if bracket:
            number = token.removeprefix("[")[:-1].strip()
            opening, weight = token, read_weight(number, token, percent=token[-1] == "]")
        elif mark:
            hand, _, number = token.partition(mark)
            percent = mark == "@" or colon == "percent"
            items.append(Item(hand or token, read_weight(number, token, percent), token))
        else:
            items.append(Item(token, weight, token))
    if opening:
        raise InputError(f"{quote(opening)} is never closed")
    return items


def _closes(token: str, opening: str, weight: float) -> bool:
    if token == ")":
        return opening.endswith("(")
    return opening.endswith("]") and read_weight(token[2:-1].strip(), token, percent=True) == weight


def read_weight(number: str, typed: str, percent: bool) -> float:
    found = _NUMBER.fullmatch(number.removesuffix("%"))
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
