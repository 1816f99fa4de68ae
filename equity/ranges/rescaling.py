"""Weights of any scale as ranges, whose weights run from `MIN_WEIGHT` to 1."""

from math import log
from typing import Any

import numpy as np

from equity.errors import InputError
from equity.ranges.combos import MASKS
from equity.ranges.given_weights import Weights
from equity.ranges.notation.weights import MIN_WEIGHT
from equity.ranges.range import Range
from equity.ranges.two_card import TwoCardRange
from evaluator.games import Game

_WIDEST_GAP = log(1e18)  # across a gap of this width, the lighter hand is already lost in a sum
_NEGLIGIBLE = 1e-12
_MOST_BLOCKED = 101  # by one hand


def rescaled(weights: Weights, game: Game) -> Range | None:
    """As they are if they fit, or else with the heaviest at 1. None if they are too far apart."""
    heaviest, lightest = float(weights.max()), float(weights.min(where=weights > 0, initial=np.inf))
    for unit in 1.0, heaviest:
        if heaviest <= unit and lightest / unit >= MIN_WEIGHT:
            return TwoCardRange.unchecked(weights / unit, game.name)
    return None


def fit_together(players: list[Range | Weights], live: int, game: Game) -> list[Range]:
    """The ranges of one spot, of which some are weights that may be too far apart for `rescaled`.

    Those first lose the hands that cannot be dealt. If they still do not fit, their light hands
    are raised. That is refused, unless some deal is so heavy that it cannot matter.
    """
    given = [one.weights() if isinstance(one, Range) else one for one in players]
    ranges: dict[int, Range] = {}
    wide: dict[int, Weights] = {}
    for seat, one in enumerate(players):
        left = _dealable(given[seat], given[:seat] + given[seat + 1 :], live)
        if hands := one if isinstance(one, Range) else rescaled(left, game):
            ranges[seat] = hands
        else:
            wide[seat] = left
    raised = dict(zip(wide, _closed_up([*wide.values()]), strict=True))
    ranges |= {seat: TwoCardRange.unchecked(new, game.name) for seat, (new, _) in raised.items()}
    heavy = _heavy_deal([hands.weights() for hands in ranges.values()], live)
    # A range with no hand left gets a plainer refusal from the engine.
    are_seated = all(weights[MASKS & ~live == 0].any() for weights in given)
    if are_seated and any(heaviest > heavy * _NEGLIGIBLE for _, heaviest in raised.values()):
        raise InputError(
            f"the heavy hands of these ranges block each other, so weights below {MIN_WEIGHT} of "
            "a range's heaviest may decide the answer: bring them closer, or use combo_values",
            "players",
        )
    return [ranges[seat] for seat in range(len(players))]


def _dealable(weights: Weights, others: list[Weights], live: int) -> Weights:
    """Less the hands that a seen card or the whole of another range blocks, unless that is all."""
    fits = is_live = MASKS & ~live == 0
    for other in others:
        if len(hands := MASKS[is_live & (other > 0)]) <= _MOST_BLOCKED:
            fits = fits & (MASKS[:, None] & hands == 0).any(axis=1)
    return weights * fits if weights[fits].any() else weights


def _closed_up(ranges: list[Weights]) -> list[tuple[Weights, float]]:
    """Each range with its heaviest hand at 1, and the most that one of its raised hands weighs.

    The wide gaps between weights are narrowed, in the same way for every range, which keeps the
    ratios on either side. Any weight that is still too light becomes the least that is allowed.
    """
    depths = [np.log(weights.max()) - np.log(weights[weights > 0]) for weights in ranges]
    levels = np.unique(np.concatenate([[0], *depths]))
    lifts = (np.diff(levels, prepend=0) - _WIDEST_GAP).clip(min=0).cumsum()
    found = []
    for weights, depth in zip(ranges, depths, strict=True):
        new, lift = weights / weights.max(), lifts[levels.searchsorted(depth)]
        held: Any = np.where(lift > 0, np.exp(lift - depth), new[weights > 0])
        is_raised = (lift > 0) | (held < MIN_WEIGHT)
        new[weights > 0] = held = held.clip(min=MIN_WEIGHT)
        found.append((new, float(held[is_raised].max(initial=0))))
    return found


def _heavy_deal(ranges: list[Weights], live: int) -> float:
    """The weight of a deal in which the narrow ranges choose first, if each one's heaviest is 1."""
    product = 1.0
    for weights in sorted((weights / weights.max() for weights in ranges), key=np.sum):
        left = weights * (MASKS & ~live == 0)
        product, live = product * float(left.max()), live & ~int(MASKS[left.argmax()])
    return product
