"""What a node says: action EVs, ranges and summaries."""

import json

import numpy as np
import pytest

import equity
from tests.solver.naive import COMBOS, PLACES
from tests.solver.spots import POLAR, RIVER, TURN, solve, table

FLOP = {
    "oop": "AA,KQs,T9s",
    "ip": "JJ,87s",
    "board": "Qs9s6s",
    "pot": 10,
    "stack": 14,
    "raises": [],
    "game": "shortdeck",
}


@pytest.fixture(scope="module")
def turn():
    return solve(TURN)


@pytest.mark.parametrize("hero", [0, 1])
@pytest.mark.parametrize(
    "spot",
    [
        RIVER | {"rake": 0.05, "rake_cap": 2},
        TURN,
        FLOP | {"bets": {"flop": [], "turn": ["50%"], "river": ["allin"]}},
    ],
    ids=["river", "turn", "flop"],
)
def test_each_actions_ev_is_the_naive_one(spot, hero):
    found, twin, compared = solve(spot, accuracy=0.02), table(spot), []
    places = [PLACES[hand] for hand in twin.hands[hero]]

    def compare(line, values, met):
        cards = [word for word in line if len(word) == 2]
        if set(cards) <= {"Ah", "Kd", "Ks", "Tc"}:
            ours = found.at(line).action_ev[:, places]
            held = np.array([not any(card in hand for card in cards) for hand in twin.hands[hero]])
            known = held & (met > 0.001 * met.max())
            assert np.isnan(ours[:, ~held | (met == 0)]).all()
            assert ours[:, known] == pytest.approx(values[:, known] / met[known], abs=0.005)
            compared.append(known.sum())

    twin.values(found, hero, False, compare)
    assert sum(compared) > 100


def test_the_first_node_adds_up_to_the_solution(turn):
    node = turn.at()
    assert node.overall.ev == pytest.approx(turn.ev[0], abs=1e-4)
    held = node.ranges[0].weights() > 0
    assert node.strategy.sum(axis=0) == pytest.approx(1.0 * held)
    assert (np.isnan(node.action_ev) == ~held).all()
    assert not node.strategy.flags.writeable and not node.action_ev.flags.writeable


def test_ranges_follow_the_line_and_go_into_the_other_jobs(turn):
    node = turn.at("check, bet 15, call, Ah")
    oop, ip = (equity.Range.parse(TURN[name]).weights() for name in ("oop", "ip"))
    free = [not {combo[:2], combo[2:]} & {"Qs", "8s", "3c", "7s", "Ah"} for combo in COMBOS]
    calls = turn.at().strategy[0] * turn.at("check, bet").strategy[1]
    assert node.ranges[0].weights() == pytest.approx(oop * calls * free)
    assert node.ranges[1].weights() == pytest.approx(ip * turn.at("check").strategy[1] * free)
    result = equity.calculate(node.ranges, node.board)
    assert equity.study_spot(node.ranges, node.board).players[0].equity == pytest.approx(
        result.players[0].equity
    )
    assert (node.board, node.pot, node.stacks) == ("Qs8s3c7sAh", 50, (25, 25))


def test_the_summaries_weigh_each_combo_by_its_chance(turn):
    node = turn.at("check")
    oop, ip = (hands.combos() for hands in node.ranges)
    chances = {
        own: weight * sum(oop[one] for one in oop if own[:2] not in one and own[2:] not in one)
        for own, weight in ip.items()
    }
    for play, text in (node.by_class["top_pair"], "top pair"), (node.by_hand["JTs"], "JTs"):
        combos = (equity.Range.parse(text, board=node.board) & node.ranges[1]).combos()
        total = sum(map(chances.get, combos))
        bets = sum(chances[one] * node.strategy[1, PLACES[one]] for one in combos)
        assert play.frequencies == pytest.approx(
            {"check": 1 - bets / total, "bet 15": bets / total}
        )
        assert (play.combos, play.share) == pytest.approx(
            (len(combos), total / sum(chances.values()))
        )
    assert node.play("top pair") == node.by_class["top_pair"] and node.play("quads") is None
    assert "flush_draw" in node.by_class and "straight" not in node.by_class


def test_where_nobody_acts(turn):
    dealing, over = turn.at("bet, call"), turn.at("bet, raise, call")
    assert len(dealing.next_cards) == 48 and over.next_cards == ()
    for node in dealing, over:
        assert (node.player, node.actions, node.overall, node.by_class) == (None, (), None, {})
        assert node.strategy.shape == node.action_ev.shape == (0, 1326)
        assert json.loads(json.dumps(node.to_dict(), allow_nan=False))["combos"] == {}


def test_a_line_that_nobody_takes_has_no_evs():
    node = solve(POLAR, locks=[("", "random", "check")]).at("bet")
    assert not node.ranges[0] and np.isnan(node.action_ev).all() and node.overall.ev is None
    json.dumps(node.to_dict(), allow_nan=False)


def test_nodes_lists_every_decision_once():
    lines = [node.line for node in solve(TURN, raises=[]).nodes()]
    assert len(lines) == len(set(lines)) == 4 + 3 * 48 * 4
    assert lines[:3] == ["", "check", "check, check, 2c"]
