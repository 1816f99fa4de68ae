"""Exact answers, against known ones and against the naive twin."""

import random
from math import comb, prod

import pytest

from equity import InputError, Range, calculate
from tests import naive
from tests.support import TIGHT, WIDE, all_dead_but, cases_where, column, range_text

# Narrow decks make common what a whole deck makes rare: flushes, quads, ties and clashes.
DECKS = [
    naive.deck(),
    [card for card in naive.deck() if card[1] in "hs"],
    [card for card in naive.deck() if card[0] in "A234567"],
    [card for card in naive.deck() if card[0] in "89TJQKA"],
]


def assert_as_naive(players, board="", dead=""):
    expected = naive.calculate(players, board, dead)
    texts = [range_text(player) for player in players]
    if expected is None:
        with pytest.raises(InputError, match=r"dealt together|no hand left|appears twice"):
            calculate(texts, board, dead, method="exact")
        return
    result = calculate(texts, board, dead, method="exact")
    assert (result.method, result.deals, result.seed) == ("exact", expected.deals, None)
    for name in "win", "tie", "equity":
        assert column(result, name) == pytest.approx(getattr(expected, name), rel=1e-9, abs=0)
    for player in result.players:
        assert player.win + player.tie + player.lose == pytest.approx(1, abs=1e-12)
        assert player.std_error == 0


def random_spot(seed, seats, board_size, sizes, spare):
    """A spot that has a deal, with `spare` cards beside that deal's hands and the board."""
    rng = random.Random(f"{seed} {seats} {board_size}")
    needed = 2 * seats + board_size + spare
    deck = rng.choice([deck for deck in DECKS if len(deck) >= needed])
    cards = rng.sample(deck, needed)
    players = []
    for seat in range(seats):
        hands = [cards[2 * seat : 2 * seat + 2]]
        hands += [rng.sample(rng.choice([cards, cards, deck]), 2) for _ in range(sizes[seat] - 1)]
        weights = [1, 1, 0.5, 0.01, round(rng.uniform(0.1, 1), 3)] if sizes[seat] > 1 else [1]
        players.append({"".join(sorted(hand)): rng.choice(weights) for hand in hands})
    rng.shuffle(players)
    board = "".join(cards[2 * seats : 2 * seats + board_size])
    return players, board, all_dead_but("".join(cards))


@pytest.mark.parametrize("case", cases_where("equity.jsonl", lambda case: case["game"] == "holdem"))
def test_known_answers(case):
    result = calculate(case["players"], case["board"], case["dead"], method="exact")
    assert result.deals == case.get("deals", result.deals)
    for name in {"win", "tie", "equity"} & set(case):
        assert column(result, name) == pytest.approx(case[name], abs=1e-9)


def is_quick_to_count(case):
    hands = prod(len(Range.parse(player)) for player in case["players"])
    return len(case["players"]) == 2 or hands < (2_000_000 if case["board"] else 100_000)


@pytest.mark.parametrize("case", cases_where("large.jsonl", is_quick_to_count))
def test_known_answers_for_wide_ranges(case):
    result = calculate(case["players"], case["board"], case["dead"], method="exact")
    assert column(result, "equity") == pytest.approx(case["equity"], abs=1e-9)


@pytest.mark.parametrize(
    ("board", "deals", "equity"), [("", 1_712_304, 0.4621446), ("Kc7h2s", 990, 911 / 990)]
)
def test_known_hands_are_counted(board, deals, equity):
    result = calculate(["AhKh", "QsQd"], board)
    assert (result.method, result.deals) == ("exact", deals)
    assert column(result, "equity") == pytest.approx([equity, 1 - equity], abs=1e-7)


@pytest.mark.parametrize("seats", range(2, 11))
@pytest.mark.parametrize(("board_size", "spare"), [(0, 10), (3, 15), (4, 20), (5, 3)])
def test_known_hands_as_naive(seats, board_size, spare):
    for seed in range(3):
        assert_as_naive(*random_spot(seed, seats, board_size, [1] * seats, spare))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("board_size", "spare"), [(0, 8), (3, 9), (4, 14), (5, 16)])
