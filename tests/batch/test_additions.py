"""The columns that `add` gives are what `calculate` and the naive classes give for each row."""

import random

import pyarrow as pa
import pytest

import equity
from equity.batch import solver
from equity.batch.columns import ADDITIONS
from equity.cli import main
from evaluator import format_cards
from tests import naive
from tests.batch.jobs import SAMPLED, read_csv, write_csv
from tests.batch.rows import SEATS, random_row, seed_of
from tests.naive import classes as naive_classes

EVERY = list(ADDITIONS)


def answered(rows, **options):
    return equity.calculate_many(pa.Table.from_pylist(rows), **options).to_pylist()


def additions(row, **options):
    """Those that are not empty, but for the classes."""
    spot = {name: text.strip() for name, text in row.items() if text.strip()}
    seated = [seat for seat in SEATS if seat in spot]
    players = [spot.pop(seat) for seat in seated]
    try:
        result = equity.calculate(players, **spot, **options)
    except equity.InputError:
        return {}
    found = {"call_ev": result.call_ev, "verdict": result.verdict}
    for seat, player in zip(seated, result.players, strict=True):
        found |= {name + seat[1]: getattr(player, name) for name in ("scoop", "high", "low")}
    board = format_cards(spot.pop("board", ""))
    for street, size in ("preflop", 0), ("flop", 3), ("turn", 4):
        if 2 * size <= len(board):
            earlier = equity.calculate(players, board[: 2 * size], **spot, **options)
            for seat, player in zip(seated, earlier.players, strict=True):
                found[f"{street}_equity{seat[1]}"] = player.equity
                found[f"{street}_std_error{seat[1]}"] = player.std_error
    return {name: value for name, value in found.items() if value is not None}


@pytest.mark.filterwarnings("ignore::equity.RangeWarning")
@pytest.mark.parametrize(("method", "count"), [("auto", 150), ("monte-carlo", 40)])
def test_every_row_is_what_calculate_gives(method, count):
    chance, options = random.Random(5), {"method": method, "trials": 100}
    rows = [random_row(chance) for _ in range(count)]
    usual = answered(rows, seed=3, **options)
    answers = answered(rows, seed=3, add="streets,hilo,verdict,call_ev", **options)
    for position, (row, before, answer) in enumerate(zip(rows, usual, answers, strict=True)):
        assert list(answer.items())[: len(before)] == list(before.items())
        found = {name: cell for name, cell in answer.items() if name not in before}
        expected = additions(row, seed=seed_of(3, position), **options)
        assert {name: cell for name, cell in found.items() if cell is not None} == expected, row
    for name in "verdict", "low1", "turn_equity1":
        assert any(answer[name] for answer in answers)


def test_a_call_is_close_within_the_error_or_at_break_even():
    rows = [{"p1": "AhKh", "p2": "AdKd", "pot": pot, "call": 1000} for pot in (999, 1000, 1001)]
    verdicts = [row["verdict"] for row in answered(rows, add=["verdict"])]
    assert verdicts == ["fold", "close", "call"]
    sampled = answered(rows, add=["verdict"], method="monte-carlo", trials=1000, seed=1)
    assert {row["verdict"] for row in sampled} == {"close"}


@pytest.mark.parametrize("game", ["holdem", "shortdeck", "shortdeck-trips", "omaha", "omaha5-hilo"])
def test_a_known_hands_class_is_the_naive_one(game, monkeypatch):
    monkeypatch.setattr(solver, "answer", None)
    chance, size, deals = random.Random(6), naive.GAMES[game].hole_cards, []
    for _ in range(600 if size == 2 else 80):
        cards = chance.sample(naive.deck(game)[-chance.choice([24, 52]) :], 2 * size + 5)
        board = cards[2 * size :][: chance.choice([3, 4, 5])]
        deals.append({"p1": cards[:size], "p2": cards[size : 2 * size], "board": board})
    answers = answered(deals, game=game, add="class")
    for deal, answer in zip(deals, answers, strict=True):
        for seat in "12":
            held = naive_classes.classes(tuple(deal[f"p{seat}"]), tuple(deal["board"]), game)
            assert {answer[f"class{seat}"]} == held.intersection(naive_classes.MADE), deal
    assert len({answer["class1"] for answer in answers}) > 8


def test_classes_before_the_flop_beside_ranges_and_in_rare_spellings():
    rows = {
        ("AhKh", "QsQd", "AdKc", "", ""): ["suited", "pocket_pair", "offsuit"],
        ("QQ+", "Ah\xa0Kh", "", "Kc\t7h 2s", ""): [None, "top_pair", None],
        ("7c7d", "AsKs,QdJd", "22+", "Kc7h2s", ""): ["set", None, None],
        ("AsKsQdJd", "2c3c4d5d", "", "", "omaha"): [None] * 3,
        ("AhKh", "AhQd", "", "Kc7h2s", ""): [None] * 3,
    }
    names = "p1", "p2", "p3", "board", "game"
    answers = answered([dict(zip(names, row, strict=True)) for row in rows], add="class")
    assert [[row[f"class{seat}"] for seat in "123"] for row in answers] == list(rows.values())


def test_known_hands_and_one_range_get_every_addition_in_bulk(monkeypatch):
    streets = {"flop": "Kc 7h 2s", "turn": "10♦", "river": "3h", "pot": 2, "call": 1}
    rows = [{"p1": "AhKh", "p2": villain, **streets} for villain in ("QsQd", "QQ+")]
    expected = [equity.calculate(["AhKh", row["p2"]], "Kc7h2sTd").players[0].equity for row in rows]
    monkeypatch.setattr(solver, "answer", None)
    assert [row["turn_equity1"] for row in answered(rows, add=EVERY)] == expected


def test_a_street_that_cannot_be_answered_is_empty_with_a_warning():
    spot = {"p1": "AhKh", "p2": "15% then flop top pair+", "board": "Kc7h2s9d"}
    with pytest.warns(equity.RangeWarning, match="some rows have no preflop equity: p2: "):
        (row,) = answered([spot], add="streets")
    assert row["error"] is row["preflop_equity1"] is None and row["flop_equity1"] > 0


def test_the_command_takes_commas_and_repeats_in_any_order(tmp_path, capsys):
    source = write_csv(tmp_path / "in.csv", [["p1", "p2", "p3"], SAMPLED])
    command = ["batch", str(source), "-o", str(tmp_path / "out.csv"), "--trials=100"]
    assert main([*command, "--add", "Class, call-ev", "--add", "verdict", "--prefix", "x_"]) == 0
    added = ["x_error", "x_call_ev", "x_verdict", "x_class1", "x_class2", "x_class3"]
    assert list(read_csv(tmp_path / "out.csv")[0])[-6:] == added
    assert main([*command, "--add", "class,outs"]) == 2
    assert "cannot add 'outs': choose from call_ev, " in capsys.readouterr().err


def test_an_additions_name_clashes_only_when_it_is_added():
    spots = {"p1": [], "p2": [], "Verdict": []}
    assert len(equity.calculate_many(spots, add=set(EVERY) - {"verdict"})["class1"]) == 0
    with pytest.raises(equity.InputError, match="'Verdict' has a result's name"):
        equity.calculate_many(spots, add="verdict")
