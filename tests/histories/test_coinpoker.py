"""Made-up hands in CoinPoker's two grammars."""

from decimal import Decimal

import pytest

from tests.review.starslike import assert_damage_is_never_misread, edited, nets
from tests.review.support import only_hand, reason, review_text

OLD = """\
CoinPoker Hand #31: Hold'em No Limit (0.50/1.00 ) 2025/03/04 05:06:07 GMT
Table 'NL ₮100 I' 7-max Seat #1 is the button
Seat 1: ann (100.00 in chips)
Seat 2: bob (40.00 in chips)
Seat 3: cat (80.00 in chips)
Seat 4: dee (80.00 in chips) out of hand
bob: posts small blind 0.50
dee: didn't post big blind
cat: posts big blind 1.00
ann: posts small blind (dead) 0.50
*** HOLE CARDS ***
Dealt to ann [As Ks]
ann activated time-bank (30 seconds)
ann: raises 2.00 to 3.00
bob: raises 39.50 and is all-in
cat: folds
ann: folds
bob collected 44.50 from pot
*** SUMMARY ***
Total pot 44.50 | Rake 0.00
Board [ ]
Game ended: 2025/03/04 05:06:40 GMT
Seat 4: dee folded before Flop (didn't bet)
"""
TITLE = "NLH (₮0.50/₮1)"
HEAD = f"""\
CoinPoker Hand #32: {TITLE} 2026/03/04 05:06:07 CEST
Table '7' 6-max Seat #1 is the button
Seat 2: b0b (₮40 in chips)
Seat 1: Hero (₮100 in chips)
Seat 3: ca7 (₮80 in chips)
b0b: posts small blind ₮0.50
ca7: posts big blind ₮1
*** HOLE CARDS ***
Dealt to b0b
Dealt to Hero [As Ks]
"""
NEW = f"""{HEAD}\
Hero: ALLIN ₮100
b0b: ALLIN ₮39.50
ca7: folds
Hero: RETURN ₮60
*** FLOP *** [Kd 7c 2h]
*** TURN *** [Kd 7c 2h] [9s]
*** RIVER *** [Kd 7c 2h 9s] [3d]
*** SHOWDOWN ***
Hero: shows [As Ks] (One Pair)
Hero collected ₮78.90 from pot
b0b: shows [Qh Qd] (One Pair)
*** SUMMARY ***
Total pot ₮81 | Rake ₮2 | Splash Fee ₮0.10
Hand was run once
Board [ Kd 7c 2h 9s 3d ]
"""
SPLASH = edited(NEW, "b0b: posts", "MEGA SPLASH dropped ₮5\nb0b: posts", "pot ₮81", "pot ₮86")
BOMB_POT = """\
CoinPoker Hand #33: PLO 4 BombPot (₮0.50/₮1/₮4) 2026/03/04 05:06:07 CEST
Table '7' 6-max Seat #1 is the button
Seat 1: Hero (₮4 in chips)
Seat 2: b0b (₮40 in chips)
Hero: posts ante ₮4 ALLIN
b0b: posts ante ₮4
*** HOLE CARDS ***
Dealt to Hero [As Ks 5h 4h]
*** FIRST FLOP *** [Kd 7c 2h]
*** SECOND FLOP *** [Qs 8c 3c]
*** FIRST TURN *** [Kd 7c 2h] [9s]
*** SECOND TURN *** [Qs 8c 3c] [Jh]
*** FIRST RIVER *** [Kd 7c 2h 9s] [Kc]
*** SECOND RIVER *** [Qs 8c 3c Jh] [8d]
*** FIRST SHOWDOWN ***
Hero collected ₮4 from pot
*** SECOND SHOWDOWN ***
b0b: shows [Qh Qd 6d 6c] (Full House)
b0b collected ₮4 from pot
*** SUMMARY ***
Total pot ₮8 | Rake ₮0
Hand was run with two boards
"""
TOURNAMENT = """\
CoinPoker Hand #34: NLH (500/1,000/125) 2026/03/04 05:06:07 CEST
Tournament '₮5.50 PKO' '909' 7-max Seat #1 is the button
Seat 1: Hero (9,000.50 in chips)
Seat 2: b0b (100.25 in chips)
Seat 3: ca7 (7,000 in chips)
Hero: posts ante 125
b0b: posts ante 100.25 ALLIN
ca7: posts ante 125
b0b: posts small blind 500
ca7: posts big blind 1,000
*** HOLE CARDS ***
Dealt to Hero [As Ks]
Hero: raises 1,000 to 2,000
ca7: folds
Hero: RETURN 1,000
*** FLOP *** [Kd 7c 2h]
*** TURN *** [Kd 7c 2h] [9s]
*** RIVER *** [Kd 7c 2h 9s] [3d]
*** SHOWDOWN ***
b0b: shows [7h 7d] (Three Of A Kind)
b0b collected 300.75 from pot
Hero collected 2,049.50 from pot
*** SUMMARY ***
Total pot 2,350.25
"""


def test_the_old_grammar_keeps_a_bet_before_the_flop_in_the_pot():
    hand = only_hand(OLD)
    assert (hand.site, hand.id, hand.hero, hand.currency) == ("coinpoker", "31", "ann", "USDT")
    assert (hand.time, hand.big_blind) == ("2025-03-04 05:06:07", 1)
    assert hand.net == nets(ann="-3.50", bob="4.50", cat=-1)


def test_an_old_tournament_may_have_any_name():
    title = (
        "Tournament #88, ₮1 Omaha Fans, 5 Card Seats (GTD) Hold'em No Limit (0.50/1 ante 0 play)"
    )
    hand = only_hand(edited(OLD, "Hold'em No Limit (0.50/1.00 )", title))
    assert (hand.game, hand.tournament_id, hand.currency) == ("holdem", "88", "chips")


