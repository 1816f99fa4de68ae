"""Deal ranges that fight over the same cards, such as `TT+` ten ways.

Take the few cards most in demand, and call the part of a hand that lies among them its *claim*.
Seat by seat, add up the weight of all ways to have claimed each set of those cards. Walking these
sums backwards draws claims that never clash, each with its true chance. Clashes on the other
cards still start the deal again, so the result is unbiased whichever cards were taken. A total of
zero proves that no deal exists.
"""

from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.sampling.random_numbers import (
    BLOCK,
    HANDS,
    STEP,
    alias_table,
    draw,
    fraction,
    mix,
    stream,
)
from equity.engine.seats import Seat
from evaluator.compiler.bits import int64
from evaluator.compiler.buffers import empty
from evaluator.compiler.jit import inline, kernel

_MOST_STEPS = 2.5e9  # the most work that filling a plan's sums may take


class Plan(NamedTuple):
    seat_starts: NDArray[np.int64]  # where each seat's claims start
    claims: NDArray[np.int64]  # with one bit for each contested card
    weights: NDArray[np.float64]  # of all the hands that make each claim
    hand_starts: NDArray[np.int64]  # where those hands start in the table
    table: NDArray[np.int64]
    sums: NDArray[np.float64]  # [n, cards]: the weight with which n seats claim just these cards


def sizes(seats: list[Seat]) -> list[int]:
    """The numbers of contested cards worth trying. The sums take 2**size floats a seat."""
    held = max(int(seat.hands[0]).bit_count() for seat in seats)
    return [
        size
        for size in (12, 16, 20)
        if len(seats) * sum(comb(size, cards) for cards in range(held + 1)) << size <= _MOST_STEPS
    ]


def plan(seats: list[Seat], size: int) -> Plan | None:
    """How to deal around the `size` most contested cards, or None if no deal exists."""
    claims, weights, counts, hands, hand_weights = [], [], [], [], []
    cards = _most_contested(seats)[:size]
    for seat in seats:
        claimed = np.zeros_like(seat.hands)
        for bit, card in enumerate(cards):
            claimed |= (seat.hands >> card & 1) << bit
        distinct, which, count = np.unique(claimed, return_inverse=True, return_counts=True)
        order = np.argsort(which, kind="stable")
        claims.append(distinct)
        weights.append(np.bincount(which, seat.weights))
        counts.append(count)
        hands.append(seat.hands[order])
        hand_weights.append(seat.weights[order])
    hand_starts = np.cumsum(np.concatenate([[0], *counts]))
    made = Plan(
        np.cumsum([0, *map(len, claims)]),
        np.concatenate(claims),
        np.concatenate(weights),
        hand_starts,
        alias_table(np.concatenate(hands), np.concatenate(hand_weights), hand_starts),
        np.zeros((len(seats) + 1, 1 << len(cards))),
    )
    made.sums[0, 0] = 1
    for number in range(len(seats)):
        _add_seat(made, number)
    np.cumsum(made.sums[-1], out=made.sums[-1])  # the last row is only ever drawn from
    return made if made.sums[-1, -1] else None


def _most_contested(seats: list[Seat]) -> list[int]:
    """Cards by the number of pairs of seats expected to clash on them."""
    demand = np.array(
        [[weights[hands >> card & 1 == 1].sum() / weights.sum() for card in range(52)]
         for hands, weights in seats]
    )  # fmt: skip
    clashes = (demand[1:] * np.cumsum(demand, axis=0)[:-1]).sum(axis=0)
    return [card for card in np.argsort(-clashes, kind="stable").tolist() if clashes[card]]


@kernel
def _add_seat(plan: Plan, seat: int) -> None:
    for taken in range(plan.sums.shape[1]):
        weight = plan.sums[seat, taken]
        if weight:
            for option in range(plan.seat_starts[seat], plan.seat_starts[seat + 1]):
                if not taken & plan.claims[option]:
                    plan.sums[seat + 1, taken | plan.claims[option]] += (
                        weight * plan.weights[option]
                    )


@inline
def _last_claim(plan: Plan, seat: int, taken: int, bits: Any, running: Any) -> int:
    """Draw a seat's claim, given that it and the seats before it claimed just `taken`."""
    start, total = plan.seat_starts[seat], 0.0
    for option in range(start, plan.seat_starts[seat + 1]):
        if not plan.claims[option] & ~taken:
            total += plan.weights[option] * plan.sums[seat, taken ^ plan.claims[option]]
        running[option] = total
    return _pick(running, start, plan.seat_starts[seat + 1], bits)


@inline
def _pick(running: Any, start: int, stop: int, bits: Any) -> int:
    """An index drawn by weight, from running totals. One with no weight is never drawn."""
    target = (1 - fraction(bits)) * running[stop - 1]
    while start < stop:
        middle = (start + stop) // 2
        if running[middle] < target or running[middle] == 0:
            start = middle + 1
        else:
            stop = middle
    return start


@kernel
def deal(plan: Plan, seed: Any, first_block: int, most_tries: int, hands: NDArray[np.int64]) -> int:
    seats = hands.shape[1]
    running = empty(len(plan.claims), np.float64)
    tries = 0
    for block in range(len(hands)):
        state = stream(seed, first_block + block, HANDS)
        dealt = 0
        while dealt < BLOCK:
            tries += 1
            if tries > most_tries:
                return -1
            state += STEP
            taken = _pick(plan.sums[seats], int64(0), plan.sums.shape[1], mix(state))
            used = 0
            for seat in range(seats - 1, -1, -1):
                option = _last_claim(plan, seat, taken, mix(state + STEP), running)
                state += STEP + STEP
                start, stop = plan.hand_starts[option], plan.hand_starts[option + 1]
                hand = draw(plan.table, start, stop, mix(state))
                if hand & used:
                    break
                hands[block, seat, dealt] = hand
                used |= hand
                taken ^= plan.claims[option]
            else:
                dealt += 1
    return tries
