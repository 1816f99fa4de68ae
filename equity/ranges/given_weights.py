"""Weights that a program gives as an array or a mapping, checked."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.errors import InputError, quote
from equity.ranges.notation.hand_size import unlike_sizes
from equity.ranges.notation.weights import MIN_WEIGHT
from evaluator.cards import mask_text, parse_cards, to_mask
from evaluator.games import Game, check_in_deck, wrong_size


def as_weights(given: object, count: int, hand: Callable[[int], str]) -> NDArray[np.float64]:
    """A checked copy of `count` weights. `hand` names the hand at a place, for a refusal."""
    try:
        numbers = np.asarray(given)
    except (TypeError, ValueError):
        numbers = np.array(None)
    if numbers.dtype.kind not in "biuf" or np.ma.is_masked(given):
        raise InputError(f"weights must be numbers from 0 to 1, not {quote(given)}", "weights")
    if numbers.shape != (count,):
        raise InputError(
            f"a range needs {count} weights, not an array of shape {numbers.shape}", "weights"
        )
    weights: NDArray[np.float64] = np.add(numbers, 0.0, dtype=np.float64)  # and no negative zero
    if not (sound := (weights == 0) | (weights >= MIN_WEIGHT) & (weights <= 1)).all():
        at = int(sound.argmin())
        raise InputError(
            f"each weight must be 0, or from {MIN_WEIGHT} to 1, but {hand(at)} has {weights[at]}",
            "weights",
        )
    return weights


def from_mapping(given: Mapping[Any, Any], game: Game) -> tuple[list[int], NDArray[np.float64]]:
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
    masks = list(typed)
    return masks, as_weights(list(given.values()), len(masks), lambda at: mask_text(masks[at]))
