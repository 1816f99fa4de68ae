"""The details of any spot, from independent deals."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.engine.details import Details, add_details, std_errors
from equity.engine.recording import Recorder
from equity.engine.request import Request
from equity.engine.sampling.dealer import choose_dealer
from equity.engine.sampling.random_numbers import BLOCK, BOARDS, any_cards, stream
from equity.engine.sampling.stopping import sample_until
from equity.engine.seats import AnySeat
from equity.engine.threads import Work
from equity.spot.spot import Spot
from evaluator.compiler.jit import kernel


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
    tables, dealer = recorder.blank_tables(), source.dealer

    def play(blocks: slice) -> list[Details]:
        deals = source.draw(blocks)
        return recorder.record(deals, np.ones(deals.shape[1]))

    def error(blocks: int) -> float:
        return max(float(std_errors(table.by_category.sum(axis=0))) for table in tables)

    seconds = BLOCK * (recorder.seconds_each + (dealer.seconds if dealer else 0))
    blocks = sample_until(request, BLOCK, seconds, work, play, partial(add_details, tables), error)
    return tables, blocks * BLOCK
