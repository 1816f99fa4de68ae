"""Two views of a play: as a decision against a bet, and as a shove.

docs/reference/review.md has the keys.
"""

from dataclasses import dataclass
from decimal import Decimal

from equity.betting.pots import whole
from equity.histories.hand import Hand
from equity.histories.plain import Plain
from equity.histories.record import ZERO
from equity.judging.plays import UNJUDGED, Play


@dataclass(slots=True)
class Decision(Plain):
    street: str
    action: str
    pot: Decimal
    call: Decimal
    break_even: float
    bettors: tuple[str, ...]
    against: tuple[str, ...]
    hindsight_equity: float | None
    range_equity: float | None
    range_std_error: float | None
    equity: float | None
    equity_source: str | None
    call_ev: Decimal | None
    later_calls: Decimal
    closes: bool
    read_equity: float | None
    read_std_error: float | None
    tight_equity: float | None
    loose_equity: float | None
    read_ev: Decimal | None
    verdict: str | None
    loss: Decimal | None
    reason: str | None
    icm_break_even: float | None
    prize_ev: float | None
    prize_loss: float | None
    shove_ev: Decimal | None
    shove_prize_ev: float | None


@dataclass(slots=True)
class Shove(Plain):
    street: str
    pot: Decimal
    risk: Decimal
    fold_chance: float | None
    equity_when_called: float | None
    ev: Decimal | None
    break_even_fold_chance: float | None
    verdict: str | None
    loss: Decimal | None
    reason: str | None
    prize_ev: float | None
    prize_loss: float | None


def fullest_view(hand: Hand, play: Play) -> Decision | Shove | Play:
    return as_shove(play) if play.all_in else as_decision(hand, play) if play.price else play


def as_decision(hand: Hand, play: Play) -> Decision:
    """A raise that shoves has its verdict as a shove."""
    assert play.price
    call, seen, ranged, read = play.price.call, play.hindsight, play.ranged, play.read
    found, best = UNJUDGED if play.all_in else play.judgement, seen or ranged
    return Decision(
        street=play.street,
        action=play.action,
        pot=play.pot,
        call=call,
        break_even=float(call) / float(play.pot + call),
        bettors=tuple([hand.players[seat] for seat in play.price.bettors]),
        against=tuple([hand.players[seat] for seat in seen.pots[0].seats[1:]]) if seen else (),
        hindsight_equity=seen and seen.equity,
        range_equity=ranged and ranged.equity,
        range_std_error=ranged and ranged.std_error,
        equity=best and best.equity,
        equity_source="hindsight" if seen else ranged and "range",
        call_ev=best and best.call_ev(call),
        later_calls=whole(best.pots) - play.pot - call if best else ZERO,
        closes=play.price.closes,
        read_equity=read and read.equity,
        read_std_error=read and read.std_error,
        tight_equity=found.tight_equity,
        loose_equity=found.loose_equity,
        read_ev=read and read.call_ev(call),
        verdict=found.verdict,
        loss=found.loss,
        reason=found.reason,
        icm_break_even=found.icm_break_even,
        prize_ev=found.prize_ev,
        prize_loss=found.prize_loss,
        shove_ev=found.shove and found.shove.ev,
        shove_prize_ev=found.shove and found.shove.prize_ev,
    )


def as_shove(play: Play) -> Shove:
    assert play.all_in
    found, value = play.judgement, play.judgement.shove
    return Shove(
        street=play.street,
        pot=play.all_in.pot,
        risk=play.all_in.risk,
        fold_chance=value and value.fold_chance,
        equity_when_called=value and value.equity_when_called,
        ev=value and value.ev,
        break_even_fold_chance=value and value.folds_needed,
        verdict=found.verdict,
        loss=found.loss,
        reason=found.reason,
        prize_ev=value and value.prize_ev,
        prize_loss=found.prize_loss,
    )
