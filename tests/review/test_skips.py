"""Skips are told by their cause, and raise an alarm only if they could matter."""

import json

import pytest

import equity
from equity.histories.record import Skipped
from equity.histories.skips import causes
from equity.review import sentences
from tests.histories import test_pokerstars as stars
from tests.histories import test_unibet as unibet
from tests.review.support import review_text


def hands(text, count, first=0):
    return "".join(text.replace("#71", f"#{first + number}") for number in range(count))


def short(number):
    return stars.ALL_IN.replace("#71", f"#{9000 + number}").replace("$2.50", f"$3.{number:02}")


BADUGI = stars.STEAL.replace("Hold'em No", "Badugi").replace("#71", "#8000")


@pytest.mark.parametrize(
    ("reasons", "cause"),
    [
        (
            ["cannot read the line 'a: b'", "cannot read the line \"it's 5...."],
            "cannot read the line",
        ),
        (["'A: b' calls 1.5 facing a bet of 2", '"O\'D" calls 3 facing a bet of 1,000'], None),
        (["Kh is dealt twice", "2c is dealt twice"], "a card is dealt twice"),
        (
            ["the hand is cut off at 'x'", "the hand is cut off: it has no total"],
            "the hand is cut off",
        ),
        (["the game 'Fusion' is not supported"] * 2, "the game 'Fusion' is not supported"),
    ],
)
def test_names_and_amounts_make_no_new_cause(reasons, cause):
    (found,) = causes(map(Skipped, reasons))
    assert found.cause == (cause or "a player calls ... facing a bet of")
    assert (found.skips, found.example.reason) == (2, reasons[0])


@pytest.mark.parametrize("command", ["review {}", "import {} --db {}.duckdb"])
def test_each_cause_has_a_count_and_one_example(command, run, tmp_path):
    (path := tmp_path / "a.txt").write_text(stars.STEAL + BADUGI + "".join(map(short, range(30))))
    line = command.format(path, path)
    out = " ".join(run(line)[1].split())
    assert "30 times, the money does not balance such as" in out
    assert (out.count(", hand 90"), out.count("'Badugi'")) == (1, 1)
    found = json.loads(run(f"{line} --json")[1])
    assert [(one["count"], one["example"]["id"]) for one in found["skip_causes"]] == [
        (30, "9000"),
        (1, "8000"),
    ]
    assert len(found["skipped"]) == 31


@pytest.mark.parametrize(
    ("read", "skipped", "alarm"), [(50, 1, True), (150, 1, False), (150, 2, True)]
)
def test_the_alarm_weighs_a_stack_in_each_skip_against_luck(read, skipped, alarm):
    review = review_text(hands(stars.STEAL, read) + "".join(map(short, range(skipped))))
    assert review.left_out == skipped
    assert ("may be far" in sentences.skips(review)) == alarm
    assert ("leave out 1 skipped hand of yours, too few" in sentences.few_skips(review)) != alarm


def test_another_site_s_hands_do_not_quiet_the_alarm():
    text = hands(stars.STEAL, 150) + unibet.CASH.replace("Rake €3", "Rake €2")
    assert "may be far" in sentences.skips(review_text(text))


@pytest.mark.parametrize(
    ("text", "alarm"),
    [
        ("", False),
        ("Seat 2: Dee ($5 in chips)\n" + stars.STEAL, False),
        ("PokerStars Hand #seven\n", False),
        ("Buy milk", True),
        ('{"gameId": "g", "hands": [{"number": 1,, "x": 2}, {"number": 2}]}', True),
    ],
    ids=["empty", "half a hand", "a hand with no id", "no known format", "the rest of a download"],
)
def test_a_file_raises_the_alarm_only_if_it_could_hold_many_hands(text, alarm, tmp_path):
    (path := tmp_path / "a.txt").write_text(text)
    database = equity.Database(":memory:")
    database.import_hands(path)
    for review in equity.review_hands(path), database.review():
        assert len(review.skipped) == 1
        assert sentences.skips(review) == "1 file could not be read in full." * alarm
