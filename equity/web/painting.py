"""Games and ranges as the page draws them, so that it needs no poker of its own."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import comb
from typing import Any, TypeAlias

import numpy as np

from equity.errors import InputError
from equity.ranges import OmahaRange, Range
from equity.ranges.combos import CLASSES, COUNT, GRID, NAMES, members
from equity.ranges.notation.formulas import narrows
from equity.ranges.notation.weights import MIN_WEIGHT
from equity.spot.own_cards import read_part_hand
from equity.spot.players import read_range_on
from equity.text.numbers import real
from evaluator.cards import NAMES as CARD_NAMES
from evaluator.cards import from_mask, mask_text
from evaluator.games import Game

Boards: TypeAlias = Sequence[list[int]]


def describe_game(game: Game) -> dict[str, Any]:
    deck, grid = from_mask(game.deck), None
    if game.two_card:
        size = len(deck) // 4
        grid = [
            [
                {"name": cell, "combos": [NAMES[combo] for combo in members(CLASSES[cell])]}
                for cell in row[:size]
            ]
            for row in GRID[:size]
        ]
    return {
        "name": game.name,
        "title": game.title,
        "hole_cards": game.hole_cards,
        "fewest_cards": game.fewest_cards,
        "family": "flop" if game.has_board else "stud" if game.is_stud else "draw",
        "turned_up": game.turned_up,
        "board_sizes": game.board_sizes,
        "has_low": game.has_low,
        "max_players": game.most_players,
        "deck": [CARD_NAMES[card] for card in deck],
        "grid": grid,
    }


def paint(
    text: str, game: Game, boards: Boards, painted: list[str], weight: float
) -> dict[str, Any]:
    if not game.has_board and not painted and (part := _part_hand(text, game)):
        return part
    hands = read_field("text", text, game, boards) if text.strip() else None
    weight = real("weight", weight, 0, 1)
    if 0 < weight < MIN_WEIGHT:
        raise InputError(f"weight must be 0, or from {MIN_WEIGHT} to 1, not {weight}", "weight")
    if painted:
        if not game.two_card:
            reason = f"only two-card hands can be painted, not those of {game.name}"
            raise InputError(reason, "paint")
        weights = hands.weights() if hands else np.zeros(COUNT)
        stroke = read_field("paint", ",".join(painted), game).weights() > 0
        hands = Range.from_weights(np.where(stroke, weight, weights), game=game.name)
    on_board = not painted and bool(text.strip()) and narrows(text, game)
    return _describe(hands, game) | {"on_board": on_board}


def read_field(field: str, text: str, game: Game, boards: Boards = ([],)) -> Range:
    first, *second = boards
    with _blaming(field):
        return read_range_on(text, None if second else first, game)


@contextmanager
def _blaming(field: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(str(error), field) from None


def _part_hand(text: str, game: Game) -> dict[str, Any] | None:
    """A stud or draw player's known and unseen cards, if the text is those."""
    with _blaming("text"):
        if not (part := read_part_hand(text, game)):
            return None
    known, deck = part.known.bit_count(), game.deck.bit_count()
    size, count = known + part.unseen, comb(deck - known, part.unseen)
    showing = mask_text(part.known)
    return _describe(None, game) | {
        "text": text,
        "count": count,
        "weight": count,
        "share": count / comb(deck, size),
        "hand": showing and "*" * part.unseen + showing,
        "size": size,
        "showing": showing,
        "on_board": False,
    }


def _describe(hands: Range | None, game: Game) -> dict[str, Any]:
    count, weight = (len(hands), hands.weight) if hands else (0, 0.0)
    combos = hands.combos() if hands and (game.two_card or count == 1) else {}
    size, showing = game.hole_cards, 0
    if hands and isinstance(hands, OmahaRange) and not game.has_board:
        size, showing = hands._cards, hands._showing
    return {
        "text": str(hands or ""),
        "count": count,
        "weight": weight,
        "share": weight / comb(game.deck.bit_count(), size),
        "combos": combos,
        "hand": next(iter(combos)) if count == 1 else "",
        "size": size if hands else 0,
        "showing": mask_text(showing),
        "warnings": hands.warnings if hands else [],
        "ordering": hands.ordering if hands else None,
    }
