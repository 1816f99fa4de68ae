"""Decisions, equity by street and all-in EV, on hands written for each rule."""

from decimal import Decimal

import pytest

import equity
from benchmarks.made_up import deal
from tests import naive
from tests.review.support import only_hand, review_text

# Hero is far behind Short, but far ahead of Deep for the large side pot.
SIDE_POT = """\
PokerStars Hand #7:  Hold'em No Limit ($1/$2 USD) - 2026/03/01 20:40:00 ET
Table 'Test' 6-max Seat #4 is the button
Seat 1: Short ($12 in chips)
Seat 2: Deep ($300 in chips)
Seat 3: Hero ($102 in chips)
Seat 4: Quitter ($50 in chips)
Short: posts small blind $1
Deep: posts big blind $2
*** HOLE CARDS ***
Dealt to Hero [Kh Qh]
Hero: calls $2
Quitter: calls $2
Short: calls $1
Deep: checks
*** FLOP *** [Kc 7d 2s]
Short: bets $10 and is all-in
Deep: raises $288 to $298 and is all-in
Hero: calls $100 and is all-in
Quitter: folds [Qs Qd]
Uncalled bet ($198) returned to Deep
*** TURN *** [Kc 7d 2s] [3h]
*** RIVER *** [Kc 7d 2s 3h] [9c]
*** SHOW DOWN ***
Deep: shows [Jc Js]
Hero: shows [Kh Qh]
Hero collected $180 from side pot
Short: shows [7c 7s]
Short collected $35 from main pot
*** SUMMARY ***
Total pot $218 Main pot $35. Side pot $180. | Rake $3
Board [Kc 7d 2s 3h 9c]
Seat 1: Short showed [7c 7s] and won ($35)
Seat 2: Deep showed [Jc Js] and lost
Seat 3: Hero showed [Kh Qh] and won ($180)
Seat 4: Quitter folded on the Flop
"""
MUCKED = SIDE_POT.replace("shows [Jc Js]", "mucks hand").replace(
    "showed [Jc Js] and lost", "mucked"
)


def by_the_book(hands, board, dead=""):
    return naive.calculate([{hand: 1} for hand in hands], board, dead).equity


@pytest.fixture(scope="module")
def shares():
    main = by_the_book(["7c7s", "JcJs", "KhQh"], "Kc7d2s")
    return main, [0, *by_the_book(["JcJs", "KhQh"], "Kc7d2s", dead="7c7s")]


def test_each_pot_is_priced_among_its_own_players(shares):
    main, side = shares
    decision = only_hand(SIDE_POT).decisions[-1]
    assert (decision.street, decision.pot, decision.call) == ("flop", 118, 100)
    assert decision.break_even == pytest.approx(100 / 218)
    assert decision.equity == pytest.approx((38 * main[2] + 180 * side[2]) / 218)
    assert main[2] < decision.break_even < decision.equity  # the whole table would say fold
    assert float(decision.call_ev) == pytest.approx(decision.equity * 218 - 100, abs=0.005)
    assert decision.equity_source == "hindsight" and decision.call_ev > 0


def test_all_in_ev_takes_rake_pro_rata_and_leaves_folded_cards_in(shares):
    hand = only_hand(SIDE_POT)
    assert hand.net == {"Short": 23, "Deep": -102, "Hero": 78, "Quitter": -2}
    assert (hand.all_in_street, hand.all_in_ev["Quitter"]) == ("flop", -2)
    for name, main, side, paid in zip(hand.net, *shares, (12, 102, 102), strict=False):
        expected = (38 * main + 180 * side) * 215 / 218 - paid
        assert float(hand.all_in_ev[name]) == pytest.approx(expected, abs=0.005)


def test_equity_on_each_street(shares):
    _, flop, turn, river = (list(street.equity.values()) for street in only_hand(SIDE_POT).streets)
    assert flop == pytest.approx(shares[0])
    assert turn == pytest.approx(by_the_book(["7c7s", "JcJs", "KhQh"], "Kc7d2s3h"))
    assert river == [1, 0, 0]


def test_a_blind_is_a_bet_to_face():
    first = only_hand(SIDE_POT).decisions[0]
    assert (first.street, first.pot, first.call, first.bettors) == ("preflop", 3, 2, ("Deep",))


def test_an_unknown_hand_is_never_invented():
    hand = only_hand(MUCKED)
    decision = hand.decisions[-1]
    assert hand.all_in_ev is None
    assert (decision.equity, decision.equity_source, decision.call_ev) == (None, None, None)


def test_a_range_stands_in_but_hindsight_comes_first():
    main = equity.calculate(["KhQh", "AA,JJ", "AA,JJ"], "Kc7d2s").players[0].equity
    side = equity.calculate(["KhQh", "AA,JJ"], "Kc7d2s").players[0].equity
    guessed, seen = (only_hand(text, range="AA,JJ").decisions[-1] for text in (MUCKED, SIDE_POT))
    assert guessed.equity_source == "range"
    expected = (38 * main + 180 * side) / 218
    assert abs(guessed.equity - expected) <= 4 * guessed.range_std_error < 0.001
    assert seen.range_equity == guessed.equity != seen.equity == seen.hindsight_equity


