"""Each choice's gain over folding, and the equilibrium by predictive regret matching.

A seat sees the others' ranges less its own two cards, and otherwise takes them to be independent.
A *strategy* has a row for each node: each starting hand's chance of going all-in there.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.ranges.starting_hands import DEALT
from equity.tournament.all_ins.endings import Leaves
from equity.tournament.all_ins.showdowns import (
    CHANCE,
    HANDS,
    MOST_PLAYERS,
    ODDS,
    PADDED,
    RANGE_ROWS,
    SHARES,
    SPLITS,
    WINS,
    Rows,
    value_leaves,
)
from equity.tournament.all_ins.tree import Ints
from evaluator.compiler.bits import int64
from evaluator.compiler.buffers import empty, zeros
from evaluator.compiler.floats import dot
from evaluator.compiler.jit import allocating, inline, kernel, step

NOW, MEAN, PLAYING, FOLDING = range(4)  # the planes of what is learnt
_MET, _WON, _TIED, _ADDED = (at * PADDED for at in range(4))  # the parts of a row of sums
_ACES = _ROOT = 0
_FRESH_EVERY = 32  # rounds, after which the sums are made again so that rounding cannot build up
_ZERO, _HALF, _ONE = np.float32(0), np.float32(0.5), np.float32(1)
_TREMBLE = np.float32(1e-3)  # the least chance of a branch, so that it still gets an answer
_DEALT = np.append(DEALT, [0] * (PADDED - HANDS)).astype(np.float32)
_COUNTED = np.sign(_DEALT)


class Contest(NamedTuple):
    seats: Ints  # these three are the tree's
    after: Ints
    turns: Ints
    leaves: Leaves
    payoffs: Rows  # by [seat, ending]
    forced: NDArray[np.bool_]  # the nodes with no choice
    held: Rows  # by seat: the range that it starts with, whose largest weight is 1
    corrections: Rows  # by node: what real deals add to its gains
    matchups: Rows
    factors: Rows


class Weighed(NamedTuple):
    """What a strategy leads to. It starts as zeros."""

    gains: Rows  # by node
    reach: Rows  # by point: its chance, given a hand that has not acted
    means: Rows  # by [what was asked, the first seat folds or goes in], given that seat's hand


class _Work(NamedTuple):
    sums: Rows  # by node: its range's rows of the matchups, and the weights that they are for
    ranges: Rows
    met: Rows  # by seat: the chance of meeting the range that it starts with
    values: Rows  # by point, for one seat at a time
    reach: Rows
    room: Any


@allocating
def _prepare(contest: Contest, strategy: Rows) -> _Work:
    nodes, leaves, seats = len(contest.seats), len(contest.leaves.sizes), len(contest.held)
    digits, chances = np.full((leaves, seats, 3), 0.5), empty(1 << MOST_PLAYERS, np.float64)
    work = _Work(
        zeros((nodes, 4 * PADDED), np.float32),
        empty((nodes, RANGE_ROWS, PADDED), np.float32),
        zeros((seats, PADDED), np.float32),
        empty((nodes + leaves, PADDED), np.float32),
        empty((nodes + leaves, PADDED), np.float32),
        (digits, chances, empty((2, seats + 1), np.float64), empty((2, PADDED), np.float32)),
    )
    _fill(contest, work, strategy)
    return work


@step
def _fill(contest: Contest, work: _Work, strategy: Rows) -> None:
    for hand in range(PADDED):
        work.reach[_ROOT, hand] = 1
    for seat in range(len(contest.held)):
        for hand in range(HANDS):
            _add(contest.held[seat, hand], contest.matchups[hand], work.met[seat])
    for node in range(len(strategy)):
        _follow(contest, work, node, strategy[node])
    for turn in range(len(contest.turns) - 1):  # each seat fills in its digits
        _take_turn(contest, work, turn)


@inline
def _add(weight: Any, row: Rows, total: Rows) -> None:
    for at in range(len(total)):
        total[at] += weight * row[at]


@step
def _follow(contest: Contest, work: _Work, node: int, playing: Rows) -> None:
    """Bring a node's range up to date, and the reach of what follows. Few hands change at once."""
    seat, sums, rows = contest.seats[node], work.sums[node], work.ranges[node]
    held, added, aces = contest.held[seat], sums[_ADDED:], contest.matchups[_ACES]
    for hand in range(HANDS):
        weight = playing[hand] * held[hand]
        if weight != added[hand]:
            _add(weight - added[hand], contest.matchups[hand], sums[:_ADDED])
            added[hand] = weight
    # An all-in that is never made is answered as aces. Loose calls of it could be its only flaw.
    lacking = max(_ONE - dot(added, _COUNTED, PADDED), _ZERO)
    whole = dot(added, _DEALT, PADDED) + lacking * _DEALT[_ACES]
    chances, wins, splits, met = rows[CHANCE], rows[WINS], rows[SPLITS], work.met[seat]
    for hand in range(PADDED):
        chances[hand] = sums[_MET + hand] / met[hand]
    for hand in range(PADDED):
        each = _ONE / (sums[_MET + hand] + lacking * aces[_MET + hand])
        wins[hand] = (sums[_WON + hand] + lacking * aces[_WON + hand]) * each
        splits[hand] = (sums[_TIED + hand] + lacking * aces[_TIED + hand]) * each
    for hand in range(PADDED):
        share = wins[hand] + _HALF * splits[hand]
        rows[ODDS, hand] = share / (_ONE - share)
    for hand in range(PADDED):
        rows[SHARES, hand] = added[hand] * _DEALT[hand] * (_ONE / whole)
    rows[SHARES, _ACES] += lacking * _DEALT[_ACES] / whole
    reach, folded, played = work.reach[node], contest.after[node, 0], contest.after[node, 1]
    for hand in range(PADDED):
        work.reach[folded, hand] = reach[hand] * max(_ONE - chances[hand], _TREMBLE)
    for hand in range(PADDED):
        work.reach[played, hand] = reach[hand] * max(chances[hand], _TREMBLE)


