"""Games and ranges as the page draws them, so that it needs no poker of its own."""

from collections.abc import Sequence
from math import comb
from typing import Any

import numpy as np

from equity.checks import real
from equity.errors import InputError
from equity.ranges import Range, read_range
from equity.ranges.combos import CLASSES, COUNT, GRID, NAMES, members
from equity.ranges.notation.formulas import narrows
from equity.ranges.notation.weights import MIN_WEIGHT
from equity.spot import MAX_PLAYERS
from evaluator.cards import NAMES as CARD_NAMES
from evaluator.cards import from_mask
from evaluator.games import Game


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
        "has_low": game.has_low,
        "max_players": min(MAX_PLAYERS, (len(deck) - game.board_cards) // game.hole_cards),
        "deck": [CARD_NAMES[card] for card in deck],
        "grid": grid,
    }


def paint(
    text: str, game: Game, board: list[int], painted: list[str], weight: float
) -> dict[str, Any]:
    hands = read_field("text", text, game, board) if text.strip() else None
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


def read_field(field: str, text: str, game: Game, board: Sequence[int] = ()) -> Range:
    try:
        return read_range(text, game, board=board)
    except InputError as error:
        raise InputError(str(error), field) from None


def _describe(hands: Range | None, game: Game) -> dict[str, Any]:
    count, weight = (len(hands), hands.weight) if hands else (0, 0.0)
    return {
        "text": str(hands or ""),
        "count": count,
        "weight": weight,
        "share": weight / comb(game.deck.bit_count(), game.hole_cards),
        "combos": hands.combos() if hands and (game.two_card or count == 1) else {},
        "warnings": hands.warnings if hands else [],
        "ordering": hands.ordering if hands else None,
    }
