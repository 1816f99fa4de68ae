"""The commonest questions, each in a single call of a kernel, with nothing listed beforehand.

They are known hands, any two Hold'em players before the flop, and after it two-card ranges that are
all narrow but for one. In stud and draw they are known hands with few cards to come.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from equity.engine import costs
from equity.engine.exact.enumeration.against_range import DEALT
from equity.engine.exact.enumeration.whole_spot import count_whole_spot
from equity.engine.exact.known_hands.counting import count_known
from equity.engine.exact.matchups.method import add_up, is_matchup, one_matchup, table_covers
from equity.engine.exact.stud_and_draw.finished_hands import count_known_draws
from equity.engine.tallies import ALL_WEIGHT, Totals
from equity.spot.spot import Spot
from evaluator.games import Game

_AT_ONCE = 2 * costs.SWEEP_START  # about what the least sweep costs, with the choice of it


def count_hands(game: Game, hands: Sequence[int], board: int, live: int) -> Totals:
    """Known hands, whose cards are all masks. `live` holds the cards left to deal."""
    if not board and len(hands) == 2 and table_covers(game, live + sum(hands)):
        return one_matchup(*hands)
    return count_known(game, hands, board, live)


def count_at_once(spot: Spot) -> tuple[list[int], Totals] | None:
    """How many hands each seat has, and the totals. None for any other spot, or with no deal."""
    players: list[Any] = spot.players
    ranged = spot.ranged
    if spot.draws or spot.second_board is not None:
        is_known = spot.draws and not ranged and not spot.to_come
        is_quick = is_known and costs.draws_at_once(spot.live.bit_count(), *spot.draws)
        return ([1] * len(players), count_known_draws(spot)) if is_quick else None
    if not ranged:
        return [1] * len(players), count_hands(spot.game, players, spot.shown, spot.live)
    if not (spot.game.two_card if spot.shown else is_matchup(spot)):
        return None
    seats, widest, most, deals, joined = players.copy(), 0, 0, 1, b""
    for seat in ranged:
        hands, seats[seat] = players[seat], 0
        deals, joined = deals * (size := len(hands)), joined + hands._bytes
        if size >= most:
            widest, most = seat, size
    if not spot.shown:
        totals = add_up(spot.live, sizes := np.array(seats, np.int64), np.frombuffer(joined))
        return (sizes.tolist(), totals) if totals.deals else None
    if deals > most and deals // most * costs.meet(spot, most) * costs.NARROW_LANES > _AT_ONCE:
        return None
    sizes, every = np.array(seats, np.int64), np.frombuffer(joined)
    tally = count_whole_spot(spot.game.rules, spot.shown, spot.live, sizes, widest, every).tolist()
    overall = tally.pop()
    if not overall[DEALT]:
        return None
    return sizes.tolist(), Totals(tally, overall[ALL_WEIGHT], int(overall[DEALT]) * spot.runouts)
