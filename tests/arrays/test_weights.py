"""Weights of any scale, a range for each board, and values, judged in exact fractions."""

import tracemalloc
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from equity import COMBOS, InputError, Range, combo_equities, combo_values, strength_histograms
from equity.arrays.flops import every_flop
from equity.ranges.combos import NAMES
from evaluator import evaluate_many
from tests import naive
from tests.arrays.test_arrays import FEW_LIVE, MASKS, assert_close
from tests.evaluator.test_evaluator import random_hands
from tests.support import all_dead_but, weights_of

HEROES = ["AsKs", "AhKh", "AsAh", "AdKs", "9h8h", "7s6s"]
MIXTURES = [
    {"AsAh": 2, "KhKd": 1e6, "9s8s": 3},
    {"AsAh": 1e-300, "KhKd": 3e-300, "9s8s": 5e-301},
    {"AsAh": 1e300, "KhKd": 1e-300, "9s8s": 3e-300},
    {"AsAh": 1.7e308, "KsKh": 1e-40, "AdAc": 5e-324, "8s7h": 1.5e-323},
    {"AsAh": 1, "AsAd": 1e-4, "AsKh": 3e-5, "KdKc": 1e-9, "8s7h": 7e-10},
]


@pytest.mark.parametrize("villain", MIXTURES)
@pytest.mark.parametrize(
    ("board", "dead"),
    [
        ("Qc7d2s9d3d", ""),
        ("Qc7d2s9d", "Ac"),
        ("Qc7d2s", all_dead_but("Qc7d2sAcAdAhAsKcKdKhKs9h9s8h8s7h7s6s")),
        ("", FEW_LIVE),
    ],
)
def test_weights_of_any_scale(villain, board, dead):
    weights = weights_of(villain)
    equities, found = combo_equities(weights, board, dead), combo_values(weights, board, dead)
    assert_close(strength_histograms(board, weights, 3, dead=dead).mean, equities)
    for hero in HEROES:
        seen, at = set(naive.split(hero + board + dead)), NAMES.index(hero)
        met = float(
            sum(Fraction(w) for hand, w in villain.items() if seen.isdisjoint(naive.split(hand)))
        )
        right = naive.calculate([{hero: 1}, villain], board, dead).equity[0]
        assert equities[at] == pytest.approx(right, abs=1e-9)
        assert found.weights[at] == pytest.approx(met, rel=1e-9, abs=0)
        assert found.values[at] == pytest.approx(met * right, rel=0, abs=met * 1e-9 + 5e-324)


def test_the_table_of_matchups_takes_any_scale():
    weights = weights_of({"AsAh": 1e308, "KhKd": 1e-320, "9s8s": 3e-320})
    light = combo_equities(weights_of({"KhKd": 1, "9s8s": 3}))
    expected = np.where((COMBOS >= 50).any(axis=1), light, combo_equities("AsAh"))
    assert_close(combo_equities(weights), expected)
    values, met = combo_values(weights)
    assert [met[0], met[-1]] == [1e308, 4e-320]
    assert values[0] == pytest.approx(expected[0] * 1e308)


def plain_values(weights, river):
    free = np.flatnonzero(MASKS & sum(1 << card for card in river.tolist()) == 0)
    ranks = evaluate_many(np.hstack([COMBOS[free], np.tile(river, (len(free), 1))]))
    meets, found = MASKS[free, None] & MASKS[free] == 0, np.zeros((2, 1326))
    shares = (np.sign(ranks - ranks[:, None]) + 1) / 2
    found[:, free] = (meets * shares) @ weights[free], meets @ weights[free].astype(float)
    return found


@pytest.mark.parametrize("dtype", [np.float64, np.float32, np.int64, np.uint8, bool])
def test_a_range_for_each_river(dtype):
    rng, rivers = np.random.default_rng(0), random_hands(200, 5)
    rivers[1] = rivers[0]
    reaches = (200 * rng.random((200, 1326)) ** 9 * (rng.random((200, 1326)) < 0.3)).astype(dtype)
    reaches[2] = 0
    found, equities = np.array(combo_values(reaches, rivers)), combo_equities(reaches, rivers)
    for row in 0, 1, 2, 3, 199:
        values, met = plain_values(reaches[row], rivers[row])
        np.testing.assert_allclose(found[:, row], [values, met], 1e-9 * (reaches.dtype.kind == "f"))
        assert_close(equities[row], values / np.where(met, met, np.nan))


