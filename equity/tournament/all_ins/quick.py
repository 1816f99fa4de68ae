"""Solve a table in a millisecond or two, as a review must: by estimates, with few callers."""

import numpy as np

from equity.ranges.starting_hands import DEALT
from equity.tournament.all_ins.equilibrium import Effort, Game, Play
from equity.tournament.all_ins.table import Table

_TOLERANCE, _ROUNDS = 2e-3, 24
_WORK = 500  # nodes times rounds: a small table gets more rounds, which cost next to nothing
_USUAL_MOST, _CROWDED = 3, 0.04  # more may go in if so many do this often, with seats yet to act


def solve_quickly(table: Table) -> tuple[Game, Play]:
    """For the first seat's choice and the answers to it. Crowded pots count if they are likely."""
    most = _USUAL_MOST
    while True:
        # In chips a fold is worth the same whatever follows it.
        game = Game(table, most, 0 if table.payout.is_like_chips else most - 1)
        tree = game.tree
        rounds = max(_ROUNDS, _WORK // len(tree.seats))
        play = game.solve(Effort(_TOLERANCE, rounds, 3 * rounds))
        leaves = slice(len(tree.seats), None)
        is_played = (tree.masks[leaves] >> table.order[0] & 1).astype(np.bool_)
        chances = play.reach[leaves] @ DEALT
        if chances @ (is_played & tree.is_cut) <= _CROWDED * (chances @ is_played):
            return game, play
        most += 2
