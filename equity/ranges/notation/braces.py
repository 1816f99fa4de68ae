"""The two meanings of braces among patterns.

In a formula they group. In ProPokerTools' patterns, such as `AA{$L$L}` and `{****}`, they say that
the cards inside have no pair.
"""

import re
from functools import lru_cache

from equity.errors import InputError, quote
from equity.ranges.notation.classes import starts_with_class
from equity.ranges.notation.omaha_patterns import read_pattern
from equity.ranges.notation.omaha_shorthand import spellings
from equity.ranges.notation.weights import NUMBER
from evaluator.games import Game

_CARDS = re.compile(r"\{\s*+((?:[\w*$]|\[[^\[\]{}]{0,300}+\]){1,300}+)\s*+\}")
_TOUCHING_BEFORE = re.compile(r"[\w*$\]:(}]")
_TOUCHING_AFTER = re.compile(r"[\w*$\[:){]")
# ProPokerTools' `!` has no spaces around it.
_OPERATOR_BEFORE = re.compile(r"(?:[|&]\s*+|\s!|!\s++)\Z")
_OPERATOR_AFTER = re.compile(r"\s*+[|&]|\s++!|!\s")
_WEIGHT = re.compile(rf"\s*+(?:@|[:*]\s*+{NUMBER.pattern}%|[:*]\s*+(?P<factor>{NUMBER.pattern}))")
_THEN = re.compile(r"then(?!\S)", re.I)
_NEAR = 100  # characters before a brace that are searched for an operator


def without_no_pairs(text: str, game: Game, warnings: list[str]) -> str:
    """The text with a `*` in the place of each brace that does not group."""

    def hide(found: re.Match[str]) -> str:
        is_no_pair = _is_no_pair(found, game, warnings)
        return f"*{found[0][1:-1]}*" if is_no_pair else found[0]

    return text if game.two_card else _CARDS.sub(hide, text)


def as_groups(text: str, game: Game) -> str:
    """A printed formula, with brackets inside the groups that could be taken for no pair."""

    def bracket(found: re.Match[str]) -> str:
        is_unclear = not _is_in_pattern(found) and _may_pair(found[1], game)
        return f"{{({found[1]})}}" if is_unclear else found[0]

    return text if game.two_card else _CARDS.sub(bracket, text)


def _is_no_pair(found: re.Match[str], game: Game, warnings: list[str]) -> bool:
    if _is_in_pattern(found):
        return True
    if not _may_pair(found[1], game):
        return False
    text, (start, end) = found.string, found.span()
    if (
        _OPERATOR_BEFORE.search(text, max(start - _NEAR, 0), start)
        or _OPERATOR_AFTER.match(text, end)
        or _has_weight(found)
    ):
        warnings.append(
            f"the braces of {quote(found[0])} were read as a group: write {quote(f'({found[0]})')} "
            f"for no pair, or {quote(f'{{({found[1]})}}')} to avoid this warning"
        )
        return False
    return True


def _is_in_pattern(found: re.Match[str]) -> bool:
    """Whether the braces touch more of an item, as a group's never do."""
    text, (start, end) = found.string, found.span()
    if start and _TOUCHING_BEFORE.match(text, start - 1):
        return True
    is_free = _has_weight(found) or _THEN.match(text, end)
    return not is_free and bool(_TOUCHING_AFTER.match(text, end))


def _has_weight(found: re.Match[str]) -> bool:
    weight = _WEIGHT.match(found.string, found.end())
    return bool(weight and float(weight["factor"] or 0) <= 1)


@lru_cache(1 << 10)
def _may_pair(cards: str, game: Game) -> bool:
    """Whether they are a pattern that names no pair, but leaves room for one."""
    if cards.lower() == "random" or starts_with_class(cards):
        return False
    try:
        pattern = read_pattern(spellings(cards, game, [])[0], cards, "difference", game, [])
    except InputError:
        return False
    ranks = [rank for rank, _ in pattern.slots[: pattern.typed_cards]]
    named = [rank for rank in ranks if rank.isalnum()]
    is_plain = not (pattern.shape or pattern.unpaired)
    return is_plain and len(ranks) > max(len(named), 1) and len(set(named)) == len(named)
