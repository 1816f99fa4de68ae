"""Two Hold'em ranges before the flop, with dead cards.

The matchup table counts every board, so sweep the boards that hold a dead card and take them away.
One dead card is on a tenth of the boards.
"""

from math import comb

import numpy as np

from equity.engine.exact.matchups.method import look_up
from equity.engine.exact.sweep.method import Sweep
from equity.engine.seats import Seats, listed
from equity.engine.tallies import Totals, heads_up_totals
from equity.engine.threads import Work
from equity.spot.spot import Spot
from evaluator.cards import to_mask
from evaluator.games import GAMES
from evaluator.masks import subsets

_MOST_DEAD = 6  # half of all boards hold one of six cards, so with more this saves nothing
_NOISE = 1e-13  # of the table's figure: what rounding can leave of an outcome that cannot happen


class MatchupsLessDead:
    def __init__(self, spot: Spot, seats: Seats) -> None:
        self.spot, self.sweep = spot, Sweep(spot, seats)
        live, dead = spot.live.bit_count(), len(spot.dead)
        self.seconds = self.sweep.seconds_for(comb(live + dead, 5) - comb(live, 5))

    @staticmethod
    def covers(spot: Spot, seats: Seats) -> bool:
        is_heads_up = spot.game is GAMES["holdem"] and len(seats) == 2 and not spot.board
        return is_heads_up and spot.has_one_board and 0 < len(spot.dead) <= _MOST_DEAD

    def totals(self, work: Work) -> Totals:
        live, dead = self.spot.live, self.spot.dead
        boards = [subsets(live | to_mask(dead[:at]), 4) | 1 << card for at, card in enumerate(dead)]
        unwanted, pairs = self.sweep.count(np.concatenate(boards), work)
        order = -1 if self.sweep.hero else 1
        every = look_up(*map(listed, self.sweep.seats[::order]))[0].sum(axis=0)
        left = np.where(every - unwanted > every * _NOISE, every - unwanted, 0.0)
        return heads_up_totals(left.tolist()[::order], pairs * self.spot.runouts)
