"""Every combo's equity: against a range, against each other combo, and river by river."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from equity.arrays.boards import live_cards, read_boards, two_card_game
from equity.arrays.memory import reserve
from equity.arrays.question import Question
from equity.engine import ByCombo, Progress, check_work, every_matchup
from equity.errors import InputError
from equity.ranges import Range
from equity.ranges.combos import COUNT, NAMES
from equity.ranges.given_ranges import named
from equity.text.numbers import whole
from evaluator.cards import Cards

_OneRange: TypeAlias = Range | Cards | ArrayLike
Against: TypeAlias = _OneRange | Sequence[_OneRange]

MAX_BINS = 10_000


@dataclass(frozen=True, slots=True, eq=False)
class StrengthHistograms:
    """How each combo's equity on the river is spread over the runouts. NaN where it is blocked."""

    histograms: NDArray[Any]
    """By [combo, bin]: the chance of an equity from `bin / bins` up to the next."""
    mean: NDArray[Any]
    """The combo's equity now."""
    mean_square: NDArray[Any]
    """The mean of the square of its equity on the river, which is higher for a draw."""


class ComboValues(NamedTuple):
    """Sums over the opposing hands that can be dealt beside each combo. 0 where it is blocked."""

    values: NDArray[Any]
    """Of each hand's weight times the combo's equity against it."""
    weights: NDArray[Any]
    """Of each hand's weight."""


def combo_equities(
    against: Against = "random",
    board: Cards | ArrayLike = "",
    dead: Cards = "",
    *,
    game: str = "holdem",
    dtype: DTypeLike = "float64",
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[Any]:
    """The exact equity of each of the 1,326 `COMBOS` against a range, or NaN where it is blocked.

    `n` boards, `n` ranges, or a range for each of `n` boards give `(n, 1326)`.
    """
    asked = Question(against, board, dead, game, check_work(threads, progress))
    (equities,) = reserve(asked.shape, dtype=dtype)
    for found in asked.sweep():
        asked.check_dealt(found)
        _store(equities, found, _means(found.paid, found), np.nan)
    return asked.shaped(equities)


def combo_values(
    against: Against = "random",
    board: Cards | ArrayLike = "",
    dead: Cards = "",
    *,
    game: str = "holdem",
    dtype: DTypeLike = "float64",
    threads: int | None = None,
    progress: Progress | None = None,
) -> ComboValues:
    """`combo_equities` before the division: counterfactual values, and the opposing weights.

    Both are in the scale of the weights given.
    """
    asked = Question(against, board, dead, game, check_work(threads, progress))
    values, weights = reserve(asked.shape, asked.shape, dtype=dtype)
    for found in asked.sweep():
        with np.errstate(over="ignore"):
            met, paid = (
                (sums / found.runouts * found.units).astype(values.dtype, copy=False)
                for sums in (found.met, np.minimum(found.paid, found.met))
            )
        if (is_lost := np.isinf(met) | (met == 0) & (found.met > 0)).any():
            row, hand = np.argwhere(is_lost)[0]
            with named("against", int(found.boards.start + row) if asked.are_many else None):
                raise InputError(
                    f"the weight that {NAMES[found.combos[hand]]} meets is too "
                    f"{'large' if met[row, hand] else 'small'} for {met.dtype}: scale the weights"
                )
        _store(values, found, paid, 0)
        _store(weights, found, met, 0)
    return ComboValues(asked.shaped(values), asked.shaped(weights))


def strength_histograms(
    board: Cards | ArrayLike,
    against: Against = "random",
    bins: int = 50,
    *,
    dead: Cards = "",
    game: str = "holdem",
    dtype: DTypeLike = "float64",
    threads: int | None = None,
    progress: Progress | None = None,
) -> StrengthHistograms:
    """Each combo's exact equity on the river against a range, as a histogram over the runouts.

    `n` boards, `n` ranges, or a range for each of `n` boards give each result a first axis of `n`.
    """
    asked = Question(against, board, dead, game, check_work(threads, progress))
    bins = whole("bins", bins, 1, MAX_BINS)
    tables = reserve((*asked.shape, bins), asked.shape, asked.shape, dtype=dtype)
    for found in asked.sweep(bins):
        asked.check_dealt(found)
        for table, sums in zip(tables, (found.histograms, found.paid, found.squared), strict=True):
            _store(table, found, _means(sums, found), np.nan)
    return StrengthHistograms(*map(asked.shaped, tables))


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


def _means(sums: NDArray[np.float64], found: ByCombo) -> NDArray[np.float64]:
    """In place, with NaN where there is no deal. They can round a hair past 1."""
    with np.errstate(invalid="ignore"):
        sums /= found.met if sums.ndim == 2 else found.met[..., None]
    return np.minimum(sums, 1.0, out=sums)


def _store(table: NDArray[Any], found: ByCombo, figures: NDArray[Any], blocked: float) -> None:
    if len(found.combos) < COUNT:
        table[found.boards] = blocked
    table[found.boards, found.combos] = figures
