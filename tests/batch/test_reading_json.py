"""JSON Lines are read as typed, and a bad line is a fault in its place."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import pytest

from tests.batch.tables import read  # noqa: F401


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
