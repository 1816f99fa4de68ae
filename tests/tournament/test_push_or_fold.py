import json

import numpy as np
import pytest

from equity import InputError, Range, calculate, equity_matrix, pushfold
from equity.engine import starting_matchups
from equity.ranges.starting_hands import COMBOS_IN, NAMES, ONE_OF_EACH
from tests.tournament import naive


def weights(text):
    return Range.parse(text).weights() if text else np.zeros(1326)


@pytest.mark.parametrize(("stack", "shoves", "calls"), [(10, 0.583, 0.374), (15, 0.457, 0.285)])
def test_heads_up(stack, shoves, calls):
    solved = pushfold([stack * 200, stack * 300], [100, 200])
    push, call = weights(solved.push[0]), weights(solved.call[0][0])
    assert (round(push.mean(), 3), round(call.mean(), 3)) == (shoves, calls)
    # A best response, combo by combo.
    matrix = equity_matrix().astype(float)
    fits, won = ~np.isnan(matrix), np.nan_to_num(stack * (2 * matrix - 1))
    shoving = (won @ call + fits @ (1 - call)) / 1225 + 0.5
    calling = (won + fits) @ push / 1225
    gained = [
        (gain.clip(0) - gain * play).mean() for gain, play in [(shoving, push), (calling, call)]
    ]
    assert max(gained) < 0.00001
    assert solved.exploitability == pytest.approx(max(gained), abs=2e-7)
    assert list(solved.push_gains[0].values()) == pytest.approx(shoving[ONE_OF_EACH], abs=1e-4)


def test_the_table_of_starting_hands():
    met, won, tied = starting_matchups()
    for first, second in ("AKs", "AKo"), ("72o", "AA"), ("JJ", "JJ"), ("QJs", "A5s"):
        at, hero = (NAMES.index(first), NAMES.index(second)), calculate([first, second]).players[0]
        assert (won[at] / met[at], tied[at] / met[at]) == pytest.approx((hero.win, hero.tie))
    assert (met.sum(axis=1) == 1225).all()


class Tree:
    """The whole game, played forward for any ranges."""

    def __init__(self, stacks, ante=0, bb_ante=0, prizes=None):
        self.stacks, self.prizes, self.seats = stacks, prizes, len(stacks)
        owed = [ante] * (self.seats - 2) + [ante + 0.5, ante + 1]
        self.posted = list(map(min, stacks, owed))
        self.dead = [0] * (self.seats - 1) + [min(bb_ante, stacks[-1] - self.posted[-1])]

    def worth(self, places):
        staked = [
            self.stacks[seat] - self.dead[seat] if seat in places else put
            for seat, put in enumerate(self.posted)
        ]
        after = naive.settle(self.stacks, staked, self.dead, naive.best_of(places))
        return np.array(naive.icm(after, self.prizes, self.stacks) if self.prizes else after)

    def prepare(self):
        pairs = [(i, j) for i in range(self.seats) for j in range(i + 1, self.seats)]
        self.alone = [self.worth({seat: 0}) for seat in range(self.seats)]
        self.ends = {
            (i, j): np.array([self.worth({i: place, j: 0}) for place in (-1, 0, 1)])
            for i, j in pairs
        }
        return self

    def values(self, plays):
        """`plays[i, i]` is seat i's shove, and `plays[i, j]` seat j's call of it."""
        met, won, tied = starting_matchups()
        total, folded_to = 0, 1.0
        for i in range(self.seats - 1):
            live = folded_to * plays[i, i] * COMBOS_IN / 1326
            folded_to -= live.sum()
            for j in range(i + 1, self.seats):
                ends = np.array([won, tied, met - won - tied]) @ plays[i, j] / 1225
                total, live = total + ends @ live @ self.ends[i, j], live * (1 - ends.sum(axis=0))
            total = total + live.sum() * self.alone[i]
        return total + folded_to * self.alone[-1]


