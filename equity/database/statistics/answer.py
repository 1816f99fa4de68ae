"""Answer a question about statistics."""

from collections import Counter
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from equity.database.notes import About, find_player, read_notes
from equity.database.schema import as_json, one_of
from equity.database.selection import Where, choose, load_skips, load_tournaments, where
from equity.database.statistics.groups import add_up, count_by_position, merged
from equity.histories.record import NAMES_ARE_POSITIONS
from equity.review.filters import Choice, Filter
from equity.review.tournaments.record import Tournament, by_buy_in
from equity.stats.comparison import compare
from equity.stats.definitions import LINES, STATISTICS
from equity.stats.result import Profile, Row, Stats
from equity.text.wording import listed, plural

_MOST_SHOWN = 169  # different hands in one line


class Question(NamedTuple):
    """The figures are the hero's, unless they are one player's, the pool's or by player."""

    by: str | None
    player: str | None
    pool: bool
    but: str | None  # a player to leave out of the pool
    chosen: Filter


class Answer:
    def __init__(self, con: Connection, asked: Question) -> None:
        self.con, self.asked, self.about = con, asked, list[About]()
        self.is_hero = asked.player is None and not asked.pool and asked.by != "player"
        if asked.player is not None:
            self.about = find_player(con, asked.player, asked.chosen.sites)
            whose = Where("player = ?", (self.about[0].player,))
        else:
            whose = Where("NOT hero" if asked.pool else "hero" if self.is_hero else "true")
        self.choice, self.warnings = choose(con, asked.chosen, whose)
        self.seats = where(self.choice, only=whose)
        self.others = where(self.choice).also("NOT hero")
        if where(self.choice).rows(con, "SELECT 1 FROM seat_rows WHERE with_hero AND {} LIMIT 1"):
            self.others = self.others.also("with_hero")  # the rest were only watched
        for one in self.about[:1] if asked.but is None else find_player(con, asked.but)[:1]:
            self.others = self.others.also("player IS DISTINCT FROM ?", one.player)
        if asked.pool:
            self.seats = self.others

    def stats(self, limit: int | None) -> Stats:
        con, by, is_one = self.con, self.asked.by, self.is_hero or bool(self.about)
        is_everyone = by == "player" and not self.about
        rows, more = self._players(limit) if is_everyone else (add_up(con, by, self.seats), 0)
        totals = [] if is_everyone else merged(row._replace(key={}) for row in rows)
        totals.sort(key=lambda row: -row.counts.hands)
        if limit and by in ("session", "day", "month"):
            rows, more = rows[-limit:], max(len(rows) - limit, 0)
        six_handed = any(row.six_handed.hands for row in totals)
        compared = "six_handed" if six_handed else "true"
        own = count_by_position(con, self.seats.also(compared)) if totals else {}
        pool = count_by_position(con, self.others.also(compared)) if own and is_one else {}
        found = Stats(by, rows, totals, compare(own, pool, six_handed, self.is_hero), more)
        found.filters, found.warnings = self.choice.texts, self.warnings
        found.skipped = load_skips(con)
        if self.is_hero:
            found.warnings += _without_hero(con, self.choice)
            played = _tournaments(con, self.choice)
            found.tournaments, found.unpriced_tournaments = by_buy_in(played)
        elif self.about or (self.asked.pool and by != "player"):
            found.profile = self._profile()
        return found

    def _players(self, limit: int | None) -> tuple[list[Row], int]:
        """Those who have the most hands, and how many others there are."""
        if not limit:
            return add_up(self.con, "player", self.seats), 0
        ranked = "SELECT player, count(*) OVER () FROM seat_rows WHERE {} GROUP BY player"
        most = self.seats.rows(self.con, f"{ranked} ORDER BY count(*) DESC, player LIMIT {limit}")
        names, more = [name for name, _ in most], most[0][1] - len(most) if most else 0
        among = f"player IN {one_of('VARCHAR')}" + " OR player IS NULL" * (None in names)
        seats = self.seats.also(among, as_json(list(filter(None, names))))
        return add_up(self.con, "player", seats), more

    def _profile(self) -> Profile:
        seen = "SELECT coalesce(holding, cards), times, count(*) FROM seat_rows WHERE {}"
        lines = sum(STATISTICS[name].most << STATISTICS[name].shift for name in LINES)
        known = self.seats.also(f"cards IS NOT NULL AND times & {lines} != 0")
        shown = {name: Counter[str]() for name in LINES}
        for held, times, count in known.rows(self.con, f"{seen} GROUP BY ALL ORDER BY ALL"):
            for name in LINES:
                if STATISTICS[name].of(times):
                    shown[name][held] += count
        notes = [read_notes(self.con, one) for one in self.about]
        return Profile(
            self.about[0].player if self.about else None,
            tuple(str(one.room) for one in self.about),
            tuple(dict.fromkeys(tag for one in notes for tag in one.tags)),
            "\n".join(dict.fromkeys(one.note for one in notes if one.note)) or None,
            {name: dict(held.most_common(_MOST_SHOWN)) for name, held in shown.items() if held},
        )


def _without_hero(con: Connection, choice: Choice) -> list[str]:
    query = "SELECT room, count(*) FROM hands WHERE NOT with_hero AND {} GROUP BY ALL ORDER BY ALL"
    rows = where(choice).rows(con, query)
    if not (sites := {room: count for room, count in rows if room not in NAMES_ARE_POSITIONS}):
        return []
    return [
        f"no hero plays in {plural(sum(sites.values()), 'hand')} ({listed(list(sites), 5)}), so "
        "your figures leave those out: give your name as the hero, unless you sat out"
    ]


def _tournaments(con: Connection, choice: Choice) -> list[Tournament]:
    kept = Counter[tuple[str, str]]()
    if choice.picked:
        query = "SELECT site, tournament_id FROM hands WHERE tournament AND {} GROUP BY ALL"
        kept.update(where(choice).rows(con, query))
    return choice.tournaments_with(load_tournaments(con), kept)
