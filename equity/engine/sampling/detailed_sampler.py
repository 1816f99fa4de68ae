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
from equity.engine.threads import Work
from evaluator.compiler.jit import kernel


@kernel
def _deal_runouts(
    deals: NDArray[np.int64], live: int, missing: int, seed: Any, first_block: int
) -> None:
    for block in range(deals.shape[1] // BLOCK):
        state = stream(seed, first_block + block, BOARDS)
        for deal in range(block * BLOCK, (block + 1) * BLOCK):
            free = live
            for seat in range(len(deals) - 1):
                free &= ~deals[seat, deal]
            deals[-1, deal], state = any_cards(free, missing, state)


def sample_details(request: Request, work: Work, recorder: Recorder) -> tuple[list[Details], int]:
    """Each seat's tables, and the deals. `request` has a seed."""
    spot, seed = recorder.spot, request.seed or 0
    ranged = [seat for seat, player in enumerate(spot.players) if not isinstance(player, int)]
    dealer = choose_dealer([recorder.seats[seat] for seat in ranged], spot.live) if ranged else None
    known = np.array([player if isinstance(player, int) else 0 for player in [*spot.players, 0]])
    tables = recorder.blank_tables()

    def play(blocks: slice) -> list[Details]:
        deals = np.repeat(known[:, None], (blocks.stop - blocks.start) * BLOCK, axis=1)
        if dealer:
            deals[ranged] = dealer.deal(seed, blocks).swapaxes(0, 1).reshape(len(ranged), -1)
        _deal_runouts(deals, spot.live, spot.to_come, np.uint64(seed), blocks.start)
        return recorder.record(deals, np.ones(deals.shape[1]))

    def error(blocks: int) -> float:
        return max(float(std_errors(table.by_category.sum(axis=0))) for table in tables)

    seconds = BLOCK * (recorder.seconds_each + (dealer.seconds if dealer else 0))
    blocks = sample_until(request, BLOCK, seconds, work, play, partial(add_details, tables), error)
    return tables, blocks * BLOCK