@step
def _look_ahead(contest: Contest, work: _Work, turn: int, payoffs: Rows) -> None:
    """The values of all later points, to the seat whose turn it is."""
    nodes, values, seat = len(contest.seats), work.values, contest.seats[contest.turns[turn]]
    value_leaves(
        seat, contest.leaves, payoffs, work.ranges, contest.factors, work.room, values[nodes:]
    )
    for node in range(nodes - 1, contest.turns[turn + 1] - 1, -1):
        folded, played = values[contest.after[node, 0]], values[contest.after[node, 1]]
        own, chances = values[node], work.ranges[node, CHANCE]
        for hand in range(PADDED):
            own[hand] = folded[hand] + chances[hand] * (played[hand] - folded[hand])


@step
def _take_turn(contest: Contest, work: _Work, turn: int) -> None:
    """Leave the gains of a seat's nodes in the place of their values."""
    _look_ahead(contest, work, turn, contest.payoffs[contest.seats[contest.turns[turn]]])
    for node in range(contest.turns[turn], contest.turns[turn + 1]):
        folded, played = work.values[contest.after[node, 0]], work.values[contest.after[node, 1]]
        gains, corrections = work.values[node], contest.corrections[node]
        for hand in range(PADDED):
            gains[hand] = played[hand] - folded[hand] + corrections[hand]


@inline
def _adapt(gains: Rows, reach: Rows, playing: Rows, folding: Rows, chances: Rows) -> None:
    """Add to the regrets of not playing and of not folding, and expect the same gains again."""
    for hand in range(PADDED):
        gain, chance = gains[hand] * reach[hand], chances[hand]
        to_play, to_fold = (_ONE - chance) * gain, -chance * gain
        play, fold = max(playing[hand] + to_play, _ZERO), max(folding[hand] + to_fold, _ZERO)
        playing[hand], folding[hand] = play, fold
        play, fold = max(play + to_play, _ZERO), max(fold + to_fold, _ZERO)
        chances[hand] = play / (play + fold) if play + fold > _ZERO else chance


@step
def _play_round(contest: Contest, work: _Work, learnt: Rows, weight: Any, by_reach: bool) -> None:
    now, mean, playing, folding = learnt[NOW], learnt[MEAN], learnt[PLAYING], learnt[FOLDING]
    for turn in range(len(contest.turns) - 1):
        _take_turn(contest, work, turn)
        for node in range(contest.turns[turn], contest.turns[turn + 1]):
            if not contest.forced[node]:
                gains, reach = work.values[node], work.reach[node if by_reach else _ROOT]
                _adapt(gains, reach, playing[node], folding[node], now[node])
            _follow(contest, work, node, now[node])
            for hand in range(PADDED):
                mean[node, hand] += (now[node, hand] - mean[node, hand]) * weight


@kernel
def play_rounds(contest: Contest, learnt: Rows, first: int, rounds: int, by_reach: bool) -> None:
    """`learnt` holds the strategy now, its mean with late rounds weighing most, and two regrets.

    Regrets `by_reach` are sure to converge for two seats. Without it, rare choices learn as fast.
    """
    for start in range(first, first + rounds, _FRESH_EVERY):
        work = _prepare(contest, learnt[NOW])
        for played in range(start, min(start + _FRESH_EVERY, first + rounds)):
            _play_round(contest, work, learnt, np.float32(5 / (played + 5)), by_reach)


@kernel
def weigh(contest: Contest, strategy: Rows, asked: Rows, found: Weighed) -> None:
    """`asked` has rows of payoffs by ending, whose means are wanted. With none, the gains are."""
    work = _prepare(contest, strategy)
    for turn in range(0 if len(asked) else len(contest.turns) - 1):
        _take_turn(contest, work, turn)
        for node in range(contest.turns[turn], contest.turns[turn + 1]):
            _add(_ONE, work.values[node], found.gains[node])
    for point in range(len(work.reach)):
        _add(_ONE, work.reach[point], found.reach[point])
    for row in range(len(asked)):
        _look_ahead(contest, work, int64(0), asked[row])
        for choice in range(2):
            _add(_ONE, work.values[contest.after[_ROOT, choice]], found.means[row, choice])
