"""A table takes the place of the one between its markers, and nothing else changes."""

import pytest

from benchmarks.tables import Table, marked, ratio, read, write

PAGE = """Before.

<!-- table:one -->
old
<!-- /table -->

Between.

<!-- table:one-more -->
<!-- /table -->
"""
TABLE = Table(["Work", "Time"], [[r"`\1`", "2 µs"], ["Sampling", ""]], "A CPU")
TEXT = "| Work | Time |\n|---|--:|\n| `\\1` | 2 µs |\n| Sampling |  |\n\n*A CPU*\n"


@pytest.fixture
def page(tmp_path):
    (tmp_path / "page.md").write_text(PAGE, "utf-8")
    return tmp_path / "page.md"


def test_a_table_is_replaced_whole_and_reads_back(page):
    write(page, "one", TABLE._replace(rows=[["Longer", "1 s"]] * 9))
    write(page, "one", TABLE)
    assert page.read_text("utf-8") == PAGE.replace("old\n", TEXT)
    assert read(page, "one") == TABLE
    assert list(page.parent.iterdir()) == [page]


def test_an_empty_place_is_filled(page):
    write(page, "one-more", TABLE)
    assert page.read_text("utf-8") == PAGE.replace("one-more -->\n", f"one-more -->\n{TEXT}")
    assert marked(page) == ["one", "one-more"]


@pytest.mark.parametrize(
    "text",
    [PAGE.replace("table:one ", "table:two "), PAGE * 2, PAGE.replace("<!-- /table -->\n", "", 1)],
    ids=["absent", "twice", "not closed"],
)
def test_a_page_without_one_clear_place_is_left_alone(page, text):
    page.write_text(text, "utf-8")
    with pytest.raises(LookupError, match="table:one"):
        write(page, "one", TABLE)
    assert page.read_text("utf-8") == text


@pytest.mark.parametrize("row", [["short"], ["a", "b", "c"], ["a | b", "c"], ["a", "b\nc"]])
def test_a_row_that_does_not_fit_is_refused(page, row):
    with pytest.raises(ValueError, match="does not fit"):
        write(page, "one", TABLE._replace(rows=[row]))
    assert page.read_text("utf-8") == PAGE


def test_a_ratio_is_judged_before_it_is_rounded():
    assert [ratio(value) for value in (0.764, 9.44, 5548.2)] == ["0.76x", "9.4x", "5,548x"]
    assert ratio(4000, least=4000) == "4,000x (meets 4,000x)"
    assert ratio(24.9, least=25) == "25x (**misses** 25x)"
    assert ratio(1.05, most=2) == "1.05x (meets 2x)"
    assert ratio(2.4, most=1) == "2.4x (**misses** 1x)"
