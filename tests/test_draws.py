"""Draw odds, against dealing out every draw of a small deck."""

import json
from fractions import Fraction
from itertools import combinations
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from equity import InputError, draw_odds
from equity.cli import main
from tests.support import run_python


@pytest.mark.parametrize(
    ("question", "figure", "expected", "digits"),
    [
        ({"desired": 4, "seen": 2, "seen_desired": 1, "draw": 3}, "at_least_one", 0.1727, 4),
        ({"desired": 4, "seen": 2, "seen_desired": 1, "draw": 3}, "exactly_one", 0.1655, 4),
        ({"desired": [4, 16], "draw": 2}, "at_least_hits", 0.0483, 4),
        ({"desired": 4, "draw": 5}, "at_least_one", 0.341, 3),
        ({"desired": 13, "draw": 3}, "at_least_one", 0.586, 3),
        ({"desired": 4}, "expected_draws", 10.6, 9),
        (
            {"deck": 312, "desired": 24, "seen": 1, "seen_desired": 1},
            "first_draw",
            round(23 / 311, 12),
            12,
        ),
    ],
)
def test_known_values(question, figure, expected, digits):
    assert round(float(getattr(draw_odds(**question), figure)), digits) == expected


@given(st.text("ab-", min_size=1, max_size=10), st.text("ab-", max_size=4), st.data())
def test_against_every_draw(left, seen, data):
    draw = data.draw(st.integers(0, len(left)))
    hits = data.draw(st.tuples(st.integers(0, 3), st.integers(0, 3)))
    odds = draw_odds(
        deck=len(left + seen),
        desired=[(left + seen).count(kind) for kind in "ab"],
        seen=len(seen),
        seen_desired=[seen.count(kind) for kind in "ab"],
        draw=draw,
        hits=hits,
    )
    assert [row.draw for row in odds.table] == list(range(1, min(max(5, draw), len(left)) + 1))
    for row in odds, *odds.table:
        counts = [(hand.count("a"), hand.count("b")) for hand in combinations(left, row.draw)]
        outcomes = [
            (a + b > 0, a + b == 1, a + b == 0, a >= hits[0] and b >= hits[1], (a, b) == hits)
            for a, b in counts
        ]
        found = row.at_least_one, row.exactly_one, row.none, row.at_least_hits, row.exactly_hits
        assert found == tuple(Fraction(sum(of), len(counts)) for of in zip(*outcomes, strict=True))
    places = list(combinations(range(1, len(left) + 1), odds.remaining_desired))
    assert odds.expected_draws == (mean(Fraction(at[0]) for at in places) if places[0] else None)


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ({"desired": 53}, "do not fit"),
        ({"desired": 4, "seen": 52, "seen_desired": 4}, "leaves none"),
        ({"desired": 4, "seen": 9, "seen_desired": 5}, "more desired cards are seen"),
        ({"desired": 4, "seen": 1, "seen_desired": 2}, "among 1 cards"),
        ({"desired": 4, "seen": 50}, "only 48"),
        ({"desired": 4, "draw": 53}, "cannot be drawn"),
        ({"desired": 4, "up_to": 53}, "cannot be drawn"),
        ({"desired": [4, 16], "hits": 1}, "each of 2 kinds"),
        ({"desired": [4, 16], "seen_desired": 1}, "^the count of desired cards seen needs a"),
        ({"desired": 4, "hits": [1, 1]}, "^the count of hits wanted needs one number, not 2"),
        ({"desired": 4, "up_to": 0}, "^the count of draws in the table must be"),
        ({"desired": -1}, "-1"),
        ({"desired": 1.5}, "1.5"),
        ({"desired": [1] * 14}, "13 kinds"),
        ({"desired": 4, "deck": 10**9}, "100,000"),
    ],
)
def test_impossible_counts(question, cause):
    with pytest.raises(InputError, match=cause):
        draw_odds(**question)


def test_the_command_never_imports_numba():
    words = [
        "draw",
        "--desired",
        "4",
        "--seen",
        "2",
        "--seen-desired",
        "1",
        "--draw",
        "3",
        "--json",
    ]
    status, out, err = run_python("-X", "importtime", "-m", "equity", *words)
    found = json.loads(out)
    assert (status, found["remaining"], found["remaining_desired"]) == (0, 50, 3)
    assert (found["first_draw"], found["exact"]["none"]) == (0.06, "3243/3920")
    assert "equity.draws" in err and "numba" not in err and "numpy" not in err


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("--desired 4 16 --draw 2", "At least 1 and 1 4.83% 1 in 20.7 19.7 to 1"),
        ("--desired 0", "At least one 0% never"),
        ("--desired 52", "At least one 100% always"),
        ("--deck 100000 --desired 200 --hits 200 --draw 200", "Exactly 200 9.62e-624%"),
        ("--desired 4 --draw 48", "At least one >99.99%"),
    ],
)
def test_extreme_chances_are_shown_as_they_are(line, shown, capsys):
    assert main(["draw", *line.split()]) == 0
    assert shown in " ".join(capsys.readouterr().out.split())
