"""Short stacks are read, and judged, by the push-or-fold solution."""

import pytest

from equity import calculate, pushfold
from equity.reads.grids import grids
from tests.review.scripted import in_tournament, script
from tests.review.support import only_hand

BOARD = "Kc7h3s6dTd"


def played(*arguments, prizes=None, **options):
    return only_hand(in_tournament(script(*arguments, **options)), prizes=prizes)


@pytest.mark.parametrize("prizes", [None, [50, 30, 20]])
def test_a_shove_and_its_caller_are_put_on_the_solution(prizes):
    stacks = {"CO": 9, "BTN": 14, "SB": 30, "BB": 12}
    solved = pushfold(stacks.values(), ante=0.25, prizes=prizes)
    shown = {"CO": "2c2d", "BTN": "AsAd"}
    hand = played(
        "CO a, BTN c, SB f, BB f", "BB", "Qh9h", BOARD,
        seats=4, stacks=stacks, ante=0.25, shown=shown, prizes=prizes,
    )  # fmt: skip
    shove, call = (grid.share for grid in grids(hand.settled, hand.reading))
    assert (shove, call) == pytest.approx((solved.push_share[0], solved.call_share[0][0]), abs=0.01)
    expected = calculate(["Qh9h", solved.push[0], solved.call[0][0]], seed=1).players[0].equity
    assert hand.decisions[0].read_equity == pytest.approx(expected, abs=0.015)


def test_the_other_reads_are_tighter_and_looser():
    (fold,) = played("SB a, BB f", "BB", "Kh9d", seats=2, stacks=10).decisions
    expected = calculate(["Kh9d", pushfold([10, 10]).push[0]]).players[0].equity
    assert fold.tight_equity + 0.02 < fold.read_equity < fold.loose_equity - 0.02
    assert fold.read_equity == pytest.approx(expected, abs=0.003)


@pytest.mark.parametrize("prizes", [None, [50, 30, 20]])
@pytest.mark.parametrize(("cards", "name"), [("Ah9d", "A9o"), ("7h2d", "72o")])
def test_shoves_and_folds_gain_what_the_solver_says(cards, name, prizes):
    stacks = {"HJ": 20, "CO": 8.5, "BTN": 14, "SB": 30, "BB": 12}
    gain = pushfold(stacks.values(), ante=0.1, prizes=prizes).push_gains[1][name]
    table = {"seats": 5, "stacks": stacks, "ante": 0.1, "prizes": prizes}
    (shove,) = played("CO a", "CO", cards, **table).shoves
    (fold,) = played("CO f", "CO", cards, **table).decisions
    assert (shove.ev, shove.prize_ev) == (fold.shove_ev, fold.shove_prize_ev)
    assert (shove.prize_ev or float(shove.ev)) == pytest.approx(gain, abs=0.04)
    blamed, praised = (fold, shove) if gain > 0 else (shove, fold)
    assert (blamed.verdict, praised.verdict, praised.loss) == ("mistake", "good", None)
    assert (blamed.prize_loss or float(blamed.loss)) == pytest.approx(abs(gain), abs=0.04)
    assert "push-or-fold solution" in blamed.reason
    called = 1 - shove.fold_chance
    assert 0.2 < called < 0.6 and 0.2 < shove.equity_when_called < 0.6


def test_a_small_loss_is_close():
    assert played("SB a", "SB", "Jh7d", seats=2, stacks=10).shoves[0].verdict == "close"
    assert played("SB f", "SB", "Jh8d", seats=2, stacks=10).decisions[0].verdict == "close"


def test_the_effective_stack_counts():
    stacks = {"BTN": 90, "SB": 6, "BB": 7}
    (fold,) = played("BTN f", "BTN", "AhQd", seats=3, stacks=stacks).decisions
    assert fold.verdict == "mistake" and "With 7.0 big blinds" in fold.reason


@pytest.mark.parametrize(
    ("play", "stacks", "limit"),
    [
        ("BTN f", 25, "No Limit"),
        ("BTN f", 10, "Pot Limit"),
        ("CO r2, BTN f, SB f, BB f", 10, "No Limit"),
        ("BTN f", {"CO": 10, "BTN": 10, "SB": 1.25, "BB": 10}, "No Limit"),
    ],
)
def test_other_folds_are_not_judged_by_it(play, stacks, limit):
    text = in_tournament(script(play, "BTN", "Ah9d", seats=4, stacks=stacks))
    (fold,) = only_hand(text.replace("No Limit", limit)).plays
    assert (fold.judgement.shove, fold.basis) == (None, "chart")


def test_a_short_stack_in_a_cash_game():
    (fold,) = only_hand(script("BTN f", "BTN", "AhQd", seats=3, stacks=8)).decisions
    assert fold.verdict == "mistake" and fold.loss == fold.shove_ev > 1


def test_a_raise_that_leaves_a_chip_is_a_shove():
    table = {"seats": 4, "stacks": 10, "prizes": [50, 30, 20]}
    (whole,), (nearly,) = (
        played(f"CO {move}", "CO", "7h2d", **table).shoves for move in ("a", "r9.5")
    )
    assert nearly == whole and whole.verdict == "mistake"
    shown = {"CO": "AsAd"}
    whole, nearly = (
        played(f"CO {move}, BB c", "BB", "Kh9d", BOARD, shown=shown, **table).decisions[0]
        for move in ("a", "r9.5")
    )
    assert nearly.verdict == whole.verdict == "mistake"
    assert nearly.prize_loss == pytest.approx(whole.prize_loss, abs=0.01)


def test_a_deeper_shove_on_a_bubble_is_read_by_the_solution():
    stacks = {"CO": 20, "BTN": 15, "SB": 40, "BB": 17}
    hand = played("SB a, BB f", "BB", "7h7s", seats=4, stacks=stacks, prizes=[50, 30, 20])
    assert grids(hand.settled, hand.reading)[0].share > 0.95
