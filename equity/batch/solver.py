"""The answers to a chunk of rows: the plain ones all at once, and the rest one by one."""

import hashlib
import re
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from equity.batch import cells
from equity.batch.answering import new_columns
from equity.batch.answering.known_hands import BOARDS, LOW, NO_SEAT, Known, count_rows, read_known
from equity.batch.answering.new_columns import Found
from equity.batch.answering.one_range import count_range_rows
from equity.batch.answering.one_row import (
    Snapshot,
    cell_range,
    check_amounts,
    lists_read_as_ranges,
    read_row,
)
from equity.batch.answering.row_costs import range_seconds, row_seconds
from equity.batch.cells import card_lists
from equity.batch.cells.habits import HabitFinder, Habits
from equity.batch.cells.streets import Street, each_street
from equity.batch.columns import FAULT, Columns
from equity.batch.roles import MONEY, holds_cards, seat_of
from equity.engine import Progress, Request, Work, answer, may_count
from equity.errors import InputError
from equity.ranges import Range, saved
from equity.ranges.notation.formulas import saved_names
from equity.spot.result import PlayerResult
from evaluator.games import Game, find_game

_CHUNK_SECONDS = 0.5
_CHUNK_ROWS = 1 << 14
_MOST_CACHED = 1 << 15
MOST_WARNINGS = 10

Outcome = TypeVar("Outcome")


class Chunk(NamedTuple):
    start: int  # the position of its first row
    rows: pa.Table
    habits: Habits


class _Row(NamedTuple):
    """The answer to one row."""

    deals: int
    sampled: bool
    figures: list[list[float | None]]  # [player, figure]
    warnings: list[str]


