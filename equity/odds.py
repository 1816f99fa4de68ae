"""Pot odds: the equity that a call needs. All figures are before rake."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeAlias

from equity.checks import real
from equity.errors import InputError

Amount: TypeAlias = float | Decimal | str

MAX_AMOUNT = 1e18
_ROUNDING = 1e-12  # an edge this small is floating point's, not the player's


@dataclass(frozen=True, slots=True)
class PotOdds:
    pot: float  # everything in the middle, the bet being faced included
    call: float
    break_even: float
    odds: float | None  # the pot lays `odds` to 1; None for a free call
    equity: float | None = None
    call_ev: float | None = None
    verdict: str | None = None  # "call", "fold" or "close"

    def to_dict(self) -> dict[str, Any]:
        return {
            "pot": money_text(self.pot),
            "call": money_text(self.call),
            "break_even": self.break_even,
            "odds": self.odds,
            "equity": self.equity,
            "call_ev": money_text(self.call_ev),
            "verdict": self.verdict,
        }


def money_text(amount: float | None) -> str | None:
    """An amount as JSON carries it: plain decimal text."""
    if amount is None:
        return None
    return format(Decimal(repr(round(amount, 10) + 0.0)).normalize(), "f")


def break_even(pot: Amount, call: Amount) -> float:
    """The equity at which a call neither gains nor loses. `pot` includes the bet being faced."""
    return pot_odds(pot, call).break_even


def check_price(pot: Amount | None, call: Amount | None) -> None:
    """Refuse bad amounts before the work of finding an equity."""
    if pot is not None and call is not None:
        pot_odds(pot, call)
    elif pot is not None or call is not None:
        raise InputError(
            "pot and call go together: give both or neither", "pot" if pot is None else "call"
        )


def close_margin(std_error: Any) -> Any:
    """How near to break-even an equity is too close to call. It takes a number or an array."""
    return 2 * std_error + _ROUNDING


def pot_odds(
    pot: Amount, call: Amount, equity: float | None = None, *, std_error: float = 0.0
) -> PotOdds:
    """The price of a call and, given an equity, its value.

    The verdict is "close" when the equity is within two standard errors of break-even.
    """
    pot, call = real("pot", pot, 0, MAX_AMOUNT), real("call", call, 0, MAX_AMOUNT)
    if pot == call == 0:
        raise InputError("pot and call are both 0: there is nothing to play for", "pot")
    needed = call / (pot + call)
    odds = pot / call if needed > 1 / MAX_AMOUNT else None
    if equity is None:
        return PotOdds(pot, call, needed, odds)
    equity = real("equity (a fraction: 0.4 for 40%)", equity, 0, 1)
    margin = close_margin(real("std_error", std_error, 0, 1))
    verdict = "close" if abs(equity - needed) <= margin else "call" if equity > needed else "fold"
    return PotOdds(pot, call, needed, odds, equity, equity * (pot + call) - call, verdict)
