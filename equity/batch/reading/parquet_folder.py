"""A folder of Parquet files as one table, as Spark, Dask, pandas and Polars write it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import unquote

import pyarrow as pa

from equity.batch.reading.pandas_layout import joint_layout
from equity.batch.reading.parquet import open_parquet
from equity.batch.reading.rows import check_names
from equity.batch.reading.source import Source
from equity.batch.reading.table import Table
from equity.batch.reading.views import plain_type
from equity.errors import InputError, quote
from equity.text.wording import plural

_NO_VALUE = "__HIVE_DEFAULT_PARTITION__"
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")  # so `007` stays text


class _Part(NamedTuple):
    name: str
    file: Source
    keys: dict[str, str | None]  # the columns in its path, such as `site=stars/`


def open_folder(folder: Source) -> Table:
    """The table has every column of any file, and then the columns in the paths."""
    parts = [_Part(name := folder.name_of(file), file, _keys(name)) for file in folder.parts]
    fields: dict[str, pa.Field] = {}
    schemas: dict[object, pa.Schema] = {}  # one of each kind
    count, widths = 0, []
    for part in parts:
        with _naming(part):
            table = open_parquet(part.file.path)
            if len(set(table.schema.names)) < len(table.schema):
                raise InputError(f"it has a column twice: {quote(table.schema.names, 200)}")
            for field in table.schema:
                fields[field.name] = _widened(fields.get(field.name, field), field)
        schemas.setdefault(table.schema.serialize().to_pybytes(), table.schema)
        count += table.rows
        widths.append((part.name, len({*table.schema.names, *part.keys})))
    for key in dict.fromkeys(key for part in parts for key in part.keys):
        values = filter(None, (part.keys.get(key) for part in parts))
        kind = pa.int64() if all(map(_WHOLE_NUMBER.fullmatch, values)) else pa.string()
        fields.setdefault(key, pa.field(key, kind))
    check_names(list(fields))
    schema = pa.schema(field.with_nullable(True) for field in fields.values())
    schema = schema.with_metadata(joint_layout(list(schemas.values()), schema).metadata())

    def batches() -> Iterator[pa.RecordBatch]:
        for part in parts:
            with _naming(part):
                for batch in open_parquet(part.file.path).batches():
                    part.file.check_unchanged()
                    yield pa.record_batch([_column(batch, part, one) for one in schema], schema)
                part.file.check_unchanged()

    short = [name for name, width in widths if width < len(schema)]
    notes = _note("Left out {}, not being Parquet: {}.", list(folder.left_out))
    notes += _note("Some columns are missing from {}, and are empty in those rows: {}.", short)
    return Table("parquet", schema, batches, count, notes=notes)


def _keys(name: str) -> dict[str, str | None]:
    pairs = (step.split("=", 1) for step in name.split("/")[:-1] if "=" in step)
    return {unquote(key): None if text in (_NO_VALUE, "") else unquote(text) for key, text in pairs}


def _widened(earlier: pa.Field, field: pa.Field) -> pa.Field:
    """The field that holds both the earlier files' values and this one's."""
    if earlier.type == field.type:
        return earlier
    kinds = (
        one.value_type if pa.types.is_dictionary(one) else one for one in (earlier.type, field.type)
    )
    try:
        schemas = [pa.schema([(field.name, plain_type(kind))]) for kind in kinds]
        return pa.unify_schemas(schemas, promote_options="permissive").field(0)
    except pa.ArrowException:
        raise InputError(
            f"the column {quote(field.name)} holds {field.type}, "
            f"and {earlier.type} in earlier files"
        ) from None


def _column(batch: pa.RecordBatch, part: _Part, field: pa.Field) -> pa.Array:
    try:
        if field.name in batch.schema.names:
            return batch[field.name].cast(field.type)
        if (value := part.keys.get(field.name)) is None:
            return pa.nulls(len(batch), field.type)
        return pa.repeat(value, len(batch)).cast(field.type)
    except pa.ArrowException as fault:
        raise InputError(
            f"the column {quote(field.name)} does not fit the other files' {field.type}: "
            f"{quote(str(fault), 200)}"
        ) from None


def _note(wording: str, names: list[str]) -> list[str]:
    return [wording.format(plural(len(names), "file"), quote(names, 200))] if names else []


@contextmanager
def _naming(part: _Part) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{quote(part.name, 300)}: {error}") from None