def test_the_new_grammar():
    hand = only_hand(NEW)
    assert (hand.net, hand.rake) == (nets(Hero="38.90", b0b=-40, ca7=-1), Decimal("2.10"))
    assert (hand.all_in_street, hand.position, hand.settled.table.limit) == ("preflop", "BTN", "no")


@pytest.mark.parametrize("stakes", ["₮0.50/₮1", "1 USDT", "NL100"])
def test_its_stakes_can_be_asked_for(stakes):
    assert review_text(NEW).filtered(stakes=stakes).hands


@pytest.mark.parametrize(
    ("title", "game"),
    [
        ("PLO 5 (₮0.50/₮1)", "omaha5"),
        ("PLO 6 (₮0.50/₮1/₮0.10)", "omaha6"),
        ("5 Card Omaha Pot Limit (0.50/1.00 )", "omaha5"),
        ("Hold'em No Limit (₮0.50/₮1.00 - Ante ₮0.10 CPCC) -", "holdem"),
    ],
)
def test_games(title, game):
    assert only_hand(edited(NEW, TITLE, title)).game == game


def test_an_automatic_big_blind_is_left_out_of_its_players_raise():
    play = "Hero: AUTOBB ₮1\nHero: raises ₮1 to ₮2\nb0b: calls ₮2.50\nca7: folds\n"
    play += "*** FLOP *** [Kd 7c 2h]\nb0b: folds\nHero collected ₮7 from pot\n"
    hand = only_hand(f"{HEAD}{play}*** SUMMARY ***\nTotal pot ₮7 | Rake ₮0\n")
    assert hand.net == nets(Hero=4, b0b=-3, ca7=-1)


def test_a_splash_goes_to_the_winner():
    assert only_hand(SPLASH).net == nets(Hero="43.90", b0b=-40, ca7=-1)


def test_a_splash_is_shared_as_the_main_pot_is():
    chop = "Hero collected ₮39.45 from pot\nb0b collected ₮39.45"
    text = edited(SPLASH, "Hero collected ₮78.90", chop, "Qh Qd", "Ah Kh")
    assert only_hand(text).net == nets(Hero="1.95", b0b="1.95", ca7=-1)
    side_pot = edited(
        SPLASH,
        *(
            "ca7: folds",
            "ca7: ALLIN ₮79",
            "RETURN ₮60",
            "RETURN ₮20",
            "Qh Qd",
            "7h 7d",
            "pot ₮86",
            "pot ₮205",
        ),
        *("Hero collected ₮78.90", "b0b collected ₮117.90 from pot\nHero collected ₮80"),
    )
    assert only_hand(side_pot).net == nets(Hero=0, b0b="82.90", ca7=-80)
    lines = side_pot.split("\n")
    at = lines.index("Hero collected ₮80 from pot")
    lines[at - 1 : at + 1] = lines[at], lines[at - 1]
    assert only_hand("\n".join(lines)).net == only_hand(side_pot).net


def test_a_cash_out_counts_once():
    line = "b0b cashed out the hand for ₮40 | Cash Out Fee ₮0.40\n"
    text = edited(NEW, "*** SUMMARY", f"{line * 2}*** SUMMARY")
    text += "Seat 2: b0b showed [Qh Qd] and cashed out for ₮40 | Cash Out Fee ₮0.40\n"
    text += "Seat 1: Hero showed [As Ks] and won (₮78.90) with One Pair\n"
    assert only_hand(text).net == nets(Hero="38.90", b0b=0, ca7=-1)
    for old, new in (line, ""), ("hand for ₮40", "hand for ₮4"), ("collected ₮78", "collected ₮7"):
        assert review_text(edited(text, old, new)).hands == []


@pytest.mark.parametrize("amount", ["₮2", "₮1.50"])
def test_the_small_blind_straddles(amount):
    play = f"b0b: STRADDLE {amount}\nHero: folds\nca7: folds\nb0b: RETURN ₮1\n"
    text = f"{HEAD}{play}b0b collected ₮2 from pot\n*** SUMMARY ***\nTotal pot ₮2 | Rake ₮0\n"
    assert only_hand(text).net == nets(Hero=0, b0b=1, ca7=-1)


def test_a_pot_that_is_paid_short_is_skipped():
    assert "does not balance" in reason(edited(NEW, "₮78.90", "₮70"))


def test_a_bomb_pot_is_priced_on_two_boards_even_with_no_betting():
    hand = only_hand(BOMB_POT)
    assert (hand.game, hand.boards) == ("omaha", ("Kd7c2h9sKc", "Qs8c3cJh8d"))
    assert "two boards at once" in hand.note
    assert hand.streets[-1].equity == {"Hero": 0.5, "b0b": 0.5}


def test_a_player_who_is_all_in_on_the_ante_posts_no_blind():
    hand = only_hand(TOURNAMENT)
    assert hand.net == nets(Hero="924.50", b0b="200.50", ca7=-1125)
    assert (
        hand.tournament_id,
        hand.settled.table.seats,
        hand.settled.table.knockout,
        hand.position,
    ) == (
        "909",
        7,
        True,
        "BTN",
    )


def test_a_cancelled_hand():
    text = edited(OLD, "bob collected 44.50 from pot", "*** HAND CANCELLED ***")
    assert reason(text) == "the hand was cancelled"


@pytest.mark.slow
@pytest.mark.parametrize("text", [OLD, SPLASH, TOURNAMENT], ids=["old", "new", "tournament"])
def test_damage(text):
    assert_damage_is_never_misread(text)
