"""The `equity` command."""

import json
import os
import re
import select
import signal
import sys

import pytest

import equity
from tests import naive
from tests.support import TIMEOUT, finish, run_python, start_python


@pytest.mark.parametrize(
    ("line", "patterns"),
    [
        (
            "calc AhKh QsQd --board Kc7h2s",
            ["Kc7h2s", r"AhKh .* 92\.02%", r"QsQd .* 7\.98%", "Exact: 990 runouts"],
        ),
        (
            "calc AhKh QsQd",
            [
                "Win +Tie +Equity",
                r"AhKh .* 46\.02% +0\.39% +46\.21%",
                r"QsQd .* 53\.59% +0\.39% +53\.79%",
                "Exact: 1,712,304 runouts",
            ],
        ),
        (
            "calc QQ+,AKs 22+,A2s+,KQo random --pot 100 --call 50 --seed 7",
            [r"QQ\+,AKs +22 ", "Std error", "Monte Carlo.*seed 7", r"33\.3%", "Verdict: call"],
        ),
        (
            "calc AhKh QsQd --board Kc7h2s --board 3d --dead Qc --dead Qh",
            ["Board Kc7h2s3d, dead QcQh", r"AhKh .* 100\.00%", "Exact: 42 runouts"],
        ),
        ("calc --dead 2c 'AA, KK' --board 'k♣ 7h 10s' 5%", [r"KK\+", "Kc7hTs.*2c", "ranked by"]),
        (
            "calc QsQc7d5d AdKdKhKs --board 2d5cQhJs --game omaha",
            ["Win +Tie +Equity", r"87\.50%", r"12\.50%", "Exact: 40 runouts"],
        ),
        (
            "calc As2sKdKh Ad2d9c9h --board 3c4h8dKsQc --game omaha-hilo",
            [
                "Scoop +Split +High +Low +Equity",
                r" 0\.00% +100\.00% +50\.00% +25\.00% +75\.00%",
                r" 0\.00% +100\.00% +0\.00% +25\.00% +25\.00%",
            ],
        ),
        ("calc AAxx random --game omaha --seed 1", [r"AA\*\* +6,961 ", "270,725", "Monte Carlo"]),
        ("calc AhKh random --board Kc7h6s --game shortdeck", [r" 465 ", "Exact"]),
        ("odds --pot 100 --call 50", [r"33\.3%", "2 to 1"]),
        ("odds --pot 100 --call 50 --equity 0.4", [r"\+10\.00", "Verdict: call"]),
        ("odds --pot 100 --call 50 --equity 30%", [r"-5\.00", "Verdict: fold"]),
        ("odds --pot 100 --call 0", ["free call"]),
        ("help odds", ["usage: equity odds --pot POT --call CALL "]),
        ("icm --help", [r"usage: equity icm STACK \[STACK \.+\] --prizes PRIZE .* \[options\]\n"]),
        ("flops --help", [r"usage: equity flops RANGE RANGE \[options\]\n"]),
        ("ranges --help", [r"usage: equity ranges \[ACTION\] \[NAME\] \[RANGE\] \[options\]\n"]),
        ("--version", [re.escape(equity.__version__)]),
        ("", ["calc", "odds", "examples"]),
    ],
)
def test_what_is_shown(run, line, patterns):
    status, out, err = run(line)
    assert (status, err) == (0, "")
    assert [pattern for pattern in patterns if not re.search(pattern, out)] == [], out


@pytest.mark.parametrize(
    "options",
    [
        {"board": "Kc7h2s", "dead": "2c", "game": "holdem", "pot": 100, "call": 50},
        {"method": "monte-carlo", "trials": 1e4, "seed": 2**63 + 1, "threads": 1},
        {"method": "monte-carlo", "target_error": 0.001, "seed": 0},
    ],
)
def test_json_is_the_librarys_result(run, options):
    flags = " ".join(f"--{name.replace('_', '-')} {value}" for name, value in options.items())
    status, out, err = run(f"calc AhKh QQ+ --json {flags}")
    assert (status, err) == (0, "")
    assert json.loads(out) == equity.calculate(["AhKh", "QQ+"], **options).to_dict()


