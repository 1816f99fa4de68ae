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
    certainty = {0: {"the chance is 0%"}, 1: {"the chance is 100%"}}.get(odds.at_least_hits, set())
    assert {warning.partition(",")[0] for warning in odds.warnings} == certainty
    places = list(combinations(range(1, len(left) + 1), odds.remaining_desired))
    assert odds.expected_draws == (mean(Fraction(at[0]) for at in places) if places[0] else None)


@pytest.mark.parametrize(
    ("question", "field", "cause"),
    [
        ({"desired": 53}, "desired", "do not fit"),
        ({"deck": 5, "desired": 9, "seen": 5}, "deck", "do not fit in a deck of 5"),
        ({"desired": 4, "seen": 52, "seen_desired": 4}, "seen", "leaves none"),
        ({"desired": 4, "seen": 9, "seen_desired": 5}, "seen_desired", "more desired cards are"),
        ({"desired": 4, "seen": 1, "seen_desired": 2}, "seen_desired", "among 1 card seen"),
        ({"desired": 4, "seen_desired": 2}, "seen", "among 0 cards seen"),
        ({"desired": 48, "seen": 5}, "desired", "only 47, too few for the 48 desired"),
        ({"desired": [40, 9], "seen": 5, "seen_desired": [1, 0]}, "desired", "the 48 desired"),
        ({"desired": 4, "seen": 50}, "seen", "only 2, too few for the 4 desired"),
        ({"desired": 4, "draw": 53, "up_to": 60}, "draw", "^53 cards cannot be drawn"),
        ({"desired": 4, "up_to": 53}, "up_to", "cannot be drawn"),
        ({"desired": [4, 16], "hits": 1}, "hits", "each of 2 kinds"),
        ({"desired": [4, 16], "seen_desired": 1}, "seen_desired", "desired cards seen needs a"),
        ({"desired": 4, "hits": [1, 1]}, "hits", "hits wanted needs one number, not 2"),
        ({"desired": 4, "up_to": 0}, "up_to", "^the count of draws in the table must be"),
        ({"desired": 4, "seen_desired": "1,2"}, "seen_desired", "^the count of desired cards seen"),
        ({"desired": -1}, "desired", "-1"),
        ({"desired": 1.5}, "desired", "1.5"),
        ({"desired": [1] * 14}, "desired", "13 kinds"),
        ({"desired": 4, "deck": 10**9}, "deck", "100,000"),
    ],
)
def test_impossible_counts_name_the_field_to_change(question, field, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        draw_odds(**question)
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("question", "chance", "cause"),
    [
        ({"desired": 9, "draw": 2, "hits": 3}, 0, "3 hits cannot come in 2 cards"),
        ({"desired": 9, "draw": 0}, 0, "1 hit cannot come in 0 cards"),
        ({"desired": [4, 16]}, 0, "2 hits cannot come in 1 card"),
        ({"desired": 2, "draw": 5, "hits": 3}, 0, "3 hits cannot come from 2 desired cards left"),
        ({"desired": [4, 0], "draw": 2}, 0, "from 0 desired cards of the 2nd kind left"),
        ({"desired": 9, "hits": 0}, 1, "no hit is wanted"),
        ({"desired": 46, "seen": 5, "draw": 2}, 1, "every draw of 2 cards holds at least 1"),
    ],
)
def test_a_certain_answer_says_why(question, chance, cause):
    odds = draw_odds(**question)
    (warning,) = odds.to_dict()["warnings"]
    assert odds.at_least_hits == chance and warning.endswith(cause)


def test_the_command_says_why_an_answer_is_certain(capsys):
    assert main(["draw", "--desired", "9", "--draw", "2", "--hits", "3"]) == 0
    assert "warning: the chance is 0%, since 3 hits" in capsys.readouterr().err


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
