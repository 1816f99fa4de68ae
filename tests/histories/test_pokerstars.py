from decimal import Decimal

import pytest

from tests.review.starslike import assert_damage_is_never_misread, edited, nets
from tests.review.support import only_hand, reason, review_text

TITLE = "Hold'em No Limit ($1/$2 USD)"
HEAD = f"""\
PokerStars Hand #71:  {TITLE} - 2026/02/03 14:05:06 CET [2026/02/03 8:05:06 ET]
Table 'Heron' 6-max Seat #1 is the button
Seat 1: Ann ($100 in chips)
Seat 2: Bob ($60 in chips)
Seat 3: Cat ($80 in chips)
Bob: posts small blind $1
Cat: posts big blind $2
*** HOLE CARDS ***
Dealt to Ann [As Ks]
"""
STEAL = f"""{HEAD}\
Ann: raises $4 to $6
Bob: folds
Cat: folds
Uncalled bet ($4) returned to Ann
Ann collected $5 from pot
*** SUMMARY ***
Total pot $5 | Rake $0
Seat 1: Ann (button) collected ($5)
"""
ALL_IN = f"""{HEAD}\
Ann: raises $4 to $6
Bob: raises $54 to $60 and is all-in
Cat: folds
Ann: calls $54
*** FLOP *** [Kd 7c 2h]
*** TURN *** [Kd 7c 2h] [9s]
*** RIVER *** [Kd 7c 2h 9s] [3d]
*** SHOW DOWN ***
Ann: shows [As Ks] (a pair of Kings)
Bob: mucks hand
Ann collected $119.50 from pot
*** SUMMARY ***
Total pot $122 | Rake $2.50
Board [Kd 7c 2h 9s 3d]
Seat 1: Ann (button) showed [As Ks] and won ($119.50) with a pair of Kings
Seat 2: Bob (small blind) mucked [Qh Qd]
Seat 3: Cat (big blind) folded before Flop
"""
NET = nets(Ann="59.50", Bob=-60, Cat=-2)
LOSER_CASHES_OUT = edited(
    ALL_IN,
    *("*** SUMMARY", "Bob cashed out the hand for $66.33 | Cash Out Fee $0.67\n*** SUMMARY"),
    *("mucked [Qh Qd]", "showed [Qh Qd] and lost with a pair of Queens (cashed out)"),
)
WINNER_CASHES_OUT = edited(
    ALL_IN,
    *("collected $119.50 from pot", "cashed out the hand for $51.48 | Cash Out Fee $0.52"),
    *("with a pair of Kings", "with a pair of Kings (pot not awarded as player cashed out)"),
)


def test_a_whole_hand():
    hand = only_hand(ALL_IN)
    assert (hand.site, hand.id, hand.game, hand.hero) == ("pokerstars", "71", "holdem", "Ann")
    assert (hand.currency, hand.tournament, hand.big_blind) == ("USD", False, 2)
    assert (hand.time, hand.board, hand.net) == ("2026-02-03 08:05:06", "Kd7c2h9s3d", NET)
    assert hand.cards == {"Ann": "AsKs", "Bob": "QhQd"}


@pytest.mark.parametrize(
    ("title", "game", "unit", "tournament"),
    [
        ("Omaha Hi/Lo Pot Limit (€1/€2 EUR)", "omaha-hilo", "EUR", False),
        ("5 Card Omaha Pot Limit ($1/$2 CAD)", "omaha5", "CAD", False),
        ("6 Card Omaha Pot Limit (£1/£2)", "omaha6", "GBP", False),
        ("6+ Hold'em No Limit (Button Blind\xa0$2 - Ante\xa0$2  USD)", "shortdeck", "USD", False),
        ("HORSE (Hold'em Limit, $2/$4 USD)", "holdem", "USD", False),
        ("{Club (5/10)}  Hold'em No Limit (1/2)", "holdem", "chips", False),
        (
            "Tournament #9, $3 USD 5 Card Omaha Pot Limit - Level I (1/2)",
            "omaha5",
            "chips",
            True,
        ),
        ("Tournament #9, 50 SC Hold'em Limit - Level I (2/4)", "holdem", "chips", True),
        ("Tournament #9, 6+ Hold'em No Limit - Level I (1/2)", "shortdeck", "chips", True),
        ("Zoom Tournament #9, 5FPP Mix (Omaha Pot Limit) - Level I (1/2)", "omaha", "chips", True),
    ],
)
def test_headers(title, game, unit, tournament):
    hand = only_hand(edited(STEAL, TITLE, title))
    assert (hand.game, hand.currency, hand.tournament) == (game, unit, tournament)
    assert hand.big_blind == 2


@pytest.mark.parametrize("start", ["Game", "Zoom Hand", "Home Game Hand"])
def test_kinds_of_table(start):
    assert only_hand(edited(ALL_IN, "PokerStars Hand", f"PokerStars {start}")).net == NET


@pytest.mark.parametrize(
    ("title", "why"),
    [
        ("8-Game (Triple Draw 2-7 Lowball Limit)", "draw games"),
        ("Fusion Pot Limit", "'Fusion' is not supported"),
        ("Swap Hold'em No Limit", "is not supported"),
    ],
)
def test_other_games_are_skipped(title, why):
    assert why in reason(edited(STEAL, "Hold'em No Limit", title))


def test_rupees():
    hand = only_hand(edited(ALL_IN, "$", "Rs. ", "USD", "INR"))
    assert (hand.currency, hand.net) == ("INR", NET)


@pytest.mark.parametrize(
    "name", ["Ann: folds", "Ann 2", "x ($5 in chips)", "[Ah Ad]", 'a said, "b"', "Dealt to", "9"]
)
def test_odd_names(name):
    hand = only_hand(edited(ALL_IN, "Bob", name))
    assert hand.net == {"Ann": NET["Ann"], name: -60, "Cat": -2}
    assert hand.cards[name] == "QhQd"


