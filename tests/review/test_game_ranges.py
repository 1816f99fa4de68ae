"""A range for each game."""

import json

import pytest

import equity
from equity.cli import main
from tests.review.starslike import edited
from tests.review.support import review_text
from tests.review.test_analysis import SIDE_POT

OMAHA = edited(
    SIDE_POT,
    *("#7:  Hold'em No", "#8:  Omaha Pot", "Kh Qh", "Kh Qh 4c 4d", "Jc Js", "Jc Js 5c 5d"),
    *("7c 7s", "7c 7s 8c 8d", " [Qs Qd]", ""),
)
BOTH = SIDE_POT + OMAHA
ACES = "AsAdTsTd,AhAc9h9d,6s6d6h6c"


def last_equities(review):
    return [hand.decisions[-1].range_equity for hand in review.hands]


def test_each_game_is_priced_against_its_own_range():
    alone = review_text(SIDE_POT, range="AA,JJ"), review_text(OMAHA, range=ACES)
    for given in {"holdem": "AA,JJ", "PLO": ACES}, {None: "AA,JJ", "omaha": ACES}:
        review = review_text(BOTH, range=given)
        assert last_equities(review) == [last_equities(one)[0] for one in alone]
        assert (review.ranges, review.warnings) == ({"holdem": "AA,JJ", "omaha": ACES}, [])


def test_only_the_ranges_that_priced_something_are_stated():
    review = review_text(BOTH, range={"omaha": ACES, "plo5": "random"})
    assert (last_equities(review)[0], review.ranges) == (None, {"omaha": ACES})
    assert review.warnings == [
        "the range for five-card Omaha is not used: that game has no decision to price"
    ]
    review = review_text(BOTH, range="AsAd,AhAc,TsTd")
    assert list(review.ranges) == ["holdem"] and "no range in Omaha" in review.warnings[0]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"rummy": "AA"}, "unknown game 'rummy'"),
        ({"badugi": "A23"}, "draw games are not reviewed"),
        ({"omaha": "AsAd"}, "range for Omaha: .*AsAd"),
        ({"holdem": 5}, "range for Hold'em: .*text"),
        ({"omaha": ACES, None: "ZZ"}, "range: .*'ZZ'"),
        ({"omaha": ACES, "plo": ACES}, "'plo' gives Omaha a second range"),
    ],
)
def test_bad_ranges(given, cause):
    with pytest.raises(equity.InputError, match=cause):
        review_text(BOTH, range=given)


def test_the_command_mixes_plain_ranges_with_named_ones(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in {"a.txt": BOTH, "aces.txt": ACES, "x=y.txt": "AA,JJ"}.items():
        (tmp_path / name).write_text(text)
    flags = [f"--range={text}" for text in ("omaha=ZZ", "KK", "PLO=aces.txt", "x=y.txt")]
    assert main(["review", "a.txt", "--json", *flags]) == 0
    assert json.loads(capsys.readouterr().out)["ranges"] == {"holdem": "AA,JJ", "omaha": ACES}
    assert main(["review", "a.txt", "--range", "omah=AA"]) == 2
    assert "unknown game 'omah'" in capsys.readouterr().err
