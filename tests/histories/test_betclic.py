"""Made-up hands in Betclic's format."""

import re
from decimal import Decimal

import pytest

from tests.review.starslike import assert_damage_is_never_misread, edited, nets
from tests.review.support import only_hand, reason, review_text

HEAD = """\
*** HEADER ***
Site: Betclic.fr
Game Mode: Tournament
Game Type: NL Texas Hold'em
Game Name: HERON KO
Game ID: 01GAME
Hand ID: 01HAND
Date & Time: 2026-03-04 05:06:07 (UTC)
Ante: 10
Blinds: 50/100
Rake: 0
*** PLAYERS ***
Seat 1: Ann (3000, €5.00 bounty) [BTN Hero]
Seat 2: Bob: 2 (510, €5.00 bounty) [SB]
Seat 3: Cat (2000, €7.50 bounty) [BB]
*** HOLE CARDS ***
Ann: [As Ks]
*** PRE-FLOP ***
05:06:07 - Ann: Posts Ante 10
05:06:07 - Bob: 2: Posts Ante 10
05:06:07 - Cat: Posts Ante 10
05:06:07 - Bob: 2: Posts SB 50
05:06:07 - Cat: Posts BB 100
05:06:09 - Ann: Raises to 500
"""
STEAL = f"""{HEAD}\
05:06:10 - Bob: 2: Sits out
05:06:10 - Dee: Sits in
05:06:10 - Bob: 2: Folds
05:06:11 - Cat: Folds
*** SUMMARY ***
Ann wins main pot of 680

------------
"""
KNOCKOUT = f"""{HEAD}\
05:06:10 - Bob: 2: Calls 450 and is all-in
05:06:11 - Cat: Calls 400
*** FLOP *** [Kd 7c 2h]
05:06:12 - Cat: Checks
05:06:13 - Ann: Bets 700
05:06:14 - Cat: Folds
*** TURN *** [Kd 7c 2h 9s]
*** RIVER *** [Kd 7c 2h 9s 3d]
*** SHOWDOWN ***
Bob: 2 shows [Qh Qd] (Pair) [Qh Qd Kd 9s 7c]
*** SUMMARY ***
Ann wins main pot of 1530
Bob: 2 finished 19th
Ann wins €2.50 for eliminating Bob: 2 (x1), Ann own bounty increases from €5.00 to €7.50
"""


def test_an_uncalled_bet_is_in_the_pot():
    hand = only_hand(STEAL)
    assert (hand.site, hand.id, hand.hero, hand.time) == (
        "betclic",
        "01HAND",
        "Ann",
        "2026-03-04 05:06:07",
    )
    assert (hand.tournament_id, hand.currency, hand.big_blind) == ("01GAME", "chips", 100)
    assert hand.net == nets(**{"Ann": 170, "Bob: 2": -60, "Cat": -110})


def test_but_not_where_it_would_be_a_pot_of_its_own():
    hand = only_hand(KNOCKOUT)
    assert hand.net == nets(**{"Ann": 1020, "Bob: 2": -510, "Cat": -510})
    assert (hand.cards["Bob: 2"], dict(hand.settled.places), hand.settled.table.knockout) == (
        "QhQd",
        {"Bob: 2": 19},
        True,
    )


def test_a_cash_game_of_omaha():
    text = edited(
        STEAL, "Tournament", "Cash Game", "NL Texas Hold'em", "PL Omaha", "As Ks", "As Ks 5h 4h 2d"
    )
    text = re.sub(
        r", €\S+ bounty", "", text.replace("Rake: 0", "Rake: €1.50").replace("680", "678.50")
    )
    hand = only_hand(re.sub(r"(Ante|SB|BB|to|of|Blinds:) (\d)", r"\1 €\2", text))
    assert (hand.game, hand.currency, hand.tournament) == ("omaha5", "EUR", False)
    assert hand.hero_net == Decimal("168.50")


def test_a_skipped_hand_is_the_heros():
    review = review_text(STEAL + edited(KNOCKOUT, "01HAND", "02HAND", "Bets 700", "Bets many"))
    assert ([one.id for one in review.skipped], review.left_out) == (["02HAND"], 1)


def test_a_header_that_lacks_a_field():
    assert "no 'Blinds'" in reason(edited(STEAL, "Blinds: 50/100\n", ""))


@pytest.mark.slow
@pytest.mark.parametrize("text", [STEAL, KNOCKOUT], ids=["steal", "knockout"])
def test_damage(text):
    assert_damage_is_never_misread(text)
