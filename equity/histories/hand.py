"""One settled hand, with every action of every player. All else in a review derives from it."""

from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from equity.betting.moves import Move, Value
from equity.betting.positions import position_names
from equity.betting.pots import Pots
from equity.betting.state import Betting
from equity.histories.deal import Deal
from equity.histories.record import ZERO, BuyIn, Spin

TOURNAMENT_CHIPS = "tournament chips"
_DEEP = Decimal("Infinity")

Shared = TypeVar("Shared")


def shared(value: Shared) -> Shared:
    """One object for equal values, which keeps a long review small."""
    return value


if not TYPE_CHECKING:  # a cache would hide the types
    shared = lru_cache(maxsize=1 << 14, typed=True)(shared)


@lru_cache(maxsize=1 << 14)
def exact_amount(text: str) -> Decimal:
    return Decimal(text)


def shared_amount(amount: Decimal) -> Decimal:
    """`shared` for a Decimal, whose first hash costs ten times as much as its text."""
    return exact_amount(str(amount))


class Table(Value, frozen=True, cache_hash=True):
    """What stays the same from hand to hand. `Record` explains the fields."""

    site: str
    room: str
    currency: str
    big_blind: Decimal
    bring_in: Decimal
    limit: str
    slack: Decimal
    tournament: bool
    tournament_id: str | None
    source: int
    seats: int
    one_of_many: bool
    knockout: bool
    progressive: bool
    buy_in: BuyIn | None
    spin: Spin | None

    @property
    def unit(self) -> str:
        """The currency or kind of chips. Only amounts of one unit may be added together."""
        if self.currency != "chips":
            return self.currency
        return TOURNAMENT_CHIPS if self.tournament else "play chips"


class Payment(Value, frozen=True):
    seat: int
    won: Decimal  # from the pots, after rake, and with uncalled bets apart
    cashed_out: Decimal | None = None  # paid in place of that
    extra: Decimal | None = None  # got from the house, or paid to it


class Script(Value, frozen=True):
    """The start of a hand's betting, with no name or card. Many hands share one."""

    game: str
    table: Table
    seating: tuple[int, ...]
    blinds: int
    house: Decimal
    stacks: tuple[Decimal, ...]  # endless, if they make no difference so far
    moves: tuple[Move[Decimal], ...]


def remembered(study: Callable[[Script], Shared]) -> Callable[[Script], Shared]:
    """Keep what is found of the scripts that come again, which are those with endless stacks."""
    kept = lru_cache(maxsize=1 << 12)(study)
    return lambda script: kept(script) if script.stacks[0] is _DEEP else study(script)


class Hand(Value, frozen=True):
    """A seat is a place in the order of play. Those who sat the hand out come after the rest."""

    file: str
    id: str
    time: str
    table: Table
    players: tuple[str, ...]
    seating: tuple[int, ...]  # as the file lists them
    blinds: int  # how many seats follow the button
    hero: int | None
    stacks: tuple[Decimal, ...]
    house: Decimal  # what the house put into the pot
    moves: tuple[Move[Decimal], ...]
    deal: Deal
    live: tuple[int, ...]  # at the end
    rake: Decimal
    payments: tuple[Payment, ...]
    net: tuple[Decimal, ...]  # of each seat that took part
    places: tuple[tuple[str, int], ...] = ()  # of those whose tournament ends here
    bounties: tuple[tuple[str, Decimal], ...] = ()  # won in this hand, in money
    fresh: tuple[str, ...] = ()  # who cannot have won a bounty before this hand
    heads: tuple[Decimal, ...] = ()  # the whole bounty on each seat, in money, if the hand tells
    prizes: tuple[tuple[str, Decimal], ...] = ()  # of those in `places`, where the hand tells

    @property
    def dealt_in(self) -> int:
        return len(self.net)

    @property
    def starting_stacks(self) -> tuple[Decimal, ...]:
        """Of those who took part."""
        return self.stacks[: len(self.net)]

    @property
    def hero_name(self) -> str | None:
        return None if self.hero is None else self.players[self.hero]

    @property
    def hero_net(self) -> Decimal:
        return ZERO if self.hero is None else self.net[self.hero]

    @property
    def hero_out(self) -> int:
        """The place just after the hero's fold, or else the end."""
        for at, move in enumerate(self.moves):
            if move.deed == "fold" and move.seat == self.hero:
                return at + 1
        return len(self.moves)

    @property
    def opponents(self) -> list[int]:
        """Who checked, called, bet or raised while the hero was in, or stayed to the end."""
        if self.hero is None:
            return []
        moves = self.moves[: self.hero_out]
        seats = [one.seat for one in moves if one.deed not in ("ante", "post", "fold")]
        if (moves[-1].seat, moves[-1].deed) != (self.hero, "fold"):
            seats += self.live
        return [seat for seat in dict.fromkeys(seats) if seat != self.hero]

    @property
    def positions(self) -> tuple[str, ...]:
        """Stud has none."""
        return () if self.deal.is_stud else position_names(len(self.net), self.blinds)

    def put_in(self, seat: int, at: int) -> Decimal:
        """A seat's chips in the middle, before the move at one place."""
        return sum([move.added for move in self.moves[:at] if move.seat == seat], ZERO)

    def script(self, until: int) -> Script:
        """The moves before one place. Most bets before the flop are tiny beside the stacks."""
        moves, stacks = self.moves[:until], self.stacks[: len(self.net)]
        if not moves[-1].street and 4 * sum([one.added for one in moves], ZERO) < min(stacks):
            stacks = (_DEEP,) * len(stacks)
        game = self.deal.game
        return Script(game, self.table, self.seating, self.blinds, self.house, stacks, moves)

    def betting(self, at: int) -> Betting[Decimal]:
        """The table just before the move at one place, or just after the last."""
        betting = Betting(self.starting_stacks, self.blinds, self.house, self.table.slack)
        for move in self.moves[:at]:
            betting.play(move)
        if at < len(self.moves):
            betting.deal(self.moves[at].street)
        return betting

    def ending(self) -> Betting[Decimal]:
        """The table once any uncalled bet is back."""
        betting = self.betting(len(self.moves))
        betting.close()
        return betting

    def pots(self) -> Pots:
        return self.ending().final_pots(self.live)


def time_order(hand: Hand) -> str:
    return hand.time or "undated"  # after any digit
