"""Parquet's cells as Python values, though Python's times have no nanoseconds and end in 9999."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

import pyarrow as pa

# A LookupError is a time zone that is not known.
_CONVERSION_FAULTS = (ValueError, OverflowError, LookupError)


def to_python(column: pa.Array) -> list[Any]:
    """A time is text where Python cannot hold it."""
    with suppress(*_CONVERSION_FAULTS):
        if pa.types.is_temporal(column.type) and not pa.types.is_duration(column.type):
            return list(column.cast(pa.string()).to_pylist())
        if "[ns" not in str(column.type):  # which Arrow would hand to pandas, if that is installed
            return list(column.to_pylist())
    return list(map(_cell, column))


def _cell(cell: pa.Scalar) -> Any:
    kind = cell.type
    if not cell.is_valid:
        return None
    if pa.types.is_map(kind):
        return [list(_cell(pair).values()) for pair in cell.values]
    if isinstance(cell, pa.ListScalar):
        return list(map(_cell, cell.values))
    if pa.types.is_struct(kind):
        return {field.name: _cell(cell[at]) for at, field in enumerate(kind)}
    if isinstance(cell, pa.DictionaryScalar | pa.ExtensionScalar) and "[ns" in str(kind):
        return _cell(cell.value)
    return _time(cell) if pa.types.is_temporal(kind) else cell.as_py()


def _time(cell: pa.Scalar) -> Any:
    unit = getattr(cell.type, "unit", None)
    if unit != "ns":
        with suppress(*_CONVERSION_FAULTS):
            return cell.as_py()
    if pa.types.is_duration(cell.type):
        if unit != "ns":
            return f"{cell.value} {unit}"
        seconds, part = divmod(cell.value, 10**9)
        return f"{timedelta(seconds=seconds)}" + f".{part:09}" * bool(part)
    with suppress(*_CONVERSION_FAULTS):
        return cell.cast(pa.string()).as_py()
    return f"{cell.cast(pa.timestamp(unit)).cast(pa.string())}Z"
