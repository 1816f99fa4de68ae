"""How hands rank, as data that kernels take.

A *strength* is two 16-bit halves, compared in turn, and greater is better. The *major* half has
a tier in its top three bits, and below it one bit for each rank that makes the hand. The *minor*
half has one bit for each kicker. High card and one pair share tier 0. In razz and deuce-to-seven
every one of those bits is flipped, so that greater is still better.
"""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

TIER = 1 << 13
TWO_PAIR = 1 * TIER
QUADS = 6 * TIER
STRAIGHT_FLUSH = 7 * TIER


class HoldemRules(NamedTuple):
    """The best five of all cards play."""

    lowest_rank: int = 0
    trips: int = 2 * TIER
    straight: int = 3 * TIER
    flush: int = 4 * TIER
    full_house: int = 5 * TIER


class OmahaRules(NamedTuple):
    """Exactly two hole cards play, and rank as in Hold'em."""

    lowest_rank: int = 0


class HiLoRules(NamedTuple):
    """Omaha, with half the pot for the best eight-or-better low."""

    lowest_rank: int = 0


class LowRules(NamedTuple):
    """Omaha's eight-or-better low alone."""

    lowest_rank: int = 0


class StudRules(NamedTuple):
    """The best five of a player's own cards, ranked as in Hold'em. Five-card draw has them too."""

    lowest_rank: int = 0


class StudHiLoRules(NamedTuple):
    """Stud, with half the pot for the best eight-or-better low of any five cards."""

    lowest_rank: int = 0


class StudLowRules(NamedTuple):
    """Stud's eight-or-better low alone."""

    lowest_rank: int = 0


class RazzRules(NamedTuple):
    """The lowest five cards win. The ace is low, and straights and flushes do not count."""

    lowest_rank: int = 0


class DeuceSevenRules(NamedTuple):
    """The worst high hand wins. The ace is only ever high."""

    lowest_rank: int = 0


class BadugiRules(NamedTuple):
    """The most cards of different ranks and suits win, and then the lowest. The ace is low."""

    lowest_rank: int = 0


Lowball: TypeAlias = RazzRules | DeuceSevenRules | BadugiRules
Order: TypeAlias = HoldemRules | Lowball  # each puts its hands in an order of its own
# Kernels are compiled for each class apart, so no game waits for another's code.
Rules: TypeAlias = (
    Order | OmahaRules | HiLoRules | LowRules | StudRules | StudHiLoRules | StudLowRules
)

HOLDEM = HoldemRules()
NO_LOW = 57  # the rank after the 56 lows

# In place of `cache`, which would mix up rules of two classes that are equal as tuples.
once_for_rules = lru_cache(None, typed=True)


def high_rules(rules: Rules) -> HoldemRules:
    """The rules by which five cards rank as a high hand."""
    return rules if isinstance(rules, HoldemRules) else HOLDEM


def order_of(rules: Rules) -> Order:
    """The rules by which hands rank. In hi/lo, these are the high hands."""
    return rules if isinstance(rules, Order) else HOLDEM


def low_rules(rules: Rules) -> LowRules | StudLowRules:
    return StudLowRules() if isinstance(rules, StudHiLoRules) else LowRules()
