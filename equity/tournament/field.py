"""The stacks and prizes of a tournament, checked once."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from equity.betting.odds import Amount, money_text
from equity.errors import InputError, quote
from equity.text import numbers

Floats: TypeAlias = NDArray[np.float64]
Amounts: TypeAlias = Iterable[Amount]

MAX_FIELD = 50_000
MAX_PAY_JUMPS = 2_000
_LEAST = 1e-9  # of an amount that is not 0, so that ratios of amounts stay finite


def amount(name: str, value: object, decimal_comma: bool = False) -> float:
    number = numbers.amount(name, value, wary=True, decimal_comma=decimal_comma)
    if 0 < number < _LEAST:
        raise InputError(
            f"{name} must be 0 or at least {_LEAST:g}, not {quote(value)}", name.split()[0]
        )
    return number


def amounts(name: str, values: Amounts) -> Floats:
    is_list = isinstance(values, Iterable) and getattr(values, "ndim", 1) == 1
    if isinstance(values, str | bytes | Set | Mapping) or not is_list:
        raise InputError(f"{name} must be a list of numbers, not {quote(values)}", name)
    listed = list(islice(values, MAX_FIELD + 1))
    if len(listed) > MAX_FIELD:
        raise InputError(f"{name} may hold at most {MAX_FIELD:,} numbers", name)
    items = numbers.apart(name, listed)
    if name == "prizes" and all(isinstance(one, str) and one.endswith("%") for one in items):
        items = [str(one)[:-1] for one in items]
    numbers.check_units((name, one) for one in items)
    comma = any(map(numbers.has_decimal_comma, items))
    return np.array([amount(f"{name} (number {n})", one, comma) for n, one in enumerate(items, 1)])


def check_stacks(stacks: Amounts) -> Floats:
    found = amounts("stacks", stacks)
    if not found.any():
        fault = "the stacks are all 0" if len(found) else "there are no stacks"
        raise InputError(f"{fault}: somebody must have chips", "stacks")
    return found


def check_prizes(prizes: Amounts) -> Floats:
    found = amounts("prizes", prizes)
    if not found.any():
        raise InputError("there are no prizes above 0: there is nothing to play for", "prizes")
    steps = np.diff(found)
    if (steps > 0).any():
        place = int((steps > 0).argmax()) + 1
        higher, lower = map(money_text, found[place - 1 : place + 1].tolist())
        raise InputError(
            f"prizes go from first place down, but place {place + 1} pays {lower} "
            f"and place {place} only {higher}",
            "prizes",
        )
    if np.count_nonzero(steps) > MAX_PAY_JUMPS:
        raise InputError(f"the prizes may have at most {MAX_PAY_JUMPS:,} pay jumps", "prizes")
    return found


def by_place(prizes: Floats, players: int) -> Floats:
    """A prize for each player left. Those past them are paid already."""
    paid = np.zeros(players)
    paid[: len(prizes)] = prizes[:players]
    return paid


def check_contest(prizes: Floats, players: int) -> None:
    """Refuse to judge a play where no result can change a prize."""
    first, *_, last = by_place(prizes, players).tolist()
    if first == last:
        raise InputError(
            f"each of the {players} players left wins {money_text(first)} whatever happens: "
            "give the stacks of all who are left",
            "prizes",
        )
