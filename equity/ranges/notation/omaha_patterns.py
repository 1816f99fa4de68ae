"""One pattern, such as `AA**ds` or `AxAyxy`, from its text."""

import re
from itertools import accumulate
from typing import Literal, NamedTuple, TypeAlias

from equity.errors import InputError, quote
from evaluator.cards import CARD, CARDS, RANK, SUIT, SUITS
from evaluator.games import Game, wrong_size

RANK_VARIABLES = "BEFGILMNOPRUV"
SUIT_VARIABLES = "wxyz"

# What the rest of the item says about an `x`.
Context: TypeAlias = Literal["alone", "difference", "intersection", "variables"]

_SLOT = re.compile(rf"([2-9a-z*](?<![{SUITS}w-z])|\[{RANK}(?:,{RANK}){{0,12}}\])?([{SUITS}w-z]?)")
_BRACE = re.compile("[{}]")
_MACROS = re.compile(r"([^$]*)(\$np)?(?:\$(ds|ss|r))?(\$np)?")
_SHAPED = re.compile(r"(.*)(ds|ss|r)")
_SUITED_RANKS = re.compile(f"[^{SUITS}x*]x.*[^{SUITS}x*]x")
_HOLDEM_SUITED = re.compile(rf"{RANK}{{2}}s\**")
_SHORT_SHAPED = re.compile(rf"(?:{RANK}|\*){{2,}}(ds|ss)")
_TRAILING_XS = re.compile(rf"{RANK}+x{{2,}}")
_BARE_UP_CARD = re.compile(rf"\*\*{CARD}*{RANK}(?!{SUIT})")
_MACRO_NAMES = (
    "the macros are those of ranks, such as $B, and at the end those of hands, such as $ds"
)


class Slot(NamedTuple):
    """What one card must be."""

    rank: str  # a rank, a variable, a list such as "[A,K]", or "*" or "" for any
    suit: str  # a suit, a variable, or "" for any


ANY_CARD = Slot("*", "")


class Pattern(NamedTuple):
    slots: tuple[Slot, ...]  # one for each hole card
    shape: str  # "ds", "ss", "r", or "" for any
    unpaired: bool
    typed_cards: int
    sets_size: bool = False  # as in stud and draw, where a hand has as many cards as are written
    braces: tuple[range, ...] = ()  # each is some of the slots, among which there is no pair

    def __str__(self) -> str:
        if self.is_random and not self.sets_size:
            return "random"
        cards = [rank + suit for rank, suit in self.slots]
        for inside in self.braces:
            cards[inside[0]] = "{" + cards[inside[0]]
            cards[inside[-1]] += "}"
        text = "".join(cards)
        is_marked = self.shape and (self.slots[-1].suit or self.sets_size)
        return text + "$" * bool(is_marked) + self.shape + "$np" * self.unpaired

    @property
    def is_random(self) -> bool:
        return not (self.shape or self.unpaired or self.braces) and set(self.slots) == {ANY_CARD}


def unreadable(typed: str, game: Game) -> InputError:
    if game.has_board:
        hands = "Omaha hands look like AsKsQdJd, AA**, AAKKds, AxAyxy or 15%"
    elif game.is_stud:
        hands = f"hands in {game.name} look like AsKsQd, **Kh9c or RRKh9c"
    else:
        hands = f"the cards kept in {game.name} look like AsAd, JJ+ or [7-2][7-2][7-2]$np"
    return InputError(f"cannot read {quote(typed)}: {hands}, and a weight like AA@50")


def read_pattern(
    text: str, typed: str, context: Context, game: Game, warnings: list[str]
) -> Pattern:
    """`text` is what was typed, or one of its spellings. Raises InputError."""
    k, whole = game.hole_cards, text == typed
    if text.lower() == "random":
        return Pattern((ANY_CARD,) * k, "", False, k * game.has_board, not game.has_board)
    text = text.lower().replace("10", "t")
    if not (macros := _MACROS.fullmatch(text)):
        raise InputError(f"cannot read {quote(typed)}: {_MACRO_NAMES}")
    text, shape = macros[1], macros[3] or ""
    if not shape and (found := _SHAPED.fullmatch(text)):
        cards = _starred(found[1], "alone")
        if len(_slots(cards, typed, game)) >= k:
            text, shape = cards, found[2]
    text = _starred(text, "alone" if shape else context)
    slots = _slots(text, typed, game)
    if game.is_stud and _ends_in_any_seventh(slots):
        del slots[-1]
    _check(slots, typed, whole and not shape and context == "alone" and "$" not in typed, game)
    if doubt := _doubt(text, typed, slots, context, game):
        warnings.append(f"in {quote(typed)}, {doubt}")
    if _HOLDEM_SUITED.fullmatch(text):
        slots[:2] = slots[1], slots[0]  # `KsA` cannot be taken for suited
    padded = (*slots, *[ANY_CARD] * (k - len(slots)))
    braces = _braces(text, len(slots), typed, game) if "{" in text else ()
    unpaired = bool(macros[2] or macros[4]) or range(k) in braces
    return Pattern(
        padded, shape, unpaired, len(slots), not game.has_board, () if unpaired else braces
    )


