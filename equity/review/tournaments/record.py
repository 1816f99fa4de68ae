"""The hero's result in one tournament, and the columns of money that show it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from equity.histories.plain import Plain
from equity.histories.record import ZERO
from equity.stats.result import BuyInRow
from equity.text.wording import ordinal, plural


@dataclass(slots=True)
class Tournament(Plain):
    """What is not known is None."""

    site: str
    id: str
    name: str | None = None
    time: str | None = None  # of its start, or without a summary of its first hand
    currency: str | None = None
    buy_in: Decimal | None = None  # one entry, with fee and bounty
    entries: int | None = None  # the hero's
    cost: Decimal | None = None  # of all those, with rebuys and add-ons
    entrants: int | None = None
    prize_pool: Decimal | None = None
    place: int | None = None
    prize: Decimal | None = None  # on GGPoker, with any bounties
    bounties: Decimal | None = None
    won: Decimal | None = None  # the prize and the bounties
    profit: Decimal | None = None
    hands: int = 0  # how many are in the review
    knockout: bool = False
    prizes: tuple[Decimal, ...] | None = None  # the whole payout, from first place down
    has_summary: bool = False
    note: str | None = None
    luck: Decimal | None = None  # of the all-ins that are priced in its currency

    @property
    def finish(self) -> str | None:
        """Such as `3rd of 9`. With re-entries there can be more places than players."""
        if self.place is None:
            return None
        of = f" of {self.entrants:,}" if self.entrants and self.place <= self.entrants else ""
        return ordinal(self.place) + of

    @property
    def unit(self) -> str:
        return "play chips" if self.currency == "chips" else self.currency or ""


class Column(NamedTuple):
    title: str
    amount: Callable[[Tournament], Decimal | None]
    signed: bool = False


# The terminal and the report both show these, and add each of them up.
COLUMNS = (
    Column("Buy-in", lambda one: one.cost or one.buy_in),
    Column("Won", lambda one: one.won),
    Column("Profit", lambda one: one.profit, signed=True),
    Column("Luck", lambda one: one.luck, signed=True),
)


class TournamentTotal(NamedTuple):
    unit: str
    tournaments: int
    amounts: list[Decimal | None]  # for each of COLUMNS


def summarised(tournaments: Iterable[Tournament]) -> list[Tournament]:
    return [one for one in tournaments if one.has_summary]


def totals(tournaments: Iterable[Tournament]) -> list[TournamentTotal]:
    """A total for each currency, over the tournaments whose profit is known."""
    groups: dict[str, list[Tournament]] = {}
    for one in tournaments:
        if one.profit is not None:
            groups.setdefault(one.unit, []).append(one)
    return [
        TournamentTotal(
            unit, len(group), [_sum_of_known(map(column.amount, group)) for column in COLUMNS]
        )
        for unit, group in sorted(groups.items())
    ]


def by_buy_in(tournaments: Iterable[Tournament]) -> tuple[list[BuyInRow], int]:
    """The results at each buy-in, and how many tournaments have no profit to add to them."""
    groups: dict[tuple[str, Decimal], list[Tournament]] = {}
    unknown, rows = 0, []
    for one in tournaments:
        if one.profit is None or one.buy_in is None:
            unknown += 1
        else:
            groups.setdefault((one.unit, one.buy_in), []).append(one)
    for (unit, buy_in), group in sorted(groups.items()):
        cost, won = (sum((getattr(one, of) for one in group), ZERO) for of in ("cost", "won"))
        cashes, roi = sum(bool(one.prize) for one in group), float(won / cost - 1) if cost else None
        rows.append(BuyInRow(unit, buy_in, len(group), cashes, cost, won, won - cost, roi))
    return rows, unknown


def _sum_of_known(amounts: Iterable[Decimal | None]) -> Decimal | None:
    known = [amount for amount in amounts if amount is not None]
    return sum(known, ZERO) if known else None


def omissions(tournaments: Sequence[Tournament]) -> str:
    """A sentence on what the totals lack, or nothing."""
    unknown = sum(one.has_summary and one.profit is None for one in tournaments)
    bare = sum(not one.has_summary for one in tournaments)
    lacks = [
        f"{plural(count, 'tournament')} {why}"
        for count, why in ((unknown, "whose profit is not known"), (bare, "with no summary"))
        if count
    ]
    return f"The totals leave out {' and '.join(lacks)}." * bool(lacks)
