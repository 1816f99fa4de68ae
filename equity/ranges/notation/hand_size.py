"""How many cards the hands of a stud or draw range have: as many as its patterns write."""

import re

from equity.errors import InputError, quote
from equity.ranges.notation.omaha_expressions import (
    MAX_PATTERNS,
    Chain,
    Expression,
    ExpressionReader,
)
from equity.ranges.notation.omaha_items import read_items
from equity.ranges.notation.omaha_patterns import Pattern
from evaluator.cards import CARD, RANK
from evaluator.games import Game, wrong_size

_HAND = re.compile(f"{CARD}+", re.I | re.A)
_BARE_RANKS = re.compile(f" *{RANK}(?: ?[,-] ?{RANK}){{1,6}} *", re.I | re.A)


def hand_size(text: str, game: Game) -> int:
    """The number of cards in each hand of a range. Raises InputError if its items differ."""
    if _BARE_RANKS.fullmatch(text):
        ranks = re.findall(r"\w", text)
        raise InputError(
            f"{quote(text)} may be one hand or a choice of one card: write {''.join(ranks)} for "
            "the hand, or put the choice in square brackets"
        )
    items, spaced = read_items(text, game, [])
    if spaced:
        raise InputError(
            f"{quote(items[min(spaced)].typed)} and its neighbour may be one hand or two: "
            "remove the space between them, or write a comma"
        )
    reader, sizes = ExpressionReader(game, max(MAX_PATTERNS.values())), {}
    for item in items:
        size = len(item.hand) // 2 if _HAND.fullmatch(item.hand) else _size(reader.read(item), game)
        if size > game.hole_cards:
            raise wrong_size(item.typed, size, game)
        sizes[item.typed] = size
    # Any hand at all is a starting hand in stud, and a whole one in a draw game.
    return _one_size(sizes, game) or (game.fewest_cards if game.is_stud else game.hole_cards)


def unlike_sizes(first: object, size: int, second: object, other: int) -> InputError:
    return InputError(
        f"the hands of one range must have the same number of cards, but {quote(first)} has "
        f"{size} and {quote(second)} has {other}: write * for each further card"
    )


def _size(expression: Expression, game: Game) -> int:
    """0 for `random`, which fits any size. A pattern beside `:` or `!` may be shorter."""
    if isinstance(expression, Pattern):
        return expression.typed_cards
    if not isinstance(expression, Chain):
        return game.hole_cards
    sizes = {_written(term): _size(term, game) for _, term in expression.terms}
    return _one_size(sizes, game) if expression.terms[1][0] == "," else max(sizes.values())


def _written(term: Expression) -> str:
    if isinstance(term, Pattern):
        return str(term._replace(slots=term.slots[: term.typed_cards or None]))
    return str(term)


def _one_size(sizes: dict[str, int], game: Game) -> int:
    examples = {max(size, game.fewest_cards): text for text, size in sizes.items() if size}
    if len(examples) > 1:
        (size, first), (other, second), *_ = examples.items()
        raise unlike_sizes(first, size, second, other)
    return max(examples, default=0)
