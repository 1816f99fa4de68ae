"""Arrow's views of text and bytes. Few of its functions take them, so they are read as plain."""

from collections.abc import Iterator
from dataclasses import replace

import pyarrow as pa

from equity.batch.reading.table import Table

_PLAIN = {pa.string_view(): pa.large_string(), pa.binary_view(): pa.large_binary()}


def plain_type(kind: pa.DataType) -> pa.DataType:
    """The type with no view in it, at any depth."""
    if pa.types.is_dictionary(kind):
        return pa.dictionary(kind.index_type, plain_type(kind.value_type), kind.ordered)
    if pa.types.is_map(kind):
        return pa.map_(
            _plain_field(kind.key_field), _plain_field(kind.item_field), kind.keys_sorted
        )
    if pa.types.is_struct(kind):
        return pa.struct(map(_plain_field, kind))
    if pa.types.is_large_list(kind):
        return pa.large_list(_plain_field(kind.value_field))
    if pa.types.is_list(kind) or pa.types.is_fixed_size_list(kind):
        return pa.list_(_plain_field(kind.value_field), getattr(kind, "list_size", -1))
    return next((plain for view, plain in _PLAIN.items() if kind == view), kind)


def _plain_field(field: pa.Field) -> pa.Field:
    return field.with_type(plain_type(field.type))


def without_views(column: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    if (kind := plain_type(column.type)) == column.type:
        return column
    try:
        return column.cast(kind)
    except pa.ArrowNotImplementedError:  # before pyarrow 18
        values = kind.value_type if pa.types.is_dictionary(kind) else kind
        return pa.array(column.to_pylist(), values)


def plain_table(table: Table) -> Table:
    """A Parquet output gets its views back, but for nested ones, which Arrow may fail to write."""
    schema = pa.schema(map(_plain_field, table.schema), table.schema.metadata)
    if schema == table.schema:
        return table

    def batches() -> Iterator[pa.RecordBatch]:
        for batch in table.batches():
            yield pa.record_batch(list(map(without_views, batch.columns)), schema)

    typed = [_plain_field(field) if field.type.num_fields else field for field in table.schema]
    return replace(table, schema=schema, batches=batches, typed=pa.schema(typed, schema.metadata))
