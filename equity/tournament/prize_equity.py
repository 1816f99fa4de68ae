"""What each stack is worth in prize money, by the Independent Chip Model."""

from collections.abc import Callable
from typing import Any

import numpy as np

from equity.engine import Progress, check_work
from equity.errors import InputError
from equity.tournament.field import Amounts, Floats, amounts, by_place, check_prizes, check_stacks
from equity.tournament.large_fields import orders_drawn, sample_places
from equity.tournament.small_fields import MOST_EXACT, count_places
from evaluator.compiler.buffers import empty
from evaluator.compiler.jit import kernel


class PrizeValues(list[float]):
    """A list of each player's mean prize, which also says how it was found."""

    method: str  # "exact" or "monte-carlo"
    std_errors: list[float]  # all 0.0 when exact
    already_paid: float  # the prizes for places past the players left

    def to_dict(self) -> dict[str, Any]:
        return {"values": list(self), **vars(self)}


def icm(
    stacks: Amounts,
    prizes: Amounts,
    *,
    before: Amounts | None = None,
    progress: Progress | None = None,
) -> PrizeValues:
    """Each stack's worth, given the prizes from first place down.

    A stack of 0 has just bust. Several such are placed by their stacks `before` the hand, and
    share their places if those are equal or not given.

    >>> [round(value, 2) for value in icm([5000, 3000, 2000], [50, 30, 20])]
    [38.39, 32.75, 28.86]
    """
    chips, paid, work = check_stacks(stacks), check_prizes(prizes), check_work(None, progress)
    earlier = np.zeros(len(chips)) if before is None else amounts("before", before)
    if len(earlier) != len(chips):
        raise InputError(
            f"before must hold as many stacks as there are now, {len(chips)}, not {len(earlier)}",
            "before",
        )
    estimates = prize_estimates(chips[None], paid, earlier, work.report)[:, 0]
    values = PrizeValues(estimates.mean(axis=0).tolist())
    values.method, errors = "exact", std_error(estimates)
    if len(estimates) > 1:
        # The sample may never have put a player first, so allow for one order that it missed.
        unseen = estimates.mean(axis=0) * (chips > 0) / orders_drawn(by_place(paid, len(chips)))
        values.method, errors = "monte-carlo", np.hypot(errors, unseen)
    values.std_errors = errors.tolist()
    values.already_paid = float(paid[len(chips) :].sum())
    if progress:
        progress(1.0)
    return values


def prize_estimates(
    stacks: Floats,
    prizes: Floats,
    before: Floats,
    report: Callable[[float], object] = lambda done: None,
) -> Floats:
    """Mean prizes by [estimate, row of stacks, player]. A small field has one exact estimate."""
    paid, left = by_place(prizes, len(before)), np.count_nonzero(stacks, axis=1)
    stacks, before = np.ascontiguousarray(stacks), np.ascontiguousarray(before)
    if left.max() <= MOST_EXACT:
        values = count_places(stacks, paid)[None]
    else:
        values = np.stack([sample_places(row, paid, report) for row in stacks], axis=1)
    if left.min() < len(before):
        _place_the_bust(stacks, paid, before, (-before).argsort(), values)
    return values


@kernel
def _place_the_bust(
    stacks: Floats, prizes: Floats, before: Floats, largest_first: Any, values: Floats
) -> None:
    """Those who bust in one hand are placed by their stacks before it, and equals share."""
    bust = empty(len(before), np.int64)
    for row in range(len(stacks)):
        count = 0
        for seat in largest_first:
            bust[count] = seat
            count += stacks[row, seat] == 0
        places, first = prizes[len(prizes) - count :], 0
        for last in range(count):
            if last + 1 == count or before[bust[last + 1]] != before[bust[last]]:
                share = places[first : last + 1].sum() / (last + 1 - first)
                for seat in bust[first : last + 1]:
                    for estimate in range(len(values)):
                        values[estimate, row, seat] = share
                first = last + 1


def std_error(estimates: Floats) -> Floats:
    """The standard error of the mean of the estimates."""
    error: Floats = estimates.std(axis=0) / np.sqrt(max(len(estimates) - 1, 1))
    return error
