"""What the methods add up, and the named figures that leave the engine.

A *tally* has a row for each seat and the columns below. Shares are counted in parts of `POT`,
which every way of splitting divides, so a tally without weights is in whole numbers.
"""

from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

POT = 5040
WINS, TIES, SHARES, LOW_SHARES = range(4)
COLUMNS = 4
ALL_WEIGHT = 0  # some tallies have a last row, with the weight of all the deals in this column

Figure = TypeVar("Figure")  # a number, or an array with one for each spot


@dataclass(slots=True)
class Totals:
    """What a method found: a tally, and the weight of all the deals in it."""

    tally: list[list[Any]]
    weight: float
    deals: int
    std_errors: list[float] | None = None
    # With two boards, each seat's shares of each, as if that board paid the whole pot.
    by_board: list[list[float]] | None = None


class Share(NamedTuple, Generic[Figure]):
    """How one hand fares in one pot. Without a low, all its equity is `high`."""

    win: Figure  # the chance of the whole pot
    tie: Figure  # and of a part
    equity: Figure
    high: Figure  # the two halves' parts of the equity
    low: Figure


def name_tally(row: Any, weight: Any) -> Share[Any]:
    wins, ties, shares, low = row
    whole = weight * POT
    return Share(wins / weight, ties / weight, shares / whole, (shares - low) / whole, low / whole)


def heads_up_totals(outcomes: list[Any], deals: int) -> Totals:
    """The totals of two players, from the weight of the first one's outcomes.

    Those are evenly spaced shares, from the whole pot to none: a win, a tie and a loss, say.
    """
    wins, *splits, losses = outcomes
    ties = paid = missed = 0.0
    for parts, weight in enumerate(splits, 1):
        lost = parts / (len(splits) + 1)
        ties, paid, missed = ties + weight, paid + weight * (1 - lost), missed + weight * lost
    tally = [[wins, ties, (wins + paid) * POT, 0], [losses, ties, (losses + missed) * POT, 0]]
    return Totals(tally, wins + losses + ties, deals)  # rounds alike whoever is first
