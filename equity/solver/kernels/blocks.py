"""Eight rows at once, turned over so that each hand has a register: the sweep, and the deal.

`rows` is a tuple of eight places in the room, and `hands` one player's on the runout.
"""

from typing import Any

import numpy as np

from equity.solver.kernels.records import BY_CARD, NO_CARD, NO_STRENGTH, POTS, SETTLED, TWINS
from evaluator.compiler.bits import int64, prefetch
from evaluator.compiler.eights import Eight, load, load_across, spread, store
from evaluator.compiler.jit import inline, step

_IN_A_ROW = tuple(range(0, 64, 8))
# A sweep waits for no memory, so it fetches the tables' rows for the decisions that follow. A
# block goes with about 12 rows of each player's regrets, and 8 of strategies. In bytes a hand:
_REGRETS_AHEAD, _STRATEGIES_AHEAD = 48, 32


@inline
def _hand(hands: Any, at: int) -> Any:
    return hands[np.uint64(at)]  # a signed index would be checked for a minus each time


@inline
def _parts(room: Any, hands: Any) -> tuple[int, int, int, int]:
    return TWINS * len(hands), POTS * len(hands), SETTLED * len(hands), len(room) - BY_CARD


@inline
def _add(room: Any, place: int, amount: Eight) -> None:
    store(room, place, load(room, place) + amount)


@step
def to_block(room: Any, rows: Any, width: int, block: Any, scale: Eight) -> None:
    for hand in range(0, width, 8):
        turned = load_across(room, rows, hand)
        for lane in range(8):
            store(block, 8 * (hand + lane), turned[lane] * scale)


@step
def to_rows(room: Any, block: int, width: int, rows: Any) -> None:
    for hand in range(0, width, 8):
        turned = load_across(room, _IN_A_ROW, block + 8 * hand)
        for lane in range(8):
            store(room, rows[lane] + hand, turned[lane])


@step
def reorder(room: Any, hands: Any, width: int, block: Any, out: int) -> None:
    """Put a block of the street before in this runout's order."""
    for hand in range(width):
        store(room, out + 8 * hand, load(block, 8 * _hand(hands, hand).before))


@step
def leave(room: Any, hands: Any, width: int, rows: Any, block: Any, chance: float) -> None:
    """Add values to a block of the street before."""
    for hand in range(0, width, 8):
        turned = load_across(room, rows, hand)
        for lane in range(8):
            _add(block, 8 * _hand(hands, hand + lane).before, turned[lane] * chance)


@inline
def _count(room: Any, cards: int, hand: Any, amount: Eight) -> Eight:
    _add(room, cards + 8 * hand.first, amount)
    _add(room, cards + 8 * hand.second, amount)
    return amount


@inline
def _unblocked(room: Any, cards: int, hand: Any, total: Eight) -> Eight:
    return total - load(room, cards + 8 * hand.first) - load(room, cards + 8 * hand.second)


@step
def count_stakes(
    room: Any, villains: Any, width: int, rows: Any, scale: Eight, ahead: Any
) -> Eight:
    """Start the sweep's totals with half of every stake, since each hand reads them twice."""
    twins, pots, _, cards = _parts(room, villains)
    for card in range(NO_CARD + 1):
        store(room, cards + 8 * card, spread(0))
    total = spread(0)
    for first in range(0, width, 8):
        turned = load_across(room, rows, first)
        for lane in range(8):
            at, half = first + lane, turned[lane] * scale
            total += _count(room, cards, _hand(villains, at), half)
            store(room, twins + 8 * at, half + half + load(room, pots + 8 * at))
            prefetch(ahead[0] + _REGRETS_AHEAD * at)
            if lane % 2:
                prefetch(ahead[1] + _STRATEGIES_AHEAD * at)
    return total


@step
def sweep(room: Any, heroes: Any, villains: Any, total: Eight, ahead: int) -> None:
    """Give each of the hero's hands all stakes, and `pots` for a tie, or twice that for a win.

    Running totals, overall and by card, leave out the villain's hands that it blocks. Its twin is
    taken away twice by that, and so is put back once.
    """
    twins, pots, out, cards = _parts(room, heroes)
    hero = villain = int64(0)
    while _hand(heroes, hero).strength != NO_STRENGTH:
        first, level = hero, _hand(heroes, hero).strength
        while _hand(villains, villain).strength < level:
            total += _count(room, cards, _hand(villains, villain), load(room, pots + 8 * villain))
            villain += 1
        while _hand(heroes, hero).strength == level:
            twin = load(room, twins + 8 * _hand(heroes, hero).twin)
            store(room, out + 8 * hero, _unblocked(room, cards, _hand(heroes, hero), total) + twin)
            prefetch(ahead + _REGRETS_AHEAD * hero)
            hero += 1
        while _hand(villains, villain).strength == level:
            total += _count(room, cards, _hand(villains, villain), load(room, pots + 8 * villain))
            villain += 1
        while _hand(heroes, first).strength == level:
            _add(room, out + 8 * first, _unblocked(room, cards, _hand(heroes, first), total))
            first += 1
    for at in range(hero, hero + -hero % 8):
        store(room, out + 8 * at, spread(0))


@step
def share_among_mates(room: Any, hands: Any, width: int, block: int, dealt: Any) -> None:
    """Add the block of later streets' values, and make mates equal to the last bit."""
    for hand in range(width):
        mate = _hand(hands, hand).mate
        later = load(dealt, 8 * mate) / _hand(hands, hand).mates
        store(room, block + 8 * hand, load(room, block + 8 * mate) + later)
