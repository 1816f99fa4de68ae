"""Cards, and their conversion to and from text.

A *card* is `rank * 4 + suit`: 2c is 0, 2d is 1, As is 51. A *mask* is a set of cards, with bit
`card` set for each.
"""

import re
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import TypeAlias

from evaluator.errors import InputError, quote

Cards: TypeAlias = str | Iterable[int | str]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)
CARDS = {name: card for card, name in enumerate(NAMES)}
BETWEEN_BOARDS = "/"
# For each letter, the symbols that stand for it. Phones put a variation selector after them.
SUIT_SYMBOLS = {"c": "♣♧", "d": "♦♢", "h": "♥♡", "s": "♠♤", "": "\ufe0e\ufe0f"}

# Pieces of regular expressions, for Python and for Arrow. None has a group that captures.
STANDARD_RANK = f"[{RANKS}]"
STANDARD_CARD = f"(?:{STANDARD_RANK}[{SUITS}])"
RANK = "[2-9TJQKAtjqka]"  # from here on, in either case
SUIT = "[cdhsCDHS]"
CARD = f"(?:{RANK}{SUIT})"
TYPED_CARD = f"(?:(?:10|{RANK}){SUIT})"
PASTED_CARD = f"(?:10|{RANK})(?:{SUIT}|[♣♦♥♠♧♢♡♤])[\ufe0e\ufe0f]?"

_SYMBOLS = {ord(sign): letter or None for letter, signs in SUIT_SYMBOLS.items() for sign in signs}
_TOKEN = re.compile(r"(?:10|[^\s,])[^\s,]?")
_TYPED = {name.lower(): card for name, card in CARDS.items()}
_TYPED |= {f"10{suit}": CARDS[f"T{suit}"] for suit in SUITS}


def plain_suits(text: str) -> str:
    """Replace suit symbols with their letters."""
    return text.translate(_SYMBOLS)


def parse_cards(cards: Cards) -> list[int]:
    """Read cards from text (`"Ah 10♥, kd"`) or from a sequence of names or card numbers.

    Raises InputError for an unknown or repeated card.
    """
    if isinstance(cards, str):
        try:
            found = [CARDS[cards[at : at + 2]] for at in range(0, len(cards), 2)]
        except KeyError:
            found = [_card(token, cards) for token in _TOKEN.findall(plain_suits(cards))]
    elif type(cards) is list or _is_sequence(cards):
        found = [_card(item, cards) for item in cards]
    else:
        raise InputError(f"cards must be text such as 'AhKh', or a list, not {quote(cards)}")
    if len(set(found)) < len(found):
        repeated = next(card for at, card in enumerate(found) if card in found[:at])
        raise InputError(f"{NAMES[repeated]} appears twice in {quote(cards)}")
    return found


def _is_sequence(cards: object) -> bool:
    is_refused = isinstance(cards, bytes | bytearray | Mapping) or getattr(cards, "ndim", 1) == 0
    return isinstance(cards, Iterable) and not is_refused


def _card(item: object, among: object) -> int:
    if type(item) is int and 0 <= item < 52:
        return item
    if isinstance(item, str) and (name := plain_suits(item).strip().lower()) in _TYPED:
        return _TYPED[name]
    if isinstance(item, Integral) and not isinstance(item, bool) and 0 <= int(item) < 52:
        return int(item)
    hint = "a rank and a suit, such as Ah or 10c" if isinstance(item, str) else "0 to 51"
    raise InputError(f"unknown card {quote(item)} in {quote(among)}: a card is {hint}")


def format_cards(cards: Cards) -> str:
    """Write cards in the standard spelling, in the order given: `AhKh`."""
    return "".join([NAMES[card] for card in parse_cards(cards)])


def to_mask(cards: Iterable[int]) -> int:
    mask = 0
    for card in cards:
        mask |= 1 << card
    return mask


def from_mask(mask: int) -> list[int]:
    """The cards of a mask, highest first."""
    cards = []
    while mask:
        cards.append(mask.bit_length() - 1)
        mask ^= 1 << cards[-1]
    return cards


def mask_text(mask: int) -> str:
    return "".join([NAMES[card] for card in from_mask(mask)])
