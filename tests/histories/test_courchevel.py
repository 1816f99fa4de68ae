"""Courchevel, whose first flop card comes before the betting."""

from urllib.parse import parse_qs

import pytest

from equity import calculate
from equity.review.report.spots import Spots
from tests.review.scripted import in_tournament
from tests.review.starslike import edited, nets
from tests.review.support import only_hand, reason, review_text

TOP = """\
PokerStars Hand #51:  Courchevel Pot Limit ($1/$2 USD) - 2026/03/01 20:40:00 ET
Table 'Vega' 3-max Seat #3 is the button
Seat 1: Ann ($50 in chips)
Seat 2: Bob ($6 in chips)
Seat 3: Cat ($20 in chips)
Ann: posts small blind $1
Bob: posts big blind $2
*** HOLE CARDS ***
Dealt to Bob [As Ad 4s 3c Qh]
*** PRE-FLOP *** [7h]
Cat: folds
Ann: raises $4 to $6
"""
ALL_IN = f"""{TOP}\
Bob: calls $4 and is all-in
*** FLOP *** [7h Kd 9s]
*** TURN *** [7h Kd 9s] [Js]
*** RIVER *** [7h Kd 9s Js] [2c]
*** SHOW DOWN ***
Ann: shows [7d 7c Jh 6h 5s] (three of a kind, Sevens)
Bob: shows [As Ad 4s 3c Qh] (a pair of Aces)
Ann collected $12 from pot
*** SUMMARY ***
Total pot $12 | Rake $0
Board [7h Kd 9s Js 2c]
"""
FOLDED = f"""{TOP}\
Bob: folds
Uncalled bet ($4) returned to Ann
Ann collected $4 from pot
*** SUMMARY ***
Total pot $4 | Rake $0
"""
HANDS = ["AsAd4s3cQh", "7d7cJh6h5s"]


@pytest.mark.parametrize(("title", "game"), [("", "courchevel"), (" Hi/Lo", "courchevel-hilo")])
def test_an_all_in_before_the_flop_knows_the_first_card(title, game):
    hand = only_hand(edited(ALL_IN, "Courchevel", f"Courchevel{title}"))
    due = calculate(HANDS, board="7h", game=game, method="exact").players[0].equity
    assert (hand.game, hand.board, hand.net) == (game, "7hKd9sJs2c", nets(Ann=6, Bob=-6, Cat=0))
    assert hand.decisions[0].hindsight_equity == pytest.approx(due)
    assert float(hand.all_in_ev["Bob"]) == pytest.approx(12 * due - 6, abs=0.005)


def test_a_hand_that_ends_before_the_flop():
    review = review_text(FOLDED + "Board [7h]\n", range="77 then flop pair+")
    (hand,) = review.hands
    assert (hand.board, hand.boards, len(hand.streets)) == ("", ("7h",), 1)
    keys = parse_qs(Spots(review).address(0, 0, "range"))
    due = calculate(keys["p"], board="7h", game="courchevel", seed=1, target_error=0.001)
    assert keys["board"] == ["7h"]
    assert hand.decisions[0].range_equity == pytest.approx(due.players[0].equity, abs=0.006)


def test_a_second_run_shares_the_first_card():
    again = "*** SECOND FLOP *** [7h 8d 8s]\n*** SECOND RIVER *** [7h 8d 8s Tc] [Td]\n"
    hand = only_hand(edited(ALL_IN, "*** SHOW", f"{again}*** SHOW"))
    assert hand.boards == ("7hKd9sJs2c", "7h8d8sTcTd")


@pytest.mark.parametrize("title", ["Courchevel", "Courchevel Hi/Lo"])
def test_prizes_that_are_nearly_like_chips_give_the_ev_in_chips(title):
    header = f"Tournament #77, $9+$1 USD {title} Pot Limit - Level I (1/2)"
    text = in_tournament(ALL_IN).replace(" Courchevel Pot Limit (1/2 USD)", header)
    hand = only_hand(text, prizes=[76, 1e-6])
    due = float(hand.all_in_ev["Bob"])
    assert hand.prize_money.all_in_ev["Bob"] == pytest.approx(due, abs=0.005)


def test_the_first_card_must_be_given_and_be_in_the_flop():
    assert "board has 0 cards" in reason(edited(FOLDED, "*** PRE-FLOP *** [7h]\n", ""))
    assert "does not follow" in reason(edited(ALL_IN, "*** [7h]", "*** [8h]"))
    assert "no card is turned up" in reason(edited(ALL_IN, "*** PRE-FLOP *** [7h]\n", ""))
