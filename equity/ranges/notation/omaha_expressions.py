"""One item, such as `(AA,KK):xxyy!AAA`, as a tree that prints how it was read."""

import re
from collections.abc import Callable
from operator import add
from typing import NamedTuple, TypeAlias

from equity.errors import InputError, quote
from equity.ranges.notation.classes import starts_with_class
from equity.ranges.notation.omaha_patterns import Context, Pattern, read_pattern, unreadable
from equity.ranges.notation.omaha_shorthand import spellings, without_hand_macros
from equity.ranges.notation.weights import Item
from equity.ranges.ordering import NAME, band_text, read_slice
from evaluator.cards import CARDS, RANK, mask_text
from evaluator.games import Game

MAX_PATTERNS = {**dict.fromkeys(range(1, 5), 20_000), 5: 2_000, 6: 300, 7: 100}  # by the cards
MAX_PATTERN_LENGTH = 300

_TOKEN = re.compile(r"(?:\[[^\[\]]*\]|[^,:!()])++|.")
_SUIT_VARIABLE = re.compile("[wyz]", re.I)
_SUITED_RANKS = re.compile(f"(?:{RANK}[wxyz])+", re.I | re.A)


class Hand(NamedTuple):
    mask: int

    def __str__(self) -> str:
        return mask_text(self.mask)


class SuitClass(NamedTuple):
    """A hand up to a swap of suits, such as `AxKxQyJz`. Solvers list these by the thousand."""

    ranks: str
    suits: str  # variables

    def __str__(self) -> str:
        return "".join(map(add, self.ranks, self.suits))


class Band(NamedTuple):
    start: float
    end: float

    def __str__(self) -> str:
        return band_text(*self)


class Chain(NamedTuple):
    """Terms applied from left to right, each with its sign: `,` `:` or `!`. The first has `,`."""

    terms: tuple[tuple[str, "Expression"], ...]

    def __str__(self) -> str:
        # `AA:15%` would look like a weight.
        return "".join(
            f"{sign}({term})"
            if (sign == ":" and isinstance(term, Band))
            or (isinstance(term, Chain) and (self.terms[1][0] != "," or term.terms[1][0] == ","))
            else f"{sign}{term}"
            for sign, term in self.terms
        )[1:]


Expression: TypeAlias = Hand | SuitClass | Band | Pattern | Chain


def _joined(terms: list[tuple[str, Expression]]) -> Expression:
    return Chain(tuple(terms)) if terms[1:] else terms[0][1]


def item_text(expression: Expression) -> str:
    is_union = isinstance(expression, Chain) and expression.terms[1][0] == ","
    return f"({expression})" if is_union else str(expression)


class ExpressionReader:
    """Reads the items of one range, and remembers what its author should be told."""

    def __init__(
        self, game: Game, most_patterns: int = 0, holds_hands: Callable[[Pattern], bool] = bool
    ) -> None:
        self.game, self._holds_hands = game, holds_hands
        self._most = most_patterns or MAX_PATTERNS[game.hole_cards]
        self.warnings: list[str] = []
        self.ordering: str | None = None
        self.bands: set[Band] = set()
        self._terms = 0
        self._typed = ""
        self._context: Context = "alone"
        self._tokens: list[str] = []  # the next is last

    def read(self, item: Item) -> Expression:
        """The item's tree. Raises InputError if it cannot be read."""
        text = item.hand
        if hand := self._hand(text):
            return hand
        self._typed, self._context = item.typed, _context(text)
        self._tokens = ["", *reversed(_TOKEN.findall(text))]
        expression = self._chain(":!")
        self._expect("")
        if text.endswith("%") and isinstance(expression, Chain) and expression.terms[-1][0] == ":":
            self.warnings.append(
                f"in {quote(item.typed)}, the percentage was read as the top hands; "
                "a weight is written with @"
            )
        return expression

    def _chain(self, signs: str) -> Expression:
        terms, sign = [], ","
        while True:
            terms.append((sign, self._chain(":!") if signs == "," else self._term()))
            if not self._tokens[-1] or self._tokens[-1] not in signs:
                return _joined(terms)
            sign = self._tokens.pop()

    def _term(self) -> Expression:
        token = self._tokens.pop()
        if token == "(":
            inside = self._chain(",")
            self._expect(")")
            return inside
        if token in ("", ",", ":", "!", ")"):
            place = f"before {token!r}" if token else "at its end"
            raise InputError(f"cannot read {quote(self._typed)}: a hand is missing {place}")
        if "%" in token:
            self._count()
            band = Band(*read_slice(token, token))
            if band != (0, 100):
                if not self.game.has_board:
                    raise InputError(
                        f"{quote(token)}: {self.game.name} has no order of hands, so write patterns"
                    )
                self.ordering = NAME
                self.bands.add(band)
                return band
            return read_pattern("random", token, self._context, self.game, self.warnings)
        if len(token) > MAX_PATTERN_LENGTH:
            raise unreadable(token, self.game)
        own, conditions = without_hand_macros(token)
        if starts_with_class(own):
            raise InputError(
                f"in {quote(self._typed)}, {quote(token)} is a class: write then before it"
            )
        terms = [(",", self._any_of([own], token, self._context))]
        terms += [
            (sign, self._any_of(texts, "".join(texts), "variables")) for sign, texts in conditions
        ]
        return _joined(terms)

    def _any_of(self, texts: list[str], typed: str, context: Context) -> Expression:
        """Shorthand may spell patterns that no hand fits, as `[AxKx-AxTx][Kx,Qy]` does."""
        choices: list[Hand | SuitClass | Pattern] = []
        for text in texts:
            for plain in spellings(text, self.game, self.warnings):
                self._count()
                found = self._hand(plain) or read_pattern(
                    plain, typed, context, self.game, self.warnings
                )
                choices.append(found)
        if len(choices) > 1:
            choices = list(filter(self._is_possible, choices)) or choices
        return _joined([(",", one) for one in choices])

    def _is_possible(self, one: Hand | SuitClass | Pattern) -> bool:
        if isinstance(one, SuitClass):
            return len(set(map(add, one.ranks, one.suits))) == len(one.ranks)
        return isinstance(one, Hand) or self._holds_hands(one)

    def _count(self) -> None:
        self._terms += 1
        if self._terms > self._most:
            raise InputError(
                f"a range in {self.game.name} may have {self._most:,} patterns at most"
            )

    def _expect(self, token: str) -> None:
        if (found := self._tokens.pop()) != token:
            raise InputError(
                f"cannot read {quote(self._typed)}: a comma, : or ! must come before {quote(found)}"
            )

    def _hand(self, text: str) -> Hand | SuitClass | None:
        k = self.game.hole_cards
        text = text.replace("10", "T")
        if len(text) != 2 * k:
            return None
        if _SUITED_RANKS.fullmatch(text):
            return SuitClass(text[::2].upper(), text[1::2].lower())
        mask = 0
        for rank, suit in zip(text[::2].upper(), text[1::2].lower(), strict=False):
            mask |= 1 << CARDS.get(rank + suit, 52)
        return Hand(mask) if mask.bit_count() == k and not mask >> 52 else None


def _context(text: str) -> Context:
    if _SUIT_VARIABLE.search(text):
        return "variables"
    return "intersection" if ":" in text else "difference" if "!" in text else "alone"