def _braces(text: str, size: int, typed: str, game: Game) -> tuple[range, ...]:
    """The slots in each pair of braces that has two or more."""
    ends = list(accumulate(len(_slots(part, typed, game)) for part in _BRACE.split(text)))
    found = (
        range(start, min(end, size)) for start, end in zip(ends[::2], ends[1::2], strict=False)
    )
    return tuple([inside for inside in found if len(inside) > 1])


def _ends_in_any_seventh(slots: list[Slot]) -> bool:
    """Whether a stud pattern has four known up-cards, and then `*` for the last card.

    That card is better dealt at random. As part of the range, it would count a hand that it
    improves just once, however many of the three down cards could have come last.
    """
    return slots[6:] == [ANY_CARD] and all(rank + suit in CARDS for rank, suit in slots[2:6])


def _starred(text: str, context: Context) -> str:
    """The text with `*` for `x`, unless that is a suit variable."""
    variable = (
        context in ("intersection", "variables")
        or (context == "difference" and not text.strip("x*"))
        or any(letter in text for letter in "wyz")
        or _SUITED_RANKS.search(text)
    )
    return text if variable else text.replace("x", "*")


def _slots(text: str, typed: str, game: Game) -> list[Slot]:
    found = [(rank, suit) for rank, suit in _SLOT.findall(text) if rank or suit]
    if "".join([rank + suit for rank, suit in found]) != _BRACE.sub("", text):
        raise unreadable(typed, game)
    return [Slot(rank.upper(), suit) for rank, suit in found]


def _check(slots: list[Slot], typed: str, alone: bool, game: Game) -> None:
    cards = [rank + suit for rank, suit in slots if rank + suit in CARDS]
    if len(slots) > game.hole_cards:
        raise wrong_size(typed, len(slots), game)
    for at, card in enumerate(cards):
        if card in cards[:at]:
            raise InputError(f"{card} appears twice in {quote(typed)}")
    if alone and len(cards) == len(slots) < game.fewest_cards:
        offer = "".join(cards) + "*" * (game.fewest_cards - len(cards))
        raise InputError(f"{wrong_size(typed, len(cards), game)}. Write {offer} for any such hand")


def _doubt(text: str, typed: str, slots: list[Slot], context: Context, game: Game) -> str | None:
    """What the author of a pattern may not have meant."""
    k = game.hole_cards
    if _HOLDEM_SUITED.fullmatch(text):
        first, second = slots[0].rank, slots[1].rank
        suited = f"; suited is {first}x{second}x" if first != second else ""
        return f"s is the suit of one card, {second}s{suited}"
    if found := _SHORT_SHAPED.fullmatch(text):
        cards = text[:-2].upper().ljust(k, "*") if game.has_board else text[:-2].upper() + "$"
        return f"{found[1]} was read as two suits; for the shape, write {cards}{found[1]}"
    if context == "intersection" and len(text) == k and _TRAILING_XS.fullmatch(text):
        return "x is one suit, because the item has a colon; write * for any card"
    if game.is_stud and slots[:2] == [ANY_CARD] * 2 and _BARE_UP_CARD.match(text):
        return "a rank without its suit may be any of the cards; an up-card needs its suit"
    if not game.has_board and not game.is_stud and text.endswith("*") and text.strip("*"):
        return "each * is a card that is kept; for one that is drawn, leave it out"
    for rank, _ in slots:
        if rank and rank in RANK_VARIABLES and rank not in typed:
            return f"{rank.lower()} was read as the rank variable {rank}"
    return None
