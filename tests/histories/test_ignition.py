"""Made-up hands in the format of Ignition, Bovada and Bodog."""

from decimal import Decimal

import pytest

from tests.review.support import assert_damage_is_skipped_or_harmless, only_hand, review_text

TOP = """Ignition Hand #901 TBL#55 HOLDEM No Limit - 2026-03-01 20:40:00
Seat 1: Dealer [ME] ($200 in chips)
Seat 2: Small Blind ($150 in chips)
Seat 3: Big Blind ($1,090 in chips)
Dealer  [ME] : Set dealer [1]
Small Blind : Small Blind $1
Big Blind : Big blind $2
*** HOLE CARDS ***
Dealer  [ME] : Card dealt to a spot [As Kd]
Small Blind : Card dealt to a spot [6c 3s]
"""
SHOWDOWN = f"""{TOP}Dealer  [ME] : Raises $6 to $6
Small Blind : Folds (timeout)
Big Blind : Raises $18 to $20
Dealer  [ME] : Calls $14
*** FLOP *** [Ah 7c 2d]
Big Blind : Bets $10
Dealer  [ME] : Calls $10
*** TURN *** [Ah 7c 2d] [9s]
Big Blind : Checks
Dealer  [ME] : Checks
*** RIVER *** [Ah 7c 2d 9s] [4h]
Big Blind : Checks
Dealer  [ME] : Checks
Big Blind : Showdown [Qs Qd Ah 9s 7c] (One pair)
Dealer  [ME] : Showdown [As Ah Kd 9s 7c] (One pair)
Dealer  [ME] : Hand result $58.25
Small Blind : Table deposit $50
Table enter user
*** SUMMARY ***
Total Pot($61)
Board [Ah 7c 2d 9s 4h]
Seat+1: Dealer $58.25  with One pair [As Kd-As Ah Kd 9s 7c]
Seat+2: Small Blind Folded before the FLOP
Seat+3: Big Blind lost with One pair [Qs Qd-Qs Qd Ah 9s 7c]
"""
NETS = {"Dealer": Decimal("28.25"), "Small Blind": -1, "Big Blind": -30}
WALK = f"""{TOP}Dealer  [ME] : Folds
Small Blind : Folds
Big Blind : Hand result $3
*** SUMMARY ***
Total Pot($3)
"""
TOURNAMENT = """Bodog.eu Hand #902: OMAHA HiLo Tournament #8 TBL#1, Turbo- Level 4 (50/100) - soon
Seat 1: Dealer (4 in chips)
Seat 2: Small Blind [ME] (900 in chips)
Seat 3: Big Blind (70 in chips)
Dealer : All-in 4
Small Blind [ME] : Ante chip 10
Big Blind : Ante chip 10
Small Blind [ME] : Ante/Small blind 50
Big Blind : All-in 60
*** HOLE CARDS ***
Small Blind [ME] : Call 10
*** FLOP *** [Kh 9c 9d]
*** TURN *** [Kh 9c 9d] [Qs]
*** RIVER *** [Kh 9c 9d Qs] [4h]
Big Blind : Hand Result-Side Pot 132
Dealer : Hand Result 12
Big Blind : BOUNTY PRIZE [$2]
*** SUMMARY ***
Total Pot(144)
"""


def test_a_showdown():
    hand = only_hand(SHOWDOWN)
    assert (hand.net, hand.rake, hand.board) == (NETS, Decimal("2.75"), "Ah7c2d9s4h")
    assert hand.cards == {"Dealer": "AsKd", "Small Blind": "6c3s", "Big Blind": "QsQd"}
    assert (hand.id, hand.hero, hand.currency, hand.big_blind) == ("901", "Dealer", "USD", 2)
    assert hand.time == "2026-03-01 20:40:00"


def test_streets_are_told_from_the_betting_where_their_lines_are_missing():
    lines = [line for line in SHOWDOWN.split("\n") if not (line[:3] == "***" and "[" in line)]
    assert only_hand("\n".join(lines)).streets == only_hand(SHOWDOWN).streets


@pytest.mark.parametrize(
    "text",
    [
        SHOWDOWN.replace("$18 to $20", "$20"),
        SHOWDOWN.replace("Big Blind : Bets $10\n", "Big Blind : Bets $10\n" * 2),
        SHOWDOWN.partition("Total Pot")[0].replace("HOLDEM", "HOLDEMZonePoker"),
        SHOWDOWN.replace("Pot($61)", "Pot($61) | Rake ($2.75)"),
    ],
    ids=["a lone raise is a total", "a line twice", "an empty summary", "a printed rake"],
)
def test_other_forms(text):
    assert only_hand(text).net == NETS


def test_walks():
    assert only_hand(WALK).net == {"Dealer": 0, "Small Blind": -1, "Big Blind": 1}
    text = WALK.replace("Small Blind : Small Blind $1\n", "").replace("($3)", "($0)")
    hand = only_hand(text.replace("Hand result $3", "Return uncalled portion of bet $2"))
    assert set(hand.net.values()) == {0}


def test_a_dead_post_is_a_live_big_blind_and_a_dead_rest():
    text = WALK.replace("*** HOLE", "Dealer  [ME] : Posts dead chip $3\n*** HOLE")
    hand = only_hand(text.replace("result $3", "result $6").replace("($3)", "($6)"))
    assert hand.net == {"Dealer": -3, "Small Blind": -1, "Big Blind": 4}
    assert not hand.decisions


def test_an_all_in_before_the_deal_is_an_ante_or_a_blind():
    hand = only_hand(TOURNAMENT)
    assert hand.net == {"Dealer": 8, "Small Blind": -70, "Big Blind": 62}
    assert (hand.game, hand.currency, hand.tournament) == ("omaha-hilo", "chips", True)
    assert (hand.big_blind, hand.time, hand.decisions[0].call) == (100, None, 10)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (WALK.replace("HOLDEM", "7CARD"), "stud"),
        (WALK.replace("*** SUMM", "Dealer : Cashout $2\n*** SUMM"), "'Dealer : Cashout $2'"),
        (SHOWDOWN.replace("result $58.25", "result $58"), "differ on what Dealer won"),
    ],
)
def test_skipped(text, words):
    review = review_text(text)
    assert not review.hands
    assert words in review.skipped[0].reason


@pytest.mark.slow
@pytest.mark.parametrize("text", [SHOWDOWN, WALK, TOURNAMENT])
def test_a_damaged_hand_is_skipped_or_right(text):
    assert_damage_is_skipped_or_harmless(text)


def test_files_joined_without_a_line_break_are_read_apart():
    review = review_text(WALK.rstrip() + WALK.replace("#901", "#902"))
    assert ([hand.id for hand in review.hands], review.skipped) == (["901", "902"], [])
