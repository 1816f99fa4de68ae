"""A table's own headers, and the names of the new columns."""

import openpyxl
import pandas as pd
import pytest

import equity
from equity.cli import main
from tests.batch.jobs import FORMATS, read_csv, read_rows, run, write_csv, write_rows

OWN = {"Hero": "AhKh", "the villain": "QsQd", "3 cards": "Kc7h2s", "fourth": "9d"}
MAP = {"p1": "hero", "P2": "The_Villain", "flop": "3 cards", "turn": "fourth"}
TRUTH = equity.calculate(["AhKh", "QsQd"], "Kc7h2s9d").players[0].equity


@pytest.mark.parametrize("format", FORMATS)
def test_mapped_columns_take_the_place_of_the_usual_ones(tmp_path, format):
    spot = {"p1": "Ann", **OWN, "board": "dry"}
    source = write_rows(tmp_path / f"in.{format}", [spot])
    summary = run(source, tmp_path / "out.csv", columns=MAP)
    (row,) = read_csv(tmp_path / "out.csv")
    assert spot.items() <= row.items() and float(row["equity1"]) == TRUTH
    assert summary.warnings == [
        "the column 'p1' is not read: p1 is the column 'hero'",
        "the column 'board' is not read: flop is the column '3 cards'",
    ]


def test_a_mapped_header_is_found_under_a_title_and_on_its_sheet(tmp_path):
    lines = [["Spots of May"], list(OWN), list(OWN.values())]
    book = openpyxl.Workbook()
    book.active.append(["p1", "p2"])
    sheet = book.create_sheet("May")
    for line in lines:
        sheet.append(line)
    book.save(tmp_path / "in.xlsx")
    words = [f"--column={role}={name}" for role, name in MAP.items()]
    for source in tmp_path / "in.xlsx", write_csv(tmp_path / "in.csv", lines, delimiter=";"):
        assert main(["batch", str(source), "-o", str(tmp_path / "out.csv"), *words]) == 0
        assert float(read_csv(tmp_path / "out.csv")[0]["equity1"]) == TRUTH


@pytest.mark.filterwarnings("error")
def test_frames_may_swap_seats_or_number_their_columns():
    spots = {"p1": ["QsQd"], "p2": ["AhKh"], "board": ["Kc7h2s9d"]}
    assert equity.calculate_many(spots, columns={"p1": "p2", "p2": "p1"})["equity1"] == [TRUTH]
    frame = pd.DataFrame([["AhKh", "QsQd", "Kc7h2s9d"]])
    answers = equity.calculate_many(frame, columns={"p1": 0, "p2": 1, "board": 2}, prefix="x_")
    assert answers.loc[0, ["x_equity1", "x_deals"]].tolist() == [TRUTH, 44]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--column p1=heroe", "the columns 'heroe' and p2"),
        ("--column board=cards", "no column 'cards' for board: the table has ['p1', 'p2', 'x']"),
        ("--column hero=p1", "cannot map 'hero' to the column 'p1'"),
        ("--column p11=x", "cannot map 'p11'"),
        ("--column p3=x --column dead=X", "'X' cannot be both p3 and dead"),
        ("--column p3=x --column p3=y", "p3 is mapped twice"),
        ("--column p3=x --column P3=y", "p3 is mapped twice"),
        ("--column turn=x", "'x' is the turn, but none is the flop"),
        ("--column turn=x --column board=y", "either the board or its flop"),
        ("--column p1", "must be like p1=hero"),
        ("--column p1=", "p1 needs the name of a column"),
        ("--prefix \0", "the prefix must be text"),
    ],
)
def test_refusals(tmp_path, capsys, words, message):
    source = write_csv(tmp_path / "in.csv", [["p1", "p2", "x"], ["AA", "KK", ""]])
    assert main(["batch", str(source), "-o", str(tmp_path / "out.csv"), *words.split()]) == 2
    err = capsys.readouterr().err
    assert message in err and err.count("\n") == 1
    assert list(tmp_path.iterdir()) == [source]


