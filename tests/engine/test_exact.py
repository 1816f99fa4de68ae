"""Exact answers, against known ones and against the naive twin."""

import random
from itertools import combinations
from math import comb, prod

import pytest

from equity import InputError, Range, calculate
from tests import naive
from tests.support import (
    LOW_GAMES,
    OMAHA_GAMES,
    OTHER_GAMES,
    SHORT_GAMES,
    TIGHT,
    WIDE,
    all_dead_but,
    cases_where,
    column,
    cut_deck,
    most_seats,
    random_spot,
    range_text,
)


def assert_as_naive(players, board="", dead="", game="holdem", texts=None):
    expected = naive.calculate(players, board, dead, game)
    texts = texts or [range_text(player) for player in players]
    if expected is None:
        with pytest.raises(InputError, match=r"dealt together|no hand left|appears twice"):
            calculate(texts, board, dead, game=game, method="exact")
        return
    result = calculate(texts, board, dead, game=game, method="exact")
    assert (result.method, result.deals, result.seed) == ("exact", expected.deals, None)
    halves = ("high", "low") if game in LOW_GAMES else ()
    for name in "win", "tie", "equity", *halves:
        assert column(result, name) == pytest.approx(getattr(expected, name), rel=1e-9, abs=0)
    for player in result.players:
        assert player.win + player.tie + player.lose == pytest.approx(1, abs=1e-12)
        assert player.std_error == 0
        if halves:
            assert player.scoop == player.win
        else:
            assert (player.scoop, player.high, player.low) == (None, None, None)


@pytest.mark.parametrize("case", cases_where("equity.jsonl"))
def test_known_answers(case):
    spot = case["players"], case["board"], case["dead"]
    result = calculate(*spot, game=case["game"], method="exact")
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


@pytest.mark.parametrize("game", OTHER_GAMES)
@pytest.mark.parametrize(("board_size", "spare"), [(0, 7), (3, 8), (4, 12), (5, 3)])
def test_known_hands_in_other_games_as_naive(game, board_size, spare):
    for seed, seats in enumerate([2, 2, 2, 3, 3, *range(4, most_seats(game) + 1)]):
        assert_as_naive(*random_spot(seed, seats, board_size, [1] * seats, spare, game))


@pytest.mark.parametrize("game", OTHER_GAMES)
@pytest.mark.parametrize(("board_size", "spare"), [(0, 7), (3, 6), (4, 8), (5, 12)])
def test_weighted_ranges_in_other_games_as_naive(game, board_size, spare):
    tables = [1, 12], [10, 10], [14, 3], [7, 5, 4], [6, 4, 2, *[1] * (most_seats(game) - 3)]
    for seed, sizes in enumerate(tables):
        assert_as_naive(*random_spot(seed, len(sizes), board_size, sizes, spare, game))


@pytest.mark.parametrize("game", OTHER_GAMES)
@pytest.mark.parametrize(
    "spare",
    ["6h7h8h9hThJh6s7s8sAsAc", "6c6d6h6s7c7d7h8c8d9cAc", "AcAd2c2d3c3h4c5c5s8cKc"],
    ids=["flushes", "paired boards", "wheels"],
)
def test_classes_of_boards_as_naive(game, spare):
    deck, size = naive.deck(game), naive.GAMES[game].hole_cards
    spare = [card for card in naive.split(spare) if card in deck]
    spare += [card for card in deck if card not in spare][: 11 - len(spare)]
    cards = random.Random(game).sample([card for card in deck if card not in spare], 3 * size)
    players = [{"".join(cards[seat::3]): 1} for seat in range(3)]
    assert_as_naive(players, "", all_dead_but("".join(cards + spare), game), game)


@pytest.mark.parametrize("game", OMAHA_GAMES)
@pytest.mark.parametrize("board", ["3c4h8dKs", "3c4h8dKs5h"])
def test_patterns_as_naive(game, board):
    size, left = naive.GAMES[game].hole_cards, naive.split("AcAdAh2c2hKdKhQh7s")
    hero = "As2sKcJh9h6d"[: 2 * size]
    hands = ["".join(hand) for hand in combinations(left, size)]
    villains = {
        "random": lambda hand: 1,
        "AA": lambda hand: hand.count("A") >= 2,
        "A2,KK": lambda hand: ("A" in hand and "2" in hand) or hand.count("K") == 2,
        "A:hh!AA": lambda hand: hand.count("A") == 1 and hand.count("h") >= 2,
    }
    dead = all_dead_but(hero + board + "".join(left))
    for text, holds in villains.items():
        players = [{hero: 1}, {hand: 1 for hand in hands if holds(hand)}]
        assert_as_naive(players, board, dead, game, texts=[hero, text])


