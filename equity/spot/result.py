"""The answer to a spot. Chances and shares are fractions of 1."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from equity.betting.odds import PRIZE_FIGURES, money_text


class _Unprinted:
    __slots__ = ("_hands",)
    _hands: object


@dataclass(slots=True)
class PlayerResult(_Unprinted):
    range: str  # the hand or range as it was understood
    combos: int  # how many of its hands are left by the board, dead cards and known hands
    win: float  # takes the whole pot
    tie: float  # takes part of it
    lose: float
    equity: float  # the mean share
    std_error: float  # of the equity; 0.0 when exact
    ordering: str | None = None  # what ranked the hands, if the range used a top-x%
    scoop: float | None = None  # in hi/lo and with two boards: takes the whole pot
    # In hi/lo alone. The two shares add up to the equity.
    high: float | None = None  # the mean share won with the high hand
    low: float | None = None  # and with the low
    # With two boards, the mean share of each one's half. Their mean is the equity.
    board_equities: list[float] | None = None

    def _print_later(self, hands: object) -> None:
        """A range of many weights takes far longer to print than to play, so wait for a reader."""
        self._hands = hands  # type: ignore[misc]
        del self.range

    if not TYPE_CHECKING:  # a type checker that saw this would allow any attribute

        def __getattr__(self, name: str) -> str:
            if name != "range":
                raise AttributeError(f"'PlayerResult' object has no attribute {name!r}")
            self.range = str(self._hands)
            return self.range


@dataclass(slots=True)
class Result:
    game: str
    board: str
    dead: str
    method: str  # "exact" or "monte-carlo"
    deals: int
    seed: int | None
    players: list[PlayerResult]
    warnings: list[str]
    # With a pot and a call, the first player's decision, as in PotOdds.
    pot: float | None = None
    call: float | None = None
    break_even: float | None = None
    odds: float | None = None
    call_ev: float | None = None
    verdict: str | None = None
    icm_break_even: float | None = None
    icm_std_error: float | None = None
    risk_premium: float | None = None
    icm_call_ev: float | None = None
    chip_verdict: str | None = None
    icm_needed: float | None = None

    def to_dict(self) -> dict[str, Any]:
        """The same names, ready for JSON. Money is decimal text."""
        fields = asdict(self)
        for player in fields["players"]:
            if player["board_equities"] is None:
                del player["board_equities"]
        if self.icm_break_even is None:
            fields = {name: value for name, value in fields.items() if name not in PRIZE_FIGURES}
        return fields | {name: money_text(fields[name]) for name in ("pot", "call", "call_ev")}
