"""Turns, prices and side pots over random legal hands, against a table that counts each chip."""

import random
from decimal import Decimal

import pytest

from equity.betting.moves import Move
from equity.betting.state import Betting
from tests.betting.naive import Table

HANDS = 150
EXACT = [Decimal("0.05"), 0.25]  # what one chip is worth
ROUNDED = 0.1


def moments(seed, chip):
    """Both tables before each action, with the seat to act, and then at the end, with None."""
    rng = random.Random(seed)
    stacks = [rng.choice([rng.randint(2, 12), 20, 40]) for _ in range(rng.randint(2, 7))]
    table, last = Table(stacks, rng.choice([0, 0, 3])), len(stacks) - 1
    slack = 1e-9 if chip == ROUNDED else 0 * chip
    betting = Betting([chip * stack for stack in stacks], 2, chip * table.dead, slack)

    def tell(street, seat, deed, count, dead=False):
        bet, all_in = chip * table.bets[seat], not table.behind[seat]
        betting.play(Move(street, seat, deed, chip * count, bet, all_in, dead))

    antes = rng.choice([[], [last], table.seats])
    for seat in antes:
        dead = len(antes) == 1
        tell(0, seat, "ante", table.put(seat, 1 if dead else 3, False, dead), dead)
    for seat, blind in (last - 1, 2), (last, 4):
        tell(0, seat, "post", table.put(seat, blind))
    for street in range(4):
        betting.deal(street)
        while table.live[1:] and (due := table.due()) and (table.able()[1:] or table.owed(due[0])):
            yield betting, table, (seat := due[0])
            owed, high = table.owed(seat), max(table.bets)
            more = min(max(high, 4) + owed + rng.choice([0, 3, 99]), table.behind[seat])
            count = rng.choice([owed, owed, owed, more, None if owed else 0])
            table.act(seat, count)
            passive, aggressive = "call" if owed else "check", "raise" if high else "bet"
            deed = "fold" if count is None else aggressive if count > owed else passive
            tell(street, seat, deed, count or 0)
        assert not betting.turns.is_open
        back = table.end_street()
        if chip == ROUNDED:
            betting.close()
        else:
            assert betting.close() == ((back[0], chip * len(back)) if back else None)
    yield betting, table, None


def every_moment(chip):
    return (moment for seed in range(HANDS) for moment in moments(seed, chip))


def worth(pots, chip):
    return tuple((chip * count, seats) for count, seats in pots)


@pytest.mark.parametrize("chip", [*EXACT, ROUNDED])
def test_turns(chip):
    streets = set()
    for betting, table, seat in every_moment(chip):
        assert (betting.live, betting.left) == (table.live, {})
        if seat is not None:
            assert (betting.turns.due, betting.turns.able) == (table.due(), table.able())
            assert betting.turns.is_open == (len(table.able()) > 1)
            streets.add((betting.street, len(table.seats) == 2))
    assert len(streets) == 8


@pytest.mark.parametrize("chip", [*EXACT, ROUNDED])
def test_prices(chip):
    short = 0
    for betting, table, seat in every_moment(chip):
        if seat is None:
            continue
        after = table.copy()
        call = after.put(seat, table.owed(seat))
        pot = sum(count for count, _ in after.pots([seat], after.staked[seat]))
        had = {at: table.bets[at] + table.behind[at] for at in table.live}
        effective = min(had.pop(seat), max(had.values()))
        found = [*betting.price(seat), betting.pot_up_to(seat, chip * call)]
        expected = [chip * count for count in (call, pot, pot - call, effective)]
        assert [*found, betting.effective_stack(seat)] == pytest.approx(expected)
        short += pot < sum(after.staked) + after.dead
    assert short > 50


@pytest.mark.parametrize("chip", EXACT)
def test_the_pots_that_a_call_plays_for_if_all_call(chip):
    for betting, table, seat in every_moment(chip):
        if seat is not None:
            after, level = table.copy(), table.staked[seat] + table.owed(seat)
            for other in table.live:
                after.put(other, max(level - table.staked[other], 0))
            pots = betting.contested(table.live, chip * level)
            assert pots == worth(after.pots(table.live, level), chip)
            raised = betting.raised(table.live, chip * level)
            assert raised.behind == [chip * count for count in after.behind]
            assert raised.pots(table.live) == worth(after.pots(table.live), chip)


@pytest.mark.parametrize("chip", EXACT)
def test_the_pots_at_the_end(chip):
    sizes = set()
    for betting, table, seat in every_moment(chip):
        assert betting.behind == [chip * count for count in table.behind]
        assert betting.pot == chip * (sum(table.staked) + table.dead)
        if seat is None:
            pots = betting.final_pots(table.live)
            assert pots == worth(table.pots(table.live), chip)
            assert {type(pot.amount) for pot in pots} == {type(chip)}
            sizes.add(len(pots))
    assert sizes >= {1, 2, 3, 4}
