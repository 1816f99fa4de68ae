from decimal import Decimal

import pytest

from tests.review.support import (
    assert_damage_is_skipped_or_harmless,
    only_hand,
    reason,
    review_text,
)

OLD = """\
***** Hand History for Game 8001 *****
$200 USD NL Texas Hold'em - Monday, March 09, 21:05:07 CET 2015
Table Dunmore (Real Money)
Seat 1 is the button
Total number of players : 3/6
Seat 4: Cy ( $200 USD )
Seat 1: Ada ( $50 USD )
Seat 2: Bo ( $200 USD )
Bo posts small blind [$1 USD].
Cy posts big blind [$2 USD].
** Dealing down cards **
Dealt to Ada [  Ah Ad ]
Ada is all-In  [$50 USD]
Bo folds
Cy raises [$148 USD]
** Dealing Flop ** [ 2c, 7d, 9h ]
** Dealing Turn ** [ Js ]
** Dealing River ** [ 3s ]
Ada shows [ Ah, Ad ]a pair of Aces.
Cy doesn't show [ Kh, Kd ]a pair of Kings.
Cy wins $100 USD from the side pot 1 with a pair of Kings.
Ada wins $98 USD from the main pot with a pair of Aces.
"""
NEW = """\
***** Hand History For Game 17001abc *****
1/2 Texas Holdem Game Table (NL) - Mon Mar 09 21:05:07 EDT 2026
Table Dunmore (Real Money) -- Seat 1 is the button
Total number of players : 3/6
Seat 1: Ada ($50)
Seat 2: Bo ($200)
Seat 4: Cy ($200)
Bo posts small blind (1)
Cy posts big blind (2)
** Dealing down cards **
Dealt to Ada [ Ah, Ad ]
Ada raises 50 to 50
Ada is all-In.
Bo folds
Cy raises 148 to 150
** Dealing Flop ** : [ 2c, 7d, 9h ]
** Dealing Turn ** : [ Js ]
** Dealing River ** : [ 3s ]
** Summary **
Main Pot: $98 Rake: $3.0
Board: [ 2c, 7d, 9h, Js, 3s ]
Ada balance $98, bet $50, collected $98, net +$48[ Ah, Ad ] [ a pair of aces ]
Bo balance $199, lost $1 (folded)
Cy balance $150, bet $150, collected $100, lost -$50[ Kh, Kd ] [ a pair of kings ]
"""
NET = {"Ada": 48, "Bo": -1, "Cy": -50}


@pytest.mark.parametrize(("text", "number", "year"), [(OLD, "8001", 2015), (NEW, "17001abc", 2026)])
def test_both_formats(text, number, year):
    hand = only_hand(text)
    assert (hand.site, hand.id, hand.game, hand.hero) == ("partypoker", number, "holdem", "Ada")
    assert (hand.currency, hand.big_blind, hand.time) == ("USD", 2, f"{year}-03-09 21:05:07")
    assert (hand.net, hand.rake, hand.board) == (NET, 3, "2c7d9hJs3s")
    assert hand.cards == {"Ada": "AhAd", "Cy": "KhKd"}


@pytest.mark.slow
@pytest.mark.parametrize("text", [OLD, NEW])
def test_a_hand_cut_anywhere_is_skipped_or_right(text):
    for end in range(text.index("** Dealing River"), len(text)):
        assert [hand.net for hand in review_text(text[:end]).hands] in ([], [NET])


def test_chatter_moves_no_chips():
    chatter = """\
Cy: Bo wins $500 USD
Cy: Bo calls [$49 USD]
railbird: Ada folds
Bo will be using their time bank for this hand.
Your time bank will be activated in 6 secs.
Dee has joined the table.
Bo folds"""
    assert only_hand(OLD.replace("Bo folds", chatter)).net == NET


def test_big_blind_and_dead():
    posts = "Ada posts big blind + dead [$3].\n** Dealing down"
    text = OLD.replace("** Dealing down", posts).replace("[$50 USD]", "[$47 USD]")
    text = text.replace("wins $100", "wins $101").replace("wins $98", "wins $97")
    assert only_hand(text).net == {"Ada": 47, "Bo": -1, "Cy": -49}


