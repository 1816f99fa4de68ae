"""Samples: unbiased, with true error bars, repeatable, and stopping when they should.

Seeds are fixed. Bounds are over four standard deviations wide, so that a change to the generator
is unlikely to cross one by chance.
"""

import tracemalloc
from functools import partial
from itertools import permutations

import numpy as np
import pytest

from equity import Range, calculate
from tests.support import TIGHT, WIDE, all_dead_but, cases_where, column

sample = partial(calculate, method="monte-carlo")

BLOCK = 4096  # the most by which a sample may pass its trials
BROADWAY = "TT+,AK,AQ,AJ,AT,KQ,KJ,KT,QJ,QT,JT"
THREE_WAYS = [TIGHT, WIDE, "random"]


def misses(result, equities):
    """How far each player's equity is from the truth, in standard errors."""
    assert result.method == "monte-carlo"
    return (np.array(column(result, "equity")) - equities) / column(result, "std_error")


def assert_true_error_bars(players, board, dead, equities, seeds=200, **stop):
    stop = stop or {"trials": 20_000}
    runs = [sample(players, board, dead, seed=seed, threads=1, **stop) for seed in range(seeds)]
    errors = np.array([misses(run, equities) for run in runs])
    assert errors.mean(axis=0) == pytest.approx(0, abs=4.5 / seeds**0.5)
    assert errors.std(axis=0) == pytest.approx(1, abs=4.5 / (2 * seeds) ** 0.5)


def exact(*spot):
    return column(calculate(*spot, method="exact"), "equity")


@pytest.mark.parametrize("case", cases_where("large.jsonl"))
def test_error_bars_on_known_answers(case):
    assert_true_error_bars(case["players"], case["board"], case["dead"], case["equity"])


@pytest.mark.parametrize(
    ("players", "board", "dead"),
    [
        (["AhKh", "QsQd"], "", ""),
        (["AhKh", "QsQd", "7c6c"], "Kc7h2c", "7d"),
        (["AA,72o:0.5", "KK,32o"], "", ""),  # the hands decide most: deals in a group are alike
        (["random", "QQ+,AKs:0.25"], "Kc7h2s", "AsAd"),
        (["QQ+,AK:0.3", "AhQh", "TT+:0.5,KQs"], "Qs7h2h9c", ""),
        (["random", "AK,55:0.1", "8s8d"], "Ks7h2h9c3d", ""),
        (["AK", "AQ,KQ:0.2", "AA,KK,QQ", "AQs,JJ:0.05"], "Jc7h2s", ""),
    ],
)
def test_error_bars_against_exact_answers(players, board, dead):
    assert_true_error_bars(players, board, dead, exact(players, board, dead))


@pytest.mark.parametrize(
    ("players", "board"),
    [
        ([TIGHT, WIDE], ""),
        (["AA,KK", "AA,KK,72o", "AK,AQs", "QQ+"], ""),  # nearly every try clashes
        (["QQ+,AK:0.3", "AhQh", "TT+:0.5,KQs", "55:0.01,JJ"], "Qs7h2h"),
        (["KsKh", "Qc3h,7h7s:0.0002"], "Kd7c7d"),
        (["AK,55:0.1", "random", WIDE], "Ks7h2h9c3d"),
    ],
)
@pytest.mark.slow
def test_error_bars_of_long_samples_with_balanced_hands(players, board):
    assert_true_error_bars(players, board, "", exact(players, board), seeds=100, trials=450_000)


@pytest.mark.parametrize("players", [["AhKh", "QsQd"], ["AA,72o", "JTs,33"]])
def test_a_long_sample_errs_less_than_independent_deals_would(players):
    result = sample(players, trials=10**6, seed=1)
    first = result.players[0]
    variance = first.win + first.tie / 4 - first.equity**2
    assert first.std_error**2 < 0.9 * variance / result.deals


def test_stopping_at_a_target_keeps_the_error_bars_true():
    players = [TIGHT, "TT+,AK:0.5"]
    assert_true_error_bars(players, "", "", exact(players), target_error=0.002)


@pytest.mark.parametrize("players", list(permutations(["AA,KK", "AA,KK,72o:0.5", "AK,AQs"])))
def test_no_seat_order_is_biased(players):
    result = sample(players, "9c7h3s", trials=2_000_000, seed=1)
    assert abs(misses(result, exact(players, "9c7h3s"))).max() < 4.5


@pytest.mark.parametrize("seats", range(2, 11))
def test_every_table_size_and_every_figure(seats):
    known = ["AhKh", "QsQd", "AdKd", "7c6c", "2s2h", "JhTs", "9d9c", "As5s"][: seats - 2]
    players = [*known, "88,KQs:0.5", "44:0.3,T8s"]
    truth, result = calculate(players, method="exact"), sample(players, trials=10**6, seed=seats)
    assert abs(misses(result, column(truth, "equity"))).max() < 4.5
    assert sum(column(result, "equity")) == pytest.approx(1)
    for name in "win", "tie", "lose":
        assert column(result, name) == pytest.approx(column(truth, name), abs=0.004)


