"""Tables as people save them are read as typed, or refused with the cause."""

import csv
import gzip
import io
import json
import random
import re
import zipfile
from datetime import date, datetime

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from equity.batch.columns import FAULT, SOURCE
from equity.batch.reading import open_table, text, workbook
from equity.batch.reading.rows import BATCH_ROWS, MAX_COLUMNS, MAX_ROW
from equity.errors import InputError

NAMES = ["id", "p1", "p2", "note"]
ROWS = [
    ["007", "AhKh", "QQ+,AKs", "José’s"],
    ["NA", "22", " AK ", 'a "b"\r\nc; d'],
    ["", "AA", "KK", ""],
]
SHEET = "xl/worksheets/sheet1.xml"


class Read:
    def __init__(self, table):
        self.table, self.names, self.batches = table, table.schema.names, list(table.batches())
        self.rows, self.faults, self.sources = [], [], []
        for batch in self.batches:
            assert batch.schema.names[: len(self.names)] == self.names
            columns = [column.to_pylist() for column in batch.columns]
            hidden = dict(zip(batch.schema.names, columns, strict=True))
            self.rows += map(list, zip(*columns[: len(self.names)], strict=True))
            self.faults += hidden.get(FAULT, [None] * len(batch))
            self.sources += hidden.get(SOURCE, [None] * len(batch))


@pytest.fixture
def read(tmp_path):
    def read(data, sheet=None):
        path = tmp_path / "nameless"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return Read(open_table(path, sheet))

    return read


