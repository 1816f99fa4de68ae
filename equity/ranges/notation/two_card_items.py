"""Two-card range text to its items, each with a weight."""

import re

from equity.errors import InputError, quote
from equity.ranges.combos import COUNT, NAMES, in_deck, members
from equity.ranges.notation.cleaning import decimal_comma, parted, spaced_hand
from equity.ranges.notation.monker import from_rng
from equity.ranges.notation.two_card_hands import is_hand
from equity.ranges.notation.weights import (
    NUMBER,
    Bracket,
    Item,
    are_percentages,
    read_weight,
    weighted_items,
)
from evaluator.games import Game

_PADDING = re.compile(r" ?([:@]) ?| (-) ?| (?=[+%(])")
TOKEN = re.compile(r"\[[^\[\]]*\]|[^ ,;\[\]()]+\(?|[^ ,;]")
_BROKEN_SPAN = re.compile(r"(?<!\w)(\w+)- (?=(\w+)(?![\w+-]))")
# Each would otherwise pass as two items: AA:0 and 25, or 67 and 2%.
_DECIMAL_COMMA = re.compile(
    r"(?<![\w+*-])[\w+*-]*[:@]0+,[0-9]+(?![\w.:@+(%-])|(?<![\w.-])[0-9]+,[0-9]+%"
)
_COMMA_IN_FIRST_WEIGHT = re.compile(r"[0-9]+,[0-9]+:")
_COMMA_IN_PERCENTAGE = re.compile(r":[0-9]{1,2},[2-9]{2}(?![^ ,;])")


def read_items(text: str, game: Game, warnings: list[str]) -> list[Item]:
    """The items in order. Doubtful readings are added to `warnings`."""
    text = " ".join((from_rng(text, game, warnings) or text).split())
    if (items := _number_list(text, game, warnings)) is not None:
        return items
    items = weighted_items(split(text), warnings)
    if found := _COMMA_IN_FIRST_WEIGHT.match(text):
        second = items[1]  # the comma has parted two items, as in 33 and 3:AA
        if not second.typed.startswith(second.hand):  # its weight stands first
            raise decimal_comma(found[0])
    if warnings and (found := _COMMA_IN_PERCENTAGE.search(text)):  # they were percentages
        warnings.append(f"{found[0][1:]!r} was read as a weight and a hand, not as a decimal")
    return items


def split(text: str) -> list[str]:
    """The tokens of single-spaced text: `AKs:0.5`, `[50]`, `[/50]`, `40%(`, `)` and the like."""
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
    return [Bracket(token) if token[-1] in "()]" else token for token in TOKEN.findall(text)]


def _number_list(text: str, game: Game, warnings: list[str]) -> list[Item] | None:
    """A weight for each combo; None if the text is hands, even such as `77 55 33`."""
    numbers = text.replace(",", " ").replace(";", " ").split()
    if len(numbers) <= 169:
        return None
    strays = [word for word in numbers if not NUMBER.fullmatch(word)]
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
