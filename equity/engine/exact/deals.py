"""List every way to deal some seats a hand each, with no card used twice."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, product
from math import prod
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from equity.engine import costs
from equity.engine.exact.suits import fold
from equity.engine.sampling.dealer import choose_dealer
from equity.engine.seats import AnySeat, Seat
from equity.engine.threads import TASK_SECONDS
from evaluator.compiler.bits import int64
from evaluator.compiler.jit import kernel, step

_PART = 1 << 16  # the most hands of one seat, and the most deals, that are held at once
_TRIES = 1 << 21  # in one call of the kernel
_SAMPLE = 1 << 12
_COUNTING = np.arange(_PART).reshape(-1, 1)
_ONCE = np.ones(_PART, np.int64)
NO_PICKS, ONCE = np.empty((1, 0), np.int64), _ONCE[:1]


class Listable(Protocol):
    """Hands that can be listed a part at a time."""

    @property
    def size(self) -> int: ...

    def part(self, start: int, stop: int) -> Seat: ...


class Deals(NamedTuple):
    """All seats' hands in one list, and some ways to deal the first seats from it."""

    hands: NDArray[np.int64]
    weights: NDArray[np.float64]
    starts: list[int]  # of each seat's hands, and then their number
    picks: NDArray[np.int64]  # [deal, seat]: a place in the list
    times: NDArray[np.int64]  # how many deals each stands for


def every_deal(
    seats: Sequence[Listable], dealt: int, seconds: float, alike: int = 0, last_part: int = 0
) -> Iterator[Deals]:
    """The deals of the first `dealt` seats, cut into tasks by the `seconds` of each.

    A task has no more than `last_part` of the last seat's hands, if that is given.
    """
    most = min(max(1, int(TASK_SECONDS / seconds)), _PART)
    for part in _parts(seats, last_part or _PART):
        each, weighing = zip(*part, strict=True)
        hands, weights = np.concatenate(each), np.concatenate(weighing)
        starts = [0, *accumulate(map(len, each))]
        for picks in _picks(hands, starts[: dealt + 1], most):
            times = _ONCE[: len(picks)]
            if alike:
                times = fold(alike, hands[picks])
                picks, times = picks[times > 0], times[times > 0]
            if len(picks):
                yield Deals(hands, weights, starts, picks, times)


def _parts(seats: Sequence[Listable], last_part: int) -> Iterable[list[Seat]]:
    """Omaha ranges and preflop runouts are too long to list whole."""
    whole = [seat for seat in seats if type(seat) is Seat and seat.size <= last_part]
    if len(whole) == len(seats):
        return [whole]
    sizes = [_PART] * (len(seats) - 1) + [last_part]
    cuts = [
        [(seat, first, first + size) for first in range(0, seat.size, size)]
        for seat, size in zip(seats, sizes, strict=True)
    ]
    return ([seat.part(start, stop) for seat, start, stop in cut] for cut in product(*cuts))


def _picks(hands: NDArray[np.int64], starts: list[int], most: int) -> Iterator[NDArray[np.int64]]:
    if len(starts) == 1:
        yield NO_PICKS
    elif len(starts) == 2:
        for first in range(0, starts[1], most):
            yield _COUNTING[first : min(first + most, starts[1])]
    else:
        bounds, cursor = np.array([starts, [-1] * (len(starts) - 1) + [0]])
        most = min(most, prod([stop - start for start, stop in pairwise(starts)]) + 1)
        while cursor[-1] >= 0:
            picks = np.empty((most, len(starts) - 1), np.int64)
            yield picks[: _search(hands, bounds, cursor, picks)]


@kernel
def _search(hands: Any, starts: Any, cursor: Any, picks: Any) -> int:
    return find_deals(hands, starts, cursor, picks)


@step
def find_deals(
    hands: NDArray[np.int64],
    starts: NDArray[np.int64],
    cursor: NDArray[np.int64],
    picks: NDArray[np.int64],
) -> int:
    """Find the next deals, depth first. Returns their number.

    `cursor` holds the hand that each seat tried last, and then the seat to try: -1 at the end.
    """
    seats = picks.shape[1]
    seat, found, used = cursor[seats], 0, int64(0)
    for before in range(seat):
        used |= hands[cursor[before]]
    for _ in range(_TRIES):
        cursor[seat] += 1
        if cursor[seat] == starts[seat + 1]:
            seat -= 1
            if seat < 0:
                break
            used ^= hands[cursor[seat]]
        elif hands[cursor[seat]] & used:
            continue
        elif seat + 1 < seats:
            used |= hands[cursor[seat]]
            seat += 1
            cursor[seat] = starts[seat] - 1
        else:
            for column in range(seats):
                picks[found, column] = cursor[column]
            found += 1
            if found == len(picks):
                break
    cursor[seats] = seat
    return found


def estimate_deals(ranges: list[AnySeat], dealt: int, live: int) -> tuple[float, float]:
    """The ways to deal the first `dealt` ranges and the seconds to find them, from a fixed sample.

    Where finding them could take long, this refuses ranges that cannot all be dealt.
    """
    most = prod([seat.size for seat in ranges[:dealt]])
    if dealt < 3 or most < _SAMPLE:
        return most, most * costs.TRY_HAND
    used, stands_for, tries, found = np.zeros(1, np.int64), 1.0, 0.0, []
    for seat in ranges:
        count, hands = len(used), seat.pick(_spread(_SAMPLE, seat.size)).hands
        tries += count * stands_for * seat.size
        used = used[_spread(max(8, _SAMPLE // len(hands)), count), None]
        stands_for *= max(count, 1) / max(len(used), 1) * seat.size / len(hands)
        used = (used | hands)[used & hands == 0]
        found.append((max(len(used), 0.5) * stands_for, tries * costs.TRY_HAND))
    if not len(used):
        choose_dealer(ranges, live)  # this raises if it finds no deal either
    return found[dealt - 1]


def _spread(wanted: int, count: int) -> NDArray[np.int64]:
    """Evenly spread numbers below `count`. Golden-ratio steps follow no pattern in a list."""
    if count <= wanted:
        return np.arange(count)
    return (np.arange(wanted) * 0.6180339887 % 1 * count).astype(np.int64)
