"""The tables. Those that are kept are the stored format, and all others are made from them."""

import hashlib
from collections.abc import Iterable, Mapping
from functools import cache
from operator import methodcaller
from pathlib import Path
from typing import Any

import msgspec
from duckdb import DuckDBPyConnection as Connection

from equity.betting.moves import Move
from equity.histories.deal import STUD_GAMES, STUD_STREETS
from equity.histories.hand import Hand
from equity.histories.record import STREETS
from equity.stats.definitions import STATISTICS

FORMAT = 1
MONEY, _LONG_TEXT = "DECIMAL(30, 8)", "VARCHAR USING COMPRESSION zstd"


def _columns(kind: str, names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), kind)


# A `number` is that of a text, which a hand keeps for good, even if a fuller copy replaces it.
_NUMBER = {"number": "BIGINT"}
_ABOUT = _NUMBER | _columns("VARCHAR", "room player")  # a hand, or else a player
KEPT = {
    "format": {"version": "INTEGER"},
    "state": {"state": "VARCHAR"},
    "texts": _NUMBER | _columns("VARCHAR", "reader path file") | {"text": _LONG_TEXT},
    "tags": _ABOUT | {"tag": "VARCHAR"},
    "notes": _ABOUT | {"note": "VARCHAR"},
    "removed": {"twin": "BIGINT", "mark": "BIGINT"},
    "folders": {"path": "VARCHAR", "is_file": "BOOLEAN"},
    "files": _columns("VARCHAR", "path stamp") | {"hands": "BIGINT", "whole": "BOOLEAN"},
}

# Each seat repeats these of its hand, so that no statistic needs a join.
SHARED = (
    _NUMBER
    | {"time": "TIMESTAMP", "big_blind": MONEY}
    | _columns("VARCHAR", "room game currency unit")
    | _columns("BOOLEAN", "tournament six_handed with_hero")
)
SEAT = (
    {"seat": "TINYINT"}
    | _columns("VARCHAR", "name player position cards holding")
    | _columns("BOOLEAN", "hero opponent")
    | _columns(MONEY, "net adjusted_net rake")
    | _columns("BIGINT", "times chances")
    | {"entry": "TINYINT"}
    | _columns("DOUBLE", "usually_enters usually_raises")
    | _columns("INTEGER[]", "of_actions of_cards")
)
IN_BLINDS = {"net_bb": "net", "adjusted_bb": "adjusted_net", "rake_bb": "rake"}
DERIVED = {
    "hands": SHARED
    | _columns("VARCHAR", "site id file tournament_id hero position board")
    | _columns("BOOLEAN", "saw_flop showdown")
    | {"twin": "BIGINT", "settled": _LONG_TEXT},
    "seat_rows": SHARED | SEAT | dict.fromkeys(IN_BLINDS, "DOUBLE"),
    "summaries": _NUMBER | _columns("VARCHAR", "path site id owner"),
    "skips": _NUMBER
    | _columns("VARCHAR", "path file id reason site time hero")
    | {"is_hand": "BOOLEAN"},
    "tournaments": _columns("VARCHAR", "site id name time currency note")
    | _columns(MONEY, "buy_in cost prize_pool prize bounties won profit")
    | _columns("BIGINT", "number entries entrants place hands")
    | _columns("BOOLEAN", "knockout has_summary")
    | {"prizes": f"{MONEY}[]"},
    "judgements": _NUMBER
    | {"grounds": "BIGINT", "depth": "TINYINT"}
    | _columns(_LONG_TEXT, "findings plays"),
}
TABLES = KEPT | DERIVED

# The code that derived rows depend on.
_PACKAGES = """betting engine histories judging ranges reads solver spot tournament
    database/importing review/tournaments"""
_FILES = """database/schema.py reads/*.npz review/settling.py review/verdicts.py stats/counting.py
    stats/definitions.py stats/seats.py text/encoding.py text/numbers.py"""
SOURCES = [
    "evaluator/**/*.py",
    *(f"equity/{name}/**/*.py" for name in _PACKAGES.split()),
    *(f"equity/{name}" for name in _FILES.split()),
]


@cache
def edition() -> str:
    """A digest of that code, so that no release can forget to make the rows again."""
    root, digest = Path(__file__).parents[2], hashlib.sha1(usedforsecurity=False)
    for pattern in SOURCES:
        for file in sorted(root.glob(pattern)):
            digest.update(file.read_bytes())
    return digest.hexdigest()


