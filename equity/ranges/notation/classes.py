"""Classes as text, such as `top pair+, flush draw, gutshot:0.5`."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from equity.errors import InputError, quote
from equity.ranges.holdings.names import SYNONYMS, WRAPS, every_name, made_hands, rungs
from equity.ranges.notation.two_card_items import split
from equity.ranges.notation.weights import weighted_items, with_weight
from evaluator.games import GAMES, Game

MAX_LENGTH = 5_000

_NAMES = {name for game in GAMES.values() for name in every_name(game)} | SYNONYMS.keys()
_FIRST_WORDS = {name.partition("_")[0] for name in _NAMES}
_BETWEEN_WORDS = re.compile(r"(?<=\w)[ -]++(?=\w)")
_OUTS_FIRST = re.compile(r"([0-9]+)_(?:outs?|cards?)_wraps?")
_FIRST_ITEM = re.compile(
    r"\s*+(?:\[?[0-9.]++%?[\](:]\s*+)?([0-9]{0,2}[a-z _-]{3,40}[0-9]{0,2})(.?)", re.I
)


class Wanted(NamedTuple):
    names: tuple[str, ...]  # a hand may be in any of them
    or_better: bool
    weight: float


def read_classes(text: object, game: Game, warnings: list[str]) -> list[Wanted]:
    if not isinstance(text, str) or len(text) > MAX_LENGTH:
        raise InputError(
            f"classes are text such as 'top pair+, flush draw', of up to {MAX_LENGTH:,} "
            f"characters, not {quote(text)}"
        )
    lines = ",".join(" ".join(line.split()) for line in text.lower().splitlines())
    items = weighted_items(split(_BETWEEN_WORDS.sub("_", lines)), warnings)
    if not items:
        raise InputError("no class is named: write some, such as 'top pair+, flush draw'")
    return [_wanted(item.hand.replace("_or_better", "+"), item.weight, game) for item in items]


def classes_text(wanted: list[Wanted]) -> str:
    synonyms = {names: name for name, names in SYNONYMS.items() if len(names) > 1}
    return ", ".join(
        with_weight(name.replace("_", " ") + "+" * or_better, weight)
        for names, or_better, weight in wanted
        for name in ([synonyms[names]] if or_better and names in synonyms else names)
    )


def starts_with_class(text: str, at: int = 0) -> bool:
    """Whether text that could be hands is classes, perhaps misspelt after their first word."""
    if not (found := _FIRST_ITEM.match(text, at)):
        return False
    words = re.split("[ _-]+", found[1].lower().strip(" _-"))
    ends = found[2] in ",;:@+![](){}|&\r\n"
    return (len(words) > 1 and words[0] in _FIRST_WORDS) or (
        ends and _name("_".join(words)) in _NAMES
    )


def _name(word: str) -> str:
    if found := _OUTS_FIRST.fullmatch(word):
        return f"wrap_{found[1]}"
    singular = (word, word.removesuffix("s"), word.removesuffix("es"))
    return next((name for name in singular if name in _NAMES), word)


def _wanted(item: str, weight: float, game: Game) -> Wanted:
    or_better, name = item.endswith("+"), _name(item.removesuffix("+"))
    names = tuple([one for one in SYNONYMS.get(name, [name]) if one in every_name(game)])
    typed = quote(item.replace("_", " "))
    if not names:
        known = [*every_name(game), *SYNONYMS]
        near = [] if name in _NAMES else get_close_matches(name, known, 1)
        hint = f"did you mean {near[0]!r}" if near else f"some are {', '.join(made_hands(game))}"
        raise InputError(
            f"{game.name} has no class {typed}: {hint.replace('_', ' ')}" + "?" * len(near)
        )
    if or_better and name in WRAPS:
        return Wanted(tuple([one for one in WRAPS if WRAPS[one] >= WRAPS[name]]), False, weight)
    if or_better and names[0] not in rungs(game):
        raise InputError(f"cannot read {typed}: only made hands take a plus, so list the others")
    return Wanted(names, or_better, weight)
