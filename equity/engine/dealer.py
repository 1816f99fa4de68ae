"""Deal each seat a hand from its range, with no card used twice.

A deal's chance must be proportional to the product of its hands' weights. Drawing every seat on
its own and starting the whole deal again at any clash gives just that; drawing again for the one
seat would not. Where nearly every try clashes, `contested` takes over.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine import contested, grids
from equity.engine.chance import BLOCK, HANDS, STEP, alias_table, draw, mix, stream
from equity.engine.seats import AnySeat, GridSeat, listed
from equity.errors import InputError
from evaluator.bits import int64, scale
from evaluator.jit import kernel

_NO_LIMIT = 1 << 62
_SEAT_SECONDS = 1.3e-9  # for one seat of one try
_PATIENCE = 2e-6
_LAST_RESORT = 1e-3  # the cost of a deal above which the ranges are refused
_MOST_LISTED = 1_500_000  # hands of all seats together


class Dealer(NamedTuple):
    # (seed, first block, most tries, hands[block, seat, lane]) -> tries made, or -1 past the most
    kernel: Callable[..., int]
    seats: int
    seconds: float  # for one deal

    def deal(self, seed: int, blocks: slice) -> NDArray[np.int64]:
        hands = np.empty((blocks.stop - blocks.start, self.seats, BLOCK), np.int64)
        self.kernel(np.uint64(seed), blocks.start, _NO_LIMIT, hands)
        return hands


class _Way(NamedTuple):
    deal: partial[int]
    try_seconds: float
    patience: float  # the cost of a deal at which no further way is set up


def cannot_be_dealt() -> InputError:
    return InputError("these ranges cannot be dealt together: every deal needs some card twice")


def choose_dealer(seats: Sequence[AnySeat], live: int) -> Dealer:
    """The quickest way to deal these seats, judged by trial deals from a fixed seed."""
    tried: list[_Way] = []
    for way in _ways(seats, live):
        if dealer := _trial(way, len(seats), way.patience):
            break
        tried = [other for other in tried if other.deal.func is not way.deal.func] + [way]
    for way in tried:
        dealer = _trial(way, len(seats), dealer.seconds if dealer else _LAST_RESORT) or dealer
    if not dealer:
        raise InputError(
            "these ranges overlap too much to be dealt together: hardly any deal, if one exists, "
            "avoids using a card twice. Widen a range or remove a player"
        )
    return dealer


def _ways(seats: Sequence[AnySeat], live: int) -> Iterator[_Way]:
    """The ways to deal, from the quickest to set up."""
    if found := [seat.grid for seat in seats if isinstance(seat, GridSeat)]:
        yield _Way(partial(grids.deal, grids.plan(found, live)), grids.SEAT_SECONDS, _PATIENCE)
    if sum(seat.size for seat in seats) > _MOST_LISTED:
        return
    lists = list(map(listed, seats))
    hands, weights = (np.concatenate(column) for column in zip(*lists, strict=True))
    starts = np.cumsum([0] + [seat.size for seat in lists])
    even = np.array([np.ptp(seat.weights) == 0 for seat in lists])
    apart = partial(_deal_apart, alias_table(hands, weights, starts), starts, even)
    yield _Way(apart, _SEAT_SECONDS * len(seats), _PATIENCE)
    for cards in contested.sizes(lists):
        plan = contested.plan(lists, cards)
        if plan is None:
            raise cannot_be_dealt()
        seconds = contested.seconds(plan)
        yield _Way(partial(contested.deal, plan), seconds, min(10 * seconds, _LAST_RESORT))


def _trial(way: _Way, seats: int, limit: float) -> Dealer | None:
    """A dealer, if it deals a block at no more than `limit` seconds a deal."""
    hands = np.empty((1, seats, BLOCK), np.int64)
    tries = way.deal(np.uint64(0), 0, int(BLOCK * limit / way.try_seconds), hands)
    return Dealer(way.deal, seats, tries * way.try_seconds / BLOCK) if tries > 0 else None


@kernel
def _deal_apart(
    table: NDArray[np.int64],
    starts: NDArray[np.int64],
    even: NDArray[np.bool_],
    seed: Any,
    first_block: int,
    most_tries: int,
    hands: NDArray[np.int64],
) -> int:
    """Each step is a loop of its own, so that those which can become vector code do."""
    seats = hands.shape[1]
    drawn = np.empty((seats, BLOCK), np.int64)
    bits, alive = np.empty(BLOCK, np.uint64), np.empty(BLOCK, np.uint64)
    used, clashes = np.empty(BLOCK, np.int64), np.empty(BLOCK, np.int64)
    tries = 0
    for block in range(len(hands)):
        state = stream(seed, first_block + block, HANDS)
        dealt = 0
        while dealt < BLOCK:
            count = (BLOCK - dealt + 31) & -32
            tries += count
            if tries > most_tries:
                return -1
            for lane in range(count):
                used[lane] = clashes[lane] = 0
            for seat in range(seats):
                start, stop = starts[seat], starts[seat + 1]
                for lane in range(count):
                    state += STEP
                    bits[lane] = mix(state)
                if even[seat]:
                    for lane in range(count):
                        row = np.uint64(start) + scale(bits[lane], np.uint64(stop - start))
                        drawn[seat, lane] = table[row, 1]
                else:
                    for lane in range(count):
                        drawn[seat, lane] = draw(table, start, stop, bits[lane])
                for lane in range(count):
                    clashes[lane] |= used[lane] & drawn[seat, lane]
                    used[lane] |= drawn[seat, lane]
            kept = np.uint64(0)
            for lane in range(count):
                alive[kept] = lane
                kept += np.uint64(clashes[lane] == 0)
            count = min(int64(kept), BLOCK - dealt)
            for seat in range(seats):
                for lane in range(count):
                    hands[block, seat, np.uint64(dealt + lane)] = drawn[seat, alive[lane]]
            dealt += count
    return tries