@dataclass(frozen=True)
class Solver:
    columns: Columns
    game: str  # of rows that name none
    request: Request  # with a seed
    # The saved ranges that the rows name, as the job found them. They travel to any workers.
    ranges: Snapshot = ()
    _counted: dict[bytes, _Row] = field(default_factory=dict)  # recent exact rows, by a digest

    def with_saved_ranges(self, batches: Callable[[], Iterable[pa.RecordBatch]]) -> "Solver":
        """Add the saved ranges that the rows name. If any are saved, this reads the table."""
        named: set[str] = set()
        for batch in batches() if saved.names() else ():
            texts = self._texts(pa.Table.from_batches([batch]), Habits(card_numbers=True))
            for column in (texts[role] for role in texts if seat_of(role)):
                for text in column.filter(pc.match_substring(column, "@")).unique().to_pylist():
                    named |= saved_names(text)
        return replace(self, ranges=tuple(saved.snapshot(named).items()))

    def check(self, schema: pa.Schema) -> None:
        """Refuse columns that cannot be read as text."""
        self._texts(pa.table([pa.nulls(0, kind) for kind in schema.types], schema.names), Habits())

    def chunks(
        self,
        batches: Callable[[], Iterable[pa.RecordBatch]],
        done: int = 0,
        decimal_comma: bool = False,
    ) -> Iterator[Chunk]:
        """Cut rows into tasks by their text alone, leaving out the first `done`."""
        finder = HabitFinder(self.columns.places, batches, decimal_comma)
        slow, start = range_seconds(self.request), 0
        for batch in batches():
            if len(batch) and start + len(batch) > done:
                rows = pa.Table.from_batches([batch])  # `pa.table` would cut FAULT's name short
                # A row with a range may take far longer than its guess. The first of them go a few
                # at a time, so that a short table too is shared out, and saved as it goes.
                guess = np.maximum(slow, _CHUNK_SECONDS * 4 / (4 + start + np.arange(len(rows))))
                habits = finder.needed_by(batch)
                seconds = self._seconds(rows, habits, guess)
                spent = np.cumsum(np.clip(seconds / _CHUNK_SECONDS, 1 / _CHUNK_ROWS, 1))
                count = np.ceil(spent[-1])  # of equal cost
                cuts = np.searchsorted(spent, np.arange(count) * spent[-1] / count, "right")
                for first, last in pairwise([*cuts.tolist(), len(rows)]):
                    if last > (first := max(first, done - start)):
                        yield Chunk(start + first, rows.slice(first, last - first), habits)
            start += len(batch)

    def solve(self, chunk: Chunk, progress: Progress | None = None) -> tuple[pa.Table, list[str]]:
        """The new columns and the warnings. `progress` may stop long work by raising."""
        rows = chunk.rows
        find = partial(self._find, habits=chunk.habits, progress=progress)
        positions = chunk.start + np.arange(len(rows))
        found = find(self._texts(rows, chunk.habits), _faults(rows), positions)

        def find_earlier(street: Street) -> Found:
            return find(street.texts, None, positions[street.past])

        additions: dict[str, Callable[[Found], Iterator[pa.Array]]] = {
            "call_ev": new_columns.call_ev_column,
            "verdict": new_columns.verdict_column,
            "hilo": new_columns.hilo_columns,
            "class": partial(new_columns.class_columns, read=self._range),
            "streets": partial(new_columns.street_columns, solve=find_earlier),
            "boards": new_columns.board_columns,
        }
        added = list(new_columns.usual_columns(found))
        for name in self.columns.wanted.add:
            added += additions[name](found)
        warnings = card_lists.lone_numbers(rows, self.columns.places, found.texts) + found.warnings
        return pa.table(added, schema=self.columns.added), warnings[:MOST_WARNINGS]

    @property
    def _figures_kept(self) -> int:
        """How many of the figures that `known_hands.py` lists are needed for the added columns."""
        add = self.columns.wanted.add
        return BOARDS + 2 if "boards" in add else LOW + ("hilo" in add)

    def _range(self, text: str, game: Game, board: Sequence[int] = ()) -> Range | None:
        return cell_range(text, game, self.ranges, board)

    def _seconds(
        self, rows: pa.Table, habits: Habits, guess: NDArray[np.float64]
    ) -> NDArray[np.float64]:
        texts = self._texts(rows, habits)
        now = self._known(texts, _faults(rows), habits)
        seconds = row_seconds(now, texts, self.request, guess)
        if "streets" in self.columns.wanted.add:
            for street in each_street(texts, now.game, np.ones(len(rows), np.bool_)):
                known = self._known(street.texts, None, habits)
                seconds[street.past] += row_seconds(
                    known, street.texts, self.request, guess[street.past]
                )
        return seconds

    def _find(
        self,
        texts: dict[str, pa.LargeStringArray],
        faults: pa.ChunkedArray | None,
        positions: NDArray[np.int64],
        habits: Habits,
        progress: Progress | None,
    ) -> Found:
        count, seats = len(positions), self.columns.seats
        known = self._known(texts, faults, habits)
        figures, deals = count_rows(known, self._figures_kept)
        warnings = list(count_range_rows(known, texts, self._range, figures, deals, progress))
        sampled = np.zeros(count, np.int8)
        errors: list[str | None] = [None] * count if faults is None else faults.to_pylist()
        slow = np.flatnonzero(deals == 0)
        typed = {role: column.take(slow).to_pylist() for role, column in texts.items()}
        for number, row in enumerate(slow.tolist()):
            if progress:
                progress(row / count)
            if errors[row]:
                continue
            spot = {role: typed[role][number].strip() for role in typed}
            seated = [seat for seat in range(seats) if spot.get(f"p{seat + 1}")]
            hands = known.hands[:, row].tolist()
            try:
                check_amounts(spot, habits.decimal_comma)
                found = self._one_row(spot, seated, hands, int(positions[row]), progress)
            except InputError as error:
                errors[row] = _by_column(str(error), seated)
                continue
            deals[row], sampled[row] = found.deals, found.sampled
            figures.T[row, seated] = found.figures
            warnings += [(row, _by_column(warning, seated)) for warning in found.warnings]
        said = dict.fromkeys(warning for _, warning in sorted(warnings, key=lambda pair: pair[0]))
        return Found(texts, known, figures, deals, sampled, errors, list(said))

    def _texts(self, rows: pa.Table, habits: Habits) -> dict[str, pa.LargeStringArray]:
        """The columns by role, with lists of cards and card numbers spelled out."""
        texts: dict[str, pa.LargeStringArray] = {}
        games = cache(lambda: cells.read_games(texts.get("game"), self.game, len(rows)))
        for role, at in sorted(self.columns.places.items()):  # so `game` is before the players
            column, name = rows[at], rows.column_names[at]
            if seat_of(role):
                texts[role] = card_lists.player_texts(column, name, games, habits.card_numbers)
            elif holds_cards(role):
                texts[role] = card_lists.board_texts(column, name, role, habits.card_numbers)
            else:
                texts[role] = cells.as_text(column, name)
        return texts

    def _known(
        self, texts: dict[str, pa.LargeStringArray], faults: pa.ChunkedArray | None, habits: Habits
    ) -> Known:
        known = read_known(texts, self.columns.seats, self.game, habits.decimal_comma)
        countable = np.full(len(known.ready), may_count(self.request))
        if faults is not None:
            countable &= faults.is_null().to_numpy()
        known.ready[~countable], known.ranged[~countable] = False, NO_SEAT
        return known

    def _one_row(
        self,
        spot: dict[str, str],
        seated: list[int],
        hands: list[int],
        position: int,
        progress: Progress | None,
    ) -> _Row:
        question = repr({role: text for role, text in spot.items() if role not in MONEY})
        if found := self._counted.get(key := hashlib.sha256(question.encode()).digest()):
            return found
        game = find_game(spot.get("game") or self.game)
        checked = read_row(spot, seated, hands, game, self.ranges)
        digest = hashlib.sha256(f"{self.request.seed} {position}".encode()).digest()
        request = self.request._replace(seed=int.from_bytes(digest[:8]))
        result = answer(checked, request, Work(1, progress))
        figures = [_figures(player)[: self._figures_kept] for player in result.players]
        warnings = result.warnings + lists_read_as_ranges(spot, game)
        found = _Row(result.deals, result.method != "exact", figures, warnings)
        if not found.sampled:
            if len(self._counted) >= _MOST_CACHED:
                self._counted.clear()
            self._counted[key] = found
        return found


def on_threads(
    work: Work, run: Callable[..., Outcome], chunks: Iterable[Chunk]
) -> Generator[Outcome, None, None]:
    """Yield each chunk's outcome in order. Closing the generator stops those that are running."""
    yield from work.map(partial(run, progress=work.watch), chunks)


def _figures(player: PlayerResult) -> list[float | None]:
    boards = player.board_equities or (None, None)
    return [player.equity, player.win, player.tie, player.std_error, player.low, *boards]


def _faults(rows: pa.Table) -> pa.ChunkedArray | None:
    """Why each row could not be read, if any could not."""
    broken = FAULT in rows.column_names and rows[FAULT].null_count < len(rows)
    return rows[FAULT] if broken else None


def _by_column(message: str, seated: list[int]) -> str:
    """The engine numbers the players that it was given, and knows nothing of empty seats."""
    names = {f"player {number}": f"p{seat + 1}" for number, seat in enumerate(seated, 1)}
    return re.sub(r"(?<!')player \d+", lambda found: names.get(found[0], found[0]), message)
