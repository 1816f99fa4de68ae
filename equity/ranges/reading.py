"""Range text to the kind of range that its game has."""

from equity.errors import InputError, quote
from equity.ranges.notation.two_card_hands import Connectors
from equity.ranges.omaha.range import read_omaha
from equity.ranges.range import Range
from equity.ranges.two_card import read_two_card
from evaluator.games import GAMES, Game


def read_range(text: str, game: Game = GAMES["holdem"], connectors: Connectors = None) -> Range:
    """`Range.parse` for callers that report `warnings` themselves."""
    if not (connectors is None or connectors in ("kicker", "ladder")):
        raise InputError(f"connectors must be 'kicker' or 'ladder', not {quote(connectors)}")
    return read_two_card(text, game, connectors) if game.two_card else read_omaha(text, game)
