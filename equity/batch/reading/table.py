"""What every reader of a file of spots gives."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import pyarrow as pa

FORMATS = ("csv", "tsv", "jsonl", "parquet")


@dataclass(frozen=True)
class Table:
    format: str  # one of FORMATS, or "xlsx"
    schema: pa.Schema  # the user's columns, named as typed. All are strings, except in Parquet
    # The rows that are not empty, in order, a few megabytes at a time and the same on every call.
    # Each batch has the schema's columns, and may have `columns.FAULT` and `columns.SOURCE` too.
    batches: Callable[[], Iterator[pa.RecordBatch]]
    rows: int  # an estimate, for progress
    decimal_comma: bool = False  # the file's separator suggests that `1,5` is one and a half
    notes: list[str] = field(default_factory=list)  # such as a title that was left out
    typed: pa.Schema | None = None  # the schema for a Parquet output, if that is another
