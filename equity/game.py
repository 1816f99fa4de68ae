"""The games, as data."""

from dataclasses import dataclass

from equity.errors import InputError, quote
from evaluator.rules import HOLDEM, HoldemRules


@dataclass(frozen=True, slots=True)
class Game:
    name: str
    title: str
    hole_cards: int
    rules: HoldemRules

    @property
    def deck(self) -> int:
        """The mask of the game's cards."""
        return (1 << 52) - (1 << 4 * self.rules.lowest_rank)


GAMES = {game.name: game for game in [Game("holdem", "Hold'em", 2, HOLDEM)]}


def find_game(name: object) -> Game:
    game = GAMES.get(name.lower()) if isinstance(name, str) else None
    if game is None:
        raise InputError(f"unknown game {quote(name)}: choose from {', '.join(GAMES)}")
    return game