def create(tables: Mapping[str, Mapping[str, str]]) -> str:
    return "".join(
        f"CREATE OR REPLACE TABLE {name} ({', '.join(map(_declared, columns.items()))});"
        for name, columns in tables.items()
    )


def _declared(column: tuple[str, str]) -> str:
    return f'"{column[0]}" {column[1]}'


def views() -> str:
    """For users' own SQL. A statistic is null without a chance, so its average is its rate."""
    rates = ", ".join(
        f"CASE WHEN {one.sql('chances')} > 0 "
        f"THEN ({one.sql('times')})::SMALLINT END AS {name}"
        + f", ({one.sql('chances')})::SMALLINT AS {name}_chances"
        * (one.most > 1)
        for name, one in STATISTICS.items()
    )
    moves, players = (f"'$[{Hand.__struct_fields__.index(name)}]'" for name in ("moves", "players"))
    move = {name: f"move[{at}]" for at, name in enumerate(Move.__struct_fields__, 1)}
    streets = f"if(game IN {tuple(sorted(STUD_GAMES))}, {list(STUD_STREETS)}, {list(STREETS)})"
    play = _columns("VARCHAR", "street action verdict reason basis better")
    play |= _columns(MONEY, "amount pot better_amount loss")
    return f"""
        CREATE OR REPLACE VIEW seats AS
        SELECT * EXCLUDE (
            times, chances, entry, usually_enters, usually_raises, of_actions, of_cards), {rates}
        FROM seat_rows;

        CREATE OR REPLACE VIEW actions AS
        SELECT number, place, {streets}[{move["street"]}::INT + 1] AS street,
            {move["seat"]}::TINYINT AS seat, names[{move["seat"]}::INT + 1] AS name,
            {move["deed"]} AS action, {move["added"]}::{MONEY} AS amount,
            {move["bet"]}::{MONEY} AS bet, {move["all_in"]}::BOOLEAN AS all_in
        FROM (
            SELECT number, game, names, unnest(moves) AS move, unnest(range(len(moves))) AS place
            FROM (
                SELECT number, game, (settled -> {moves})::VARCHAR[][] AS moves,
                    (settled -> {players})::VARCHAR[] AS names
                FROM hands));

        CREATE OR REPLACE VIEW plays AS
        SELECT number, unnest(from_json(plays, '{shape([play])}'), recursive := true)
        FROM judgements;
    """


def shape(columns: Any) -> str:
    """As DuckDB's `from_json` takes it."""
    return msgspec.json.encode(columns).decode().replace(_LONG_TEXT, "VARCHAR")


def as_json(value: object) -> str:
    """Rows and lists go to DuckDB as one text, which needs neither Arrow nor a call for each."""
    return msgspec.json.encode(value, enc_hook=methodcaller("item")).decode()  # NumPy's numbers


def insert(con: Connection, table: str, rows: Iterable[object]) -> None:
    """Each row is a mapping or a record with the columns' names."""
    if lines := msgspec.json.Encoder().encode_lines(rows):
        con.execute(f"INSERT INTO {table} BY NAME {from_lines(TABLES[table])}", [lines.decode()])


def from_lines(columns: Mapping[str, object]) -> str:
    """A query of a parameter with a row of JSON on each line, which is read faster than a list."""
    lines = "SELECT unnest(string_split(?, chr(10))) AS line"
    return f"SELECT unnest(from_json(line, '{shape(columns)}')) FROM ({lines}) WHERE line != ''"


def one_of(kind: str) -> str:
    """What follows `IN`, for a parameter that `as_json` has made of a list."""
    return f"(SELECT unnest(from_json(?, '[\"{kind}\"]')))"


def fetch(con: Connection, table: str, columns: str, numbers: Iterable[int]) -> list[Any]:
    """The rows with these numbers, in order. The bounds spare most of a long table."""
    if not (numbers := list(numbers)):
        return []
    return con.execute(
        f"SELECT number, {columns} FROM {table} "
        f"WHERE number BETWEEN ? AND ? AND number IN {one_of('BIGINT')} ORDER BY number",
        [min(numbers), max(numbers), as_json(numbers)],
    ).fetchall()


def delete(con: Connection, tables: str, numbers: Iterable[int]) -> None:
    for table in tables.split() if (numbers := list(numbers)) else ():
        con.execute(f"DELETE FROM {table} WHERE number IN {one_of('BIGINT')}", [as_json(numbers)])


def storable(text: str) -> str:
    """A name that is not UTF-8 holds lone surrogates, which no column can."""
    return text.encode(errors="backslashreplace").decode()
