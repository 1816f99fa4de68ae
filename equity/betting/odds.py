"""Pot odds: the equity that a call needs. All figures are before rake."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeAlias

from equity.errors import InputError
from equity.text.checks import real

Amount: TypeAlias = float | Decimal | str

MAX_AMOUNT = 1e18
PRIZE_FIGURES = (
    "icm_break_even",
    "icm_std_error",
    "risk_premium",
    "icm_call_ev",
    "chip_verdict",
    "icm_needed",
)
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


def call_or_fold(edge: float, std_error: float) -> str:
    """From the equity that a call has to spare."""
    return "close" if abs(edge) <= close_margin(std_error) else "call" if edge > 0 else "fold"


def pot_odds(
    pot: Amount,
    call: Amount,
    equity: float | None = None,
    *,
    std_error: float = 0.0,
    stacks: Iterable[Amount] | None = None,
    prizes: Iterable[Amount] | None = None,
    bounty: Amount | None = None,
    tie: float = 0.0,
) -> PotOdds:
    """The price of a call and, given an equity, its value.

    The verdict is "close" when the equity is within two standard errors of break-even.

    With `prizes`, it is priced in prize money too. `stacks` are the chips behind: the caller's,
    the bettor's, and then the rest. `bounty` is won with the pot if the bettor is all-in. `tie` is
    the chance of a split pot, half of which is part of `equity`.
    """
    pot, call = real("pot", pot, 0, MAX_AMOUNT), real("call", call, 0, MAX_AMOUNT)
    if pot == call == 0:
        raise InputError("pot and call are both 0: there is nothing to play for", "pot")
    needed = call / (pot + call)
    odds = pot / call if needed > 1 / MAX_AMOUNT else None
    if equity is None:
        price = PotOdds(pot, call, needed, odds)
    else:
        equity = real("equity (a fraction: 0.4 for 40%)", equity, 0, 1)
        std_error = real("std_error", std_error, 0, 1)
        verdict = call_or_fold(equity - needed, std_error)
        price = PotOdds(pot, call, needed, odds, equity, equity * (pot + call) - call, verdict)
    if type(tie) is not float or tie:
        tie = _check_tie(tie, equity)
    if stacks is None and prizes is None and bounty is None:
        return price
    from equity.tournament.calling import in_prizes  # which loads Numba
    from equity.tournament.duel import Duel

    duel = Duel.check(stacks, prizes, bounty)
    return in_prizes(price, duel, (equity or 0.0) - tie / 2, tie, std_error)


def _check_tie(tie: float, equity: float | None) -> float:
    tie = real("tie (a fraction: 0.04 for 4%)", tie, 0, 1)
    if not tie:
        return tie
    if equity is None:
        raise InputError("a chance of a tie needs the equity that it is part of", "tie")
    if tie / 2 > min(equity, 1 - equity) + _ROUNDING:
        raise InputError(f"an equity of {equity:g} cannot include a {tie:g} chance of a tie", "tie")
    return tie
