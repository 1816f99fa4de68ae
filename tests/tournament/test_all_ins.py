"""The parts of the push-or-fold solver, each against a plain twin."""

from itertools import product

import numpy as np
import pytest

from equity import Range, calculate
from equity.betting.rake import Rake
from equity.ranges.starting_hands import NAMES, ONE_OF_EACH
from equity.tournament.all_ins.endings import BEATS, TIES, Leaves
from equity.tournament.all_ins.equilibrium import Game
from equity.tournament.all_ins.posted import Posted, post
from equity.tournament.all_ins.quick import solve_quickly
from equity.tournament.all_ins.table import Table
from equity.tournament.payout import Payout
from tests.tournament import naive


def table_of(stacks, ante=0, bb_ante=0):
    stacks = np.array(stacks, float)
    posted = post(stacks, 0.5, 1, ante, bb_ante)
    return Table(posted, tuple(range(len(stacks))), Payout.in_chips(stacks), 1.0)


@pytest.mark.parametrize("stacks", [[7, 3, 12, 5], [4, 9, 4, 10], [6, 6, 6, 7], [2, 8, 0.5, 1.5]])
def test_every_order_of_hands_is_an_ending_that_pays_by_the_rules(stacks):
    table, heads = table_of(stacks, 0.25, 1), np.array([1, 10, 100, 1000.0])
    posted, leaves = table.posted, Leaves.of(Game(table, 4, 4).tree, table.posted, 4)
    after, won = leaves.settle(posted, heads, Rake())
    for size, seats, first in zip(leaves.sizes, leaves.seats, leaves.firsts, strict=False):
        players = seats[:size].tolist()
        staked = [posted[1 if seat in players else 0][seat] for seat in range(4)]
        for places in product(range(size), repeat=size):
            digits = [
                BEATS * (own < min(places[at:])) + TIES * (own == min(places[at:]))
                for at, own in enumerate(places[:-1], 1)
            ]
            ending = first + sum(digit * 3**at for at, digit in enumerate(digits))
            divide = naive.best_of(dict(zip(players, places, strict=True)))
            expected = naive.settle(stacks, staked, [0, 0, 0, posted.dead], divide)
            assert after[ending] == pytest.approx(expected)
            paid = np.zeros(4)
            for out in (seat for seat in players if not expected[seat]):
                for seat, share in divide([s for s in players if staked[s] >= staked[out]]).items():
                    paid[seat] += heads[out] * share
            assert won[ending] == pytest.approx(paid)


def test_the_rake_comes_from_what_was_matched():
    table = table_of([10, 30])
    leaves = Game(table, 2, 2).leaves
    for rake, taken in (Rake(0.05), 1), (Rake(0.05, 0.4), 0.4):
        left = leaves.settle(table.posted, np.zeros(2), rake)[0].sum(axis=1)
        assert left == pytest.approx([40, 40, *[40 - taken] * 3])


def test_stacks_that_are_equal_but_for_rounding_knock_each_other_out():
    assert (Game(table_of([0.3 * 9, 2.8], bb_ante=0.1), 2, 2).stacks[2:4].min(axis=1) == 0).all()


@pytest.mark.parametrize("ranges", [["12%", "5%"], ["60%", "25%", "15%"], ["70%"] * 6], ids=str)
def test_the_estimate_of_a_multiway_showdown(ranges):
    seats = len(ranges) + 1
    posted = Posted(np.append(0, np.ones(seats - 1)), np.ones(seats), 0.0, np.zeros(seats))
    held = {at: Range.parse(text).weights()[ONE_OF_EACH] for at, text in enumerate(ranges, 1)}
    table = Table(posted, tuple(range(seats)), Payout.in_chips(np.ones(seats)), 1.0, held)
    gains, hands = solve_quickly(table)[1].gains[0], ["AA", "AKo", "A5s", "77", "JTs", "K4o", "72o"]
    expected = [
        calculate([hand, *ranges], trials=100_000, seed=1).players[0].equity for hand in hands
    ]
    found = (gains[[NAMES.index(hand) for hand in hands]] + 1) / seats
    assert found == pytest.approx(expected, abs=0.03)


def test_more_may_go_in_where_that_is_likely():
    usual, crowded = (solve_quickly(table_of([stack] * 8))[0] for stack in (15, 2))
    assert usual.leaves.sizes.max() == 3 and crowded.leaves.sizes.max() >= 5
