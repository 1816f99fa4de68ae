"""Each row's answer is `calculate`'s, whether it was found among arrays or alone."""

import random

import numpy as np
import pyarrow as pa
import pytest

import equity
from equity.batch import cells
from evaluator.card_columns import NOT_CARDS
from evaluator.cards import parse_cards, to_mask
from tests import naive
from tests.batch.jobs import SAMPLED
from tests.batch.rows import SEATS, alone, random_row, seed_of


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


def test_a_rows_stream_depends_on_the_seed_and_its_position_alone():
    def errors(rows, seed):
        spots = dict(zip(SEATS, zip(*rows, strict=True), strict=False))
        return equity.calculate_many(spots, seed=seed, trials=2000)["std_error1"].tolist()

    same = errors([SAMPLED] * 30, 1)
    assert len(set(same)) == 30
    assert errors([["AhKh", "QsQd", ""]] * 28 + [["bad"] * 3, SAMPLED], 1)[-1] == same[-1]
    assert not set(errors([SAMPLED] * 30, 2)) & set(same)
    assert errors([SAMPLED], None) != errors([SAMPLED], None)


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


def test_text_that_is_too_long_spoils_only_its_own_row():
    spots = {"p1": ["AhKh"] * 2, "p2": ["QQ," * 70_000, "QQ then pair"], "board": ["Kc7h2s"] * 2}
    refused, sound = equity.calculate_many(spots)["error"]
    assert "the limit is 200,000" in refused and sound is None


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
