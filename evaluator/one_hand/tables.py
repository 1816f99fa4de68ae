"""The tables that rank five to seven cards, from numbers that are added up card by card.

A hand's *key* is `NO_CARDS` plus each card's. From the lowest bit up, it holds:

- how many cards the hand has of each rank from the deuce to the eight, as digits in base five;
- from `HIGH_SHIFT`, the same from the nine to the ace;
- from `SUIT_SHIFT`, four bits for each suit that count up from 3, so a fifth card sets the top one.

The two numbers in base five lead to the hand's place in `Tables.plain`. Seven cards with a flush
hold no full house, so the ranks in the flush's suit are then enough.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evaluator.hand_values import hand_values
from evaluator.rules import BadugiRules, Order, RazzRules, once_for_rules

_LOW_RANKS, _HIGH_RANKS, _MOST_CARDS = 7, 6, 7
_UNRANKED = 0xFFFF

HIGH_SHIFT, SUIT_SHIFT, KEY_BITS = 17, 32, 48
LOW_DIGITS, HIGH_DIGITS = (1 << HIGH_SHIFT) - 1, (1 << SUIT_SHIFT - HIGH_SHIFT) - 1
NO_CARDS, FLUSHES = 0x3333 << SUIT_SHIFT, 0x8888 << SUIT_SHIFT

RANK_KEYS = [5**at for at in range(_LOW_RANKS)] + [5**at << HIGH_SHIFT for at in range(_HIGH_RANKS)]
CARD_KEYS = [RANK_KEYS[card >> 2] | 1 << SUIT_SHIFT + 4 * (card & 3) for card in range(52)]
# Sixteen bits for each suit, so that its ranks index `Tables.flushes`.
CARD_BITS = [1 << 16 * (card & 3) + (card >> 2) for card in range(52)]
# A low has a bit for each of its ranks, with the ace as bit 0.
LOW_BITS = [1 << ((card >> 2) + 1) % 13 for card in range(52)]
LOWS = {low: rank for rank, low in enumerate((m for m in range(256) if m.bit_count() == 5), 1)}


class Tables(NamedTuple):
    """A hand with no flush has the rank `plain[starts[high digits] + places[low digits]]`."""

    starts: Any
    places: Any
    plain: Any
    flushes: Any  # by the ranks of five to seven cards of one suit


def _digit_sums(digits: int) -> NDArray[np.int64]:
    """For each number of so many digits in base five, their sum."""
    return np.asarray(np.indices((5,) * digits).sum(axis=0).ravel())


@cache
def _layout() -> tuple[NDArray[np.uint32], NDArray[np.uint16]]:
    """`Tables.starts` and `Tables.places`.

    The low digits are placed by how many cards they count, so those that fit beside any high
    digits come first, and each row can stop where they end.
    """
    low, high = _digit_sums(_LOW_RANKS), _digit_sums(_HIGH_RANKS)
    fitting = np.flatnonzero(low <= _MOST_CARDS)
    places = np.zeros(len(low), np.uint16)
    places[fitting[low[fitting].argsort(kind="stable")]] = np.arange(len(fitting))
    up_to = np.bincount(low).cumsum()
    lengths = np.where(high <= _MOST_CARDS, up_to[(_MOST_CARDS - high).clip(0)], 0)
    return np.append(0, lengths.cumsum()).astype(np.uint32), places


def _digits(keys: NDArray[np.int64], rank: int) -> Any:
    """How many cards of this rank each hand has."""
    return (keys & LOW_DIGITS if rank < _LOW_RANKS else keys) // RANK_KEYS[rank] % 5


@once_for_rules
def five_card_ranks(rules: Order) -> tuple[dict[int, int], dict[int, int]]:
    """Two tables: hands with no flush by the sum of their `RANK_KEYS`, and flushes by rank bits."""
    plain, flushes = {}, {}
    for rank, (category, (a, b, c, d, e)) in enumerate(hand_values(rules), 1):
        if category.endswith("flush"):
            flushes[1 << a | 1 << b | 1 << c | 1 << d | 1 << e] = rank
        else:
            plain[RANK_KEYS[a] + RANK_KEYS[b] + RANK_KEYS[c] + RANK_KEYS[d] + RANK_KEYS[e]] = rank
    return plain, flushes


@once_for_rules
def tables(rules: Order) -> Tables:
    """A hand of six or seven cards is as good as the best that has one card fewer."""
    starts, places = _layout()
    fives, five_flushes = five_card_ranks(rules)

    def place(keys: NDArray[np.int64]) -> Any:
        return starts[keys >> HIGH_SHIFT] + places[keys & LOW_DIGITS]

    plain, key_at = np.full(starts[-1], _UNRANKED, np.uint16), np.full(starts[-1], -1)
    keys = np.array(list(fives))
    plain[place(keys)] = list(fives.values())
    for _ in range(5, _MOST_CARDS):
        key_at[:], ranks = -1, plain[place(keys)]
        for rank in range(rules.lowest_rank, 13):
            has_room = _digits(keys, rank) < 4
            larger = keys[has_room] + RANK_KEYS[rank]
            at = place(larger)
            plain[at], key_at[at] = np.minimum(plain[at], ranks[has_room]), larger
        keys = key_at[key_at >= 0]

    flushes = np.full(1 << 13, _UNRANKED, np.uint16)
    flushes[list(five_flushes)] = list(five_flushes.values())
    for rank in range(13):
        without, with_it = flushes.reshape(-1, 2, 1 << rank).swapaxes(0, 1)
        np.minimum(with_it, without, out=with_it)
    return Tables(starts, places, plain, flushes)


def flush_bits(rules: Order) -> int:
    """The bits of a key that show a flush, where flushes count."""
    return 0 if isinstance(rules, RazzRules) else FLUSHES


@cache
def badugi_ranks() -> list[int]:
    """Each badugi hand's rank, indexed by a bit for the rank of each card that plays."""
    ranks = [_UNRANKED] * (1 << 13)
    for rank, hand in enumerate(hand_values(BadugiRules()), 1):
        ranks[sum(1 << played for played in hand.ranks)] = rank
    return ranks
