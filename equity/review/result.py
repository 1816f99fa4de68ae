"""What a review finds. Money is exact, in the table's currency; expected values are to the cent."""

import heapq
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from equity.positions import POSITIONS, position_names
from equity.review.betting import Pot, whole
from equity.review.hand import STREETS, ZERO, Skipped
from equity.review.line import Line
from equity.review.payout import Payout
from equity.review.wagers import Wagers
from equity.tournament.field import Floats
from equity.wording import plural

if TYPE_CHECKING:
    from equity.review.tournaments import Tournament

CAVEAT = "A call's EV leaves out rake and any betting still to come."
_TOURNAMENT_CHIPS = "tournament chips"


@lru_cache(maxsize=1 << 14)
def amount_text(amount: Decimal) -> str:
    """Plain decimal text, with cents if it is not whole."""
    whole, _, part = format(amount + 0, "f").partition(".")
    part = part.rstrip("0")
    return f"{whole}.{part:0<2}" if part else whole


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
    cards: dict[str, str]
    rake: Decimal
    net: dict[str, Decimal]
    all_in_street: str | None
    all_in_ev: dict[str, Decimal] | None
    streets: tuple[Street, ...]
    decisions: tuple[Decision, ...]
    note: str | None  # why the hand is not priced, or how its result is unusual
    position: str | None = None  # the hero's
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
    _wagers: Wagers | None = field(default=None, repr=False)
    prize_money: PrizeMoney | None = None
    prize_note: str | None = None  # why a tournament's hand has none

    @property
    def positions(self) -> dict[str, str]:
        return dict(zip(self.stacks, position_names(len(self.stacks), self._blinds), strict=True))

    @property
    def plays(self) -> list[Decision | Shove]:
        """Those that have a read. A raise that is a shove comes once, as the shove."""
        plays: dict[int, Decision | Shove] = {
            one._at: one for one in self.decisions if one.read_equity is not None
        }
        return list((plays | {one._at: one for one in self.shoves if one.ev is not None}).values())

    @property
    def unit(self) -> str:
        """What its amounts may be added to."""
        if self.currency != "chips":
            return self.currency
        return _TOURNAMENT_CHIPS if self.tournament else "play chips"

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
        if self.prize_money is None:
            return None
        return Payout.at_table(self.prize_money._prizes, list(map(float, self.stacks.values())))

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


@dataclass(slots=True)
class Total(_Record):
    """The hero's result in one currency, or one kind of chips."""

    unit: str
    hands: int
    all_ins: int
    net: Decimal
    adjusted_net: Decimal
    bb_per_100: float
    adjusted_bb_per_100: float
    luck_bb: float  # the net less the adjusted net, with each hand in its own big blinds

    @property
    def in_blinds(self) -> tuple[float, float, float] | None:
        """A tournament's net, adjusted net and luck, since chips of different levels do not add."""
        if self.unit != _TOURNAMENT_CHIPS:
            return None
        net = self.bb_per_100 * self.hands / 100
        return net, net - self.luck_bb, self.luck_bb


@dataclass(slots=True)
class PrizeTotal(_Record):
    """How the hero's stack rose and fell in worth, over the hands that are priced in prizes."""

    unit: str
    hands: int = 0
    all_ins: int = 0  # anybody's
    net: float = 0.0
    adjusted_net: float = 0.0
    luck: float = 0.0


@dataclass(slots=True)
class Leak(_Record):
    """The hero's decisions and shoves that have a read, in one position on one street."""

    position: str
    street: str
    decisions: int = 0  # a shove over a bet is a decision too, and counts once
    judged: int = 0  # those with a verdict
    mistakes: int = 0
    loss_bb: float = 0.0


