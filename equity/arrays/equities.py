"""Every combo's equity: against a range, against each other combo, and river by river."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias
from warnings import warn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from equity.arrays.boards import Boards, live_cards, read_boards, two_card_game
from equity.arrays.memory import reserve
from equity.arrays.players import RangeOnBoards
from equity.engine import ByCombo, Progress, Work, by_combo, check_work, every_matchup
from equity.errors import InputError, RangeWarning, quote
from equity.ranges import Range
from equity.ranges.combos import COUNT
from equity.text.numbers import whole
from evaluator.cards import Cards
from evaluator.games import Game

Against: TypeAlias = Range | Cards | ArrayLike

MAX_BINS = 10_000


@dataclass(frozen=True, slots=True, eq=False)
class StrengthHistograms:
    """How each combo's equity on the river is spread over the runouts. NaN where it is blocked."""

    histograms: NDArray[np.float64]
    """By [combo, bin]: the chance of an equity from `bin / bins` up to the next."""
    mean: NDArray[np.float64]
    """The combo's equity now."""
    mean_square: NDArray[np.float64]
    """The mean of the square of its equity on the river, which is higher for a draw."""


def combo_equities(
    against: Against = "random",
    board: Cards | ArrayLike = "",
    dead: Cards = "",
    *,
    game: str = "holdem",
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.float64]:
    """The exact equity of each of the 1,326 `COMBOS` against a range, or NaN where it is blocked.

    An `(n, 3..5)` array of boards gives `(n, 1326)`.
    """
    played, work = two_card_game(game), check_work(threads, progress)
    boards = read_boards(board, played)
    (equities,) = reserve((len(boards.cards), COUNT))
    for found in _sweep(played, boards, dead, against, 0, work):
        _fill(equities, found, found.paid)
    return equities if boards.are_many else equities[0]


def strength_histograms(
    board: Cards | ArrayLike,
    against: Against = "random",
    bins: int = 50,
    *,
    dead: Cards = "",
    game: str = "holdem",
    threads: int | None = None,
    progress: Progress | None = None,
) -> StrengthHistograms:
    """Each combo's exact equity on the river against a range, as a histogram over the runouts.

    An `(n, 3..5)` array of boards gives each result a first axis of `n`.
    """
    played, work = two_card_game(game), check_work(threads, progress)
    boards, bins = read_boards(board, played), whole("bins", bins, 1, MAX_BINS)
    shape = len(boards.cards), COUNT
    tables = reserve((*shape, bins), shape, shape)
    for found in _sweep(played, boards, dead, against, bins, work):
        for table, sums in zip(tables, (found.histograms, found.paid, found.squared), strict=True):
            _fill(table, found, sums)
    return StrengthHistograms(*(table if boards.are_many else table[0] for table in tables))


def equity_matrix(
    board: Cards = "",
    dead: Cards = "",
    *,
    game: str = "holdem",
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.float32]:
    """The exact equity of each row's combo against each column's, or NaN where they clash."""
    played, work = two_card_game(game), check_work(threads, progress)
    live = live_cards(dead, played)
    if (boards := read_boards(board, played)).are_many:
        raise InputError("a matrix is of one board: ask for each in turn", "board")
    (shown,) = boards.masks(played, live).tolist()
    matrix = every_matchup(played, shown, live ^ shown, work)
    if progress:
        progress(1.0)
    return matrix


def _sweep(
    game: Game, boards: Boards, dead: Cards, against: Any, bins: int, work: Work
) -> Iterator[ByCombo]:
    live = live_cards(dead, game)
    masks, villain = boards.masks(game, live), RangeOnBoards(against, game, "against")

    def on_its_board(row: int) -> ByCombo:
        cards = boards.cards[row].tolist()
        hands = villain.on_or_none(cards) or Range.from_weights({}, game=game.name)
        (found,) = by_combo(game, masks[row : row + 1], live, hands, bins, Work(1))
        return found._replace(boards=slice(row, row + 1))

    if not boards.are_many:
        hands = villain.on(boards.cards[0].tolist())
        (found,) = by_combo(game, masks, live, hands, bins, work)
        if not found.met.any():
            raise InputError(
                f"the range {quote(str(hands))} has no hand left beside the board and dead cards",
                "against",
            )
        yield found
    elif villain.fixed:
        yield from by_combo(game, masks, live, villain.on([]), bins, work)
    else:
        yield from work.each(on_its_board, range(len(masks)))
    for warning in villain.warnings:
        warn(warning, RangeWarning, stacklevel=3)
    if work.progress:
        work.progress(1.0)


def _fill(table: NDArray[np.float64], found: ByCombo, sums: NDArray[np.float64]) -> None:
    """Turn the sums into means, in place. They can round a hair past 1."""
    met = np.where(found.met > 0, found.met, np.nan)
    sums /= met if sums.ndim == 2 else met[..., None]
    if len(found.combos) < COUNT:
        table[found.boards] = np.nan
    table[found.boards, found.combos] = np.minimum(sums, 1.0, out=sums)
