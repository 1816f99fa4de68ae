from decimal import Decimal

import pytest

from tests.review.starslike import assert_damage_is_never_misread, edited, nets
from tests.review.support import only_hand, reason

TITLE = "Hold'em No Limit ($5/$10)"
HEAD = f"""\
Poker Hand #RC88: {TITLE} - 2026/02/03 04:05:06
Table 'Plover' 6-max Seat #1 is the button
Seat 1: Hero ($1,200.5 in chips)
Seat 2: b0b ($600 in chips)
Seat 3: ca7 ($800 in chips)
b0b: posts small blind $5
ca7: posts big blind $10
*** HOLE CARDS ***
Dealt to Hero [As Ks]
Dealt to b0b
Dealt to ca7
"""
STEAL = f"""{HEAD}\
Hero: raises $40 to $50
b0b: folds
ca7: folds
Uncalled bet ($40) returned to Hero
*** SHOWDOWN ***
Hero collected $25 from pot
*** SUMMARY ***
Total pot $25
"""
ALL_IN = f"""{HEAD}\
Hero: raises $20 to $30
b0b: raises $570 to $600 and is all-in
ca7: folds
Hero: calls $570
b0b: shows [Qh Qd]
*** FLOP *** [Kd 7c 6h]
*** TURN *** [Kd 7c 6h] [9s]
*** RIVER *** [Kd 7c 6h 9s] [3d]
*** SHOWDOWN ***
Hero collected $1,190 from pot
*** SUMMARY ***
Total pot $1,210 | Rake $8 | Jackpot $6 | Bingo $3 | Fortune $2 | Tax $1
Board [Kd 7c 6h 9s 3d]
Seat 1: Hero (button) showed [As Ks] and won ($1,190) with Kings
Seat 2: b0b (small blind) showed [Qh Qd] and lost with Queens
"""
NET = nets(Hero=590, b0b=-600, ca7=-10)
CASH_OUTS = edited(
    ALL_IN,
    *("*** TURN", "Hero: Chooses to EV Cashout\n*** TURN"),
    *("*** SHOW", "Hero: Pays Cashout Risk ($115.2)\nb0b: Receives Cashout ($103)\n*** SHOW"),
    *("with Kings", "with Kings, Cashout Risk ($115.2)"),
    *("with Queens", "with Queens, EV Cashout ($103)"),
)


def test_a_whole_hand():
    hand = only_hand(ALL_IN)
    assert (hand.site, hand.id, hand.game, hand.hero) == ("ggpoker", "RC88", "holdem", "Hero")
    assert (hand.currency, hand.tournament, hand.big_blind, hand.rake) == ("USD", False, 10, 20)
    assert (hand.time, hand.board, hand.net) == ("2026-02-03 04:05:06", "Kd7c6h9s3d", NET)
    assert hand.cards == {"Hero": "AsKs", "b0b": "QhQd"}


@pytest.mark.parametrize(
    ("title", "game", "unit"),
    [
        ("PLO (¥5/¥10)", "omaha", "CNY"),
        ("PLO-6 ($5/$10)", "omaha6", "USD"),
        ("ShortDeck No Limit ($10)", "shortdeck", "USD"),
        ("Tournament #4, Omaha Eve ($2) Hold'em No Limit  - Level3(5/10(1))", "holdem", "chips"),
        ("Tournament #4, Not Hold'em #7: $9 Omaha (NL postflop) - Level3 (5/10)", "omaha", "chips"),
        ("Tournament #4, Fives PLO-5 - Level3(5/10)", "omaha5", "chips"),
    ],
)
def test_headers(title, game, unit):
    hand = only_hand(edited(STEAL, TITLE, title))
    assert (hand.game, hand.currency, hand.big_blind) == (game, unit, 10)
    assert hand.tournament == (unit == "chips")


def test_cash_outs_are_settled_beside_the_pot():
    assert only_hand(CASH_OUTS).net == nets(Hero="474.8", b0b=-497, ca7=-10)


def test_insurance():
    offer = "Hero: get an all-in insurance (premium ($0/$7/$0) for ($0/$70/$0))"
    paid = "Hero: pay premium of all-in insurance ($7)"
    text = edited(ALL_IN, "*** RIVER", f"{offer}\n*** RIVER", "*** SHOW", f"{paid}\n*** SHOW")
    assert only_hand(text).net == NET | {"Hero": Decimal(583)}
    assert "cannot read" in reason(edited(text, "pay premium of", "is refunded"))


