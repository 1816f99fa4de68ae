"""One hand item, such as `ATs+` or `T9s-65s`, to its combos. Weights are read elsewhere."""

import re
from typing import Literal, NamedTuple, TypeAlias

from equity.errors import InputError, quote
from equity.ranges.combos import ACE, DEUCE, EVERY, GRIDS, SUITED, ComboSet, in_deck, single
from equity.ranges.ordering import NAME, gap_warnings, read_slice, two_card_ordering
from evaluator.cards import CARD, RANK, RANKS, SUIT, SUITS, TYPED_CARD
from evaluator.games import GAMES, Game, not_in_deck, wrong_size

Connectors: TypeAlias = Literal["kicker", "ladder"] | None

_RANK = {letter: rank for rank, letter in enumerate(RANKS.lower())}
_CLASS = re.compile(f"({RANK})({RANK})([so]?)")
_TWO_CARDS = re.compile(f"({RANK})([{SUITS}w-z])({RANK})([{SUITS}w-z])")
_ANY_KICKER = re.compile(f"({RANK})x([so]?)([+-]?)")
_CARD_BELOW_SIX = re.compile(f"[2-5]{SUIT}(?={TYPED_CARD})|(?<={SUIT})[2-5]{SUIT}")
_RANK_BELOW_SIX = re.compile(r"[2-5]")
_OMAHA_CARD = re.compile(f"{RANK}{SUIT}?|[*x]")
_OMAHA_HAND = re.compile(f"({CARD}{{3,}}|(?:{RANK}{SUIT}??|[*x]){{4,6}}?)(?:ds|ss|r)?")
_EVERY_HAND = ("random", "*", "xx", "100%")
_SUIT_SHAPES = {"xx": SUITED, "xy": EVERY ^ SUITED}
_EXAMPLES = "hands look like QQ+, AKs, A5s-A2s, AhKh or 15%, and a weight like AKs:0.5"


class _UnreadableError(Exception):
    """Why part of an item is wrong. `HandReader.read` adds the item as it was typed."""


class _Hand(NamedTuple):
    high: int
    low: int
    suits: str  # "" for any, "s" suited, "o" offsuit, or the suit of each card: "hd"

    def __str__(self) -> str:
        high, low = RANKS[self.high], RANKS[self.low]
        if len(self.suits) == 2:
            return high + self.suits[0] + low + self.suits[1]
        return high + low + self.suits


