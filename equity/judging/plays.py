"""One play of the hero: the facts of it, and beside them a judgement."""

from decimal import Decimal
from typing import Any, Literal, TypeAlias, final

from equity.betting.moves import Value
from equity.betting.pots import Pots, whole
from equity.histories.plain import plain
from equity.histories.record import to_cents

Verdict: TypeAlias = Literal["good", "close", "mistake"]
Basis: TypeAlias = Literal["odds", "pushfold", "solver", "chart"]

HUGE = 2.5  # in pots: experts hardly ever bet or raise more

_KEYS = "street action amount pot verdict reason basis better loss better_amount options"


class Price(Value, frozen=True):
    """A bet that the hero faces. Players are given by their seats."""

    call: Decimal
    bettors: tuple[int, ...]  # the others who had matched the bet, or were all-in
    waiting: tuple[int, ...]  # who would have to act after a call
    pots: Pots  # what a call plays for, against a range or the read. The hero is first in each
    closes: bool  # no betting can follow a call
    for_stacks: bool  # only players behind could bet again
    is_most: bool  # nobody could match more, so that a raise is only a call
    best_pot: Decimal | None  # if all goes well after a call that was made

    @property
    def needed(self) -> float:
        """The equity at which a call for `pots` breaks even."""
        return float(self.call / whole(self.pots))


class AllIn(Value, frozen=True):
    """A bet or raise that is all-in, or that nobody can call without being all-in."""

    pot: Decimal  # in the middle before it, as far as the hero can win it
    risk: Decimal  # what it adds, as far as anyone can call it
    uncalled: Pots  # what it plays for against those who are all-in already, if any
    able: tuple[int, ...]  # who might call it


@final
class Figure(Value, frozen=True):
    """The hero's equity in the pots that a call plays for."""

    equity: float
    std_error: float
    pots: Pots

    def call_ev(self, call: Decimal) -> Decimal:
        return to_cents(self.equity * float(whole(self.pots)) - float(call))


@final
class ShoveValue(Value, frozen=True):
    """What a shove gains over folding."""

    ev: Decimal
    prize_ev: float | None
    fold_chance: float  # that all who can fold do
    equity_when_called: float
    folds_needed: float | None


class Option(Value, frozen=True):
    """An action in a solved tree, and what the hero's hand takes with it, less what it adds."""

    action: str
    amount: Decimal  # the chips that it adds
    perfect_ev: Decimal  # against the solver's opponent
    read_ev: Decimal  # against one who plays as the read says

    def to_dict(self) -> dict[str, Any]:
        return plain(self, self.__struct_fields__)


@final
class Solved(Value, frozen=True):
    line: str  # from the start of the street, in big blinds
    options: tuple[Option, ...]
    taken: int


class Judgement(Value, frozen=True):
    """A verdict or the reason for none, and the figures that were worked out on the way."""

    basis: Basis | None = None
    verdict: Verdict | None = None
    reason: str | None = None
    better: str | None = None  # these five are of a mistake
    better_amount: Decimal | None = None  # what a better bet or raise adds, if that is known
    is_for_value: bool = False  # the bet or raise that was missed
    loss: Decimal | None = None
    prize_loss: float | None = None
    needed: float | None = None  # the equity that the odds asked of a call, after rake or in prizes
    overcalls: float | None = None  # how often a player behind comes in, if that allows for it
    tight_equity: float | None = None
    loose_equity: float | None = None
    icm_break_even: float | None = None  # the equity that a call needs in prizes
    prize_ev: float | None = None  # of a call
    shove: ShoveValue | None = None  # the one that was made, or that a short stack passed up
    instead: tuple[str, Decimal] | None = None  # a check or call, and the shove's gain over it
    solved: Solved | None = None
    chart: tuple[float, float, float] | None = None  # an expert's chances to fold, call and raise


UNJUDGED = Judgement()


class Play(Value, frozen=True):
    at: int  # its place among the hand's moves
    street: str
    action: str  # "fold", "check", "call", "bet" or "raise"
    amount: Decimal  # the chips that it adds
    pot: Decimal  # in the middle before it, as far as a check or a call can win it
    price: Price | None = None
    all_in: AllIn | None = None
    hindsight: Figure | None = None  # against the cards that were shown
    ranged: Figure | None = None  # against the user's range
    unranged: str | None = None  # why that range gives none
    read: Figure | None = None  # against what each opponent's line represents
    judgement: Judgement = UNJUDGED

    @property
    def in_pots(self) -> float:
        """What it adds beyond a call, as a share of the pot after that call."""
        call = self.price.call if self.price else 0
        added = self.all_in.risk if self.all_in else self.amount
        return float(added - call) / float(self.pot + call or 1)

    @property
    def closes(self) -> bool:
        """Whether it is a call that no betting can follow, or a fold in its place."""
        return bool(self.price and self.price.closes and self.action != "raise")

    @property
    def verdict(self) -> Verdict | None:
        return self.judgement.verdict

    @property
    def reason(self) -> str | None:
        return self.judgement.reason

    @property
    def basis(self) -> str | None:
        return self.judgement.basis

    @property
    def better(self) -> str | None:
        return self.judgement.better

    @property
    def better_amount(self) -> Decimal | None:
        return self.judgement.better_amount

    @property
    def loss(self) -> Decimal | None:
        return self.judgement.loss

    @property
    def options(self) -> tuple[Option, ...] | None:
        return self.judgement.solved and self.judgement.solved.options

    def to_dict(self) -> dict[str, Any]:
        return plain(self, _KEYS.split())
