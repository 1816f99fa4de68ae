"""The games, as data."""

from dataclasses import dataclass, field, replace
from functools import cache

from evaluator.cards import NAMES
from evaluator.errors import InputError, quote
from evaluator.rules import (
    TIER,
    BadugiRules,
    DeuceSevenRules,
    HiLoRules,
    HoldemRules,
    Lowball,
    OmahaRules,
    RazzRules,
    Rules,
    StudHiLoRules,
    StudRules,
)

# Each street after the first, with the number of board cards that are out once it is dealt.
FLOP_TURN_RIVER = (("flop", 3), ("turn", 4), ("river", 5))
MAX_PLAYERS = 10


@dataclass(frozen=True, slots=True, eq=False)
class Game:
    name: str
    title: str
    hole_cards: int  # at the showdown
    rules: Rules
    streets: tuple[tuple[str, int], ...] = FLOP_TURN_RIVER
    turned_up: int = 0  # board cards that are out before the first of `streets`
    is_stud: bool = False
    # These follow from the rest. They are fields because every calculation reads them.
    deck: int = field(init=False)  # the mask of the game's cards
    board_sizes: tuple[int, ...] = field(init=False)  # before the first of `streets`, and on each
    has_board: bool = field(init=False)  # without one, the cards to come go to the players
    # Whether a range is a weight for each of the 1,326 combos. Other games keep it as Omaha does.
    two_card: bool = field(init=False)
    has_low: bool = field(init=False)  # for half of the pot

    def __post_init__(self) -> None:
        sizes = sorted({0, self.turned_up, *(size for _, size in self.streets)})
        object.__setattr__(self, "deck", (1 << 52) - (1 << 4 * self.rules.lowest_rank))
        object.__setattr__(self, "board_sizes", tuple(sizes))
        object.__setattr__(self, "has_board", bool(self.streets))
        object.__setattr__(self, "two_card", self.hole_cards == 2)
        object.__setattr__(self, "has_low", isinstance(self.rules, HiLoRules | StudHiLoRules))

    @property
    def fewest_cards(self) -> int:
        """The fewest cards that a player's hand, or a hand of a range, may have."""
        return self.hole_cards if self.has_board else 3 if self.is_stud else 1

    @property
    def hand_sizes(self) -> range:
        """The numbers of cards that the evaluator ranks, a board's included."""
        if self.has_board:
            return range(self.hole_cards + 3, self.hole_cards + 6)
        return range(min(self.hole_cards, 5), self.hole_cards + 1)

    @property
    def most_players(self) -> int:
        fitting = (self.deck.bit_count() - self.board_cards) // self.hole_cards
        return 8 if self.is_stud else min(MAX_PLAYERS, fitting)

    @property
    def board_cards(self) -> int:
        return self.board_sizes[-1]

    def to_come(self, shown: int) -> int:
        """The board cards still to be dealt."""
        return self.board_sizes[-1] - shown

    def cards_dealt(self, players: int) -> int:
        return players * self.hole_cards + self.board_sizes[-1]

    def deals_like(self, other: "Game") -> bool:
        """Whether a range of one game is one of the other."""
        ours, theirs = ((game.hole_cards, game.deck, game.has_board) for game in (self, other))
        return ours == theirs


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
        Game("courchevel", "Courchevel", 5, OmahaRules(), turned_up=1),
        Game("courchevel-hilo", "Courchevel hi/lo", 5, HiLoRules(), turned_up=1),
        Game("stud", "seven-card stud", 7, StudRules(), streets=(), is_stud=True),
        Game("stud-hilo", "stud hi/lo", 7, StudHiLoRules(), streets=(), is_stud=True),
        Game("razz", "razz", 7, RazzRules(), streets=(), is_stud=True),
        Game("draw", "five-card draw", 5, StudRules(), streets=()),
        Game("deuce-seven", "deuce-to-seven", 5, DeuceSevenRules(), streets=()),
        Game("badugi", "badugi", 4, BadugiRules(), streets=()),
    ]
}


_NICKNAMES = {
    "hold'em": "holdem",
    "nlh": "holdem",
    "nlhe": "holdem",
    "plo": "omaha",
    "plo4": "omaha",
    "plo5": "omaha5",
    "plo6": "omaha6",
    "plo8": "omaha-hilo",
    "stud8": "stud-hilo",
    "2-7": "deuce-seven",
    "deuce-to-seven": "deuce-seven",
}
_BY_NAME = GAMES | {nickname: GAMES[name] for nickname, name in _NICKNAMES.items()}


def find_game(name: object) -> Game:
    game = _BY_NAME.get(name.lower()) if isinstance(name, str) else None
    if game is None:
        raise InputError(f"unknown game {quote(name)}: choose from {', '.join(GAMES)}", "game")
    return game


@cache
def with_hand_size(game: Game, size: int) -> Game:
    """The game as a range sees it, whose stud or draw hands have `size` cards. 0 is all of them."""
    return replace(game, hole_cards=size) if size else game


def game_with_low(name: object) -> Game:
    game = find_game(name)
    if not game.has_low:
        games = " or ".join(other.name for other in GAMES.values() if other.has_low)
        if isinstance(game.rules, Lowball):
            raise InputError(f"in {game.name} the low takes the whole pot, so use evaluate")
        raise InputError(f"{game.name} has no low: use {games}")
    return game


def wrong_size(hand: object, size: int, game: Game) -> InputError:
    """The refusal of a hand of `size` cards, which names the flop games that it would fit."""
    fault = f"{quote(hand)} has {size} card{'s' * (size != 1)}, and a hand in {game.name} has"
    if not game.has_board:
        return InputError(f"{fault} {game.fewest_cards} to {GAMES[game.name].hole_cards}")
    games = (other for other in GAMES.values() if other.has_board and not other.turned_up)
    fits = " or ".join(other.name for other in games if other.hole_cards == size)
    return InputError(f"{fault} {game.hole_cards}" + f": it would fit the game {fits}" * bool(fits))


def too_many_players(who: str, needed: int, left: int, game: Game) -> InputError:
    """`left` counts the cards that are not dead."""
    live = " that are not dead" * (left < game.deck.bit_count())
    return InputError(
        f"too many players for the deck: {who} need {needed} cards, and it has {left}{live}",
        "players",
    )


def wrong_board(board: object, size: int, game: Game) -> InputError:
    if not game.has_board:
        advice = "a player's up-cards go in the hand" if game.is_stud else "discards are dead cards"
        return InputError(f"{game.name} has no board, but got {quote(board)}: {advice}", "board")
    *earlier, last = map(str, game.board_sizes)
    sizes = f"{', '.join(earlier)} or {last}"
    return InputError(f"a board has {sizes} cards, not {size}: {quote(board)}", "board")


def not_in_deck(card: str, game: Game, field: str | None = None) -> InputError:
    message = f"{card} is not in the deck of {game.name}, which runs from six to ace"
    return InputError(message, field)


def check_in_deck(cards: list[int], game: Game, field: str | None = None) -> None:
    if cards and not game.deck >> min(cards) & 1:
        raise not_in_deck(NAMES[min(cards)], game, field)
