"""The classes of two-card hands.

A set of classes is an integer. Each rung of the ladder is the bit of its number, and the classes
that are no made hand have the bits above those.
"""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.ranges.combos import COMBOS, COUNT
from equity.ranges.holdings.made import (
    ACE_HIGH,
    Bytes,
    Flags,
    Ints,
    Made,
    find_made,
    nut_cards,
    ranks_on,
    reaches,
    straight_tables,
    weakest,
)
from equity.ranges.holdings.names import STARTING_HANDS, draws, rungs
from equity.ranges.notation.classes import Wanted
from equity.ranges.notation.weights import MIN_WEIGHT
from evaluator.cards import to_mask
from evaluator.compiler.bits import count_bits, int64
from evaluator.compiler.buffers import empty, zeros
from evaluator.compiler.jit import allocating, inline, kernel, step
from evaluator.games import GAMES, Game
from evaluator.masks import CLUBS

_BITS = {name: 1 << bit for bit, name in enumerate(draws(GAMES["holdem"]) + STARTING_HANDS, 32)}
_FLUSH_DRAW, _NUT_FLUSH_DRAW, _BACKDOOR_FLUSH, _COMBO_DRAW, _OVERCARDS = (
    _BITS[name]
    for name in ("flush_draw", "nut_flush_draw", "backdoor_flush_draw", "combo_draw", "overcards")
)
_STRAIGHT_DRAWS = [_BITS[name] for name in ("open_ended", "gutshot", "backdoor_straight_draw")]
_OPEN_ENDED, _GUTSHOT, _BACKDOOR_STRAIGHT = _STRAIGHT_DRAWS
_POCKET_PAIR, _SUITED, _OFFSUIT = map(_BITS.__getitem__, STARTING_HANDS)
_EVERY_HAND = np.ascontiguousarray(COMBOS[:, ::-1].T, np.int64)


def classify(cards: Ints, board: list[int], game: Game) -> tuple[list[str], Flags]:
    """The classes' names, and a row of flags for each.

    `cards` is a row of the hands' low cards, and one of their high cards. None is on the board.
    """
    made, to_come = find_made(cards, board, game), game.to_come(len(board))
    names = [*rungs(game), *draws(game) * bool(to_come)] if board else list(STARTING_HANDS)
    classes = _find_classes(*straight_tables(game.rules.lowest_rank), made, to_mask(board))
    return names, classes & np.array([[_bits(game)[name]] for name in names]) != 0


def narrowed(
    weights: NDArray[np.float64], wanted: tuple[Wanted, ...], board: list[int], game: Game
) -> NDArray[np.float64]:
    """Each combo's weight times the largest of its classes'. It is 0 if the board blocks it."""
    made = find_made(_EVERY_HAND, board, game)
    straights, best = straight_tables(game.rules.lowest_rank)
    return _narrow(straights, best, made, to_mask(board), *_as_arrays(wanted, game), weights)


def straight_draws(ranks: Ints, shown: tuple[int, ...], game: Game) -> list[Flags]:
    """Which two ranks are open-ended, a gutshot or a backdoor draw, on a flop's or turn's ranks."""
    board = to_mask(4 * rank + suit for suit, rank in enumerate(shown))
    classes = _find_by_ranks(*straight_tables(game.rules.lowest_rank), board)[*ranks]
    return [classes & draw != 0 for draw in _STRAIGHT_DRAWS]


@cache
def _bits(game: Game) -> dict[str, int]:
    return {name: to_mask(own) for name, own in rungs(game).items()} | _BITS


@lru_cache(1 << 8)
def _as_arrays(wanted: tuple[Wanted, ...], game: Game) -> tuple[Ints, Flags, NDArray[np.float64]]:
    names, or_better, weights, _ = zip(*wanted, strict=True)
    classes = [np.bitwise_or.reduce([_bits(game)[name] for name in own]) for own in names]
    return np.array(classes), np.array(or_better), np.array(weights, np.float64)


