"""A decision's equity and its pot come from the same players."""

from decimal import Decimal

import pytest

import equity
from equity.cli import main
from tests.histories.test_phh import phh
from tests.review.support import only_hand
from tests.review.test_analysis import by_the_book
from tests.support import ROOT

NIGHT = ROOT / "examples" / "night.txt"
FLOP = "d dh p2 Ah4h; p3 cc; p1 cc; p2 cc; d db Kh7h2s"


def test_a_call_in_front_of_two_others(capsys):
    (hand,) = (hand for hand in equity.review_hands(NIGHT).hands if hand.id == "1094")
    (call,) = hand.decisions
    share = equity.calculate(["TsAd", "2c2d", "Js7h", "6sQs"]).players[0].equity
    assert (call.pot, call.later_calls) == (Decimal("4.37"), Decimal("4.74"))
    assert (call.equity, call.break_even) == pytest.approx((share, 2.87 / 7.24))
    assert float(call.call_ev) == round(share * 11.98 - 2.87, 2) > 0
    assert main(["review", str(NIGHT), "--hand", "1094"]) == 0
    assert "With 4.74 called behind, it needs 24.0%" in capsys.readouterr().out


@pytest.mark.parametrize(("move", "action"), [("cc", "call"), ("f", "fold")])
def test_a_short_stack_behind_adds_to_the_main_pot_alone(move, action):
    play = f"{FLOP}; p1 cbr 50; p2 {move}; p3 cc; d db 9c; d db 3d; p1 sm KcQd; p3 sm 7c7d"
    decision = only_hand(phh(play, (52, 52, 12)), hero="p2").decisions[-1]
    main = by_the_book(["Ah4h", "KcQd", "7c7d"], "Kh7h2s")[0]
    side = by_the_book(["Ah4h", "KcQd"], "Kh7h2s", "7c7d")[0]
    assert (decision.action, decision.pot, decision.later_calls) == (action, 56, 10)
    assert float(decision.call_ev) == pytest.approx(36 * main + 80 * side - 50, abs=0.005)


def test_an_unseen_bettor_who_plays_on_leaves_no_hindsight():
    play = f"{FLOP}; p1 cbr 4; p2 cc; p3 cc; d db 9c; p1 f; p2 cc; p3 cc; d db 3d; p2 cc; p3 cc"
    hand = only_hand(phh(f"{play}; p3 sm 7c7d", (52, 52, 52)), hero="p2", range="random")
    assert (hand.decisions[-1].hindsight_equity, hand.decisions[-1].later_calls) == (None, 0)
    assert hand.decisions[-1].equity_source == "range"


def test_an_unseen_bettor_who_folds_to_a_raise_is_dead_money():
    play = f"{FLOP}; p1 cbr 4; p2 cc; p3 cbr 50; p1 f; p2 cc; d db 9c; d db 3d; p3 sm 7c7d"
    first, _ = only_hand(phh(play, (52, 52, 52)), hero="p2").decisions
    share = by_the_book(["Ah4h", "7c7d"], "Kh7h2s")[0]
    assert (first.against, first.pot, first.later_calls) == (("p3",), 10, 4)
    assert float(first.call_ev) == pytest.approx(18 * share - 4, abs=0.005)


def test_the_sign_of_each_ev_agrees_with_the_figures_shown():
    hands = equity.review_hands(NIGHT, range="30%").hands
    judged = [one for hand in hands for one in hand.decisions if one.call_ev]
    assert sum(one.later_calls > 0 for one in judged) > 5
    for one in judged:
        needed = one.call / (one.pot + one.later_calls + one.call)
        assert (one.call_ev > 0) == (one.equity > needed)