def test_chatter_is_ignored():
    chatter = """\
Bob said, "Cat: calls $58"
Rail9 [observer] said, "Ann collected $5 from pot"
Dan7 joins the table at seat #5
Cat has timed out while disconnected
Cat re-buys and receives 1500 chips for $3.00
Ann wins the $1.25 bounty for eliminating Bob
Bob finished the tournament in 4th place and received $9.10.
"""
    assert only_hand(edited(ALL_IN, "Cat: folds\n", f"{chatter}Cat: folds\n")).net == NET


def test_an_unknown_line_with_an_amount_is_quoted():
    assert "'Cat: tips $1'" in reason(edited(ALL_IN, "Cat: folds", "Cat: tips $1\nCat: folds"))


@pytest.mark.parametrize(
    ("post", "pot"), [("small & big blinds $3", 6), ("small blind $1", 6), ("straddle $4", 5)]
)
def test_extra_blinds(post, pot):
    hand = only_hand(edited(STEAL, "*** HOLE", f"Ann: posts {post}\n*** HOLE", "$5", f"${pot}"))
    assert hand.net == nets(Ann=3, Bob=-1, Cat=-2)
    assert hand.streets[0].pot == pot


def test_a_cap_is_an_all_in():
    text = edited(
        ALL_IN,
        *("$2 USD", "$2 - $60 Cap -  USD", "($60 in", "($90 in"),
        *("is all-in", "has reached the $60 cap"),
    )
    hand = only_hand(text)
    assert (hand.net, hand.all_in_ev) == (NET, only_hand(ALL_IN).all_in_ev)
    assert hand.all_in_ev is not None


def test_cash_outs():
    assert only_hand(LOSER_CASHES_OUT).net == NET | {"Bob": Decimal("6.33")}
    assert only_hand(WINNER_CASHES_OUT).net == NET | {"Ann": Decimal("-8.52")}


def test_run_twice():
    second = "*** SECOND RIVER *** [Kd 7c 2h 9s] [Qs]\n*** FIRST SHOW"
    text = edited(
        ALL_IN,
        *("*** RIVER", "*** FIRST RIVER", "*** SHOW", second, "Board", "FIRST Board"),
        *("$119.50 from pot", "$59.75 from pot\nBob collected $59.75 from pot"),
    )
    hand = only_hand(text)
    assert (hand.board, hand.net) == ("Kd7c2h9s3d", nets(Ann="-0.25", Bob="-0.25", Cat=-2))
    assert "Run 2 times" in hand.note


def test_betting_on_two_boards_is_no_second_run():
    flops = "*** FIRST FLOP *** [Kd 7c 2h]\n*** SECOND FLOP *** [4c 5c 6c]"
    text = edited(
        STEAL,
        *("Cat: folds", f"Cat: calls $4\n{flops}\nCat: checks\nAnn: bets $4\nCat: folds"),
        *("$5", "$13"),
    )
    hand = only_hand(text)
    assert hand.net == nets(Ann=7, Bob=-1, Cat=-6)
    assert "two boards" in hand.note


def test_a_card_left_out_of_a_street_comes_from_the_summary():
    text = edited(ALL_IN, "[9s]", "[]", "2h 9s] [3d]", "2h] [3d]")
    assert only_hand(text).board == "Kd7c2h9s3d"


def test_a_board_that_the_summary_contradicts():
    assert "do not match" in reason(edited(ALL_IN, "9s 3d]", "9s 4d]"))


def test_one_card_shown():
    text = edited(STEAL, "Cat: folds", "Cat: folds [9d]", "*** SUM", "Ann: shows [Ks]\n*** SUM")
    assert only_hand(text).cards == {"Ann": "AsKs", "Cat": "9d"}


def test_no_hero_where_all_cards_are_dealt_face_up():
    assert only_hand(edited(STEAL, "Ann: raises", "Dealt to Bob [2c 2d]\nAnn: raises")).hero is None


def test_an_archive_with_numbered_hands():
    review = review_text(f"****** # 1 ******\n{STEAL}\n****** # 2 ******\n{ALL_IN}")
    assert (len(review.hands), review.skipped) == (2, [])


def test_a_cancelled_hand():
    assert "cancelled" in reason(f"{HEAD}Hand cancelled\n*** SUMMARY ***\nSeat 1: Ann\n")


def test_a_hand_that_lost_its_header_is_not_dropped_in_silence():
    assert "another hand" in reason(STEAL + ALL_IN.partition("\n")[2])


@pytest.mark.slow
@pytest.mark.parametrize("text", [STEAL, ALL_IN, LOSER_CASHES_OUT, WINNER_CASHES_OUT], ids=len)
def test_damage(text):
    assert_damage_is_never_misread(text)


@pytest.mark.parametrize(
    ("brand", "site"),
    [("Betfair", "pokerstars"), ("Full Tilt", "pokerstars"), ("PokerBros", "pokerbros")],
)
def test_another_brand_in_the_header(brand, site):
    text = ALL_IN.replace("PokerStars", brand)
    review = review_text(text + text.replace("#71", "#72").strip() + text.replace("#71", "#73"))
    assert [(hand.site, hand.net) for hand in review.hands] == [(site, NET)] * 3
    assert review_text(text[:-200]).left_out_at == {site: 1}


def test_a_converter_may_leave_an_uncalled_bet_in_the_pot():
    text = edited(STEAL, "Uncalled bet ($4) returned to Ann\n", "", "$5", "$9")
    assert "does not balance" in reason(text)
    assert only_hand(text.replace("PokerStars", "PokerBros")).net == only_hand(STEAL).net
