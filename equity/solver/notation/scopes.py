"""Lists of sizes: for every street and player, or under a *scope* that names some."""

import re
from collections.abc import Iterator, Mapping
from itertools import product
from typing import TypeAlias

from equity.errors import InputError, quote
from equity.solver.notation.sizes import ALL_IN, Size, read_size, ungrouped
from equity.solver.tree import PLAYERS, RIVER, STREETS

MAX_SIZES = 20  # for one street and player
MAX_LENGTH = 5_000  # of text

Sizes: TypeAlias = dict[tuple[int, int], tuple[Size, ...]]  # by street and player
_Scope: TypeAlias = frozenset[str]

_KINDS = {name: frozenset(kind) for kind in (PLAYERS, STREETS.values()) for name in kind}
# Each word, with its unit even after a space.
_WORD = re.compile(rf"[;\n]|{ALL_IN}|[^\s,;:=]+(?:[ \t]*(?:%|(?:x|bbs?|chips?)\b))?")
_OF_THE_POT = re.compile(r"[0-9.]+ *[%x] +pot")


def read_sizes(given: object, field: str, first_street: int, warnings: list[str]) -> Sizes:
    """In `oop turn 33% river 50%`, the river's size may be for oop or for both.

    The text is read in each way, and must make sense in just one, or the same in both.
    """
    readings, errors = [], []
    for carries in (False, True) if isinstance(given, str) else (False,):
        try:
            readings.append(_chosen(_by_scope(given, field, carries), field, first_street))
        except InputError as error:
            errors.append(error)
    if not readings:
        raise errors[0]
    if readings[0] != readings[-1]:
        fault = "a street or a player may or may not go on to the next sizes"
        advice = "name both each time, or end it with a semicolon"
        raise InputError(f"in {quote(given, 100)}, {fault}: {advice}", field)
    found = readings[0]
    if missing := [_scope(*key) for key, sizes in found.items() if sizes is None]:
        shared = frozenset.intersection(*missing)
        is_whole = sum(shared <= _scope(*key) for key in found) == len(missing)
        where = _named(shared) if is_whole else ", or ".join(map(_named, missing))
        warnings.append(f"no {field} are given {where}, so the tree has none there")
    return {key: sizes or () for key, sizes in found.items()}


def sizes_text(sizes: Sizes) -> str:
    """Text that `read_sizes` reads back."""
    lists = {key: " ".join(map(str, some)) or "none" for key, some in sizes.items()}
    if len(set(lists.values())) == 1:
        return next(iter(lists.values()))
    parts = [
        f"{PLAYERS[player]} " * (text != lists[street, 1 - player]) + f"{STREETS[street]}: {text}"
        for (street, player), text in lists.items()
    ]
    return "; ".join(dict.fromkeys(parts))


def _scope(street: int, player: int) -> _Scope:
    return frozenset({STREETS[street], PLAYERS[player]})


def _named(scope: _Scope) -> str:
    players = [f"for {name}" for name in PLAYERS if name in scope]
    streets = [f"on the {name}" for name in STREETS.values() if name in scope]
    return " ".join(players + streets) or "for the streets in play"


def _chosen(
    scopes: dict[_Scope, tuple[Size, ...]], field: str, first_street: int
) -> dict[tuple[int, int], tuple[Size, ...] | None]:
    """The sizes of the narrowest scope that fits, if any does."""
    found = {}
    for key in product(range(first_street, RIVER + 1), (0, 1)):
        both = _scope(*key)
        fits = sorted((scope for scope in scopes if scope <= both), key=len, reverse=True)
        if fits[1:] and len(fits[0]) == len(fits[1]) and scopes[fits[0]] != scopes[fits[1]]:
            fault = f"{field} has sizes {_named(fits[0])}, and others {_named(fits[1])}"
            raise InputError(f"{fault}: say which hold {_named(both)}", field)
        found[key] = scopes[fits[0]] if fits else None
    return found


def _by_scope(given: object, field: str, carries: bool) -> dict[_Scope, tuple[Size, ...]]:
    scopes: dict[_Scope, tuple[Size, ...]] = {}
    for scope, words in _lists(given, frozenset(), field, carries):
        if scope in scopes:
            raise InputError(f"{field} gives sizes {_named(scope)} twice", field)
        if len(words) > MAX_SIZES:
            fault = f"{field} has {len(words):,} sizes, and the limit is {MAX_SIZES}"
            raise InputError(fault, field)
        is_none = len(words) == 1 and str(words[0]).lower() == "none"
        scopes[scope] = () if is_none else tuple([read_size(word, field) for word in words])
    return scopes


def _narrowed(scope: _Scope, name: object, field: str) -> _Scope:
    word = name.strip().lower() if isinstance(name, str) else ""
    if word not in _KINDS:
        raise InputError(f"{field} goes by flop, turn, river, oop or ip, not {quote(name)}", field)
    if scope & _KINDS[word]:
        raise InputError(f"{field} has {quote(name)} before any size {_named(scope)}", field)
    return scope | {word}


def _lists(
    given: object, scope: _Scope, field: str, carries: bool
) -> Iterator[tuple[_Scope, list[object]]]:
    if isinstance(given, Mapping):
        for name, part in given.items():
            yield from _lists(part, _narrowed(scope, name, field), field, carries)
    elif isinstance(given, list | tuple):
        yield scope, list(given)
    elif isinstance(given, str) and len(given) <= MAX_LENGTH:
        yield from _lists_in_text(given.lower(), scope, field, carries)
    else:
        forms = "a list such as ['33%', '75%'], or lists by street or player"
        raise InputError(f"{field} must be {forms}, not {quote(given)}", field)


def _lists_in_text(
    text: str, scope: _Scope, field: str, carries: bool
) -> list[tuple[_Scope, list[object]]]:
    """If it `carries`, a heading of one name keeps the other from a heading of two before it."""
    if found := _OF_THE_POT.search(text):
        advice = "write a share of the pot as 75%, and put a comma before a size of pot"
        raise InputError(f"{quote(found[0])} may be one size or two: {advice}", field)
    lists: list[tuple[_Scope, list[object]]] = [(scope, [])]
    before: _Scope = frozenset()
    for word in _WORD.findall(ungrouped(text)):
        now, words = lists[-1]
        if word in ";\n":
            before = frozenset()
        elif word in _KINDS:
            lists[-1:] = [(now, words)] * bool(words)
            lists.append((_narrowed(scope if words else now, word, field), []))
        else:
            if carries and len(now) == 1 and len(before) == 2:
                now |= before - _KINDS[next(iter(now))]
            lists[-1], before = (now, [*words, word]), now
    if not lists[-1][1]:
        raise InputError(f"{field} has no size {_named(lists[-1][0])}: write some, or none", field)
    return lists
