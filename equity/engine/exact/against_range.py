"""After the flop: some dealt hands against a whole range, whose hands lie side by side in lanes.

A block of the range is scored once on each class of runouts, and then meets one deal of the
other seats after another. Each lane counts the runouts on which its hand beats, ties and loses
to the best of them. Those counts are whole numbers, and the weights come in only at the end.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.exact.runout_classes import (
    KINDS,
    ROWS,
    Classes,
    count_kinds,
    count_ways,
    hold_card,
    list_classes,
    most_classes,
)
from equity.engine.pot import SPLITS, WEIGHT, sum_up_boards
from equity.engine.tallies import COLUMNS, LOW_SHARES, POT, SHARES, TIES, WINS
from evaluator.compiler.bits import count_bits, int64, lowest_bit
from evaluator.compiler.buffers import aligned
from evaluator.compiler.floats import weigh
from evaluator.compiler.jit import inline, kernel, step
from evaluator.compiler.lanes import (
    WIDTH,
    Lanes,
    Rows,
    lanes_set,
    load,
    spread,
    store,
    where,
    without,
)
from evaluator.rules import Rules
from evaluator.scoring import has_low, score
from evaluator.scoring.board import Board, load_board, pack, spread_board
from evaluator.scoring.low import score_low

# A spot is a row: its board, the cards left to deal, where its range lies, then its known hands.
BOARD, LIVE, START, STOP, KNOWN = range(5)
# A tally has one more row: the weight of all its deals, the ways to deal the hands, and how many
# of the picks and of the range's hands have a weight and only live cards.
ALL_WEIGHT, DEALT, PICKED, MET = range(4)

_BEATS, _TIES, _LOSES = range(3)
_MAJOR, _MINOR, _LOW, _LEADERS, _LOW_LEADERS = range(5)
_SIGN = 0x8000  # flipped in a major half, since `>` is signed


class _Block(NamedTuple):
    """Some hands of the range."""

    masks: NDArray[np.int64]
    weights: NDArray[np.float64]
    now: NDArray[np.float64]  # each weight, or 0 while the other seats hold one of its cards
    holes: Rows  # [card, hand], packed
    strengths: Rows  # [half, class, hand]
    left: Rows  # [kind, hand]
    ways: Rows  # [class, hand]
    counts: Rows  # [outcome, hand]


class _Others(NamedTuple):
    """The hands that the range is up against."""

    masks: NDArray[np.int64]  # of those last scored
    holes: Rows  # one hand's packed cards, in every lane
    strengths: Rows  # [seat, half, class]
    best: Rows  # [half, class], and then a bit for each seat that has the best high, and low


@inline
def _keep_strength(rules: Rules, board: Board, holes: Rows, lane: int, rows: Rows, at: Any) -> None:
    major, minor = score(rules, board, holes, lane, 7)
    store(rows, (_MAJOR, at[0], at[1]), major ^ _SIGN)
    store(rows, (_MINOR, at[0], at[1]), minor)
    if has_low(rules):
        store(rows, (_LOW, at[0], at[1]), score_low(rules, board, holes, lane, 0)[1])


@inline
def _compare(major: Lanes, minor: Lanes, rival_major: Any, rival_minor: Any) -> tuple[Lanes, Lanes]:
    """Where a hand beats its rival, and where it ties."""
    level = major == rival_major
    return (major > rival_major) | level & (minor > rival_minor), level & (minor == rival_minor)


@step
def _fill_block(
    classes: Classes, spot: Any, start: int, hands: Any, weights: Any, block: _Block
) -> tuple[int, int]:
    """Take hands that the seen cards leave. Returns their number, and where to go on from."""
    size = 0
    while start < spot[STOP] and size < len(block.masks):
        if weights[start]:
            block.masks[size], block.weights[size] = hands[start], weights[start]
            size += hands[start] & ~spot[LIVE] == 0
        start += 1
    for hand in range(size, (size + 7) // 8 * 8):
        block.now[hand] = 0.0
    count_kinds(classes, spot[LIVE], size, block.left)
    for hand in range(size):
        mask = block.masks[hand]
        for row in range(len(block.holes)):
            block.holes[row, hand] = pack(lowest_bit(mask))
            hold_card(classes, lowest_bit(mask), hand, block.left)
            mask &= mask - 1
    return size, start


@step
def _score_block(rules: Rules, boards: Rows, classes: int, size: int, block: _Block) -> None:
    for lane in range(0, size, WIDTH):
        for at in range(classes):
            board = spread_board(boards, at)
            _keep_strength(rules, board, block.holes, lane, block.strengths, (at, lane))


@inline
def _seat(rules: Rules, boards: Rows, classes: int, seat: int, hand: int, others: _Others) -> None:
    others.masks[seat] = hand
    for row in range(len(others.holes)):
        store(others.holes, (row, 0), pack(lowest_bit(hand)))
        hand &= hand - 1
    for lane in range(0, classes, WIDTH):
        board = load_board(boards, lane)
        _keep_strength(rules, board, others.holes, int64(0), others.strengths, (seat, lane))


@inline
def _find_leaders(rules: Rules, classes: int, others: _Others) -> None:
    strengths, best = others.strengths, others.best
    for lane in range(0, classes, WIDTH):
        best_major = spread(_SIGN)
        best_minor = best_low = leaders = low_leaders = spread(0)
        for seat in range(len(others.masks)):
            major, minor = (
                load(strengths, (_MAJOR, seat, lane)),
                load(strengths, (_MINOR, seat, lane)),
            )
            beats, ties = _compare(major, minor, best_major, best_minor)
            best_major, best_minor = (
                where(beats, major, best_major),
                where(beats, minor, best_minor),
            )
            leaders = without(leaders, beats) | (beats | ties) & 1 << seat
            if has_low(rules):
                low = load(strengths, (_LOW, seat, lane))
                beats, ties = low > best_low, (low == best_low) & (low > 0)
                best_low = where(beats, low, best_low)
                low_leaders = without(low_leaders, beats) | (beats | ties) & 1 << seat
        for row, lanes in enumerate((best_major, best_minor, best_low, leaders, low_leaders)):
            store(best, (row, lane), lanes)
    store(best, (_LEADERS, classes), 0)


@inline
def _led_by(best: Rows, lane: int, lead: tuple[int, int]) -> Lanes:
    high, low = lead
    return (load(best, (_LEADERS, lane)) == high) & (load(best, (_LOW_LEADERS, lane)) == low)


@inline
def _meet(
    rules: Rules, classes: int, lead: Any, low_outcome: int, size: int, block: _Block, best: Rows
) -> tuple[float, float, float]:
    """The weight with which the block beats, ties and loses, in the classes with these leaders."""
    for lane in range(0, size, WIDTH):
        won = tied = played = spread(0)
        for first in range(0, classes, WIDTH):
            members = lanes_set(_led_by(best, first, lead))
            while members:
                at = np.uint64(first + lowest_bit(members))
                members &= members - 1
                ways = load(block.ways, (at, lane))
                if has_low(rules):
                    low, rival = load(block.strengths, (_LOW, at, lane)), best[_LOW, at]
                    ways &= (low > rival, low == rival, low < rival)[low_outcome]
                major = load(block.strengths, (_MAJOR, at, lane))
                minor = load(block.strengths, (_MINOR, at, lane))
                beats, ties = _compare(major, minor, best[_MAJOR, at], best[_MINOR, at])
                won, tied, played = won + (ways & beats), tied + (ways & ties), played + ways
        for outcome, lanes in enumerate((won, tied, played - won - tied)):
            store(block.counts, (outcome, lane), lanes)
    now, counts, eights = block.now, block.counts, (size + 7) // 8
    return (
        weigh(now, counts[_BEATS], eights),
        weigh(now, counts[_TIES], eights),
        weigh(now, counts[_LOSES], eights),
    )


@inline
def _winners(leaders: int, outcome: int, own: int) -> int:
    return own if outcome == _BEATS else leaders | own * (outcome == _TIES and leaders != 0)


@step
def _pay(high: int, low: int, weight: float, tally: Any) -> None:
    """`high` and `low` have a bit for each seat that takes part of that half."""
    seats = len(tally) - 1
    high_part, low_part = SPLITS[count_bits(high)] >> (low != 0), SPLITS[count_bits(low)] >> 1
    tally[seats, ALL_WEIGHT] += weight
    paid = high | low
    while paid:
        seat = lowest_bit(paid)
        low_share = (low >> seat & 1) * int64(low_part)
        share = (high >> seat & 1) * int64(high_part) + low_share
        tally[seat, WINS if share == POT else TIES] += weight
        tally[seat, SHARES] += weight * share
        tally[seat, LOW_SHARES] += weight * low_share
        paid &= paid - 1


@inline
def _settle(
    rules: Rules, classes: int, size: int, block: _Block, best: Rows, weight: float, tally: Any
) -> None:
    """Take the classes by who leads in them, so that each set of winners is paid once."""
    own = 1 << len(tally) - 2
    for first in range(0, classes, WIDTH):
        while lanes_set(load(best, (_LEADERS, first))):
            at = first + lowest_bit(lanes_set(load(best, (_LEADERS, first))))
            lead = int64(best[_LEADERS, at]), int64(best[_LOW_LEADERS, at])
            for low_outcome in range(3 if has_low(rules) else 1):
                low = _winners(lead[1], low_outcome, own) if has_low(rules) else 0
                found = _meet(rules, classes, lead, low_outcome, size, block, best)
                for outcome in range(3):
                    _pay(_winners(lead[0], outcome, own), low, weight * found[outcome], tally)
            for lane in range(first, classes, WIDTH):
                done = _led_by(best, lane, lead)
                store(best, (_LEADERS, lane), without(load(best, (_LEADERS, lane)), done))


@inline
def _rule_out(dealt: int, size: int, block: _Block) -> int:
    """Returns how many hands do not clash with these cards."""
    free = 0
    for hand in range(size):
        fits = block.masks[hand] & dealt == 0
        block.now[hand] = block.weights[hand] if fits else 0.0
        free += fits
    return free


@step
def _meet_deals(
    rules: Rules,
    spot: Any,
    hands: Any,
    weights: Any,
    picks: Any,
    times: Any,
    classes: Classes,
    rows: Rows,
    boards: Rows,
    size: int,
    block: _Block,
    others: _Others,
    tally: Any,
) -> None:
    known, overall, picked = len(spot) - KNOWN, tally[len(tally) - 1], 0
    for deal in range(len(picks)):
        dealt, weight = int64(0), 1.0
        for seat in range(picks.shape[1]):
            pick = np.uint64(picks[deal, seat])
            dealt, weight = dealt | hands[pick], weight * weights[pick]
        if not weight or dealt & ~spot[LIVE]:
            continue
        for seat in range(len(others.masks)):
            hand = spot[KNOWN + seat] if seat < known else hands[picks[deal, seat - known]]
            if hand != others.masks[seat]:
                _seat(rules, boards, classes.size, seat, hand, others)
        if count_bits(spot[BOARD]) < 5 or not picked:
            count_ways(classes, rows, dealt, size, block.left, block.ways)
        _find_leaders(rules, classes.size, others)
        overall[DEALT] += times[deal] * _rule_out(dealt, size, block)
        _settle(rules, classes.size, size, block, others.best, weight * times[deal], tally)
        picked += 1
    overall[PICKED] = picked


@kernel
def count_against(
    rules: Rules,
    spots: NDArray[np.int64],
    hands: NDArray[np.int64],
    weights: NDArray[np.float64],
    picks: NDArray[np.int64],
    times: NDArray[np.int64],
) -> NDArray[np.float64]:
    """A tally for each spot: of its known hands, the seats of `picks`, and then the range."""
    known, hole_cards, to_come = (
        spots.shape[1] - KNOWN,
        count_bits(spots[0, KNOWN] if spots.shape[1] > KNOWN else hands[0]),
        int64(0),
    )
    for row in range(len(spots)):
        to_come = max(to_come, 5 - count_bits(spots[row, BOARD]))
    seats, room, halves = known + picks.shape[1], most_classes(to_come), _LOW + has_low(rules)
    lanes = int64(32 if to_come == 2 else 256)  # so that a block stays near the core
    kinds, rows = np.empty(KINDS, np.int64), np.empty((ROWS, room), np.uint16)
    boards = np.empty((WEIGHT, room), np.uint16)
    by_class = aligned(halves + 1, room, lanes, np.uint16)
    block = _Block(
        np.empty(lanes, np.int64),
        np.empty(lanes),
        np.empty(lanes),
        np.empty((hole_cards, lanes), np.uint16),
        by_class[:halves],
        aligned(int64(1), int64(KINDS), lanes, np.uint16)[0],
        by_class[halves],
        np.empty((3, lanes), np.uint16),
    )
    others = _Others(
        np.empty(seats, np.int64),
        np.empty((hole_cards, WIDTH), np.uint16),
        np.empty((halves, seats, room), np.uint16),
        np.empty((_LOW_LEADERS + 1, room + WIDTH), np.uint16),
    )
    tallies = np.zeros((len(spots), seats + 2, COLUMNS))
    for row in range(len(spots)):
        spot, tally = spots[row], tallies[row]
        classes = list_classes(spot[BOARD], spot[LIVE], kinds, rows)
        sum_up_boards(rows, classes.size, boards)
        for seat in range(seats):
            others.masks[seat] = 0
        start = spot[START]
        while start < spot[STOP]:
            size, start = _fill_block(classes, spot, start, hands, weights, block)
            _score_block(rules, boards, classes.size, size, block)
            tally[seats + 1, MET] += size
            _meet_deals(
                rules,
                spot,
                hands,
                weights,
                picks,
                times,
                classes,
                rows,
                boards,
                size,
                block,
                others,
                tally,
            )
    return tallies
