"""The record that every site's reader makes: what the history says, with no sums done."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from equity.errors import InputError
from evaluator.games import FLOP_TURN_RIVER

ZERO, CENT = Decimal(0), Decimal("0.01")
STREETS = ("preflop", *(street for street, _ in FLOP_TURN_RIVER))
RIVER = len(STREETS) - 1
BOARD_SIZES = (0, *(size for _, size in FLOP_TURN_RIVER))
REUSE_IDS = ("ohh", "phh", "pokernow")  # whose hand numbers may start again in each game
NAMES_ARE_POSITIONS = ("ignition",)
NAMES_ARE_HIDDEN = (*NAMES_ARE_POSITIONS, "ggpoker")  # a code that stands for one is soon changed
SPIN_PLAYERS = 3
CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "¥": "CNY", "₮": "USDT"}


class UnreadableError(InputError):
    """Why a hand or a file must be skipped."""


class Skipped(NamedTuple):
    reason: str
    id: str | None = None  # None if no single hand is meant
    file: str = ""
    is_hand: bool = True  # or it is a summary, a file or the rest of one

    def to_dict(self) -> dict[str, str | None]:
        return {"file": self.file, "id": self.id, "reason": self.reason}

    def line(self) -> str:
        return f"{self.file}{f', hand {self.id}' if self.id else ''}: {self.reason}"


class Unread(NamedTuple):
    """A hand that must be skipped, with what can still tell whose it is and which."""

    reason: str
    id: str | None = None
    site: str = ""
    text: str = ""  # as a record's, so that a later release can try it again
    time: str = ""
    hero: str | None = None
    is_hand: bool = True  # or it is a tournament's summary


class Verb(IntEnum):
    """The ledger tells calls, bets and raises apart by their size."""

    ANTE = auto()
    DEAD = auto()  # a blind that counts towards no bet
    POST = auto()  # a live blind, a bring-in or a bomb pot's bet: chips added
    POST_TO = auto()  # a straddle given as the street's total
    FOLD = auto()
    CHECK = auto()
    ADD = auto()  # a call, bet or raise: chips added
    ADD_TO = auto()  # the same, given as the street's total
    CALL = auto()  # chips added, which must not raise
    MATCH = auto()  # a check or call with no amount given


class Action(NamedTuple):
    street: int  # an index into the game's streets
    player: str
    verb: Verb
    amount: Decimal = ZERO


class Uncalled(Enum):
    """Where a site puts an uncalled bet that it does not print."""

    APART = auto()  # left out of what the player collected
    INSIDE = auto()
    USUALLY_APART = auto()  # but inside where the money would not balance otherwise
    USUALLY_INSIDE = auto()


class BuyIn(NamedTuple):
    currency: str  # or "chips" if it is play money
    parts: tuple[Decimal, ...] = ()  # first what goes to the prizes, or else the whole as one


class Spin(NamedTuple):
    """A tournament of one table, whose prize pool is drawn by lot."""

    pool: Decimal
    winner_takes_all: bool  # is known


@dataclass(slots=True)
class Record:
    site: str
    id: str
    game: str  # a name in GAMES
    currency: str  # a code, a sign that several share, or "chips" if it is no money
    big_blind: Decimal  # in stud the small bet; in a game of antes, the button's blind or the ante
    tournament: bool = False
    time: str = ""  # "2026-03-01 20:40:00" on the site's clock, if it can be told
    hero: str | None = None
    stacks: dict[str, Decimal] = field(default_factory=dict)  # cut to the cap, if there is one
    in_seat_order: bool = True  # whether `stacks` is known to go clockwise
    actions: list[Action] = field(default_factory=list)
    # All hole cards known, even in part. In stud, every card in the order dealt, seen or not.
    cards: dict[str, list[int]] = field(default_factory=dict)
    own_cards: list[int] = field(default_factory=list)  # of the file's owner, if it names nobody
    board: list[int] = field(default_factory=list)  # the first, if there are several
    boards: int = 1  # how many were dealt, even in part
    later_boards: list[list[int]] = field(default_factory=list)  # as far as the site prints them
    double_board: bool = False  # it was played on two boards at once, as in a bomb pot
    bring_in: Decimal = ZERO

    # Paid out of the pot, after rake. None if the cards must decide, with any odd chip going to
    # the first winner in `stacks`.
    collected: dict[str, Decimal] | None = field(default_factory=dict)
    mucked: frozenset[str] = frozenset()  # who then loses to any hand that is not mucked
    returned: dict[str, Decimal] = field(default_factory=dict)  # uncalled bets that are printed
    uncalled: Uncalled = Uncalled.APART  # heeded only if none is printed
    rake: Decimal | None = None  # with all other fees; None if it is not printed
    house: Decimal = ZERO  # what the house put into the pot
    house_unpaid: bool = False  # it is not in `collected`, and goes with the main pot
    cashed_out: dict[str, Decimal] = field(default_factory=dict)  # paid in place of any pot won
    extras: dict[str, Decimal] = field(default_factory=dict)  # got from the house, or paid to it
    slack: Decimal = ZERO  # how far the site's own rounding may put its sums out

    # Sums that the site prints, by which the ledger can tell that a line is lost.
    pot: Decimal | None = None  # with the rake, and without uncalled bets
    put_in: dict[str, Decimal] = field(default_factory=dict)  # iPoker's, with uncalled bets
    nets: dict[str, Decimal] = field(default_factory=dict)
    payouts: int | None = None  # how many, where each pot has at least one of its own

    limit: str = ""  # "no", "pot" or "fixed", if the file says
    played_on: str = ""  # the site that a converter names, in lower case
    tournament_id: str | None = None
    source: int = 0  # tells tournaments with no id apart, where an export has joined their files
    places: dict[str, int] = field(default_factory=dict)  # of those whose tournament ends here
    prizes: dict[str, Decimal] = field(default_factory=dict)  # theirs in money, even 0, if told
    spin: Spin | None = None
    seats: int = 0  # that a tournament's table has, if the hand says
    one_of_many: bool = False  # the table's number shows that there have been others
    knockout: bool = False  # the hand shows that the tournament has bounties
    progressive: bool = False  # a knockout pays half of a head, and adds half to the winner's
    heads: dict[str, Decimal] = field(default_factory=dict)  # whole bounties before the hand
    bounties: dict[str, Decimal] = field(default_factory=dict)  # won in this hand, in money
    fresh: tuple[str, ...] = ()  # who cannot have won a bounty before this hand
    buy_in: BuyIn | None = None
    text: str = field(default="", compare=False)  # from which its reader makes this record again

    @property
    def room(self) -> str:
        """The site where it was played, whichever format it came in."""
        return self.played_on or self.site


def pay(account: dict[str, Decimal], player: str, amount: Decimal) -> None:
    account[player] = account.get(player, ZERO) + amount


def to_cents(amount: float) -> Decimal:
    return _from_cents(round(amount * 100))


@lru_cache(maxsize=1 << 14)
def _from_cents(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


@lru_cache(maxsize=1 << 14)
def amount_text(amount: Decimal) -> str:
    """Plain decimal text, with cents if it is not whole."""
    units, _, part = format(amount + 0, "f").partition(".")
    part = part.rstrip("0")
    return f"{units}.{part:0<2}" if part else units
