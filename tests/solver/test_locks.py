"""Locks, and the best response to a fixed strategy."""

import numpy as np
import pytest

import equity
from tests.solver.naive import PLACES
from tests.solver.spots import POLAR, RIVER, TURN, confirm, solve, table


def hands(text, board):
    return equity.Range.parse(text, board=board).combos()


def test_against_a_player_who_folds_too_much_every_hand_bets():
    found = solve(POLAR, locks=[("bet", "random", {"call": 0.4})], accuracy=0.0005)
    assert found.at("bet").overall.frequencies == pytest.approx({"fold": 0.6, "call": 0.4})
    assert found.at().overall.frequencies["bet 100"] > 0.999
    assert found.ev[0] == pytest.approx((140 + 2 * (60 - 40)) / 3, abs=0.1)


def test_a_player_who_never_bluffs_is_never_called():
    found = solve(POLAR, locks="; 65s,54s,43s; never bet", accuracy=0.0005)
    assert set(found.at("bet").ranges[0].combos()) == set(hands("AA", ""))
    assert found.at("bet").overall.frequencies["fold"] > 0.99
    assert found.ev[0] == pytest.approx(100 / 3, abs=0.1)


def test_a_forbidden_action_leaves_the_others_to_be_solved():
    locked = hands("set, no pair", RIVER["board"])
    free, found = (
        solve(RIVER),
        solve(RIVER, locks=["bet 6.6; set, no pair; never raise"], accuracy=1e-3),
    )
    places = [PLACES[one] for one in locked]
    assert free.at("bet 6.6").strategy[2, places].any()
    assert not found.at("bet 6.6").strategy[2, places].any()

    def bounds(line, hand, values):
        return max(values[:2] if line == ["bet 6.6"] and hand in locked else values)

    confirm(RIVER, found, bounds)
    assert table(RIVER).judge(found)[1] > 2 * found.exploitability  # the lock has a cost


@pytest.mark.parametrize("card", ["2h", "any"])
def test_a_lock_on_some_rivers_unfolds_the_suits_that_it_must(card):
    locks = [(f"check, check, {card}, bet", "KK,JhTh", "fold 30%"), ("", "AhQh,77:0.5", "bet")]
    found = solve(TURN, locks=locks[: 1 if card == "any" else 2], accuracy=0.003)

    def bounds(line, hand, values):
        is_locked = line[:2] + line[3:] == ["check", "check", "bet 15"] and card in (line[2], "any")
        if is_locked and hand in hands("KK,JhTh", ""):
            return 0.3 * values[0] + 0.7 * max(values[1:])
        if not line and card != "any" and hand in hands("AhQh,77", ""):
            return values[1] if hand == "AhQh" else values.mean()
        return max(values)

    confirm(TURN, found, bounds)
    folds = [
        found.at(f"check, check, {one}, bet").strategy[0, PLACES["KsKc"]] for one in ("2h", "2d")
    ]
    assert folds[0] == pytest.approx(0.3) and (folds[1] == pytest.approx(0.3)) == (card == "any")


def test_a_later_lock_replaces_an_earlier_one():
    locks = [("", "random", "never bet"), ("", "set", "bet 100% 25%, bet 6.6 0.5")]
    node = solve(RIVER, locks=locks).at()
    assert node.by_class["set"].frequencies == pytest.approx(
        {"check": 0.25, "bet 6.6": 0.5, "bet 20": 0.25}
    )
    assert str(node.by_class["overpair"]) == "check 100%"


def test_a_later_lock_wins_where_both_cannot_hold():
    node = solve(RIVER, locks=["; all; check", "; 77; bet 20"]).at()
    assert [str(node.by_hand[name]) for name in ("QQ", "77")] == ["check 100%", "bet 20 100%"]


@pytest.mark.parametrize(
    ("bets", "play", "frequencies"),
    [
        (["75%"], "check 25%, bet 75%", [0.25, 0.75]),
        (["75%"], "bet 40%", [0.6, 0.4]),
        (["75%"], "always bet 75%", [0, 1]),
        (["75%"], "bet 15 0.5", [0.5, 0.5]),
        (["33%", "75%"], "bet 75%", [0, 0, 1]),
        (["33%", "75%"], "bet 0%", [1, 0, 0]),
    ],
)
def test_a_number_after_a_bet_is_its_size_or_its_frequency(bets, play, frequencies):
    found = solve(RIVER, bets=bets, locks=[("", "AA", play)])
    assert found.at().strategy[:, PLACES["AsAh"]] == pytest.approx(frequencies)


