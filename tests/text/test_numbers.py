"""One table of spellings, through the library, the commands and a batch job.

tests/web/test_numbers.py takes it through the server and the page.
"""

import json
import shlex
from functools import partial

import pytest

import equity
from tests.batch import jobs
from tests.text.spellings import AMOUNTS, COUNTS, LISTS, TWO_WAYS

SPOT = ["AhKh", "QsQd"], "Kc7h2s9d9c"
TYPED_SPOT = "AhKh QsQd --board Kc7h2s9d9c"
STACKS = [5, 3, 2]


def check(meaning, ask, run, *lines):
    """`ask` gives the library's answer, for the text by default. The commands must agree."""
    if isinstance(meaning, str):
        with pytest.raises(equity.InputError, match=meaning) as refusal:
            ask()
        assert {run(line) for line in lines} == {(2, "", f"equity: error: {refusal.value}\n")}
    else:
        assert ask().to_dict() == ask(meaning).to_dict()
        for line in lines:
            assert run(line)[0] == 0
            assert json.loads(run(f"{line} --json")[1]) == ask(meaning).to_dict()


@pytest.mark.parametrize(("text", "meaning"), AMOUNTS.items())
def test_an_amount(run, text, meaning):
    price = f"--pot={shlex.quote(text)} --call 2"
    for job, line in [
        (equity.pot_odds, "odds"),
        (partial(equity.calculate, *SPOT), f"calc {TYPED_SPOT}"),
        (partial(equity.study_spot, *SPOT), f"study {TYPED_SPOT}"),
        (
            partial(equity.shove, "AhKh", "QQ", "QQ", risk=2, board=SPOT[1]),
            f"shove AhKh QQ --calls QQ --risk 2 --board {SPOT[1]}",
        ),
    ]:
        check(meaning, lambda pot=text, job=job: job(pot=pot, call=2), run, f"{line} {price}")


@pytest.mark.parametrize(("text", "meaning"), LISTS.items())
def test_a_list(run, text, meaning):
    words = text.split()
    typed = shlex.join(words)
    check(meaning, lambda each=words: equity.icm(each, [1]), run, f"icm {typed} --prizes 1")
    check(meaning, lambda each=words: equity.icm(STACKS, each), run, f"icm 5 3 2 --prizes {typed}")


@pytest.mark.parametrize(("text", "meaning"), COUNTS.items())
def test_a_count(run, text, meaning):
    def draw(deck=text):
        return equity.draw_odds(deck=deck, desired=4)

    def sample(seed=text):
        return equity.calculate(*SPOT, method="monte-carlo", trials=seed, seed=seed)

    typed = shlex.quote(text)
    check(meaning, draw, run, f"draw --deck {typed} --desired 4")
    flags = f"--method monte-carlo --trials {typed} --seed {typed}"
    check(meaning, sample, run, f"calc {TYPED_SPOT} {flags}")


@pytest.mark.parametrize("players", [SPOT[0], ["AK", "QQ"]])
def test_a_cell(players):
    for text, meaning in AMOUNTS.items():
        cells = {"p1": players[0], "p2": players[1], "board": SPOT[1], "pot": text, "call": "2"}
        found = equity.calculate_many({name: [cell] for name, cell in cells.items()})
        if isinstance(meaning, str):
            assert meaning in found["error"][0]
        else:
            assert found["break_even"][0] == 2 / (meaning + 2), text


@pytest.mark.parametrize("text", ["1,200", "1.200", "$1,200"])
def test_a_table_with_decimal_commas_puts_three_places_in_doubt(tmp_path, text):
    rows = [["p1", "p2", "pot", "call"], [*SPOT[0], text, "1"], [*SPOT[0], "2,5bb", "1"]]
    jobs.run(jobs.write_csv(tmp_path / "in.csv", rows), tmp_path / "out.csv")
    doubtful, clear = jobs.read_rows(tmp_path / "out.csv")
    assert TWO_WAYS in doubtful["error"] and float(clear["break_even"]) == 1 / 3.5


@pytest.mark.parametrize(("pot", "call"), [("100bb", "$50"), ("€100", "$50")])
def test_a_price_has_one_unit(pot, call):
    cells = {"p1": ["AhKh"], "p2": ["QsQd"], "pot": [pot], "call": [call]}
    assert "different units" in equity.calculate_many(cells)["error"][0]
    for job in equity.pot_odds, partial(equity.shove, "AA", "KK", "KK", risk=50):
        with pytest.raises(equity.InputError, match="different units"):
            job(pot=pot, call=call)


def test_a_point_is_decimal_unless_a_thousand_is_as_likely(run):
    assert equity.pot_odds("1.000", "2.500") == equity.pot_odds(1, 2.5)
    assert run("odds --pot 1.000 --call 0.125") == run("odds --pot 1 --call 0,125")
    assert "Write 1500 or 1.5" in run("pushfold 9000 9000 --bb-ante 1.500")[2]


def test_a_list_in_quotes_is_not_one_number(run):
    assert TWO_WAYS in run("icm 5 3 2 --prizes '500 300 200'")[2]
    assert TWO_WAYS in run("draw --desired 4,160 --deck 5000")[2]
    assert run("icm '5 500' '3 000' --prizes 1") == run("icm 5500 3000 --prizes 1")


def test_chances_errors_and_the_largest_seed():
    assert equity.pot_odds(9, 5, "40%", std_error="0,1") == equity.pot_odds(
        9, 5, 0.4, std_error=0.1
    )
    options = {"method": "monte-carlo", "target_error": "0,01"}
    assert equity.calculate(*SPOT, seed=str(2**64 - 1), **options).seed == 2**64 - 1
    with pytest.raises(equity.InputError, match="seed must be a whole number"):
        equity.calculate(*SPOT, seed=str(2**64), **options)