def test_a_range_that_cannot_be_dealt_is_reported():
    review = review_text(MUCKED, range="KK")
    assert review.hands[0].decisions[-1].equity is None
    assert "too few of its hands" in review.warnings[0]
    with pytest.raises(equity.InputError, match="'ZZ'"):
        review_text(MUCKED, range="AA,ZZ")


def test_a_showdown_that_contradicts_the_cards_is_not_priced():
    hand = only_hand(SIDE_POT.replace("Jc Js", "Ac As"))
    assert hand.net["Hero"] == 78
    assert "Not priced" in hand.note
    assert hand.all_in_ev is hand.decisions[-1].equity is hand.streets[0].equity is None


def test_another_hero():
    hand = only_hand(SIDE_POT, hero=["Nobody", "Deep"])
    assert [(one.action, one.pot, one.call) for one in hand.decisions] == [("raise", 18, 10)]
    with pytest.raises(equity.InputError, match=r"'Nobody' is in none.*'Short'"):
        review_text(SIDE_POT, hero="Nobody")


def test_a_hand_without_a_hero_is_still_listed():
    review = review_text(SIDE_POT.replace("Dealt to Hero [Kh Qh]\n", ""))
    assert (review.hands[0].hero, review.hands[0].decisions, review.totals()) == (None, (), [])
    assert review.hands[0].all_in_ev == only_hand(SIDE_POT).all_in_ev


def test_currencies_and_chips_are_never_added():
    euros = SIDE_POT.replace("$", "€").replace("USD", "EUR").replace("#7", "#8")
    play = SIDE_POT.replace("$", "").replace(" USD", "").replace("#7", "#9")
    level = "Tournament #5, $1+$0.10 USD Hold'em No Limit - Level I"
    tournament = play.replace("#9", "#10").replace(" Hold'em No Limit", level)
    totals = review_text("\n".join([SIDE_POT, euros, play, tournament])).totals()
    assert [total.unit for total in totals] == ["EUR", "USD", "play chips", "tournament chips"]
    assert {(total.net, total.bb_per_100, total.all_ins) for total in totals} == {(78, 3900, 1)}


@pytest.mark.parametrize("daring", [0, 0.25])
def test_every_ledger_balances(daring):
    texts, nets = zip(*deal(300, seed=2, daring=daring), strict=True)
    review = review_text("".join(texts))
    assert [{n: a * 100 for n, a in hand.net.items()} for hand in review.hands] == list(nets)
    assert sum(hand.all_in_ev is not None for hand in review.hands) > 10
    for hand in review.hands:
        assert sum(hand.net.values()) == -hand.rake
        assert abs(sum((hand.all_in_ev or hand.net).values()) + hand.rake) <= Decimal("0.03")
        assert hand.note is None


def test_the_file_s_hero_is_not_added_to_an_opponent_who_is_followed():
    without_deep = SIDE_POT.replace("Deep", "Other").replace("#7", "#8")
    second_name = without_deep.replace("Hero", "Alias").replace("#8", "#9")
    review = review_text("\n".join([without_deep, SIDE_POT, second_name]), hero=iter(["Deep"]))
    assert [hand.hero for hand in review.hands] == [None, "Deep", "Alias"]
    assert (review.hands[0].decisions, review.totals()[0].net) == ((), 78 - 102)


def test_a_hand_with_another_currency_or_result_is_no_duplicate():
    euros = SIDE_POT.replace("$", "€").replace("USD", "EUR")
    raked = SIDE_POT.replace("$180", "$179").replace("Rake $3", "Rake $4")
    review = review_text("\n".join([SIDE_POT, euros, raked, SIDE_POT]))
    assert (len(review.hands), review.duplicates) == (3, 1)


SHORT_BLINDS = """\
PokerStars Hand #3: Tournament #5, $1+$0.10 USD Hold'em No Limit - Level I (100/200) - 2026/03/01
Table '5 1' 6-max Seat #3 is the button
Seat 1: Small (160 in chips)
Seat 2: Big (40 in chips)
Seat 3: Hero (900 in chips)
Small: posts the ante 10
Big: posts the ante 10
Hero: posts the ante 10
Small: posts small blind 100
Big: posts big blind 30 and is all-in
*** HOLE CARDS ***
Dealt to Hero [Ah Ad]
Hero: calls 200
Small: calls 50 and is all-in
Uncalled bet (50) returned to Hero
*** FLOP *** [Kc 7d 2s]
*** TURN *** [Kc 7d 2s] [3h]
*** RIVER *** [Kc 7d 2s 3h] [9c]
*** SHOW DOWN ***
Small: shows [Jc Js]
Big: shows [Qc 8s]
Hero: shows [Ah Ad]
Hero collected 360 from pot
*** SUMMARY ***
Total pot 360 | Rake 0
"""


def test_a_short_big_blind_costs_no_more_than_anyone_can_match():
    (decision,) = only_hand(SHORT_BLINDS).decisions
    main = equity.calculate(["AhAd", "JcJs", "Qc8s"]).players[0].equity
    side = equity.calculate(["AhAd", "JcJs"], dead="Qc8s").players[0].equity
    assert (decision.pot, decision.call, decision.later_calls) == (160, 150, 50)
    assert decision.equity == pytest.approx((120 * main + 240 * side) / 360)
    ranged = only_hand(SHORT_BLINDS.replace("shows [Qc 8s]", "mucks hand"), range="KK,QQ")
    assert (ranged.decisions[0].equity_source, ranged.decisions[0].later_calls) == ("range", 50)
