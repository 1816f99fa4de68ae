"""An Omaha range: weighted hands on the grid, and text that gives them.

Its hands can be too many to list, so the text of a result is the formula that made it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from math import fsum
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from equity.errors import InputError, quote
from equity.ranges.given_weights import from_mapping
from equity.ranges.notation.classes import Wanted, classes_text
from equity.ranges.notation.formulas import read_formula
from equity.ranges.notation.two_card_hands import Connectors
from equity.ranges.notation.weights import with_weight
from equity.ranges.omaha.combining import combine
from equity.ranges.omaha.grid import Cells, hands_of, locate, restrict, sizes
from equity.ranges.omaha.handsets import Layers, check_size, from_layers
from equity.ranges.omaha.reading import read_patterns
from equity.ranges.range import WEIGH, Range
from evaluator.cards import format_cards, mask_text, to_mask
from evaluator.games import GAMES, Game

MAX_LISTED = 300_000


@dataclass(frozen=True, repr=False, eq=False)
class OmahaRange(Range, two_card=False):
    _text: str
    _grid: Cells  # other ranges may share its arrays
    _count: int

    @property
    def weight(self) -> float:
        return fsum((self._grid.weights * sizes(self._grid)).tolist())

    def combos(self) -> dict[str, float]:
        if len(self) > MAX_LISTED:
            raise InputError(
                f"{quote(self._text)} has {len(self):,} hands; at most {MAX_LISTED:,} are listed"
            )
        masks, weights = hands_of(self._grid, GAMES[self.game].hole_cards)
        return dict(zip(map(mask_text, masks.tolist()), weights.tolist(), strict=True))

    def weights(self) -> NDArray[np.float64]:
        raise InputError(f"weights() is for two-card games: in {self.game}, use combos()")

    def cells(self, live: int) -> Cells:
        """Its hands that are made of these cards alone."""
        return restrict(self._grid, GAMES[self.game].hole_cards, live)

    def __len__(self) -> int:
        return self._count

    def __str__(self) -> str:
        return self._text

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, OmahaRange):
            return NotImplemented
        return self.game == other.game and self._holds_just(other._grid)

    def __hash__(self) -> int:
        return hash((self.game, self._count, self._grid.bits.sum(axis=1).tobytes()))

    @staticmethod
    @lru_cache(16)  # one can take 26 MB
    def _read(text: str, game: Game, connectors: Connectors) -> Range:
        warnings: list[str] = []
        cells, reading, ordering = read_patterns(text, game, warnings)
        count = int(sizes(cells).sum())
        return OmahaRange(game.name, tuple(warnings), ordering, reading, cells, count)

    @staticmethod
    def _from_weights(weights: object, game: Game) -> Range:
        if not isinstance(weights, Mapping):
            raise InputError(
                f"in {game.name}, weights are a mapping from hands, not {quote(weights)}", "weights"
            )
        if len(weights) > MAX_LISTED:
            raise InputError(f"at most {MAX_LISTED:,} hands may be listed, not {len(weights):,}")
        layers: Layers = {}
        masks, given = from_mapping(weights, game)
        for (row, code), weight in zip(map(locate, masks), given.tolist(), strict=True):
            layers[row, weight] = layers.get((row, weight), 0) | 1 << code
        check_size(layers, game)
        cells = from_layers(layers, game.hole_cards)
        return OmahaRange(game.name, (), None, "", cells, int(np.count_nonzero(given)))._listed()

    @property
    def _heaviest(self) -> float:
        return float(self._grid.weights.max(initial=0))

    def _combined(self, sign: str, other: Any) -> Self:
        cells = combine(self._grid, other._grid, WEIGH[sign], GAMES[self.game])
        if other._holds_just(cells):
            return replace(self, _text=other._text, _grid=cells, _count=len(other))
        if sign == ",":
            return self._become(cells, f"{{{self}}}, {{{other}}}")
        return self._become(cells, f"{self} {sign} {{{other}}}")

    def _scaled(self, factor: float) -> Self:
        cells = combine(self._grid, self._grid, lambda own, _: own * factor, GAMES[self.game])
        return self._become(cells, f"{{{self}}}*{factor!r}")

    def _holding(self, wanted: list[Wanted], board: list[int]) -> Self:
        from equity.ranges.holdings.omaha import class_cells  # which loads Numba

        game = GAMES[self.game]
        free = self.cells(game.deck ^ to_mask(board))
        cells = combine(free, class_cells(wanted, free, board, game), np.multiply, game)
        return self._become(cells, f"{self} then {format_cards(board)} {classes_text(wanted)}")

    def _holds_just(self, cells: Cells) -> bool:
        return all(map(np.array_equal, self._grid, cells))

    def _become(self, cells: Cells, formula: str) -> Self:
        """These hands, printed as the formula or as a list: the shorter that reads back."""
        if self._holds_just(cells):
            return self
        game, count = GAMES[self.game], int(sizes(cells).sum())
        hands = replace(self, _text=formula, _grid=cells, _count=count)
        if count <= MAX_LISTED and count * (2 * game.hole_cards + 1) <= len(formula):
            return hands._listed()
        try:
            read_formula(formula, game, [])
        except InputError as error:
            if count > MAX_LISTED:
                raise InputError(f"the result could not be printed: {error}") from None
            return hands._listed()
        return hands

    def _listed(self) -> Self:
        items = [with_weight(*item) for item in reversed(self.combos().items())]
        return replace(self, _text=",".join(items))
