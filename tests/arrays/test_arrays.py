"""Arrays of equities, judged entry by entry by `calculate` and by plain loops."""

from collections import Counter
from itertools import combinations, permutations

import numpy as np
import pandas as pd
import pytest

import equity
from equity import (
    COMBOS,
    InputError,
    Range,
    RangeWarning,
    canonical_board,
    combo_equities,
    distinct_boards,
    equity_matrix,
    strength_histograms,
)
from evaluator import evaluate_many, parse_cards
from tests import naive
from tests.evaluator.test_evaluator import random_hands
from tests.support import WIDE, all_dead_but

HANDS = COMBOS.tolist()
MASKS = (1 << COMBOS.astype(np.int64)).sum(axis=1)
FEW_LIVE = all_dead_but("AcAdAhAsKcKdKhKs9h9s8h8s7h7s6h6s")
SPOTS = [
    ("Kc7h2s", "", "holdem"),
    ("Kh7h2s", "Ac", "holdem"),
    ("9h8h7h", "", "holdem"),
    ("7c7d7h", "", "holdem"),
    ("Ah5h4h4s", "", "holdem"),
    ("AhKhQhJhTh", "2c2d", "holdem"),
    ("Ac7h6h", "", "shortdeck"),
    ("Ac7h6h7d", "Ks", "shortdeck-trips"),
    ("", FEW_LIVE, "holdem"),
]


def gone(*cards, game="holdem"):
    outside = set(naive.deck()) - set(naive.deck(game))
    return sum(1 << card for card in parse_cards("".join([*cards, *outside])))


def opponents(game):
    """Even, weighted by class, weighted by combo, and with weights too far apart to add."""
    rng, in_deck = np.random.default_rng(3), MASKS & gone(game=game) == 0
    yield Range.parse("random", game=game)
    yield Range.parse("AA,AK:0.5,98s:0.25,K7o", game=game)
    yield Range.from_weights(rng.random(1326) * in_deck, game=game)
    yield Range.parse("AsAh,KK:1e-12,87s:3e-25,76:1e-25", game=game)


def calculated(hand, against, board, dead="", game="holdem"):
    try:
        result = equity.calculate([hand, against], board, dead, game=game, method="exact")
    except InputError:
        return np.nan
    return result.players[0].equity


def some_combos(blocked, count=12):
    free = np.flatnonzero(MASKS & blocked == 0)
    return [*np.random.default_rng(1).choice(free, count), *free[-2:], 0, 1325]


def assert_close(found, expected, tolerance=1e-10):
    np.testing.assert_allclose(found, expected, rtol=0, atol=tolerance)


@pytest.mark.parametrize(("board", "dead", "game"), SPOTS)
def test_combo_equities_agree_with_calculate(board, dead, game):
    blocked = gone(board, dead, game=game)
    for against in opponents(game):
        found = combo_equities(against, board, dead, game=game)
        assert (found.shape, found.dtype) == ((1326,), np.float64)
        partners = (MASKS[:, None] & MASKS == 0) @ (against.weights() * (MASKS & blocked == 0))
        assert (np.isnan(found) == ((MASKS & blocked != 0) | (partners == 0))).all()
        combos = some_combos(blocked)
        assert_close(
            found[combos], [calculated(HANDS[at], against, board, dead, game) for at in combos]
        )


@pytest.mark.parametrize(
    ("dead", "game"), [("", "holdem"), ("As", "holdem"), ("", "shortdeck"), ("6c7d", "shortdeck")]
)
def test_before_the_flop(dead, game):
    against = Range.parse("QQ+,AKs:0.5,76s", game=game)
    found, combos = combo_equities(against, dead=dead, game=game), some_combos(gone(game=game), 5)
    assert_close(found[combos], [calculated(HANDS[at], against, "", dead, game) for at in combos])


