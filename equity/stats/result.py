"""The answer to a question about statistics. docs/reference/stats.md has the keys of its JSON."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from equity.histories.plain import Plain
from equity.histories.record import Skipped
from equity.stats.comparison import Comparison
from equity.stats.tally import Counts, Money


class Row(NamedTuple):
    key: dict[str, Any]  # such as {"position": "BTN"}
    unit: str
    money: Money
    counts: Counts
    six_handed: Counts  # the part that can stand beside the experts

    def to_dict(self) -> dict[str, Any]:
        return {
            **self.key,
            "unit": self.unit,
            **self.money.to_dict(self.counts.hands),
            **self.counts.to_dict(),
            "six_handed": self.six_handed.to_dict() if self.six_handed.hands else None,
        }


@dataclass(slots=True)
class BuyInRow(Plain):
    """The tournaments of one buy-in whose profit is known."""

    unit: str
    buy_in: Decimal
    tournaments: int
    cashes: int
    cost: Decimal
    won: Decimal
    profit: Decimal
    roi: float | None  # a freeroll has none


@dataclass(slots=True)
class Profile(Plain):
    """One player's page, beside their statistics."""

    player: str | None  # None for the pool
    sites: tuple[str, ...]
    tags: tuple[str, ...]
    note: str | None
    shown: dict[str, dict[str, int]]  # for each line, how often each hand was seen in it


@dataclass(slots=True)
class Stats:
    by: str | None
    rows: list[Row]
    totals: list[Row]  # one for each unit
    comparison: Comparison
    more_rows: int = 0  # that a limit left out
    tournaments: list[BuyInRow] = field(default_factory=list)
    unpriced_tournaments: int = 0
    profile: Profile | None = None
    filters: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return {"rows": [row.to_dict() for row in self.rows], **self.overview()}

    def overview(self) -> dict[str, Any]:
        return {
            "by": self.by,
            "more_rows": self.more_rows,
            "totals": [row.to_dict() for row in self.totals],
            **self.comparison.to_dict(),
            "tournaments": [row.to_dict() for row in self.tournaments],
            "unpriced_tournaments": self.unpriced_tournaments,
            "profile": self.profile and self.profile.to_dict(),
            "filters": self.filters,
            "warnings": self.warnings,
            "skipped": [one.to_dict() for one in self.skipped],
        }
