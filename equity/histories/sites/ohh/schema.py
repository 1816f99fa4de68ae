"""The parts of the standard that a review needs, under its own names, and ours beside them."""

from dataclasses import dataclass
from decimal import Decimal
from typing import TypeAlias

from equity.histories.deal import STUD_STREETS
from equity.histories.record import STREETS

Cards: TypeAlias = list[str | None] | str | None

FORMAT = 1  # of `Extension`
GAME_TYPES = {"Holdem": "holdem", "Omaha": "omaha", "OmahaHiLo": "omaha-hilo"}
BET_TYPES = {"NL": "no", "PL": "pot", "FL": "fixed"}
FLOP_ROUNDS = tuple(street.title() for street in STREETS)
STUD_ROUNDS = tuple(f"{street.title()} Street" for street in STUD_STREETS)
PLAY_MONEY, NO_CURRENCY = "XPM", "XXX"
PROGRESSIVE = "Progressive-Bounty"  # a tournament's flag
NO_TIME = "1970-01-01 00:00:00"  # the standard requires one
SITE_NAMES = {
    "pokerstars": "PokerStars",
    "ggpoker": "GGPoker",
    "coinpoker": "CoinPoker",
    "pokernow": "PokerNow",
    "ipoker": "iPoker",
    "partypoker": "partypoker",
    "wpn": "WPN",
    "phh": "PHH",
}


def site_name(room: str) -> str:
    """As we write it."""
    return SITE_NAMES.get(room, room.title())


@dataclass
class Player:
    id: int | str
    name: str
    starting_stack: Decimal
    seat: int = 0
    cards: Cards = None  # not in the standard
    player_bounty: Decimal | None = None


@dataclass
class Deed:
    action: str
    action_number: int = 0
    player_id: int | str | None = None
    amount: Decimal | None = None
    cards: Cards = None


@dataclass
class Round:
    street: str
    id: int = 0
    cards: Cards = None
    actions: list[Deed] | None = None


@dataclass
class Win:
    player_id: int | str
    win_amount: Decimal | None = None
    cashout_amount: Decimal | None = None
    bonus_amount: Decimal | None = None


@dataclass
class Pot:
    amount: Decimal
    rake: Decimal | None = None
    jackpot: Decimal | None = None
    player_wins: list[Win] | None = None


@dataclass
class BetLimit:
    bet_type: str | None = None
    bet_cap: Decimal | None = None


@dataclass
class TournamentInfo:
    tournament_number: str | int | None = None
    flags: list[str] | str | None = None
    currency: str | None = None
    buyin_amount: Decimal | str | None = None
    bounty_fee_amount: Decimal | str | None = None
    fee_amount: Decimal | str | None = None


@dataclass
class Extension:
    """What a hand that we write needs, and the standard cannot say."""

    format: int
    game: str
    double_board: bool = False
    bring_in: Decimal | None = None
    slack: Decimal | None = None
    stud_cards: dict[str, str] | None = None  # by the player's name, in the order dealt
    unknown_limit: bool = False  # `bet_type` is only the game's usual one
    one_of_many: bool = False
    source: int = 0
    places: dict[str, int] | None = None
    prizes: dict[str, Decimal] | None = None
    spin_pool: Decimal | None = None
    winner_takes_all: bool = False
    bounties: dict[str, Decimal] | None = None
    fresh: list[str] | None = None


@dataclass
class Entry:
    game_type: str
    players: list[Player]
    rounds: list[Round]
    pots: list[Pot]
    big_blind_amount: Decimal | None = None
    game_number: str | int | None = None
    site_name: str | None = None
    start_date_utc: str | None = None
    currency: str | None = None
    table_size: int | str | None = None
    hero_player_id: int | str | None = None
    bet_limit: BetLimit | None = None
    tournament: bool | None = None
    tournament_info: TournamentInfo | None = None
    equity_engine: Extension | None = None