@pytest.mark.parametrize("game", SHORT_GAMES)
@pytest.mark.parametrize(
    ("ranges", "board"),
    [
        (["AhKh", "99,T9s:0.5"], "7h8h9c"),
        (["TT+,AQs+:0.5", "A6s:0.3,JTs,77"], "7s8s9dKs"),
        (["random", "A6s:0.25,66"], "9s8s7s6dAh"),
    ],
)
def test_ranges_on_a_whole_short_deck_as_naive(game, ranges, board):
    players = [Range.parse(text, game=game).combos() for text in ranges]
    assert_as_naive(players, board, "", game, texts=ranges)


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_short_deck_ranges_before_the_flop_are_the_mean_of_their_hands(game):
    result = calculate(["AhKh", "99,JTs:0.5"], game=game, method="exact")
    hands = Range.parse("99,JTs:0.5", game=game).combos()
    total = sum(
        weight * calculate(["AhKh", hand], game=game).players[0].equity
        for hand, weight in hands.items()
    )
    assert result.deals == len(hands) * comb(32, 5)
    assert result.players[0].equity == pytest.approx(total / sum(hands.values()), abs=1e-12)


@pytest.mark.parametrize(
    ("game", "hands", "board", "equities"),
    [
        ("omaha", "QsQc7d5d AdKdKhKs", "2d5cQhJs", [35 / 40, 5 / 40]),
        ("omaha", "AhKsQdJc 2c2d7s8s", "3h4h9hTh2s", [0, 1]),  # one heart makes no flush
        ("omaha", "AhKsQdJc 2c2d7s8s", "9c9d9h9s3d", [0, 1]),  # the board's quads play as trips
        ("omaha6", "AcAdAhAsKcKd 3c3d4h5h6hJs", "3s8d9cQh2s", [0, 1]),  # four aces play as two
        ("shortdeck", "AhKh 9c9d", "9h7h7c6hQs", [1, 0]),  # a flush beats a full house
        ("shortdeck", "Ah6d 9c9d", "7s8h9hKcQd", [1, 0]),
        ("shortdeck-trips", "Ah6d 9c9d", "7s8h9hKcQd", [0, 1]),
    ],
)
def test_spots_with_plain_answers(game, hands, board, equities):
    result = calculate(hands.split(), board, game=game)
    assert (result.game, result.method) == (game, "exact")
    assert column(result, "equity") == pytest.approx(equities)


@pytest.mark.parametrize(
    ("hands", "board", "high", "low"),
    [
        ("AsAhKdQd 2c3c4d5d", "KsKh9c9dJs", [1, 0], [0, 0]),
        ("As2sKdKh Ad3d9c9h", "5c4h8dKsQc", [1 / 2, 0], [1 / 2, 0]),
        ("As2sKdKh Ad2d9c9h", "3c4h8dKsQc", [1 / 2, 0], [1 / 4, 1 / 4]),
        ("As2sKdKh Ad2d9c9h Ah2hJcJh", "3c4h8dKsQc", [1 / 2, 0, 0], [1 / 6] * 3),
        ("As2sKdKh 3d4dJcJh", "2c7h8dKsQc", [1 / 2, 0], [0, 1 / 2]),
        ("AsKcQdJd AdKdQhJh 2c3c9d9h", "5s7h8dKsKh", [1 / 4, 1 / 4, 0], [0, 0, 1 / 2]),
    ],
    ids=["no low", "scoop", "quarters", "sixths", "counterfeited", "split high"],
)
def test_each_half_of_the_pot_splits_on_its_own(hands, board, high, low):
    result = calculate(hands.split(), board, game="omaha-hilo")
    shares = [a + b for a, b in zip(high, low, strict=True)]
    assert column(result, "high") == pytest.approx(high)
    assert column(result, "low") == pytest.approx(low)
    assert column(result, "equity") == pytest.approx(shares)
    assert column(result, "scoop") == [share == 1 for share in shares]
    assert column(result, "tie") == [0 < share < 1 for share in shares]


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_ten_ways_tie_on_a_short_deck(game):
    cards = naive.deck(game)[:16] + naive.split("TcTdThJc")
    result = calculate([cards[seat::10] for seat in range(10)], "AsKsQsJsTs", game=game)
    assert column(result, "equity") == pytest.approx([0.1] * 10)
    assert column(result, "tie") == [1] * 10


@pytest.mark.parametrize("game", ["omaha", "omaha-hilo"])
@pytest.mark.parametrize("ways", range(2, 8))
def test_wide_ties_in_omaha(game, ways):
    # Any two ranks of the board make 5-4-3-2-A, and its fifteen other cards serve seven hands.
    board = naive.split("Ac2d3h4s5c")
    wheel = [card for card in cut_deck(game, "A2345") if card not in board]
    cards = wheel[:14] + cut_deck(game, "TJQK")[:14]
    players = [{"".join(cards[seat::7]): 1} for seat in range(ways)]
    result = calculate([range_text(player) for player in players], board, game=game)
    assert column(result, "equity") == pytest.approx([1 / ways] * ways)
    assert_as_naive(players, "".join(board), "", game)


@pytest.mark.parametrize(
    ("game", "players", "board"),
    [
        ("shortdeck", ["random", "TT+:0.3,AK"], "Kc7h6s"),
        ("omaha", ["AsKsQdJd", "TT99"], "Kc7h2s"),
        ("omaha5-hilo", ["As2sKdQd3c", "Ah4h5c6cKh", "9c9dTsJs8h"], ""),
    ],
)
def test_threads_do_not_change_a_digit_in_other_games(game, players, board):
    one, *more = (
        calculate(players, board, game=game, method="exact", threads=n) for n in (1, 2, 7)
    )
    assert more == [one, one]
