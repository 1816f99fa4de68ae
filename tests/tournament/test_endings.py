from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from equity import calculate
from equity.engine import count_endings, sample_endings, share_pots
from equity.engine.endings import _sort_out
from equity.engine.tallies import POT
from equity.engine.whole_deals import play_deals
from equity.spot.spot import read_spot
from evaluator.cards import parse_cards, to_mask
from evaluator.games import GAMES
from evaluator.masks import subsets
from tests import naive


def masks(*texts):
    return [to_mask(parse_cards(text)) for text in texts]


@pytest.mark.parametrize(
    ("game", "hands", "board", "pots"),
    [
        ("holdem", ["AhKh", "AsKd", "QsQd", "9h8h"], "Kc7h2h6d", [(0, 1, 2, 3), (1, 2, 3), (1, 3)]),
        ("holdem", ["AhKh", "AsKs", "7c7d"], "Kc7h2s", [(0, 1, 2), (0, 1), (1,)]),
        ("holdem", ["AhKh", "AsKd"], "Kc7h2h6d", [(0, 1), (1,)]),
        ("omaha-hilo", ["Ah2h9c9d", "As2sKcKd", "5c6cQhQs"], "3c4d9sKh", [(0, 1, 2), (0, 1)]),
    ],
)
def test_every_ending_by_the_rule_book(game, hands, board, pots):
    holes, shown = list(map(naive.split, hands)), naive.split(board)
    left = [card for card in naive.deck(game) if card not in naive.split("".join(hands) + board)]
    expected = Counter()
    runouts = list(combinations(left, 5 - len(shown)))
    for runout in runouts:
        ending = []
        for seats in pots:
            paid = naive.showdown([holes[seat] for seat in seats], (*shown, *runout), game)
            shares = dict(zip(seats, map(sum, paid), strict=True))
            ending += [round(float(shares.get(seat, 0)), 9) for seat in range(len(hands))]
        expected[tuple(ending)] += 1 / len(runouts)
    found = count_endings(GAMES[game], masks(*hands), *masks(board), pots)
    endings = zip(found.shares.round(9), found.chances, strict=True)
    assert {tuple(paid.ravel()): one for paid, one in endings if one} == pytest.approx(expected)


@pytest.mark.parametrize("hands", [("AhKh", "AsKs", "7c7d"), ("Ah7h", "As8d", "Ac7s")])
def test_three_hands_before_the_flop_end_as_on_every_board(hands):
    game, hands, pots = GAMES["holdem"], masks(*hands), [(0, 1, 2), (0, 1), (0, 2), (1, 2)]
    boards = subsets(game.deck ^ sum(hands), 5)
    deals = np.stack(np.broadcast_arrays(*hands, boards))

    def listed(found):
        endings = zip(found.shares.round(9), found.chances, strict=True)
        return {tuple(paid.ravel()): chance for paid, chance in endings if chance > 1e-12}

    def play(seats):
        return play_deals(game.rules, 0, deals[[*seats, -1]])

    expected = _sort_out(play, POT, 3, np.ones(len(boards)), pots)
    assert listed(count_endings(game, hands, 0, pots)) == pytest.approx(listed(expected), abs=1e-12)


def test_four_hands_before_the_flop_have_each_pots_mean():
    hands, pots = masks("AhKh", "AsKs", "7c7d", "QcQd"), [(0, 1, 2, 3), (0, 2)]
    found = count_endings(GAMES["holdem"], hands, 0, pots)
    for pot, shares in enumerate(share_pots(GAMES["holdem"], hands, 0, pots)):
        means = found.chances @ found.shares[:, pot, pots[pot]]
        assert means == pytest.approx([share.equity for share in shares], abs=1e-12)


def test_a_sample_of_ranges():
    players = ["AhKh", "TT+,AQ+", "22+,KQs:0.5"]
    found = sample_endings(read_spot(players, "Kc7h2s", "", GAMES["holdem"]), [(0, 1, 2)], 40_000)
    exact = [player.equity for player in calculate(players, "Kc7h2s").players]
    assert found.chances @ found.shares[:, 0] == pytest.approx(exact, abs=0.01)


@pytest.mark.parametrize(
    ("game", "hands", "board"),
    [
        ("stud-hilo", ["As2d7c4h9d", "KhKd9h2c3s", "5c6c7d8sQs"], ""),
        ("holdem", ["AhKh", "QsQd", "8h8s"], "Kc7h2s/9d8d3c"),
    ],
)
def test_sampled_endings_of_stud_and_two_boards_have_each_pots_equities(game, hands, board):
    found = sample_endings(read_spot(hands, board, "", GAMES[game]), [(0, 1, 2), (0, 2)], 100_000)
    main, side = np.tensordot(found.chances, found.shares, 1)
    for shares, spot in (main, (hands, board)), (side[::2], (hands[::2], board, hands[1])):
        equities = [player.equity for player in calculate(*spot, game=game).players]
        assert shares == pytest.approx(equities, abs=0.006)