def delimited(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def parquet(table, **options):
    out = io.BytesIO()
    pq.write_table(table, out, **options)
    return out.getvalue()


def excel(sheets, styles=None, merge=None):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for cell, style in (styles or {}).items():
        sheet[cell].number_format = style
    if merge:
        sheet.merge_cells(merge)
    book.save(out)
    return out.getvalue()


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return out.getvalue()


def edited(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old in parts[SHEET]
    return zipped(parts | {SHEET: parts[SHEET].replace(old, new)})


@pytest.mark.parametrize("mark", ",;\t|")
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_cells_are_as_typed(read, mark, encoding, ending):
    saved = delimited([NAMES, *ROWS], delimiter=mark, lineterminator=ending, quoting=csv.QUOTE_ALL)
    found = read(saved.encode(encoding))
    assert (found.names, found.rows, found.faults) == (NAMES, ROWS, [None] * 3)
    assert found.table.format == ("tsv" if mark == "\t" else "csv")
    assert found.table.decimal_comma == (mark == ";")
    assert ["code page" in note for note in found.table.notes] == [True] * (encoding == "cp1252")


@pytest.mark.parametrize(
    ("cell", "encoding"),
    [
        *((cell, "cp1252") for cell in ("€5", "1.200 €", "Zoë", "café", "“good” – call")),
        *((cell, "cp1252") for cell in ("João", "Søren")),
        pytest.param(
            "£5", "cp1252", marks=pytest.mark.xfail(reason="chardet reads Ł5", strict=True)
        ),
        *((cell, "cp1250") for cell in ("Michał", "Łukasz Wałęsa", "Żółć", "Jiří Dvořák")),
        *((cell, "cp1251") for cell in ("Иван", "раздача на баттоне")),
    ],
)
def test_a_legacy_code_page_is_told_and_named(read, cell, encoding):
    found = read(f"p1,p2,note\nAhKh,QsQd,{cell}\n".encode(encoding))
    assert found.rows == [["AhKh", "QsQd", cell]]
    (note,) = found.table.notes
    assert cell.encode(re.search(r"Windows-\d+", note)[0]) == cell.encode(encoding)


def test_title_margins_and_empty_rows_are_left_out(read):
    found = read('sep=;\n"Spots, May\n;;;;\n;P 1;p_2;;x;x;\n\n;AA;KK;a;b;c;\n; ;;;;;\n;QQ;JJ')
    assert found.names == ["P 1", "p_2", "", "x", "x"]
    assert found.rows == [["AA", "KK", "a", "b", "c"], ["QQ", "JJ", "", "", ""]]
    assert found.table.notes == ["""Left out 2 lines above the header: 'sep=; / "Spots, May'."""]


def test_rows_padded_to_a_spreadsheets_width(read):
    assert read("p1,p2" + "," * 16382 + "\nAA,KK" + "," * 16382).rows == [["AA", "KK"]]


def test_surplus_cells_are_a_fault_in_place(read):
    found = read("p1,p2\nAA,KK,,\nQQ+,AKs,random\nJJ,TT\n")
    assert found.rows == [["AA", "KK"], ["QQ+", "AKs"], ["JJ", "TT"]]
    assert found.faults[::2] == [None, None]
    assert "'random': a range with commas needs quotes" in found.faults[1]


@pytest.mark.parametrize(
    ("text", "is_refused"),
    [
        ("p1,p2,p3,board\nAhKh,QQ+,AKs,,", True),
        ("p1,p2,p3,board,note\nAhKh,QQ+,AKs,,Kc7h2s,", True),
        ("p1,p2,note\nAhKh,QQ+,AKs,", True),
        ("p1,p2,p3,note\nAhKh,QQ+,,good,", False),
        ("p1,p2,pot,call\nAhKh,QQ+,75,25,", False),
        ('p1,p2,p3\nAhKh,"QQ+,AKs",random,', False),
        ("p1;p2;p3\nAhKh;QQ+,AKs;random;", False),
        pytest.param("p1,p2,p3" + "," * 2000 + "\nAA,KK,QQ" + "," * 2000, False, id="padded"),
    ],
)
def test_a_range_that_pushes_only_blanks_past_the_header_is_a_fault(read, text, is_refused):
    (fault,) = read(text).faults
    assert ("put quotes around a range" in (fault or "")) == is_refused


def test_quotes_as_people_type_them(read):
    found = read('p1,p2,note\nAA, "KK,QQ" ,5" tall\nAA,KK,"good" fold\n')
    assert found.rows == [["AA", "KK,QQ", '5" tall'], ["AA", "KK", '"good" fold']]
    assert found.faults == [None, None]


@pytest.mark.parametrize("last", ["3,JJ,TT,", '3,"JJ,99",TT,', '3,JJ,TT,5" tall', '3,JJ,TT,"a"'])
def test_an_unclosed_quote_takes_no_other_row(read, last):
    found = read(f'id,p1,p2,note\n1,AA,KK,"oops\n2,Q♠ Q♦,10h9h,\n{last}\n4,AA,22,\n')
    assert [row[0] for row in found.rows] == ["1", "2", "3", "4"]
    assert [at + 1 for at, fault in enumerate(found.faults) if fault] == [1]
    assert "not closed" in found.faults[0]


@pytest.mark.parametrize("other", ["2,QQ,JJ,", "2,QQ,JJ", '2,QQ,JJ,"oops'])
def test_a_quoted_cell_that_looks_like_rows_is_one_cell(read, other):
    note = "seen before:\n7,AA,KK\nok"
    found = read(f'id,p1,p2,note\n1,AhKh,QsQd,"{note}"\n{other}\n')
    assert found.rows[0] == ["1", "AhKh", "QsQd", note]
    assert (len(found.rows), found.faults[0]) == (2, None)


def test_an_unclosed_quote_far_from_the_end(read):
    found = read('p1,p2\n"AA,KK\n' + f"QQ,{'J' * 1000}\n" * 6000)
    assert (len(found.rows), sum(map(bool, found.faults))) == (6001, 1)


@pytest.mark.parametrize("seed", range(40))
def test_a_well_formed_file_is_read_as_the_csv_module_reads_it(read, monkeypatch, seed):
    draw = random.Random(seed)
    monkeypatch.setattr(text, "BATCH_TEXT", draw.choice([draw.randint(40, 200), 1 << 20]))
    mark, names = draw.choice(",;\t|"), draw.sample(NAMES, 4)
    parts = [*'a "\ufeff,;', mark, "AA", "KK", mark.join(["AA"] * 4)]
    parts += ["\n", "\r\n", "\r", f"\n{mark.join(['KK'] * 4)}\n"] * (seed % 4 > 0)

    def row():
        cells = ["".join(draw.choices(parts, k=draw.randrange(6))) for _ in names]
        cells[draw.randrange(3)] += "x"  # an empty row is left out
        return cells[: 3 if draw.random() < seed % 2 / 10 else 4]

    quoting = draw.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    saved = delimited([names, *(row() for _ in range(100))], delimiter=mark, quoting=quoting)
    _, *rows = csv.reader(io.StringIO(saved, newline=""), delimiter=mark, strict=True)
    found = read(saved.encode("utf-8-sig"))
    assert (found.rows, any(found.faults)) == ([[*cells, ""][:4] for cells in rows], False)


def test_batches_are_bounded_and_repeatable(read):
    found = read("p1,p2\n" + "AA,KK\n" * 100_000)
    assert max(map(len, found.batches)) == BATCH_ROWS
    assert len(found.rows) == found.table.rows == 100_000
    assert list(found.table.batches()) == found.batches


def test_long_ranges(read):
    wide = "AhKh," * 40_000
    found = read(delimited([[f"p{seat + 1}" for seat in range(10)], *[[wide] * 10] * 3]))
    assert (found.rows, len(found.batches)) == ([[wide] * 10] * 3, 3)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(read, encoding):
    saved = "p1,p2,who\n" + f"AA,KK,{'x' * 100}\n" * 15_000 + "AA,KK,José\n"
    assert read(saved.encode(encoding)).rows[-1] == ["AA", "KK", "José"]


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


def test_json_values_are_as_typed(read):
    lines = [
        '{"p1": ["Ah", "Kh"], "p2": 22, "pot": 1.50, "tags": [1.0,  {"a": "]"}], "ok": true}',
        '{"P 1": "AA", "p2": ["KK", "QQ"], "pot": null, "board": [], "Ok": "a\u2028b"}',
    ]
    found = read("\r\n\r\n".join(lines))
    assert found.names == ["p1", "p2", "pot", "tags", "ok", "board", "Ok"]
    assert found.rows == [
        ["AhKh", "22", "1.50", '[1.0,  {"a": "]"}]', "true", None, None],
        ["AA", '["KK", "QQ"]', None, None, None, "", "a\u2028b"],
    ]
    assert (found.sources, found.faults, found.table.rows) == (lines, [None, None], 2)


def test_json_nan_is_a_blank(read):
    found = read('{"p1": "AA", "p2": "NaN", "board": NaN, "x": -Infinity}')
    assert found.rows == [["AA", "NaN", None, "-Infinity"]]
    assert found.sources == ['{"p1": "AA", "p2": "NaN", "board": null, "x": null}']


BAD_LINES = {
    "is not JSON": '{"p1": "AA", "p2"',
    "is not a JSON object": "5",
    "'p1' twice": '{"p1": "AA", "P1": "QQ", "p2": "KK"}',
    "'x' twice": '{"x": 1, "x": 2}',
    "nested": '{"p1": ' + "[" * 50_000 + "]" * 50_000 + "}",
    "surrogate": r'{"p1": "\ud800"}',
}


@pytest.mark.parametrize("cause", BAD_LINES)
def test_a_bad_json_line_is_a_fault_in_place(read, cause):
    good, bad = '{"p1": "AA", "p2": "KK"}', BAD_LINES[cause]
    found = read("\n".join([bad, good, bad, good]))
    assert (found.sources, found.faults[1::2]) == ([None, good] * 2, [None, None])
    assert cause in found.faults[2] and bad[:7] in found.faults[2]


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


def test_excel_cells_are_as_seen(read):
    cells = [
        (22, "General", "22"),
        (22.0, "General", "22"),
        (7, "000", "007"),
        (0.15, "0%", "15%"),
        (0.075, "0%", "7.5%"),
        (0.1 + 0.2, "General", "0.3"),
        (-1200.5, '"$"#,##0.00', "-1200.50"),
        (1e-7, "0.00E+00", "0.0000001"),
        (True, "General", "TRUE"),
        (date(2024, 5, 1), "d/m/yy", "2024-05-01"),
        (datetime(2024, 5, 1, 9, 30), "d/m/yy h:mm", "2024-05-01 09:30:00"),
        ("#N/A", "General", "#N/A"),
        (" 007_x000D_\n", "@", " 007\r\n"),
    ]
    rows = [["x", "p1", "p2"], *([value, "AA", "KK"] for value, _, _ in cells)]
    found = read(excel({"A": rows}, {f"A{at}": cell[1] for at, cell in enumerate(cells, 2)}))
    assert [row[0] for row in found.rows] == [shown for _, _, shown in cells]
    assert not any(found.faults)


def test_excel_faults(read):
    rows = [["p1", "p2", "board"], [date(2024, 2, 2), "KK"], ["AA", "KK", "=Z1"], ["#REF!", "KK"]]
    mangled, formula, error = read(excel({"A": rows})).faults
    assert "A2, '2024-02-02', is a date" in mangled
    assert "C3, '=Z1', is a formula with no saved value" in formula
    assert "A4, '#REF!', is an error" in error


@pytest.mark.parametrize("value", ["Kc7h2s", ""])
def test_excel_formula_with_a_saved_value(read, value):
    saved = excel({"A": [["p1", "p2", "board"], ["AA", "KK", "=Z1"]]})
    found = read(edited(saved, b"><f>Z1</f><v>", b' t="str"><f>Z1</f><v>' + value.encode()))
    assert (found.rows, found.faults) == ([["AA", "KK", value]], [None])


def test_excel_layout(read):
    rows = [["May"], [], [None, "p1", "p2", "board"], [None, "AA", "KK", "Kc7h2s"], [" "]]
    rows += [[None, "QQ", "JJ"], [None, "TT", "99", None, None, "aside"]]
    saved = excel({"Spots": rows}, merge="D4:D6")
    found = read(edited(saved, b'ref="A1:F7"', b'ref="A1:B2"'))
    assert found.names == ["p1", "p2", "board", ""]
    assert found.rows == [
        ["AA", "KK", "Kc7h2s", ""],
        ["QQ", "JJ", "Kc7h2s", ""],
        ["TT", "99", "", "aside"],
    ]
    assert found.table.notes == ["Left out 1 line above the header: 'May'."]


def test_excel_rows_as_other_programs_write_them(read):
    rows = (
        b'<row><c t="d"><v>2024-05-01</v></c><c><v>2.2E1</v></c><c t="b"><v>0</v></c></row>'
        b'<row r="9.0"><c r="C9"><v>44</v></c><c r="B9"><v>33</v></c></row>'
        b'<row r="5"><c r="B5"><v>55</v></c><c><v>66</v></c></row>'
        b'</sheetData><dataValidations><dataValidation type="any" sqref="A1"/></dataValidations>'
    )
    saved = excel({"A": [["x", "p1", "p2"], [10**12, "AA", "KK"]]}, {"A2": "d/m/yy"})
    assert read(edited(saved, b"</sheetData>", rows)).rows == [
        ["1000000000000", "AA", "KK"],
        ["2024-05-01", "22", "FALSE"],
        ["", "33", "44"],
        ["", "55", "66"],
    ]


def test_excel_sheets(read):
    sheets = {"Notes": [["hello"]], "Blank": [], "May": [["p1", "p2"], ["AA", "KK"]]}
    found = read(excel(sheets))
    assert found.rows == [["AA", "KK"]]
    assert found.table.notes == ["Read the sheet 'May'. Left out, with no p1 and p2: ['Notes']."]
    both = excel(sheets | {"June": [["p1", "p2"], ["QQ", "JJ"]]})
    assert read(both, "june").rows == [["QQ", "JJ"]]
    for sheet, cause in {None: "choose one", "July": "no sheet", "Notes": "'hello'"}.items():
        with pytest.raises(InputError, match=cause):
            read(both, sheet)


def test_excel_guards(read, monkeypatch):
    saved = excel({"A": [["p1", "p2"], ["AA", "KK"]]})
    with pytest.raises(InputError, match="document type"):
        read(edited(saved, b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'))
    with pytest.raises(InputError, match="damaged"):
        read(edited(saved, b"</sheetData>", b""))
    monkeypatch.setattr(workbook, "MAX_UNPACKED", 1000)
    with pytest.raises(InputError, match="unpacks to over"):
        read(saved)
