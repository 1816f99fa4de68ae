"""Narrowing a review by date, stakes, game, position and opponent."""

import json
from datetime import date, datetime

import pytest

import equity
from equity.cli import main
from equity.review.sentences import filtering, skips
from tests.histories.test_pokerstars import STEAL
from tests.review.starslike import edited
from tests.review.support import review_text
from tests.review.test_analysis import SIDE_POT
from tests.review.test_game_ranges import ACES, OMAHA

LEVEL = "Tournament #5, 1+1 Hold'em No Limit - Level I"
TEXT = "\n".join(
    [
        edited(SIDE_POT, "#7", "#1", "20:40:00", "23:59:59"),
        edited(OMAHA, "#8", "#2", "03/01 20:40:00", "03/02 0:00:00", "Deep", "deep"),
        edited(SIDE_POT, "#7", "#3", " - 2026/03/01 20:40:00 ET", "", "$", "€", "USD", "EUR"),
        edited(
            SIDE_POT, "#7:  Hold'em No Limit", f"#4: {LEVEL}", "$", "", " USD", "", "2026", "2025"
        ),
        edited(SIDE_POT, "#7", "#5", "Rake $3", "Rake $9"),
    ]
)


@pytest.fixture(scope="module")
def review():
    return review_text(TEXT, range={"omaha": ACES})


@pytest.mark.parametrize(
    ("wanted", "ids"),
    [
        ({}, "1234"),
        ({"since": "2026-03-01"}, "12"),
        ({"since": datetime(2026, 3, 2, 12)}, "2"),
        ({"until": "2026/3/1"}, "14"),
        ({"since": date(2026, 3, 1), "until": "2026-03-01"}, "1"),
        *(({"stakes": text}, "1234") for text in ("1/2", "2", 2, ".5 / 2.00", "1-2", "100c/200c")),
        *(({"stakes": text}, "12") for text in ("$1/$2", "$1.00/2", "1/2 usd")),
        *(({"stakes": text}, "13") for text in ("NL200", "200nl", "nl 0.2k")),
        ({"stakes": ["1,00€/2,00€", "PLO200"]}, "23"),
        ({"stakes": "NL2"}, ""),
        ({"game": "PLO"}, "2"),
        ({"game": ["plo", "holdem"], "stakes": "$2"}, "12"),
        *(({"position": text}, "1234") for text in ("co", "Cut-off", "LP", ["bu", "CO"])),
        *(({"position": text}, "") for text in ("button", "blinds", "MP", "ep", "utg+1")),
        ({"opponent": "deep"}, "2"),
        ({"opponent": "Deep"}, "134"),
        ({"opponent": "SHORT "}, "1234"),
        ({"opponent": "Hero"}, ""),
    ],
)
def test_the_hands_that_fit(review, wanted, ids):
    found = review.filtered(**wanted)
    assert "".join(hand.id for hand in found.hands) == ids
    assert (found.filtered_out, len(found.filters)) == (4 - len(ids), len(wanted))
    assert (len(review.hands), review.filters, review.warnings) == (4, [], [])


def test_an_opponent_who_only_folds_is_none():
    review = review_text(STEAL, hero="Ann")
    assert review.hands and not review.filtered(opponent="Bob").hands


def test_part_of_a_name_picks_nobody_and_brings_the_whole_names(review):
    hint = "Type the whole name, such as 'Deep', 'deep'"
    found = review.filtered(opponent="EE")
    assert not found.hands and f"4 hands. {hint}. Opponents:" in found.warnings[0]
    found = review.filtered(opponent=["ee", "Short"])
    assert found.warnings == [f"no hand has the opponent 'ee'. {hint}"]


def test_a_filtered_review_says_what_it_lacks(review):
    found = review.filtered(since="2026-01-01").filtered(game=["holdem", "plo5"])
    assert found.filters == ["since 2026-01-01", "game Hold'em or five-card Omaha"]
    assert found.ranges == {}
    assert (found.skipped, found.left_out) == (review.skipped, 1)
    assert found.warnings == ["no hand has the game five-card Omaha"]
    assert "leaves out 3 hands, 1 of them for having no time" in filtering(found)
    assert "1 skipped hand of yours, which may or may not fit" in skips(found)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--since 01/03/2026", "'01/03/2026' is not a day"),
        ("--until 2026-02-30", "'2026-02-30' is not a day"),
        ("--since 2026-03-02 --until 2026-03-01", "later than"),
        *((f"--stakes {text}", "stakes") for text in ("2/1", "0", "NL", "$1/€2", "1/2/4", "../1")),
        ("--game rummy", "unknown game 'rummy'"),
        ("--position BTN,CO", "unknown position 'BTN,CO'"),
        ("--opponent=", "must be a name"),
    ],
)
def test_a_bad_value_is_refused_before_the_files_are_looked_for(flags, cause, capsys):
    assert main(["review", "nowhere.txt", *flags.split()]) == 2
    assert cause in capsys.readouterr().err


def test_the_command_filters_every_output(tmp_path, monkeypatch, capsys):
    def run(flags):
        main(["review", "a.txt", *flags.split()])
        return " ".join("".join(capsys.readouterr()).split())

    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(TEXT, encoding="utf-8")
    said = "Filtered (until 2026-03-01, stakes NL200), which leaves out 3 hands, 1 of them"
    flags = "--until 2026-03-01 --stakes NL200"
    out = run(f"{flags} --html a.html")
    assert "Read 4 hands" in out and said in out and "EUR" not in out
    assert said in (tmp_path / "a.html").read_text(encoding="utf-8")
    wanted = equity.review_hands("a.txt").filtered(until="2026-03-01", stakes="NL200").to_dict()
    assert json.loads(run(f"{flags} --json")) == wanted
    assert "no hand '2' that fits the filter" in run(f"{flags} --hand 2")
    assert run("--since 2027-01-01 --stakes 5/10 --opponent Zed").endswith(
        "It was tried on 4 hands. Dates: 2025-03-01 to 2026-03-02. Without a time: 1 hand. "
        "Big blinds: 2 USD (2), 2 EUR (1), 2 chips (1). "
        "Opponents: 'Quitter' (4), 'Short' (4), 'Deep' (3), 'deep' (1)."
    )