@pytest.mark.parametrize(
    ("board", "dead", "game"), [*SPOTS, ("", "", "holdem"), ("", "", "shortdeck")]
)
def test_the_matrix_agrees_with_calculate(board, dead, game):
    matrix, blocked = equity_matrix(board, dead, game=game), gone(board, dead, game=game)
    assert (matrix.shape, matrix.dtype) == ((1326, 1326), np.float32)
    clashes = (MASKS[:, None] & MASKS != 0) | ((MASKS[:, None] | MASKS) & blocked != 0)
    assert (np.isnan(matrix) == clashes).all()
    for row, column in permutations(some_combos(blocked, 4), 2):
        assert_close(
            matrix[row, column], calculated(HANDS[row], HANDS[column], board, dead, game), 1e-7
        )
    # Every entry counts towards its row's equity against a random hand, which another kernel finds.
    rows = ~clashes.all(axis=1)
    means = np.nanmean(matrix[rows].astype(float), axis=1)
    assert_close(means, combo_equities("random", board, dead, game=game)[rows], 1e-7)


def plain_histogram(hand, against, board, dead, game, bins):
    """One river at a time, with each weighed by the villain's hands that it leaves."""
    shown, blocked = parse_cards(board), gone(board, dead, game=game) | 1 << hand[0] | 1 << hand[1]
    chances, equities = [], []
    for runout in combinations([c for c in range(52) if not blocked >> c & 1], 5 - len(shown)):
        free = (MASKS & (blocked | sum(1 << card for card in runout)) == 0) & (
            against.weights() > 0
        )
        if free.any():
            holes = np.vstack([hand, COMBOS[free]])
            river = np.tile([*shown, *runout], (len(holes), 1))
            own, *others = evaluate_many(np.hstack([holes, river]), game=game).tolist()
            shares = (np.sign(np.array(others) - own) + 1) / 2
            chances.append(against.weights()[free].sum())
            equities.append(against.weights()[free] @ shares / chances[-1])
    chances, equities = np.array(chances) / sum(chances), np.array(equities)
    places = np.minimum((equities * bins + 1e-9).astype(int), bins - 1)
    return np.bincount(places, chances, bins), chances @ equities, chances @ equities**2


@pytest.mark.parametrize(("board", "dead", "game"), SPOTS[1:])
def test_histograms_agree_with_a_plain_loop(board, dead, game):
    for against, bins in zip(opponents(game), [50, 4, 1, 7], strict=True):
        found = strength_histograms(board, against, bins, dead=dead, game=game)
        assert found.histograms.shape == (1326, bins)
        assert_close(found.mean, combo_equities(against, board, dead, game=game))
        assert_close(found.histograms.sum(axis=1), found.mean * 0 + 1)
        assert (np.isnan(found.mean_square) == np.isnan(found.mean)).all()
        combo = np.random.default_rng(bins).choice(np.flatnonzero(~np.isnan(found.mean)))
        expected = plain_histogram(HANDS[combo], against, board, dead, game, bins)
        for table, right in zip(
            (found.histograms, found.mean, found.mean_square), expected, strict=True
        ):
            assert_close(table[combo], right)


def test_an_equity_on_a_bins_edge_is_in_the_bin_above_and_1_is_in_the_last():
    all_tie = strength_histograms("AhKhQhJhTh", "22:0.3,33:0.7,72o:0.1", 10)
    assert (np.nanargmax(all_tie.histograms[~np.isnan(all_tie.mean)], axis=1) == 5).all()
    assert strength_histograms("KsQsJs", bins=10).histograms[HANDS.index([51, 35])][-1] == 1


@pytest.mark.parametrize("size", [3, 4, 5])
@pytest.mark.parametrize("against", [WIDE, "QQ+ then flop set", "flush draw, top pair:0.5"])
def test_many_boards_are_each_as_one_alone(size, against):
    rng = np.random.default_rng(size)
    boards = np.array([rng.choice(np.arange(1, 52), size, replace=False) for _ in range(9)])
    boards[-1] = boards[0]
    found = (
        combo_equities(against, boards, "2c"),
        strength_histograms(boards, against, 3, dead="2c"),
    )
    assert found[0].shape == (9, 1326) and not np.isnan(found[0]).all()
    for row, board in enumerate(boards):
        try:
            alone = strength_histograms(board, against, 3, dead="2c")
        except InputError:
            assert np.isnan(found[0][row]).all() and np.isnan(found[1].histograms[row]).all()
        else:
            assert_close(found[0][row], alone.mean)
            assert_close(found[1].histograms[row], alone.histograms)
            assert_close(found[1].mean_square[row], alone.mean_square)


