"""Known hands, alone or against a range, without a `Spot`.

These are for jobs that have checked their own cards, which are all masks.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.engine.exact.deals import NO_PICKS, ONCE
from equity.engine.exact.enumeration.against_range import DEALT, count_against
from equity.engine.exact.known_hands.counting import count_before_flop, count_runouts
from equity.engine.exact.matchups.method import look_up, table_covers, tally_matchups
from equity.engine.exact.short_path import count_hands
from equity.engine.exact.stud_and_draw.finished_hands import count_many_draws
from equity.engine.seats import NO_HANDS, Seat, free_hands
from equity.engine.tallies import ALL_WEIGHT, COLUMNS, Share, heads_up_totals, name_tally
from equity.ranges import Range
from evaluator.games import Game
from evaluator.masks import CHOOSE

_UNOPPOSED = Share(1.0, 0.0, 1.0, 1.0, 0.0)


def share_pots(
    game: Game, hands: Sequence[int], board: int, pots: Sequence[Sequence[int]]
) -> list[list[Share[float]]]:
    """For each pot, given as its seats, their shares. The other seats' cards are dead to it."""
    live = game.deck ^ board ^ sum(hands)

    def share(seats: Sequence[int]) -> list[Share[float]]:
        held = [hands[seat] for seat in seats]
        totals = count_hands(game, held, board, live)
        return [name_tally(row, totals.weight) for row in totals.tally]

    return [share(seats) if len(seats) > 1 else [_UNOPPOSED] for seats in pots]


def share_many(
    game: Game,
    hands: Sequence[NDArray[np.int64]],
    board: NDArray[np.int64],
    live: NDArray[np.int64],
) -> tuple[list[Share[NDArray[np.float64]]], NDArray[np.int64]]:
    """Each seat's shares of many spots of one street, and their runouts.

    `live` holds the cards left to deal. In stud and draw, see `costs.draws_at_once`.
    """
    if not game.has_board:
        *tallies, overall = count_many_draws(game, hands, live).transpose(1, 2, 0)
        deals = overall[ALL_WEIGHT]
        return [name_tally(row, deals) for row in tallies], deals.astype(np.int64)
    spots, after_flop = np.column_stack([board, live, *hands]), int(board[0]).bit_count() >= 3
    # After the flop a spot is counted in less time than finding equal ones would take.
    counted = count_runouts(game.rules, spots) if after_flop else _before_the_flop(game, spots)
    runouts = CHOOSE[np.bitwise_count(live), game.board_cards - np.bitwise_count(board)]
    return [name_tally(row, runouts) for row in counted.transpose(1, 2, 0)], runouts


def _before_the_flop(game: Game, spots: NDArray[np.int64]) -> NDArray[np.int64]:
    hands = spots[:, 2:]
    tallies = np.empty((*hands.shape, COLUMNS), np.int64)
    in_table = table_covers(game, spots[:, 1:].sum(axis=1)) & (hands.shape[1] == 2)
    if in_table.any():
        tallies[in_table] = tally_matchups(hands[in_table])
    if len(others := spots[~in_table]):
        tallies[~in_table] = _once_each(
            lambda distinct: count_before_flop(game.rules, distinct), others
        )
    return tallies


def share_against(
    game: Game,
    hands: Sequence[NDArray[np.int64]],
    board: NDArray[np.int64],
    live: NDArray[np.int64],
    ranges: Sequence[Range | None],
    which: NDArray[np.integer],
) -> tuple[list[Share[NDArray[np.float64]]], NDArray[np.int64]]:
    """`share_many` with one more seat, which holds the two-card range `ranges[which]`.

    It takes the spots that `is_quick_against` allows. A spot has no deals if its range is None, or
    has no hand left.
    """
    seats = [free_hands(held, game.deck) if held else NO_HANDS for held in ranges]
    if not board[0]:
        return _from_table(hands[0], seats, which)
    starts = np.cumsum([0, *(seat.size for seat in seats)])
    masks, weights = map(np.concatenate, zip(*seats, strict=True))
    tallies = _once_each(
        lambda distinct: count_against(game.rules, distinct, masks, weights, NO_PICKS, ONCE),
        np.column_stack([board, live, starts[which], starts[which + 1], *hands]),
    )
    *rows, overall = tallies.transpose(1, 2, 0)
    left = np.bitwise_count(live) - game.hole_cards
    to_come = game.board_cards - np.bitwise_count(board)
    weight = np.where(overall[DEALT], overall[ALL_WEIGHT], np.nan)
    return _named(rows, weight), overall[DEALT].astype(np.int64) * CHOOSE[left, to_come]


def _from_table(
    hands: NDArray[np.int64], seats: list[Seat], which: NDArray[np.integer]
) -> tuple[list[Share[NDArray[np.float64]]], NDArray[np.int64]]:
    outcomes, deals = np.empty((len(hands), 3)), np.empty(len(hands), np.int64)
    for number, seat in enumerate(seats):
        rows = np.flatnonzero(which == number)
        outcomes[rows], deals[rows] = look_up(Seat(hands[rows], np.ones(len(rows))), seat)
    totals = heads_up_totals(list(outcomes.T), 0)
    return _named(totals.tally, np.where(deals, totals.weight, np.nan)), deals


def _named(tally: Any, weight: NDArray[np.float64]) -> list[Share[NDArray[np.float64]]]:
    """Each seat's share. It is capped, since weighted sums can round a hair past 1."""
    return [Share(*np.minimum(name_tally(row, weight), 1.0)) for row in tally]


def _once_each(
    count: Callable[[NDArray[np.int64]], NDArray[Any]], spots: NDArray[np.int64]
) -> NDArray[Any]:
    """Count equal spots once."""
    whole_rows = spots.view(f"V{spots[0].nbytes}").ravel()
    _, firsts, places = np.unique(whole_rows, return_index=True, return_inverse=True)
    return count(spots[firsts])[places]
