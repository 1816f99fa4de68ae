"""Deal each seat a hand from its range, with no card used twice.

A deal's chance must be proportional to the product of its hands' weights. Drawing every seat on
its own and starting the whole deal again at any clash gives just that; drawing again for the one
seat would not. Where nearly every try clashes, `contested` takes over.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine import contested
from equity.engine.chance import BLOCK, HANDS, STEP, alias_table, draw, mix, stream
from equity.errors import InputError
from equity.spot import Seat
from evaluator.bits import int64
from evaluator.jit import kernel

_NO_LIMIT = 1 << 62
_SEAT_SECONDS = 2e-9  # for one seat of one try
_PATIENCE = 2e-6  # the cost of a deal above which a cleverer dealer is tried
_LAST_RESORT = 1e-3  # and above which the ranges are refused


class Dealer(NamedTuple):
    # (seed, first block, most tries, hands[block, seat, lane]) -> tries made, or -1 past the most
    kernel: Callable[..., int]
    seats: int
    seconds: float  # for one deal

    def deal(self, seed: int, blocks: slice) -> NDArray[np.int64]:
        hands = np.empty((blocks.stop - blocks.start, self.seats, BLOCK), np.int64)
        self.kernel(np.uint64(seed), blocks.start, _NO_LIMIT, hands)
        return hands


def cannot_be_dealt() -> InputError:
    return InputError("these ranges cannot be dealt together: every deal needs some card twice")


def choose_dealer(seats: list[Seat]) -> Dealer:
    """The quickest way to deal these seats, judged by trial deals from a fixed seed."""
    hands, weights = (np.concatenate(column) for column in zip(*seats, strict=True))
    starts = np.cumsum([0] + [len(seat.hands) for seat in seats])
    plain = partial(_deal_apart, alias_table(hands, weights, starts), starts)
    ways = [(plain, _SEAT_SECONDS * len(seats))]
    if dealer := _trial(*ways[0], len(seats), _PATIENCE):
        return dealer
    for cards in contested.SIZES:
        plan = contested.plan(seats, cards)
        if plan is None:
            raise cannot_be_dealt()
        ways[1:] = [(partial(contested.deal, plan), contested.seconds(plan))]
        if dealer := _trial(*ways[1], len(seats), 10 * ways[1][1]):
            return dealer
    dealers = [dealer for way in ways if (dealer := _trial(*way, len(seats), _LAST_RESORT))]
    if not dealers:
        raise InputError(
            "these ranges overlap too much to be dealt together: hardly any deal, if one exists, "
            "avoids using a card twice. Widen a range or remove a player"
        )
    return min(dealers, key=lambda dealer: dealer.seconds)


def _trial(deal: Callable[..., int], try_seconds: float, seats: int, limit: float) -> Dealer | None:
    """A dealer, if it deals a block at no more than `limit` seconds a deal."""
    hands = np.empty((1, seats, BLOCK), np.int64)
    tries = deal(np.uint64(0), 0, int(BLOCK * limit / try_seconds), hands)
    return Dealer(deal, seats, tries * try_seconds / BLOCK) if tries > 0 else None


@kernel
def _deal_apart(
    table: NDArray[np.int64],
    starts: NDArray[np.int64],
    seed: Any,
    first_block: int,
    most_tries: int,
    hands: NDArray[np.int64],
) -> int:
    seats = hands.shape[1]
    drawn = np.empty((seats, BLOCK), np.int64)
    used = np.empty(BLOCK, np.int64)
    alive = np.empty(BLOCK, np.uint64)  # the tries with no clash so far, packed to the front
    tries = 0
    for block in range(len(hands)):
        state = stream(seed, first_block + block, HANDS)
        dealt = 0
        while dealt < BLOCK:
            count = max(BLOCK - dealt, 32)
            tries += count
            if tries > most_tries:
                return -1
            for lane in range(count):
                alive[lane], used[lane] = lane, 0
            for seat in range(seats):
                start, stop, kept = starts[seat], starts[seat + 1], np.uint64(0)
                for lane in range(count):
                    state += STEP
                    hand, attempt, taken = (
                        draw(table, start, stop, mix(state)),
                        alive[lane],
                        used[lane],
                    )
                    drawn[seat, attempt] = hand
                    alive[kept], used[kept] = attempt, taken | hand
                    kept += np.uint64(taken & hand == 0)
                count = int64(kept)
            count = min(count, BLOCK - dealt)
            for seat in range(seats):
                for lane in range(count):
                    hands[block, seat, np.uint64(dealt + lane)] = drawn[seat, alive[lane]]
            dealt += count
    return tries
