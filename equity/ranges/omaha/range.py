"""An Omaha, stud or draw range: weighted hands on the grid, and text that gives them.

Its hands can be too many to list, so the text of a result is the formula that made it.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import fsum
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from equity.errors import InputError, quote
from equity.ranges.given_weights import from_mapping
from equity.ranges.notation.braces import as_groups
from equity.ranges.notation.classes import Wanted, classes_text
from equity.ranges.notation.cleaning import as_choices
from equity.ranges.notation.formulas import read_formula
from equity.ranges.notation.hand_size import hand_size, unlike_sizes
from equity.ranges.notation.two_card_hands import Connectors
from equity.ranges.notation.weights import with_weight
from equity.ranges.omaha.combining import combine
from equity.ranges.omaha.grid import (
    Cells,
    each_hand,
    hands_of,
    locate,
    masks_at,
    restrict,
    sizes,
    weight_of,
)
from equity.ranges.omaha.handsets import Layers, check_size, from_layers
from equity.ranges.omaha.reading import read_patterns
from equity.ranges.range import WEIGH, Range
from equity.text.wording import plural
from evaluator.cards import format_cards, from_mask, mask_text, to_mask
from evaluator.games import GAMES, Game, with_hand_size

MAX_LISTED = 300_000


@dataclass(frozen=True, repr=False, eq=False)
class OmahaRange(Range, two_card=False):
    _text: str
    _grid: Cells  # other ranges may share its arrays
    _count: int
    _size: int = 0  # of a stud or draw hand so far

    @property
    def _game(self) -> Game:
        return with_hand_size(GAMES[self.game], self._size)

    @property
    def _cards(self) -> int:
        """The number of cards in each of its hands."""
        return self._game.hole_cards

    @cached_property
    def _showing(self) -> int:
        """The mask of the cards that are in all of its hands, as a stud player's up-cards are."""
        codes = np.unpackbits(self._grid.bits[0].view(np.uint8), bitorder="little")
        hand = int(masks_at(self._grid.rows[:1], np.flatnonzero(codes)[:1], self._cards)[0])
        return to_mask(card for card in from_mask(hand) if not len(self.cells(~(1 << card)).rows))

    @property
    def weight(self) -> float:
        return fsum((self._grid.weights * sizes(self._grid)).tolist())

    def combos(self) -> dict[str, float]:
        if len(self) > MAX_LISTED:
            raise InputError(
                f"{quote(self._text)} has {len(self):,} hands; at most {MAX_LISTED:,} are listed"
            )
        masks, weights = hands_of(self._grid, self._cards)
        return dict(zip(map(mask_text, masks.tolist()), weights.tolist(), strict=True))

    def weights(self) -> NDArray[np.float64]:
        raise InputError(f"weights() is for two-card games: in {self.game}, use combos()")

    def cells(self, live: int) -> Cells:
        """Its hands that are made of these cards alone."""
        return restrict(self._grid, self._cards, live)

    def __iter__(self) -> Iterator[str]:
        return map(mask_text, each_hand(self._grid, self._cards))

    def __len__(self) -> int:
        return self._count

    def __str__(self) -> str:
        return as_choices(self._text)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, OmahaRange):
            return NotImplemented
        if self.game != other.game or not (self and other):
            return self.game == other.game and len(self) == len(other)
        return self._size == other._size and self._holds_just(other._grid)

    def __hash__(self) -> int:
        return hash((self.game, self._count, self._grid.bits.sum(axis=1).tobytes()))

    @staticmethod
    @lru_cache(16)  # one can take 26 MB
    def _read(text: str, game: Game, connectors: Connectors) -> Range:
        warnings: list[str] = []
        size = 0 if game.has_board else hand_size(text, game)
        cells, reading, ordering = read_patterns(text, with_hand_size(game, size), warnings)
        count = int(sizes(cells).sum())
        return OmahaRange(game.name, tuple(warnings), ordering, reading, cells, count, size)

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
        size = masks[0].bit_count() if masks and not game.has_board else 0
        sized = with_hand_size(game, size)
        check_size(layers, sized)
        cells, count = from_layers(layers, sized.hole_cards), int(np.count_nonzero(given))
        return OmahaRange(game.name, (), None, "", cells, count, size)._listed()

    @property
    def _heaviest(self) -> float:
        return float(self._grid.weights.max(initial=0))

    def _weight_of(self, cards: list[int]) -> float:
        if len(cards) == self._cards:
            return weight_of(self._grid, to_mask(cards))
        if self:
            raise InputError(
                f"{quote(format_cards(cards))} has {plural(len(cards), 'card')}, "
                f"and the hands of {quote(str(self))} have {self._size}"
            )
        return 0.0

    def _is_within(self, other: Any) -> bool:
        if not (self and other):
            return not self
        self._check_size(other)
        return not len(combine(self._grid, other._grid, np.greater, self._game).rows)

    def _check_size(self, other: Self) -> None:
        if self._size != other._size and self and other:
            raise unlike_sizes(str(self), self._size, str(other), other._size)

    def _combined(self, sign: str, other: Any) -> Self:
        self._check_size(other)
        if self._size != other._size and other:
            return replace(self, _size=other._size)._combined(sign, other)
        cells = combine(self._grid, other._grid, WEIGH[sign], self._game)
        if other._holds_just(cells):
            return replace(self, _text=other._text, _grid=cells, _count=len(other))
        if sign == ",":
            return self._become(cells, f"{{{self}}}, {{{other}}}")
        return self._become(cells, f"{self} {sign} {{{other}}}")

    def _scaled(self, factor: float) -> Self:
        cells = combine(self._grid, self._grid, lambda own, _: own * factor, self._game)
        return self._become(cells, f"{{{self}}}*{factor!r}")

    def _holding(self, wanted: tuple[Wanted, ...], board: list[int]) -> Self:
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
        formula = as_groups(formula, game)
        hands = replace(self, _text=formula, _grid=cells, _count=count)
        if count <= MAX_LISTED and count * (2 * self._cards + 1) <= len(formula):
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
