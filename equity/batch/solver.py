"""The answers to a chunk of rows: known hands all at once, and the rest one by one."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import isnan
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from equity.batch import cells
from equity.batch.columns import FAULT, FIGURES, Columns
from equity.batch.known import Known, count_rows, read_known, row_seconds
from equity.engine.dispatch import answer
from equity.engine.method import DEFAULT_ERROR, Method
from equity.engine.work import Progress, Work
from equity.errors import InputError
from equity.odds import check_price
from equity.ranges import Range, read_range
from equity.result import Result
from equity.spot import read_spot
from evaluator.games import Game, find_game

_CHUNK_SECONDS = 0.5
_CHUNK_ROWS = 1 << 15
_ROW_SECONDS = 0.005  # with a range, to the default error
MOST_WARNINGS = 10


class Chunk(NamedTuple):
    start: int  # the position of its first row
    rows: pa.Table


class Answers(NamedTuple):
    columns: pa.Table
    warnings: list[str]


@dataclass(frozen=True)
class Solver:
    columns: Columns
    game: str  # of rows that name none
    method: Method  # with a seed
    decimal_comma: bool = False

    def chunks(self, batches: Iterator[pa.RecordBatch], done: int = 0) -> Iterator[Chunk]:
        """Cut rows into tasks by their text alone, leaving out the first `done`."""
        _, trials, target, _ = self.method
        effort = (DEFAULT_ERROR / target) ** 2 if target and not trials else (trials or 0) / 1e6
        slow = _ROW_SECONDS * max(effort, 10 if self.method.name == "exact" else 1)
        start = 0
        for batch in batches:
            if start + len(batch) > done:
                rows = pa.table(batch)
                costs = row_seconds(self._known(rows, self._texts(rows)), slow)
                spent = np.cumsum(np.maximum(costs / _CHUNK_SECONDS, 1 / _CHUNK_ROWS))
                cuts = [0, *(np.flatnonzero(np.diff(np.ceil(spent))) + 1).tolist(), len(rows)]
                for first, last in pairwise(cuts):
                    if last > (first := max(first, done - start)):
                        yield Chunk(start + first, rows.slice(first, last - first))
            start += len(batch)

    def solve(self, chunk: Chunk, progress: Progress | None = None) -> Answers:
        """`progress` is called during long work, and stops it by raising."""
        count, seats = len(chunk.rows), self.columns.seats
        texts = self._texts(chunk.rows)
        known = self._known(chunk.rows, texts)
        figures, deals = count_rows(known)
        with np.errstate(invalid="ignore"):
            break_even = known.call / (known.pot + known.call)
        sampled = np.zeros(count, np.int8)
        errors: list[str | None] = _faults(chunk.rows)
        warnings: dict[str, None] = {}
        slow = np.flatnonzero(~known.ready)
        typed = {role: column.take(slow).to_pylist() for role, column in texts.items()}
        for number, row in enumerate(slow.tolist()):
            if progress:
                progress(row / count)
            if errors[row]:
                continue
            spot = {role: typed[role][number].strip() for role in typed}
            seated = [seat for seat in range(seats) if spot.get(f"p{seat + 1}")]
            try:
                result = self._one_row(spot, seated, chunk.start + row, progress)
            except InputError as error:
                errors[row] = str(error)
                continue
            deals[row], sampled[row] = result.deals, result.method != "exact"
            for seat, player in zip(seated, result.players, strict=True):
                figures[:, seat, row] = [getattr(player, name) for name in FIGURES]
            warnings |= dict.fromkeys(result.warnings)
        bad = deals == 0
        added = [
            pa.array(["exact", "monte-carlo"]).take(pa.array(sampled, mask=bad)),
            pa.array(deals, mask=bad),
            *(pa.array(column, from_pandas=True) for column in figures.reshape(4 * seats, count)),
            pa.array(break_even, mask=bad | np.isnan(break_even)),
            pa.array(errors, pa.string()) if bad.any() else pa.nulls(count, pa.string()),
        ]
        return Answers(pa.table(added, schema=self.columns.added), list(warnings)[:MOST_WARNINGS])

    def _texts(self, rows: pa.Table) -> dict[str, pa.LargeStringArray]:
        places = self.columns.places.items()
        return {role: cells.as_text(rows[at], rows.column_names[at]) for role, at in places}

    def _known(self, rows: pa.Table, texts: dict[str, pa.LargeStringArray]) -> Known:
        known = read_known(texts, self.columns.seats, self.game, self.decimal_comma)
        known.ready[:] &= self.method.name != "monte-carlo"
        if FAULT in rows.column_names:
            known.ready[:] &= rows[FAULT].is_null().to_numpy()
        return known

    def _one_row(
        self, spot: dict[str, str], seated: list[int], position: int, progress: Progress | None
    ) -> Result:
        game = find_game(spot.get("game") or self.game)
        pot, call = (
            None
            if isnan(value := cells.amount(name, spot.get(name, ""), self.decimal_comma))
            else value
            for name in ("pot", "call")
        )
        check_price(pot, call)
        players = [_player(f"p{seat + 1}", spot[f"p{seat + 1}"], game) for seat in seated]
        checked = read_spot(players, spot.get("board", ""), spot.get("dead", ""), game)
        digest = hashlib.sha256(f"{self.method.seed} {position}".encode()).digest()
        method = self.method._replace(seed=int.from_bytes(digest[:8]))
        return answer(checked, method, Work(1, progress))


def _faults(rows: pa.Table) -> list[str | None]:
    broken = FAULT in rows.column_names and rows[FAULT].null_count < len(rows)
    return list(rows[FAULT].to_pylist()) if broken else [None] * len(rows)


def _player(column: str, text: str, game: Game) -> Range:
    found = (_narrow if game.hole_cards == 2 else _wide)(text, game)
    if isinstance(found, str):
        raise InputError(f"{column}: {found}")
    return found


def _read(text: str, game: Game) -> Range | str:
    try:
        return read_range(text, game)
    except InputError as error:
        return str(error)


_narrow, _wide = lru_cache(1 << 13)(_read), lru_cache(24)(_read)  # an Omaha range can take 10 MB
