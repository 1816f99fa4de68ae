"""Columns in and columns out, in the caller's own kind of table."""

import warnings
from collections.abc import Iterable, Mapping, Set
from contextlib import closing
from functools import partial
from itertools import compress
from typing import Any

import numpy as np
import pyarrow as pa

from equity.batch.card_lists import cell_text
from equity.batch.columns import check_wanted, find_columns
from equity.batch.habits import Habits
from equity.batch.roles import check_roles
from equity.batch.solver import MOST_WARNINGS, Chunk, Solver, on_threads
from equity.engine import Progress, check_request, check_work
from equity.errors import InputError, RangeWarning, quote
from evaluator.games import find_game

_BLANKS = ("None", "nan", "<NA>")  # as they print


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
    """`calculate` for each row of a pandas, Polars or Arrow table, or of a dict of arrays.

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
    if is_lazy := _library(spots) == "polars" and hasattr(spots, "collect"):
        spots = spots.collect()  # once, since a query may give its rows in another order each time
    names = _names(spots)
    find_columns(header := [str(name) for name in names], roles, wanted)
    rows = _to_arrow(spots, list(compress(names, roles.of_all(header))))
    solver = Solver(
        find_columns(rows.column_names, roles, wanted), find_game(game).name, request.seeded()
    )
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


def _library(spots: Any) -> str:
    """The library that a table comes from, which is told without importing any of them."""
    homes = {kind.__module__.partition(".")[0] for kind in type(spots).__mro__}
    return next((name for name in ("pandas", "polars", "pyarrow") if name in homes), "")


def _names(spots: Any) -> list[Any]:
    if isinstance(spots, Mapping):
        return list(spots)
    if isinstance(spots, pa.Table | pa.RecordBatch):
        return list(spots.column_names)
    if _library(spots) and hasattr(spots, "shape") and hasattr(spots, "columns"):
        return list(spots.columns)
    raise InputError(
        f"spots must be a pandas, Polars or Arrow table, or a dict of columns, not {quote(spots)}"
    )


def _to_arrow(spots: Any, names: list[Any]) -> pa.Table:
    columns = {name: _column(name, spots[name]) for name in names}
    if len(lengths := {len(column) for column in columns.values()}) > 1:
        raise InputError(f"the columns differ in length: {', '.join(map(str, sorted(lengths)))}")
    return pa.table(list(columns.values()), list(map(str, columns)))


def _column(name: str, values: Any) -> Any:
    if isinstance(values, pa.Array | pa.ChunkedArray):
        return values
    if _library(values) == "polars":
        return values.to_arrow()
    if isinstance(values, np.ndarray) and values.ndim > 1:  # a list in each row
        ends = np.arange(len(values) + 1) * values.shape[1]
        return pa.LargeListArray.from_arrays(
            ends, _column(name, values.reshape(ends[-1], *values.shape[2:]))
        )
    if not isinstance(values, list | tuple) and getattr(values, "ndim", 0) != 1:
        raise InputError(f"the column {quote(name)} must be a list of cells, not {quote(values)}")
    try:
        return pa.array(values, from_pandas=True)
    except (pa.ArrowException, OverflowError, UnicodeError):  # such as `22` and "AKs" together
        return pa.array(map(_text, values), pa.string())


def _text(cell: object) -> str | None:
    if isinstance(cell, list | tuple | Set | np.ndarray):
        return cell_text(list(cell))
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    if not isinstance(cell, str) and str(cell) in _BLANKS:
        return None
    return str(cell).encode(errors="backslashreplace").decode()


def _joined(spots: Any, added: pa.Table, prefix: str) -> Any:
    if isinstance(spots, pa.Table | pa.RecordBatch):
        table = pa.table(spots)
        for field, column in zip(added.schema, added.columns, strict=True):
            table = table.append_column(field, column)
        return table
    if _library(spots) == "polars":
        return spots.hstack(type(spots)(added))
    arrays = {name: added[name].to_numpy() for name in added.column_names}
    arrays[f"{prefix}deals"] = added[f"{prefix}deals"].fill_null(0).to_numpy()
    return spots.assign(**arrays) if _library(spots) == "pandas" else {**spots, **arrays}
