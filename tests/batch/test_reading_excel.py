"""A workbook's cells are read as they are seen."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

from datetime import date, datetime

import pytest

from equity.batch.reading import workbook
from equity.errors import InputError
from tests.batch.tables import (
    edited,
    excel,
    read,  # noqa: F401
)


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
