"""Columns in and columns out, in the caller's own kind of table."""

import warnings
from collections.abc import Iterable, Mapping
from contextlib import closing
from functools import partial
from itertools import chain, compress
from typing import Any

import numpy as np
import pyarrow as pa

from equity.batch.cells.habits import Habits
from equity.batch.columns import check_wanted, find_columns
from equity.batch.reading.in_memory import is_blank, library, to_arrow
from equity.batch.roles import Roles, check_roles
from equity.batch.solver import MOST_WARNINGS, Chunk, Solver, on_threads
from equity.engine import Progress, check_request, check_work
from equity.errors import InputError, RangeWarning, quote
from evaluator.games import find_game


def calculate_many(
    spots: Any,
    *,
    columns: Mapping[str, str] | None = None,
    add: str | Iterable[str] | None = None,
    prefix: str = "",
    game: str = "holdem",
    method: str = "auto",
    trials: int | None = None,
    target_error: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Any:
    """`calculate` for each row of a pandas, Polars or Arrow table, a dict of arrays or many dicts.

    The columns are `p1` to `p10` and, if wanted, `board`, `dead`, `game`, `pot` and `call`.
    `columns` maps those to other names, as in `{"p1": "hero"}`. The result is a new table of the
    same kind, with the answers added. `add` asks for more of them: "call_ev", "verdict", "hilo",
    "class", "streets" or "boards". `prefix` goes before their names. A bad row has its reason in
    `error`. A row's random stream depends on `seed` and its position alone.
    """
    request, work = check_request(method, trials, target_error, seed), check_work(threads, progress)
    roles = check_roles(columns)
    wanted = check_wanted(add, prefix)
    if isinstance(spots, np.ndarray) and spots.dtype.names:
        spots = {name: spots[name] for name in spots.dtype.names}
    if is_lazy := library(spots) == "polars" and hasattr(spots, "collect"):
        spots = spots.collect()  # once, since a query may give its rows in another order each time
    if (names := _names(given := spots)) is None:
        if not (spots := _records(spots)):
            return []
        names = list(dict.fromkeys(chain.from_iterable(spots)))
        read = compress(names, roles.of_all(list(map(str, names))))
        given = {name: [row.get(name) for row in spots] for name in read}
        _check_boards_agree(spots, names, roles)
    places = find_columns(header := [str(name) for name in names], roles, wanted).places
    game = find_game(game).name
    rows = to_arrow(given, {role: names[place] for role, place in places.items()}, game)
    solver = Solver(find_columns(rows.column_names, roles, wanted), game, request.seeded())
    batches = partial(rows.combine_chunks().to_batches, 1 << 16)
    solver = solver.with_saved_ranges(batches)
    parts = [solver.solve(Chunk(0, rows.slice(0, 0), Habits()))[0]]
    notes, done = dict.fromkeys(roles.doubts(header)), 0
    chunks = solver.chunks(batches)
    with closing(on_threads(work, solver.solve, chunks)) as answers:
        for added, doubted in answers:
            parts.append(added)
            notes |= dict.fromkeys(doubted)
            done += len(added)
            work.report(done / len(rows))
    for note in list(notes)[:MOST_WARNINGS]:
        warnings.warn(note, RangeWarning, stacklevel=2)
    if progress:
        progress(1.0)
    joined = _joined(spots, pa.concat_tables(parts), prefix)
    return joined.lazy() if is_lazy else joined


def _names(spots: Any) -> list[Any] | None:
    """The names of a table's columns. None if it is no table."""
    if isinstance(spots, Mapping):
        return list(spots)
    if isinstance(spots, pa.Table | pa.RecordBatch):
        return list(spots.column_names)
    if library(spots) and hasattr(spots, "shape") and hasattr(spots, "columns"):
        return list(spots.columns)
    return None


def _records(spots: Any) -> list[dict[Any, Any]]:
    """A copy of each row, since an iterator may give one dict again with other values."""
    wanted = "spots must be a pandas, Polars or Arrow table, a dict of columns or a list of dicts"
    is_one = isinstance(spots, str | bytes) or getattr(spots, "ndim", 1) == 0
    if is_one or not isinstance(spots, Iterable):
        raise InputError(f"{wanted}, not {quote(spots)}")
    records: list[dict[Any, Any]] = []
    for row in spots:
        if not isinstance(row, Mapping):
            raise InputError(f"{wanted}, but row {len(records) + 1} is {quote(row)}")
        records.append(dict(row))
    return records


def _check_boards_agree(rows: list[dict[Any, Any]], names: list[Any], roles: Roles) -> None:
    """A `board` in any row takes the place of the streets in all of them."""
    keys = {roles.of(str(name)): name for name in names}
    if "board" not in keys or "flop" not in keys:
        return
    board, flop = keys["board"], keys["flop"]
    for number, row in enumerate(rows, 1):
        if is_blank(row.get(board)) and not is_blank(row.get(flop)):
            raise InputError(
                f"row {number} has its cards in {quote(flop)}, but the rows also have the key "
                f"{quote(board)}: give every board whole, or every board by its streets"
            )


def _joined(spots: Any, added: pa.Table, prefix: str) -> Any:
    if type(spots) is list:
        return [row | answers for row, answers in zip(spots, added.to_pylist(), strict=True)]
    if isinstance(spots, pa.Table | pa.RecordBatch):
        table = pa.table(spots)
        for field, column in zip(added.schema, added.columns, strict=True):
            table = table.append_column(field, column)
        return table
    if library(spots) == "polars":
        return spots.hstack(type(spots)(added))
    arrays = {name: added[name].to_numpy() for name in added.column_names}
    arrays[f"{prefix}deals"] = added[f"{prefix}deals"].fill_null(0).to_numpy()
    return spots.assign(**arrays) if library(spots) == "pandas" else {**spots, **arrays}
