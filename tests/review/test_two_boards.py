"""Bomb pots and other hands that are played on two boards at once."""

from urllib.parse import parse_qs

import pytest

from equity import calculate
from equity.review.report.spots import Spots
from tests import naive
from tests.histories import test_pokernow as pokernow
from tests.review.starslike import edited, nets
from tests.review.support import only_hand, review_text

# Cat is all-in on the flop, and the others on the turn.
BOMB_POT = """\
Poker Hand #HD41: PLO ($1/$2) - 2026/03/01 20:40:00
Table 'Vega' 6-max Seat #3 is the button
Seat 1: Bob ($100 in chips)
Seat 2: Cat ($30 in chips)
Seat 3: Hero ($70 in chips)
Bob: posts the ante $10
Cat: posts the ante $10
Hero: posts the ante $10
*** HOLE CARDS ***
Dealt to Hero [Ah Qh Jd Tc]
*** FIRST FLOP *** [Kh 7h 2s]
*** SECOND FLOP *** [9d 8d 3c]
Bob: bets $20
Cat: calls $20 and is all-in
Hero: calls $20
*** FIRST TURN *** [Kh 7h 2s] [4c]
*** SECOND TURN *** [9d 8d 3c] [2h]
Bob: bets $40
Hero: calls $40 and is all-in
*** FIRST RIVER *** [Kh 7h 2s 4c] [6h]
*** SECOND RIVER *** [9d 8d 3c 2h] [4s]
*** SHOWDOWN ***
Bob: shows [Ks Kd 5c 5d]
Cat: shows [9s 9c 6c 6s]
Hero: shows [Ah Qh Jd Tc]
Hero collected $85 from pot
Bob collected $40 from pot
Cat collected $45 from pot
*** SUMMARY ***
Total pot $170 | Rake $0
"""
HERO, BOB, CAT = "AhQhJdTc", "KsKd5c5d", "9s9c6c6s"
FLOPS, TURNS = "Kh7h2s/9d8d3c", "Kh7h2s4c/9d8d3c2h"


def by_the_rules(*hands, dead=""):
    """Over every pair of rivers."""
    boards = [naive.split(board) for board in TURNS.split("/")]
    gone = naive.split("".join(hands) + dead + TURNS.replace("/", ""))
    deck, holes = [card for card in naive.deck() if card not in gone], [*map(naive.split, hands)]
    first, second = (
        {card: naive.showdown(holes, [*board, card], "omaha") for card in deck} for board in boards
    )
    rivers = [(first[one], second[other]) for one in deck for other in deck if one != other]
    return [
        float(sum(one[seat][0] + other[seat][0] for one, other in rivers) / 2 / len(rivers))
        for seat in range(len(hands))
    ]


def test_each_board_pays_half_of_each_pot():
    hand = only_hand(BOMB_POT)
    main, side = by_the_rules(HERO, BOB, CAT), by_the_rules(HERO, BOB, dead=CAT)
    due = [90 * main[0] + 80 * side[0] - 70, 90 * main[1] + 80 * side[1] - 70, 90 * main[2] - 30]
    found = [float(hand.all_in_ev[name]) for name in ("Hero", "Bob", "Cat")]
    assert (hand.all_in_street, found) == ("turn", pytest.approx(due, abs=0.005))
    assert hand.decisions[-1].hindsight_equity == pytest.approx((due[0] + 70) / 170)
    assert (hand.net, hand.position) == (nets(Hero=15, Bob=-30, Cat=15), "BTN")


def test_streets_ranges_and_links_have_both_boards():
    review = review_text(BOMB_POT, range="KK,99")
    (hand,) = review.hands
    due = calculate([BOB, CAT, HERO], board=FLOPS, game="omaha").players
    assert list(hand.streets[1].equity.values()) == pytest.approx([one.equity for one in due])
    assert hand.streets[3].equity == {"Bob": 0, "Cat": 0.5, "Hero": 0.5}
    keys = parse_qs(Spots(review).address(0, 0, "range"))
    due = calculate(keys["p"], board=FLOPS, game="omaha", seed=1, target_error=0.001).players[0]
    assert (keys["board"], len(keys["p"])) == ([FLOPS], 3)
    assert hand.decisions[0].range_equity == pytest.approx(due.equity, abs=0.006)