def test_each_straddle_is_a_total():
    straddles = "Hero: straddle $20\nHero: straddle $40\n*** HOLE"
    text = edited(STEAL, "*** HOLE", straddles, "Hero: raises $40 to $50\n", "", "($40)", "($30)")
    assert only_hand(text).net == nets(Hero=15, b0b=-5, ca7=-10)


def test_a_missed_blind_is_dead():
    text = edited(STEAL, "*** HOLE", "Hero: posts missed blind $5\n*** HOLE", "$25", "$30")
    assert only_hand(text).net == nets(Hero=15, b0b=-5, ca7=-10)


def test_a_cash_drop_is_the_houses_money():
    text = edited(STEAL, "b0b: posts", "Cash Drop to Pot : total $100\nb0b: posts", "$25", "$125")
    assert only_hand(text).net == nets(Hero=115, b0b=-5, ca7=-10)


def test_bet_and_muck():
    play = "ca7: calls $40\n*** FLOP *** [Kd 7c 6h]\nca7: Bet & Muck $10\nHero: calls $10\n"
    text = edited(
        STEAL,
        *("ca7: folds\nUncalled bet ($40) returned to Hero", f"{play}ca7: Bet & Muck folds"),
        *("$25", "$125"),
    )
    assert only_hand(text).net == nets(Hero=65, b0b=-5, ca7=-60)


def test_three_runs_and_a_flop_printed_again_in_another_order():
    rivers = "*** SECOND RIVER *** [7c Kd 6h 9s] [Qs]\n*** THIRD RIVER *** [7c Kd 6h 9s] [2s]\n"
    text = edited(
        ALL_IN,
        *("*** RIVER *** [Kd 7c", "*** FIRST RIVER *** [7c Kd"),
        *("*** SHOWDOWN", f"{rivers}*** FIRST SHOWDOWN"),
        *("$1,190 from pot", "$793.34 from pot\nb0b collected $396.66 from pot"),
        *("Board [Kd 7c 6h 9s 3d]", "FIRST Board [7c Kd 6h 9s 3d]\nSECOND Board [Qs]"),
    )
    hand = only_hand(text)
    assert (hand.board, hand.net) == ("Kd7c6h9s3d", nets(Hero="193.34", b0b="-203.34", ca7=-10))
    assert "Run 3 times" in hand.note
    assert hand.boards == ("Kd7c6h9s3d", "Kd7c6h9sQs", "Kd7c6h9s2s")


@pytest.mark.slow
@pytest.mark.parametrize("text", [STEAL, CASH_OUTS], ids=len)
def test_damage(text):
    assert_damage_is_never_misread(text)


def test_a_tax_may_be_outside_the_pot():
    hand = only_hand(ALL_IN.replace("$1,190", "$1,191"))
    assert (hand.net, hand.rake) == (NET | {"Hero": 591}, 19)
    assert "does not balance" in reason(ALL_IN.replace("$1,190", "$1,192"))


def test_all_in_or_fold_may_print_no_flop():
    flop = "*** FLOP *** [Kd 7c 6h]\n"
    hand = only_hand(edited(ALL_IN, flop, ""))
    assert (hand.net, hand.board) == (NET, "Kd7c6h9s3d")
    assert hand.all_in_ev == only_hand(ALL_IN).all_in_ev


@pytest.mark.parametrize(
    ("play", "won"),
    [("b0b: checks\nHero: checks\n", "50"), ("b0b: bets $9\nHero: calls $9\n", "68")],
)
def test_play_on_a_street_whose_line_is_lost_is_skipped(play, won):
    text = edited(
        ALL_IN,
        *("raises $570 to $600 and is all-in", "calls $25", "Hero: calls $570\n", ""),
        *("*** TURN", f"{play}*** TURN", "1,190", won),
    )
    assert only_hand(text).net["ca7"] == -10
    assert "acts twice" in reason(edited(text, "*** FLOP *** [Kd 7c 6h]\n", ""))


def test_a_cash_hand_that_hides_its_rake_gives_no_net():
    hidden = edited(STEAL, "2026/", "2020/")
    assert "hid its rake" in reason(hidden)
    assert only_hand(edited(ALL_IN, "2026/", "2020/")).net == NET
    tournament = edited(hidden, TITLE, "Tournament #4, Daily Hold'em No Limit - Level3(5/10)")
    assert only_hand(tournament.replace("$", "")).net == nets(Hero=15, b0b=-5, ca7=-10)
