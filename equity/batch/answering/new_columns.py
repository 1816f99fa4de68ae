"""What was found for a chunk of rows, and the new columns that show it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from equity.batch import cells
from equity.batch.answering.known_hands import BOARDS, EQUITY, LOW, STD_ERROR, WIN, Known
from equity.batch.cells.boards import whole_boards
from equity.batch.cells.streets import Street, each_street
from equity.batch.columns import FIGURES
from equity.betting.odds import close_margin
from equity.ranges import Range
from equity.ranges.holdings.many_boards import CLASSES, classify_many
from evaluator.card_columns import NOT_CARDS
from evaluator.cards import parse_cards, to_mask
from evaluator.games import Game

_HAS_LOW = np.array([game.has_low for game in cells.GAME_LIST])


class Found(NamedTuple):
    texts: dict[str, pa.LargeStringArray]
    known: Known
    figures: NDArray[np.float64]  # [figure, seat, row], and NaN where there is none
    deals: NDArray[np.int64]  # 0 for a row with an error
    sampled: NDArray[np.int8]
    errors: list[str | None]
    warnings: list[str]


def usual_columns(found: Found) -> Iterator[pa.Array]:
    bad = found.deals == 0
    yield pa.array(["exact", "monte-carlo"]).take(pa.array(found.sampled, mask=bad))
    yield pa.array(found.deals, mask=bad)
    yield from _by_seat(*found.figures[: len(FIGURES)])
    yield pa.array(_break_even(found), from_pandas=True)
    yield pa.array(found.errors, pa.string()) if bad.any() else pa.nulls(len(bad), pa.string())


def call_ev_column(found: Found) -> Iterator[pa.Array]:
    equity, pot, call = _first_player(found, EQUITY), found.known.pot, found.known.call
    yield pa.array(equity * (pot + call) - call, from_pandas=True)


def verdict_column(found: Found) -> Iterator[pa.Array]:
    edge = _first_player(found, EQUITY) - _break_even(found)
    is_close = abs(edge) <= close_margin(_first_player(found, STD_ERROR))
    choice = pa.array(np.where(is_close, 2, edge > 0), mask=np.isnan(edge))
    yield pa.array(["fold", "call", "close"]).take(choice)


def hilo_columns(found: Found) -> Iterator[pa.Array]:
    figures = np.where(_HAS_LOW[found.known.game], found.figures, np.nan)
    low = np.minimum(figures[LOW], figures[EQUITY])
    return _by_seat(figures[WIN], figures[EQUITY] - low, low)


def class_columns(found: Found, read: Callable[[str, Game], Range | None]) -> Iterator[pa.Array]:
    """Stud, draw and two boards have no classes."""
    known, boards = found.known, cells.masks(whole_boards(found.texts), grouped=True)
    # A kind is the game, above three bits for the board's size. It is -1 for a row with no class.
    kinds = np.where(
        (found.deals > 0) & (boards != NOT_CARDS), known.game << 3 | np.bitwise_count(boards), -1
    )
    hands, classes = known.hands.copy(), np.full(known.hands.shape, -1)
    for kind in np.unique(kinds[kinds >= 0]).tolist():
        game, alike = cells.GAME_LIST[kind >> 3], np.flatnonzero(kinds == kind)
        for seat, texts in known.texts.items() if game.two_card or kind & 7 >= 3 else ():
            odd = alike[np.bitwise_count(hands[seat, alike]) != game.hole_cards]
            hands[seat, odd] = cells.each_distinct(texts.take(odd), partial(_hand, read, game))
            if len(rows := alike[hands[seat, alike] > 0]):
                classes[seat, rows] = classify_many(hands[seat, rows], boards[rows], game)
    return (pa.array(CLASSES).take(pa.array(places, mask=places < 0)) for places in classes)


def street_columns(found: Found, solve: Callable[[Street], Found]) -> Iterator[pa.Array]:
    """A row that cannot be answered on an earlier street adds a warning to `found`."""
    for street in each_street(found.texts, found.known.game, found.deals > 0):
        figures = np.full(found.figures.shape, np.nan)
        figures[..., street.now] = found.figures[..., street.now]
        if len(street.past):
            earlier = solve(street)
            figures[..., street.past] = earlier.figures
            if reason := next(filter(None, earlier.errors), None):
                found.warnings.append(f"some rows have no {street.name} equity: {reason}")
        yield from _by_seat(figures[EQUITY], figures[STD_ERROR])


def board_columns(found: Found) -> Iterator[pa.Array]:
    return _by_seat(*found.figures[BOARDS:])


def _by_seat(*figures: NDArray[np.float64]) -> Iterator[pa.Array]:
    return (pa.array(seat, from_pandas=True) for figure in figures for seat in figure)


def _break_even(found: Found) -> NDArray[np.float64]:
    with np.errstate(all="ignore"):
        return np.where(
            found.deals, found.known.call / (found.known.pot + found.known.call), np.nan
        )


def _first_player(found: Found, figure: int) -> NDArray[np.float64]:
    """The figure of the first seat that is taken."""
    seats = np.isnan(found.figures[EQUITY]).argmin(axis=0)
    return np.take_along_axis(found.figures[figure], seats[None], axis=0).ravel()


def _hand(read: Callable[[str, Game], Range | None], game: Game, text: str) -> int:
    """The mask of a hand in a rare spelling, which was answered as a range of one combo. Else 0."""
    cards = parse_cards(text)
    hands = read(text, game) if len(cards) == game.hole_cards else None
    return to_mask(cards) if hands and len(hands) == 1 else 0
