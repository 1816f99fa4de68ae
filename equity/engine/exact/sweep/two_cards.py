"""The sweep's kernel for two-card hands.

It goes down the levels with running totals of the villain's weight, overall and for each card.
What beats a hand of the hero's is the overall total less the totals of its own two cards. Boards
of one class share their levels, so four of them are swept at once, one in each lane.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.exact.sweep.hand_order import MOST_LEVELS, blank_order, board_class, find_levels
from equity.engine.exact.sweep.sides import NO_TWIN, Side, Tables, twin_weight
from evaluator.compiler.bits import int64, lowest_bit
from evaluator.compiler.buffers import empty
from evaluator.compiler.fours import FOUR, Four, as_floats, load, spread, store, total
from evaluator.compiler.jit import allocating, inline, kernel, step
from evaluator.compiler.lanes import Rows
from evaluator.ranking import Ranking, category_of
from evaluator.rules import HoldemRules

_USED = 52 * FOUR  # after the cards: the lanes that have a runout


class _Hands(NamedTuple):
    """One seat's hands."""

    cards: NDArray[np.uint8]  # two rows, each card times `FOUR`
    places: NDArray[np.uint16]  # in the list of both seats' hands
    ranked: NDArray[np.uint16]  # their numbers, from the best level to the worst
    ends: NDArray[np.uint16]  # [level]: where it ends among those
    spare: tuple[NDArray[np.uint16], NDArray[np.uint16]]  # for sorting, padded like `ranked`


class _Lanes(NamedTuple):
    """Flat rows, with four lanes for each item."""

    free: NDArray[np.int64]  # [card]: -1 unless the lane's runout has it
    totals: NDArray[np.int64]  # [card]
    better: NDArray[np.int64]  # [hero's hand]: the weight that beats it
    no_worse: NDArray[np.int64]


@allocating
def _list_hands(masks: NDArray[np.int64]) -> _Hands:
    cards = empty((2, len(masks)), np.uint8)
    for hand in range(len(masks)):
        cards[0, hand] = FOUR * lowest_bit(masks[hand])
        cards[1, hand] = FOUR * lowest_bit(masks[hand] & masks[hand] - 1)
    places, ends = empty(len(masks), np.uint16), empty(MOST_LEVELS, np.uint16)
    padded = empty((3, len(masks) + -len(masks) % FOUR), np.uint16)
    return _Hands(cards, places, padded[0], ends, (padded[1], padded[2]))


@step
def _join(side: Side, hero: _Hands, villain: _Hands, masks: Any) -> int:
    """List both seats' hands, each once. Returns their number."""
    count = len(side.villain)
    for hand in range(count):
        masks[hand], villain.places[hand] = side.villain[hand], hand
    for hand in range(len(side.hero)):
        is_new = side.twins[hand] == NO_TWIN
        masks[count], hero.places[hand] = side.hero[hand], count if is_new else side.twins[hand]
        count += is_new
    return count


@step
def _sort(hands: _Hands, levels: Rows, worst: int) -> None:
    _, places, ranked, ends, (own, turns) = hands
    for hand in range(len(places)):
        own[hand] = levels[places[hand]]
    for hand in range(len(places), len(own)):
        own[hand] = worst + 1
    for level in range(worst + 2):
        ends[level] = 0
    # Neighbours often share a level, and would wait for its count. So take the list's quarters.
    quarter = len(own) // FOUR
    for first in range(quarter):
        for part in range(FOUR):
            at = np.uint64(first + part * quarter)
            turns[at] = ends[own[at]] = ends[own[at]] + 1
    for level in range(worst + 1):
        ends[level + 1] += ends[level]
    for hand in range(len(own)):
        turns[hand] = ends[own[hand]] - turns[hand]
    for hand in range(len(own)):
        ranked[turns[hand]] = hand


@inline
def _mark(free: Any, runouts: Any, start: int, count: int, value: int) -> None:
    for lane in range(count):
        free[_USED + lane], cards = ~value, runouts[start + lane]
        while cards:
            free[FOUR * lowest_bit(cards) + lane] = value
            cards &= cards - 1


@inline
def _unblocked(totals: Any, overall: Four, cards: Any, hand: Any) -> Four:
    return overall - load(totals, (cards[0, hand],)) - load(totals, (cards[1, hand],))


