import json

import pytest

from equity import InputError, Range, calculate, shove
from tests.naive import split
from tests.tournament import naive

HELD, CALLS = "TT+,AK,AQs:0.5,98s", "QQ+,AK:0.25,AQs,22"
MONEY = {"pot": 300, "risk": 1900, "call": 1700}


def by_the_book(hands, board, values):
    """The folds and the EV, one pair of combos at a time. `values` is for each way it ends."""
    held, calls = (Range.parse(text).combos() for text in (HELD, CALLS))
    dealt = folds = total = 0.0
    for hand, own in Range.parse(hands).combos().items():
        for other, weight in held.items():
            if len({*split(hand + other + board)}) == 4 + len(board) // 2:
                calling = own * min(weight, calls.get(other, 0))
                hero = calculate([hand, other], board).players[0]
                ends = hero.win, hero.tie, hero.lose
                total += calling * sum(map(float.__mul__, ends, map(float, values[1:])))
                dealt, folds = dealt + own * weight, folds + own * weight - calling
    return folds / dealt, (total + folds * values[0]) / dealt


@pytest.mark.parametrize("hands", ["AhKh", "AKs,QQ:0.5"])
@pytest.mark.parametrize("board", ["", "Qh9h7s", "Qh9h7sAc6d"])
def test_chips_and_prizes_by_the_book(hands, board):
    stacks, prizes = [2400, 1700, 4500], [65, 35]
    found = shove(hands, HELD, CALLS, **MONEY, board=board, stacks=stacks, prizes=prizes, bounty=3)
    in_chips = by_the_book(hands, board, [300, 2000, 50, -1900])
    assert (found.fold_chance, found.ev) == pytest.approx(in_chips)
    fold, *ends = (
        naive.icm([own, 4400 - own, 4500], prizes)[0] for own in (2400, 2700, 4400, 2450, 500)
    )
    ends[1] += 3
    assert found.icm_ev == pytest.approx(by_the_book(hands, board, ends)[1] - fold)
    assert set(found.grid) == set(found.icm_grid) == ({"AKs", "QQ"} if "," in hands else set())
    for name, ev in found.grid.items():
        assert ev == pytest.approx(by_the_book(name, board, [300, 2000, 50, -1900])[1])


def test_short_deck():
    found = shove("AKs", HELD, "QQ+,AK:0.25,AQs", **MONEY, board="Qh9h7s", game="shortdeck")
    called = calculate(["AKs", found.calls], "Qh9h7s", game="shortdeck").players[0].equity
    assert found.equity_when_called == pytest.approx(called)


def test_the_fold_chance_needed_breaks_even():
    found = shove("7h2c", "random", "15%", pot=150, risk=900)
    called, needed = found.equity_when_called * 1950 - 900, found.break_even_fold_chance
    assert needed * 150 + (1 - needed) * called == pytest.approx(0, abs=1e-9)
    assert shove("AhAd", "random", "15%", pot=150, risk=900).break_even_fold_chance == 0


def test_the_hand_blocks_calls():
    assert shove("AhKd", "AA,22", "AA", pot=1, risk=1).fold_chance == pytest.approx(6 / 9)


@pytest.mark.parametrize(("calls", "board"), [("AA", ""), ("quads", "Kc7h2s"), ("AhQh", "")])
def test_when_no_hand_calls(calls, board):
    found = shove("AhKh", "QQ,AQs", calls, pot=100, risk=50, board=board)
    assert (found.fold_chance, found.ev, found.equity_when_called) == (1, 100, None)


def test_a_known_hand_calls_or_folds():
    found = shove("AhKh", "QsQd", "middle pair+", pot=100, risk=50, board="Kc7h2s")
    assert (found.fold_chance, found.calls) == (0, "QsQd")
    assert found.equity_when_called == pytest.approx(911 / 990)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"risk": 0}, "must add chips"),
        ({"pot": -1}, "pot must be"),
        ({"calls": "ZZ"}, "calls: .*ZZ"),
        ({"range": "AhQd"}, "Ah appears twice: in the shover's hand and in the opponent's"),
        ({"game": "omaha"}, "Hold'em and short deck"),
        ({"stacks": [49, 90, 5], "prizes": [2, 1]}, "risk of 50 is larger than your stack of 49"),
        ({"stacks": [90, 49, 5], "prizes": [2, 1]}, "larger than your opponent's stack of 49"),
        ({"prizes": [2, 1]}, "go together"),
    ],
)
def test_refusals(given, words):
    with pytest.raises(InputError, match=words):
        shove(**{"hand": "AhKh", "range": "15%", "calls": "QQ+", "pot": 9, "risk": 50} | given)


def test_the_command(run):
    line = "shove AhKh 'QQ+,AK,22' --calls QQ+ --pot 300 --risk 1900 --call 1700"
    found, printed = (
        shove("AhKh", "QQ+,AK,22", "QQ+", **MONEY),
        json.loads(run(f"{line} --json")[1]),
    )
    assert printed == found.to_dict() and float(printed["ev"]) == pytest.approx(found.ev)
    assert f"folds {15 / 27:.1%} of the time" in run(line)[1]
    out = run("shove 'AA,72o' random --calls 20% --pot 3 --risk 9 --stacks 9 9 9 --prizes 2 1")[1]
    assert "Each hand's EV in prizes" in out and "In prizes, its EV" in out


@pytest.mark.parametrize(
    ("pot", "risk", "call"), [(1, 5, 50), (1, 5, 6.01), (1, 5, 3.9), (0, 5, 0)]
)
def test_a_call_that_the_shove_could_not_ask_for_is_refused(pot, risk, call):
    with pytest.raises(InputError, match=f"asks for a call from .*, not {call}") as refusal:
        shove("AhKh", "random", "QQ+", pot=pot, risk=risk, call=call)
    assert refusal.value.field == "call"


@pytest.mark.parametrize("call", [0.2, 0.8])
def test_the_whole_pot_may_be_one_players_bet(call):
    assert shove("AhKh", "random", "QQ+", pot=0.3, risk=0.5, call=call).call == call
