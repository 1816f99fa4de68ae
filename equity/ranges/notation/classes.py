"""Classes as text, such as `top pair+, flush draw, gutshot:0.5`."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from equity.errors import InputError, quote
from equity.ranges.holdings.names import SYNONYMS, WRAPS, draws, every_name, made_hands, rungs
from equity.ranges.notation.two_card_items import split
from equity.ranges.notation.weights import weighted_items, with_weight
from evaluator.games import GAMES, Game

MAX_LENGTH = 5_000

_NAMES = {name for game in GAMES.values() for name in every_name(game)} | SYNONYMS.keys()
_FIRST_WORDS = {name.partition("_")[0] for name in _NAMES}
_BETWEEN_WORDS = re.compile(r"(?<=\w)[ -]++(?=\w)")
_PLUS_BETWEEN = re.compile(r"\+ ?\w")
_JOINING = "list classes with commas for any of them, or join them with then for all of them"
_OUTS_FIRST = re.compile(r"([0-9]+)_(?:outs?|cards?)_wraps?")
_FIRST_ITEM = re.compile(
    r"\s*+(?:\[?[0-9.]++%?[\](:]\s*+)?([0-9]{0,2}[a-z _-]{3,40}[0-9]{0,2})(.?)", re.I
)


class Wanted(NamedTuple):
    names: tuple[str, ...]  # a hand may be in any of them
    or_better: bool
    weight: float
    text: str  # as it prints


def read_classes(text: object, game: Game, warnings: list[str]) -> tuple[Wanted, ...]:
    if not isinstance(text, str) or len(text) > MAX_LENGTH:
        raise InputError(
            f"classes are text such as 'top pair+, flush draw', of up to {MAX_LENGTH:,} "
            f"characters, not {quote(text)}"
        )
    if not game.has_board:
        raise InputError(f"{quote(text)}: classes need a board, so in {game.name} write patterns")
    lines = ",".join(" ".join(line.split()) for line in text.lower().splitlines())
    if _PLUS_BETWEEN.search(lines):
        raise InputError(f"cannot read {quote(text)}: {_JOINING}")
    items = weighted_items(split(_BETWEEN_WORDS.sub("_", lines)), warnings)
    if not items:
        raise InputError("no class is named: write some, such as 'top pair+, flush draw'")
    return tuple(_wanted(one.hand.replace("_or_better", "+"), one.weight, game) for one in items)


def classes_text(wanted: tuple[Wanted, ...]) -> str:
    return ", ".join(with_weight(one.text, one.weight) for one in wanted)


def starts_with_class(text: str, at: int = 0) -> bool:
    """Whether text that could be hands is classes, perhaps misspelt after their first word."""
    if not (found := _FIRST_ITEM.match(text, at)):
        return False
    words = re.split("[ _-]+", found[1].lower().strip(" _-"))
    # The end of the text counts too, since an empty string is in any other.
    ends = found[2] in ",;:@+!$(){}|&\r\n" or text.startswith("[/", found.start(2))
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
    typed, text = quote(item.replace("_", " ")), name.replace("_", " ") + "+" * or_better
    if not names:
        raise InputError(f"{game.name} has no class {typed}: {_hint(name, game).replace('_', ' ')}")
    if or_better and name in WRAPS:
        wraps = tuple([one for one in WRAPS if WRAPS[one] >= WRAPS[name]])
        return Wanted(wraps, False, weight, text)
    if or_better and name == "pair":  # on a board with two pair, the weakest pair is any hand
        made = list(made_hands(game))
        return Wanted(tuple(made[: made.index("ace_high")]), False, weight, text)
    if or_better and names[0] not in rungs(game):
        raise InputError(f"cannot read {typed}: only made hands take a plus, so list the others")
    return Wanted(names, or_better, weight, text)


def _hint(name: str, game: Game) -> str:
    if {"and", "or", "with"} & set(name.split("_")):
        return _JOINING
    known = [one for one in [*every_name(game), *SYNONYMS] if one not in WRAPS]
    if name not in _NAMES and (near := get_close_matches(name, known, 1, cutoff=0.87)):
        return f"did you mean {near[0]!r}?"
    return "some are " + ", ".join(one for one in [*made_hands(game), *draws(game)] if one in known)
