"""The sweep's kernel for Omaha.

It goes down the villain's hands with a running total for every set of their cards. The weight that
a hand does not block is the whole, less the totals of its cards, plus those of its pairs, less
those of its triples, and so on.

In hi/lo, a scoop needs both halves at once. So the hands are halved by their lows, again and again,
and each half of the hero's meets the other half of the villain's. Within such a meeting all lows
compare alike, and only the highs are left to sweep.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.exact.sweep.sides import Side, Tables, twin_term, twin_weight
from equity.engine.pot import AHEAD, BEHIND, LEVEL
from evaluator.compiler.bits import int64, lowest_bit
from evaluator.compiler.buffers import empty
from evaluator.compiler.jit import allocating, by_rules, inline, kernel, step
from evaluator.compiler.lanes import WIDTH, Rows, store
from evaluator.compiler.subsets import add_to_subsets, alternating_sum
from evaluator.ranking import Ranking, category_of, kicker_key, rank_of
from evaluator.rules import NO_LOW, HiLoRules, Rules
from evaluator.scoring import has_low, score
from evaluator.scoring.board import Board, pack, spread_one_board
from evaluator.scoring.low import score_low

# The outcomes are the quarters of the pot that the hero misses. `by_runout` then has a column for
# each way that the lows can compare.
QUARTERS, COLUMNS = 5, 8
# A hand's key holds its rank, then its low's, and then its category.
_RANK_BITS, _LOW_BITS = 13, 7
_LOWLESS = 1 << _LOW_BITS - 1  # in place of a low's rank, so that the first halving parts these
_NEITHER = 3  # how the lows compare where there is none
_BLOCK = 256


class _Hands(NamedTuple):
    """One seat's hands on a river."""

    masks: NDArray[np.int64]
    keys: NDArray[np.uint32]
    ranked: NDArray[np.uint32]  # the numbers of those that can be dealt, best first
    spare: NDArray[np.uint32]  # before they are ranked; and after, those in groups by their lows
    ends: NDArray[np.uint32]  # of each group


class _Sums(NamedTuple):
    totals: NDArray[np.int64]  # for each set of cards
    better: NDArray[np.int64]  # for each of the hero's hands in turn: the weight that beats it
    no_worse: NDArray[np.int64]
    met: NDArray[np.int64]  # and all that it leaves, for a block of them


@allocating
def _blank_hands(masks: NDArray[np.int64]) -> _Hands:
    count = len(masks)
    rows = empty(count, np.uint32), empty(count, np.uint32), empty(count, np.uint32)
    return _Hands(masks, *rows, empty(1 << _RANK_BITS, np.uint32))


@inline
def _score(rules: Rules, board: Board, holes: Rows, count: int, strengths: Rows) -> None:
    for lane in range(0, count, WIDTH):
        major, minor = score(rules, board, holes, lane, 7)
        store(strengths, (0, lane), major)
        store(strengths, (1, lane), kicker_key(major, minor))
        if has_low(rules):
            store(strengths, (2, lane), score_low(rules, board, holes, lane, 0)[1])


@step
def _rank(
    rules: Rules, rankings: Any, shape: Any, board: int, holes: Rows, strengths: Rows, hands: _Hands
) -> Any:
    """Set the keys and the order of the hands that the board leaves. Returns their number."""
    masks, keys, ranked, free, ends = hands
    count = np.uint64(0)
    for hand in range(len(masks)):
        free[count] = hand
        count += np.uint64(masks[hand] & board == 0)
    shared = spread_one_board(board)
    for start in range(0, int64(count), _BLOCK):
        size = min(_BLOCK, int64(count) - start)
        for lane in range(size):
            mask = masks[free[np.uint64(start + lane)]]
            for row in range(len(shape)):
                holes[row, lane] = pack(lowest_bit(mask))
                mask &= mask - 1
        _score(rules, shared, holes, size, strengths)
        for lane in range(size):
            major, low = strengths[0, lane], _LOWLESS
            if has_low(rules):
                low = rank_of(rankings[1], 0, strengths[2, lane])
                low = _LOWLESS if low == NO_LOW else low
            rest = int64(category_of(major)) << _LOW_BITS | low
            rank = rank_of(rankings[0], major, strengths[1, lane])
            keys[free[np.uint64(start + lane)]] = rest << _RANK_BITS | rank
    _sort(keys, int64(0), int64(_RANK_BITS), free[:count], ranked, ends)
    return int64(count)


@step
def _sort(keys: Any, shift: int, bits: int, given: Any, found: Any, ends: Any) -> None:
    """Order hands by some bits of their keys, and otherwise as they are given."""
    last, start = (1 << bits) - 1, 0
    for group in range(last + 1):
        ends[group] = 0
    for at in range(len(given)):
        ends[np.uint64(keys[given[at]] >> shift & last)] += 1
    for group in range(last + 1):
        start, ends[group] = start + ends[group], start
    for at in range(len(given)):
        own = np.uint64(keys[given[at]] >> shift & last)
        found[ends[own]] = given[at]
        ends[own] += 1


@inline
def _rank_at(hands: _Hands, order: Any, at: int) -> Any:
    return int64(hands.keys[order[np.uint64(at)]]) & (1 << _RANK_BITS) - 1


@step
def _pass(side: Side, villain: _Hands, order: Any, at: int, rank: int, by: int, totals: Any) -> int:
    """Add the villain's hands from `at` on that beat `rank`, times `by`. Returns where they end."""
    while at < len(order) and _rank_at(villain, order, at) < rank:
        hand = order[np.uint64(at)]
        add_to_subsets(totals, side.shape, side.villain[hand], side.villain_weights[hand] * by)
        at += 1
    return at