@pytest.mark.parametrize("game", naive.GAMES)
def test_json_has_the_halves_of_the_pot_only_where_there_is_a_low(run, game):
    size = 2 * naive.GAMES[game].hole_cards
    hands = "As6sKdQd9c9h"[:size], "Ah7hJcTcJd8s"[:size]
    status, out, err = run(f"calc {' '.join(hands)} --board 6d7c8h --game {game} --json")
    assert (status, err) == (0, "")
    fields = json.loads(out)
    assert fields == equity.calculate(hands, "6d7c8h", game=game).to_dict()
    absent = {
        player[name] is None for player in fields["players"] for name in ("scoop", "high", "low")
    }
    assert (fields["game"], absent) == (game, {not naive.GAMES[game].low})


def test_odds_as_json(run):
    fields = json.loads(run("odds --pot 100 --call 50 --equity 0.4 --json")[1])
    assert (fields["break_even"], fields["call_ev"]) == (1 / 3, "10")


def test_a_warning_goes_once_to_standard_error(run):
    status, out, err = run("calc AhKh QQ+,KK:0.5 --board 9c7h2s --json")
    assert status == 0
    assert err.splitlines() == [f"warning: {warning}" for warning in json.loads(out)["warnings"]]
    assert "KK:0.5" in err


def test_the_help_lists_every_command_under_its_job_on_one_screen(run):
    out = run("--help")[1]
    groups = re.findall(r"(?m)^([A-Z].*):\n((?:  .*\n)+)", out)
    jobs = {job: re.findall(r"(?m)^  (\w+) +\w", lines) for job, lines in groups}
    assert list(jobs)[1:4] == ["Study a spot", "Tournaments", "Your hands"]
    assert jobs["Tournaments"] == ["icm", "shove", "pushfold"]
    known = run("no-such-command")[2].partition("choose from")[2]
    assert [name for names in jobs.values() for name in names] == re.findall(r"\w+", known)
    assert len(lines := out.splitlines()) <= 40 and max(map(len, lines)) < 80