def test_every_way_to_give_boards_and_an_opponent():
    texts = ["Kc7h2s", "Ah 10h 3d"]
    numbers = [parse_cards(text) for text in texts]
    expected = np.array([combo_equities("QsQd", text) for text in texts])
    for boards in texts, numbers, np.array(texts), pd.Series(texts), pd.DataFrame(numbers):
        assert_close(combo_equities("QsQd", boards), expected)
    hand = Range.parse("QsQd")
    for against in hand, hand.weights(), hand.combos(), ["Qs", "Qd"], np.array([43, 41]):
        assert_close(combo_equities(against, ["Kc", "7h", "2s"]), expected[0])
    assert combo_equities(board=np.empty((0, 3), int)).shape == (0, 1326)
    assert np.isnan(combo_equities("KcKd", texts)).all(axis=1).tolist() == [True, False]


@pytest.mark.parametrize(
    "ask",
    [
        lambda **options: combo_equities(WIDE, distinct_boards(3)[0][::150], **options),
        lambda **options: combo_equities(WIDE, distinct_boards(5)[0][::40], **options),
        lambda **options: strength_histograms("", game="shortdeck", **options).histograms,
        lambda **options: equity_matrix("Kc7h2s", **options),
        lambda **options: distinct_boards(4, **options)[0],
    ],
)
def test_threads_change_nothing_and_progress_rises_and_can_cancel(ask):
    def stop(done):
        raise TimeoutError

    seen = []
    np.testing.assert_array_equal(ask(threads=1), ask(threads=2, progress=seen.append))
    assert seen == sorted(seen) and seen[0] < seen[-1] == 1
    with pytest.raises(TimeoutError):
        ask(progress=stop)


@pytest.mark.parametrize(
    ("size", "game", "count", "total"),
    [(3, "holdem", 1755, 22100), (4, "holdem", 16432, 270725), (5, "holdem", 134459, 2598960)],
)
def test_the_known_numbers_of_distinct_boards(size, game, count, total):
    boards, counts = distinct_boards(size, game=game)
    assert (boards.shape, boards.dtype, counts.sum()) == ((count, size), np.uint8, total)
    assert (boards[:, :-1] > boards[:, 1:]).all()


