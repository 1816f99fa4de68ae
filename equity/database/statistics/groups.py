"""The ways to group seats, and the query that adds each group up."""

from collections.abc import Iterable
from decimal import Decimal
from operator import add
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection as Connection

from equity.betting.positions import POSITIONS
from equity.database.schema import MONEY, storable
from equity.database.selection import Where
from equity.errors import InputError, quote
from equity.histories.record import amount_text
from equity.stats.definitions import SESSION_GAP, STATISTICS
from equity.stats.result import Row
from equity.stats.tally import Counts, Money, added

_SHOWDOWN = f"{STATISTICS['went_to_showdown'].sql('times')} = 1"
_SUMS = [  # in the order of `Money`
    *("sum(net)", "sum(adjusted_net)", "sum(rake)", f"sum(net) FILTER ({_SHOWDOWN})"),
    *("sum(net_bb)", "sum(adjusted_bb)", "sum(rake_bb)", f"sum(net_bb) FILTER ({_SHOWDOWN})"),
    *("sum(net_bb * net_bb)", "sum(adjusted_bb * adjusted_bb)"),
]
_RATES = ", ".join(
    f"sum(({one.sql(side)}) * hands)::BIGINT"
    for side in ("times", "chances")
    for one in STATISTICS.values()
)
# Each figure of money: its amount in big blinds, and the hands in which it is made.
MONEY_FIGURES = {
    "net": ("net_bb", "true"),
    "adjusted_net": ("adjusted_bb", "true"),
    "rake": ("rake_bb", "rake > 0"),
    "showdown_net": ("net_bb", _SHOWDOWN),
    "non_showdown_net": ("net_bb", f"NOT {_SHOWDOWN}"),
}
# No pause within a slot as long as the gap can end a session, so slots stand for their hands.
_SLOT = f"epoch_ms(time) // {60_000 * SESSION_GAP}"
_SESSIONS = f"""(
    SELECT slot, max(start) OVER (ORDER BY slot) AS session FROM (
        SELECT slot, if(
            first - lag(last) OVER (ORDER BY slot) <= INTERVAL {SESSION_GAP} MINUTE, NULL, first
        ) AS start
        FROM (SELECT {_SLOT} AS slot, min(time) AS first, max(time) AS last FROM hands GROUP BY 1)))
"""


class Grouping(NamedTuple):
    keys: dict[str, tuple[str, str]]  # for each of a row's, its SQL and its type
    source: str = "seat_rows"

    def only(self, seats: Where, key: dict[str, Any]) -> Where:
        """The seats of one row."""
        for name, (sql, kind) in self.keys.items():
            if name in key:
                value = key[name] and storable(str(key[name]))
                seats = seats.also(f"{sql} IS NOT DISTINCT FROM try_cast(? AS {kind})", value)
        return seats


GROUPINGS = {
    None: Grouping({}),
    "position": Grouping({"position": ("position", "VARCHAR")}),
    "player": Grouping({"player": ("player", "VARCHAR"), "site": ("room", "VARCHAR")}),
    "stakes": Grouping({"stakes": ("CASE WHEN NOT tournament THEN big_blind END", MONEY)}),
    "game": Grouping({"game": ("game", "VARCHAR")}),
    "hand": Grouping({"hand": ("holding", "VARCHAR")}),
    "session": Grouping(
        {"session": ("session", "TIMESTAMP")},
        f"seat_rows LEFT JOIN {_SESSIONS} ON slot = {_SLOT}",
    ),
    "day": Grouping({"day": ("time::DATE", "DATE")}),
    "month": Grouping({"month": ("strftime(time, '%Y-%m')", "VARCHAR")}),
}


def find_grouping(given: object) -> str | None:
    name = None if given is None else str(given).strip().lower()
    for known in GROUPINGS:
        if name == known or (known and name in (f"{known}s", known.removesuffix("s"))):
            return known
    choices = ", ".join(filter(None, GROUPINGS))
    raise InputError(f"cannot group by {quote(given)}: choose from {choices}", "by")


def add_up(con: Connection, by: str | None, seats: Where) -> list[Row]:
    """Few seats differ in their counts, so those that are alike are added before they are split."""
    grouping = GROUPINGS[by]
    keys = [f"{sql} AS key{at}" for at, (sql, _) in enumerate(grouping.keys.values())]
    sums = [f"{sql} AS sum{at}" for at, sql in enumerate(_SUMS)]
    alike = ", ".join([*keys, "unit, six_handed, times, chances, count(*) AS hands", *sums])
    whole = ", ".join(
        [
            *(f"key{at}" for at in range(len(keys))),
            "unit, six_handed, sum(hands)::BIGINT",
            *(f"coalesce(sum(sum{at}), 0)" for at in range(len(sums))),
        ]
    )
    query = f"SELECT {alike} FROM {grouping.source} WHERE {{}} GROUP BY ALL"
    query = f"SELECT {whole}, {_RATES} FROM ({query}) GROUP BY ALL ORDER BY ALL"
    rows = []
    for row in seats.rows(con, query):
        key = dict(zip(grouping.keys, map(_as_text, row), strict=False))
        unit, six_handed, hands, *rest = row[len(keys) :]
        counts = _counts(hands, rest[len(sums) :])
        money = Money(*rest[: len(sums)])
        rows.append(Row(key, unit, money, counts, counts if six_handed else Counts()))
    return _in_order(by, merged(rows))


def count_by_position(con: Connection, seats: Where) -> dict[str | None, Counts]:
    alike = (
        "SELECT position, times, chances, count(*) AS hands FROM seat_rows WHERE {} GROUP BY ALL"
    )
    query = f"SELECT position, sum(hands)::BIGINT, {_RATES} FROM ({alike}) GROUP BY ALL"
    return {at: _counts(hands, rates) for at, hands, *rates in seats.rows(con, query)}


def merged(rows: Iterable[Row]) -> list[Row]:
    """One row for each key and unit."""
    found: dict[tuple[object, ...], Row] = {}
    for row in rows:
        if (first := found.setdefault(name := (*row.key.values(), row.unit), row)) is not row:
            found[name] = row._replace(
                money=Money(*map(add, first.money, row.money)),
                counts=added([first.counts, row.counts]),
                six_handed=added([first.six_handed, row.six_handed]),
            )
    return list(found.values())


def _counts(hands: int, rates: list[int]) -> Counts:
    return Counts(hands, tuple(rates[: len(STATISTICS)]), tuple(rates[len(STATISTICS) :]))


def _as_text(value: Any) -> str | None:
    if value is None:
        return None
    return amount_text(value) if isinstance(value, Decimal) else str(value)


def _in_order(by: str | None, rows: list[Row]) -> list[Row]:
    if by == "position":
        return sorted(rows, key=lambda row: [*POSITIONS, None].index(row.key[by]))
    if by in ("player", "game", None):
        return sorted(rows, key=lambda row: -row.counts.hands)
    return sorted(rows, key=lambda row: row.unit) if by == "stakes" else rows
