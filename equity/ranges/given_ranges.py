"""A range in any form that a caller may give it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from equity.errors import InputError, quote
from equity.ranges.range import Range, read_range
from evaluator.cards import format_cards
from evaluator.games import Game, find_game


def suited_to(game: Game, hands: Range) -> Range:
    if not hands:
        raise InputError("the range is empty")
    made_for = find_game(hands.game)
    if made_for is not game and not game.deals_like(made_for):
        raise InputError(
            f"the range {quote(str(hands))} was read for {made_for.name}, not {game.name}: "
            f"parse it with game={game.name!r}"
        )
    return hands


def is_hand(given: Any) -> bool:
    """Whether it is two cards, and not weights."""
    return getattr(given, "shape", 0) == (2,) or (type(given) in (list, tuple) and len(given) == 2)


def as_range(given: Any, game: Game) -> Range:
    """From a `Range`, 1,326 weights, or the two cards of a hand."""
    if isinstance(given, Range):
        return suited_to(game, given)
    if is_hand(given):
        return read_range(format_cards(given), game)
    return suited_to(game, Range.from_weights(given, game=game.name))


@contextmanager
def named(field: str, row: int | None = None) -> Iterator[None]:
    """A refusal within it names the field, and any row of it."""
    try:
        yield
    except InputError as error:
        place = field if row is None else f"{field}: row {row}"
        raise type(error)(f"{place}: {error}", field) from None


def range_on(given: object, board: list[int], game: Game, field: str) -> Range:
    """From text, or from what `as_range` takes."""
    with named(field):
        if isinstance(given, str):
            return read_range(given, game, None, board)
        return as_range(given, game)
