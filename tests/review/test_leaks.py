"""Patterns among mistakes, their order, and the hands played from each seat."""

import json
from statistics import fmean, stdev

import pytest

import equity
from equity.ranges.starting_hands import NAMES
from tests.review.reports import NIGHT
from tests.review.scripted import script
from tests.review.support import review_text

BOARD = "Kc7h2s9d4c"
BARRELS = "BTN r2.5, BB c / BB x, BTN b4, BB c / BB x, BTN b9, BB c / BB x, BTN"
LIMPS = [(f"UTG c, BB x / BB x, UTG b{bet}, BB c", "UTG", "Jc3d", BOARD) for bet in (1, 2, 3)]
LIMPS += [("UTG c, BB r5, UTG f", "UTG", "Jc3d")] * 2
FOLDS = [("UTG f", "UTG", "Jc3d")] * 4
HUGE_CALL = (f"{BARRELS} a, BB c", "BB", "6s5d", BOARD)


def text_of(hands):
    return "".join(script(*hand, number=at) for at, hand in enumerate(hands))


def leaks_of(hands):
    return {leak.name: leak for leak in review_text(text_of(hands)).leaks()}


def test_a_leak_has_its_count_its_chances_its_result_and_its_hands():
    leak = leaks_of([*LIMPS, *FOLDS, ("BTN f", "BTN", "Jc3d")])["limps from early seats"]
    results = [2.5, 3.5, 4.5, -1, -1]  # the only hand that is shown takes the pot
    assert leak.to_dict() == {
        "name": "limps from early seats", "advice": "When you are first in, raise or fold.",
        "rank": 1, "position": "UTG", "street": "preflop",
        "decisions": 9, "judged": 9, "mistakes": 5, "priced": 0, "loss_bb": 0,
        "result_bb": pytest.approx(fmean(results)),
        "result_error_bb": pytest.approx(stdev(results) / 5**0.5),
        "hands": ["0", "1", "2", "3", "4"],
    }  # fmt: skip


def test_folds_before_the_flop_have_no_result():
    (leak,) = leaks_of([("UTG f", "UTG", "AsKs")] * 5).values()
    assert (leak.rank, leak.result_bb, leak.result_error_bb) == (1, None, None)


def test_two_costly_hands_are_not_ranked_and_a_small_habit_is():
    leaks = leaks_of([*LIMPS, HUGE_CALL, HUGE_CALL])
    calls = leaks["calls too wide on the river"]
    assert (calls.rank, calls.mistakes, calls.priced, calls.result_bb) == (None, 2, 2, None)
    assert calls.loss_bb > 100 and next(iter(leaks)) == "limps from early seats"
    leaks = leaks_of([*LIMPS, *[HUGE_CALL] * 5])
    assert leaks["calls too wide on the river"].rank < leaks["limps from early seats"].rank


def test_one_large_loss_does_not_lift_a_pattern():
    small = ("BTN r2.5, BB c / / / BB x, BTN b2, BB c", "BB", "6s5d", BOARD)
    value = ("BTN r2.5, BB c / / BB x, BTN b4, BB c / BB x, BTN x", "BTN", "7s7d", BOARD)
    leaks = leaks_of([HUGE_CALL, *[small] * 4, *[value] * 5])
    calls, checks = leaks["calls too wide on the river"], leaks["misses river value"]
    assert calls.loss_bb > checks.loss_bb and checks.rank < calls.rank


@pytest.mark.parametrize(
    ("hand", "name"),
    [
        (("BTN r2.5, BB f", "BTN", "7c2d"), "opens too wide from late seats"),
        (("HJ f", "HJ", "AcKc"), "opens too tight from early seats"),
        (("BTN c, BB x", "BB", "AcAd", BOARD), "lets limpers in cheaply"),
        (("BTN r2.5, BB c", "BB", "7c2d", BOARD), "defends the blinds too wide"),
        (("UTG r2.5, CO r8, UTG f", "CO", "7c2d"), "three-bets too wide"),
        (("BTN r2.5, BB r9, BTN c", "BTN", "Qd8c", BOARD), "calls three-bets too wide"),
        (("BTN a, BB c", "BB", "Qd9c", BOARD), "calls all-ins before the flop too wide"),
        ((f"{BARRELS} b1, BB c", "BTN", "KsKd", BOARD), "picks the wrong size on the river"),
        (("BTN r2.5, BB c / BB f", "BB", "Kd8d", BOARD[:6]), "folds when a check is free"),
    ],
)
def test_each_kind_of_mistake_has_its_pattern(hand, name):
    assert list(leaks_of([hand])) == [name]


def test_every_mistake_is_in_one_leak():
    review = equity.review_hands([NIGHT, NIGHT.with_name("sit-and-go.txt")])
    leaks, every, priced = review.leaks(), review.mistakes(chart=True), review.mistakes()
    assert sum(leak.mistakes for leak in leaks) == len(every) > len(priced) > 0
    assert every[: len(priced)] == priced and {one.loss for _, one in every[len(priced) :]} == {
        None
    }
    losses = [float(one.loss / hand.big_blind) for hand, one in priced]
    assert losses == sorted(losses, reverse=True)
    assert sum(leak.loss_bb for leak in leaks) == pytest.approx(sum(losses))
    assert all(leak.mistakes <= leak.judged <= leak.decisions for leak in leaks)


def test_a_seat_has_the_hands_played_beside_the_chart():
    others = [("UTG r2.5, BB f", "UTG", "AsKs"), ("UTG r2.5, BB f", "BB", "8c3d")]
    uncounted = [("UTG r2.5, CO f", "CO", "8c3d"), ("SB c, BB x", "BB", "8c3d", BOARD)]
    early, blind = review_text(text_of([*LIMPS, *FOLDS, *others, *uncounted])).seats()
    assert (early.position, early.spot, early.hands, early.played) == ("UTG", "first in", 10, 0.6)
    assert (blind.position, blind.spot, blind.hands, blind.played) == (
        "BB",
        "against one raise",
        1,
        0,
    )
    cells = early.dealt, early.called, early.raised, early.chart_called, early.chart_raised
    rubbish, best = ([row[NAMES.index(name)] for row in cells] for name in ("J3o", "AKs"))
    assert rubbish == [9, 5, 0, 0, 0] and best == pytest.approx([1, 0, 1, 0, 1], abs=0.03)
    assert 0.15 < early.chart_played < 0.2 < blind.chart_played


def test_the_terminal_leads_with_what_to_change(run, tmp_path):
    (path := tmp_path / "a.txt").write_text(text_of([*LIMPS, *FOLDS, HUGE_CALL]))
    out = run(f"review {path}")[1]
    assert max(map(len, out.splitlines())) <= 80
    order = [
        "What to change first 1. Limps from early seats. When you are first in, raise or fold.",
        "5 times in 9 chances. Your all-in adjusted result was +1.7 ± 1.1 big blinds a hand",
        "Hands: 0 Jc3d, 1 Jc3d, 2 Jc3d and 2 more",
        "Calls too wide on the river * 1 1",
        "Costliest mistakes",
        "UTG first in 9 55.6%",
        "Luck",
    ]
    assert sorted(order, key=" ".join(out.split()).index) == order
    assert "How often the chart does" in run(f"review {path} --position UTG")[1]
    assert json.loads(run(f"review {path} --json")[1])["seats"][0]["hands"] == 9
