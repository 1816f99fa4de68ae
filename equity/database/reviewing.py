"""A review of stored hands. A hand is judged again only if the grounds of its verdicts change."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import Any, NamedTuple

import msgspec
from duckdb import DuckDBPyConnection as Connection
from msgspec.structs import replace

from equity.database.loading import AT_ONCE, hands_in, load_hands, unread_hands
from equity.database.notes import hands_notes
from equity.database.parcels import digest
from equity.database.schema import as_json, delete, edition, fetch, insert, one_of
from equity.database.selection import Where, choose, load_tournaments, where, with_id, with_number
from equity.database.state import read_state
from equity.database.store import Store, Unavailable
from equity.histories.copies import shared_ids
from equity.histories.heroes import Heroes
from equity.histories.record import NAMES_ARE_POSITIONS, Skipped
from equity.judging.your_range import YourRange
from equity.ranges import saved
from equity.ranges.notation.formulas import saved_names
from equity.reads.habits import FirstActions, styles
from equity.reads.line import FOLD, RAISE
from equity.reads.preflop import Style
from equity.review.assembly import Assumptions, add_hands
from equity.review.filters import Filter
from equity.review.processes import helpers_for, hired
from equity.review.result import Review
from equity.review.verdicts import Docket, Findings, judge_all

_USUAL_TEXT = 700  # characters that take as long to review as a stored hand takes to judge
_NUMBERS = one_of("BIGINT")

# A tournament's prizes and luck depend on all of its hands.
_WITH_TOURNAMENTS = f"""
    SELECT number FROM hands WHERE tournament AND (site, coalesce(tournament_id, file)) IN (
        SELECT (site, coalesce(tournament_id, file)) FROM hands
        WHERE tournament AND number IN {_NUMBERS})"""

# The counts of `FirstActions` in the hands before each: the site's under seat -1, and the seats'.
_COUNTS = {
    "hands": "(entry IS NOT NULL)::INT",
    "entered": f"(entry != {FOLD})::INT",
    "raised": f"(entry = {RAISE})::INT",
    "expert_entered": "expert_enters",
    "expert_raised": "expert_raises",
}
_SUMS = ", ".join(f"coalesce(sum({sql}), 0)::DOUBLE AS {name}" for name, sql in _COUNTS.items())
_HABITS = f"""
    WITH wanted (number) AS {_NUMBERS},
    span AS (
        SELECT min(coalesce(time, 'infinity')) AS first, max(coalesce(time, 'infinity')) AS last
        FROM hands SEMI JOIN wanted USING (number)),
    seen AS NOT MATERIALIZED (  -- all hands before the first that is wanted become one
        SELECT * REPLACE (
            if(time < first, 0, number) AS number, if(time < first, '-infinity', time) AS time,
            if(time < first, 0, seat) AS seat)
        FROM seat_rows, span WHERE game = 'holdem' AND coalesce(time, 'infinity') <= last),
    counted AS (
        SELECT number, -1 AS seat, NULL AS name, room, unit, time, {_SUMS}
        FROM seen WHERE NOT hero GROUP BY ALL
        UNION ALL
        SELECT number, seat, name, room, unit, time, {_SUMS} FROM seen
        WHERE room NOT IN {list(NAMES_ARE_POSITIONS)}
            AND name IN (SELECT name FROM seat_rows SEMI JOIN wanted USING (number))
        GROUP BY ALL)
    FROM (
        SELECT number, seat, {", ".join(f"sum({name}) OVER so_far - {name}" for name in _COUNTS)}
        FROM counted WINDOW so_far AS (
            PARTITION BY room, unit, name ORDER BY time NULLS LAST, number ROWS UNBOUNDED PRECEDING)
    ) SEMI JOIN wanted USING (number) ORDER BY number, seat"""


class Wish(NamedTuple):
    """Of the hands that fit a filter: those with an id, the one with a number, or the latest."""

    hand: object
    number: int | None
    latest: int | None

    def numbers(self, con: Connection, fits: Where) -> list[int]:
        if self.number is not None:
            return [with_number(con, self.number)]
        if self.hand is not None:
            return with_id(con, self.hand, fits)
        query = "SELECT number FROM hands WHERE {} ORDER BY time DESC NULLS LAST, number DESC"
        return [row[0] for row in fits.rows(con, f"{query} LIMIT {self.latest or 'ALL'}")]


def review_stored(
    store: Store,
    chosen: Filter,
    wish: Wish,
    assumed: Assumptions,
    processes: int | None,
    progress: Callable[[float], object],
) -> Review:
    with store.reading() as con:
        choice, _ = choose(con, chosen)
        wanted = wish.numbers(con, where(choice))
        mates = con.execute(_WITH_TOURNAMENTS, [as_json(wanted)]).fetchall()
        numbers = sorted({*wanted, *(row[0] for row in mates)})
        review, seats, notes = _outline(con), _styles(con, numbers), hands_notes(con)
    loaded = dict(load_hands(store, numbers))
    numbers, hands = list(loaded), list(loaded.values())
    review.warnings += shared_ids(hands)
    judge = _Judge(store, numbers, assumed.your_range, processes, review.warnings)
    habits = enumerate(seats.get(number, ()) for number in numbers)
    add_hands(review, hands, habits, assumed, judge, progress)
    is_wanted = set(wanted)
    review.hands = [
        replace(hand, **notes[number]) if number in notes else hand
        for number, hand in zip(numbers, review.hands, strict=True)
        if number in is_wanted
    ]
    review = review.narrowed(choice)
    if wish.hand is None and wish.number is None:
        review.filtered_out += choice.kept - len(wanted)
    else:
        review.keep_to_its_hands()
    return review


def _outline(con: Connection) -> Review:
    """The review without its hands."""
    state, unread = read_state(con), unread_hands(con)
    skipped = con.execute("SELECT reason, id, file FROM skips ORDER BY file, number").fetchall()
    review = Review([], [Skipped(*row) for row in skipped], 0, [])
    review.tournaments = load_tournaments(con)
    if unread:  # one hand of each of the hero's names, and those that a skip may be a copy of
        telling = con.execute("""
            SELECT min(number) FROM hands WHERE hero IS NOT NULL GROUP BY site, hero
            UNION SELECT number FROM hands WHERE id != '' AND id IN (SELECT id FROM skips)""")
        hands = hands_in(con, [row[0] for row in telling.fetchall()])
        review.left_out = Heroes(state.heroes, state.met).left_out(list(hands.values()), unread)
    return review


def _styles(con: Connection, numbers: list[int]) -> dict[int, tuple[Style, ...]]:
    """Those of each Hold'em hand's seats, as `Habits` would find them by watching every hand."""
    sizes = "SELECT number, count(*) FROM seat_rows WHERE game = 'holdem' AND number IN "
    seats = dict(con.execute(f"{sizes}{_NUMBERS} GROUP BY ALL", [as_json(numbers)]).fetchall())
    con.execute(_HABITS, [as_json(numbers)])
    rows = chain.from_iterable(iter(lambda: con.fetchmany(AT_ONCE), []))
    found = {}
    for number, own in groupby(rows, itemgetter(0)):
        counts = {row[1]: FirstActions(*row[2:]) for row in own}
        found[number] = styles(
            counts.get(-1, FirstActions()), map(counts.get, range(seats[number]))
        )
    return found


class _Judge:
    """It gives the findings that are stored, and makes and stores the rest."""

    def __init__(
        self,
        store: Store,
        numbers: list[int],
        your_range: YourRange,
        processes: int | None,
        warnings: list[str],
    ) -> None:
        self._store, self._numbers, self._your_range = store, numbers, your_range
        self._processes, self._warnings = processes, warnings
        self._range_in, self._text_of = cache(self._range_text), dict[int, str]()
        self._can_store = True

    def __call__(self, dockets: Iterable[Docket]) -> Iterator[tuple[int, Findings]]:
        due, grounds, decode = [], {}, msgspec.json.Decoder(Findings).decode
        waiting = iter(dockets)
        while some := list(islice(waiting, AT_ONCE)):
            numbers = [self._numbers[one.place] for one in some]
            with self._store.reading() as con:
                rows = fetch(con, "judgements", "grounds, findings", numbers)
            known = {(number, key): text for number, key, text in rows}
            for number, docket in zip(numbers, some, strict=True):
                if text := known.get((number, key := self._grounds(docket))):
                    yield docket.place, decode(text)
                else:
                    due.append(docket)
                    grounds[docket.place] = key
        yield from self._afresh(due, grounds)

    def _afresh(self, due: list[Docket], grounds: dict[int, int]) -> Iterator[tuple[int, Findings]]:
        rows: list[dict[str, Any]] = []
        with hired(helpers_for(_USUAL_TEXT * len(due), self._processes)) as crew:
            try:
                for place, found in judge_all(self._your_range, crew, due):
                    plays = as_json([play.to_dict() for play in found.plays])
                    about = {"number": self._numbers[place], "grounds": grounds[place]}
                    rows.append(about | {"findings": as_json(found), "plays": plays})
                    if len(rows) >= AT_ONCE // 2:
                        self._save(rows)
                    yield place, found
            finally:  # a review that is stopped keeps what it has judged
                self._save(rows)

    def _save(self, rows: list[dict[str, Any]]) -> None:
        try:
            if rows and self._can_store:
                with self._store.writing() as con:
                    delete(con, "judgements", numbers := [row["number"] for row in rows])
                    still = {row[0] for row in fetch(con, "hands", "twin", numbers)}
                    insert(con, "judgements", [row for row in rows if row["number"] in still])
        except Unavailable as error:
            self._can_store = False
            self._warnings.append(f"the verdicts are not kept for the next review: {error}")
        rows.clear()

    def _grounds(self, docket: Docket) -> int:
        hand, reading = docket.hand, docket.reading
        read = reading and (reading.styles, list(map(self._start_text, reading.starts)))
        ranged = self._range_in(hand.deal.game)
        return digest(msgspec.json.encode([edition(), hand, docket.at_stake, read, ranged]))

    def _start_text(self, start: object) -> str:
        if id(start) not in self._text_of:
            self._text_of[id(start)] = str(digest(str(start).encode()))
        return self._text_of[id(start)]

    def _range_text(self, game: str) -> int:
        """With the saved ranges that it names, as they are now."""
        text = self._your_range.text_for(game)
        return digest(repr(text and (text, saved.snapshot(saved_names(text)))).encode())
