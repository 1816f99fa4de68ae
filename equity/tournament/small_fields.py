"""Malmuth-Harville, exactly: each place goes to one of those left, in proportion to the stacks."""

import numpy as np

from equity.tournament.field import Floats
from evaluator.compiler.bits import count_bits, lowest_bit
from evaluator.compiler.buffers import empty, zeros
from evaluator.compiler.jit import kernel

MOST_EXACT = 20  # players with chips


@kernel
def count_places(stacks: Floats, prizes: Floats) -> Floats:
    """The mean prizes, for each row of stacks. One who has no chips gets nothing here.

    The order in which the best places went is no matter to the next place, so it is enough to know
    the chance of each set of players being the ones left.
    """
    values = zeros(stacks.shape, np.float64)
    seats = empty(stacks.shape[1], np.int64)
    for row in range(len(stacks)):
        players = 0
        for seat in range(stacks.shape[1]):
            seats[players] = seat
            players += stacks[row, seat] > 0
        chances = zeros(1 << players, np.float64)
        chances[-1] = 1
        for left in range(len(chances) - 1, 0, -1):
            prize = prizes[players - count_bits(left)]
            if not prize:  # nor has any later place one
                continue
            chips, rest = 0.0, left
            while rest:
                chips += stacks[row, seats[lowest_bit(rest)]]
                rest &= rest - 1
            per_chip, rest = chances[left] / chips, left
            while rest:
                player = lowest_bit(rest)
                chance = per_chip * stacks[row, seats[player]]
                values[row, seats[player]] += chance * prize
                chances[left ^ 1 << player] += chance
                rest &= rest - 1
    return values
