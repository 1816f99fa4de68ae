"""Every way that each set of all-in players can divide the main and side pots.

Put a leaf's players in order of their stakes, the shortest first. Each but the last either loses to
a deeper one, beats them all, or ties the best of them. That decides every pot, so an *ending* is a
number with such a digit for each, and the shortest player's is the lowest.
"""

from typing import NamedTuple

import numpy as np

from equity.betting.rake import Rake
from equity.tournament.all_ins.posted import Posted
from equity.tournament.all_ins.tree import Ints, Tree
from equity.tournament.field import Floats
from evaluator.compiler.bits import count_bits
from evaluator.compiler.buffers import empty, zeros
from evaluator.compiler.jit import inline, kernel

LOSES, BEATS, TIES = range(3)


class Leaves(NamedTuple):
    nodes: Ints  # by [leaf, place from the shortest]: where each player went in
    seats: Ints  # and their seats
    sizes: Ints
    digits: Ints  # 3, or 2 where a tie counts as half a win
    firsts: Ints  # where each one's endings start, and then their number

    @staticmethod
    def of(tree: Tree, posted: Posted, most_with_ties: int) -> "Leaves":
        is_in = tree.players >= 0
        seats = np.where(is_in, posted.limits, np.inf).argsort(axis=1, kind="stable")
        sizes = is_in.sum(axis=1)
        digits = np.where(sizes <= most_with_ties, 3, 2)
        firsts = np.append(0, (digits ** (sizes - 1)).cumsum())
        return Leaves(np.take_along_axis(tree.players, seats, 1), seats, sizes, digits, firsts)

    def settle(self, posted: Posted, bounties: Floats, rake: Rake) -> Floats:
        """Each seat's stack, and the bounties that it has won, both by [ending, seat]."""
        cap = np.inf if rake.cap is None else rake.cap
        return _settle(self, posted, bounties, float(rake.share), float(cap))


@inline
def _share_out(amount: float, winners: int, among: Floats) -> None:
    each = amount / count_bits(winners)
    for seat in range(len(among)):
        among[seat] += each * (winners >> seat & 1)


@inline
def _make_pots(posted: Posted, stakes: Floats, players: Ints, pots: Floats) -> None:
    """The pot that each player is the shortest in. It is empty if the one before is as short."""
    below = 0.0
    for place in range(len(players)):
        level, upto = posted.limits[players[place]], posted.dead
        for stake in stakes:
            upto += stake if level == posted.limits[players[-1]] else min(stake, level)
        pots[place], below = upto - below, upto


@kernel
def _settle(leaves: Leaves, posted: Posted, bounties: Floats, rake: float, cap: float) -> Floats:
    seats, limits = len(posted.limits), posted.limits
    found = zeros((2, leaves.firsts[-1], seats), np.float64)
    stakes, pots = empty(seats, np.float64), empty(seats, np.float64)
    for leaf in range(len(leaves.sizes)):
        size, digits, first = leaves.sizes[leaf], leaves.digits[leaf], leaves.firsts[leaf]
        players, count = leaves.seats[leaf, :size], leaves.firsts[leaf + 1] - first
        for seat in range(seats):
            stakes[seat] = posted.staked[seat]
        for seat in players:
            stakes[seat] = limits[seat]
        _make_pots(posted, stakes, players, pots)
        matched = pots[: size - 1].sum()
        for place in range(size - 1):
            pots[place] *= 1 - min(rake, cap / max(matched, 1e-300))
        for ending in range(count):
            stacks, won = found[0, first + ending], found[1, first + ending]
            for seat in range(seats):
                stacks[seat] = limits[seat] - stakes[seat] + posted.spare[seat]
            winners, unit, equals = 0, count, size
            for place in range(size - 1, -1, -1):
                digit = BEATS if place == size - 1 else ending // unit % digits
                if digit != LOSES:
                    winners = (winners if digit == TIES else 0) | 1 << players[place]
                unit //= digits
                if place and limits[players[place - 1]] == limits[players[place]]:
                    continue
                _share_out(pots[place], winners, stacks)
                for seat in players[place:equals]:  # this pot holds their last chips
                    if not stacks[seat]:
                        _share_out(bounties[seat], winners, won)
                equals = place
    return found
