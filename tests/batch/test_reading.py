"""A file that cannot be read as a table is refused with the cause."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import gzip
import json

import pyarrow as pa
import pytest

from equity.batch.columns import FAULT
from equity.batch.reading.rows import MAX_COLUMNS, MAX_ROW
from equity.errors import InputError
from tests.batch.tables import (
    excel,
    parquet,
    read,  # noqa: F401
    zipped,
)

REFUSED = {
    "is empty": b"",
    "they are empty": b"\n\n",
    "p1 and p2 .* starts with 'hero,villain / AA,KK'": b"hero,villain\nAA,KK\n",
    "first 100 lines": b"x\n" * 100 + b"p1,p2\n",
    "old .xls": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500),
    r"\.ods": zipped({"mimetype": "", "content.xml": ""}),
    "zip archive": zipped({"spots.csv": "p1,p2"}),
    "gzip, and is not plain text": gzip.compress(zipped({"spots.csv": "p1,p2"})),
    "JSON array": b'[\n {"p1": "AA", "p2": "KK"}\n]',
    "one object to a line": b'{\n "p1": "AA",\n "p2": "KK"\n}',
    r"the keys are \['hero'\]": b'{"hero": "AA"}',
    "not text": bytes(range(256)) * 9,
    "utf-8 text in part": "p1,p2\nA♠K♠,QQ\n".encode() + b"AA,KK\n" * 50_000 + b"\xe9,KK\n",
    "4,000,000 characters": b"p1,p2\nAA," + b"K" * MAX_ROW,
    "a row has more than": b'p1,p2\nAA,"' + b"K\n" * 200_000 + b"K" * (MAX_ROW - 99) + b'"\n',
    "1,000 columns": b"p1,p2" + b",x" * MAX_COLUMNS,
    "NUL": json.dumps({"p1": "AA", "p2": "KK", FAULT: "x"}).encode(),
    "Parquet file is damaged": parquet(pa.table({"p1": ["AA"]}))[:-9],
    "workbook is damaged": excel({"A": [["p1", "p2"]]})[:-99],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals_name_the_cause(read, cause):
    with pytest.raises(InputError, match=cause):
        read(REFUSED[cause])


def test_only_a_workbook_has_sheets(read):
    with pytest.raises(InputError, match="not an Excel workbook"):
        read("p1,p2\n", "May")


def test_a_file_that_goes_away(read, tmp_path):
    table = read("p1,p2\nAA,KK\n").table
    (tmp_path / "nameless").unlink()
    with pytest.raises(InputError, match="cannot read"):
        list(table.batches())
