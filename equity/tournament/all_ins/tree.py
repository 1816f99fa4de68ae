"""The choices that the seats can come to, and the sets of them that can end up all-in.

A set of seats is a mask. A *point* is a node, or after all the nodes a leaf.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]


class Tree(NamedTuple):
    """Nodes are in the order of play."""

    seats: Ints  # by node: who acts
    chosen: Ints  # by node: how many have chosen to go in
    masks: Ints  # by point: who is all-in
    after: Ints  # by [node, it folds or goes in]: the next point. They are one if it cannot fold
    turns: Ints  # where each seat's nodes start, and then their number
    players: Ints  # by [leaf, seat]: the node at which it went in, or -1
    rivals: NDArray[np.bool_]  # by [node, seat]: whether it is in, or has yet to act
    is_cut: NDArray[np.bool_]  # by leaf: whether a seat was given no choice on the way


@lru_cache(maxsize=256)
def grow(seats: int, order: tuple[int, ...], all_in: int, most: int, most_after_fold: int) -> Tree:
    """`order` has the seats that act, of which `all_in` already are.

    Once the `most` have chosen to go in, the rest fold. The last seat wins if no other is in.
    """
    last, cut = len(order) - 1, set()

    def must_play(turn: int, mask: int) -> bool:
        return bool(all_in >> order[turn] & 1) or (turn == last and not mask)

    def point(turn: int, mask: int) -> tuple[int, int]:
        room = most if not turn or mask >> order[0] & 1 else most_after_fold
        while turn <= last and (mask & ~all_in).bit_count() >= room and not must_play(turn, mask):
            cut.add(mask | all_in)
            turn += 1
        return turn, mask

    branches, waiting = {}, [(0, 0)]
    for turn, mask in waiting:
        if turn <= last:
            played = point(turn + 1, mask | 1 << order[turn])
            folded = played if must_play(turn, mask) else point(turn + 1, mask)
            branches[turn, mask] = folded, played
            waiting += {folded, played}
    points, count = sorted(waiting), len(branches)
    places, leaves = {one: at for at, one in enumerate(points)}, points[count:]
    players, rivals = np.full((len(leaves), seats), -1), np.zeros((count, seats), np.bool_)
    for turn, seat in enumerate(order):
        before = sum(1 << earlier for earlier in order[:turn])
        players[:, seat] = [places[turn, m & before] if m >> seat & 1 else -1 for _, m in leaves]
        rivals[:, seat] = [turn > now or mask >> seat & 1 for now, mask in points[:count]]
    turns = [turn for turn, _ in points[:count]]
    return Tree(
        np.array(order)[turns],
        np.array([(mask & ~all_in).bit_count() for _, mask in points[:count]]),
        np.array([mask for _, mask in points]),
        np.array([[places[one] for one in branches[node]] for node in points[:count]]),
        np.searchsorted(turns, range(last + 2)),
        players,
        rivals,
        np.array([mask in cut for _, mask in leaves]),
    )
