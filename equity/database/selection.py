"""A filter as SQL. What users typed goes in as parameters, and never into a query's text."""

import re
from collections import Counter
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection as Connection

from equity.database.schema import MONEY, as_json, fetch, one_of, shape, storable
from equity.errors import InputError, quote
from equity.histories.record import Skipped
from equity.review.filters import Choice, Filter
from equity.review.stakes import Level
from equity.review.tournaments.record import Tournament
from equity.text.wording import plural

_LEVEL = dict(zip(Level._fields, ("VARCHAR", MONEY, "VARCHAR", "BOOLEAN"), strict=True))
_COLUMNS = {
    "day": "time::DATE::VARCHAR",
    "stakes": ", ".join(_LEVEL),
    "game": "game",
    "position": "position",
    "site": "room",
}
_TEXTS = one_of("VARCHAR")
_TESTS = {
    "stakes": f"({_COLUMNS['stakes']}) IN "
    f"(SELECT unnest(from_json(?, '{shape([_LEVEL])}'), recursive := true))",
    "opponent": f"number IN (SELECT number FROM seat_rows WHERE opponent AND name IN {_TEXTS})",
    "tag": f"number IN (SELECT number FROM tags WHERE tag IN {_TEXTS})",
}


class Where(NamedTuple):
    """A condition on the columns that `hands` and `seat_rows` share, or on those of one."""

    sql: str = "true"
    values: tuple[object, ...] = ()

    def also(self, sql: str, *values: object) -> "Where":
        return Where(f"{self.sql} AND ({sql})", (*self.values, *values))

    def rows(self, con: Connection, query: str) -> list[Any]:
        """The query has `{}` in the condition's place."""
        return con.execute(query.replace("{}", self.sql), self.values).fetchall()


ALL = Where()


def where(choice: Choice, by_days: bool = True, only: Where = ALL) -> Where:
    for kind, values in choice.picked.items():
        listed = [one._asdict() if isinstance(one, Level) else storable(one) for one in values]
        only = only.also(_TESTS.get(kind) or f"{_COLUMNS[kind]} IN {_TEXTS}", as_json(listed))
    if choice.since and by_days:
        only = only.also("time >= ?::TIMESTAMP", choice.since)
    if choice.until and by_days:
        only = only.also("time < ?::TIMESTAMP + INTERVAL 1 DAY", choice.until)
    return only


class HeldRows:
    """All the hands, or else some seats. It serves only while its connection is open."""

    def __init__(self, con: Connection, seats: Where | None = None) -> None:
        self._con, self._only = con, seats or ALL
        self._rows = f"FROM {'seat_rows' if seats else 'hands'} WHERE {{}}"
        self._count = f"SELECT count({'DISTINCT number' if seats else '*'}) {self._rows}"
        self.hands: int = con.execute("SELECT count(*) FROM hands").fetchall()[0][0]

    def values(self, kind: str) -> Counter[Any]:
        if kind == "tag":
            query = "SELECT tag, count(*) FROM tags SEMI JOIN hands USING (number) GROUP BY ALL"
        elif kind == "opponent":
            query = "SELECT name, count(*) FILTER (opponent) FROM seat_rows GROUP BY ALL"
        else:
            query = f"SELECT {_COLUMNS[kind]}, count(*) {self._rows} GROUP BY ALL"
        rows = (self._only if "{}" in query else ALL).rows(self._con, f"{query} ORDER BY ALL")
        return Counter({Level(*key) if key[1:] else key[0]: count for *key, count in rows})

    def count(self, choice: Choice, undated: bool) -> int:
        fits = where(choice, not undated, self._only).also("time IS NULL" if undated else "true")
        return int(fits.rows(self._con, self._count)[0][0])


def choose(con: Connection, chosen: Filter, seats: Where | None = None) -> tuple[Choice, list[str]]:
    """The choice and its warnings, after which it needs the connection no more."""
    choice = chosen.among(HeldRows(con, seats))
    return choice, choice.warnings()


def with_id(con: Connection, given: object, among: Where) -> list[int]:
    """The numbers of the hands that have this id or, for `ID@2`, of the second of them."""
    wanted = storable(str(given)).strip().removeprefix("#")

    def numbers(name: str) -> list[int]:
        query = "SELECT number FROM hands WHERE {} ORDER BY number"
        return [row[0] for row in among.also("id = ?", name).rows(con, query)]

    if not (found := numbers(wanted)) and (pick := re.fullmatch(r"(.*)@([1-9]\d{0,8})", wanted)):
        found = numbers(pick[1])[int(pick[2]) - 1 :][:1]
    if found:
        return found
    for (reason,) in con.execute("SELECT reason FROM skips WHERE id = ?", [wanted]).fetchall():
        raise InputError(f"hand {quote(wanted)} was skipped: {reason}", "hand")
    place = "in the database" if among == ALL else "that fits the filter"
    raise InputError(f"there is no hand {quote(wanted)} {place}", "hand")


def with_number(con: Connection, number: int) -> int:
    if not (0 < number < 2**63 and fetch(con, "hands", "id", [number])):
        raise InputError(f"the database has no hand with the number {quote(number)}", "hand")
    return number


def the_hand(con: Connection, given: object, among: Where) -> int:
    first, *others = with_id(con, given, among)
    if others:
        raise InputError(
            f"{plural(len(others) + 1, 'hand')} have the id {quote(given)}: "
            "`equity review --hand` lists them, and ID@2 picks the second",
            "hand",
        )
    return first


def load_skips(con: Connection, among: Where = ALL) -> list[Skipped]:
    query = "SELECT reason, id, file, is_hand FROM skips WHERE {} ORDER BY file, number"
    return [Skipped(*row) for row in among.rows(con, query)]


def load_tournaments(con: Connection) -> list[Tournament]:
    names = [name for name in Tournament.__dataclass_fields__ if name != "luck"]
    query = "SELECT {} FROM tournaments ORDER BY time, NOT has_summary, number"
    found = [Tournament(*row) for row in con.execute(query.format(", ".join(names))).fetchall()]
    for one in found:
        one.prizes = one.prizes and tuple(one.prizes)
    return found
