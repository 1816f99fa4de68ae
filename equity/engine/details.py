"""A spot's outcomes broken down by hand, by runout and by final category."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.sampling.stopping import unseen_scatter

# The last axis of every table: sums over deals, each by its weight. A share is a fraction of 1.
CHANCE, WIN, TIE, SHARE, SQUARE = range(5)
SUMS = 5
HEADS_UP = np.array([[1, 1, 0, 1, 1], [1, 0, 1, 0.5, 0.25], [1, 0, 0, 0, 0]])  # a win, tie and loss
CATEGORIES = 9  # of high hands, as `evaluator.ranking.category_of` numbers them


class Details(NamedTuple):
    """One seat's tables."""

    hands: NDArray[np.int64]  # in rising order; none if they are too many to tell apart
    by_hand: NDArray[np.float64]
    by_runout: NDArray[np.float64]  # on the flop or turn: [lowest card to come, highest]
    # In stud and draw, that is instead [card, card] for each card that the seat itself gets.
    by_category: NDArray[np.float64]
    by_class: NDArray[np.float64]  # the caller's classes, which stand in for too many hands


def add_details(tables: list[Details], more: list[Details]) -> None:
    for seat, other in zip(tables, more, strict=True):
        for table, sums in zip(seat[1:], other[1:], strict=True):
            table += sums


def std_errors(sums: NDArray[np.float64]) -> NDArray[np.float64]:
    """The standard errors of mean shares, from the sums of a sample."""
    deals = sums[..., CHANCE].clip(1)
    scatter = (sums[..., SQUARE] - sums[..., SHARE] ** 2 / deals).clip(0)
    unseen = unseen_scatter(sums[..., SHARE] / deals)
    errors: NDArray[np.float64] = np.sqrt(scatter * deals / (deals - 1).clip(1) + unseen) / deals
    return errors.clip(max=0.5)