def test_the_low_half():
    text = OLD.replace("NL Texas Hold'em", "PL Omaha Hi-Lo").replace("wins $98", "wins $49")
    text = text.replace("Ad ]", "Ad Qc Tc ]").replace("Kd ]", "Kd 4c 5c ]")
    hand = only_hand(
        text + "Cy shows7,5,4,3,2  for low.\nCy wins Lo ($49 USD) from the main pot.\n"
    )
    assert (hand.game, hand.net) == ("omaha-hilo", {"Ada": -1, "Bo": -1, "Cy": -1})


def test_a_cash_out_replaces_the_pot():
    offer = "Ada opted for cash-out\nAda Cashout Amount is 79.50\n** Dealing Flop"
    text = NEW.replace("** Dealing Flop", offer).replace("Ada balance", "Ada Cashed out  balance")
    text = text.replace("collected $98, net +$48", "collected $79.50, net +$29.50")
    assert only_hand(text).net == NET | {"Ada": Decimal("29.5")}
    assert "leaves out a player" in reason(text[: text.index("Cy balance")])


def test_run_twice():
    second = "** Dealing SECOND River ** : [ Ks ]\n** Summary"
    text = NEW.replace("Dealing River", "Dealing FIRST River").replace("** Summary", second)
    text = text.replace("collected $98, net +$48", "collected $49, lost -$1")
    text = text.replace("collected $100, lost -$50", "collected $149, lost -$1")
    hand = only_hand(text.replace("Board:", "Hand was run twice\nAda collected $49 \nFIRST Board:"))
    assert (hand.board, hand.net) == ("2c7d9hJs3s", {"Ada": -1, "Bo": -1, "Cy": -1})
    assert hand.boards == ("2c7d9hJs3s", "2c7d9hJsKs")


def test_the_summary_must_agree():
    assert "'Bo' nets -1, not -2" in reason(NEW.replace("lost $1", "lost $2"))


def test_an_early_tournament_prints_no_blinds():
    text = OLD.replace("Bo posts small blind [$1 USD].\nCy posts big blind [$2 USD].\n", "")
    text = text.replace("$200 USD NL Texas Hold'em", "NL Texas Hold'em Trny:5 Level:1 Blinds(1/2)")
    text = text.replace("$98", "101").replace(" USD from", " chips from")
    hand = only_hand(text.replace("$", "").replace(" USD", ""))
    assert (hand.currency, hand.big_blind, hand.net) == ("chips", 2, NET | {"Ada": 51})


@pytest.mark.parametrize("game", ["7 Card Stud Hi-Lo", "Double Hold'em"])
def test_other_games_are_skipped(game):
    assert "not supported" in reason(OLD.replace("NL Texas Hold'em", game))


def test_a_small_pot_that_is_paid_twice_does_not_pass_for_less_rake():
    side_pot = "Cy wins $2 USD from the side pot 1 with a pair of Kings.\n"
    text = OLD.replace("$148", "$50").replace("wins $100", "wins $2")
    assert only_hand(text).net == NET
    assert "paid twice" in reason(text.replace(side_pot, side_pot * 2))


UNPRINTED = """\
***** Hand History for Game 8002 *****
NL Texas Hold'em Trny:55 Level:3 Blinds-Antes(50/100 -10) - Monday, March 09, 21:05:07 CET 2015
Table Nightly (55) Table #2 (Real Money)
Seat 1 is the button
Total number of players : 4/10
Seat 1: Ada ( 900 )
Seat 2: Di ( 900 )
Seat 3: Bo ( 900 )
Seat 4: Cy ( 900 )
Ada posts ante [10]
Bo posts ante [10]
Cy posts ante [10]
** Dealing down cards **
Ada folds
Bo folds
Cy wins 180 chips
"""


@pytest.mark.parametrize("seat", [2, 5])
def test_a_player_who_is_not_dealt_in_posts_no_unprinted_blind(seat):
    text = UNPRINTED.replace("Seat 2", f"Seat {seat}")
    assert only_hand(text).net == {"Ada": -10, "Bo": -60, "Cy": 70}
    bare = "".join(line for line in text.splitlines(True) if "posts ante" not in line)
    assert only_hand(bare.replace("180", "150")).net == {"Ada": 0, "Bo": -50, "Cy": 50}


def test_unprinted_blinds_do_not_pass_to_others_when_a_line_is_lost():
    assert_damage_is_skipped_or_harmless(UNPRINTED)