@pytest.mark.parametrize("game", ["holdem", "shortdeck"])
def test_each_distinct_flop_stands_for_its_renamings(game):
    def shape(cards):
        return tuple(sorted(tuple(sorted(c // 4 for c in cards if c % 4 == s)) for s in range(4)))

    boards, counts = distinct_boards(3, game=game)
    every = Counter(map(shape, combinations(parse_cards(naive.deck(game)), 3)))
    assert sorted(zip(map(shape, boards.tolist()), counts, strict=True)) == sorted(every.items())


@pytest.mark.parametrize("size", [3, 4, 5])
@pytest.mark.parametrize("game", ["holdem", "shortdeck"])
def test_a_canonical_board_is_the_one_renaming_that_is_distinct(size, game):
    distinct = distinct_boards(size, game=game)[0]
    rows = {frozenset(board): row for row, board in enumerate(distinct.tolist())}
    boards = random_hands(300, size, parse_cards(naive.deck(game)))
    found = canonical_board(boards, game=game)
    assert (found.board == distinct[found.index]).all() and found.board.dtype == np.uint8
    for at, board in enumerate(boards.tolist()):
        renamings = (
            frozenset(c & ~3 | new[c & 3] for c in board) for new in permutations(range(4))
        )
        assert {rows[cards] for cards in renamings if cards in rows} == {found.index[at]}
        assert {c & ~3 | int(found.suits[at, c & 3]) for c in board} == set(found.board[at])
    own = canonical_board(distinct, game=game)
    assert (own.index == np.arange(len(distinct))).all() and (own.suits == np.arange(4)).all()


def test_a_canonical_board_maps_the_combos_too():
    boards = ["2s7hKc", "9d9s4d", "AhTh3h"]
    found, weights = canonical_board(boards), np.random.default_rng(0).random(1326)
    for board, combos in zip(boards, found.combos, strict=True):
        one, moved = canonical_board(board), np.empty(1326)
        assert (one.combos == combos).all() and type(one.index) is int
        moved[combos] = weights
        assert_close(combo_equities(moved, one.board)[combos], combo_equities(weights, board))
    assert canonical_board(np.empty((0, 4), int)).combos.shape == (0, 1326)


def test_a_result_too_large_for_memory_is_refused_with_its_size():
    boards = np.broadcast_to(np.array([0, 1, 2]), (10**10, 3))
    with pytest.raises(InputError, match=r"106,080\.0 GB"):
        combo_equities("random", boards)
    with pytest.raises(InputError, match=r"\(100000, 1326, 10000\) takes 10,610\.1 GB"):
        strength_histograms(boards[:100_000], bins=10_000)


def test_a_doubtful_range_warns_once():
    with pytest.warns(RangeWarning) as said:
        combo_equities("KK,KK:0.5 then overpair", ["9c7h2s", "8c7h2s"])
    assert len(said) == 1 and said[0].filename == __file__


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"game": "omaha"}, "too many hands"),
        ({"board": "Kc7h"}, "not 2"),
        ({"board": "Kc7h2s", "game": "shortdeck"}, "2s is not in the deck"),
        ({"board": "Kc7h2s", "dead": "7h"}, "7h appears twice"),
        ({"dead": all_dead_but("AcAdAhAsKcKdKhKs")}, "only 8 are not dead"),
        ({"dead": "2c", "game": "shortdeck"}, "2c is not in the deck"),
        ({"board": np.array([[0, 1, 2], [3, 4, 52]])}, "row 1: unknown card 52"),
        ({"board": np.array([[0, 1, -49]], np.int8)}, "row 0: unknown card -49"),
        ({"board": np.array([[0, 1, 2], [3, 4, 3]])}, "row 1: 2s appears twice"),
        ({"board": [[20, 21, 22], [20, 21, 0]], "game": "shortdeck"}, "row 1: 2c is not in"),
        (
            {"board": [[0, 1, 2], [3, 4, 5]], "dead": "3c"},
            "3c appears twice: on the board in row 1",
        ),
        ({"board": ["Kc7h2s", "Kc7h2s9d"]}, "one street"),
        ({"board": ["Kc7h2s", "Kc7h2x"]}, "row 1: unknown card '2x'"),
        ({"board": np.zeros((2, 3))}, "integers"),
        ({"board": np.zeros((2, 6), int)}, "shape"),
        ({"board": np.zeros((2, 2, 3), int)}, "shape"),
        ({"against": "KcKd", "board": "Kc7h2s"}, "no hand left"),
        ({"against": "flush", "board": "Kc7h2s"}, "leaves no hand"),
        ({"against": "AKx"}, "against: .*AKx"),
        ({"against": "AKx then top pair", "board": ["Kc7h2s"]}, "AKx"),
        ({"against": "AK then turn top pair", "board": ["Kc7h2s"]}, "needs the turn"),
        ({"against": np.zeros(1326)}, "empty"),
        ({"against": np.ones(7)}, "1,?326"),
        ({"against": None}, "against"),
        ({"against": Range.parse("AA", game="shortdeck")}, "read for shortdeck"),
        ({"against": np.ones((2, 7))}, "row 0: a range needs 1326"),
        ({"against": np.ones((2, 1326)), "game": "shortdeck"}, "row 0: 2d2c is not in the deck"),
        ({"against": ["AA", "AKx"]}, "against: row 1: .*AKx"),
        ({"against": ["AA", "KK"], "board": ["Kc7h2s"] * 3}, "2 ranges for 3 boards"),
        ({"dtype": int}, "float32 or float64, not <class 'int'>"),
        ({"dtype": "single precision"}, "float32 or float64"),
        ({"threads": 0}, "threads"),
    ],
)
def test_bad_input(options, cause):
    for ask in combo_equities, strength_histograms:
        with pytest.raises(InputError, match=cause):
            ask(**{"board": ""} | options)


def test_other_bad_input():
    for ask, cause in [
        (lambda: strength_histograms("Kc7h2s", bins=0), "bins"),
        (lambda: distinct_boards(6), "size"),
        (lambda: canonical_board(""), "3 to 5 cards, not 0"),
        (lambda: canonical_board([[0, 1, 2], [3, 3, 4]]), "row 1: 2s appears twice"),
        (lambda: canonical_board("Kc7h2s", game="shortdeck"), "2s is not in the deck"),
        (lambda: equity_matrix("Kc7h2s", "Kc"), "Kc appears twice"),
        (lambda: equity_matrix(np.array([[0, 1, 2]])), "one board"),
    ]:
        with pytest.raises(InputError, match=cause):
            ask()
