"""A Hold'em range: a weight for each of the 1,326 combos."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import fsum
from warnings import warn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from equity.errors import InputError, RangeWarning, quote
from equity.ranges.combos import COUNT, MASKS, NAMES, ComboSet, flags, members
from equity.ranges.hands import Connectors, HandReader
from equity.ranges.printing import hand_items
from equity.ranges.tokens import clean
from equity.ranges.weights import MIN_WEIGHT, Item, weighted_items

_MAX_OVERRIDE_WARNINGS = 5


@dataclass(frozen=True, repr=False)
class Range:
    """The hands a player may hold, each with a weight. Make one with `Range.parse`.

    >>> hands = Range.parse("AA, KK, QQ, [50]AKs[/50]")
    >>> len(hands), hands.weight, str(hands)
    (22, 20.0, 'QQ+,AKs:0.5')

    Ranges are equal when every combo has the same weight, however they were written.
    """

    # Each weight above zero with the combos that have it, heaviest first. Most ranges have one.
    _layers: tuple[tuple[float, ComboSet], ...]
    warnings: tuple[str, ...] = field(compare=False)
    """Readings of the text that its author should check."""
    ordering: str | None = field(compare=False)
    """The name of the order of hands behind an item such as `15%`, if there was one."""

    @staticmethod
    def parse(text: str, *, connectors: Connectors = None) -> Range:
        """Read a range in the notation of any common poker tool.

        `connectors` says what `T9s+` means: "kicker" for T9s alone, "ladder" for AKs-T9s, and
        None to refuse it. Raises InputError, and issues a RangeWarning for each of `warnings`.
        """
        hands = read_range(text, connectors)
        for message in hands.warnings:
            warn(message, RangeWarning, stacklevel=2)
        return hands

    @property
    def weight(self) -> float:
        """The sum of the combos' weights, a full combo being 1."""
        return fsum(weight * combos.bit_count() for weight, combos in self._layers)

    def combos(self) -> dict[str, float]:
        """Each combo's weight, from `2d2c` up to `AsAh`. Those of weight zero are left out."""
        found = [(combo, weight) for weight, combos in self._layers for combo in members(combos)]
        return {NAMES[combo]: weight for combo, weight in sorted(found)}

    def __len__(self) -> int:
        return sum(combos.bit_count() for _, combos in self._layers)

    def __str__(self) -> str:
        return ",".join(
            item if weight == 1 else f"{item}:{weight!r}"
            for weight, combos in self._layers
            for item in hand_items(combos)
        )

    def __repr__(self) -> str:
        return f"Range.parse({str(self)!r})"

    def _weights(self) -> NDArray[np.float64]:
        """The weights of all 1,326 combos."""
        weights = np.zeros(COUNT)
        for weight, combos in self._layers:
            weights[flags(combos)] = weight
        return weights

    def _holdings(self) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """The card masks and weights of the combos held, in combo order, as fresh arrays."""
        weights = self._weights()
        held = weights > 0
        return MASKS[held], weights[held]


def read_range(text: str, connectors: Connectors = None) -> Range:
    """`Range.parse` for callers that report `warnings` themselves."""
    if not (connectors is None or connectors in ("kicker", "ladder")):
        raise InputError(f"connectors must be 'kicker' or 'ladder', not {quote(connectors)}")
    warnings: list[str] = []
    items = weighted_items(clean(text), warnings)
    if not items:
        raise InputError(f"the range {quote(text)} is empty: write 'random' for any hand")
    reader = HandReader(connectors)
    layers = _last_weight_wins([(item, reader.read(item.hand)) for item in items], warnings)
    held = _heaviest_first(layers)
    if not held:
        raise InputError(f"the range {quote(text)} is empty: every weight is zero")
    return Range(held, tuple(warnings), reader.ordering.name if reader.used_ordering else None)


def range_from_weights(weights: ArrayLike) -> Range:
    """The range that has these 1,326 weights, in combo order."""
    vector = np.asarray(weights, dtype=np.float64)
    if vector.shape != (COUNT,):
        raise InputError(f"a range needs {COUNT} weights, not an array of shape {vector.shape}")
    if not ((vector == 0) | (vector >= MIN_WEIGHT) & (vector <= 1)).all():
        raise InputError(f"each weight must be 0, or from {MIN_WEIGHT} to 1")
    if not vector.any():
        raise InputError("the range is empty: every weight is zero")
    layers: dict[float, ComboSet] = {}
    for combo, weight in enumerate(vector.tolist()):
        layers[weight] = layers.get(weight, 0) | 1 << combo
    return Range(_heaviest_first(layers), (), None)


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
    for loser, lost in overridden[::-1][:_MAX_OVERRIDE_WARNINGS]:
        winner = next(item for item, combos in reversed(items) if combos & lost)
        warnings.append(
            f"{quote(loser.typed)} and {quote(winner.typed)} give the same hands different "
            f"weights, {loser.weight} and {winner.weight}: the later one is used"
        )
    if (more := len(overridden) - _MAX_OVERRIDE_WARNINGS) > 0:
        warnings.append(f"a later weight also overrides {more} more of the items")
    return layers
