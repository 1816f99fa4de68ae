"""An evaluator's call, and the loops that give it many hands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeAlias

import numpy as np
from numba import njit

from equity.bench.hands import Hands
from equity.bench.timing import Call

Race: TypeAlias = Literal["single", "bulk"]
# For each of a function's parameters, its value in each call.
Columns: TypeAlias = Sequence[Sequence[Any]]

RACES: tuple[Race, ...] = ("single", "bulk")


def cards_from(deck: Sequence[Any], hands: Hands) -> list[list[Any]]:
    """A list of a library's own cards for each hand. `deck` has them in our order."""
    return [[deck[card] for card in hand] for hand in hands.tolist()]


@dataclass(frozen=True)
class Entrant:
    library: str
    name: str
    function: Callable[..., Any]
    arguments: Callable[[Hands], Columns]
    races: tuple[Race, ...] = RACES
    takes_array: bool = False  # one call ranks all the hands

    def ready(self, hands: Hands, race: Race) -> Call:
        """Make the arguments now, and return the call to time, which gives each hand's answer."""
        return self.call_on(self.arguments(hands), race)

    def call_on(self, columns: Columns, race: Race) -> Call:
        function = self.function
        if self.takes_array:
            return partial(function, columns[0][0])
        if race == "bulk":
            return lambda: list(map(function, *columns))  # the quickest loop that Python has
        return _loop(function, columns)


def on_array(
    library: str,
    name: str,
    function: Callable[..., Any],
    convert: Callable[[Hands], Any] = np.copy,
) -> Entrant:
    """An entrant for a function of an array of hands."""
    return Entrant(library, name, function, lambda hands: [[convert(hands)]], ("bulk",), True)


def compiled_loop(rank: Any, count: int) -> Any:
    """A function of an array of hands, for one that Numba can call with so many arguments."""
    rank_row = njit(
        {
            1: lambda row: rank(row),
            2: lambda row: rank(row[:2], row[2:]),
            7: lambda row: rank(row[0], row[1], row[2], row[3], row[4], row[5], row[6]),
        }[count],
        inline="always",
    )

    def rank_all(hands: Any) -> Any:
        answers = np.full(len(hands), rank_row(hands[0]))
        for at in range(1, len(hands)):
            answers[at] = rank_row(hands[at])
        return answers

    return njit(rank_all)


def _loop(rank: Callable[..., Any], columns: Columns) -> Call:
    """Each call is written out as a user would write it, since `rank(*row)` is slower."""
    if len(columns) == 1:
        return lambda: [rank(hand) for hand in columns[0]]
    rows = list(zip(*columns, strict=True))
    if len(columns) == 2:
        return lambda: [rank(a, b) for a, b in rows]
    if len(columns) == 3:
        return lambda: [rank(a, b, c) for a, b, c in rows]
    return lambda: [rank(a, b, c, d, e, f, g) for a, b, c, d, e, f, g in rows]
