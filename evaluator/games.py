"""The games, as data."""

from dataclasses import dataclass, field

from evaluator.cards import NAMES
from evaluator.errors import InputError, quote
from evaluator.rules import TIER, HiLoRules, HoldemRules, OmahaRules, Rules

# Each street after the first, with the number of board cards that are out once it is dealt.
FLOP_TURN_RIVER = (("flop", 3), ("turn", 4), ("river", 5))


@dataclass(frozen=True, slots=True, eq=False)
class Game:
    name: str
    title: str
    hole_cards: int
    rules: Rules
    streets: tuple[tuple[str, int], ...] = FLOP_TURN_RIVER
    # These follow from the rest. They are fields because every calculation reads them.
    deck: int = field(init=False)  # the mask of the game's cards
    board_sizes: tuple[int, ...] = field(init=False)  # before the first of `streets`, and on each
    # Whether a range is a weight for each of the 1,326 combos. Else it is Omaha's kind.
    two_card: bool = field(init=False)
    has_low: bool = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "two_card", self.hole_cards == 2)
        object.__setattr__(self, "has_low", isinstance(self.rules, HiLoRules))
        object.__setattr__(self, "deck", (1 << 52) - (1 << 4 * self.rules.lowest_rank))
        object.__setattr__(self, "board_sizes", (0, *(size for _, size in self.streets)))

    @property
    def board_cards(self) -> int:
        return self.board_sizes[-1]

    def to_come(self, shown: int) -> int:
        """The board cards still to be dealt."""
        return self.board_sizes[-1] - shown

    def cards_dealt(self, players: int) -> int:
        return players * self.hole_cards + self.board_sizes[-1]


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


_NICKNAMES = {
    "plo": "omaha",
    "plo4": "omaha",
    "plo5": "omaha5",
    "plo6": "omaha6",
    "plo8": "omaha-hilo",
}
_BY_NAME = GAMES | {nickname: GAMES[name] for nickname, name in _NICKNAMES.items()}


def find_game(name: object) -> Game:
    game = _BY_NAME.get(name.lower()) if isinstance(name, str) else None
    if game is None:
        raise InputError(f"unknown game {quote(name)}: choose from {', '.join(GAMES)}", "game")
    return game


def game_with_low(name: object) -> Game:
    game = find_game(name)
    if not game.has_low:
        games = " or ".join(other.name for other in GAMES.values() if other.has_low)
        raise InputError(f"{game.name} has no low: use {games}")
    return game


def wrong_size(hand: object, size: int, game: Game) -> InputError:
    """The refusal of a hand of `size` cards, which names the games that it would fit."""
    fits = " or ".join(name for name, other in GAMES.items() if other.hole_cards == size)
    return InputError(
        f"{quote(hand)} has {size} card{'s' * (size != 1)}, and a hand in {game.name} has "
        f"{game.hole_cards}" + (f": it would fit the game {fits}" if fits else "")
    )


def wrong_board(board: object, size: int, game: Game) -> InputError:
    *earlier, last = map(str, game.board_sizes)
    sizes = f"{', '.join(earlier)} or {last}"
    return InputError(f"a board has {sizes} cards, not {size}: {quote(board)}", "board")


def not_in_deck(card: str, game: Game, field: str | None = None) -> InputError:
    message = f"{card} is not in the deck of {game.name}, which runs from six to ace"
    return InputError(message, field)


def check_in_deck(cards: list[int], game: Game, field: str | None = None) -> None:
    if cards and not game.deck >> min(cards) & 1:
        raise not_in_deck(NAMES[min(cards)], game, field)
