"""Each row's answer is `calculate`'s, whether it was found among arrays or alone."""

import hashlib
import random
import sys
import warnings
from math import nan

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import equity
from equity.batch import cells, one_range, solver
from equity.batch.columns import FIGURES
from equity.engine import showdowns
from equity.ranges import range as ranges
from equity.ranges import reading
from evaluator.card_columns import NOT_CARDS
from evaluator.cards import parse_cards, to_mask
from tests import naive
from tests.batch.jobs import SAMPLED

SEATS = ["p1", "p2", "p3", "p4", "p5"]
SYMBOLS = str.maketrans("cdhs", "♣♦♥♠")
FAULTS = ["Xx", "A", "AhAh", "Ah", "AhKhQh", "2c2d", "As,Ks", "AsKs,QdJd", ",", "é", "AhKh,"]


def spell(cards, chance):
    text = chance.choice(["", "", "", " ", ",", ", "]).join(cards)
    styles = [str, str, str.upper, str.lower, " {} ".format]
    styles += [lambda text: text.replace("T", "10"), lambda text: text.translate(SYMBOLS)]
    return chance.choice(styles)(text)


def random_row(chance):
    game = chance.choice(list(naive.GAMES))
    deck, size = list(naive.deck(game)), naive.GAMES[game].hole_cards
    chance.shuffle(deck)

    def deal(count):
        return spell([deck.pop() for _ in range(count)], chance)

    seated = chance.sample(SEATS, chance.choice([1, *[2, 2, 3, 4, 5] * 4]))
    row = {seat: deal(size * (seat in seated)) for seat in SEATS}
    row["board"] = deal(chance.choice([2, 6, *[0, 3, 3, 4, 5] * 5]))
    row["dead"] = deal(chance.choice([len(deck) - 1, *[0, 0, 1, 3] * 5]))
    row["game"] = chance.choice([game, game.upper(), f" {game}", "" if game == "holdem" else game])
    prices = [("", ""), ("100", "50"), ("7.25", "0"), ("1e3", " 2 ")] * 8
    row["pot"], row["call"] = chance.choice(
        [*prices, ("0", "0"), ("5", ""), ("-1", "2"), ("x", "1")]
    )
    if size == 2 and chance.random() < 0.3:
        row[seated[0]] = chance.choice(["22+", "AKs:0.5,QQ", "random"])
    if chance.random() < 0.2:
        row[chance.choice([*SEATS, "board", "dead", "game"])] = chance.choice([*FAULTS, row["p1"]])
    return row


def seed_of(seed, position):
    return int.from_bytes(hashlib.sha256(f"{seed} {position}".encode()).digest()[:8])


def alone(row, **options):
    """The row's added cells that are not empty, or None if it is refused."""
    spot = {name: text.strip() for name, text in row.items() if text.strip()}
    seated = [seat for seat in SEATS if seat in spot]
    try:
        result = equity.calculate([spot.pop(seat) for seat in seated], **spot, **options)
    except equity.InputError:
        return None
    found = {"method": result.method, "deals": result.deals, "break_even": result.break_even}
    for seat, player in zip(seated, result.players, strict=True):
        found |= {name + seat[1]: getattr(player, name) for name in FIGURES}
    return {name: value for name, value in found.items() if value is not None}


@pytest.mark.filterwarnings("ignore::equity.RangeWarning")
def test_every_row_is_what_calculate_gives():
    chance = random.Random(1)
    rows = [random_row(chance) for _ in range(1200)]
    answers = equity.calculate_many(pa.Table.from_pylist(rows), seed=3, trials=500).to_pylist()
    for position, (row, answer) in enumerate(zip(rows, answers, strict=True)):
        assert {name: answer.pop(name) for name in row} == row
        found = {name: value for name, value in answer.items() if value is not None}
        expected = alone(row, seed=seed_of(3, position), trials=500)
        assert found == expected if expected else list(found) == ["error"], row
    assert 200 < sum(answer["error"] is not None for answer in answers) < 600


def test_known_hands_can_be_sampled():
    row = {"p1": "AhKh", "p2": "QsQd"}
    options = {"method": "monte-carlo", "target_error": 0.01}
    (answer,) = equity.calculate_many(pa.Table.from_pylist([row]), seed=5, **options).to_pylist()
    assert answer["method"] == "monte-carlo"
    assert alone(row, seed=seed_of(5, 0), **options).items() <= answer.items()