@step
def _go_down(side: Side, hero: _Hands, villain: _Hands, worst: int, lanes: _Lanes) -> Four:
    """Leaves the totals of all the levels, and returns the overall one."""
    free, totals, better, no_worse = lanes
    for card in range(0, _USED, FOUR):
        store(totals, (card,), 0)
    overall, first, passed = spread(0), np.uint64(0), np.uint64(0)
    for level in range(worst + 1):
        level_hands = range(first, np.uint64(hero.ends[level]))
        for at in level_hands:
            hand = hero.ranked[at]
            store(better, (FOUR * hand,), _unblocked(totals, overall, hero.cards, hand))
        for at in range(passed, np.uint64(villain.ends[level])):
            hand = villain.ranked[at]
            low, high = villain.cards[0, hand], villain.cards[1, hand]
            weight = load(free, (low,)) & load(free, (high,)) & side.villain_weights[hand]
            store(totals, (low,), load(totals, (low,)) + weight)
            store(totals, (high,), load(totals, (high,)) + weight)
            overall += weight
        for at in level_hands:
            hand = hero.ranked[at]
            store(no_worse, (FOUR * hand,), _unblocked(totals, overall, hero.cards, hand))
        first, passed = np.uint64(hero.ends[level]), np.uint64(villain.ends[level])
    return overall


@step
def _pay(
    side: Side,
    hero: _Hands,
    twins: Any,
    lanes: _Lanes,
    overall: Four,
    majors: Rows,
    tables: Tables,
    found: Any,
) -> None:
    """Set `found[outcome, lane]`, and add to the tables of details if they have rows."""
    wins = ties = losses = spread(0.0)
    free, used = lanes.free, load(lanes.free, (_USED,))
    for hand in range(len(side.hero)):
        is_dealt = load(free, (hero.cards[0, hand],)) & load(free, (hero.cards[1, hand],)) & used
        better, no_worse = load(lanes.better, (FOUR * hand,)), load(lanes.no_worse, (FOUR * hand,))
        met, weight = _unblocked(lanes.totals, overall, hero.cards, hand), side.hero_weights[hand]
        won = as_floats(met - no_worse & is_dealt) * weight
        # The villain's copy of this hand has both its cards, so it was taken away once too often.
        tied = as_floats(no_worse - better + twins[hand] & is_dealt) * weight
        lost = as_floats(better & is_dealt) * weight
        wins, ties, losses = wins + won, ties + tied, losses + lost
        if len(tables.by_hand):
            category = np.uint64(category_of(majors[hero.places[hand]]))
            for outcome, each in enumerate((total(won), total(tied), total(lost))):
                tables.by_hand[hand, outcome] += each
                tables.by_category[category, outcome] += each
    for outcome, sums in enumerate((wins, ties, losses)):
        store(found, (outcome, 0), sums)


@kernel
def sweep_two_cards(
    rules: HoldemRules,
    ranking: Ranking,
    side: Side,
    board: int,
    runouts: NDArray[np.int64],
    tables: Tables,
) -> None:
    """The outcomes are a win, a tie and a loss. Runouts of one class should follow one another."""
    hero, villain, held = _list_hands(side.hero), _list_hands(side.villain), len(side.hero)
    masks, twins = empty(held + len(side.villain), np.int64), empty(held, np.int64)
    count = _join(side, hero, villain, masks)
    order, found = blank_order(masks[:count]), empty((3, FOUR), np.float64)
    free, totals = empty(_USED + FOUR, np.int64), empty(_USED, np.int64)
    lanes = _Lanes(free, totals, empty(FOUR * held, np.int64), empty(FOUR * held, np.int64))
    for at in range(len(free)):
        free[at] = -int64(at < _USED)
    for hand in range(held):
        twins[hand] = twin_weight(side, hand)
    start = stop = int64(0)
    while stop < len(runouts):
        start, key = stop, board_class(board | runouts[stop])
        while stop < len(runouts) and board_class(board | runouts[stop]) == key:
            stop += 1
        worst = find_levels(rules, ranking, board | runouts[start], count, order)
        _sort(hero, order.levels, worst)
        _sort(villain, order.levels, worst)
        for first in range(start, stop, FOUR):
            used = min(FOUR, stop - first)
            _mark(free, runouts, first, used, int64(0))
            overall = _go_down(side, hero, villain, worst, lanes)
            _pay(side, hero, twins, lanes, overall, order.strengths[0], tables, found)
            _mark(free, runouts, first, used, int64(-1))
            for lane in range(used):
                for outcome in range(3):
                    tables.by_runout[first + lane, outcome] = found[outcome, lane]
