"""How a user's function is called."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numba.core.errors import NumbaError
from numba.extending import is_jitted

import evaluator
from equity.bench.entrant import Columns, Entrant, cards_from, compiled_loop, on_array
from equity.bench.hands import Hands, random_hands
from equity.bench.loading import load_function
from equity.errors import InputError
from evaluator.cards import NAMES

_DECKS: dict[str, Sequence[Any]] = {
    "numbers": range(52),
    "text": NAMES,
    "treys": evaluator.to_treys(range(52)),
}


def entrants_for(name: str, takes: str) -> list[Entrant]:
    function = load_function(name)
    if takes == "array":
        return [on_array(name, name, function)]
    count = _parameter_count(name, function)
    lists = partial(cards_from, _DECKS[takes])
    entrant = Entrant(name, name, function, partial(_spread, lists, count))
    if is_jitted(function) and takes != "text":
        return _compiled(entrant, _DECKS[takes], count)
    return [entrant]


def _parameter_count(name: str, function: Callable[..., Any]) -> int:
    """1 for the cards together, 2 for a hand and a board, or 7 for a card each."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):  # many C functions have none
        return len(getattr(function, "argtypes", None) or [list])
    parts = list(signature.parameters.values())
    if parts and parts[0].kind is parts[0].VAR_POSITIONAL and parts[0].name != "args":
        return 7  # as in `*cards`, while `*args` is a decorator's
    for count in 1, 2, 7:
        with suppress(TypeError):
            signature.bind(*range(count))
            return count
    raise InputError(
        f"{name} takes {signature}, but must take the cards, a hand and a board, or seven cards"
    )


def _spread(convert: Callable[[Hands], Any], count: int, hands: Hands) -> Columns:
    if count == 7:
        return list(zip(*convert(hands), strict=True))
    return [convert(hands[:, :2]), convert(hands[:, 2:])] if count == 2 else [convert(hands)]


def _compiled(entrant: Entrant, deck: Sequence[int], count: int) -> list[Entrant]:
    """An `@njit` function is slow to take a list, and is meant to be called from compiled code.

    So it gets arrays, and in bulk a compiled loop, wherever Numba can compile those.
    """
    function: Any = entrant.function
    declared = (getattr(types[0], "dtype", "int64") for types in function.signatures)
    cards = np.array(deck).astype(str(next(declared, "int64")))
    if count != 7:
        on_rows = replace(entrant, arguments=partial(_spread, lambda h: list(cards[h]), count))
        if not _compiles(on_rows):
            return [entrant]
        entrant = on_rows
    name = f"{entrant.name} in @njit"
    looped = on_array(entrant.library, name, compiled_loop(function, count), cards.take)
    return [replace(entrant, races=("single",)), looped] if _compiles(looped) else [entrant]


def _compiles(entrant: Entrant) -> bool:
    try:
        entrant.ready(random_hands(1), entrant.races[0])()
    except Exception as fault:  # the check reports those that come from running it
        return not isinstance(fault, NumbaError | TypeError)
    return True
