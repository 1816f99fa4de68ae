"""Cards as lists and as card numbers give the answers of the same cards by name."""

import json
import random

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import equity
from equity.batch import solver
from evaluator.cards import NAMES
from tests.batch.jobs import FORMATS, read_rows, run, write_rows

SIZES = {"p1": 2, "p2": 2, "flop": 3, "turn": 1, "dead": 2}
DEALS = np.array([random.Random(seed).sample(range(52), 10) for seed in range(40)])
NUMBERS = dict(zip(SIZES, np.split(DEALS, np.cumsum([*SIZES.values()])[:-1], axis=1), strict=True))
BY_NAME = {role: np.array(NAMES)[cards] for role, cards in NUMBERS.items()}


@pytest.fixture(scope="module")
def truth():
    return [
        equity.calculate([deal[:2], deal[2:4]], deal[4:8], deal[8:]).players[0].equity
        for deal in DEALS
    ]


@pytest.fixture
def in_bulk(monkeypatch):
    monkeypatch.setattr(solver, "answer", None)


def each(change, columns):
    return {role: change(cards) for role, cards in columns.items()}


def lists(columns):
    return each(np.ndarray.tolist, columns)


def padded(cards):
    return np.column_stack([cards, np.full(len(cards), np.nan)])


TABLES = {
    "arrays": NUMBERS,
    "arrays of names": BY_NAME,
    "padded floats": each(padded, NUMBERS),
    "a turn of numbers": BY_NAME | {"turn": DEALS[:, 7].astype(np.uint8)},
    "lists": lists(NUMBERS),
    "mixed cells": lists(NUMBERS) | {"p1": ["".join(BY_NAME["p1"][0]), *NUMBERS["p1"][1:]]},
    "pandas": pd.DataFrame(each(list, BY_NAME)),
    "polars arrays": pl.DataFrame(NUMBERS),
    "polars categories": pl.DataFrame(lists(BY_NAME)).cast(pl.List(pl.Categorical)),
    "arrow in pieces": pa.Table.from_batches(pa.table(lists(NUMBERS)).to_batches(7)),
}


@pytest.mark.parametrize("kind", TABLES)
def test_every_kind_of_frame(kind, truth, in_bulk):
    assert np.asarray(equity.calculate_many(TABLES[kind])["equity1"]).tolist() == truth


@pytest.mark.parametrize("cards", [NUMBERS, BY_NAME], ids=["numbers", "names"])
@pytest.mark.parametrize(
    "cell", [np.ndarray.tolist, np.asarray, list, lambda row: tuple(row.tolist())]
)
def test_lists_as_pandas_saves_them(tmp_path, cards, cell, truth, in_bulk):
    frame = pd.DataFrame(each(lambda rows: [cell(row) for row in rows], cards))
    frame.assign(turn=DEALS[:, 7].astype(float)).to_csv(tmp_path / "in.csv", index=False)
    run(tmp_path / "in.csv", tmp_path / "out.csv")
    assert [float(row["equity1"]) for row in read_rows(tmp_path / "out.csv")] == truth


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("source", ["in.jsonl", "in.parquet"])
def test_lists_are_carried_into_a_result_that_runs_again(tmp_path, source, format, truth, in_bulk):
    frame = pl.DataFrame(NUMBERS | {"turn": DEALS[:, 7], "dead": BY_NAME["dead"].tolist()})
    (frame.write_ndjson if "json" in source else frame.write_parquet)(tmp_path / source)
    run(tmp_path / source, first := tmp_path / f"first.{format}")
    hands = [row["p1"] for row in read_rows(first)]
    is_typed = format in ("jsonl", "parquet")
    assert (hands if is_typed else list(map(json.loads, hands))) == NUMBERS["p1"].tolist()
    run(first, tmp_path / "second.parquet", prefix="new_")
    assert [row["new_equity1"] for row in read_rows(tmp_path / "second.parquet")] == truth


