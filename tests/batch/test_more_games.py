"""Rows of stud, draw games, Courchevel and two boards are what `calculate` gives for each."""

import random

import numpy as np
import pyarrow as pa
import pytest

import equity
from equity.batch import solver
from equity.batch.columns import ADDITIONS, check_wanted, find_columns
from equity.batch.roles import USUAL
from equity.engine import check_request
from tests import naive
from tests.batch.jobs import read_rows, run, write_rows
from tests.batch.rows import SEATS, alone, seed_of, spell
from tests.batch.test_additions import answered

HANDS = {"p1": "AhKh", "p2": "QsQd"}
TURNS = "Kc7h2s5d/9d8d3cQc"


def row_of(game, *players, **others):
    blank = dict.fromkeys([*SEATS, "board", "dead"], "")
    return blank | dict(zip(SEATS, players, strict=False)) | {"game": game, **others}


def filled(answer, *starts):
    return [name for name, cell in answer.items() if name.startswith(starts) and cell is not None]


def random_row(chance):
    deck = chance.sample(naive.deck("holdem"), 52)

    def deal(*counts):
        return spell([deck.pop() for _ in range(chance.choice(counts))], chance)

    game = chance.choice(["stud-hilo", "badugi", "holdem"])
    sizes = {"stud-hilo": (2, 5, *[6, 6, 7] * 4, 8), "badugi": (2, 3, 3, 3, 4, 4, 4, 5)}
    row = row_of(game, dead=deal(0, 0, 3, 3, 20))
    for seat in chance.sample(SEATS, chance.choice([2, 2, 3])):
        row[seat] = deal(*sizes.get(game, [2]))
    if game == "holdem":
        size = chance.choice([3, 4, 5])
        row["board"] = f"{deal(size)}/{deal(size)}" if chance.random() < 0.7 else deal(size)
    elif chance.random() < 0.15:
        row["board"] = deal(1, 1, 3)
    return row


def test_every_row_is_what_calculate_gives():
    chance = random.Random(1)
    rows = [random_row(chance) for _ in range(200)]
    rows += [
        row_of("stud-hilo", "As2s3d4c9h9s", hand, board=board)
        for hand in ("**Kh9cKd5h", "x x Kh 9c Kd 5h", "RRKh9cKd5h", "Kh9c", "15%")
        for board in ("", "5c", "/")
    ]
    rows += [row_of("badugi", "As2d3c", hand) for hand in ("random", "4h", "*4h5c", "[4h,5h]6c7d")]
    answers = answered(rows, seed=3)
    for position, (row, answer) in enumerate(zip(rows, answers, strict=True)):
        found = {
            name: answer[name] for name in answer.keys() - row.keys() if answer[name] is not None
        }
        expected = alone(row, seed=seed_of(3, position))
        assert found == expected if expected else list(found) == ["error"], row
    assert 100 < sum(answer["error"] is None for answer in answers) < 190


def test_late_streets_and_short_draws_are_counted_in_bulk(monkeypatch):
    rows = [
        row_of("stud-hilo", "As2s3d4c9h9s", "KhKd9c5h6h7h"),
        row_of("stud-hilo", "As2s3d4c9h9s8c", "KhKd9c5h6h", dead="2h"),
        row_of("badugi", "As2d3c", "", "4h5c6d7s"),
    ]
    expected = [alone(row)["equity1"] for row in rows]
    monkeypatch.setattr(solver, "answer", None)
    assert [row["equity1"] for row in answered(rows, add=list(ADDITIONS))] == expected


def test_added_columns_are_right_or_empty():
    price = {"pot": "100", "call": "50"}
    rows = [
        row_of("stud-hilo", "As2s3d4c9h9s", "KhKd9c5h6h7h", board="5c", **price),
        row_of("badugi", "As2d3c", "4h5c6d7s", **price),
        row_of("holdem", "", *HANDS.values(), board=TURNS, **price),
    ]
    stud, badugi, bomb = answered(rows, add=list(ADDITIONS), trials=100, seed=1)
    streets = "preflop_", "flop_", "turn_"
    assert not filled(stud, "class", "board1", "board2", *streets)
    assert not filled(badugi, "class", "board1", "board2", "scoop", "high", "low", *streets)
    assert not filled(bomb, "class", "high", "low")

    result = equity.calculate([stud["p1"], stud["p2"]], "5c", game="stud-hilo", **price)
    first = result.players[0]
    assert (stud["low1"], stud["high1"], stud["scoop1"]) == (first.low, first.high, first.scoop)
    assert (stud["call_ev"], stud["verdict"]) == (result.call_ev, result.verdict)
    for street, board in ("turn", TURNS), ("flop", "Kc7h2s/9d8d3c"), ("preflop", "/"):
        players = equity.calculate(HANDS.values(), board, trials=100).players
        assert bomb[f"{street}_equity2"] == players[0].equity
    for seat, player in enumerate(equity.calculate(HANDS.values(), TURNS).players, 2):
        assert [bomb[f"board{one}_equity{seat}"] for one in "12"] == player.board_equities


