"""Known hands without a `Spot`, for jobs that have checked their own cards. All are masks."""

from collections.abc import Sequence
from math import comb

import numpy as np
from numpy.typing import NDArray

from equity.engine.exact.known_hands import count_known, count_runouts
from equity.engine.tallies import Share, name_tally
from evaluator.games import Game

_CHOOSE = np.array([[comb(cards, dealt) for dealt in range(6)] for cards in range(53)])
_UNOPPOSED = Share(1.0, 0.0, 1.0, 1.0, 0.0)


def share_pots(
    game: Game, hands: Sequence[int], board: int, pots: Sequence[Sequence[int]]
) -> list[list[Share[float]]]:
    """For each pot, given as its seats, their shares. The other seats' cards are dead to it."""
    live = game.deck ^ board ^ sum(hands)

    def share(seats: Sequence[int]) -> list[Share[float]]:
        tally, weight, _, _ = count_known(game, [hands[seat] for seat in seats], board, live)
        return [name_tally(row, weight) for row in tally]

    return [share(seats) if len(seats) > 1 else [_UNOPPOSED] for seats in pots]


def share_many(
    game: Game,
    hands: Sequence[NDArray[np.int64]],
    board: NDArray[np.int64],
    live: NDArray[np.int64],
) -> tuple[list[Share[NDArray[np.float64]]], NDArray[np.int64]]:
    """Each seat's shares of many spots, and their runouts. `live` holds the cards left to deal."""
    tallies = count_runouts(game.rules, np.column_stack([board, live, *hands]))
    runouts = _CHOOSE[np.bitwise_count(live), game.board_cards - np.bitwise_count(board)]
    return [name_tally(row, runouts) for row in tallies.transpose(1, 2, 0)], runouts
