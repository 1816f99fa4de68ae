"""One play of the hero: the facts of it, and beside them a judgement."""

from decimal import Decimal
from typing import Any, Literal, TypeAlias, final

from equity.betting.moves import Value
from equity.betting.pots import Pots, whole
from equity.histories.plain import plain
from equity.histories.record import to_cents

Verdict: TypeAlias = Literal["good", "close", "mistake"]


class Price(Value, frozen=True):
    """A bet that the hero faces. Players are given by their seats."""

    call: Decimal
    bettors: tuple[int, ...]  # the others who had matched the bet, or were all-in
    waiting: tuple[int, ...]  # who would have to act after a call
    pots: Pots  # what a call plays for, against a range or the read. The hero is first in each
    closes: bool  # no betting can follow a call
    for_stacks: bool  # only players behind could bet again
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
    called: tuple[tuple[int, Pots], ...]  # and with each seat that might call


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


class Judgement(Value, frozen=True):
    """A verdict if there is one, and the figures that were worked out on the way."""

    basis: Literal["odds", "pushfold"] | None = None
    verdict: Verdict | None = None
    reason: str | None = None  # and what would change the verdict
    better: str | None = None  # these three are of a mistake
    loss: Decimal | None = None
    prize_loss: float | None = None
    tight_equity: float | None = None
    loose_equity: float | None = None
    icm_break_even: float | None = None  # the equity that a call needs in prizes
    prize_ev: float | None = None  # of a call
    shove: ShoveValue | None = None  # the one that was made, or that a short stack passed up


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
    def loss(self) -> Decimal | None:
        return self.judgement.loss

    @property
    def is_read(self) -> bool:
        return bool(self.read or self.judgement.shove)

    def to_dict(self) -> dict[str, Any]:
        return plain(
            self,
            ["street", "action", "amount", "pot", "verdict", "reason", "basis", "better", "loss"],
        )
