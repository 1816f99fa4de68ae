"""A Hold'em or short-deck range: a weight for each of the 1,326 combos."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import fsum
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from equity.errors import InputError, quote
from equity.ranges.combos import COUNT, NAMES, ComboSet, flags, in_deck, single
from equity.ranges.given_weights import combo_weights
from equity.ranges.notation.classes import Wanted
from equity.ranges.notation.plain_lists import read_plain_list
from equity.ranges.notation.two_card_hands import Connectors, HandReader
from equity.ranges.notation.two_card_items import read_items
from equity.ranges.notation.two_card_printing import range_text
from equity.ranges.notation.weights import MIN_WEIGHT, NAMED_OVERRIDES, Item, override_warnings
from equity.ranges.range import WEIGH, Range
from evaluator.games import GAMES, Game


@dataclass(frozen=True, repr=False)
class TwoCardRange(Range, two_card=True):
    _bytes: bytes  # of the weights, which makes them immutable, hashable and quick to compare

    @property
    def weight(self) -> float:
        return fsum(self.weights().tolist())

    def combos(self) -> dict[str, float]:
        every = zip(NAMES, self.weights().tolist(), strict=True)
        return {name: weight for name, weight in every if weight}

    def weights(self) -> NDArray[np.float64]:
        return np.frombuffer(self._bytes)

    def __iter__(self) -> Iterator[str]:
        return iter(self.combos())

    def __len__(self) -> int:
        return self._count

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _count(self) -> int:
        return int(np.count_nonzero(self.weights() > 0))

    @cached_property
    def _text(self) -> str:
        return range_text(self.weights(), in_deck(GAMES[self.game]))

    @staticmethod
    @lru_cache(1 << 11)
    def _read(text: str, game: Game, connectors: Connectors) -> Range:
        warnings: list[str] = []
        items = read_items(text, game, warnings)
        if not items:
            raise InputError(f"the range {quote(text)} is empty: write 'random' for any hand")
        reader = HandReader(game, connectors)
        layers = _last_weight_wins([(item, reader.read(item.hand)) for item in items], warnings)
        if not any(weight and combos for weight, combos in layers.items()):
            raise InputError(f"the range {quote(text)} is empty: every weight is zero")
        warnings += reader.warnings(sum(layers.values()))
        return TwoCardRange(game.name, tuple(warnings), reader.ordering, _spread(layers).tobytes())

    @staticmethod
    def _read_plain(text: str, game: Game) -> Range | None:
        if not (combos := read_plain_list(text, game)):
            return None
        hands = TwoCardRange(game.name, (), None, flags(combos).astype(np.float64).tobytes())
        hands.__dict__["_count"] = combos.bit_count()
        return hands

    @staticmethod
    def _from_weights(weights: object, game: Game) -> Range:
        return TwoCardRange.unchecked(combo_weights(weights, game), game.name)

    @staticmethod
    def unchecked(weights: NDArray[np.float64], game: str = "holdem") -> Range:
        return TwoCardRange(game, (), None, weights.tobytes())

    @property
    def _heaviest(self) -> float:
        return float(self.weights().max())

    def _weight_of(self, cards: list[int]) -> float:
        return float(self.weights()[single(*cards).bit_length() - 1])

    def _is_within(self, other: Any) -> bool:
        return bool((self.weights() <= other.weights()).all())

    def _reweighted(self, weights: NDArray[np.float64]) -> Self:
        return replace(self, _bytes=np.where(weights >= MIN_WEIGHT, weights, 0.0).tobytes())

    def _combined(self, sign: str, other: Any) -> Self:
        return self._reweighted(WEIGH[sign](self.weights(), other.weights()))

    def _scaled(self, factor: float) -> Self:
        return self._reweighted(self.weights() * factor)

    def _holding(self, wanted: tuple[Wanted, ...], board: list[int]) -> Self:
        from equity.ranges.holdings.two_card import narrowed  # which loads Numba

        kept = narrowed(self.weights(), wanted, board, GAMES[self.game])
        return type(self)(self.game, self.warnings, self.ordering, kept.tobytes())


def _spread(layers: dict[float, ComboSet]) -> NDArray[np.float64]:
    weights = np.zeros(COUNT)
    for weight, combos in layers.items():
        # A solver's range has a weight for each combo, and one index is quicker than 1,326 flags.
        places = flags(combos) if combos.bit_count() != 1 else combos.bit_length() - 1
        weights[places] = weight + 0.0  # no negative zero
    return weights


def _last_weight_wins(
    items: list[tuple[Item, ComboSet]], warnings: list[str]
) -> dict[float, ComboSet]:
    """The combos of each weight. Going backwards, an item gets those that are still free."""
    layers: dict[float, ComboSet] = {}
    taken = 0
    overridden = []
    for item, combos in reversed(items):
        layer = layers[item.weight] = layers.get(item.weight, 0) | combos & ~taken
        if lost := combos & ~layer:
            overridden.append((item, lost))
        taken |= combos
    if overridden:
        named = [
            (loser, next(item for item, combos in reversed(items) if combos & lost))
            for loser, lost in overridden[::-1][:NAMED_OVERRIDES]
        ]
        warnings += override_warnings(named, len(overridden))
    return layers
