import json
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from equity import InputError, icm
from equity.tournament.large_fields import sample_places
from equity.tournament.prize_equity import std_error
from equity.tournament.small_fields import count_places
from tests.tournament import naive

STACKS = st.lists(st.sampled_from([0, 1, 7, 7, 250, 4000, 10**9]), min_size=1, max_size=6).filter(
    any
)
PRIZES = st.lists(st.integers(0, 100), min_size=1, max_size=8).filter(any)


@given(STACKS, PRIZES, st.lists(st.integers(1, 3), min_size=6, max_size=6))
def test_it_is_the_sum_over_orders(stacks, prizes, before):
    prizes, before = sorted(prizes, reverse=True), before[: len(stacks)]
    values = icm(stacks, prizes, before=before)
    assert values == pytest.approx(naive.icm(stacks, prizes, before), abs=1e-11)
    assert sum(values) == pytest.approx(sum(prizes[: len(stacks)]))
    assert values.already_paid == sum(prizes[len(stacks) :])
    assert (values.method, values.std_errors) == ("exact", [0] * len(stacks))


def test_it_agrees_with_pokerkit():
    import pokerkit  # it takes seconds to load

    stacks, prizes = [1200, 5300, 800, 2500, 9100, 3300, 40], [400, 250, 150, 120, 80]
    assert icm(stacks, prizes) == pytest.approx(list(pokerkit.calculate_icm(prizes, stacks)))


def test_players_who_bust_together_are_placed_by_their_stacks_before():
    assert icm([90, 0, 0], [50, 30, 20], before=[40, 20, 30]) == [50, 20, 30]
    assert icm([90, 0, 0], [50, 30, 20]) == [50, 25, 25]


def test_twenty_players_are_exact():
    stacks = np.arange(1.0, 21)
    first = stacks / stacks.sum()
    second = [
        sum(first[j] * first[i] / (1 - first[j]) for j in range(20) if j != i) for i in range(20)
    ]
    assert icm(stacks, [70, 30]) == pytest.approx(70 * first + 30 * np.array(second), rel=1e-12)
    values = icm([*stacks, 0], range(21, 0, -1))
    assert (values.method, sum(values), values[-1]) == ("exact", pytest.approx(231), 1)


@pytest.mark.parametrize("prizes", [[50, 30, 20], [10] * 7, list(range(16, 0, -1))])
def test_a_sample_is_within_its_stated_error(prizes):
    stacks = np.random.default_rng(3).lognormal(0, 1.2, 16)
    paid = np.array([*prizes, *[0] * (16 - len(prizes))], float)
    estimates = sample_places(stacks, paid, lambda done: None)
    misses = (estimates.mean(axis=0) - count_places(stacks[None], paid)[0]) / std_error(estimates)
    assert 0.3 < np.sqrt((misses**2).mean()) < 2
    assert std_error(estimates).max() < 0.001 * prizes[0]


def test_a_field_of_thousands():
    stacks = [*np.random.default_rng(1).lognormal(size=1997), 2, 2, 0]
    prizes, done = [1000] + [400] * 4 + [50] * 45 + [20] * 250, []
    values = icm(stacks, prizes, progress=done.append)
    assert values.method == "monte-carlo" and done == sorted(done) and done[-1] == 1
    assert sum(values) == pytest.approx(sum(prizes), rel=1e-12)
    assert values[-3] == values[-2] and values[-1] == 0
    assert 0 < max(np.array(values.std_errors[:-1]) / values[:-1]) < 0.01
    only_first = icm(stacks, [100])
    misses = np.array(only_first) - 100 * np.array(stacks) / sum(stacks)
    assert (abs(misses) <= 5 * np.array(only_first.std_errors) + 1e-9).all()


def test_any_kind_of_number_and_list():
    assert icm((Decimal(3), "1"), np.array([8, 4])) == icm(iter([3, 1]), ["8", 4.0]) == [7, 5]
    assert icm(["1.125", "0.375"], ["80%", "20%"]) == [65, 35]


@pytest.mark.parametrize(
    ("stacks", "prizes", "words", "field"),
    [
        ([5, -1], [1], r"number 2\) must be a number from 0.*-1", "stacks"),
        ([0, 0], [1], "all 0", "stacks"),
        ([], [1], "no stacks", "stacks"),
        ([1, float("nan")], [1], "nan", "stacks"),
        ([1, 1e-200], [1], "0 or at least", "stacks"),
        ("500", [1], "a list of numbers, not '500'", "stacks"),
        (np.ones((2, 2)), [1], "a list of numbers", "stacks"),
        ([1] * 50_001, [1], "at most 50,000", "stacks"),
        ([1, 2], [30, 50], "place 2 pays 50 and place 1 only 30", "prizes"),
        ([1, 2], [0, 0], "nothing to play for", "prizes"),
        ([1, 2], {1: 50}, "a list of numbers", "prizes"),
        ([1, 2], ["50%", "30"], "'50%'", "prizes"),
        (["5,500"], [1], "'5,500', which can be read in two ways", "stacks"),
        (["5.000", "500"], [1], "two ways", "stacks"),
        (["5", "000"], [1], "two ways", "stacks"),
        ([1, 2], range(3000, 0, -1), "pay jumps", "prizes"),
    ],
)
def test_refusals(stacks, prizes, words, field):
    with pytest.raises(InputError, match=words) as caught:
        icm(stacks, prizes)
    assert caught.value.field == field


def test_the_command(run):
    status, out, err = run("icm 5000 3000 2000 --prizes 50% 30% 20% 10%")
    assert status == 0 and "38.39" in out and "Exact: 100.00 among 3 players." in out
    assert "1 lower prize must have been paid" in err
    found = json.loads(run("icm 9 0 0 --prizes 5 3 2 --before 4 2 3 --json")[1])
    assert found["values"] == [5, 2, 3] and found["method"] == "exact"
    assert "Std error" in run(f"icm {'10 20 ' * 11} --prizes 5")[1]
    assert run("icm 5 -3 --prizes 1")[0] == run("icm 5 3 --prizes 1 --before 1")[0] == 2
