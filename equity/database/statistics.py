"""Answer a question about statistics, and list the hands behind any figure of the answer."""

from collections import Counter, defaultdict
from itertools import accumulate
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection as Connection

from equity.database.groups import GROUPINGS, MONEY_FIGURES, add_up, count_by_position, merged
from equity.database.notes import About, find_player, read_notes
from equity.database.schema import as_json, fetch, one_of, storable
from equity.database.selection import Where, choose, load_tournaments, where
from equity.histories.record import amount_text
from equity.review.filters import Choice, Filter
from equity.review.tournaments.record import Tournament, by_buy_in
from equity.stats.comparison import compare
from equity.stats.definitions import LINES, STATISTICS, find_statistic
from equity.stats.result import Profile, Row, Stats
from equity.stats.tally import Counts, added

_MOST_SHOWN = 169  # different hands in one line
_POINTS = 1_000  # of a graph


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
        whose, others = (
            Where("NOT hero" if asked.pool else "hero" * self.is_hero or "true"),
            Where("NOT hero"),
        )
        if asked.player is not None:
            self.about = find_player(con, asked.player, asked.chosen.sites)
            whose = Where("player = ?", (self.about[0].player,))
            others = others.also("player IS DISTINCT FROM ?", self.about[0].player)
        elif asked.but is not None:
            whose = whose.also("player IS DISTINCT FROM ?", find_player(con, asked.but)[0].player)
        self.choice, self.warnings = choose(con, asked.chosen, whose)
        self.seats, self.others = where(self.choice, only=whose), where(self.choice, only=others)

    def stats(self, limit: int | None) -> Stats:
        con, by, is_one = self.con, self.asked.by, self.is_hero or bool(self.about)
        seats = [] if by == "player" and not self.about else add_up(con, "position", self.seats)
        totals = merged(row._replace(key={}) for row in seats)
        totals.sort(key=lambda row: -row.counts.hands)
        rows, more = (seats if by else totals, 0) if by in (None, "position") else self._rows(limit)
        six_handed = any(row.six_handed.hands for row in seats)
        own = defaultdict[str | None, Counts](Counts)
        for row in seats:
            if (counts := row.six_handed if six_handed else row.counts).hands:
                own[row.key["position"]] = added([own[row.key["position"]], counts])
        others = self.others.also("six_handed" if six_handed else "true")
        pool = count_by_position(con, others) if own and is_one else {}
        found = Stats(by, rows, totals, compare(own, pool, six_handed, self.is_hero), more)
        found.filters, found.warnings = self.choice.texts, self.warnings
        if self.is_hero:
            played = _tournaments(con, self.choice)
            found.tournaments, found.unpriced_tournaments = by_buy_in(played)
        elif self.about or (self.asked.pool and by != "player"):
            found.profile = self._profile()
        return found

    def _rows(self, limit: int | None) -> tuple[list[Row], int]:
        """Under a limit, the players who have the most hands, or the latest of other rows."""
        by, seats, more = self.asked.by, self.seats, 0
        if by == "player" and limit:
            ranked = "SELECT player, count(*) OVER () FROM seat_rows WHERE {} GROUP BY player"
            most = seats.rows(self.con, f"{ranked} ORDER BY count(*) DESC, player LIMIT {limit}")
            names, more = [name for name, _ in most], most[0][1] - len(most) if most else 0
            among = f"player IN {one_of('VARCHAR')}" + " OR player IS NULL" * (None in names)
            seats, limit = seats.also(among, as_json(list(filter(None, names)))), None
        rows = add_up(self.con, by, seats)
        if limit and by in ("session", "day", "month"):
            rows, more = rows[-limit:], max(len(rows) - limit, 0)
        return rows, more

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

    def hands(
        self, figure: str | None, row: dict[str, Any], limit: int, skip: int
    ) -> dict[str, Any]:
        """Those that count come first. The latest lead, or for money the largest."""
        grouping, counts, size = GROUPINGS[self.asked.by], "true", "0"
        seats = grouping.only(self.seats, row)
        columns = {"unit": "unit", "position": "position", "held": "coalesce(holding, cards)"}
        for name in columns.keys() & row.keys():
            value = row[name] and storable(str(row[name]))
            seats = seats.also(f"{columns[name]} IS NOT DISTINCT FROM ?", value)
        if row.get("six_handed") or (row.get("compared") and self._has_six_handed()):
            seats = seats.also("six_handed")
        if figure in MONEY_FIGURES:
            amount, test = MONEY_FIGURES[figure]
            seats, size = seats.also(test), f"abs({amount})"
        elif figure is not None:
            one = find_statistic(figure)
            counts, chance = (
                f"{of} >> {one.shift} & {one.most} > 0" for of in ("times", "chances")
            )
            seats = seats.also(counts if "held" in row else chance)
        source = f"FROM {grouping.source} WHERE {{}}"
        ((total, counted),) = seats.rows(self.con, f"SELECT count(*), count_if({counts}) {source}")
        rows = seats.rows(
            self.con,
            "SELECT number, room, time::VARCHAR, game, name, position, cards, unit, net, net_bb, "
            f"{counts} AS counts {source} ORDER BY counts DESC, {size}::DOUBLE DESC, time DESC, "
            f"number DESC, seat LIMIT {limit} OFFSET {skip}",
        )
        about = {
            at: rest
            for at, *rest in fetch(self.con, "hands", "id, board", [one[0] for one in rows])
        }
        keys = "number site time game player position cards unit net net_bb counts id board"
        listed = [dict(zip(keys.split(), (*one, *about[one[0]]), strict=True)) for one in rows]
        for hand in listed:
            hand["net"] = amount_text(hand["net"])
        return {"total": total, "counted": counted or 0, "hands": listed}

    def _has_six_handed(self) -> bool:
        return bool(self.seats.rows(self.con, "FROM seat_rows WHERE six_handed AND {} LIMIT 1"))

    def graph(self, unit: str) -> dict[str, list[float]]:
        """Running totals in big blinds, at up to a thousand points."""
        seats, showdown = (
            self.seats.also("unit = ?", storable(unit)),
            MONEY_FIGURES["showdown_net"][1],
        )
        ((count,),) = seats.rows(self.con, "SELECT count(*) FROM seat_rows WHERE {}")
        sums = {
            "hands": "count(*)",
            "net_bb": "sum(net_bb)",
            "adjusted_bb": "sum(adjusted_bb)",
            "showdown_bb": f"sum(net_bb) FILTER ({showdown})",
        }
        step = f"(row_number() OVER (ORDER BY time, number, seat) - 1) // {count // _POINTS + 1}"
        rows = seats.rows(
            self.con,
            f"SELECT {', '.join(f'coalesce({sql}, 0)::DOUBLE' for sql in sums.values())} "
            f"FROM (SELECT *, {step} AS step FROM seat_rows WHERE {{}}) "
            "GROUP BY step ORDER BY step",
        )
        return {
            name: list(accumulate([0.0, *(row[at] for row in rows)]))
            for at, name in enumerate(sums)
        }


def _tournaments(con: Connection, choice: Choice) -> list[Tournament]:
    kept = Counter[tuple[str, str]]()
    if choice.picked:
        query = "SELECT site, tournament_id FROM hands WHERE tournament AND {} GROUP BY ALL"
        kept.update(where(choice).rows(con, query))
    return choice.tournaments_with(load_tournaments(con), kept)
