"""MonkerSolver's hands, such as `(AK)QJ`, and its `.rng` files.

Cards in one pair of brackets share a suit, and each other card has a suit to itself.
"""

import re
from itertools import zip_longest

from equity.errors import InputError, quote
from equity.ranges.notation.weights import Item
from evaluator.cards import RANK
from evaluator.games import Game, wrong_size

_CARD = rf"(?:{RANK}|\*)"
_SUIT = re.compile(rf"\(({_CARD}+)\)|({_CARD})", re.I)
_HAND = re.compile(rf"(?<![^,:!(])(?:\({_CARD}{{2,9}}\)|{_CARD}){{2,9}}(?![^,:!)])", re.I)
_WHOLE_HAND = re.compile(rf"(?:\({_CARD}+\)|{_CARD})+", re.I)
_FRACTION = r"(?:[01](?:\.[0-9]*+)?|[0-9](?:\.[0-9]*+)?e-[0-9]+)"
_WEIGHT_AND_EV = re.compile(rf"({_FRACTION}) *(?:; *(?:-?[0-9][0-9.e+-]*|-?infinity|nan)?)?", re.I)
_TITLE_LINES = 5


def from_rng(text: str, game: Game, warnings: list[str]) -> str | None:
    """Ordinary range text, if this has a hand on one line and `weight;EV` on the next."""
    if ";" not in text:
        return None
    lines = [line.strip() for line in text.splitlines() if line.strip(" \t;,")]
    weights = (
        at for at, line in enumerate(lines[: _TITLE_LINES + 2]) if _WEIGHT_AND_EV.fullmatch(line)
    )
    if not (first := next(weights, 0)) or ";" not in lines[first]:
        return None
    if title := " / ".join(lines[: first - 1]):
        warnings.append(f"{quote(title)} was left out, as the title of a Monker range")
    lines = lines[first - 1 :]
    if len(lines) % 2 and not _WEIGHT_AND_EV.fullmatch(lines[-1]):
        raise InputError(f"the Monker range is cut short: {quote(lines[-1])} has no weight")
    items = []
    for hand, line in zip_longest(lines[::2], lines[1::2], fillvalue=""):
        if not (found := _WEIGHT_AND_EV.fullmatch(line)):
            raise InputError(f"in a Monker range, {quote(hand)} needs weight;EV, not {quote(line)}")
        if game.two_card and _WHOLE_HAND.fullmatch(hand) and _size(hand) > 3:
            raise wrong_size(hand, _size(hand), game)
        if not game.two_card:
            if not _WHOLE_HAND.fullmatch(hand):
                raise InputError(f"cannot read {quote(hand)}: Monker's hands look like (AK)QJ")
            if (size := _size(hand)) != game.hole_cards:
                raise wrong_size(hand, size, game)
            hand = _pattern(hand, game)
        items.append((f"{hand}:{found[1]}", float(found[1])))
    return ",".join([item for item, weight in items if weight] or [items[0][0]])


def with_suit_variables(items: list[Item], game: Game, warnings: list[str]) -> list[Item]:
    """The items with patterns in place of Monker's hands.

    `AKQJ` and `(AKQJ)` are patterns already, and are read as Monker's only among such hands.
    """

    def rewritten(found: re.Match[str]) -> str:
        return _pattern(found[0], game) if "(" in found[0] else found[0]

    hands = [_HAND.sub(rewritten, item.hand) if "(" in item.hand else item.hand for item in items]
    if hands == [item.hand for item in items]:
        return items
    plain = [
        at
        for at, hand in enumerate(hands)
        if "*" not in hand and _WHOLE_HAND.fullmatch(hand) and _size(hand) == game.hole_cards
    ]
    if plain:
        warnings.append(
            f"{quote(hands[plain[0]])} stands among Monker's hands, so it was read as one: "
            "cards in brackets share a suit, and no others do"
        )
    for at in plain:
        hands[at] = _pattern(hands[at], game)
    return [item._replace(hand=hand) for item, hand in zip(items, hands, strict=True)]


def _size(hand: str) -> int:
    return len(hand) - 2 * hand.count("(")


def _pattern(hand: str, game: Game) -> str:
    """A `*` outside brackets is any card."""
    suits = [group or card for group, card in _SUIT.findall(hand.upper()) if card != "*"]
    if _size(hand) > game.hole_cards:
        raise wrong_size(hand, _size(hand), game)
    if len(suits) > 4 or any(suit.count(rank) > 1 for suit in suits for rank in set(suit) - {"*"}):
        raise InputError(f"{quote(hand)} holds no hands: brackets are one suit, and there are four")
    cards = [rank + letter for suit, letter in zip(suits, "xyzw", strict=False) for rank in suit]
    return "".join(cards) + "*" * (game.hole_cards - len(cards))
