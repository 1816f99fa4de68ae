"""How hands rank, as data that kernels take.

A *strength* is two 16-bit halves, compared in turn, and greater is better. The *major* half has
a tier in its top three bits, and below it one bit for each rank that makes the hand. The *minor*
half has one bit for each kicker. High card and one pair share tier 0.
"""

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
    """That low alone."""

    lowest_rank: int = 0


# Kernels are compiled for each class apart, so no game waits for another's code.
Rules: TypeAlias = HoldemRules | OmahaRules | HiLoRules | LowRules

HOLDEM = HoldemRules()
NO_LOW = 57  # the rank after the 56 lows


def high_rules(rules: Rules) -> HoldemRules:
    """The rules by which five cards rank."""
    return rules if isinstance(rules, HoldemRules) else HOLDEM
