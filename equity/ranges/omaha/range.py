"""An Omaha range: weighted hands on the grid, and the text that they were read as."""

from dataclasses import dataclass
from functools import partial
from math import fsum

import numpy as np
from numpy.typing import NDArray

from equity.errors import InputError, quote
from equity.ranges.notation.omaha_expressions import Expression, ExpressionReader, Hand, item_text
from equity.ranges.notation.omaha_items import read_items
from equity.ranges.notation.omaha_patterns import Pattern
from equity.ranges.notation.weights import Item, with_weight
from equity.ranges.omaha.grid import Cells, hands_of, sizes
from equity.ranges.omaha.layers import build
from equity.ranges.omaha.suit_classes import band
from equity.ranges.ordering import band_text, gap_warnings
from equity.ranges.range import Range
from evaluator.cards import mask_text
from evaluator.games import GAMES, Game

MAX_LISTED = 300_000
_MAX_DOUBTS = 5


@dataclass(frozen=True, repr=False, eq=False)
class OmahaRange(Range):
    _text: str
    _grid: Cells
    _count: int

    @property
    def weight(self) -> float:
        return fsum((self._grid.weights * sizes(self._grid)).tolist())

    def combos(self) -> dict[str, float]:
        masks, weights = self._holdings()
        return dict(zip(map(mask_text, masks.tolist()), weights.tolist(), strict=True))

    def __len__(self) -> int:
        return self._count

    def __str__(self) -> str:
        return self._text

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, OmahaRange):
            return NotImplemented
        return self.game == other.game and all(map(np.array_equal, self._grid, other._grid))

    def __hash__(self) -> int:
        return hash((self.game, self._count, self._grid.bits.sum(axis=1).tobytes()))

    def _cells(self) -> Cells:
        """The range's own arrays, which other ranges may share: do not write to them."""
        return self._grid

    def _holdings(self) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        if len(self) > MAX_LISTED:
            raise InputError(
                f"{quote(self._text)} has {len(self):,} hands; at most {MAX_LISTED:,} are listed"
            )
        return hands_of(self._grid, GAMES[self.game].hole_cards)


def read_omaha(text: str, game: Game) -> OmahaRange:
    warnings: list[str] = []
    items, spaced = read_items(text, warnings)
    if not items:
        raise InputError(f"the range {quote(text)} is empty: write 'random' for any hand")
    reader = ExpressionReader(game)
    read = [(item, reader.read(item)) for item in items]
    for at in sorted(spaced):
        _check_complete(*read[at], game)
    doubts = list(dict.fromkeys(reader.warnings))
    warnings += doubts[:_MAX_DOUBTS]
    if more := len(doubts[_MAX_DOUBTS:]):
        warnings.append(f"{more} more of the patterns may not mean what they seem to")
    cells = build(read, game, warnings)
    if not len(cells.rows):
        raise InputError(f"the range {quote(text)} is empty: every weight is zero")
    warnings += gap_warnings(reader.bands, partial(_left_out, cells, game))
    reading = ",".join([with_weight(item_text(hands), item.weight) for item, hands in read])
    count = int(np.bitwise_count(cells.bits).sum())
    return OmahaRange(game.name, tuple(warnings), reader.ordering, reading, cells, count)


def _left_out(cells: Cells, game: Game, start: float, end: float) -> str:
    missing = band(start, end, game)
    for cell in np.flatnonzero(np.isin(cells.rows, list(missing))).tolist():
        missing[int(cells.rows[cell])] &= ~int.from_bytes(cells.bits[cell].tobytes(), "little")
    count = sum(codes.bit_count() for codes in missing.values())
    place = f"in the band {band_text(start, end)}" if start else "at the very top"
    return f"{count:,} hands {place}" if count else ""


def _check_complete(item: Item, hands: Expression, game: Game) -> None:
    """A space parts only whole hands: `AA KK` could as well be AAKK."""
    whole = isinstance(hands, Pattern) and hands.typed_cards == game.hole_cards
    if not (whole or isinstance(hands, Hand) or item.hand != item.typed):
        raise InputError(
            f"{quote(item.typed)} and its neighbour may be one item or two: "
            "remove the space between them, or write a comma"
        )
