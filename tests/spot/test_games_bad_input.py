"""Cards, hands and tables that do not fit the game are refused, and the message says why."""

import numpy as np
import pytest

from equity import InputError, Range, calculate
from evaluator import category, evaluate, evaluate_low, evaluate_low_many, evaluate_many
from tests import naive
from tests.support import LOW_GAMES, OMAHA_GAMES, OTHER_GAMES, SHORT_GAMES

CARDS = "AsKsQdJd9c8h"


@pytest.mark.parametrize("game", SHORT_GAMES)
@pytest.mark.parametrize(
    "call",
    [
        lambda game: calculate(["Ah5d", "QsQd"], game=game),
        lambda game: calculate([["Ah", "5d"], "QsQd"], game=game),
        lambda game: calculate(["AhKh", "QQ,Ac5d"], game=game),
        lambda game: calculate(["AhKh", "QsQd"], "Kc7h5d", game=game),
        lambda game: calculate(["AhKh", "QsQd"], dead="5d", game=game),
        lambda game: evaluate("AhKhQhJh5d", game=game),
        lambda game: evaluate("AhKh", "QhJh5d", game=game),
        lambda game: evaluate_many([[51, 50, 49, 48, 16], [51, 50, 49, 48, 13]], game=game),
    ],
    ids=["hand", "list", "range", "board", "dead", "evaluate", "evaluate board", "array"],
)
def test_a_card_below_six_is_not_in_a_short_deck(game, call):
    with pytest.raises(InputError, match=f"5d is not in the deck of {game}"):
        call(game)


@pytest.mark.parametrize("spell", [str, naive.split], ids=["text", "list"])
@pytest.mark.parametrize(
    ("game", "size", "fits"),
    [
        ("holdem", 4, "omaha or omaha-hilo"),
        ("holdem", 5, "omaha5"),
        ("shortdeck", 6, "omaha6"),
        ("omaha", 2, "holdem"),
        ("omaha", 5, "omaha5"),
        ("omaha-hilo", 6, "omaha6"),
        ("omaha5", 4, "omaha or omaha-hilo"),
        ("omaha6", 5, "omaha5 or omaha5-hilo"),
    ],
)
def test_a_hand_of_the_wrong_size_names_the_game_it_would_fit(game, size, fits, spell):
    with pytest.raises(InputError, match=f"player 2: .*would fit the game {fits}"):
        calculate(["random", spell(CARDS[: 2 * size])], game=game)


@pytest.mark.parametrize("game", OMAHA_GAMES)
def test_too_few_cards_are_offered_wildcards(game):
    wild = naive.GAMES[game].hole_cards - 2
    with pytest.raises(InputError, match=rf"AhKh\*{{{wild}}}(?!\*)"):
        calculate(["AhKh", "random"], game=game)


@pytest.mark.parametrize(
    ("game", "seats", "dead"),
    [("omaha6", 8, ""), ("omaha5", 10, ""), ("omaha5-hilo", 10, ""), ("omaha5", 9, "2c2d2h")],
)
def test_too_many_players_for_the_deck(game, seats, dead):
    with pytest.raises(InputError, match="too many players for the deck"):
        calculate(["random"] * seats, dead=dead, game=game)


@pytest.mark.parametrize(
    ("parsed", "played"),
    [
        ("holdem", "omaha"),
        ("omaha", "holdem"),
        ("omaha", "omaha5"),
        ("holdem", "shortdeck"),
        ("shortdeck", "holdem"),
    ],
)
def test_a_range_is_refused_in_a_game_with_other_cards(parsed, played):
    with pytest.raises(InputError, match=f"player 1: .*{played}"):
        calculate([Range.parse("AA", game=parsed), "random"], game=played)


@pytest.mark.parametrize(
    ("parsed", "played", "hand"),
    [("omaha", "omaha-hilo", "KsKdQsQd"), ("shortdeck", "shortdeck-trips", "KsKd")],
)
def test_a_range_serves_any_game_with_the_same_cards(parsed, played, hand):
    hands, board = Range.parse("AA", game=parsed), "6c7d8hJs9s"
    expected = calculate(["AA", hand], board, game=played)
    assert calculate([hands, hand], board, game=played) == expected


@pytest.mark.parametrize("game", ["omaha", "omaha6"])
def test_ranges_that_cannot_be_dealt_together(game):
    with pytest.raises(InputError, match="dealt together"):
        calculate(["AA", "AA", "AA"], game=game)


@pytest.mark.parametrize("rank", [evaluate, evaluate_low])
@pytest.mark.parametrize(
    ("hole", "board", "cause"),
    [
        ("AhKh", "2c3d4h", "fit the game holdem"),
        ("AhKhQhJhTh", "2c3d4h", "fit the game omaha5"),
        ("AhKhQhJh", "2c3d", "board"),
        ("AhKhQhJh", "2c3d4h5s6s7s", "board"),
        ("AhKhQhJh", "2c3dAh", "Ah"),
    ],
)
def test_a_bad_omaha_hand(rank, hole, board, cause):
    with pytest.raises(InputError, match=cause):
        rank(hole, board, game="omaha-hilo")


@pytest.mark.parametrize(
    ("rank", "game"),
    [(evaluate_many, game) for game in OTHER_GAMES]
    + [(evaluate_low_many, game) for game in LOW_GAMES],
)
def test_a_bad_array(rank, game):
    size = naive.GAMES[game].hole_cards
    for width in size + 2, size + 6:
        with pytest.raises(InputError, match="shape"):
            rank([range(20, 20 + width)], game=game)
    for place, card in (0, 52), (-1, -1), (-1, 20), (1, 20), (-1, 300):
        hands = np.tile(np.arange(20, 25 + size), (300, 1))
        hands[270, place] = card
        with pytest.raises(InputError, match="row 270"):
            rank(hands, game=game)


@pytest.mark.parametrize("game", ["holdem", "omaha"])
def test_a_game_without_a_low_ranks_no_low(game):
    size = naive.GAMES[game].hole_cards
    with pytest.raises(InputError, match="low"):
        evaluate_low(CARDS[: 2 * size], "2c3d4h", game=game)
    with pytest.raises(InputError, match="low"):
        evaluate_low_many([range(size + 3)], game=game)


def test_a_rank_beyond_the_short_deck_scale():
    assert category(1404, game="shortdeck") == "high_card"
    with pytest.raises(InputError, match="1 to 1404"):
        category(1405, game="shortdeck")
