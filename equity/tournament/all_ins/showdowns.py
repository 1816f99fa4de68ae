"""What a showdown pays a seat, for each of its starting hands against the others' ranges.

Against one range that is exact. Against several, the odds of losing to each add up, and a fitted
factor corrects the sum: a hand that beats one of them has often made enough to beat the rest.
"""

from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from equity.engine import starting_matchups
from equity.ranges.starting_hands import COMBOS_IN
from equity.tournament.all_ins.endings import BEATS, LOSES, TIES, Leaves
from equity.tournament.field import Floats
from evaluator.compiler.floats import dot
from evaluator.compiler.jit import inline, step

Rows: TypeAlias = NDArray[np.float32]  # the last axis is the starting hand

HANDS = len(COMBOS_IN)
PADDED = 176  # the 169 hands, filled out to whole vectors of 16
FACTORS_FILE = Path(__file__).with_name("multiway.npy")
MOST_PLAYERS = 10
# A node's rows, which describe the range that goes in there. The first four are by the hand that
# meets it: the chance that it does go in, and then the chances and the odds of the showdown.
CHANCE, WINS, SPLITS, ODDS, SHARES, RANGE_ROWS = range(6)
_RAREST = 1e-4  # no ending is ruled out, so that each has a weight in a mean


def padded(figures: Floats) -> Rows:
    """The last hand is repeated, so that the spare lanes hold ordinary numbers."""
    rows = np.empty((*figures.shape[:-1], PADDED), np.float32)
    rows[..., :HANDS], rows[..., HANDS:] = figures, figures[..., -1:]
    return rows


@cache
def matchups() -> Rows:
    """For each hand, rows with every hand's chance to meet it, to lose to it, and to tie it."""
    met, won, tied = starting_matchups()
    rows = np.stack([met, won, tied], axis=1) / met[0].sum()
    return padded(rows * COMBOS_IN[:, None, None] / COMBOS_IN).reshape(HANDS, -1)


def growth(opponents: Any) -> Floats:
    """The two ways in which a factor grows from 1 with the number of opponents."""
    return np.stack([1 - 1 / opponents, np.log(opponents)], axis=-1)


@cache
def factors() -> Rows:
    """By the number of opponents: a factor, and its rise with the chance to beat one of them."""
    weights = growth(np.arange(MOST_PLAYERS).clip(1))
    found = np.einsum("og,hpg->oph", weights, np.load(FACTORS_FILE))
    found[:, 0] += 1
    return padded(found)


@inline
def _chance_of_each(digits: Floats, size: int, base: int, chances: Floats) -> int:
    """The endings' chances, and their number. The digits are taken to be independent."""
    chances[0], count = 1.0, 1
    for place in range(size - 1):
        for digit in range(base - 1, -1, -1):
            for at in range(count):
                chances[digit * count + at] = chances[at] * digits[place, digit]
        count *= base
    return count


@step
def _heads_up(place: int, own: Rows, other: Rows, pay: Rows, digits: Floats, values: Rows) -> None:
    win, lose = (pay[LOSES], pay[BEATS]) if place else (pay[BEATS], pay[LOSES])
    to_lose, to_tie, wins, splits = lose - win, pay[TIES] - win, other[WINS], other[SPLITS]
    for hand in range(PADDED):
        values[hand] = win + wins[hand] * to_lose + splits[hand] * to_tie
    if not place:
        lost, tied = dot(own[SHARES], wins, PADDED), dot(own[SHARES], splits, PADDED)
        digits[0, LOSES], digits[0, BEATS], digits[0, TIES] = lost, 1 - lost - tied, tied


@inline
def _by_first_pot(place: int, size: int, chances: Floats, pay: Rows, means: Floats) -> None:
    """A player's mean pay by the first pot that it wins. At `place + 1` it wins none."""
    sums, weights = means[0], means[1]
    for first in range(place + 2):
        sums[first] = weights[first] = 0
    for ending in range(1 << size - 1):
        first = place + 1
        if place == size - 1 or ending >> place & 1:
            first = place
            while first and not ending >> first - 1 & 1:
                first -= 1
        sums[first] += chances[ending] * pay[ending]
        weights[first] += chances[ending]
    for first in range(place + 2):
        sums[first] /= max(weights[first], 1e-300)


@step
def _multiway(
    place: int, nodes: Any, ranges: Rows, factors: Rows, means: Floats, spare: Rows, values: Rows
) -> float:
    """Returns the chance that the player's own range beats all the deeper ones."""
    size, odds, best, beats = len(nodes), spare[0], spare[1], 1.0
    is_last = place == size - 1
    least = np.float32(means[place + 1 - is_last])
    for hand in range(PADDED):
        odds[hand], values[hand] = 0, least
    for first in range(size - 1, -1, -1):
        if first != place:
            more = ranges[nodes[first], ODDS]
            for hand in range(PADDED):
                odds[hand] += more[hand]
        if first > place - is_last:
            continue
        count, rise = np.float32(size - 1 - first), np.float32(means[first] - means[first + 1])
        flat, slope = factors[size - 1 - first, 0], factors[size - 1 - first, 1]
        for hand in range(PADDED):
            both = count + odds[hand]  # `count / both` is the mean chance of beating one
            factor = max(flat[hand] * both + slope[hand] * count, both * np.float32(0.1))
            best[hand] = both / (both + odds[hand] * factor)
            values[hand] += rise * best[hand]
        if first == place:
            beats = dot(ranges[nodes[place], SHARES], best, PADDED)
    return beats


@step
def value_leaves(
    seat: int, leaves: Leaves, pays: Rows, ranges: Rows, factors: Rows, room: Any, values: Rows
) -> None:
    """Fill in a seat's values, given what each ending pays it.

    The chance of its own digit in each leaf is brought up to date, and the others' are used.
    """
    every_digit, chances, means, spare = room
    for leaf in range(len(leaves.sizes)):
        size, place, digits = leaves.sizes[leaf], -1, every_digit[leaf]
        nodes, pay = leaves.nodes[leaf, :size], pays[leaves.firsts[leaf] :]
        for at in range(size):
            place = at if leaves.seats[leaf, at] == seat else place
        if size == 2 and place >= 0:
            own, other = ranges[nodes[place]], ranges[nodes[1 - place]]
            _heads_up(place, own, other, pay, digits, values[leaf])
            continue
        count = _chance_of_each(digits, size, leaves.digits[leaf], chances)
        if size > 2 and place >= 0:
            _by_first_pot(place, size, chances, pay, means)
            beats = _multiway(place, nodes, ranges, factors, means[0], spare, values[leaf])
            beats = min(max(beats, _RAREST), 1 - _RAREST)
            digits[place, LOSES], digits[place, BEATS] = 1 - beats, beats
            continue
        mean = 0.0
        for ending in range(count):
            mean += chances[ending] * pay[ending]
        for hand in range(PADDED):
            values[leaf, hand] = mean