@dataclass(slots=True)
class Review:
    hands: list[ReviewedHand]
    skipped: list[Skipped]
    duplicates: int  # hands met again, which count once
    warnings: list[str]
    left_out: int = 0  # the hero's hands that were skipped, and so are in no total
    ranges: dict[str, str] = field(default_factory=dict)  # the user's, by the games they served
    starts: dict[str, str] = field(default_factory=dict)  # the user's, by opponent or position
    filters: list[str] = field(default_factory=list)  # each in words, such as "position BTN"
    filtered_out: int = 0  # hands
    undated: int = 0  # of those, the ones that a date left out because they have no time
    tournaments: list["Tournament"] = field(default_factory=list)  # in order of time
    tournaments_filtered_out: int = 0  # of those that have a summary

    def filtered(
        self,
        *,
        since: str | date | None = None,
        until: str | date | None = None,
        stakes: str | Iterable[str] | None = None,
        game: str | Iterable[str] | None = None,
        position: str | Iterable[str] | None = None,
        opponent: str | Iterable[str] | None = None,
    ) -> "Review":
        """The hands that fit every argument, by any of its values. Both days are included."""
        from equity.review.filters import Filter  # which needs this module

        chosen = Filter(
            since, until, stakes=stakes, game=game, position=position, opponent=opponent
        )
        return chosen.apply(self)

    def totals(self) -> list[Total]:
        groups: dict[str, list[ReviewedHand]] = {}
        for hand in self.hands:
            if hand.hero is not None:
                groups.setdefault(hand.unit, []).append(hand)
        return [_total(unit, hands) for unit, hands in sorted(groups.items())]

    def prize_totals(self) -> list[PrizeTotal]:
        totals: dict[str, PrizeTotal] = {}
        for hand in self.hands:
            if hand.hero and (money := hand.prize_money):
                total = totals.setdefault(money.unit, PrizeTotal(money.unit))
                total.hands += 1
                total.all_ins += bool(money.all_in_ev)
                total.net += money.net[hand.hero]
                total.luck += hand.prize_luck
                total.adjusted_net = total.net - total.luck
        return [totals[unit] for unit in sorted(totals)]

    def costliest(self, count: int = 10) -> list[tuple[ReviewedHand, Decision]]:
        """The decisions that cost the most big blinds."""
        costly = ((hand, one) for hand in self.hands for one in hand.decisions if one.cost)
        return heapq.nlargest(count, costly, lambda it: (it[1].cost or ZERO) / it[0].big_blind)

    def mistakes(self) -> list[tuple[ReviewedHand, Decision | Shove]]:
        """From the one that lost the most big blinds."""
        plays = ((hand, play) for hand in self.hands for play in hand.plays)
        found = [(hand, play) for hand, play in plays if play.verdict == "mistake"]
        return sorted(found, key=lambda it: -(it[1].loss or ZERO) / it[0].big_blind)

    def leaks(self) -> list[Leak]:
        """From the position and street that lost the most big blinds."""
        leaks = {(at, street): Leak(at, street) for at in POSITIONS for street in STREETS}
        for hand in self.hands:
            for play in hand.plays:
                leak = leaks[hand.position or "", play.street]
                leak.decisions += 1
                leak.judged += play.verdict is not None
                leak.mistakes += play.verdict == "mistake"
                leak.loss_bb += float((play.loss or ZERO) / hand.big_blind)
        return sorted((one for one in leaks.values() if one.decisions), key=lambda it: -it.loss_bb)

    def to_dict(self) -> dict[str, Any]:
        return {"hands": [hand.to_dict() for hand in self.hands], **self._overview()}

    def _overview(self) -> dict[str, Any]:
        return {
            "skipped": [skipped.to_dict() for skipped in self.skipped],
            "duplicates": self.duplicates,
            "totals": [total.to_dict() for total in self.totals()],
            "prize_totals": [total.to_dict() for total in self.prize_totals()],
            "leaks": [leak.to_dict() for leak in self.leaks()],
            "ranges": self.ranges,
            "starts": self.starts,
            "filters": self.filters,
            "filtered_out": self.filtered_out,
            "undated": self.undated,
            "left_out": self.left_out,
            "warnings": self.warnings,
            "caveat": CAVEAT,
            "tournaments": [tournament.to_dict() for tournament in self.tournaments],
            "tournaments_filtered_out": self.tournaments_filtered_out,
        }

    def _filtering(self) -> str:
        """A sentence, or nothing if all the hands are here."""
        undated = f", {self.undated:,} of them for having no time" * bool(self.undated)
        lost = f"{plural(self.filtered_out, 'hand')}{undated}"
        if self.tournaments_filtered_out:
            lost += (
                f"{',' * bool(undated)} and {plural(self.tournaments_filtered_out, 'tournament')}"
            )
        return f"Filtered ({', '.join(self.filters)}), which leaves out {lost}." * bool(
            self.filters
        )

    def _omissions(self) -> str:
        """What the totals lack, in sentences to stand beside them."""
        return f"{self._filtering()} {self._skips()}".strip()

    def _prize_gaps(self) -> list[str]:
        """Sentences on the hero's tournament hands that are not priced in prizes, or not wholly."""
        own = [hand for hand in self.hands if hand.tournament and hand.hero]
        reasons = Counter(hand.prize_note for hand in own if hand.prize_note)
        knockouts = any(hand._knockout and hand.prize_money for hand in own)
        return [
            f"{plural(count, 'tournament hand')} stay{'s' * (count == 1)} in big blinds: {reason}."
            for reason, count in reasons.most_common()
        ] + ["Figures in prizes leave out bounties."] * knockouts

    def _skips(self) -> str:
        sentences = []
        if self.left_out:
            unsure = ", which may or may not fit the filter" * bool(self.filters)
            sentences.append(
                f"The totals leave out {plural(self.left_out, 'skipped hand')} of yours{unsure}. "
                "Skips are not random, so the true result may be far from them."
            )
        if files := len({one.file for one in self.skipped if one.id is None}):
            sentences.append(f"{plural(files, 'file')} could not be read in full.")
        return " ".join(sentences)


def _total(unit: str, hands: list[ReviewedHand]) -> Total:
    net = sum(hand.hero_net / hand.big_blind for hand in hands)
    adjusted = sum(hand.hero_adjusted_net / hand.big_blind for hand in hands)
    return Total(
        unit,
        len(hands),
        sum(hand.hero_all_in for hand in hands),
        sum((hand.hero_net for hand in hands), ZERO),
        sum((hand.hero_adjusted_net for hand in hands), ZERO),
        float(100 * net / len(hands)),
        float(100 * adjusted / len(hands)),
        float(net - adjusted),
    )
