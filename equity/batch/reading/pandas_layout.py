"""What pandas keeps in a Parquet file's metadata: which columns are the index, and the dtypes."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import pyarrow as pa

# Other keys, such as Spark's, list the input's columns, and would hide those that are added.
_LAYOUT, _ATTRS = b"pandas", b"PANDAS_ATTRS"


class Layout(NamedTuple):
    """Each part is as pandas writes it."""

    indexes: list[Any]  # a column's name, or a range that is stored nowhere else
    columns: dict[str, Any]  # by name
    rest: dict[str, Any]
    attrs: bytes | None = None

    def metadata(self) -> dict[bytes, bytes]:
        if not self.columns:
            return {}
        layout = self.rest | {"index_columns": self.indexes, "columns": [*self.columns.values()]}
        return {_LAYOUT: json.dumps(layout).encode()} | ({_ATTRS: self.attrs} if self.attrs else {})

    def named_range(self, rows: int) -> tuple[str, range] | None:
        """An index that counts evenly is stored as a range, though it may be the user's ids."""
        match self.indexes:
            case [{"name": str(name), "start": int(start), "stop": int(stop), "step": int(step)}]:
                if step and name not in self.columns and len(range(start, stop, step)) == rows:
                    return name, range(start, stop, step)
        return None

    def with_index(self, name: str) -> "Layout":
        return self._replace(indexes=[name], columns=self.columns | {name: _entry(name)})

    def with_gaps(self, fields: Iterable[pa.Field]) -> "Layout":
        """Mark the fields that may have nulls, whose integers pandas would round to floats."""
        marked = {
            field.name: self.columns.get(field.name, _entry(field.name)) | {"numpy_type": dtype}
            for field in fields
            if (dtype := _nullable(field.type))
        }
        return self._replace(columns=self.columns | marked)


NO_LAYOUT = Layout([], {}, {"column_indexes": []})


def read_layout(schema: pa.Schema) -> Layout:
    """It is empty unless pandas wrote the file."""
    with suppress(KeyError, TypeError, ValueError, RecursionError):
        rest = dict(json.loads(schema.metadata[_LAYOUT]))
        columns = {one["field_name"]: _entry("") | one for one in rest.pop("columns")}
        # The added columns are named by text, which labels of another kind could not hold.
        if [level["pandas_type"] for level in rest.get("column_indexes", [])] != ["unicode"]:
            rest["column_indexes"] = []
        return Layout(list(rest.pop("index_columns")), columns, rest, schema.metadata.get(_ATTRS))
    return NO_LAYOUT


def joint_layout(parts: Sequence[pa.Schema], whole: pa.Schema) -> Layout:
    """The layout of several files as one table. A dtype holds where their types agree."""
    layouts = list(map(read_layout, parts))
    first, columns, mixed = layouts[0], {}, []
    types = [{field.name: field.type for field in part} for part in parts]
    for field in whole:
        entries = [layout.columns.get(field.name, _entry(field.name)) for layout in layouts]
        kinds = {part.get(field.name) for part in types}
        if len(kinds) > 1 or len({entry["numpy_type"] for entry in entries}) > 1:
            mixed.append(field)
        if first.columns:
            is_kept = kinds == {field.type} or (field.name in first.indexes and None not in kinds)
            columns[field.name] = entries[0] if is_kept else _entry(field.name)
    return first._replace(columns=columns).with_gaps(mixed)


def _entry(name: str) -> dict[str, Any]:
    """One that leaves the dtype to Arrow."""
    return {"name": name, "field_name": name, "metadata": None} | dict.fromkeys(
        ("pandas_type", "numpy_type"), "object"
    )


def _nullable(kind: pa.DataType) -> str | None:
    if pa.types.is_integer(kind):
        return f"{'U' * pa.types.is_unsigned_integer(kind)}Int{kind.bit_width}"
    return "boolean" if pa.types.is_boolean(kind) else None
