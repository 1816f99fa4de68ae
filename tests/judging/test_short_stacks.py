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
        ("CO r2, BTN f, SB f, BB f", 30, "No Limit"),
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


def test_a_short_caller_does_not_protect_a_shove():
    stacks = {"CO": 15, "BTN": 1.2, "SB": 15, "BB": 15}
    (shove,) = played("CO a", "CO", "7h2d", seats=4, stacks=stacks, prizes=[1]).plays
    assert (shove.basis, shove.verdict) == ("pushfold", "mistake")
    assert float(shove.loss) == pytest.approx(
        -pushfold(stacks.values()).push_gains[0]["72o"], abs=0.1
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "stacks", [{"BTN": 9, "SB": 0.4, "BB": 11}, {"BTN": 9, "SB": 12, "BB": 0.6}, 2, 3]
)
@pytest.mark.parametrize("prizes", [None, [65, 35]])
def test_every_short_table_is_solved(stacks, prizes):
    seats = 3 if isinstance(stacks, dict) else 6
    solved = pushfold(stacks.values() if seats == 3 else [stacks] * 6, prizes=prizes)
    hero, table = solved.positions[0], {"seats": seats, "stacks": stacks, "prizes": prizes}
    shown = {"SB": "2c2d", "BB": "3c3d"} if seats == 3 else {}
    (fold,) = played(f"{hero} f", hero, "AhQd", BOARD * bool(shown), shown=shown, **table).plays
    gain, shove = solved.push_gains[0]["AQo"], fold.judgement.shove
    assert fold.basis == "pushfold"
    assert (shove.prize_ev or float(shove.ev)) == pytest.approx(gain, rel=0.1, abs=0.1)


def test_an_overcall_is_read_by_the_solution():
    stacks = {"CO": 8, "BTN": 3, "SB": 20, "BB": 20}
    shown = {"CO": "2c2d", "BTN": "AsAd", "SB": "KsKd"}
    hand = played(
        "CO a, BTN c, SB a, BB f", "BB", "Qh9h", BOARD, seats=4, stacks=stacks, shown=shown
    )
    expected = pushfold(stacks.values()).overcalls[0]
    assert (expected.seat, expected.after) == ("SB", ["CO", "BTN"])
    assert grids(hand.settled, hand.reading)[2].share == pytest.approx(expected.share, abs=0.025)


@pytest.mark.parametrize(("cards", "name"), [("Ah9d", "A9o"), ("5h5d", "55")])
def test_a_call_allows_for_the_players_behind(cards, name):
    stacks = dict.fromkeys(("UTG", "HJ", "CO", "BTN", "SB", "BB"), 8)
    hand = played("UTG a, HJ c", "HJ", cards, BOARD, stacks=stacks, shown={"UTG": "AsAd"})
    (play,), gain = hand.plays, pushfold(stacks.values()).call_gains[0][0][name]
    assert (play.read.equity - play.judgement.needed) * 17.5 == pytest.approx(gain, abs=0.15)
    assert play.judgement.needed > play.price.needed + 0.005 and "players behind" in play.reason


def over_a_raise(move, cards, opens="35%", **options):
    text = in_tournament(script(f"CO r2.2, BTN {move}, SB f, BB f" + ", CO f" * (move == "a"),
                                "BTN", cards, seats=4, stacks=18))  # fmt: skip
    return only_hand(text, starts={"CO": opens}, **options).plays[0]


@pytest.mark.parametrize("opens", ["10%", "35%"])
def test_a_shove_over_a_raise_gains_what_the_solver_says(opens):
    gain = pushfold([18] * 4, opener="CO", open_to=2.2, open_range=opens).push_gains[0]["KTs"]
    shove = over_a_raise("a", "KhTh", opens)
    assert shove.basis == "pushfold"
    assert float(shove.judgement.shove.ev) == pytest.approx(gain, abs=0.15)


