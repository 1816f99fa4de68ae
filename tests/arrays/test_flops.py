"""`equity flops`: its rows against `calculate`, and its textures against the evaluator."""

import csv
import json
from itertools import combinations

import pytest

import equity
from equity.arrays.players import RangeOnBoards
from equity.arrays.texture import texture
from evaluator import category, parse_cards
from evaluator.games import GAMES
from tests import naive
from tests.support import all_dead_but


def first_equity(*arguments, **options):
    return equity.calculate(*arguments, method="exact", **options).players[0].equity


@pytest.mark.parametrize(
    ("ranges", "options", "rows", "weight"),
    [
        (["QQ+,AKs:0.5", "JJ,AQs"], {}, 1755, 22100),
        (["AhKh,AsKs:0.25", "QQ"], {"game": "shortdeck"}, 7140, 7140),
        (["AK", "KK"], {"dead": all_dead_but("AcAdAhAsKcKdKhKs9h9s8h8s7h7s")}, 364, 364),
    ],
)
def test_the_rows_agree_with_calculate_and_add_up_to_the_preflop_equity(
    run, tmp_path, ranges, options, rows, weight
):
    flags = " ".join(f"--{name} {value}" for name, value in options.items())
    status, out, _ = run(f"flops {' '.join(ranges)} {flags} -o '{tmp_path / 'f.csv'}' --json")
    with open(tmp_path / "f.csv", newline="") as file:
        table, found = list(csv.DictReader(file)), json.loads(out)
    assert status == 0 and len({row["flop"] for row in table}) == len(table) == rows
    assert table == [
        {name: "" if value is None else str(value) for name, value in row.items()}
        for row in found["flops"]
    ]
    for row in found["flops"][::37]:
        if row["chance"]:
            right = first_equity(ranges, row["flop"], **options)
            assert [row["p1_equity"], row["p2_equity"]] == pytest.approx([right, 1 - right])
        else:
            assert row["p1_equity"] is row["p2_equity"] is None
            with pytest.raises(equity.InputError):
                first_equity(ranges, row["flop"], **options)
    before = pytest.approx(first_equity(ranges, **options), abs=1e-12)
    assert (found["overall"]["weight"], found["overall"]["p1_equity"]) == (weight, before)
    for part in "paired", "suits", "connectedness", "high_card":
        groups = [group for group in found["textures"] if group["part"] == part]
        assert sum(group["weight"] for group in groups) == weight
        assert sum(group["chance"] * (group["p1_equity"] or 0) for group in groups) == before


def test_a_range_that_narrows_is_read_on_each_flop(run):
    ranges = ["AK then flop top pair", "QQ"]
    status, out, _ = run(f"flops '{ranges[0]}' QQ --game shortdeck -o -")
    rows = {row["flop"]: row for row in csv.DictReader(out.splitlines())}
    assert status == 0 and rows["9c7d6h"]["p1_equity"] == ""
    assert float(rows["Kc7c6c"]["p1_equity"]) == first_equity(ranges, "Kc7c6c", game="shortdeck")


def test_the_summary(run):
    status, out, _ = run("flops AA KK")
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert status == 0 and "Exact: 1,755 flops, which stand for all the others." in lines
    for start in "all 22,100 100.00% 81.95% 18.05%", "monotone 1,144", "trips 52", "K high 4,052":
        assert any(line.startswith(start) for line in lines), start


@pytest.mark.parametrize(
    ("text", "names_suits"),
    [
        ("15%,AKs:0.5", False),
        ("AhKh,AsKs,AdKd,AcKc", False),
        ("flush draw", False),
        ("15% then flop top pair+", False),
        ("AKs,AhKh:0.5", True),
        ("{random then flop top pair} | AhKh", True),
        ("random then Kh7h2s flush draw", True),
    ],
)
def test_which_ranges_name_suits(text, names_suits):
    assert RangeOnBoards(text, GAMES["holdem"], "player").names_suits() == names_suits


@pytest.mark.parametrize("game", ["holdem", "shortdeck"])
def test_a_flop_is_connected_if_a_hand_has_a_straight_on_it(game):
    ranks = [card[0] for card in naive.deck(game) if card[1] == "c"]
    for flop in combinations(ranks, 3):
        board = "".join(rank + "c" for rank in flop)
        kinds = {category(f"{a}h{b}s", board, game=game) for a, b in combinations(ranks, 2)}
        found = texture(parse_cards(board), GAMES[game]).connectedness
        assert (found == "connected") == ("straight" in kinds), board


@pytest.mark.parametrize(
    ("flop", "words"),
    [
        ("Kc7h2s", "unpaired rainbow disconnected K"),
        ("AhKh4h", "unpaired monotone disconnected A"),
        ("Ac7c2s", "unpaired two-tone disconnected A"),
        ("KcQh4s", "unpaired rainbow semi-connected K"),
        ("9c9h6h", "paired two-tone semi-connected 9"),
        ("Ac3h5s", "unpaired rainbow connected A"),
        ("2c2h2s", "trips rainbow disconnected 2"),
    ],
)
def test_textures(flop, words):
    assert " ".join(texture(parse_cards(flop), GAMES["holdem"])) == words


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("AA KK --game omaha", "too many hands"),
        ("AA KKx", "player 2"),
        ("AhKh AhQh --game shortdeck", "cannot be dealt together"),
        ("'AK then turn top pair' QQ", "needs the turn"),
        ("AA KK -o flops.xlsx", "must end in .csv"),
        ("AA KK -o missing/flops.csv", "folder does not exist"),
        ("AA KK -o - --json", "choose one"),
        ("mine.csv KK -o mine.csv", "one of the inputs"),
    ],
)
def test_refusals_write_nothing(run, tmp_path, monkeypatch, line, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.csv").write_text("AA")
    status, out, err = run(f"flops {line}")
    assert (status, out) == (2, "") and cause in err
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("mine.csv", "AA")]
