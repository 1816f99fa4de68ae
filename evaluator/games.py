"""The games, as data."""

from dataclasses import dataclass

from evaluator.errors import InputError, quote
from evaluator.rules import TIER, HiLoRules, HoldemRules, OmahaRules, Rules


@dataclass(frozen=True, slots=True, eq=False)
class Game:
    name: str
    title: str
    hole_cards: int
    rules: Rules

    @property
    def deck(self) -> int:
        """The mask of the game's cards."""
        return (1 << 52) - (1 << 4 * self.rules.lowest_rank)

    @property
    def has_low(self) -> bool:
        return isinstance(self.rules, HiLoRules)


_SHORT = HoldemRules(lowest_rank=4, flush=5 * TIER, full_house=4 * TIER)
_SHORT_TRIPS = _SHORT._replace(trips=3 * TIER, straight=2 * TIER)

GAMES = {
    game.name: game
    for game in [
        Game("holdem", "Hold'em", 2, HoldemRules()),
        Game("shortdeck", "short deck", 2, _SHORT),
        Game("shortdeck-trips", "short deck", 2, _SHORT_TRIPS),
        Game("omaha", "Omaha", 4, OmahaRules()),
        Game("omaha5", "five-card Omaha", 5, OmahaRules()),
        Game("omaha6", "six-card Omaha", 6, OmahaRules()),
        Game("omaha-hilo", "Omaha hi/lo", 4, HiLoRules()),
        Game("omaha5-hilo", "five-card Omaha hi/lo", 5, HiLoRules()),
    ]
}


def find_game(name: object) -> Game:
    game = GAMES.get(name.lower()) if isinstance(name, str) else None
    if game is None:
        raise InputError(f"unknown game {quote(name)}: choose from {', '.join(GAMES)}", "game")
    return game


def wrong_size(hand: object, size: int, game: Game) -> InputError:
    """The refusal of a hand of `size` cards, which names the games that it would fit."""
    fits = " or ".join(name for name, other in GAMES.items() if other.hole_cards == size)
    return InputError(
        f"{quote(hand)} has {size} card{'s' * (size != 1)}, and a hand in {game.name} has "
        f"{game.hole_cards}" + (f": it would fit the game {fits}" if fits else "")
    )


def not_in_deck(card: str, game: Game) -> InputError:
    return InputError(f"{card} is not in the deck of {game.name}, which runs from six to ace")
