"""The details of any spot, from a sample of whole deals."""

from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.engine.details import BATCHES, Details, add_details, join_batches, std_errors
from equity.engine.recording import Recorder
from equity.engine.request import Request
from equity.engine.sampling.dealer import choose_dealer
from equity.engine.sampling.random_numbers import BLOCK, BOARDS, any_cards, stream
from equity.engine.sampling.stopping import FIRST_LOOK, is_long, sample_until
from equity.engine.seats import AnySeat
from equity.engine.threads import TASK_SECONDS, Work
from equity.spot.spot import Spot
from evaluator.compiler.jit import kernel

_MOST_IN_BATCHES = 50_000  # hands told apart, which take 3.6 kB each
_TASK_BLOCKS = 32  # in each task of a sample whose errors are measured between batches
_LONG = 16  # `is_long` with groups of so many deals asks for enough trials to fill every batch


@kernel
def _deal_runouts(
    deals: NDArray[np.int64], live: int, parts: NDArray[np.int64], seed: Any, first_block: int
) -> None:
    seats = len(deals) - len(parts)
    for block in range(deals.shape[1] // BLOCK):
        state = stream(seed, first_block + block, BOARDS)
        for deal in range(block * BLOCK, (block + 1) * BLOCK):
            free = live
            for row in range(len(deals)):
                if row >= seats:
                    deals[row, deal], state = any_cards(free, parts[row - seats], state)
                free &= ~deals[row, deal]


class Deals:
    """A source of whole deals. Each is a column: the seats' hands, then the spot's `parts`."""

    def __init__(self, spot: Spot, seats: list[AnySeat], seed: int) -> None:
        self.spot, self.seed, ranged = spot, seed, spot.ranged
        self.dealer = choose_dealer([seats[seat] for seat in ranged], spot.live) if ranged else None
        self.parts = np.array(spot.parts)
        known = [held if isinstance(held, int) else 0 for held in spot.players]
        self.known = np.array(known + [0] * len(self.parts))

    def draw(self, blocks: slice) -> NDArray[np.int64]:
        spot = self.spot
        deals = np.repeat(self.known[:, None], (blocks.stop - blocks.start) * BLOCK, axis=1)
        if self.dealer:
            hands = self.dealer.deal(self.seed, blocks)
            deals[spot.ranged] = hands.swapaxes(0, 1).reshape(len(spot.ranged), -1)
        _deal_runouts(deals, spot.live, self.parts, np.uint64(self.seed), blocks.start)
        return deals


def sample_details(request: Request, work: Work, recorder: Recorder) -> tuple[list[Details], int]:
    """Each seat's tables, and the deals. `request` has a seed."""
    source = Deals(recorder.spot, recorder.seats, request.seed or 0)
    dealer, listed = source.dealer, sum(seat.size for seat in recorder.told_apart)
    seconds = BLOCK * (recorder.seconds_each + (dealer.seconds if dealer else 0))
    seconds = min(seconds, TASK_SECONDS * BLOCK * 2 / (listed + 1))  # each task has its own tables
    count, first_look = 1, FIRST_LOOK
    # A chain's closely spaced deals are far cheaper than independent ones.
    close = dealer.by_blocks if dealer and listed <= _MOST_IN_BATCHES else None
    if dealer and close and close.seconds < dealer.seconds and is_long(request, _LONG):
        source.dealer, seconds = close, TASK_SECONDS / _TASK_BLOCKS
        count, first_look = BATCHES, BATCHES * _TASK_BLOCKS
    batches = [recorder.blank_tables() for _ in range(count)]
    in_turn, seats = cycle(batches), list(zip(*batches, strict=True))

    def play(blocks: slice) -> list[Details]:
        deals = source.draw(blocks)
        return recorder.record(deals, np.ones(deals.shape[1]))

    def add(more: list[Details]) -> None:
        add_details(next(in_turn), more)

    def error(blocks: int) -> float:
        wholes = ([table.by_category.sum(axis=0) for table in seat] for seat in seats)
        return max(float(std_errors(join_batches(whole))) for whole in wholes)

    blocks = sample_until(request, BLOCK, seconds, work, play, add, error, first_look)
    tables = (zip(*seat, strict=True) for seat in seats)
    return [Details(hands[0], *map(join_batches, sums)) for hands, *sums in tables], blocks * BLOCK