@step
def _straight_draw(straights: Ints, best: Bytes, held: int, shown: int, to_come: int) -> int:
    """Of sets of ranks. A draw must be to a better straight than the board would make alone."""
    if best[held]:
        return 0
    outs, is_backdoor = int64(0), False
    for number in range(len(straights)):
        missing = straights[number] & ~held
        if count_bits(missing) <= to_come and best[held | missing] > best[shown | missing]:
            outs |= missing * (count_bits(missing) == 1)
            is_backdoor = True
    if outs:
        return _OPEN_ENDED if count_bits(outs) > 1 else _GUTSHOT
    return _BACKDOOR_STRAIGHT * is_backdoor


@allocating
def _tables(straights: Ints, best: Bytes, board: int) -> tuple[Ints, Ints]:
    """The classes that two ranks give, and those of one card, in an offsuit hand and a suited."""
    by_ranks, by_card = zeros((13, 13), np.int64), zeros((2, 52), np.int64)
    to_come = 5 - count_bits(board)
    if 0 < to_come <= 2:
        shown, nuts = ranks_on(board)[0], nut_cards(board)
        for high in range(13):
            for low in range(high + 1):
                held = shown | 1 << low | 1 << high
                draw = _straight_draw(straights, best, held, shown, to_come)
                by_ranks[low, high] = draw | _OVERCARDS * (shown >> low == 0)
        for suited in range(2):
            for card in range(52):
                length = count_bits(board & CLUBS << (card & 3)) + 1 + suited
                if length == 4:
                    by_card[suited, card] = _FLUSH_DRAW | _NUT_FLUSH_DRAW * (nuts >> card & 1)
                elif length == 3 and to_come == 2:
                    by_card[suited, card] = _BACKDOOR_FLUSH
    return by_ranks, by_card


@inline
def _classes_of(by_ranks: Ints, by_card: Ints, low: int, high: int, rung: int) -> Any:
    suited = int64(low & 3 == high & 3)
    found = 1 << rung | by_ranks[low >> 2, high >> 2]
    found |= by_card[suited, low] | by_card[suited, high]
    if rung < ACE_HIGH:  # which is the same rung in every game
        found &= ~_OVERCARDS
    if found & _FLUSH_DRAW and found & (_OPEN_ENDED | _GUTSHOT):
        found |= _COMBO_DRAW
    return found | (_SUITED if suited else _POCKET_PAIR if low >> 2 == high >> 2 else _OFFSUIT)


@kernel
def _find_by_ranks(straights: Ints, best: Bytes, board: int) -> Ints:
    return _tables(straights, best, board)[0]


@kernel
def _find_classes(straights: Ints, best: Bytes, made: Made, board: int) -> Ints:
    by_ranks, by_card = _tables(straights, best, board)
    classes = empty(len(made.hands), np.int64)
    for hand in range(len(classes)):
        low, high = int64(made.hands[hand, 0]), int64(made.hands[hand, 1])
        classes[hand] = _classes_of(by_ranks, by_card, low, high, made.rung[hand])
    return classes


@kernel
def _narrow(
    straights: Ints,
    best: Bytes,
    made: Made,
    board: int,
    wanted: Ints,
    or_better: Flags,
    factors: NDArray[np.float64],
    weights: NDArray[np.float64],
) -> NDArray[np.float64]:
    by_ranks, by_card = _tables(straights, best, board)
    worst, kept = empty(len(wanted), np.int64), zeros(COUNT, np.float64)
    for one in range(len(wanted)):
        worst[one] = weakest(wanted[one], made.rung, made.rank) if or_better[one] else 0
    for hand in range(len(made.hands)):
        low, high = int64(made.hands[hand, 0]), int64(made.hands[hand, 1])
        combo = np.uint64((high * (high - 1) >> 1) + low)
        if not weights[combo]:
            continue
        rung, rank, factor = made.rung[hand], made.rank[hand], 0.0
        classes = _classes_of(by_ranks, by_card, low, high, rung)
        for one in range(len(wanted)):
            is_better = or_better[one] and reaches(wanted[one], worst[one], rung, rank)
            if is_better or classes & wanted[one]:
                factor = max(factor, factors[one])
        if weights[combo] * factor >= MIN_WEIGHT:
            kept[combo] = weights[combo] * factor
    return kept
