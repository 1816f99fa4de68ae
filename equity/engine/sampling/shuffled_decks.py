"""A shuffled deck for each lane of a block, less the cards that the lane's seats hold.

Shuffling every lane afresh would cost more than playing it out. So a *pool* of decks is shuffled
once for many blocks, and each block reads the pool's rows in a random order of its own. That alone
makes each deck uniform, and any two decks independent, which is all that a standard error needs.

Some rows are set aside as *spares*, one for each card that was dealt from a range. That card
changes places with its spare, which leaves the other rows a uniform shuffle of the cards not held.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.sampling.random_numbers import BLOCK, STEP, mix
from evaluator.compiler.bits import scale
from evaluator.compiler.jit import step
from evaluator.compiler.lanes import WIDTH, Rows, load, store, where

POOL_BLOCKS = 512


class Decks(NamedTuple):
    pool: Rows  # of packed cards
    order: NDArray[np.int64]  # in which the block reads its rows
    held: Rows
    spares: Rows
    top: Rows  # as much of each deck as the deals need


@step
def shuffle_pool(decks: Decks, live: Rows, state: Any) -> None:
    for card in range(len(live)):
        places = np.uint64(card + 1)
        for lane in range(np.uint64(BLOCK)):
            state += STEP
            place = scale(mix(state), places)
            decks.pool[card, lane] = decks.pool[place, lane]
            decks.pool[place, lane] = live[card]


@step
def shuffle_order(decks: Decks, state: Any) -> None:
    """Shuffle the order of the pool's rows, but only as far as the block will read."""
    order = decks.order
    for row in range(len(order)):
        order[row] = row
    for row in range(len(decks.top) + len(decks.spares)):
        state += STEP
        other = np.uint64(row) + scale(mix(state), np.uint64(len(order) - row))
        order[row], order[other] = order[other], order[row]


@step
def take_out_held(decks: Decks) -> None:
    """Set the `top` of every deck. Four rows go abreast, to share the loads."""
    pool, order, held, spares, top = decks
    last = len(top) - 1
    for lane in range(0, top.shape[1], WIDTH):
        for at in range(len(held)):
            store(spares, (at, lane), load(pool, (order[last + 1 + at], lane)))
        for at in range(len(held)):  # a spare may itself be a card that is held
            card, spare = load(held, (at, lane)), load(spares, (at, lane))
            for row in range(len(held)):
                other = load(spares, (row, lane))
                store(spares, (row, lane), where(other == card, spare, other))
    for first in range(0, len(top), 4):
        second, third, fourth = min(first + 1, last), min(first + 2, last), min(first + 3, last)
        for lane in range(0, top.shape[1], WIDTH):
            a = was_a = load(pool, (order[first], lane))
            b = was_b = load(pool, (order[second], lane))
            c = was_c = load(pool, (order[third], lane))
            d = was_d = load(pool, (order[fourth], lane))
            for at in range(len(held)):
                card, spare = load(held, (at, lane)), load(spares, (at, lane))
                a, b = where(was_a == card, spare, a), where(was_b == card, spare, b)
                c, d = where(was_c == card, spare, c), where(was_d == card, spare, d)
            store(top, (first, lane), a)
            store(top, (second, lane), b)
            store(top, (third, lane), c)
            store(top, (fourth, lane), d)