@pytest.mark.parametrize("size", [0, 3, 4, 5])
def test_many_ranges_are_each_as_one_alone(size):
    uneven = np.random.default_rng(1).random(1326) ** 40
    ranges = ["QQ+", uneven, Range.parse("AK:0.5"), "AsKs", ["Qs", "Qd"], [3] * 1326, "QQ+"]
    ranges += ["pair+", "pair+"] * (size > 0)
    boards, dead = (random_hands(len(ranges), size, range(40)), "") if size else ("", FEW_LIVE)
    ranges = ranges if size else ranges[:4]
    for given in [boards, boards[0]] if size else [boards]:
        each = given if np.ndim(given) == 2 else [given] * len(ranges)
        values, found = (
            combo_values(ranges, given, dead),
            strength_histograms(given, ranges, 3, dead=dead),
        )
        for row, (against, board) in enumerate(zip(ranges, each, strict=True)):
            assert_close(np.array(values)[:, row], combo_values(against, board, dead))
            alone = strength_histograms(board, [against], 3, dead=dead)
            assert_close(found.histograms[row], alone.histograms[0])


def test_every_way_to_give_many_ranges():
    texts, river = ["AA", "22"], "Kc7h2s9d3d"
    expected = [combo_equities(text, river) for text in texts]
    table = np.array([Range.parse(text).weights() for text in texts])
    for against in (
        *(texts, tuple(texts), np.array(texts), pd.Series(texts, index=[5, 6])),
        *(table.tolist(), pd.DataFrame(table), np.asfortranarray(table), table.astype(object)),
        [[10**30 * int(weight) for weight in row] for row in table],
    ):
        assert_close(combo_equities(against, river), expected)
    assert_close(combo_equities(table[:1], [river] * 2), expected[:1] * 2)
    assert combo_equities(table[:0], river).shape == combo_equities([], river).shape == (0, 1326)


@pytest.mark.parametrize("board", ["", "Kc7h2s", "Kc7h2s9d", "Kc7h2s9d3d"])
def test_a_range_with_no_hand_is_worth_nothing(board):
    for empty in np.zeros(1326), Range.from_weights({}):
        assert not np.any(combo_values(empty, board))
        assert np.isnan(combo_equities([empty, "AA"], board)).all(axis=1).tolist() == [True, False]


@pytest.mark.parametrize("bad", [-1, -1e-300, np.nan, np.inf])
@pytest.mark.parametrize("ask", [combo_equities, combo_values, strength_histograms])
def test_a_bad_weight_is_named(ask, bad):
    weights = np.ones((3, 1326))
    weights[2, -1] = bad
    for against, where in (weights[2], "against: each"), (weights, "against: row 2: each"):
        with pytest.raises(InputError, match=f"{where} .* AsAh has {bad}") as refusal:
            ask(against=against, board="Kc7h2s9d3d")
        assert refusal.value.field == "against"


@pytest.mark.parametrize(
    ("weight", "dtype", "cause"),
    [(1e308, "float64", "large"), (1e38, "float32", "large"), (1e-60, "float32", "small")],
)
def test_a_value_that_the_type_cannot_hold_is_refused(weight, dtype, cause):
    with pytest.raises(InputError, match=f"row 1: .* 2d2c meets is too {cause} for {dtype}"):
        combo_values(["AA", np.full(1326, weight)], "Kc7h2s9d3d", dtype=dtype)


def test_float32_is_float64_rounded():
    boards = random_hands(3, 4)
    for ask in (
        lambda **dtype: combo_equities("15%", boards, **dtype),
        lambda **dtype: np.array(combo_values("15%", boards, **dtype)),
        lambda **dtype: strength_histograms(boards, "15%", 3, **dtype).histograms,
    ):
        np.testing.assert_array_equal(ask(dtype=np.float32), ask().astype(np.float32), strict=True)


def test_float32_builds_no_float64_copy():
    rivers, reaches = random_hands(5000, 5), np.ones((5000, 1326), np.float32)
    combo_equities(reaches[:2], rivers[:2])
    tracemalloc.start()
    found = combo_equities(reaches, rivers, dtype="float32", threads=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.5 * found.nbytes


def test_the_flops_of_weights_of_any_scale():
    first, second = (
        {"AsAh": 1e300, "KhKd": 1e-300, "9s8s": 3e-300},
        {"KsKc": 1e-300, "7h6h": 2e-300},
    )
    found = every_flop(map(weights_of, (first, second)), all_dead_but("AsAhKhKdKsKc9s8s7h6h2c3c"))
    assert sum(flop.chance for flop in found.flops) == pytest.approx(1) and not found.warnings
    for flop in found.flops:
        right = naive.calculate([first, second], flop.flop, found.dead)
        assert flop.p1_equity == (right and pytest.approx(right.equity[0], abs=1e-9))
    right = naive.calculate([first, second], "", found.dead)
    assert found.overall().p1_equity == pytest.approx(right.equity[0])
