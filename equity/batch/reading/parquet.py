"""Parquet, with its types kept."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.parquet import ParquetFile

from equity.batch.reading.pandas_layout import read_layout
from equity.batch.reading.rows import BATCH_ROWS, BATCH_TEXT, check_names, damaged
from equity.batch.reading.table import Table


def open_parquet(path: Path, keeps_range: bool = False) -> Table:
    """A named index that pandas stored as a range becomes a column, unless the output keeps it."""
    with _opened(path) as file:
        schema, count = file.schema_arrow, file.metadata.num_rows
        check_names(schema.names)
    layout, batches = read_layout(schema), partial(_batches, path)
    if keeps_range or not (index := layout.named_range(count)):
        return Table("parquet", schema.with_metadata(layout.metadata()), batches, count)
    name, numbers = index
    schema = pa.schema([*schema, (name, pa.int64())], layout.with_index(name).metadata())
    return Table("parquet", schema, partial(_indexed, path, name, numbers), count)


def _indexed(path: Path, name: str, numbers: range) -> Iterator[pa.RecordBatch]:
    for batch in _batches(path):
        yield batch.append_column(name, pa.array(numbers[: len(batch)], pa.int64()))
        numbers = numbers[len(batch) :]


def _batches(path: Path) -> Iterator[pa.RecordBatch]:
    with _opened(path) as file:
        leaves = list(range(file.metadata.num_columns))
        with _opened(path, leaves) as coded:
            for group in range(file.num_row_groups):
                if file.metadata.row_group(group).num_rows:
                    size = min(max(2 * BATCH_TEXT // _row_bytes(coded, group), 1), BATCH_ROWS)
                    for batch in file.iter_batches(size, [group], use_threads=False):
                        batch.validate(full=True)  # text that is not UTF-8
                        yield batch


def _row_bytes(coded: ParquetFile, group: int) -> int:
    """A long range that is repeated is stored once, so the stored size alone says too little."""
    facts = coded.metadata.row_group(group)
    size = facts.total_byte_size // facts.num_rows + 4 * facts.num_columns
    for column in next(coded.iter_batches(1, [group], use_threads=False)).columns:
        if pa.types.is_dictionary(column.type):
            size += pc.max(pc.binary_length(column.dictionary)).as_py() or 0
    return max(int(size), 1)


@contextmanager
def _opened(path: Path, coded: list[int] | None = None) -> Iterator[ParquetFile]:
    try:
        with (
            path.open("rb") as stream,
            ParquetFile(
                stream, read_dictionary=coded, buffer_size=1 << 16, pre_buffer=False
            ) as file,
        ):
            yield file
    except (pa.ArrowException, OSError, UnicodeError, StopIteration) as fault:
        raise damaged("Parquet file", fault) from None
