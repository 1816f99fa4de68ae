"""The hands that match a pattern.

Each way to lay the pattern's slots over a hand's sorted cards asks one thing of the ranks and
another of the suits: a set of rows and a set of codes, both kept as the bits of an int.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.ranges.notation.omaha_patterns import RANK_VARIABLES, SUIT_VARIABLES, Pattern
from equity.ranges.omaha.grid import code_suits, row_of, row_ranks
from equity.ranges.omaha.handsets import HandSet, as_int, every_hand, row_ties, set_bits
from evaluator.cards import RANKS, SUITS


class _Axis(NamedTuple):
    """The rows, or the codes, that meet the simplest conditions."""

    every: int
    has: list[dict[str, int]]  # by card, then by rank or suit
    same: list[list[int]]  # by two cards
    variables: frozenset[str]


def blocks(pattern: Pattern) -> dict[int, int]:
    """Sets of rows, each with the codes that match in all those rows. Some codes are not hands."""
    found: dict[int, int] = {}
    for rows, codes in _layouts(pattern):
        found[rows] = found.get(rows, 0) | codes
    return found


def holds_hands(pattern: Pattern) -> bool:
    real = every_hand(len(pattern.slots))
    return any(
        codes & real[row] for rows, codes in _layouts(pattern) if codes for row in set_bits(rows)
    )


def _layouts(pattern: Pattern) -> Iterator[tuple[int, int]]:
    k = len(pattern.slots)
    ranks, suits = _axes(k)
    some_rows = as_int(row_ties(k) == 0) if pattern.unpaired else ranks.every
    some_codes = _shape(pattern.shape, k) if pattern.shape else suits.every
    rows_of: dict[tuple[str, ...], int] = {}
    codes_of: dict[tuple[str, ...], int] = {}
    braces = {at: number for number, inside in enumerate(pattern.braces, 1) for at in inside}
    slots = [(*slot, braces.get(at, 0)) for at, slot in enumerate(pattern.slots)]
    for layout in set(permutations(slots)):
        rank_layout, suit_layout, brace_layout = zip(*layout, strict=True)
        if rank_layout not in rows_of:
            rows_of[rank_layout] = _meeting(rank_layout, ranks, some_rows)
        if rows := rows_of[rank_layout]:
            if suit_layout not in codes_of:
                codes_of[suit_layout] = _meeting(suit_layout, suits, some_codes)
            yield _unpaired(brace_layout, ranks, rows) if braces else rows, codes_of[suit_layout]


def _unpaired(braces: tuple[int, ...], ranks: _Axis, among: int) -> int:
    """The rows in which no two cards in the same braces have the same rank."""
    for first, second in combinations(range(len(braces)), 2):
        if braces[first] == braces[second] != 0:
            among &= ~ranks.same[first][second]
    return among


def suit_class(ranks: str, variables: str) -> HandSet:
    """The hands of these ranks whose suits are alike just where their variables are."""
    cards = sorted(zip(map(RANKS.index, ranks), variables, strict=True))
    rising = [rank for rank, _ in cards]
    codes = _class_codes(tuple([(rising.index(rank), variable) for rank, variable in cards]))
    return {row_of(rising): codes} if codes else {}


@lru_cache(1 << 14)
def _class_codes(cards: tuple[tuple[int, str], ...]) -> int:
    codes = 0
    for suits in permutations(SUIT_VARIABLES) if len(set(cards)) == len(cards) else ():
        hand = sorted((rank, suits.index(variable)) for rank, variable in cards)
        codes |= 1 << sum(suit << 2 * at for at, (_, suit) in enumerate(hand))
    return codes


def _meeting(layout: tuple[str, ...], axis: _Axis, among: int) -> int:
    """The rows or codes in which each card has the rank or suit that the layout gives it."""
    firsts: dict[str, int] = {}
    for at, wanted in enumerate(layout):
        has = axis.has[at]
        if wanted in has:
            among &= has[wanted]
        elif wanted in firsts:
            among &= axis.same[at][firsts[wanted]]
        elif wanted in axis.variables:
            for other in firsts.values():
                among ^= among & axis.same[at][other]
            for named in layout:
                among ^= among & has.get(named, 0)
            firsts[wanted] = at
        elif wanted.startswith("["):
            listed = 0
            for rank in wanted[1::2]:
                listed |= has[rank]
            among &= listed
        if not among:
            break
    return among


@cache
def _axes(k: int) -> tuple[_Axis, _Axis]:
    return _axis(row_ranks(k), RANKS, RANK_VARIABLES), _axis(code_suits(k), SUITS, SUIT_VARIABLES)


def _axis(values: NDArray[np.uint8], letters: str, variables: str) -> _Axis:
    cards = values.T.copy()
    return _Axis(
        (1 << len(values)) - 1,
        [{letter: as_int(card == at) for at, letter in enumerate(letters)} for card in cards],
        [[as_int(card == other) for other in cards] for card in cards],
        frozenset(variables),
    )


@cache
def _shape(shape: str, k: int) -> int:
    lengths = (code_suits(k)[:, :, None] == np.arange(4)).sum(axis=1)
    suited = (lengths >= 2).sum(axis=1)
    if shape == "ss":
        return as_int((suited == 1) & ((lengths.max(axis=1) == 2) | (k > 4)))
    return as_int(suited >= 2 if shape == "ds" else suited == 0)
