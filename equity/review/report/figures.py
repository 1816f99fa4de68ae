"""A decision's equities, each with the price that goes with it."""

from decimal import Decimal
from typing import NamedTuple

from equity.histories.betting import Pot, whole
from equity.histories.record import to_cents
from equity.review.reviewed import Decision


class Figure(NamedTuple):
    source: str  # "read", "range" or "hindsight"
    equity: float
    error: float | None
    pot: Decimal  # with the later calls of those whom the equity is against
    ev: Decimal  # of a call
    pots: tuple[Pot, ...]


def figures(decision: Decision) -> list[Figure]:
    """The figures that a decision has. Its row in the report shows the first."""
    found = []
    for source, equity, error, pots in (
        ("read", decision.read_equity, decision.read_std_error, decision._pots),
        ("range", decision.range_equity, decision.range_std_error, decision._pots),
        (
            "hindsight",
            decision.hindsight_equity,
            decision._hindsight_error or None,
            decision._seen_pots,
        ),
    ):
        if equity is not None:
            pot = whole(pots) - decision.call if pots else decision.pot
            ev = to_cents(equity * float(pot + decision.call) - float(decision.call))
            found.append(Figure(source, equity, error, pot, ev, pots))
    return found