@pytest.mark.parametrize(
    "table",
    [
        {"stacks": [9, 14, 6], "ante": 0.125},
        {"stacks": [12, 4, 20, 8], "bb_ante": 1, "prizes": [50, 30, 20]},
        {"stacks": [5, 5, 1.5], "ante": 0.25, "bb_ante": 1, "prizes": [1, 1]},
    ],
)
def test_no_seat_gains_by_changing_any_hand(table):
    solved, tree = pushfold(**table), Tree(**table).prepare()
    plays = {
        (i, j): weights(text)[ONE_OF_EACH]
        for i, texts in enumerate(solved.call)
        for j, text in enumerate([solved.push[i], *texts], i)
    }
    values, gained = tree.values(plays), np.zeros(tree.seats)
    assert solved.values == pytest.approx(values, abs=1e-5)
    for (i, j), play in plays.items():
        if tree.posted[j] + tree.dead[j] < tree.stacks[j]:
            for hand in np.eye(169):  # a seat's value is linear in each hand's weight
                changed = (np.where(hand, weight, play) for weight in (0, 1))
                gained[j] += (
                    max(tree.values(plays | {(i, j): one})[j] for one in changed) - values[j]
                )
    assert gained.max() < 0.0001
    assert solved.exploitability == pytest.approx(gained.max(), abs=2e-6)


def test_a_bubble_tightens_the_calls_and_winner_takes_all_does_not():
    chips, bubble, winner = (pushfold([10] * 3, prizes=one) for one in (None, [1, 1], [5]))
    assert bubble.call_share[1][0] < 0.15 < 0.35 < chips.call_share[1][0]
    assert winner.push_share == pytest.approx(chips.push_share, abs=0.003)
    assert (chips.unit, bubble.unit, chips.positions) == (
        "big blinds",
        "prizes",
        ["BTN", "SB", "BB"],
    )


def test_calls_that_are_never_made_do_not_scare_aces():
    solved = pushfold([15, 1.1, 40, 40], prizes=[1, 1, 1])
    assert solved.push_weights[0]["AA"] == 1 and solved.call_share[0][-1] < 0.02


def test_nine_seats():
    solved = pushfold([12, 8, 20, 5, 14, 9, 30, 11, 7], bb_ante=1, prizes=[50, 30, 20])
    assert [len(calls) for calls in solved.call] == [8, 7, 6, 5, 4, 3, 2, 1]
    assert sum(solved.values) == pytest.approx(100) and solved.exploitability < 0.0001
    for text, share, gains in zip(solved.push, solved.push_share, solved.push_gains, strict=True):
        assert weights(text).mean() == pytest.approx(share) and gains["AA"] > 0


@pytest.mark.parametrize("stacks", [[10, 0.3], [0.3, 10], [0.5, 0.5]])
def test_a_seat_with_nothing_to_add_must_play(stacks):
    solved = pushfold(stacks)
    assert (solved.push, solved.call) == (["random"], [["random"]])
    assert solved.values == pytest.approx(stacks)


@pytest.mark.parametrize(
    ("stacks", "words"),
    [
        ([100, 100], "smaller raises"),
        ([10, 2, 10, 10], "a call by BTN"),
        ([9, 9, 1], "BB is all-in"),
    ],
)
def test_it_warns_where_the_model_is_poor(stacks, words):
    (warning,) = pushfold(stacks).warnings
    assert words in warning


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"stacks": [10]}, "2 to 9 seats, not 1"),
        ({"stacks": [10] * 10}, "2 to 9 seats, not 10"),
        ({"stacks": [10, 0, 10]}, "stack 2 is 0"),
        ({"stacks": [10, -1]}, "-1"),
        ({"stacks": [10, 0.5, 10]}, "SB is all-in by posting"),
        ({"stacks": [50_000, 80_000]}, "in the same chips"),
        ({"blinds": [2, 1]}, "not '2 1'"),
        ({"blinds": [0, 0]}, "not '0 0'"),
        ({"ante": -1}, "ante must be"),
        ({"prizes": [1, 2]}, "first place down"),
        ({"prizes": [1, 1]}, "whatever happens"),
    ],
)
def test_refusals(given, words):
    with pytest.raises(InputError, match=words):
        pushfold(**{"stacks": [10, 10]} | given)


def test_the_command(run):
    status, out, err = run("pushfold 10 10 --blinds 0.5 1")
    assert (status, err) == (0, "")
    assert "SB shoves 58.3%: 22+," in out and "BB calls 37.4%: 22+," in out
    assert "at most one player calls" in out and "No seat can gain over" in out
    printed = json.loads(run("pushfold 800 900 700 --blinds 50 100 --ante 10 --json")[1])
    assert printed == pushfold([800, 900, 700], [50, 100], ante=10).to_dict()
    assert "BTN shoves" not in run("pushfold 8 9 7 --seat sb")[1]
    assert "are BTN, SB, not 'BB'" in run("pushfold 8 9 7 --seat BB")[2]