def test_a_range_cannot_narrow_on_two_boards():
    review = review_text(BOMB_POT, range="random then flop pair+")
    assert [one.range_equity for one in review.hands[0].decisions] == [None, None]
    assert "there are two" in review.warnings[0]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Cat collected", "Bob collected", "the winner that the site prints"),
        ("[4s]", "[Ks]", "not two whole ones"),
        ("*** SECOND RIVER *** [9d 8d 3c 2h] [4s]\n", "", "not two whole ones"),
        ("*** SHOWDOWN", "*** THIRD FLOP *** [As Ac Ad]\n*** SHOWDOWN", "not two whole ones"),
    ],
)
def test_not_priced(old, new, words):
    hand = only_hand(edited(BOMB_POT, old, new))
    assert (words in hand.note, hand.all_in_ev, hand.decisions[0].equity) == (True, None, None)


def test_split_holdem_has_two_boards_even_if_nobody_can_bet_on_them():
    hand = only_hand("""\
PokerStars Hand #42:  Split Hold'em No Limit ($1/$2 USD) - 2026/03/01 20:40:00 ET
Seat 1: Ann ($20 in chips)
Seat 2: Bob ($20 in chips)
Ann: posts small blind $1
Bob: posts big blind $2
Ann: raises $18 to $20 and is all-in
Bob: calls $18 and is all-in
*** FIRST FLOP *** [Kh 7h 2s]
*** SECOND FLOP *** [9d 8d 3c]
*** FIRST TURN *** [Kh 7h 2s] [4c]
*** SECOND TURN *** [9d 8d 3c] [2h]
*** FIRST RIVER *** [Kh 7h 2s 4c] [6h]
*** SECOND RIVER *** [9d 8d 3c 2h] [4s]
Ann: shows [Ah Qh]
Bob: shows [Js Jc]
Ann collected $20 from pot
Bob collected $20 from pot
*** SUMMARY ***
Total pot $40 | Rake $0
""")
    due = [calculate(["AhQh", "JsJc"], board=board).players[0].equity for board in ("", FLOPS)]
    assert [street.equity["Ann"] for street in hand.streets[:2]] == pytest.approx(due)
    assert float(hand.all_in_ev["Ann"]) == pytest.approx(40 * due[0] - 20, abs=0.005)


def test_pokernow():
    play = """{bo} posts a bet of 10 (bomb pot bet)
{cy} calls 10 (bomb pot bet)
{al} calls 10 (bomb pot bet)
Flop:  [K♥, 7♥, 2♠]
Flop (second board):  [9♦, 8♦, 3♣]
{bo} bets 90 and go all in
{cy} folds
{al} calls 90 and go all in
{bo} shows a J♠, J♣.
{al} shows a A♥, Q♥.
Turn: K♥, 7♥, 2♠ [4♣]
Turn (second board): 9♦, 8♦, 3♣ [2♥]
River: K♥, 7♥, 2♠, 4♣ [6♥]
River (second board): 9♦, 8♦, 3♣, 2♥ [4♠]
{al} collected 105 from pot with Flush, Ah High (combination: A♥, K♥, Q♥, 7♥, 6♥)
{bo} collected 105 from pot with Pair, J's on the second board  (combination: J♠, J♣, 9♦, 8♦, 4♠)"""
    (hand,) = pokernow.read(play)
    due = calculate(["AhQh", "JsJc"], board=FLOPS).players[0].equity
    assert float(hand.all_in_ev[pokernow.AL]) == pytest.approx(210 * due - 100, abs=0.005)
