"""A spot's outcomes broken down by hand, by runout and by final category."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.sampling.stopping import unseen_scatter

# The last axis of every table: sums over deals, each by its weight. A share is a fraction of 1.
CHANCE, WIN, TIE, SHARE, SQUARE = range(5)
SUMS = 5
# A sample whose deals depend on each other is cut into *batches* that do not. Its tables then have
# two more columns for each batch, with that batch's own part of `CHANCE` and of `SHARE`.
BATCHES = 64
_RUN = 4  # about so many of such a sample's deals in a row are worth one that is independent
CATEGORIES = 9  # of high hands, as `evaluator.ranking.category_of` numbers them


class Details(NamedTuple):
    """One seat's tables."""

    hands: NDArray[np.int64]  # in rising order; none if they are too many to tell apart
    by_hand: NDArray[np.float64]
    # On the flop or turn: [lowest card to come, highest]. In stud and draw: [card, card], for each
    # card that the seat itself gets.
    by_runout: NDArray[np.float64]
    by_category: NDArray[np.float64]
    by_class: NDArray[np.float64]  # the caller's classes, which stand in for too many hands


@cache
def sums_of_outcomes(outcomes: int) -> NDArray[np.float64]:
    """The sums of one deal, for each of some evenly spaced shares from the whole pot to none."""
    shares = np.linspace(1, 0, outcomes)
    return np.array([shares >= 0, shares == 1, (shares > 0) & (shares < 1), shares, shares**2]).T


def add_details(tables: list[Details], more: list[Details]) -> None:
    for seat, other in zip(tables, more, strict=True):
        for table, sums in zip(seat[1:], other[1:], strict=True):
            table += sums


def join_batches(batches: Sequence[NDArray[np.float64]]) -> NDArray[np.float64]:
    """One table, from the same table of each batch."""
    if len(batches) == 1:
        return batches[0]
    parts = [table[..., column, None] for column in (CHANCE, SHARE) for table in batches]
    return np.concatenate([sum(batches[1:], batches[0]), *parts], axis=-1)


def std_errors(sums: NDArray[np.float64]) -> NDArray[np.float64]:
    """The standard errors of mean shares, from the sums of a sample."""
    deals = sums[..., CHANCE].clip(1)
    mean = sums[..., SHARE] / deals
    if sums.shape[-1] > SUMS:
        scatter = _scatter(sums[..., SUMS + BATCHES :], sums[..., SUMS : SUMS + BATCHES])
        scatter += _RUN**2 * unseen_scatter(mean)
    else:
        scatter = (sums[..., SQUARE] - sums[..., SHARE] * mean).clip(0) * deals
        scatter = scatter / (deals - 1).clip(1) + unseen_scatter(mean)
    errors: NDArray[np.float64] = np.sqrt(scatter) / deals
    return errors.clip(max=0.5)


def chance_error(sums: NDArray[np.float64]) -> float:
    """The largest standard error of a group's chance, or of its chance to be paid too.

    The groups, one in each row, take in all the deals of a sample.
    """
    whole, scatter = sums.sum(axis=0), 0.0
    if sums.shape[-1] > SUMS:
        parts = sums[:, SUMS:].reshape(-1, BATCHES)
        scatter = _scatter(parts, whole[SUMS : SUMS + BATCHES]).max()
    return float(max(whole[CHANCE] / 4, scatter) ** 0.5 / whole[CHANCE])


def _scatter(parts: NDArray[np.float64], deals: NDArray[np.float64]) -> Any:
    """The variance of a sum, from how far each batch's part is from its due."""
    due = deals * (parts.sum(axis=-1) / deals.sum(axis=-1).clip(1))[..., None]
    batches = np.count_nonzero(deals, axis=-1)
    return np.square(parts - due).sum(axis=-1) * batches / np.maximum(batches - 1, 1)
