"""Made-up hands in the Winning Poker Network's two formats."""

import re
from decimal import Decimal

import pytest

from tests.review.support import (
    assert_damage_is_skipped_or_harmless,
    only_hand,
    reason,
    review_text,
)

TOP = """Hand #501 - Holdem(No Limit) - $1.00/$2.00 - 2026/03/01 20:40:00 UTC
Elmwood 6-max Seat #1 is the button
Seat 1: Al ($200.00)
Seat 2: Al calls (2) ($150.00)
Seat 3: Cy ($90.00)
Seat 4: Dee7 will be allowed to play after the button
Al calls (2) posts the small blind $1.00
Cy posts the big blind $2.00
*** HOLE CARDS ***
Dealt to Al [As Kd]
"""
SHOWDOWN = f"""{TOP}Al raises $6.00 to $6.00
Al calls (2) folds
Cy calls $4.00
*** FLOP *** [Ah 7c 2d]
Main pot $12.40 | Rake $0.60
Cy checks
Al bets $10.00
Cy calls $10.00
*** TURN *** [Ah 7c 2d] [9s]
Cy checks
Al checks
*** RIVER *** [Ah 7c 2d 9s] [4h]
Cy checks
Al checks
*** SHOW DOWN ***
Al shows [As Kd] (a pair of Aces [As Ah Kd 9s 7c])
Cy mucks hand
Al collected $31.50 from main pot
*** SUMMARY ***
Total pot $31.50 | Rake $1.25 | JP Fee $0.25
Board [Ah 7c 2d 9s 4h]
Seat 1: Al (button) showed [As Kd] and won $31.50 with a pair of Aces [As Ah Kd 9s 7c]
Seat 2: Al calls (2) (small blind) folded on the Pre-Flop
Seat 3: Cy (big blind) mucked [8h 7h]
"""
WALK = f"""{TOP}Al folds
Al calls (2) folds
Cy does not show
*** SUMMARY ***
Total pot $3.00
Seat 3: Cy did not show and won $3.00
"""
OLD = """Game started at: 2015/3/1 8:4:5
Game ID: 77 1/2 Garnet (JP) (Hold'em)
Seat 1 is the button
Seat 1: Al (100).
Seat 2: Bo (100).
Seat 3: Cy (100).
Seat 4: Di (40).
Player Di sitting out
Player Bo has small blind (1)
Player Cy has big blind (2)
Player Al posts (1) as a dead bet
Player Al posts (2)
Player Al received card: [10h]
Player Al received card: [10c]
Player Bo received a card.
Player Al raises (6)
Player Bo folds
Player Cy calls (6)
*** FLOP ***: [10s 4d 3c]
Player Cy checks
Player Al bets (9)
Player Cy folds
Uncalled bet (9) returned to Al
Player Al mucks cards
------ Summary ------
Pot: 17.25. Rake 0.50
Board: [10s 4d 3c]
*Player Al mucks (does not show cards). Bets: 9. Collects: 17.25. Wins: 8.25.
Player Bo does not show cards.Bets: 1. Collects: 0. Loses: 1.
Player Cy does not show cards.Bets: 8. Collects: 0. Loses: 8.
Player Di does not show cards.Bets: 0. Collects: 0. Wins: 0.
Game ended at: 2015/3/1 8:5:0
"""
ALL_IN = f"""{TOP}Al caps $60.00
Al calls (2) folds
Cy calls $58.00
*** RUN IT TWICE ***
*** FLOP 1 *** [Ah 7c 2d]
*** TURN 1 *** [Ah 7c 2d] [9s]
*** RIVER 1 *** [Ah 7c 2d 9s] [4h]
Cy shows [Qs Qd] (a pair of Queens [Qs Qd Ah 9s 7c])
Al collected $59.00 from main pot 1
*** FLOP 2 *** [3h 3c 8d]
*** TURN 2 *** [3h 3c 8d] [Js]
*** RIVER 2 *** [3h 3c 8d Js] [5h]
Cy collected $59.00 from main pot 2
*** SUMMARY ***
Total pot $118.00 | Rake $3.00
Board 1 [Ah 7c 2d 9s 4h]
Seat 1: Al showed [As Kd] and won $29.50 with a pair of Aces [As Ah Kd 9s 7c]
Board 2 [3h 3c 8d Js 5h]
"""


def test_the_pot_is_after_rake_and_the_summary_has_mucked_cards():
    hand = only_hand(SHOWDOWN)
    assert hand.net == {"Al": Decimal("15.50"), "Al calls (2)": -1, "Cy": -16}
    assert (hand.rake, hand.board) == (Decimal("1.50"), "Ah7c2d9s4h")
    assert hand.cards == {"Al": "AsKd", "Cy": "8h7h"}
    assert (hand.id, hand.hero, hand.currency, hand.big_blind) == ("501", "Al", "USD", 2)
    assert hand.time == "2026-03-01 20:40:00"