@pytest.mark.parametrize("format", FORMATS)
def test_with_a_prefix_a_result_can_be_run_again(tmp_path, format):
    spots = [{"p1": "AhKh", "p2": "QQ+,AK"}, {"p1": "AhKh", "p2": ""}]
    source, first, second = (tmp_path / f"{name}.{format}" for name in "abc")
    run(write_rows(source, spots), first)
    with pytest.raises(equity.InputError, match=r"'method' has a result's name.*prefix='new_'"):
        run(first, second)
    assert run(first, second, prefix="new_").first_error.startswith("row 2: a spot needs")
    for old, new in zip(read_rows(first), read_rows(second), strict=True):
        assert new == old | {f"new_{name}": old[name] for name in list(old)[2:]}
    with pytest.raises(equity.InputError, match=r"'new_method' .* another prefix"):
        run(second, first, prefix="New ")


def test_messages_name_the_column_and_not_the_nth_player():
    spots = {"p1": ["", ""], "p2": ["AhKh", "AhKh"], "p4": ["AhQd", "AXs?"]}
    twice, unknown = equity.calculate_many(spots)["error"]
    assert twice == "Ah appears twice: in p2's hand and in p4's hand"
    assert unknown.startswith("p4: ") and "AXs?" in unknown


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("Player 3", "p3"),
        ("range_04", "p4"),
        ("pot size", "pot"),
        ("Pot ($)", "pot"),
        ("to call", "call"),
        ("Game type", "game"),
        ("dead card", "dead"),
        ("Community cards", "board"),
        ("Turn", "board"),
    ],
)
def test_a_column_that_looks_meant_is_warned_of(name, column):
    with pytest.warns(equity.RangeWarning, match=rf"is not read: .* the column {column}\b"):
        equity.calculate_many({"p1": ["AhKh"], "p2": ["QsQd"], name: ["x"]})


@pytest.mark.filterwarnings("error")
def test_a_label_beside_the_column_itself_is_not_warned_of():
    labels = {name: ["x"] for name in ("Player 1", "hand", "hand_id", "caller", "potential")}
    assert equity.calculate_many({"p1": ["AhKh"], "p2": ["QsQd"], **labels})["deals"] == [1712304]


@pytest.mark.parametrize("villain", ["QsQd", "QQ"])
def test_flop_turn_and_river_are_the_board(villain):
    streets = {
        ("", "", ""): "",
        ("Kc7h2s", "", None): "Kc7h2s",
        ("Kc 7h 2s", "10d", ""): "Kc7h2sTd",
        ("K♣7♥2♠", " td", "Qh"): "Kc7h2sTdQh",
    }
    faults = {
        ("Kc7h", "2s", ""): "a flop has 3 cards, not 'Kc7h'",
        ("Kc7h2s", "3d4d", ""): "a turn has 1 card, not '3d4d'",
        ("Kc7h2s", "", "Qh"): "there is a river, 'Qh', but no turn",
        ("", "Kc7h2s", ""): "but no flop",
        ("Kc7h2s", "Kc", ""): "Kc",
        ("Kc7h2s", "Ah", ""): "Ah appears twice",
        ("Kc7h2s", "xx", ""): "turn: ",
    }
    rows = [*streets, *faults]
    table = dict(zip(("Flop", "turn", "RIVER"), zip(*rows, strict=True), strict=True))
    found = equity.calculate_many(
        {"p1": ["AhKh"] * len(rows), "p2": [villain] * len(rows), **table}
    )
    truths = [
        equity.calculate(["AhKh", villain], one).players[0].equity for one in streets.values()
    ]
    assert found["equity1"][: len(streets)].tolist() == truths
    errors = zip(faults.values(), found["error"][len(streets) :], strict=True)
    assert [words for words, error in errors if words not in error] == []


def test_streets_beside_a_board_are_carried_with_a_warning():
    spots = {"p1": ["AhKh"], "p2": ["QsQd"], "board": ["Kc7h2s"], "flop": ["yes"]}
    with pytest.warns(equity.RangeWarning, match="'flop' is not read"):
        assert equity.calculate_many(spots)["deals"] == [990]
