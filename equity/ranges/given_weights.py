"""Weights that a program gives as an array or a mapping, checked."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from equity.errors import InputError, quote
from equity.ranges.combos import COUNT, MASKS, NAMES, flags, in_deck
from equity.ranges.notation.hand_size import unlike_sizes
from equity.ranges.notation.weights import MIN_WEIGHT
from evaluator.cards import mask_text, parse_cards, to_mask
from evaluator.games import Game, check_in_deck, wrong_size

Weights: TypeAlias = NDArray[np.float64]


def combo_weights(given: object, game: Game, any_scale: bool = False) -> Weights:
    """A checked weight for each of the 1,326 combos, from as many numbers or from a mapping."""
    if isinstance(given, Mapping):
        masks, weights = from_mapping(given, game, any_scale)
        every = np.zeros(COUNT)
        every[MASKS.searchsorted(masks)] = weights
        return every
    every = _as_weights(given, COUNT, NAMES.__getitem__, any_scale)
    if len(outside := _outside_deck(game)) and every[outside].any():
        hand = NAMES[outside[every[outside].argmax()]]
        raise InputError(f"{hand} is not in the deck of {game.name}, so must have weight 0")
    return every


def are_sound_rows(given: object, game: Game) -> bool:
    """Whether it is an array of rows that `combo_weights` would each take at any scale."""
    return (
        isinstance(given, np.ndarray)
        and given.shape[1:] == (COUNT,)
        and np.can_cast(given.dtype, np.float64)
        and not np.ma.is_masked(given)
        and bool(np.min(given, initial=0) >= 0 and np.isfinite(np.max(given, initial=0)))
        and not given[:, _outside_deck(game)].any()
    )


@cache
def _outside_deck(game: Game) -> NDArray[np.int64]:
    return np.flatnonzero(~flags(in_deck(game)))


def _as_weights(given: object, count: int, hand: Callable[[int], str], any_scale: bool) -> Weights:
    """A checked copy of `count` weights. `hand` names the hand at a place, for a refusal."""
    numbers = np.array(None)
    with suppress(TypeError, ValueError, OverflowError):
        numbers = np.asarray(given)
        if numbers.dtype == object and all(isinstance(one, Real) for one in numbers.flat):
            numbers = numbers.astype(np.float64)  # such as integers of over 64 bits
    if numbers.dtype.kind not in "biuf" or np.ma.is_masked(given):
        scale = "of 0 or more" if any_scale else "from 0 to 1"
        raise InputError(f"weights must be numbers {scale}, not {quote(given)}", "weights")
    if numbers.shape != (count,):
        raise InputError(
            f"a range needs {count} weights, not an array of shape {numbers.shape}", "weights"
        )
    weights: Weights = np.add(numbers, 0.0, dtype=np.float64)  # and no negative zero
    if any_scale:
        rule, fits = "a finite number above 0", (weights > 0) & (weights < np.inf)
    else:
        rule, fits = f"from {MIN_WEIGHT} to 1", (weights >= MIN_WEIGHT) & (weights <= 1)
    if not (sound := fits | (numbers == 0)).all():
        at = int(sound.argmin())
        raise InputError(
            f"each weight must be 0, or {rule}, but {hand(at)} has {numbers[at] + 0.0!s}", "weights"
        )
    return weights


def from_mapping(
    given: Mapping[Any, Any], game: Game, any_scale: bool = False
) -> tuple[list[int], Weights]:
    """The hands' masks, and their weights."""
    typed: dict[int, object] = {}
    for hand in given:
        try:
            cards = parse_cards(hand)
        except InputError as error:
            raise InputError(f"a key must be one combo, such as AhKh: {error}", "weights") from None
        if not game.fewest_cards <= len(cards) <= game.hole_cards:
            raise wrong_size(hand, len(cards), game)
        if typed and (first := next(iter(typed))).bit_count() != len(cards):
            raise unlike_sizes(typed[first], first.bit_count(), hand, len(cards))
        check_in_deck(cards, game)
        if (mask := to_mask(cards)) in typed:
            raise InputError(f"{quote(typed[mask])} and {quote(hand)} are the same hand", "weights")
        typed[mask] = hand
    masks, weights = list(typed), list(given.values())
    return masks, _as_weights(weights, len(masks), lambda at: mask_text(masks[at]), any_scale)
