"""Pot odds: the equity that a call needs. All figures are before rake."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeAlias

from equity.errors import InputError
from equity.text.numbers import MAX_AMOUNT, amount, check_units, fraction, real

Amount: TypeAlias = float | Decimal | str

PRIZE_FIGURES = (
    "icm_break_even",
    "icm_std_error",
    "risk_premium",
    "icm_call_ev",
    "chip_verdict",
    "icm_needed",
)
ROUNDING = 1e-12  # an edge this small is floating point's, not the player's


@dataclass(frozen=True, slots=True)
class PotOdds:
    pot: float  # everything in the middle, the bet being faced included
    call: float
    break_even: float
    odds: float | None  # the pot lays `odds` to 1; None for a free call
    equity: float | None = None
    call_ev: float | None = None
    verdict: str | None = None  # "call", "fold" or "close"
    # With stacks and prizes, which make `verdict` the one in prizes.
    icm_break_even: float | None = None  # the chance of winning that a call needs, without ties
    icm_std_error: float | None = None  # of that; 0.0 unless the field is sampled
    risk_premium: float | None = None  # how much more that is than `break_even`
    icm_call_ev: float | None = None
    chip_verdict: str | None = None
    icm_needed: float | None = None  # the equity that a call needs, with these ties

    def to_dict(self) -> dict[str, Any]:
        return {
            "pot": money_text(self.pot),
            "call": money_text(self.call),
            "break_even": self.break_even,
            "odds": self.odds,
            "equity": self.equity,
            "call_ev": money_text(self.call_ev),
            "verdict": self.verdict,
        } | {name: getattr(self, name) for name in PRIZE_FIGURES if self.icm_break_even is not None}


def money_text(money: float | None) -> str | None:
    """An amount as JSON carries it: plain decimal text."""
    if money is None:
        return None
    return format(Decimal(repr(round(money, 10) + 0.0)).normalize(), "f")


def break_even(pot: Amount, call: Amount) -> float:
    """The equity at which a call neither gains nor loses. `pot` includes the bet being faced."""
    return chip_odds(pot, call).break_even


def check_price(pot: Amount | None, call: Amount | None) -> PotOdds | None:
    """The price, if one is given. Bad amounts are refused before an equity is worked out."""
    if pot is not None and call is not None:
        return chip_odds(pot, call)
    if pot is not None or call is not None:
        raise InputError(
            "pot and call go together: give both or neither", "pot" if pot is None else "call"
        )
    return None


def close_margin(std_error: Any) -> Any:
    """How near to break-even an equity is too close to call. It takes a number or an array."""
    return 2 * std_error + ROUNDING


def call_or_fold(edge: float, std_error: float) -> str:
    """From the equity that a call has to spare."""
    return "close" if abs(edge) <= close_margin(std_error) else "call" if edge > 0 else "fold"


def chip_odds(
    pot: Amount, call: Amount, equity: float | None = None, std_error: float = 0.0
) -> PotOdds:
    """The price of a call in chips and, given an equity, its value."""
    if isinstance(call, str):
        check_units([("pot", pot), ("call", call)])
    pot, call = amount("pot", pot), amount("call", call)
    if pot == call == 0:
        raise InputError("pot and call are both 0: there is nothing to play for", "pot")
    needed = call / (pot + call)
    odds = pot / call if needed > 1 / MAX_AMOUNT else None
    if equity is None:
        return PotOdds(pot, call, needed, odds)
    equity = fraction("equity (a fraction: 0.4 for 40%)", equity)
    verdict = call_or_fold(equity - needed, real("std_error", std_error, 0, 1))
    return PotOdds(pot, call, needed, odds, equity, equity * (pot + call) - call, verdict)
