"""Bet and raise sizes as users give them: for every street and player, or for some."""

import re
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

from equity.errors import InputError, quote
from equity.solver.tree import PLAYERS, STREETS, Point, chips_text
from equity.text.numbers import amount, split_unit

MAX_SIZES = 20  # for one street and player
MAX_LENGTH = 5_000  # of text

_SCOPES = {*PLAYERS, *STREETS.values()}
_FORMS = {
    "bets": "a share of the pot such as 75%, an amount such as 7.5 chips, or allin",
    "raises": "a multiple such as 3x, a share of the pot such as 75%, an amount such as 20 chips, "
    "or allin",
}
ALL_IN = r"all[ _-]?in|shove|jam"
# Each word, with its unit even after a space.
_WORD = re.compile(rf"{ALL_IN}|[^\s,;:=]+(?:\s*(?:%(?:\s*pot)?|(?:x|bbs?|chips?)\b))?")


class Size(NamedTuple):
    number: float
    unit: Literal["%", "x", " chips", "allin"]

    def to(self, point: Point) -> float:
        """What it bets or raises to. A raise adds its share of the pot after a call."""
        match self.unit:
            case "%":
                return point.faced + (point.pot + point.to_call) * self.number / 100
            case "x":
                return point.faced * self.number
        return point.stack if self.unit == "allin" else self.number

    def __str__(self) -> str:
        return self.unit if self.unit == "allin" else chips_text(self.number) + self.unit


Sizes: TypeAlias = dict[tuple[int, int], tuple[Size, ...]]  # by street and player
_Scope: TypeAlias = frozenset[str]


def read_size(text: object, field: str) -> Size:
    """`field` is "bets" or "raises"."""
    word = text.strip().lower() if isinstance(text, str) else ""
    if re.fullmatch(ALL_IN, word):
        return Size(0, "allin")
    found = re.fullmatch(r"(.*?)\s*(%|x|chips?)", re.sub(r"%\s*pot$", "%", word))
    number, unit = found.groups() if found else ("100", "%") if word == "pot" else split_unit(word)
    try:
        value = amount("size", number if unit else "", wary=True)
    except InputError:
        raise InputError(
            f"cannot read the size {quote(text)}: write {_FORMS[field]}", field
        ) from None
    if unit == "x" and field == "bets":
        fault = f"{quote(text)} multiplies a bet, so it is a raise's size: write {_FORMS[field]}"
        raise InputError(fault, field)
    if value <= (least := 1 if unit == "x" else 0):
        raise InputError(
            f"a size must be more than {least}{unit * least}, not {quote(text)}", field
        )
    return Size(value, "%" if unit == "%" else "x" if unit == "x" else " chips")


def read_sizes(given: object, field: str, first_street: int, warnings: list[str]) -> Sizes:
    """The narrowest scope that fits a street and a player gives their sizes."""
    scopes: dict[_Scope, tuple[Size, ...]] = {}
    for scope, words in _scoped(given, frozenset(), field):
        if scope in scopes:
            raise InputError(f"{field} gives sizes {_named(scope)} twice", field)
        if len(words) > MAX_SIZES:
            raise InputError(
                f"{field} has {len(words):,} sizes, and the limit is {MAX_SIZES}", field
            )
        is_none = len(words) == 1 and str(words[0]).lower() == "none"
        scopes[scope] = () if is_none else tuple([read_size(word, field) for word in words])
    found: Sizes = {}
    missing = []
    for street, player in product(range(first_street, max(STREETS) + 1), (0, 1)):
        both = frozenset({STREETS[street], PLAYERS[player]})
        fits = sorted((scope for scope in scopes if scope <= both), key=len, reverse=True)
        if fits[1:] and len(fits[0]) == len(fits[1]) and scopes[fits[0]] != scopes[fits[1]]:
            fault = f"{field} has sizes {_named(fits[0])}, and others {_named(fits[1])}"
            raise InputError(f"{fault}: say which hold {_named(both)}", field)
        found[street, player] = scopes[fits[0]] if fits else ()
        missing += [] if fits else [both]
    if missing:
        shared = frozenset.intersection(*missing)
        whole = sum(shared <= {STREETS[street], PLAYERS[player]} for street, player in found)
        where = _named(shared) if whole == len(missing) else ", or ".join(map(_named, missing))
        warnings.append(f"no {field} are given {where}, so the tree has none there")
    return found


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


def _named(scope: _Scope) -> str:
    players = [f"for {name}" for name in PLAYERS if name in scope]
    streets = [f"on the {name}" for name in STREETS.values() if name in scope]
    return " ".join(players + streets) or "for every street"


def _narrowed(scope: _Scope, name: object, field: str) -> _Scope:
    word = name.strip().lower() if isinstance(name, str) else ""
    if word not in _SCOPES:
        raise InputError(f"{field} goes by flop, turn, river, oop or ip, not {quote(name)}", field)
    if scope & set(PLAYERS if word in PLAYERS else STREETS.values()):
        raise InputError(f"{field} has {quote(name)} before any size {_named(scope)}", field)
    return scope | {word}


def _scoped(given: object, scope: _Scope, field: str) -> Iterator[tuple[_Scope, list[object]]]:
    if isinstance(given, Mapping):
        for name, part in given.items():
            yield from _scoped(part, _narrowed(scope, name, field), field)
    elif isinstance(given, list | tuple):
        yield scope, list(given)
    elif isinstance(given, str) and len(given) <= MAX_LENGTH:
        now, words = scope, list[object]()
        for word in _WORD.findall(given.lower()):
            if word not in _SCOPES:
                words.append(word)
                continue
            if words:
                yield now, words
                now, words = scope, []
            now = _narrowed(now, word, field)
        if not words:
            raise InputError(f"{field} has no size {_named(now)}: write some, or none", field)
        yield now, words
    else:
        forms = "a list such as ['33%', '75%'], or lists by street or player"
        raise InputError(f"{field} must be {forms}, not {quote(given)}", field)