def test_a_fold_may_pass_up_a_shove_over_a_raise():
    fold = over_a_raise("f", "AhQh")
    assert (fold.basis, fold.verdict, fold.better) == ("pushfold", "mistake", "raise")
    assert over_a_raise("f", "Kh8d").basis == "chart"


BUBBLE = {"seats": 4, "stacks": {"CO": 2, "BTN": 12, "SB": 14, "BB": 12}}


@pytest.mark.parametrize(
    ("play", "hero", "cards", "unknown"),
    [
        ("SB a, BB f", "BB", "Ah9d", "close"),
        ("SB a, BB f", "BB", "KhKd", "mistake"),
        ("BTN f", "BTN", "Ah7d", "close"),
        ("BTN f", "BTN", "AhAd", "mistake"),
        ("CO f, BTN a, SB c", "SB", "7d2c", "mistake"),
    ],
)
def test_with_no_payout_a_mistake_must_lose_under_a_steep_one_too(play, hero, cards, unknown):
    def last(prizes):
        board = BOARD * play.endswith("c")
        return played(play, hero, cards, board, **BUBBLE, prizes=prizes).plays[-1]

    assert (last([1]).verdict, (found := last(None)).verdict) == ("mistake", unknown)
    assert ("under a steep payout" in found.reason) == (found.loss is None) == (unknown == "close")
    assert (last([50, 30, 20]).verdict == "mistake") == (unknown == "mistake")


def test_a_big_stacks_shove_that_a_bubble_pays_for_is_no_mistake():
    table = {"seats": 4, "stacks": {"CO": 2, "BTN": 50, "SB": 12, "BB": 12}}
    verdicts = [played("BTN a", "BTN", "8h4d", **table, prizes=one).plays[0].verdict
                for one in ([1], None, [50, 30, 20])]  # fmt: skip
    assert verdicts == ["mistake", "close", "good"]


@pytest.mark.parametrize(("cards", "verdict"), [("7s2d", "mistake"), ("AsAd", "good")])
def test_a_raise_that_nobody_can_match_is_judged_as_a_call(cards, verdict):
    table = {"seats": 3, "stacks": {"BTN": 15, "SB": 40, "BB": 10}, "shown": {"BTN": "QsQd"}}
    (raised,), (called,) = (
        played(f"BTN a, SB {move}, BB f", "SB", cards, BOARD, **table).plays for move in "ac"
    )
    assert (raised.action, raised.verdict, raised.loss) == ("raise", verdict, called.loss)


def test_a_deep_stack_may_not_fold_ace_king_to_a_tiny_shove():
    stacks = {"CO": 3, "BTN": 30, "SB": 30, "BB": 30}
    (fold,) = only_hand(script("CO a, BTN f", "BTN", "AsKd", seats=4, stacks=stacks)).plays
    assert (fold.verdict, fold.better) == ("mistake", "raise")


@pytest.mark.parametrize(
    ("play", "hero", "cards", "table"),
    [
        ("CO a, BTN c, SB f, BB f", "BB", "KsKd", {"seats": 9, "stacks": 15}),
        ("CO r2.5, BTN r8, SB f, BB f, CO a, BTN f", "CO", "7s2d", {"seats": 4, "stacks": 100}),
        ("CO c, BTN c, SB f, BB a, CO f, BTN f", "BB", "7s2d", {"seats": 4, "stacks": 22}),
    ],
)
def test_blunders_are_blamed_with_no_payout(play, hero, cards, table):
    shown = {"CO": "QsQd"} if play.startswith("CO a") else {}
    hand = played(play, hero, cards, BOARD * bool(shown), shown=shown, **table)
    assert hand.plays[-1].verdict == "mistake"


def test_no_caller_is_read_for_aces_alone():
    table = {"seats": 4, "stacks": 14, "shown": {"CO": "QsQd"}, "prizes": [1, 1, 1]}
    hand = played("CO a, BTN c, SB f, BB f", "BB", "AsAd", BOARD, **table)
    assert grids(hand.settled, hand.reading)[1].share > 0.02