@pytest.mark.parametrize("grouped", [False, True])
def test_a_column_of_texts_is_read_as_parse_cards_reads_it(grouped):
    chance = random.Random(2)
    parts = [*naive.deck("holdem"), *"AT1 0,h♥\té", "10h", "10", " ", ", ", "kD", "Q♠\ufe0f"] * 2
    parts += [" ", ","] * 10
    texts = ["".join(chance.choices(parts, k=chance.randrange(6))) for _ in range(20_000)]
    masks = cells.masks(pa.array(["skipped", *texts], pa.large_string())[1:], grouped)
    for text, mask in zip(texts, masks.tolist(), strict=True):
        assert mask == NOT_CARDS or mask == to_mask(parse_cards(text)), text
    assert 8_000 < (masks != NOT_CARDS).sum() < 18_000


def test_known_hands_take_no_python_for_each_row():
    def lines_run(count):
        spots = {"p1": ["AhKh", "a♥ 10♥"], "p2": ["QsQd", "2c2d"], "p3": ["", "3c,3d"]}
        spots |= {"board": ["Kc7h2s", "Kc7h2s 9d"], "game": ["holdem", ""]}
        spots |= {"pot": ["$1", "2.5"], "call": [1, 2]}
        spots = {name: np.array(cells * count) for name, cells in spots.items()}
        lines = []

        def trace(*event):
            lines.append(None)
            return trace

        before = sys.gettrace()
        sys.settrace(trace)
        try:
            answers = equity.calculate_many(spots, threads=1)
        finally:
            sys.settrace(before)
        assert answers["deals"].tolist() == [990, 42] * count
        return len(lines)

    equity.calculate_many({"p1": ["AhKh"], "p2": ["QsQd"]})
    lines_run(10)
    assert lines_run(5000) < lines_run(10) + 1000


def test_a_repeated_range_is_parsed_once(monkeypatch):
    texts, read = [], reading.read_formula
    monkeypatch.setattr(reading, "read_formula", lambda *ask: texts.append(ask[0]) or read(*ask))
    ranges._recent.cache_clear()
    ranges._recent_patterns.cache_clear()
    hands = [f"{rank}c{rank}d{other}h{other}s" for rank in "345678" for other in "345678"]
    rows = [("5%", "9% then pair", "holdem"), ("5%", "junk", "holdem")] * 20
    rows += [(hand, "AAKK", "omaha") for hand in hands]
    spots = dict(zip(["p1", "p2", "game"], zip(*rows, strict=True), strict=True))
    equity.calculate_many(spots | {"board": ["2c9dThJs"] * len(rows)}, threads=1)
    assert sorted(texts) == ["5%", "9% then pair", "AAKK", "junk"]


def test_a_rows_stream_depends_on_the_seed_and_its_position_alone():
    def errors(rows, seed):
        spots = dict(zip(SEATS, zip(*rows, strict=True), strict=False))
        return equity.calculate_many(spots, seed=seed, trials=2000)["std_error1"].tolist()

    same = errors([SAMPLED] * 30, 1)
    assert len(set(same)) == 30
    assert errors([["AhKh", "QsQd", ""]] * 28 + [["bad"] * 3, SAMPLED], 1)[-1] == same[-1]
    assert not set(errors([SAMPLED] * 30, 2)) & set(same)
    assert errors([SAMPLED], None) != errors([SAMPLED], None)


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


