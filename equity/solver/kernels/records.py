"""What the kernels are given.

A *row* has a float for each hand of one player, in the order of one runout. *Reach* is a row of
the villain's weights, and a *value* is a row of what the hero's hands win against those weights,
in starting pots. A *block* is eight rows turned over, so that each hand has a register. Rows and
blocks lie in one array, the *room*.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

NO_CARD = 52
NO_STRENGTH = 0xFFFF
RAREST = 1e-5  # a smaller frequency in the average strategy counts as 0

# A player's hands on a runout go from the weakest up. Padding follows, with no card or strength.
# The last place is always padding, and stands for a hand that is missing.
HAND = np.dtype(
    [
        ("first", np.uint16),
        ("second", np.uint16),
        ("strength", np.uint16),  # before the river, all are equal
        ("twin", np.uint16),  # the place of the other player's hand of the same two cards
        ("before", np.uint16),  # the place of its mate before the last card came
        ("mate", np.uint16),  # the last of the hands that differ from it only by alike suits
        ("mates", np.uint16),  # how many those are
        ("combo", np.uint16),
    ]
)

RUNOUT = np.dtype(
    [
        ("street", np.int64),
        ("width", np.int64, 2),  # of each player's rows, a multiple of 8
        ("regrets", np.int64, 2),  # where each player's start
        ("strategies", np.int64, 2),
        ("next", np.int64, 2),  # the span of the runouts that have one more card
        ("chance", np.float32),  # of its last card, or of one that is alike, given two hands
        ("has_mates", np.int32),
    ]
)

# The kinds of step: two for the villain's decisions, two for the hero's, and four for blocks.
SPLIT, LOCK_REACH, CHOOSE, LOCK_VALUES, ENTER, HAND_ON, SETTLE, LEAVE = range(8)

STEP = np.dtype(
    [
        ("kind", np.int32),
        ("block", np.int32),
        # A decision's first row in each table. A sweep has those of the hero's next decision.
        ("regrets", np.int32),
        ("strategies", np.int32),
        ("count", np.int32),  # of a decision's rows in the room
        ("operands", np.int32),  # where they start in `Program.rows` and `Program.factors`
    ]
)

# A room starts with a block of zeros, a row that nobody reads, three blocks for the sweep, and the
# first decision's reach. It ends with a register for each card.
NOTHING, SPARE, TWINS, POTS, SETTLED, FIRST_REACH = 0, 8, 9, 17, 25, 33
BY_CARD = 8 * (NO_CARD + 1)

# What a walk does at the hero's decisions. All but the first play against the average strategy.
LEARN, FOLLOW, EXPLOIT, ADOPT = range(4)


class Tables(NamedTuple):
    runouts: NDArray[Any]
    hands: NDArray[Any]  # [runout, player, place]
    regrets: NDArray[np.float32]  # a row for each action, by runout and player
    strategies: NDArray[np.float32]  # sums of frequencies. A first action has what the rest leave
    locked: NDArray[np.int64]  # [lock]: its place in `regrets`, which rises, and in `locks`
    locks: NDArray[np.float32]  # for each, a row of frequencies by [action chosen, action taken]


class Program(NamedTuple):
    """The steps that walk a tree on any runout, for either player as the hero."""

    steps: NDArray[Any]
    rows: NDArray[np.int64]  # places in the room
    factors: NDArray[np.float32]
    spans: NDArray[np.int64]  # [hero, street]: its first step, its first after the deal, its end


class Job(NamedTuple):
    """One walk. The kernel takes it as a row of floats."""

    hero: int
    mode: int
    weight: float = 1.0  # of all the strategies in the sums or, in learning, of the one added
    gains: float = 0.0  # the share of each positive regret that is kept
    losses: float = 0.0


class Rooms(NamedTuple):
    """The working memory of a walk."""

    rooms: NDArray[np.float32]  # [thread, place]
    reaches: NDArray[np.float32]  # [player, hand], at the first decision
    dealt: NDArray[np.float32]  # blocks for the next street: the reach, then each card's values
    later: NDArray[np.float32]  # [thread, 2, place]: the reach and the values of the street after
    tickets: NDArray[np.int64]  # how many of the next cards the threads have taken