def test_two_weighted_ranges_as_naive(seed, board_size, spare):
    sizes = [[1, 12], [10, 10], [3, 20], [14, 14]][seed % 4]
    assert_as_naive(*random_spot(seed, 2, board_size, sizes, spare))


@pytest.mark.parametrize("seats", range(3, 11))
@pytest.mark.parametrize(("board_size", "spare"), [(0, 7), (3, 8), (4, 12), (5, 16)])
def test_many_weighted_ranges_as_naive(seats, board_size, spare):
    for seed in range(2):
        assert_as_naive(*random_spot(seed, seats, board_size, [9, 7, 4, 2, 2, *[1] * 5], spare))


@pytest.mark.parametrize(
    ("ranges", "board", "dead"),
    [
        (["AhKh", "QsQd,7c7d:0.5"], "Kc7h2h", ""),
        (["TT+,AQs+:0.5", "JJ+:0.3,AK"], "Ks7s2dTs", "Qc"),
        (["random", "A5s:0.25,66"], "5s4s3s2d2h", ""),
        (["AA,KK:0.5", "AK", "QQ+"], "Ks7s2dTsJh", ""),
    ],
)
def test_ranges_on_a_whole_deck_as_naive(ranges, board, dead):
    assert_as_naive([Range.parse(text).combos() for text in ranges], board, dead)


@pytest.mark.parametrize("tiny", [1e-6, 1e-12, 1e-30])
@pytest.mark.parametrize("board", ["", "2c7d9h", "2c7d9hJs3c"])
def test_tiny_weights_decide_when_the_heavy_hands_clash(tiny, board):
    light = {"KsKh": tiny, "QsQh": 3 * tiny, "9s9d": tiny, "AdKh": 2 * tiny, "AcQh": tiny}
    ace = {"AsAh": 1, "AsKs": 0.5, "AsQs": 1, "As9s": 1}
    dead = all_dead_but("AsAhAdAcKsKhQsQh9s9d2c7d9hJs3c")
    assert_as_naive([ace, ace | light], board, dead)
    assert_as_naive([ace | light, ace], board, dead)
    assert_as_naive([ace | light] * 3, board or "2c7d9hJs", dead)


@pytest.mark.parametrize("board", ["", "Kc7h2s"])
def test_only_the_ratios_of_weights_matter(board):
    plain = calculate(["QQ+,AK:0.5", "88+,KQs:0.25"], board)
    scaled = calculate(["QQ+:1e-12,AK:5e-13", "88+:4e-20,KQs:1e-20"], board)
    assert column(scaled, "equity") == pytest.approx(column(plain, "equity"), abs=1e-12)


def test_a_tiny_weight_counts_in_the_matchup_table():
    result, expected = calculate(["AsAh", "AsKs,QQ:1e-12"]), calculate(["AsAh", "QQ"])
    assert column(result, "equity") == pytest.approx(column(expected, "equity"), abs=1e-12)


@pytest.mark.parametrize("ways", range(2, 11))
def test_a_tie_pays_one_part_in_as_many_as_share_it(ways):
    hands = naive.deck()[: 2 * ways]
    result = calculate(list(zip(hands[::2], hands[1::2], strict=True)), "AsKsQsJsTs")
    assert column(result, "equity") == pytest.approx([1 / ways] * ways)
    assert {(player.win, player.tie, player.lose) for player in result.players} == {(0, 1, 0)}


@pytest.mark.parametrize("board", ["", "Kc7h2s", "AsKsQs2s", "7c7d7h7s2c"])
def test_any_two_against_any_two(board):
    result = calculate(["random", "random"], board, method="exact")
    left = 52 - len(board) // 2
    assert result.deals == comb(left, 2) * comb(left - 2, 2) * comb(left - 4, left - 47)
    assert column(result, "equity") == pytest.approx([0.5, 0.5], abs=1e-12)


@pytest.mark.parametrize("players", [[WIDE, "TT+:0.3,AK"], [TIGHT, "QQ+:0.7,AKs", "87s,55:0.1"]])
def test_threads_do_not_change_a_digit(players):
    one, *more = (calculate(players, "Kc7h2s", method="exact", threads=n) for n in (1, 2, 7))
    assert more == [one, one]
