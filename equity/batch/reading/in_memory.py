"""A program's columns of cells as Arrow's."""

from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import repeat
from typing import Any

import numpy as np
import pyarrow as pa

from equity.batch.cells import as_text
from equity.batch.cells.card_lists import BAD_CELL, cell_text
from equity.batch.reading.views import without_views
from equity.errors import InputError, quote
from equity.ranges import Range
from equity.ranges.given_ranges import suited_to
from evaluator.games import find_game

_BLANKS = ("None", "nan", "<NA>", "NaT")  # as they print


def library(value: Any) -> str:
    """The library that a table or column comes from, told without importing any of them."""
    homes = {kind.__module__.partition(".")[0] for kind in type(value).__mro__}
    return next((name for name in ("pandas", "polars", "pyarrow") if name in homes), "")


def is_blank(cell: object) -> bool:
    return not cell.strip() if isinstance(cell, str) else str(cell) in (*_BLANKS, "[]", "()")


def to_arrow(spots: Any, names: Mapping[str, Any], game: str) -> pa.Table:
    """The columns that have a role. `names` are theirs, by role."""

    def games() -> Iterator[str]:
        """Each row's game. They are read only if a column holds Python's objects."""
        if "game" in names:
            column = _column(name := names["game"], spots[name], repeat(game))
            texts = as_text(pa.table([column], ["game"])[0], name).to_pylist()
            yield from (text.strip() or game for text in texts)
        yield from repeat(game)

    columns = [_column(name, spots[name], games()) for name in names.values()]
    if len(lengths := set(map(len, columns))) > 1:
        raise InputError(f"the columns differ in length: {', '.join(map(str, sorted(lengths)))}")
    return pa.table(columns, list(map(str, names.values())))


def _column(name: str, values: Any, games: Iterable[str]) -> Any:
    if library(values) == "polars":
        values = values.to_list() if str(values.dtype) == "Object" else values.to_arrow()
    if isinstance(values, pa.Array | pa.ChunkedArray):
        return without_views(values)
    if isinstance(values, np.ndarray) and values.ndim > 1:  # a list in each row
        ends = np.arange(len(values) + 1) * values.shape[1]
        return pa.LargeListArray.from_arrays(
            ends, _column(name, values.reshape(ends[-1], *values.shape[2:]), games)
        )
    if not isinstance(values, list | tuple) and getattr(values, "ndim", 0) != 1:
        raise InputError(f"the column {quote(name)} must be a list of cells, not {quote(values)}")
    try:
        return without_views(pa.array(values, from_pandas=True))
    except (pa.ArrowException, OverflowError, UnicodeError):  # such as `22` and "AKs" together
        return pa.array(map(_text, values, games), pa.string())


def _text(cell: object, game: str) -> str | None:
    if isinstance(cell, Range):  # its text would hide its game, and may be that of an empty seat
        try:
            return str(suited_to(find_game(game), cell))
        except InputError as error:
            return BAD_CELL + str(error)
    if isinstance(cell, list | tuple | Set | np.ndarray):
        return cell_text(list(cell))
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    if not isinstance(cell, str) and str(cell) in _BLANKS:
        return None
    return str(cell).encode(errors="backslashreplace").decode()