def test_a_deck_with_no_card_to_spare():
    spot = ["random", "AhKh", "random"], "", all_dead_but("AhKhQhJh2h2c2dAsKd9c9s")
    assert abs(misses(sample(*spot, trials=10**6, seed=1), exact(*spot))).max() < 4.5


@pytest.mark.parametrize(
    ("hands", "seats"),
    [("random", 10), ("TT+", 10), ("AA,72o:0.000001", 3), (BROADWAY, 10), ("Ax,Kx", 8)],
)
def test_like_ranges_share_alike_even_if_barely_dealable(hands, seats):
    result = calculate([hands] * seats, method="monte-carlo", trials=100_000, seed=1)
    assert abs(misses(result, 1 / seats)).max() < 4.5
    assert max(column(result, "std_error")) < 0.005


@pytest.mark.slow
@pytest.mark.parametrize(
    "players",
    [
        ["AA,72o:0.000001", "AA,KK:0.000003", "AA,T9s:0.000002"],
        ["AA,KK:1e-12", "AA,QQ:2e-12", "AK,JJ:1e-12", "AKs,55:1e-13"],
        ["AA,KK:1e-3", "KK,QQ:1e-3", "AA,QQ:1e-4", "AA,KK,JJ:1e-5", "AA,KK,QQ:1e-3", "KK,AA:0.1"],
    ],
)
def test_barely_dealable_ranges_are_not_biased(players):
    board = "9c7h3s"
    assert_true_error_bars(players, board, "", exact(players, board), seeds=60)


def test_a_rare_outcome_that_has_not_come_up_is_not_a_certainty():
    result = sample(["AsAh", "KsKh,2s2h:1e-9"], "2c7d9hJc3d", trials=1000, seed=1)
    assert result.players[0].equity == 1
    assert result.players[0].std_error > 0


@pytest.mark.parametrize("weight", [0.0002, 0.001, 0.002, 0.003, 0.005, 0.02])
@pytest.mark.parametrize("trials", [1000, 20_000])
@pytest.mark.parametrize(
    ("hero", "usual", "rare", "board", "game"),
    [
        ("AsAhKsKh", "Qc9h4c3h", "7h7s2c2d", "Ad7c7d", "omaha"),
        ("KsKh", "Qc3h", "7h7s", "Kd7c7d", "holdem"),
        ("2c2d", "3c3d", "KsKh", "AsAhAdKc", "holdem"),
    ],
)
@pytest.mark.slow
def test_the_interval_holds_where_a_rare_hand_decides(
    hero, usual, rare, board, game, trials, weight
):
    players = [hero, Range.parse(f"{usual},{rare}:{weight}", game=game)]
    truth = calculate(players, board, game=game, method="exact").players[0].equity
    runs = (sample(players, board, game=game, trials=trials, seed=seed) for seed in range(200))
    missed = sum(abs(misses(run, truth)[0]) > 1.96 for run in runs)
    assert missed <= 22  # ten are due


@pytest.mark.parametrize("stop", [{"trials": 1_500_000}, {"target_error": 0.0004}])
@pytest.mark.parametrize("players", [THREE_WAYS, ["AhKh", "QsQd"], ["AA,72o:0.000001"] * 3])
def test_a_seed_gives_one_answer_at_any_thread_count(players, stop):
    one, *more = (sample(players, seed=5, threads=n, **stop) for n in (1, 2, 7, None))
    assert more == [one] * 3


def test_seeds_differ():
    seeds = [0, 1, 2, 2**32, 2**53, 2**63, 2**64 - 1]
    results = [sample(THREE_WAYS, trials=50_000, seed=seed) for seed in seeds]
    assert [result.seed for result in results] == seeds
    assert len({tuple(column(result, "equity")) for result in results}) == len(seeds)


def test_a_drawn_seed_is_reported_and_repeats_the_answer():
    first, second = (sample(THREE_WAYS, trials=1000) for _ in range(2))
    assert first.seed != second.seed
    assert 0 <= first.seed < 2**53
    assert sample(THREE_WAYS, trials=1000, seed=first.seed) == first


@pytest.mark.parametrize("trials", [1, 1000, 123_457, 4e6])
def test_trials_alone_turn_the_default_target_off(trials):
    assert trials <= sample(THREE_WAYS, trials=trials, seed=1).deals < trials + BLOCK


@pytest.mark.parametrize("target", [None, 0.001, 0.0002])
def test_the_target_binds_the_largest_error_and_is_not_far_overshot(target):
    result = sample(["72o", TIGHT, WIDE], target_error=target, seed=1)
    assert 0.8 < max(column(result, "std_error")) / (target or 0.0005) <= 1


def test_the_first_limit_reached_ends_the_run():
    assert 300_000 <= sample(THREE_WAYS, trials=300_000, target_error=1e-9, seed=1).deals < 305_000
    result = sample(THREE_WAYS, trials=10**9, target_error=0.001, seed=1)
    assert 0.0008 < max(column(result, "std_error")) <= 0.001


def test_memory_does_not_grow_with_the_trials():
    def peak(trials):
        tracemalloc.start()
        try:
            sample(THREE_WAYS, trials=trials, seed=1, threads=1)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)  # load the kernels
    assert peak(30_000_000) < peak(3_000_000) + 2**20