SPOTS = {
    "id": [7, 8, 9],
    "P 1": ["AhKh", "22", "AhAh"],
    "p2": ["QsQd", "AK", "QQ"],
    "board": ["Kc7h2s", None, None],
    "pot": [100.0, nan, nan],
    "call": [50, None, None],
}
KINDS = {
    "lists": dict,
    "numpy": lambda spots: {name: np.array(cells) for name, cells in spots.items()},
    "pandas": lambda spots: pd.DataFrame(spots, index=[5, 5, 1]),
    "pandas objects": lambda spots: pd.DataFrame(spots, dtype=object),
    "pandas categories": lambda spots: pd.DataFrame(spots).astype("category"),
    "pandas nullable": lambda spots: pd.DataFrame(spots).convert_dtypes(),
    "polars": pl.DataFrame,
    "polars categories": lambda spots: pl.DataFrame(spots).cast({pl.String: pl.Categorical}),
    "arrow": pa.table,
    "arrow in pieces": lambda spots: pa.Table.from_batches(pa.table(spots).to_batches(1)),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_table_comes_back_as_itself(kind):
    spots = KINDS[kind](SPOTS)
    answers = equity.calculate_many(spots)
    assert type(answers) is type(spots)
    found = {name: np.asarray(answers[name]) for name in ("id", "equity1", "break_even", "error")}
    assert found["id"].tolist() == [7, 8, 9]
    pair = equity.calculate(["22", "AK"]).players[0].equity
    np.testing.assert_array_equal(found["equity1"], [911 / 990, pair, nan])
    np.testing.assert_array_equal(found["break_even"], [1 / 3, nan, nan])
    assert [isinstance(error, str) for error in found["error"]] == [False, False, True]
    assert "equity1" not in getattr(spots, "column_names", spots)
    if "pandas" in kind:
        pd.testing.assert_frame_equal(answers[list(SPOTS)], spots)


@pytest.mark.parametrize("cells", [[22, 33], [22.0, 33.0], [22.0, "33"], np.array([b"22", b"33"])])
def test_a_pair_that_became_a_number_is_still_a_range(cells):
    answers = equity.calculate_many({"p1": cells, "p2": [equity.Range.parse("AK"), "AK"]})
    expected = [equity.calculate([pair, "AK"]).players[0].equity for pair in ("22", "33")]
    assert answers["equity1"].tolist() == expected


def test_a_lazy_frame_comes_back_lazy():
    answers = equity.calculate_many(pl.LazyFrame(SPOTS).filter(pl.col("id") < 9))
    assert isinstance(answers, pl.LazyFrame)
    assert answers.collect().equals(equity.calculate_many(pl.DataFrame(SPOTS)[:2]))


def test_a_record_array_an_empty_table_and_broken_text():
    records = np.array([("AhKh", "QsQd")], [("p1", "U4"), ("p2", "U4")])
    assert equity.calculate_many(records)["deals"].tolist() == [1712304]
    for empty in {"p1": [], "p2": []}, pa.table({"p1": [], "p2": []}), pd.DataFrame(records)[:0]:
        with warnings.catch_warnings(action="error"):
            assert len(equity.calculate_many(empty)["equity2"]) == 0
    assert "ud800" in equity.calculate_many({"p1": ["\ud800"], "p2": ["AA"]})["error"][0]


@pytest.mark.parametrize(
    ("spots", "message"),
    [
        ([["AhKh", "QsQd"]], "must be a pandas, Polars or Arrow table"),
        ([{"p1": "AA", "p2": "KK"}, None], "but row 2 is None"),
        ("spots.csv", "list of dicts, not 'spots.csv'"),
        (equity.Range("AA"), "list of dicts, not Range"),
        ([{}], "needs the columns p1 and p2"),
        ([{"p1": "AA", "p2": "KK"}, {"P1": "AA"}], "'p1' and 'P1' are both p1"),
        ([{"p1": "AA", "p2": "KK"}, {"error": 1}], "'error' has a result's name"),
        ({"p1": equity.Range("AA"), "p2": ["KK"] * 6}, "'p1' must be a list"),
        ({"p1": ["AA"]}, "needs the columns p1 and p2"),
        ({"p1": ["AA"], "p2": "KK"}, "'p2' must be a list"),
        ({"p1": ["AA"], "p2": ["KK", "QQ"]}, "differ in length"),
        ({"p1": [[["Ah", "Kh"]]], "p2": ["KK"]}, "'p1' holds list"),
        ({"p1": [], "p2": [], "P1": []}, "'p1' and 'P1' are both p1"),
        ({"p1": [], "p2": [], "p11": []}, "'p11' is past p10"),
        ({"p1": [], "p2": [], "Equity 2": []}, "'Equity 2' has a result's name"),
    ],
)
def test_refusals(spots, message):
    with pytest.raises(equity.InputError, match=message):
        equity.calculate_many(spots)


@pytest.mark.filterwarnings("ignore::equity.RangeWarning")
def test_rows_with_one_range_are_what_calculate_gives():
    chance, rows = random.Random(4), []
    texts = [
        "AA",
        "AsAh,AsAd",
        " QQ+,AK ",
        "30%",
        "AK:50,99:25",
        "random:0.01,AKs:0.3",
        "top pair+",
        "30% then flop pair+, gutshot:0.5",
        "@btn-open then flop pair+ then turn two pair+, flush draw",
        "AK then flop flush",
        "junk",
    ]
    for _ in range(1500):
        game = chance.choice(["holdem", "holdem", "shortdeck", "shortdeck-trips"])
        deck = (
            chance.sample(naive.deck(game), 16) if chance.random() < 0.8 else naive.deck(game)[-16:]
        )
        seats = chance.sample(SEATS, chance.choice([2, 2, 3, 4]))
        row = dict.fromkeys(SEATS, "") | {seat: deck.pop() + deck.pop() for seat in seats[1:]}
        size = chance.choice([3, 4, 5] + [0] * (len(seats) == 2 and game == "holdem"))
        row |= {seats[0]: chance.choice(texts), "board": "".join(deck[:size]), "game": game}
        rows.append(row | {"dead": "".join(deck[5 : 5 + chance.choice([0, 0, 2]) * bool(size)])})
    answers = equity.calculate_many(pa.Table.from_pylist(rows)).to_pylist()
    for row, answer in zip(rows, answers, strict=True):
        found = {
            name: value for name, value in answer.items() if value is not None and name not in row
        }
        expected = alone(row)
        assert found == expected if expected else list(found) == ["error"], row


def test_rows_with_one_range_go_in_bulk_and_keep_their_warnings(monkeypatch):
    monkeypatch.setattr(solver, "answer", None)
    spots = {
        "p1": ["AhKh", "AK:50", "QQ+"],
        "p2": ["15%", "2c2d", "AhKh"],
        "board": ["", "Kc7h2s", "Kc7h2s9d"],
    }
    with pytest.warns(equity.RangeWarning, match="p1: weights were read as percentages"):
        assert equity.calculate_many(spots)["method"].tolist() == ["exact"] * 3


@pytest.mark.parametrize("by_streets", [False, True])
def test_rows_that_narrow_go_in_bulk_each_on_its_own_board(by_streets, monkeypatch):
    chance, rows = random.Random(5), []
    texts = ["random then flop pair+", "40% then turn pair+ ! river set", "random then ace high+"]
    decks = [chance.sample(naive.deck("holdem"), 6) for _ in range(40)]
    for _ in range(300):
        deck = chance.choice(decks)
        board = deck[:3] + chance.sample(deck[3:], 2)
        hand = chance.sample([card for card in naive.deck("holdem") if card not in board], 2)
        rows.append((chance.choice(texts), "".join(hand), board))
    expected = [equity.calculate(row[:2], row[2]).players[0].equity for row in rows]
    spots = {"p1": [row[0] for row in rows], "p2": [row[1] for row in rows]}
    parts = {"flop": slice(3), "turn": slice(3, 4), "river": slice(4, 5)}
    for name, part in (parts if by_streets else {"board": slice(5)}).items():
        spots[name] = [spell(row[2][part], chance) for row in rows]
    monkeypatch.setattr(solver, "answer", None)
    monkeypatch.setattr(one_range, "_ROWS_AT_ONCE", 64)
    assert equity.calculate_many(spots)["equity1"].tolist() == expected


def test_text_that_is_too_long_spoils_only_its_own_row():
    spots = {"p1": ["AhKh"] * 2, "p2": ["QQ," * 70_000, "QQ then pair"], "board": ["Kc7h2s"] * 2}
    refused, sound = equity.calculate_many(spots)["error"]
    assert "the limit is 200,000" in refused and sound is None


def test_equal_exact_rows_are_answered_once(monkeypatch):
    asked, counted = [], []
    answer, count = solver.answer, showdowns.count_against
    monkeypatch.setattr(solver, "answer", lambda *ask: asked.append(ask) or answer(*ask))
    monkeypatch.setattr(
        showdowns, "count_against", lambda *ask: counted.extend(ask[1]) or count(*ask)
    )
    rows = [("QQ+", "AK", "Kc7h2s"), ("QQ+", "AK", "Kc7h2s9d"), ("AhKh", "15%", "Kc7h2s")]
    spots = dict(
        zip(["p1", "p2", "board"], zip(*rows[:2] * 50, *rows[2:] * 50, strict=True), strict=True)
    )
    equities = equity.calculate_many(spots, threads=1)["equity1"]
    assert (len(asked), len(set(equities))) == (2, 3)
    assert len(counted) <= 2  # once in each chunk that has the row


def test_heads_up_rows_before_the_flop_are_the_same_with_the_table_and_without():
    deals = np.random.default_rng(1).permuted(np.tile(np.arange(52), (60, 1)), axis=1)
    dead = [[card] * (row % 3 == 0) for row, card in enumerate(deals[:, 4].tolist())]
    found = equity.calculate_many({"p1": deals[:, :2], "p2": deals[:, 2:4], "dead": dead})
    for row, cards in enumerate(deals.tolist()):
        right = equity.calculate([cards[:2], cards[2:4]], dead=dead[row])
        assert found["deals"][row] == right.deals
        for seat, player in enumerate(right.players, 1):
            for name in "equity", "win", "tie":
                assert found[f"{name}{seat}"][row] == pytest.approx(
                    getattr(player, name), abs=1e-15
                )