def test_courchevel_has_one_card_up_before_the_flop():
    hands = "AsAdKh4c3c", "QsJsTd9d8c"
    streets = [("7s", ""), ("7s2dKc", "5h"), ("7s", "5h")]
    rows = [{"p1": hands[0], "p2": hands[1], "flop": flop, "turn": turn} for flop, turn in streets]
    one, four, bad = answered(rows, game="courchevel", add="class,streets")
    expected = equity.calculate(hands, "7s", game="courchevel").players[0].equity
    assert one["equity1"] == one["preflop_equity1"] == four["preflop_equity1"] == expected
    assert (one["class1"], one["flop_equity1"], four["class1"]) == (None, None, "overpair")
    assert bad["error"] == "a flop has 3 cards, not '7s'"


NUMBERS = [[44, 22, 3, 13], [29, 25, 4, 40]]


def second_board(names):
    return next(({"board2": name} for name in names if name in ("board2", "Board 2")), None)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "columns",
    [
        {"board": ["K♣ 7♥ 2♠ 5♦ / 9d 8d 3c Qc"]},
        {"board": ["Kc7h2s5d"], "Board 2": ["9d8d3cQc"]},
        {"flop": ["Kc7h2s/9d8d3c"], "turn": ["5d / Qc"], "river": ["/"]},
        {"flop": ["Kc7h2s"], "turn": ["5d"], "board2": NUMBERS[1:]},
        {"board": [NUMBERS]},
        {"board": np.array([NUMBERS])},
        {"board": [str(NUMBERS)]},
        {"board": [str(np.array(NUMBERS))]},
        {"board": ["[['Kc', '7h', '2s', '5d'], ['9d', '8d', '3c', 'Qc']]"]},
    ],
)
def test_ways_to_write_two_boards(columns):
    spots = {"p1": ["AhKh"], "p2": ["QsQd"], "dead": ["2c2d2h3d3h3s4c4d4h4s6c6d6h6s7c7d7s8c8h8s"]}
    found = equity.calculate_many(spots | columns, add="streets", columns=second_board(columns))
    for name, board in ("equity1", TURNS), ("flop_equity1", "Kc7h2s/9d8d3c"):
        result = equity.calculate(HANDS.values(), board, spots["dead"][0])
        assert found[name][0] == result.players[0].equity


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"board": "Kc7h2s9d8d3c"}, "Write / between two boards"),
        ({"board": "", "board2": "9d8d3c"}, "the same length"),
        ({"board": TURNS, "board2": "2c3d4h5s"}, "one board or two, not 3"),
        ({"board": "Kc7h2s", "board2": "Kc8d3c"}, "Kc is on both boards"),
        ({"flop": "Kc7h2s/9d8d3c", "turn": "5d"}, "the turn '5d' differ in their number of boards"),
        ({"board": [[44, 22, 3], [29, 25, 99]]}, "board: unknown card 99"),
        ({"board": TURNS, "p2": "15% then top pair"}, "p2: with two boards, '15% then top pair'"),
        ({"game": "shortdeck", "board": "2c7h8s", "p2": "QQ then pair+"}, "2c is not in the deck"),
        ({"game": "badugi", "p1": "AhKh***"}, "p1: 'AhKh***' has 5 cards"),
        ({"game": "stud", "p1": [50, 46]}, "p1: [50, 46] has 2 cards"),
    ],
)
def test_a_bad_row_names_the_cause(cells, cause):
    assert cause in answered([HANDS | cells], columns=second_board(cells))[0]["error"]


@pytest.mark.parametrize(
    "columns", [("board", "second board"), ("board", "board2"), ("flop", "Flop 2")]
)
def test_a_second_board_that_is_not_read_is_warned_of(columns):
    with pytest.warns(equity.RangeWarning) as caught:
        answered([HANDS | dict(zip(columns, ("Kc7h2s", "9d8d3c"), strict=True))])
    assert f"the column {columns[1]!r} is not read" in str(caught[-1].message)


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_a_file_mixes_lists_of_any_game(tmp_path, suffix):
    rows = [
        {"game": "badugi", "p1": [51, 1, 4], "p2": ["4h", "5c"], "board": []},
        {"game": "holdem", "p1": [50, 46], "p2": ["Qs", "Qd"], "board": NUMBERS},
    ]
    run(write_rows(tmp_path / f"in.{suffix}", rows), output := tmp_path / "out.jsonl")
    spots = row_of("badugi", "As2d3c", "4h5c"), row_of("holdem", *HANDS.values(), board=TURNS)
    assert [row["equity1"] for row in read_rows(output)] == [alone(one)["equity1"] for one in spots]


def test_tasks_are_smaller_where_rows_take_longer():
    def rows_in_a_task(row):
        table = pa.Table.from_pylist([row] * 20_000)
        columns = find_columns(table.column_names, USUAL, check_wanted(None, ""))
        job = solver.Solver(columns, "holdem", check_request("auto", None, None, 1))
        return max(len(chunk.rows) for chunk in job.chunks(table.to_batches))

    rows = [
        row_of("stud", "As2s3d4c9h9s", "KhKd9c5h6h7h"),
        row_of("stud", "As2s3d4c9h", "KhKd9c5h6h"),
        row_of("holdem", *HANDS.values(), board=TURNS),
        row_of("stud", "As2s3d", "KhKd9c"),  # sampled
        row_of("stud", "As2s3d4c", "KhKd9c5h"),
        row_of("holdem", *HANDS.values(), board="/"),
    ]
    sizes = list(map(rows_in_a_task, rows))
    assert sizes == sorted(set(sizes), reverse=True) and sizes[-1] <= 3
