"""Parquet keeps its types, in batches of bounded size."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

from datetime import date

import pyarrow as pa

from tests.batch.tables import (
    parquet,
    read,  # noqa: F401
)


def test_parquet_keeps_types_and_rows(read):
    table = pa.table(
        {"p1": pa.array(["AA", None, "22"]).dictionary_encode(), "p2": ["KK", None, ""]}
        | {"id": [7, None, 9], "day": [date(2024, 5, 1), None, None], "tags": [["a"], None, []]}
    )
    found = read(parquet(table, row_group_size=2))
    assert found.table.schema.types == table.schema.types
    assert found.rows == [list(row.values()) for row in table.to_pylist()]


def test_parquet_batches_stay_small_when_a_long_range_repeats(read):
    found = read(parquet(pa.table({"p1": ["AA"] + ["AhKh," * 4000] * 999, "p2": ["KK"] * 1000})))
    assert len(found.rows) == 1000
    assert max(batch.nbytes for batch in found.batches) < 3_000_000
