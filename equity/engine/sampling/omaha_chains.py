"""Deal a full Omaha table by moving cards about in a deal, where fresh deals nearly all clash.

A *move* offers one seat a new hand. The seat takes the cards that it lacks from their *holders*,
which are the other seats and the deck, and hands back its spare ones, lowest for lowest, so that
the others keep much the same strength. The same move undoes it. Making it with the chance of the
new weights over the old (Metropolis's rule) therefore keeps every deal at its true chance.

Each block of deals is a chain of moves of its own. `mixing` says how long one takes to forget.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.sampling.omaha_dealer import Tables, from_range, weigh
from equity.engine.sampling.random_numbers import HANDS, STEP, fraction, mix, stream
from evaluator.compiler.bits import int64, lowest_bit, scale
from evaluator.compiler.buffers import empty
from evaluator.compiler.jit import inline, kernel, step

# A *sweep* offers hands from the ranges, then swaps of two cards, then another seat's hand.
_REDRAWS, _SWAPS = 5, 10


class _Deal(NamedTuple):
    """The arrays of holders have an entry for each seat, and a last for the deck."""

    cards: NDArray[np.int64]  # the live ones
    holders: NDArray[np.int64]  # of each card
    hands: NDArray[np.int64]
    weights: NDArray[np.float64]
    offered_hands: NDArray[np.int64]
    offered_weights: NDArray[np.float64]


@inline
def _weigh(tables: Tables, holder: int, hand: int) -> Any:
    return 1.0 if holder == len(tables.ranges) else weigh(tables, holder, hand)


@inline
def _give(deal: _Deal, holder: int, hand: int, weight: float) -> None:
    gained = hand & ~deal.hands[holder]
    deal.hands[holder], deal.weights[holder] = hand, weight
    while gained:
        deal.holders[lowest_bit(gained)] = holder
        gained &= gained - 1


@inline
def _exchange(deal: _Deal, seat: int, hand: int) -> int:
    """Set the hands that the move would leave. Returns a bit for each holder that it changes."""
    wanted, spare = hand & ~deal.hands[seat], deal.hands[seat] & ~hand
    deal.offered_hands[seat], changed = hand, 1 << seat
    while wanted:
        holder = deal.holders[lowest_bit(wanted)]
        held = deal.offered_hands[holder] if changed >> holder & 1 else deal.hands[holder]
        deal.offered_hands[holder] = held ^ (wanted & -wanted) ^ (spare & -spare)
        changed |= 1 << holder
        wanted &= wanted - 1
        spare &= spare - 1
    return changed


@inline
def _move(tables: Tables, deal: _Deal, seat: int, hand: int, by_weight: bool, state: Any) -> None:
    """Offer a seat a hand. If it was drawn `by_weight`, its own weight is left out of the odds.

    A seat whose hand is not yet in its range takes any other, which is how a chain gets started.
    """
    changed = unweighed = _exchange(deal, seat, hand)
    odds = 1.0
    while unweighed:
        holder = lowest_bit(unweighed)
        unweighed &= unweighed - 1
        weight = deal.offered_weights[holder] = _weigh(tables, holder, deal.offered_hands[holder])
        if weight != deal.weights[holder] and deal.weights[holder]:
            if not weight:
                return
            odds *= 1.0 if by_weight and holder == seat else weight / deal.weights[holder]
    if odds >= 1 or fraction(mix(state)) < odds:
        while changed:
            holder = lowest_bit(changed)
            changed &= changed - 1
            _give(deal, holder, deal.offered_hands[holder], deal.offered_weights[holder])


@inline
def _two_below(count: int, bits: Any) -> tuple[int, int]:
    """Two random numbers below `count`. The second comes from the fraction that the first left."""
    size = np.uint64(count)
    return int64(scale(bits, size)), int64(scale(bits * size, size))


@step
def _sweep(tables: Tables, deal: _Deal, sweeps: int, state: Any) -> Any:
    for _ in range(sweeps):
        for move in range(_REDRAWS + _SWAPS + 1):
            state += STEP
            bits = mix(state)
            seat, other = _two_below(len(tables.ranges), bits)
            if move < _REDRAWS:
                hand, state = from_range(tables, seat, state)
            elif move < _REDRAWS + _SWAPS:
                first, second = _two_below(len(deal.cards), bits)
                first, second = deal.cards[first], deal.cards[second]
                seat = deal.holders[first]
                if seat == deal.holders[second]:
                    continue
                hand = deal.hands[seat] ^ (1 << first | 1 << second)
            else:
                hand = deal.hands[other]
            state += STEP
            _move(tables, deal, seat, hand, move < _REDRAWS, state)
    return state


@inline
def _start(tables: Tables, deal: _Deal, hands: NDArray[np.int64], live: int) -> None:
    for holder in range(len(deal.hands)):
        hand = hands[holder] if holder < len(hands) else live
        deal.hands[holder] = 0
        _give(deal, holder, hand, _weigh(tables, holder, hand))
        live ^= hand


@inline
def _in_ranges(deal: _Deal) -> bool:
    missing = 0
    for holder in range(len(deal.weights)):
        missing += deal.weights[holder] == 0
    return missing == 0


@kernel
def deal(
    tables: Tables,
    live: int,
    starts: NDArray[np.int64],
    warm_up: int,
    spacing: int,
    seed: Any,
    first_block: int,
    most_tries: int,
    hands: NDArray[np.int64],
) -> int:
    """Chains from `starts[chain, seat]` deal after `warm_up` sweeps, and then every `spacing`.

    A try is a sweep that looks for a first deal in the ranges.
    """
    holders = hands.shape[1] + 1
    cards, count = empty(52, np.int64), 0
    for card in range(52):
        cards[count] = card
        count += live >> card & 1
    now = _Deal(
        cards[:count],
        empty(52, np.int64),
        empty(holders, np.int64),
        empty(holders, np.float64),
        empty(holders, np.int64),
        empty(holders, np.float64),
    )
    tries = 0
    for block in range(len(hands)):
        state = stream(seed, first_block + block, HANDS)
        start = starts[(seed + np.uint64(first_block + block)) % np.uint64(len(starts))]
        _start(tables, now, start, live)
        dealt = 0
        while dealt < hands.shape[2]:
            searching = not _in_ranges(now)
            tries += searching
            if tries > most_tries:
                return -1
            sweeps = 1 if searching else spacing + warm_up * (dealt == 0)
            state = _sweep(tables, now, sweeps, state)
            for seat in range(holders - 1):
                hands[block, seat, dealt] = now.hands[seat]
            dealt += not searching
    return tries
