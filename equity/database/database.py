"""`Database`, by which the command line, the page and programs all reach the stored hands.

Its methods import what needs Numba only when they use it, so that statistics come at once.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb
from duckdb import DuckDBPyConnection as Connection

from equity.database.importing.survey import Files, Imported
from equity.database.notes import Notes, find_subject, read_notes, write_notes
from equity.database.selection import choose, the_hand, where
from equity.database.state import read_state, write_state
from equity.database.statistics.answer import Answer, Question
from equity.database.statistics.details import hands_behind
from equity.database.statistics.groups import find_grouping
from equity.database.store import Store, default_path
from equity.errors import InputError, quote
from equity.histories.heroes import Heroes
from equity.review.filters import Filter, as_tag
from equity.stats.result import Stats
from equity.text.numbers import whole
from equity.text.output import StrPath
from equity.text.paths import at_home
from equity.text.wording import listed

if TYPE_CHECKING:
    import pyarrow

    from equity.database.payouts import Kind
    from equity.judging.your_range import RangeTexts
    from equity.review.result import Review
    from equity.tournament.field import Amounts

    Names = str | Iterable[str] | None
    Progress = Callable[[float], object] | None

MAX_LISTED = 1_000_000


class Database:
    """A player's hands, in one file.

    `path` defaults to `EQUITY_DB`, or else to the user's data folder. ":memory:" stores nothing.
    `filters` are always those of `Review.filtered`.
    """

    def __init__(self, path: StrPath | None = None) -> None:
        self.store = Store(None if path == ":memory:" else default_path() if path is None else path)

    def __enter__(self) -> Database:
        return self

    def __exit__(self, *fault: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of a database in memory. A file is held only during each call."""
        self.store = Store(self.path)

    @property
    def path(self) -> Path | None:
        return self.store.path

    def import_hands(
        self,
        paths: StrPath | Iterable[StrPath] | None = None,
        *,
        hero: Names = None,
        again: bool = False,
        processes: int | None = None,
        progress: Progress = None,
    ) -> Imported:
        """Add what is new in these files and folders, or else in those imported before.

        `hero` adds to the hero's names. `again` reads every file, and restores removed hands.
        """
        files, given = Files(self.store, paths), Heroes(hero).named
        if paths is None and not (files.were_named or given):
            raise InputError("no folder has been imported yet: name the one that holds your hands")
        found = self.take(files, None, given, again, processes, progress)
        if progress:
            progress(1.0)
        return found

    def take(
        self,
        files: Files,
        names: list[str] | None = None,
        given: Iterable[str] = (),
        again: bool = False,
        processes: int | None = None,
        progress: Progress = None,
    ) -> Imported:
        """`names` replaces the hero's names, and `given` are added to them."""
        survey = files.survey(again)
        wanted = list(dict.fromkeys([*(survey.heroes if names is None else names), *given]))
        if survey.is_current and not survey.changed and wanted == survey.heroes:
            return files.outcome(Imported(duplicates=survey.unchanged_hands))
        from equity.database.importing.run import Importer

        with self.store.alone(lambda: progress and progress(0.0)):
            found = Importer(self.store, progress).run(files, names, list(given), again, processes)
        return files.outcome(found)

    def set_heroes(self, names: Names, progress: Progress = None) -> Imported:
        """Replace the hero's names. The stored hands are read again."""
        return self.take(Files(self.store, []), Heroes(names).named, progress=progress)

    def _catch_up(self, progress: Progress) -> None:
        """Do whatever a new release or a killed import has left undone."""
        self.take(Files(self.store, []), progress=progress)

    @contextmanager
    def _reading(self, progress: Progress = None) -> Iterator[Connection]:
        while True:
            with self.store.reading() as con:
                if read_state(con).is_current:
                    yield con
                    return
            self._catch_up(progress)

    def _following(self, hero: Names, progress: Progress) -> Database:
        """Itself, or for names that it does not keep a copy in memory that follows those."""
        if not (names := Heroes(hero).named) or names == self.store.state().heroes:
            return self
        copy = Database(":memory:")
        self.store.copy_to(copy.store)
        copy.set_heroes(names, progress)
        return copy

    def review(
        self,
        *,
        hand: str | None = None,
        number: int | None = None,
        latest: int | None = None,
        hero: Names = None,
        range: RangeTexts | None = None,
        starts: Mapping[str, str] | None = None,
        prizes: Amounts | None = None,
        deep: bool = False,
        processes: int | None = None,
        progress: Progress = None,
        **filters: Any,
    ) -> Review:
        """As `review_hands` would give it, of the hands that fit, the `latest` of those, or one.

        `prizes` that serve one kind of tournament are remembered, for reviews that give none.
        """
        from equity.database.reviewing.run import Wish, review_stored
        from equity.review.assembly import Assumptions

        chosen, assumed = Filter(**filters), Assumptions(range, starts, prizes)
        wish = Wish(hand, number, None if latest is None else whole("latest", latest, 1, 10**9))
        database = self._following(hero, progress)
        database._catch_up(progress)
        review = review_stored(
            database.store, self.store, chosen, wish, assumed, deep, processes, progress or float
        )
        if progress:
            progress(1.0)
        return review

    def prizes(self, progress: Progress = None) -> list[Kind]:
        """The kinds of tournament, each with its count and any payout that is remembered."""
        from equity.database.payouts import list_kinds

        self._catch_up(progress)
        return list_kinds(self.store)

    def set_prizes(
        self, kind: str, prizes: Amounts | None, progress: Progress = None
    ) -> list[Kind]:
        """Remember a kind's payout, or with None forget it. Returns the kinds as they are now."""
        from equity.database.payouts import set_payout
        from equity.tournament.field import check_prizes

        payout = None if prizes is None else check_prizes(prizes)
        if kind not in (kinds := [one.kind for one in self.prizes(progress)]):
            choice = f"choose from {listed(kinds, 5)}" if kinds else "import a tournament first"
            raise InputError(f"there is no kind of tournament {quote(kind, 200)}: {choice}", "kind")
        set_payout(self.store, kind, payout)
        return self.prizes()

    @contextmanager
    def answering(
        self,
        by: str | None = None,
        player: str | None = None,
        pool: bool = False,
        but: str | None = None,
        hero: Names = None,
        progress: Progress = None,
        **filters: Any,
    ) -> Iterator[Answer]:
        if pool and player is not None:
            raise InputError("ask for one player or for the pool, not both", "player")
        asked = Question(find_grouping(by), player, pool, but, Filter(**filters))
        with self._following(hero, progress)._reading(progress) as con:
            yield Answer(con, asked)

    def stats(self, by: str | None = None, *, limit: int | None = None, **question: Any) -> Stats:
        """The hero's statistics and money, or with `player` or `pool` the opponents'."""
        limit = None if limit is None else whole("limit", limit, 1, MAX_LISTED)
        with self.answering(by, **question) as answer:
            return answer.stats(limit)

    def hands(
        self,
        figure: str | None = None,
        *,
        row: Mapping[str, Any] | None = None,
        limit: int = 100,
        skip: int = 0,
        **question: Any,
    ) -> dict[str, Any]:
        """The hands behind a statistic or a figure of money, in one `row` of `stats` or in all."""
        limit, skip = whole("limit", limit, 1, MAX_LISTED), whole("skip", skip, 0, 10**9)
        if not isinstance(row or {}, Mapping):
            raise InputError(f"row must be a key such as {{'position': 'SB'}}, not {quote(row)}")
        with self.answering(**question) as answer:
            return hands_behind(answer, figure, dict(row or {}), limit, skip)

    def sql(self, query: str, parameters: Any = None) -> pyarrow.Table:
        """The answer to a query, which can change nothing. `?` stands for each parameter."""
        if not isinstance(query, str) or not query.strip():
            raise InputError(f"a query must be SQL text, not {quote(query)}", "query")
        with self._reading() as con:
            try:
                kinds = {one.type for one in con.extract_statements(query)}
                if kinds != {duckdb.StatementType.SELECT}:
                    raise InputError(f"{quote(query, 200)} is no SELECT, and only those are run")
                return con.sql(query, params=parameters).to_arrow_table()
            except (duckdb.Error, UnicodeError) as fault:
                raise InputError(f"cannot run {quote(query, 200)}: {fault}", "query") from None

    def info(self, progress: Progress = None) -> dict[str, Any]:
        """Where the file is, and what it holds."""
        with self._reading(progress) as con:
            return _describe(con, self.store)

    def require_hands(self, progress: Progress = None) -> None:
        """Raises InputError, which says how to begin, unless there is a hand or a tournament."""
        if not ((info := self.info(progress))["hands"] or info["tournaments"]):
            raise InputError(
                f"there are no hands in {quote(info['path'], 300)}: "
                "add some with `equity import FOLDER`, or name files here"
            )

    def notes(self, **about: Any) -> Notes:
        """The tags and the note of a `hand`, or of a `player`, who may need a `site`."""
        with self._reading() as con:
            return read_notes(con, find_subject(con, **about))

    def tag(self, *tags: str, **about: Any) -> Notes:
        """Add tags to a `hand` or a `player`."""
        return self.annotate(about, lambda old: ([*old.tags, *tags], old.note))

    def untag(self, *tags: str, **about: Any) -> Notes:
        gone = set(map(as_tag, tags))
        return self.annotate(about, lambda old: (set(old.tags) - gone, old.note))

    def note(self, text: str | None, **about: Any) -> Notes:
        """Replace the note on a `hand` or a `player`."""
        return self.annotate(about, lambda old: (old.tags, text))

    def annotate(
        self, about: Mapping[str, Any], change: Callable[[Notes], tuple[Iterable[object], object]]
    ) -> Notes:
        with self._reading() as con:
            target = find_subject(con, **about)
        with self.store.writing() as con:
            write_state(con, read_state(con))
            return write_notes(con, target, *change(read_notes(con, target)))

    def _numbers(self, hand: str | None, filters: dict[str, Any]) -> list[int]:
        with self._reading() as con:
            choice, warnings = choose(con, Filter(**filters))
            if choice.held.hands and not choice.kept:
                raise InputError(warnings[0])
            if hand is not None:
                return [the_hand(con, hand, where(choice))]
            query = "SELECT number FROM hands WHERE {} ORDER BY number"
            return [row[0] for row in where(choice).rows(con, query)]

    def remove(self, *, hand: str | None = None, **filters: Any) -> int:
        """Remove one hand, or all that fit the filters, with their tags and notes."""
        from equity.database.removing import remove_hands

        if hand is None and not Filter(**filters).texts():
            raise InputError(
                "say which hands to remove, by an id or a filter. For all, delete the file"
            )
        if not (numbers := self._numbers(hand, filters)):
            return 0
        with self.store.alone():
            return remove_hands(self.store, numbers)

    def export(
        self, path: StrPath, *, hand: str | None = None, progress: Progress = None, **filters: Any
    ) -> dict[str, Any]:
        """Write hands as Open Hand History or Parquet, as the file's name ends."""
        from equity.database.exporting import export_hands

        numbers = self._numbers(hand, filters)
        return {
            "hands": len(numbers),
            "warnings": export_hands(self.store, numbers, path, progress),
        }

    def forget(self, folder: StrPath) -> None:
        """Look in a folder no more. Its hands stay."""
        if (path := os.path.abspath(at_home(folder))) not in self.info()["folders"]:
            raise InputError(f"{quote(path, 300)} is not among the folders imported before")
        with self.store.writing() as con:
            con.execute("DELETE FROM folders WHERE path = ?", [path])


def _describe(con: Connection, store: Store) -> dict[str, Any]:
    counts = "SELECT count(*), min(time)::VARCHAR, max(time)::VARCHAR FROM hands"
    found = dict(zip(("hands", "first", "last"), con.execute(counts).fetchall()[0], strict=True))
    for name, table in ("tournaments", "tournaments"), ("skipped", "skips"):
        ((found[name],),) = con.execute(f"SELECT count(*) FROM {table}").fetchall()
    return {
        "path": store.path and str(store.path),
        "bytes": store.path.stat().st_size if store.path and store.exists else 0,
        **found,
        "heroes": read_state(con).heroes,
        "folders": [row[0] for row in con.execute("FROM folders ORDER BY path").fetchall()],
    }
