"""Sizes, the trees that they give, and lines through those."""

import pytest

import equity
from equity.betting.moves import Move
from equity.betting.state import Betting
from equity.solver import Question
from tests.solver.spots import RIVER, TURN, solve

pytestmark = pytest.mark.filterwarnings("ignore:at the limit of")


def grown(spot=TURN, **more):
    return solve(spot, max_iterations=1, **more)


@pytest.mark.parametrize(
    ("more", "line", "actions"),
    [
        ({}, "", "check, bet 6.6, bet 20"),
        ({}, "bet 20", "fold, call, raise 60"),
        ({}, "bet 20, raise 60", "fold, call, raise 90"),
        ({}, "bet 20, raise 60, raise 90", "fold, call"),
        ({"raises": []}, "bet 20", "fold, call"),
        ({"raises": ["1.1x", "2x", "1%"]}, "bet 20", "fold, call, raise 40"),
        ({"raises": ["1.1x"]}, "bet 20, raise 40", "fold, call, raise 60"),
        ({"raises": ["50%", "pot"]}, "bet 20", "fold, call, raise 50, raise 80"),
        ({"bets": ["900%", "allin", "450%", "10 chips", "50%"]}, "", "check, bet 10, bet 90"),
        ({"bets": {"oop": [], "ip": ["$5"]}}, "", "check"),
        ({"bets": {"oop": [], "ip": ["$5"]}}, "check", "check, bet 5"),
        (
            {"pot": 2e6, "stack": 1234567, "bets": ["0.000001%", "allin"], "raises": []},
            "",
            "check, bet 0.02, bet 1234567",
        ),
    ],
)
def test_the_rules_of_sizes(more, line, actions):
    assert ", ".join(grown(RIVER, **more).at(line).actions) == actions


@pytest.mark.parametrize(
    "bets",
    [
        {"turn": ["50%"], "river": {"oop": [], "ip": ["75%", "allin"]}},
        {
            "OOP": {"Turn": "50%", "river": "none"},
            "ip": {"turn": ["50 %"], "river": ("75% pot", "All-In")},
        },
        "turn: 50%; oop river: none; ip river: 75%, allin",
        "50% river=75%,all in river oop none",
        "oop turn 50% river none ip turn 50% river 75% allin",
        "turn 50% river oop none ip 75% allin",
        "oop river none; turn 50%; river 75% allin",
        "FLOP 25% TURN 50%\nriver ip 75% shove\nriver oop none",
    ],
)
def test_sizes_by_street_and_player_in_every_form(bets):
    found = grown(bets=bets)
    assert found.bets == "turn: 50%; oop river: none; ip river: 75% allin"
    assert found.at("check, check, 2c").actions == ("check",)
    assert found.at("check, check, 2c, check").actions == ("check", "bet 15", "bet 40")


def test_a_street_that_is_left_out_has_no_bets_and_a_warning():
    with pytest.warns(equity.SolverWarning, match="^no bets are given on the turn, so"):
        assert solve(TURN, bets={"river": ["75%"]}).at().actions == ("check",)


def test_every_line_agrees_with_the_ledgers_betting():
    for node in grown(TURN, stack=60, raises=["2x"], oop="AA", ip="KK").nodes():
        if node.board[8:] not in ("", "2c"):
            continue
        state, street = Betting([60.0, 60.0], 2, 20.0, 1e-9), 1
        state.deal(street)
        for word in filter(None, node.line.split(", ")):
            if word == "2c":
                state.deal(street := street + 1)
                continue
            seat, (deed, _, size) = state.turns.due[0], word.partition(" ")
            to = float(size or state.high)
            state.play(Move(street, seat, deed, to - state.bets[seat], to))
        seat = state.turns.due[0]  # the button, which is in position, is seat 0
        assert (node.player, node.pot, node.to_call) == (1 - seat, state.pot, state.price(seat)[0])
        assert node.stacks == tuple(state.behind[::-1])


@pytest.mark.parametrize(
    "line",
    [
        "check bet 15 call Ah",
        "X, B15, C, a♥",
        "c > bet 75% > calls > river Ah",
        ["check", "bet", "call", "Ah"],
        "x-b15-c-Ah",
        " Check,, bet to $15.04 / call / AH ",
    ],
)
def test_a_line_as_people_type_it(line):
    assert grown().at(line).line == "check, bet 15, call, Ah"


def test_an_amount_may_have_a_thousands_mark():
    found = grown(pot=2000, stack=9000, bets="$1,500,100%,pot")
    assert found.at().actions == ("check", "bet 1500", "bet 2000")
    assert found.at("bet 1,500,call").line == "bet 1500, call"


def test_all_in_names_a_bet_a_raise_or_a_call():
    assert grown().at("bet, all in, allin").line == "bet 15, raise 40, call"
    assert [grown().at(line).all_in for line in ("", "bet", "bet, raise")] == [
        None,
        "raise 40",
        "call",
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bet 7", "at the start, oop cannot 'bet 7': the actions are check, bet 6.6, bet 20"),
        ("bet", "'bet' needs its size: bet 6.6 or bet 20"),
        ("check, call", "after 'check', ip cannot 'call'"),
        ("bet 20, check", "ip cannot 'check': the actions are fold, call, raise 40"),
        ("bet 20, bet 40", "ip cannot 'bet 40'"),
        ("Ks", "oop cannot 'ks'"),
        ("check, Ah", "ip cannot 'ah'"),
        ("check, check, check", "the river card comes next, such as Qs, and not 'check'"),
        ("check, check, Qs", "Qs is on the board already"),
        ("check, check, any", "the river card comes next"),
        ("bet 20, fold, Ah", "the betting is over, so 'ah' cannot follow"),
        (7, "a line is text"),
        ("check " * 1000, "a line is text"),
    ],
)
def test_a_line_that_is_not_in_the_tree(line, cause):
    with pytest.raises(equity.InputError, match=cause) as error:
        grown(bets=["33%", "100%"]).at(line)
    assert error.value.field == "line"


@pytest.mark.parametrize(
    ("board", "most"), [("Qs8d3c7h2d", 1e6), ("Qs8d3c7h", 1e8), ("Qs8d3c", 3e9)]
)
@pytest.mark.parametrize("stack", [3, 95, 1000])
def test_a_default_tree_is_of_a_sensible_size(board, most, stack):
    assert Question("40%", "30%", board, 10, stack).memory < most


def test_a_default_tree_makes_a_size_near_the_stack_all_in():
    found = equity.solve("15%", "20%", "Qs8d3c7h2d", 20, 40)
    assert found.is_tidied and found.at().actions == ("check", "bet 6.6", "bet 15", "bet 40")
    assert equity.solve("15%", "20%", "Qs8d3c7h2d", 20, 40, found.bets).at().actions[-1] == "bet 30"