def test_lists_of_any_content_are_written_as_json(tmp_path):
    notes = [['a "b"', None, "é,\n"], [], None]
    rows = [{"p1": [50, 46], "p2": [3, 2], "p3": None, "notes": note} for note in notes]
    for format in "csv", "jsonl":
        run(write_rows(tmp_path / "in.parquet", rows), output := tmp_path / f"out.{format}")
        found = [row["notes"] for row in read_rows(output)]
        assert notes == (found if format == "jsonl" else [json.loads(n or "null") for n in found])


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"p1": [50, 52]}, "p1: unknown card 52 in [50, 52]"),
        ({"p1": "[50, 52]"}, "p1: unknown card 52 in [50, 52]"),
        ({"p1": [50, 50]}, "the same card twice"),
        ({"p1": [50, None, 46]}, "p1: unknown card None"),
        ({"p1": [True, False]}, "p1: unknown card True"),
        ({"p1": [50.5, 46]}, "p1: unknown card 50.5"),
        ({"p1": ["22", "33"]}, "p1: unknown card '22'"),
        ({"p1": "['22', '33']"}, "p1: unknown card '22'"),
        ({"p1": [50]}, "p1: [50] has 1 card, and a hand in holdem has 2"),
        ({"p1": ["Ah"], "game": "omaha"}, "p1: ['Ah'] has 1 card, and a hand in omaha has 4"),
        ({"p1": [22, 33], "game": "omaha"}, "p1: [22, 33] has 2 cards"),
        ({"p1": [50, 46], "game": "snap"}, "unknown game"),
        ({"p1": "[22, 33]"}, "p1: '[22, 33]' may be card numbers or a range"),
        ({"board": [4, 8, 12, -1, -1]}, "board: unknown card -1"),
        ({"flop": "Kc7h2s", "turn": 52}, "turn: unknown card 52"),
        ({"flop": "Kc7h2s", "turn": "9"}, "turn: '9' may be a card number or a rank"),
        ({"dead": "22"}, "dead: '22' may be a card number or a rank"),
    ],
)
def test_what_is_not_a_hand_is_its_rows_error(cells, message):
    spot = {"p1": "AhKh", "p2": "random"} | cells
    (error,) = equity.calculate_many(each(lambda cell: [cell], spot))["error"]
    assert message in error


def test_doubtful_numbers_are_cards_where_the_table_shows_that_it_uses_them(tmp_path):
    hand, other, flop = [22, 33, 44, 32], "AsAdKsKd", "2c5d9h"
    spot = {"p1": str(hand), "p2": other, "board": flop, "game": "omaha"}

    def first_answer(name, rows):
        summary = run(write_rows(tmp_path / name, rows), tmp_path / "out.jsonl", method="exact")
        return read_rows(tmp_path / "out.jsonl")[0]["equity1"], summary.warnings

    as_cards, as_range = (
        equity.calculate([player, other], flop, game="omaha", method="exact").players[0].equity
        for player in (hand, str(hand))
    )
    assert first_answer("in.csv", [spot, spot | {"p1": "[50, 46, 1, 2]"}]) == (as_cards, [])
    assert first_answer("in.jsonl", [spot | {"p1": hand}]) == (as_cards, [])
    for name in "in.csv", "in.jsonl":
        found, (warning,) = first_answer(name, [spot])
        assert found == as_range and "was read as a range" in warning


@pytest.mark.parametrize("hand", ["[50, 46]", [50, 46]])
def test_a_players_bare_number_stays_a_range_beside_card_numbers(hand):
    spots = {"p1": [22], "p2": [hand], "flop": ["QcQdQh"], "turn": ["7"], "p3": [[]]}
    expected = equity.calculate(["22", "AhKh"], [40, 41, 42, 7]).players[0].equity
    assert equity.calculate_many(spots)["equity1"] == [expected]


def test_a_set_is_a_hand_and_its_text_is_not_taken_for_a_range_beside_card_numbers():
    right = equity.calculate(["AhKh", "QsQh"]).players[0].equity
    found = equity.calculate_many({"p1": [[50, 46]] * 2, "p2": [{43, 42}, "AA"]})
    assert found["equity1"][0] == right
    found = equity.calculate_many({"p1": ["[50, 46]"], "p2": ["{42, 43}"]})
    assert "may be card numbers or a range" in found["error"][0]
    found = equity.calculate_many({"p1": ["AhKh"], "p2": ["{42, 43}"]})
    assert found["equity1"][0] == equity.calculate(["AhKh", "42,43"]).players[0].equity


@pytest.mark.parametrize("dead", ["40", 40])
def test_a_bare_number_among_named_cards_is_a_card_with_a_warning(dead, recwarn):
    spot = {"p1": ["AhKh"], "p2": ["QsQd"], "board": ["Kc7h2s"], "dead": [dead]}
    right = equity.calculate(["AhKh", "QsQd"], "Kc7h2s", "Qc").players[0].equity
    for hand, warned in ([50, 46], 0), ("AhKh", 1):
        assert equity.calculate_many(spot | {"p1": [hand]})["equity1"][0] == right
        assert len(recwarn) == warned
    assert "the column 'dead' are read as cards" in str(recwarn[0].message)
