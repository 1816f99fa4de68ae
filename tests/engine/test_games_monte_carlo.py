"""Samples in short deck, Omaha and hi/lo. Seeds are fixed, and bounds wide, as in Hold'em."""

from itertools import permutations

import numpy as np
import pytest

from equity import calculate
from evaluator import evaluate_many
from tests import naive
from tests.engine.test_monte_carlo import assert_true_error_bars, misses, sample
from tests.support import LOW_GAMES, OTHER_GAMES, all_dead_but, column, most_seats

# A deck small enough to count ranges of any hand size.
FEW = all_dead_but("AcAdAhAs2c2h3d3s4h5c7h8dKcKdKhQhQsJs9c6s")


def assert_as_exact(game, players, board="", dead=""):
    truth = calculate(players, board, dead, game=game, method="exact")
    result = sample(players, board, dead, game=game, trials=400_000, seed=len(players))
    assert abs(misses(result, column(truth, "equity"))).max() < 4.5
    assert sum(column(result, "equity")) == pytest.approx(1)
    assert column(result, "combos") == column(truth, "combos")
    for name in "win", "tie", "lose", *(("scoop", "high", "low") if game in LOW_GAMES else ()):
        assert column(result, name) == pytest.approx(column(truth, name), abs=0.006)


@pytest.mark.parametrize("game", OTHER_GAMES)
@pytest.mark.parametrize("board_size", [0, 3, 4])
def test_known_hands_at_small_and_full_tables(game, board_size):
    size = naive.GAMES[game].hole_cards
    for seats in 2, 3, most_seats(game):
        cards = np.random.default_rng([seats, board_size]).permutation(naive.deck(game)).tolist()
        hands = ["".join(cards[size * seat : size * (seat + 1)]) for seat in range(seats)]
        assert_as_exact(game, hands, cards[len(cards) - board_size :])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "players", "board", "dead"),
    [
        ("shortdeck", ["AhKh", "random"], "", ""),
        ("shortdeck", ["QQ+,AK:0.3", "random"], "Kc7h6s", "As"),
        ("shortdeck-trips", ["JTs,99:0.5", "A6s+", "KK,QQ:0.1"], "9c8h7s", ""),
        ("omaha", ["AsKsQdJd", "random"], "Ts9d2c3h", ""),
        ("omaha", ["AsKsQdJd", "AA**"], "Ts9d2c", ""),
        ("omaha", ["KsKdQsJd", "AA**ds@100,9876@20"], "Ts5d2c", "3h"),
        ("omaha", ["AAKK", "QQJJ"], "", all_dead_but("AcAdAhKcKdKhQcQdQhJcJdJhTc9c8d2h3h")),
        ("omaha-hilo", ["As2sKdQd", "A2,A3"], "4s7d9cKh", ""),
        ("omaha-hilo", ["AA", "random"], "4h5cQh7h", FEW),
        ("omaha5", ["AsKsQdJd9c", "AA"], "Ts9d2c3h", ""),
        ("omaha5", ["AA@100,KK!AA@30", "QQ"], "4h5c7h9c", FEW),
        ("omaha5-hilo", ["As2cKdQhJs", "random"], "4h5c9c", FEW),
        ("omaha6", ["As2cKdQhJs9c", "A:hh!AA"], "", FEW),
        ("omaha6", ["AA", "KK"], "4h5c7h9cJs", FEW),
    ],
)
def test_ranges_and_their_error_bars(game, players, board, dead):
    assert_as_exact(game, players, board, dead)
    truth = column(calculate(players, board, dead, game=game, method="exact"), "equity")
    assert_true_error_bars(players, board, dead, truth, seeds=50, trials=10_000, game=game)


@pytest.mark.slow
@pytest.mark.parametrize("players", list(permutations(["AA,KK", "AK", "A2@100,QQ!A2@25"])))
def test_no_seat_order_is_biased(players):
    dead = all_dead_but("AcAdAhAs2c2h3d4h5c7h8dKcKdKhQhQsJs9c")
    assert_as_exact("omaha-hilo", list(players), "4h5c7h9cJs", dead)


def held(hands, rank):
    return (hands // 4 == "23456789TJQKA".index(rank)).sum(axis=1)


def of_suit(hands, suit):
    return (hands % 4 == "cdhs".index(suit)).sum(axis=1)


WEIGHTS = {
    "random": lambda hands: 1,
    "AA": lambda hands: held(hands, "A") >= 2,
    "A,KK": lambda hands: (held(hands, "A") >= 1) | (held(hands, "K") >= 2),
    "hh!A": lambda hands: (of_suit(hands, "h") >= 2) & (held(hands, "A") == 0),
    "K!A@100,A@25": lambda hands: np.where(held(hands, "A"), 0.25, held(hands, "K") >= 1),
}


@pytest.mark.parametrize("game", ["omaha", "omaha5", "omaha6"])
@pytest.mark.parametrize(
    "players", [["AA", "random"], ["A,KK", "hh!A", "K!A@100,A@25", "random"]], ids=" ".join
)
def test_ranges_too_wide_to_count_agree_with_shuffled_decks(game, players):
    size = naive.GAMES[game].hole_cards
    decks = np.random.default_rng(1).permuted(
        np.tile(np.arange(52, dtype=np.uint8), (400_000, 1)), axis=1
    )
    hands = [decks[:, size * seat : size * (seat + 1)] for seat in range(len(players))]
    weights = np.ones(len(decks))
    for text, hand in zip(players, hands, strict=True):
        weights *= WEIGHTS[text](hand)
    kept = weights > 0
    weights = weights[kept] / weights.sum()
    ranks = np.array([evaluate_many(np.c_[hand, decks[:, -5:]][kept], game=game) for hand in hands])
    best = ranks == ranks.min(axis=0)
    shares = best / best.sum(axis=0)
    expected = shares @ weights
    variance = (shares - expected[:, None]) ** 2 @ weights**2

    result = sample(players, game=game, trials=400_000, seed=1)
    errors = np.sqrt(variance + np.square(column(result, "std_error")))
    assert abs((column(result, "equity") - expected) / errors).max() < 4.5


@pytest.mark.parametrize(
    ("game", "hands", "seats"),
    [(game, "random", most_seats(game)) for game in OTHER_GAMES]
    + [
        ("shortdeck", "TT+", 10),
        ("omaha", "AA,KK", 4),
        ("omaha-hilo", "A2", 4),
        ("omaha5", "30%", 4),
        ("omaha6", "*!AAA", 7),
    ],
)
def test_like_ranges_share_alike_at_a_crowded_table(game, hands, seats):
    result = sample([hands] * seats, game=game, trials=100_000, seed=1)
    assert abs(misses(result, 1 / seats)).max() < 4.5
    assert max(column(result, "std_error")) < 0.005


@pytest.mark.parametrize(
    ("game", "players"),
    [
        ("shortdeck", ["QQ+,AK:0.5", "random"]),
        ("omaha", ["AsKsQdJd", "AA**", "random"]),
        ("omaha5-hilo", ["A2@100,KK!A2@40", "random"]),
        ("omaha6", ["AA", "30%", "random"]),
    ],
)
def test_a_seed_gives_one_answer_at_any_thread_count(game, players):
    one, *more = (sample(players, game=game, trials=500_000, seed=5, threads=n) for n in (1, 2, 7))
    assert more == [one, one]
    assert sample(players, game=game, trials=500_000, seed=6).players != one.players
