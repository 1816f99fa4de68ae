"""The habits seen before some hands, summed in SQL, so that the other hands need no loading."""

from itertools import chain, groupby
from operator import itemgetter

from duckdb import DuckDBPyConnection as Connection

from equity.database.loading import AT_ONCE
from equity.database.schema import as_json, one_of
from equity.histories.record import NAMES_ARE_POSITIONS
from equity.reads.entries import FirstActions
from equity.reads.habits import RUN, Record, styles
from equity.reads.line import FOLD, RAISE
from equity.reads.scores import TERMS
from equity.reads.styles import Style

_NUMBERS = one_of("BIGINT")

# The fields of a `Record` of the hands before each: the site's under seat -1, and the seats'.
_COUNTS = {
    "hands": "(entry IS NOT NULL)::INT",
    "entered": f"(entry != {FOLD})::INT",
    "raised": f"(entry = {RAISE})::INT",
    "usually_entered": "usually_enters",
    "usually_raised": "usually_raises",
}
_TERM = "if(only_showdowns, 0, of_actions[{0}]) + coalesce(of_cards[{0}], 0)"
# Most seats have no tally, and the test spares them the lists.
_TERMS = {
    f"term_{at}": f"if(of_actions IS NULL, 0, {_TERM.format(at)})" for at in range(1, TERMS + 1)
}
_SUMMED = {name: f"{sql} * (NOT only_flops)::INT" for name, sql in _COUNTS.items()} | _TERMS
_SUMS = ", ".join(f"coalesce(sum({sql}), 0)::DOUBLE AS {name}" for name, sql in _SUMMED.items())
_HABITS = f"""
    WITH wanted (number) AS {_NUMBERS},
    span AS (
        SELECT min(coalesce(time, 'infinity')) AS first, max(coalesce(time, 'infinity')) AS last
        FROM hands SEMI JOIN wanted USING (number)),
    runs AS (
        SELECT number, bool_and(saw_flop) OVER run AS only_flops,
            bool_and(showdown) OVER run AS only_showdowns
        FROM hands WHERE game = 'holdem' WINDOW run AS (
            PARTITION BY room, unit ORDER BY time NULLS LAST, number ROWS {RUN} PRECEDING)),
    seen AS NOT MATERIALIZED (  -- all hands before the first that is wanted become one
        SELECT * REPLACE (
            if(time < first, 0, number) AS number, if(time < first, '-infinity', time) AS time,
            if(time < first, 0, seat) AS seat)
        FROM seat_rows JOIN runs USING (number), span WHERE coalesce(time, 'infinity') <= last),
    counted AS (
        SELECT number, -1 AS seat, NULL AS name, room, unit, time, {_SUMS}
        FROM seen WHERE NOT hero GROUP BY ALL
        UNION ALL
        SELECT number, seat, name, room, unit, time, {_SUMS} FROM seen
        WHERE room NOT IN {list(NAMES_ARE_POSITIONS)}
            AND name IN (SELECT name FROM seat_rows SEMI JOIN wanted USING (number))
        GROUP BY ALL)
    FROM (
        SELECT number, seat, {", ".join(f"sum({name}) OVER so_far - {name}" for name in _SUMMED)}
        FROM counted WINDOW so_far AS (
            PARTITION BY room, unit, name ORDER BY time NULLS LAST, number ROWS UNBOUNDED PRECEDING)
    ) SEMI JOIN wanted USING (number) ORDER BY number, seat"""
_TABLES = f"""
    SELECT number, count(*), saw_flop FROM seat_rows JOIN hands USING (number)
    WHERE hands.game = 'holdem' AND number IN {_NUMBERS} GROUP BY ALL"""


def styles_before(con: Connection, numbers: list[int]) -> dict[int, tuple[Style, ...]]:
    """Those of each Hold'em hand's seats, as `Habits` would find them by watching every hand."""
    tables = {row[0]: row[1:] for row in con.execute(_TABLES, [as_json(numbers)]).fetchall()}
    con.execute(_HABITS, [as_json(numbers)])
    rows = chain.from_iterable(iter(lambda: con.fetchmany(AT_ONCE), []))
    found = {}
    for number, own in groupby(rows, itemgetter(0)):
        records = {row[1]: Record(FirstActions(*row[2:-TERMS]), row[-TERMS:]) for row in own}
        seats, flop = tables[number]
        found[number] = styles(records.get(-1, Record()), map(records.get, range(seats)), flop)
    return found
