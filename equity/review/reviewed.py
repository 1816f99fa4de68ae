"""One reviewed hand. Money is exact, in the table's currency; expected values are to the cent."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from typing import Any

import numpy as np

from equity.betting.positions import position_names
from equity.histories.betting import Pot, whole
from equity.histories.deal import (
    STUD_GAMES,
    board_sizes,
    cards_text,
    dealt_by,
    held_cards,
    street_names,
)
from equity.histories.record import ZERO
from equity.reads.line import Line
from equity.review.wagers import Wagers
from equity.tournament.field import Floats
from equity.tournament.payout import Payout

TOURNAMENT_CHIPS = "tournament chips"


@lru_cache(maxsize=1 << 14)
def amount_text(amount: Decimal) -> str:
    """Plain decimal text, with cents if it is not whole."""
    units, _, part = format(amount + 0, "f").partition(".")
    part = part.rstrip("0")
    return f"{units}.{part:0<2}" if part else units


def _plain(value: Any) -> Any:
    if isinstance(value, Decimal):
        return amount_text(value)
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value.to_dict() if isinstance(value, _Record) else value


@dataclass(slots=True)
class _Record:
    def to_dict(self) -> dict[str, Any]:
        """The same names, ready for JSON. Money is decimal text."""
        names = self.__dataclass_fields__
        return {name: _plain(getattr(self, name)) for name in names if name[0] != "_"}


@dataclass(slots=True)
class Decision(_Record):
    """The hero facing a bet."""

    street: str
    action: str  # "fold", "call" or "raise"
    pot: Decimal  # the part that the hero can win
    call: Decimal
    break_even: float
    bettors: tuple[str, ...]  # who had matched the bet or were all-in: those given the range
    against: tuple[str, ...] = ()  # whose cards give the hindsight figure
    hindsight_equity: float | None = None
    range_equity: float | None = None
    range_std_error: float | None = None
    equity: float | None = None  # the hindsight figure if there is one, else the range's
    equity_source: str | None = None  # "hindsight" or "range"
    call_ev: Decimal | None = None
    cost: Decimal | None = None  # of a call that loses, or of a fold where a call gains
    later_calls: Decimal = ZERO  # what the opponents in `equity` had yet to add to the pot
    closes: bool = False  # no betting can follow a call
    read_equity: float | None = None  # against what each opponent's line represents
    read_std_error: float | None = None
    tight_equity: float | None = None  # these two are worked out where a verdict may need them
    loose_equity: float | None = None
    read_ev: Decimal | None = None  # of a call
    verdict: str | None = None  # "good", "close" or "mistake"
    loss: Decimal | None = None  # what a mistake cost
    reason: str | None = None  # for the verdict, and what would change it
    # Where the hand is priced in prizes, and a verdict needs them.
    icm_break_even: float | None = None  # the equity that a call needs against the read
    prize_ev: float | None = None  # of a call
    prize_loss: float | None = None
    # Of a shove, for a short stack's fold when first in.
    shove_ev: Decimal | None = None
    shove_prize_ev: float | None = None
    # What a call plays for, against a range or the read and in hindsight.
    _pots: tuple[Pot, ...] = field(default=(), repr=False)
    _seen_pots: tuple[Pot, ...] = field(default=(), repr=False)
    _hindsight_error: float = field(default=0.0, repr=False)  # stud's may be sampled
    _waiting: tuple[str, ...] = field(default=(), repr=False)  # who would act after a call
    _best_pot: Decimal | None = field(default=None, repr=False)  # if all goes well after a call
    _for_stacks: bool = field(default=False, repr=False)  # only players behind could bet again
    _at: int = field(default=0, repr=False)  # its place among the hand's actions

    @property
    def needed(self) -> float:
        """The break-even figure that goes with `equity`."""
        return float(self.call) / float(self.pot + self.later_calls + self.call)

    @property
    def read_needed(self) -> float:
        """The break-even figure that goes with `read_equity` and `range_equity`."""
        return float(self.call / whole(self._pots)) if self._pots else self.break_even

    @property
    def verdict_needed(self) -> float:
        """The break-even figure that the verdict on a call or a fold goes by."""
        return self.read_needed if self.icm_break_even is None else self.icm_break_even


@dataclass(slots=True)
class Shove(_Record):
    """A bet or raise by the hero that is all-in, or that nobody can call without being all-in."""

    street: str
    pot: Decimal  # in the middle before it, as far as the hero can win it
    risk: Decimal  # what it adds, as far as anyone can call it
    fold_chance: float | None = None  # that all who can fold do
    equity_when_called: float | None = None
    ev: Decimal | None = None  # against folding
    break_even_fold_chance: float | None = None
    verdict: str | None = None
    loss: Decimal | None = None
    reason: str | None = None
    prize_ev: float | None = None  # where the hand is priced in prizes
    prize_loss: float | None = None
    _at: int = field(default=0, repr=False)
    _could_check: bool = field(default=False, repr=False)
    # What it plays for, by who calls it. None is nobody, which leaves any who are all-in.
    _pots: dict[str | None, tuple[Pot, ...]] = field(default_factory=dict, repr=False)


@dataclass(slots=True)
class Street(_Record):
    street: str
    pot: Decimal  # when its betting ended
    actions: str  # a line for each
    equity: dict[str, float] | None  # among the hands seen at the showdown


@dataclass(slots=True)
class PrizeMoney(_Record):
    """A hand in prize money, for each player."""

    unit: str
    before: dict[str, float]  # what the stack was worth
    net: dict[str, float]
    all_in_ev: dict[str, float] | None
    _prizes: Floats = field(repr=False, compare=False)


@dataclass(slots=True)
class ReviewedHand(_Record):
    file: str
    id: str
    site: str
    time: str | None
    game: str
    currency: str
    tournament: bool
    big_blind: Decimal
    board: str
    hero: str | None
    cards: dict[str, str]  # in stud, all in the order dealt, with `*` for each that is unseen
    rake: Decimal
    net: dict[str, Decimal]
    all_in_street: str | None
    all_in_ev: dict[str, Decimal] | None
    streets: tuple[Street, ...]
    decisions: tuple[Decision, ...]
    note: str | None  # why the hand is not priced, or how its result is unusual
    position: str | None = None  # the hero's. Stud has none
    stacks: dict[str, Decimal] = field(default_factory=dict)  # before posting, in order of play
    boards: tuple[str, ...] = ()  # every one that was run
    opponents: tuple[str, ...] = ()  # who played on against the hero
    shoves: tuple[Shove, ...] = ()
    _blinds: int = field(default=2, repr=False)  # how many seats of `stacks` follow the button
    _line: Line | None = field(default=None, repr=False, compare=False)  # in Hold'em
    tournament_id: str | None = None
    _places: Mapping[str, int] = field(default_factory=dict, repr=False)  # that the hand prints
    _knockout: bool = field(default=False, repr=False)
    _no_limit: bool = field(default=False, repr=False)
    # The hero's, won in this hand, and whether none can have been won before it.
    _bounties: Decimal = field(default=ZERO, repr=False)
    _fresh: bool = field(default=False, repr=False)
    _seats: int = field(default=0, repr=False)  # that a tournament's table has, if the hand says
    _one_of_many: bool = field(default=False, repr=False)  # by the table's number
    _wagers: Wagers | None = field(default=None, repr=False)
    prize_money: PrizeMoney | None = None
    prize_note: str | None = None  # why a tournament's hand has none
    _double_board: bool = field(default=False, repr=False)
    _played_on: str = field(default="", repr=False)  # the site, if another program wrote the hand
    _source: int = field(default=0, repr=False)  # as in `Hand`

    @property
    def _room(self) -> str:
        """The site where it was played, whichever format it came in."""
        return self._played_on or self.site

    @property
    def positions(self) -> dict[str, str]:
        if self.game in STUD_GAMES:
            return {}
        return dict(zip(self.stacks, position_names(len(self.stacks), self._blinds), strict=True))

    def _board_on(self, street: str) -> str:
        """The board on a street, as the calculator takes it.

        Before the flop it is empty even with two boards, which then have the equities of one.
        """
        size = board_sizes(self.game)[street_names(self.game).index(street)]
        boards = self.boards[: 1 + self._double_board] or (self.board,)
        return "/".join([board[: 2 * size] for board in boards if size])

    def _cards_on(self, player: str, street: str) -> str:
        if self.game not in STUD_GAMES:
            return self.cards[player]
        number = street_names(self.game).index(street)
        return cards_text(dealt_by(held_cards(self.cards[player]), number))

    @property
    def plays(self) -> list[Decision | Shove]:
        """The decisions and shoves that have a read. A raise that shoves counts as a shove."""
        plays: dict[int, Decision | Shove] = {
            one._at: one for one in self.decisions if one.read_equity is not None
        }
        return list((plays | {one._at: one for one in self.shoves if one.ev is not None}).values())

    @property
    def unit(self) -> str:
        """The currency or kind of chips. Only amounts of one unit may be added together."""
        if self.currency != "chips":
            return self.currency
        return TOURNAMENT_CHIPS if self.tournament else "play chips"

    @property
    def hero_all_in(self) -> bool:
        """Whether the hero had a live hand in a priced all-in."""
        return bool(self.all_in_ev) and self.hero in (self.streets[0].equity or ())

    @property
    def prize_luck(self) -> float:
        """The hero's net less the all-in EV, in prizes. Others' all-ins count too."""
        money, hero = self.prize_money, self.hero
        return (
            money.net[hero] - money.all_in_ev[hero] if money and money.all_in_ev and hero else 0.0
        )

    def _payout(self) -> Payout | None:
        return self._payout_of(self.prize_money._prizes) if self.prize_money else None

    def _payout_of(self, prizes: Floats) -> Payout:
        return Payout.at_table(prizes, np.array(list(self.stacks.values()), np.float64))

    @property
    def _has_range_equity(self) -> bool:
        return any(decision.range_equity is not None for decision in self.decisions)

    @property
    def hero_net(self) -> Decimal:
        return self.net.get(self.hero or "", ZERO)

    @property
    def hero_adjusted_net(self) -> Decimal:
        """The all-in EV where there is one, else the net."""
        return (self.all_in_ev or self.net).get(self.hero or "", ZERO)


def by_time(hands: Iterable[ReviewedHand]) -> list[ReviewedHand]:
    return sorted(hands, key=lambda hand: hand.time or "undated")  # after any digit
