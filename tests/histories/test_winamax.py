import pytest

from tests.review.starslike import assert_damage_is_never_misread, edited, nets
from tests.review.support import only_hand, reason

HEAD = """\
Winamax Poker - CashGame - HandId: #5-6-7 - Holdem no limit (1€/2€) - 2026/02/03 04:05:06 UTC
Table: 'Aigrette' 5-max (real money) Seat #1 is the button
Seat 1: Ann (100€)
Seat 2: Bob (60.50€)
Seat 3: Cat (80€)
*** ANTE/BLINDS ***
Bob posts small blind 1€
Cat posts big blind 2€
Dealt to Ann [As Ks]
*** PRE-FLOP ***
"""
STEAL = f"""{HEAD}\
Ann raises 4€ to 6€
Bob folds
Cat folds
Ann collected 9€ from pot
*** SUMMARY ***
Total pot 9€ | No rake
"""
ALL_IN = f"""{HEAD}\
Ann raises 98€ to 100€ and is all-in
Bob calls 59.50€ and is all-in
Cat folds
*** FLOP *** [Qc 7c 2h]
*** TURN *** [Qc 7c 2h][9s]
*** RIVER *** [Qc 7c 2h 9s][3d]
*** SHOW DOWN ***
Bob shows [Qh Qd] (Trips of Queens)
Bob collected 120€ from main pot
Ann collected 39.50€ from side pot 1
*** SUMMARY ***
Total pot 159.50€ | Rake 3€
Board: [Qc 7c 2h 9s 3d]
Seat 2: Bob (small blind) showed [Qh Qd] and won 120€ with Trips of Queens
"""
NET = nets(Ann="-60.50", Bob="59.50", Cat=-2)
STOLEN = nets(Ann=3, Bob=-1, Cat=-2)


def test_a_whole_hand_whose_uncalled_bet_is_a_side_pot():
    hand = only_hand(ALL_IN)
    assert (hand.site, hand.id, hand.game, hand.hero) == ("winamax", "5-6-7", "holdem", "Ann")
    assert (hand.currency, hand.tournament, hand.big_blind, hand.rake) == ("EUR", False, 2, 3)
    assert (hand.time, hand.board, hand.net) == ("2026-02-03 04:05:06", "Qc7c2h9s3d", NET)
    assert (hand.cards, hand.note) == ({"Ann": "AsKs", "Bob": "QhQd"}, None)


def test_a_tournament_with_bounties_and_a_rounded_pot():
    text = edited(
        STEAL,
        *("€", "000", "CashGame", 'Tournament "Omaha (1/2)" buyIn: 4€ + 1€ level: 9'),
        *("(1000/", "(200/1000/", "(100000)", "(100000, 2.25€ bounty)", "60.50000", "60500"),
        *("Total pot 9000", "Total pot 9k"),
    )
    hand = only_hand(text)
    assert (hand.game, hand.currency, hand.tournament) == ("holdem", "chips", True)
    assert (hand.big_blind, hand.net) == (2000, nets(Ann=3000, Bob=-1000, Cat=-2000))


def test_play_money():
    assert only_hand(edited(STEAL, "€", "", "real money", "play money")).currency == "chips"


@pytest.mark.parametrize(("title", "game"), [("Omaha5", "omaha5"), ("Omaha8", "omaha-hilo")])
def test_games(title, game):
    assert only_hand(edited(STEAL, "Holdem no", f"{title} pot")).game == game


def test_stud_is_skipped():
    assert "stud games are not supported" in reason(edited(STEAL, "Holdem no", "7-Card Stud fixed"))


@pytest.mark.parametrize(
    "posts",
    [
        ["small blind 1€"],
        ["small blind 1€", "big blind 2€"],
        ["small blind 3€", "big blind 0€"],
    ],
)
def test_a_small_blind_out_of_position_is_dead(posts):
    lines = "".join(f"Ann posts {post} out of position\n" for post in posts)
    assert only_hand(edited(STEAL, "Dealt", f"{lines}Dealt", "9€", "10€")).net == STOLEN


def test_a_hold_up_is_the_houses_money():
    text = edited(STEAL, "*** ANTE", "Hold-up to Pot: total 20€\n*** ANTE", "9€", "29€")
    assert only_hand(text).net == nets(Ann=23, Bob=-1, Cat=-2)


def test_high_and_low_are_paid_apart():
    text = edited(
        ALL_IN,
        *("Holdem no", "Omaha8 pot", "As Ks", "As Ks 4d Jd", "Qh Qd", "Qh Qd Tc Th"),
        *("120€ from main pot", "60€ from main pot (HI)\nAnn collected 60€ from main pot (LO)"),
    )
    hand = only_hand(text)
    assert (hand.net, hand.note) == (nets(Ann="-0.50", Bob="-0.50", Cat=-2), None)


@pytest.mark.parametrize("name", ["Ann calls", "Ann 2", "Cat folds", "x (5€)", "Seat 4"])
def test_odd_names(name):
    hand = only_hand(edited(ALL_IN, "Bob", name))
    assert hand.net == {"Ann": NET["Ann"], name: NET["Bob"], "Cat": -2}


@pytest.mark.slow
@pytest.mark.parametrize("text", [STEAL, ALL_IN], ids=len)
def test_damage(text):
    assert_damage_is_never_misread(text)
