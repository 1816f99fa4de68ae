"""What a review finds. Money is exact, in the table's currency; expected values are to the cent."""

import heapq
from dataclasses import dataclass, fields
from decimal import Decimal
from functools import lru_cache
from typing import Any

from equity.review.hand import ZERO, Skipped
from equity.wording import plural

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
        return {field.name: _plain(getattr(self, field.name)) for field in fields(self)}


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

    @property
    def needed(self) -> float:
        """The break-even figure that goes with `equity`."""
        return float(self.call) / float(self.pot + self.later_calls + self.call)


@dataclass(slots=True)
class Street(_Record):
    street: str
    pot: Decimal  # when its betting ended
    actions: str  # a line for each
    equity: dict[str, float] | None  # among the hands seen at the showdown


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
    def hero_net(self) -> Decimal:
        return self.net.get(self.hero or "", ZERO)

    @property
    def hero_adjusted_net(self) -> Decimal:
        """The all-in EV where there is one, else the net."""
        return (self.all_in_ev or self.net).get(self.hero or "", ZERO)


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
class Review:
    hands: list[ReviewedHand]
    skipped: list[Skipped]
    duplicates: int  # hands met again, which count once
    warnings: list[str]
    left_out: int = 0  # the hero's hands that were skipped, and so are in no total

    def totals(self) -> list[Total]:
        groups: dict[str, list[ReviewedHand]] = {}
        for hand in self.hands:
            if hand.hero is not None:
                groups.setdefault(hand.unit, []).append(hand)
        return [_total(unit, hands) for unit, hands in sorted(groups.items())]

    def costliest(self, count: int = 10) -> list[tuple[ReviewedHand, Decision]]:
        """The decisions that cost the most big blinds."""
        costly = ((hand, one) for hand in self.hands for one in hand.decisions if one.cost)
        return heapq.nlargest(count, costly, lambda it: (it[1].cost or ZERO) / it[0].big_blind)

    def to_dict(self) -> dict[str, Any]:
        return {"hands": [hand.to_dict() for hand in self.hands], **self._overview()}

    def _overview(self) -> dict[str, Any]:
        return {
            "skipped": [skipped.to_dict() for skipped in self.skipped],
            "duplicates": self.duplicates,
            "totals": [total.to_dict() for total in self.totals()],
            "left_out": self.left_out,
            "warnings": self.warnings,
            "caveat": CAVEAT,
        }

    def _omissions(self) -> str:
        """What the totals lack, in sentences to stand beside them."""
        sentences = []
        if self.left_out:
            sentences.append(
                f"The totals leave out {plural(self.left_out, 'skipped hand')} of yours. "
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