@step
def _look_up(side: Side, order: Any, totals: Any, found: Any) -> None:
    for at in range(len(order)):
        found[at] = alternating_sum(totals, side.shape, side.hero[order[at]])


@step
def _pay(side: Side, hero: _Hands, order: Any, lows: int, sums: _Sums, found: Any) -> None:
    """`found` is the tables, and this river's row of them."""
    tables, row = found
    first, each = (0, 2) if lows == _NEITHER else (lows, 1)  # outcomes, by how the highs compare
    are_equals = (lows != AHEAD) & (lows != BEHIND)
    for start in range(0, len(order), _BLOCK):
        block, wins, ties, losses = order[start : start + _BLOCK], 0.0, 0.0, 0.0
        _look_up(side, block, sums.totals, sums.met)
        for at in range(len(block)):
            hand, turn = block[at], np.uint64(start + at)
            better, no_worse = sums.better[turn], sums.no_worse[turn]
            weight = side.hero_weights[hand]
            # The villain's copy of a hand has the same low, so it is only in a meeting of equals.
            twin = twin_term(side.shape, twin_weight(side, hand)) * are_equals
            won, tied = weight * (sums.met[at] - no_worse), weight * (no_worse - better + twin)
            wins, ties, losses = wins + won, ties + tied, losses + weight * better
            if len(tables.by_hand):
                category = hero.keys[hand] >> _RANK_BITS + _LOW_BITS
                for high, part in enumerate((won, tied, weight * better)):
                    tables.by_hand[hand, np.uint64(first + each * high)] += part
                    tables.by_category[category, np.uint64(first + each * high)] += part
        for high, part in enumerate((wins, ties, losses)):
            row[first + each * high] += part
            if lows != _NEITHER:
                row[QUARTERS + lows] += part


@step
def _meet(side: Side, hands: Any, ranked: Any, lows: int, sums: _Sums, found: Any) -> None:
    """Sweep some of each seat's hands, which are in order. It leaves the totals at zero."""
    (hero, villain), (heroes, villains), totals, one = hands, ranked, sums.totals, int64(1)
    stop = passed = int64(0)
    while stop < len(heroes):
        start, rank = stop, _rank_at(hero, heroes, stop)
        while stop < len(heroes) and _rank_at(hero, heroes, stop) == rank:
            stop += 1
        passed = _pass(side, villain, villains, passed, rank, one, totals)
        _look_up(side, heroes[start:stop], totals, sums.better[start:])
        passed = _pass(side, villain, villains, passed, rank + 1, one, totals)
        _look_up(side, heroes[start:stop], totals, sums.no_worse[start:])
    _pass(side, villain, villains, passed, one << _RANK_BITS, one, totals)
    _pay(side, hero, heroes, lows, sums, found)
    if len(villains) << len(side.shape) + 2 < len(totals):
        _pass(side, villain, villains, int64(0), one << _RANK_BITS, -one, totals)
    else:
        for place in range(len(totals)):
            totals[place] = 0


@inline
def _group(hands: _Hands, group: int) -> slice:
    return slice(int64(hands.ends[group - 1]) if group else 0, int64(hands.ends[group]))


@inline
def _meet_all(rules: Rules, side: Side, hands: Any, ranked: Any, sums: _Sums, found: Any) -> None:
    _meet(side, hands, ranked, int64(_NEITHER), sums, found)


@inline
def _meet_by_lows(
    rules: Rules, side: Side, hands: Any, ranked: Any, sums: _Sums, found: Any
) -> None:
    hero, villain = hands
    for bits in range(1, _LOW_BITS + 1):
        for seat in range(2):
            keys, _, grouped, ends = hands[seat][1:]
            _sort(keys, _RANK_BITS + _LOW_BITS - bits, bits, ranked[seat], grouped, ends)
        for own in range(1 << bits):
            for other in range(own & ~1, (own | 1) + 1):
                lows = AHEAD if own < other else BEHIND if own > other else LEVEL
                groups = hero.spare[_group(hero, own)], villain.spare[_group(villain, other)]
                if len(groups[0]) and len(groups[1]) and (own != other or bits == _LOW_BITS):
                    lows = _NEITHER if own == other == _LOWLESS else lows
                    _meet(side, hands, groups, lows, sums, found)


_play_river = by_rules({HiLoRules: _meet_by_lows}, otherwise=_meet_all)


@kernel
def sweep_omaha(
    rules: Rules,
    rankings: tuple[Ranking, Ranking],
    side: Side,
    board: int,
    runouts: NDArray[np.int64],
    totals: NDArray[np.int64],
    tables: Tables,
) -> None:
    """`rankings` are of highs and of lows, and `totals` a table of subsets that is all zero."""
    hands = hero, villain = _blank_hands(side.hero), _blank_hands(side.villain)
    holes = empty((len(side.shape), _BLOCK), np.uint16)
    strengths = empty((3, _BLOCK), np.uint16)
    rows = empty(len(side.hero), np.int64), empty(len(side.hero), np.int64)
    sums = _Sums(totals, *rows, empty(_BLOCK, np.int64))
    for at in range(len(runouts)):
        given = rules, rankings, side.shape, board | runouts[at], holes, strengths
        ranked = hero.ranked[: _rank(*given, hero)], villain.ranked[: _rank(*given, villain)]
        _play_river(rules, side, hands, ranked, sums, (tables, tables.by_runout[at]))
