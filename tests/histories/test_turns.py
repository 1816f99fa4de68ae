"""A lost or misplaced action is noticed, even where no printed sum would show it."""

import pytest

import equity
from tests.histories import test_pokerstars as stars
from tests.review.starslike import edited
from tests.review.support import only_hand, reason, review_text
from tests.shared import ABSENT, SHARED

# 888 prints no rake, and each call here is small enough to pass for some.
HAND = """\
#Game No : 7002
***** 888poker Hand History for Game 7002 *****
$1/$2 Blinds No Limit Holdem - *** 09 03 2026 21:05:07
Table Dunmore 6 Max (Real Money)
Seat 4 is the button
Total number of players : 6
Seat 1: Ada ( $200 )
Seat 2: Bo ( $200 )
Seat 3: Cy ( $200 )
Seat 4: Di ( $2 )
Seat 5: Ed ( $200 )
Seat 6: Flo ( $200 )
Ed posts small blind [$1]
Flo posts big blind [$2]
** Dealing down cards **
Dealt to Cy [ Ah, Ad ]
Ada calls [$2]
Bo calls [$2]
Cy raises [$4]
Di calls [$2]
Ed folds
Flo calls [$2]
Ada folds
Bo calls [$2]
** Dealing flop ** [ 2c, 7d, 9h ]
Flo checks
Bo checks
Cy bets [$80]
Flo calls [$80]
Bo folds
** Dealing turn ** [ Js ]
Flo checks
Cy checks
** Dealing river ** [ 3s ]
Flo checks
Cy bets [$2]
Flo calls [$2]
** Summary **
Cy shows [ Ah, Ad ]
Flo mucks [ Kh, Kd ]
Di mucks [ Qh, Qd ]
Cy collected [ $10 ]
Cy collected [ $163 ]
"""
LINES = HAND.splitlines(keepends=True)
PLAYS = [
    at for at, line in enumerate(LINES) if line.split()[1] in ["calls", "raises", "bets", "checks"]
]


def test_the_whole_hand_is_read():
    assert only_hand(HAND).rake == 8


@pytest.mark.parametrize("at", PLAYS)
def test_a_lost_or_repeated_action(at):
    assert review_text("".join(LINES[:at] + LINES[at + 1 :])).hands == []
    assert review_text("".join(LINES[: at + 1] + LINES[at:])).hands == []


@pytest.mark.parametrize("at", [at for at in PLAYS if at - 1 in PLAYS])
def test_two_actions_in_each_others_place(at):
    text = "".join([*LINES[: at - 1], LINES[at], LINES[at - 1], *LINES[at + 1 :]])
    assert review_text(text).hands == []


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Ada folds\nBo calls [$2]", "Ada folds", "'Bo' stays in for less than the bet before the"),
        ("Ada calls [$2]\n", "", "'Ada' is passed over before the flop"),
        ("Flo checks\nCy checks", "Flo checks", "'Cy' has yet to act on the turn"),
        ("Flo calls [$2]\n** S", "** S", "'Flo' neither calls nor folds"),
        ("Di calls [$2]\n", "", "'Di' neither calls nor folds"),
    ],
)
def test_the_reason_names_the_player(old, new, words):
    assert words in reason(HAND.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Cy raises [$4]\nDi calls [$2]\nEd folds", "Ed folds\nCy raises [$4]\nDi calls [$2]"),
        ("Ada folds\n", ""),  # she left the table
        ("Ada folds\n", "Ada folds\nAda folds\n"),
        ("Seat 1: Ada ( $200 )\nSeat 2: Bo ( $200 )", "Seat 2: Bo ( $200 )\nSeat 1: Ada ( $200 )"),
    ],
)
def test_what_real_tables_do_is_let_through(old, new):
    assert old in HAND and only_hand(HAND.replace(old, new)).net == only_hand(HAND).net


def test_a_printed_pot_shows_that_a_player_left_without_calling():
    assert only_hand(edited(stars.ALL_IN, "Cat: folds\n", "")).net == only_hand(stars.ALL_IN).net


@pytest.mark.parametrize("name", ["888-lost-call.txt", "888-lost-call-then-fold.txt"])
def test_real_hands_that_have_lost_a_call(name):
    if not SHARED.exists():
        pytest.skip(ABSENT.kwargs["reason"])
    review = equity.review_hands(SHARED / "more-histories" / "damaged" / name)
    assert review.hands == [] and "stays in for less than the bet" in review.skipped[0].reason