def test_a_walk_has_its_uncalled_bet_inside_the_pot():
    assert only_hand(WALK).net == {"Al": 0, "Al calls (2)": -1, "Cy": 1}


def test_a_dead_post_is_a_live_big_blind_and_a_dead_rest():
    text = WALK.replace("*** HOLE", "Al posts dead $3.00\n*** HOLE").replace(
        "Al folds", "Al checks"
    )
    text = text.replace("Cy does not show", "Cy folds").replace("Seat 3: Cy did", "Seat 1: Al did")
    hand = only_hand(text.replace("pot $3.00", "pot $6.00").replace("won $3.00", "won $6.00"))
    assert hand.net == {"Al": 3, "Al calls (2)": -1, "Cy": -2}


def test_a_cap_is_an_all_in_and_two_runs_are_paid_as_collected():
    hand = only_hand(ALL_IN)
    assert hand.net == {"Al": -1, "Al calls (2)": -1, "Cy": -1}
    assert (hand.board, hand.all_in_street) == ("Ah7c2d9s4h", "preflop")


def test_the_old_format_with_a_jackpot_drop_that_is_not_printed():
    hand = only_hand(OLD.encode("utf-16"))
    assert hand.net == {"Al": Decimal("8.25"), "Bo": -1, "Cy": -8}
    assert (hand.rake, hand.board, hand.cards) == (Decimal("0.75"), "Ts4d3c", {"Al": "ThTc"})
    assert (hand.id, hand.hero, hand.time) == ("77", "Al", "2015-03-01 08:04:05")


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("2/4 Garnet (Hold'em)", ("holdem", "USD", False)),
        ("1/2 PM Garnet (Omaha HiLow)", ("omaha-hilo", "chips", False)),
        ("1/2 $5 Turbo, Table 3 (Omaha)", ("omaha", "chips", True)),
    ],
)
def test_old_titles(title, expected):
    hand = only_hand(OLD.replace("1/2 Garnet (JP) (Hold'em)", title))
    assert (hand.game, hand.currency, hand.tournament, hand.big_blind) == (*expected, 2)


def test_a_tournament():
    title = "Game Hand #9 - $1k GTD Tournament #4 - 5Card Omaha H/L (Pot Limit) - Level 1 (1/2)- ?"
    hand = only_hand(title + "\n" + WALK.replace("$", "").partition("\n")[2])
    assert (hand.game, hand.currency, hand.tournament) == ("omaha5-hilo", "chips", True)
    assert (hand.big_blind, hand.time, hand.net["Cy"]) == (2, None, 1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (WALK.replace("Holdem", "7Stud"), "stud"),
        (WALK.replace("Al folds", "Al tips $1.00\nAl folds"), "'Al tips $1.00'"),
        (SHOWDOWN.replace("Board [Ah 7c 2d 9s 4h]", "Board [Ah 7c 2d 9s 5h]"), "5h"),
        (TOP + "*** SUMMARY ***\nTotal pot $0.00", "cancelled"),
    ],
)
def test_skipped(text, words):
    review = review_text(text)
    assert not review.hands
    assert words in review.skipped[0].reason


@pytest.mark.parametrize("cut", ["Pot: 0", "Pot: 0.", "Pot: 0.0"])
def test_a_small_pot_cut_short_to_nothing_is_not_a_jackpot_drop(cut):
    text = """Game started at: 2016/8/1 8:4:5
Game ID: 78 0.01/0.02 Garnet (Hold'em)
Seat 1: Al (2).
Seat 2: Bo (2).
Player Al has small blind (0.01)
Player Bo has big blind (0.02)
Player Al folds
Uncalled bet (0.01) returned to Bo
------ Summary ------
Pot: 0.02. Rake 0
Player Al does not show cards.Bets: 0.01. Collects: 0. Loses: 0.01.
*Player Bo mucks (does not show cards). Bets: 0.01. Collects: 0.02. Wins: 0.01.
"""
    assert only_hand(text).net == {"Al": Decimal("-0.01"), "Bo": Decimal("0.01")}
    assert "does not balance" in reason(text.replace("Pot: 0.02. Rake 0", cut))


@pytest.mark.slow
@pytest.mark.parametrize("text", [SHOWDOWN, WALK, OLD, ALL_IN])
def test_a_damaged_hand_is_skipped_or_right(text):
    assert_damage_is_skipped_or_harmless(text)


def test_files_joined_without_a_line_break_are_read_apart():
    review = review_text(WALK.rstrip() + WALK.replace("#501", "#502"))
    assert ([hand.id for hand in review.hands], review.skipped) == (["501", "502"], [])


def test_six_plus_puts_trips_over_a_straight():
    six_plus = WALK.replace("Holdem", "Six Plus Holdem")
    assert only_hand(re.sub(r"Dealt to .*\n", "", six_plus)).game == "shortdeck-trips"
