"""A Hold'em or short-deck range: a weight for each of the 1,326 combos."""

from dataclasses import dataclass
from functools import cached_property
from math import fsum

import numpy as np
from numpy.typing import ArrayLike, NDArray

from equity.errors import InputError, quote
from equity.ranges.combos import COUNT, MASKS, NAMES, ComboSet, flags, in_deck, members
from equity.ranges.notation.tokens import clean
from equity.ranges.notation.two_card_hands import Connectors, HandReader
from equity.ranges.notation.two_card_printing import hand_items
from equity.ranges.notation.weights import (
    MIN_WEIGHT,
    NAMED_OVERRIDES,
    Item,
    override_warnings,
    weighted_items,
    with_weight,
)
from equity.ranges.range import Range
from evaluator.games import GAMES, Game


@dataclass(frozen=True, repr=False)
class TwoCardRange(Range):
    # Each weight above zero with the combos that have it, heaviest first. Most ranges have one.
    _layers: tuple[tuple[float, ComboSet], ...]

    @property
    def weight(self) -> float:
        return fsum(weight * combos.bit_count() for weight, combos in self._layers)

    def combos(self) -> dict[str, float]:
        found = [(combo, weight) for weight, combos in self._layers for combo in members(combos)]
        return {NAMES[combo]: weight for combo, weight in sorted(found)}

    def __len__(self) -> int:
        return sum(combos.bit_count() for _, combos in self._layers)

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        deck = in_deck(GAMES[self.game])
        return ",".join(
            with_weight(item, weight)
            for weight, combos in self._layers
            for item in hand_items(combos, deck)
        )

    def _weights(self) -> NDArray[np.float64]:
        """The weights of all 1,326 combos."""
        weights = np.zeros(COUNT)
        for weight, combos in self._layers:
            weights[flags(combos)] = weight
        return weights

    def _holdings(self) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        weights = self._weights()
        held = weights > 0
        return MASKS[held], weights[held]


def read_two_card(text: str, game: Game, connectors: Connectors) -> TwoCardRange:
    warnings: list[str] = []
    items = weighted_items(clean(text), game, warnings)
    if not items:
        raise InputError(f"the range {quote(text)} is empty: write 'random' for any hand")
    reader = HandReader(game, connectors)
    layers = _last_weight_wins([(item, reader.read(item.hand)) for item in items], warnings)
    held = _heaviest_first(layers)
    if not held:
        raise InputError(f"the range {quote(text)} is empty: every weight is zero")
    warnings += reader.warnings(sum(layers.values()))
    return TwoCardRange(game.name, tuple(warnings), reader.ordering, held)


def range_from_weights(weights: ArrayLike, game: Game = GAMES["holdem"]) -> TwoCardRange:
    """The range that has these 1,326 weights, in combo order."""
    vector = np.asarray(weights, dtype=np.float64)
    if vector.shape != (COUNT,):
        raise InputError(f"a range needs {COUNT} weights, not an array of shape {vector.shape}")
    if not ((vector == 0) | (vector >= MIN_WEIGHT) & (vector <= 1)).all():
        raise InputError(f"each weight must be 0, or from {MIN_WEIGHT} to 1")
    if vector[~flags(in_deck(game))].any():
        raise InputError(f"a hand that is not in the deck of {game.name} must have weight 0")
    if not vector.any():
        raise InputError("the range is empty: every weight is zero")
    layers: dict[float, ComboSet] = {}
    for combo, weight in enumerate(vector.tolist()):
        layers[weight] = layers.get(weight, 0) | 1 << combo
    return TwoCardRange(game.name, (), None, _heaviest_first(layers))


def _heaviest_first(layers: dict[float, ComboSet]) -> tuple[tuple[float, ComboSet], ...]:
    return tuple(sorted([layer for layer in layers.items() if all(layer)], reverse=True))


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
