"""CSV and its kin, as people save them, are read as typed."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import csv
import io
import random
import re

import pytest

from equity.batch.reading import text
from equity.batch.reading.rows import BATCH_ROWS
from tests.batch.tables import (
    delimited,
    read,  # noqa: F401
)

NAMES = ["id", "p1", "p2", "note"]
ROWS = [
    ["007", "AhKh", "QQ+,AKs", "José’s"],
    ["NA", "22", " AK ", 'a "b"\r\nc; d'],
    ["", "AA", "KK", ""],
]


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
        ("PAWEŁ5 Wałęsa", "cp1250"),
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