@pytest.mark.parametrize("command", ["", "calc", "odds", "draw", "study"])
def test_the_examples_in_the_help_run(run, command, ranges_folder):
    """All but those that need the user's files, or run until they are stopped."""
    status, out, _ = run(f"{command} --help")
    pattern = r"(?m)^  equity (?!import|stats|review|batch|serve)(.*?)(?:   .*)?$"
    examples = re.findall(pattern, out.partition("examples:")[2])
    assert status == 0
    assert {run(example)[0] for example in examples} == {0}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("calc AhKh AhQd", "Ah appears twice"),
        ("calc AhKh QsQz --json", "QsQz"),
        ("calc AhKh", "2 to 10 players"),
        ("calc AhKh QsQd --board Kc7h", "0, 3, 4 or 5"),
        ("calc AA AA AA", "dealt together"),
        ("calc AA KK --game snap", "snap"),
        ("calc AsKsQdJd 2c7cJh9d", "fit the game omaha"),
        ("calc AhKh random --game omaha", r"AhKh\*\*"),
        ("calc AhKh 5s5d --game shortdeck", "5[sd] is not in the deck"),
        ("calc --game omaha6" + " random" * 8, "too many players"),
        ("calc AA KK --method quick", "quick"),
        ("calc AA KK --trials -5", "trials"),
        ("calc AA KK --trials 1,5", "trials must be a whole number"),
        ("calc AA KK --board Kc 7h 2s", "'7h' is one card.*without spaces"),
        ("calc Ah Kh Qs Qd", "'Ah' is one card.*without spaces"),
        ("calc AsKsQdJd Ah --game omaha", r"Ah\*\*\*"),
        ("calc AhKh 15% then flop top pair+ --board Kc7h2s", "'then' .* put quotes around"),
        (
            "odds --pot 100 --call 50 --equity forty",
            "must be a number like 5000 or 0.5, not 'forty'",
        ),
        ("calc AA KK --target-error nan", "target.error"),
        ("calc AA KK --pot 100", "pot and call"),
        ("calc AA KK --bored Kc7h2s", "unknown option '--bored': choose from .*--board"),
        ("batch spots.csv out.csv", "'out.csv' is one argument too many"),
        ("flops QQ+, AK 22+", "'22\\+' is one argument too many.*quotes"),
        ("calc", "PLAYER"),
        ("odds --pot 100", "--call"),
        ("odds --pot -100 --call 50", "pot"),
        ("odds --pot 100 --call nan", "call"),
        ("odds --pot 100 --call 50 --equity 40", "equity"),
        ("fold", "fold"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(run, line, cause):
    status, out, err = run(line)
    assert (status, out) == (2, "")
    assert re.search(f"error: .*{cause}", err.splitlines()[-1])


def test_a_range_that_the_shell_split_at_a_comma_gets_a_warning(run):
    status, _, err = run("calc QQ+, AKs 22 --board Kc7h2s")
    assert status == 0
    assert "player 1 ends in a comma, and 'AKs' is read as player 2" in err
    assert run("calc 22 'QQ+, AKs,' --board Kc7h2s")[::2] == (0, "")


def test_one_card_is_a_hand_in_a_draw_game_even_beside_one_dead_card(run):
    status, out, err = run("calc As Kh7s5d4c --game badugi --dead 2c --json")
    assert status == 0 and "'As' is read as a player" in err
    assert (
        json.loads(out) == equity.calculate(["As", "Kh7s5d4c"], dead="2c", game="badugi").to_dict()
    )


def test_batch_maps_several_columns_with_one_option(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text('me,"them, read",cards\nAhKh,QsQd,Kc7h2s\n', encoding="utf-8")
    status, out, _ = run("batch t.csv --column 'p1=me,p2=them, read, board=cards' --format jsonl")
    assert (status, json.loads(out)["deals"]) == (0, 990)


def test_pushfold_says_how_it_read_stacks_that_look_like_chips(run):
    assert "without --blinds, the stacks are read as big blinds" in run("pushfold 3000 4500")[2]
    assert "--blinds" not in run("pushfold 3000 4500 --blinds 25 50")[2]
    _, out, err = run("pushfold 10 10")
    assert not err and re.search(r"can gain over \S+ a hand, in big blinds, by playing", out)


def test_a_shove_has_a_grid_only_for_several_starting_hands(run):
    spot = "random --calls 15% --pot 1.5 --risk 9.5"
    assert "Each hand's EV" not in run(f"shove A5s {spot}")[1]
    assert "Each hand's EV" in run(f"shove A5 {spot}")[1]


def test_a_study_says_whether_a_single_hand_has_the_odds(run):
    first, second = run("study AhKh QsQd --board Kc7h2s --pot 100 --call 50")[1].split("Player 2")
    assert "A call needs 33.3% equity, and this hand has that." in first
    assert "A call needs 33.3% equity, and this hand has less." in second


def test_a_refusal_in_a_real_process_is_one_line():
    status, out, err = run_python("-m", "equity", "calc", "AhKh", "AhQd")
    assert (status, out, len(err.splitlines())) == (2, "", 1)


def test_the_table_prints_where_only_ascii_can():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    status, out, _ = run_python("-m", "equity", "calc", "AhKh", "QsQd", env=environment)
    assert status == 0
    assert "46.21%" in out


@pytest.mark.parametrize("line", ["odds --pot 100 --call 50", "--version", "calc --help"])
def test_light_commands_do_not_import_numba(line):
    status, _, imports = run_python("-X", "importtime", "-m", "equity", *line.split())
    assert status == 0
    assert "equity.cli" in imports
    assert "numba" not in imports


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_long_work_shows_progress_on_a_terminal_and_ctrl_c_exits_with_130():
    screen, terminal = os.openpty()
    process = start_python(
        *["-m", "equity", "calc", "QQ+", "random", "random", "--trials", "1e12", "--seed", "1"],
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
    )
    os.close(terminal)
    shown = b""
    with open(screen, "rb", buffering=0) as reader:

        def wait_for(text):
            nonlocal shown
            while text not in shown:
                assert select.select([reader], [], [], TIMEOUT)[0], shown
                more = reader.read(4096)
                assert more, shown
                shown += more

        try:
            wait_for(b"Calculating")
            process.send_signal(signal.SIGINT)
            wait_for(b"interrupted")
        except BaseException:
            process.kill()
            raise
        finally:
            status, out, _ = finish(process)
    assert (status, out) == (130, "")
    assert b"Traceback" not in shown