def test_one_that_may_be_either_is_refused():
    with pytest.raises(equity.InputError, match="write 'always bet 15' or 'bet 15 75%'"):
        solve(RIVER, bets=["75%"], locks=["; AA; bet 75%"])


def test_a_line_that_a_lock_closes_still_gets_a_sound_answer():
    node = solve(RIVER, locks=["; random; check"]).at("bet 20")
    assert not node.ranges[0] and node.by_hand["88"].frequencies["fold"] < 0.001
    assert node.by_hand["JTs"].frequencies["call"] < 0.001


@pytest.mark.parametrize(
    ("lock", "cause"),
    [
        ("bet 20; AQo", "lock 1: write a line, hands and a play"),
        ("bet 21; AQo; call", "lock 1: the line is not in the tree"),
        ("check, check; AQo; call", "nobody acts after 'check, check', since the hand is over"),
        ("bet 20; 77; call", "ip acts there, and has no hand of '77'"),
        ("bet 20; flush; call", "ip acts there, and has no hand of 'flush'"),
        ("bet 20; AQx9; call", "lock 1: hands: "),
        ("bet 20; AQo; check", "ip cannot 'check'"),
        ("bet 20; AQo; call 60", "from 0 to 1, not '60'"),
        ("bet 20; AQo; never call 5%", "cannot read 'never call 5%'"),
        ("bet 20; AQo; call, call 5%", "names call twice"),
        ("bet 20; AQo; call 60%, fold 60%", "fold 60%, call 60%, which makes 120%"),
        ("bet 20; AQo; never call, never fold, never raise", "which makes 0%"),
        ("; AA; check 40% bet 60%", "with commas between the actions"),
        ("; AA; bet", "needs its size"),
        (("", "AA", 3), "a play is like"),
    ],
)
def test_a_bad_lock_is_refused(lock, cause):
    with pytest.raises(equity.InputError, match=cause) as error:
        solve(RIVER, locks=[lock])
    assert error.value.field == "locks"


@pytest.mark.parametrize("hero", [0, 1])
def test_the_best_response_to_the_solution_gains_what_the_twin_says(hero):
    found = solve(TURN, accuracy=0.05)
    before = found.at().strategy.copy()
    best = found.best_response(hero)
    assert best.ev[hero] == pytest.approx(table(TURN).ev(found, hero, best=True), abs=1e-3)
    assert best.ev[hero] > found.ev[hero] + 0.05 and np.array_equal(found.at().strategy, before)
    confirm(TURN, best)


def test_the_best_response_to_a_strategy_that_tells_suits_apart():
    def against(node):
        assert node.player == 1
        if node.board.endswith("h"):
            return np.eye(len(node.actions))[0]
        if node.to_call and len(node.board) == 10:
            mix = np.random.default_rng(len(node.line)).random(node.strategy.shape)
            return mix / mix.sum(axis=0)
        return None

    found = solve(TURN)
    best = found.best_response("oop", against)
    assert best.at("check, check, 2h, bet").overall.frequencies["fold"] == 1
    assert best.at("check, check, 2d, bet").overall.frequencies["fold"] < 0.6
    assert np.array_equal(best.at("x, x, 2d, x").strategy, found.at("x, x, 2d, x").strategy)
    assert best.ev[0] == pytest.approx(table(TURN).ev(best, 0, best=True), abs=1e-3)
    confirm(TURN, best)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((2,), "player must be 0 or 'oop'"),
        ((0, "call"), "against must be a function"),
        ((0, lambda node: [1]), r"at 'check', must return numbers of the shape \(2,\)"),
        ((0, lambda node: "call"), "must return numbers"),
        ((0, lambda node: [0.5, 0.6]), "add up to 1"),
        ((0, lambda node: [np.nan, 1]), "add up to 1"),
    ],
)
def test_a_bad_strategy_is_refused(arguments, cause):
    with pytest.raises(equity.InputError, match=cause):
        solve(POLAR).best_response(*arguments)