class HandReader:
    """Reads the hand items of one range, and remembers what its author should be told."""

    def __init__(self, game: Game, connectors: Connectors) -> None:
        self.game = game
        self.connectors = connectors
        self.ordering: str | None = None
        self._deck = in_deck(game)
        self._cut: list[str] = []
        self._bands: set[tuple[float, float]] = set()

    def read(self, item: str) -> ComboSet:
        """The item's combos, of which there is at least one. Raises InputError."""
        text = item.lower()
        try:
            combos = self._intersection(text, item) if ":" in text else self._pattern(text, item)
            if not combos:
                raise _UnreadableError("it holds no hands")
        except _UnreadableError as reason:
            if found := _OMAHA_HAND.fullmatch(text.replace("10", "t")):
                raise wrong_size(item, len(_OMAHA_CARD.findall(found[1])), self.game) from None
            raise InputError(f"cannot read {quote(item)}: {reason}") from None
        return combos if self._deck == EVERY else self._cut_to_deck(combos, item)

    def warnings(self, listed: ComboSet) -> list[str]:
        """`listed` are the combos that the range gives any weight, even zero."""

        def left_out(start: float, end: float) -> str:
            missing = self._slice(start, end) & ~listed
            return ", ".join(two_card_ordering(self.game).names(missing))

        found = gap_warnings(self._bands, left_out) if self._bands else []
        if self._cut:
            more = f" and {len(self._cut) - 1} more of the items" if self._cut[1:] else ""
            found.append(f"the hands below six were cut from {quote(self._cut[0])}{more}")
        return found

    def _cut_to_deck(self, combos: ComboSet, item: str) -> ComboSet:
        if card := _CARD_BELOW_SIX.search(item.lower()):
            raise not_in_deck(card[0], self.game)
        if not combos & self._deck:
            raise not_in_deck(quote(item), self.game)
        # `Ax` and `66-` name no rank below six: they end with the deck, and need no warning.
        if combos & ~self._deck and _RANK_BELOW_SIX.search(item):
            self._cut.append(item)
        return combos & self._deck

    def _intersection(self, text: str, item: str) -> ComboSet:
        combos = EVERY
        for part in text.split(":"):
            combos &= _SUIT_SHAPES.get(part) or self._pattern(part, item)
        if not combos:
            raise _UnreadableError("a colon keeps the hands on both its sides; list with commas")
        return combos

    def _pattern(self, text: str, item: str) -> ComboSet:
        if text in _EVERY_HAND:
            return EVERY
        if "%" in text:
            self._bands.add(band := read_slice(text, item))
            return self._slice(*band)
        text = text.replace("10", "t")
        if found := _ANY_KICKER.fullmatch(text):
            return self._any_kicker(_RANK[found[1]], found[2], found[3])
        if text.endswith("+"):
            hand = _hand(text[:-1])
            return _span(hand, self._ceiling(hand))
        first, dash, last = text.partition("-")
        hand = _hand(first)
        if not dash:
            return _union([(hand.high, hand.low)], hand.suits)
        if last:
            return _span(hand, _hand(last))
        return _span(hand, _Hand(DEUCE if hand.high == hand.low else hand.high, DEUCE, hand.suits))

    def _slice(self, start: float, end: float) -> ComboSet:
        self.ordering = NAME
        ordering = two_card_ordering(self.game)
        return ordering.top(end) ^ ordering.top(start)

    def _any_kicker(self, high: int, suits: str, sign: str) -> ComboSet:
        highs = range(DEUCE if sign == "-" else high, (ACE if sign == "+" else high) + 1)
        return _union([(top, low) for top in highs for low in range(DEUCE, top)], suits)

    def _ceiling(self, hand: _Hand) -> _Hand:
        """Where a trailing `+` stops."""
        high, low, suits = hand
        if high == low:
            return _Hand(ACE, ACE, suits)
        if high - low > 1 or high == ACE or self.connectors == "kicker":
            return _Hand(high, high - 1, suits)
        ace_king = _Hand(ACE, ACE - 1, suits)
        if self.connectors is None:
            raise _UnreadableError(
                f"tools disagree on a connector with a plus. Write {hand} for that hand alone, "
                f"or {ace_king}-{hand} for it and the connectors above it"
            )
        return ace_king


def is_hand(item: str) -> bool:
    try:
        HandReader(GAMES["holdem"], "kicker").read(item)
    except InputError:
        return False
    return True


def _hand(text: str) -> _Hand:
    if found := _CLASS.fullmatch(text):
        first, second, suits = found.groups()
    elif found := _TWO_CARDS.fullmatch(text):
        first, second, suits = found[1], found[3], found[2] + found[4]
    else:
        raise _UnreadableError(_EXAMPLES)
    high, low = _RANK[first], _RANK[second]
    if len(suits) == 2:
        if high == low and suits[0] == suits[1]:
            raise _UnreadableError("it has the same card twice")
        if (suits[0] in SUITS) != (suits[1] in SUITS):
            raise _UnreadableError("name both suits (AhKd) or neither (AxKy)")
        if suits[0] not in SUITS:
            suits = "" if high == low else "s" if suits[0] == suits[1] else "o"
        elif (high, suits[0]) < (low, suits[1]):
            suits = suits[::-1]
    elif suits and high == low:
        raise _UnreadableError("a pair is neither suited nor offsuit")
    return _Hand(high, low, suits) if high > low else _Hand(low, high, suits)


def _span(first: _Hand, last: _Hand) -> ComboSet:
    """The two hands and all those between them."""
    if first.suits != last.suits:
        raise _UnreadableError("the ends of a span must be alike in suits")
    gap, last_gap = first.high - first.low, last.high - last.low
    lows = range(min(first.low, last.low), max(first.low, last.low) + 1)
    if gap == last_gap:
        return _union([(low + gap, low) for low in lows], first.suits)
    if first.high == last.high and gap and last_gap:
        return _union([(first.high, low) for low in lows], first.suits)
    raise _UnreadableError(
        "a span joins two pairs (66-22), or two other hands with the same top card (AJs-A9s) "
        "or the same gap (T9s-65s)"
    )


def _union(ranks: list[tuple[int, int]], suits: str) -> ComboSet:
    """The combos of these (high, low) ranks."""
    if len(suits) == 2:
        first, second = SUITS.index(suits[0]), SUITS.index(suits[1])
        return sum([single(high * 4 + first, low * 4 + second) for high, low in ranks])
    combos, grid = 0, GRIDS[suits]
    for high, low in ranks:
        combos |= grid[high][low]
    return combos
