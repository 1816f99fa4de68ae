"""A list of Omaha patterns to its cells, and the text that it was read as."""

from functools import partial

import numpy as np

from equity.errors import InputError, quote
from equity.ranges.notation.omaha_expressions import (
    Expression,
    ExpressionReader,
    Hand,
    SuitClass,
    item_text,
)
from equity.ranges.notation.omaha_items import read_items
from equity.ranges.notation.omaha_patterns import Pattern
from equity.ranges.notation.weights import Item, with_weight
from equity.ranges.omaha.grid import Cells
from equity.ranges.omaha.layers import build
from equity.ranges.omaha.matching import holds_hands
from equity.ranges.omaha.suit_classes import band
from equity.ranges.ordering import band_text, gap_warnings
from evaluator.games import Game

_MAX_DOUBTS = 5


def read_patterns(text: str, game: Game, warnings: list[str]) -> tuple[Cells, str, str | None]:
    """The hands, the reading, and the ordering if one was used."""
    items, spaced = read_items(text, game, warnings)
    if not items:
        raise InputError(f"the range {quote(text)} is empty: write 'random' for any hand")
    reader = ExpressionReader(game, holds_hands=holds_hands)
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
    return cells, reading, reader.ordering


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
    if not (whole or isinstance(hands, Hand | SuitClass) or item.hand != item.typed):
        raise InputError(
            f"{quote(item.typed)} and its neighbour may be one item or two: "
            "remove the space between them, or write a comma"
        )
