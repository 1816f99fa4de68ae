"""Omaha tables so crowded that they are dealt by chains of moves. Seeds are fixed."""

from functools import partial
from unittest.mock import patch

import numpy as np
import pytest

from equity import InputError, calculate, study_spot
from equity.engine.sampling import dealer, sampler
from equity.engine.seats import take_seats
from equity.spot.spot import read_spot
from evaluator.games import GAMES
from tests.engine.test_monte_carlo import assert_true_error_bars, misses, sample
from tests.support import all_dead_but, column

UNEQUAL = ["AA,KK", "10%", "K!A@100,A@25", "hh"]
# Three ranges and a known hand leave two of these cards over.
TIGHT_DECK = all_dead_but("AcAdAhAs2c2h3d3s4h5c7h8dKcKdKhQhQsJs9c6sTdTh9d")
COUNTABLE = (
    ["AA@100,KK!AA@30", "A2@100,3!A2@10", "K!A@100,A@25", "TdTh8d6s"],
    "4h5c7h9cJs",
    TIGHT_DECK,
)


@pytest.fixture
def only_chains(monkeypatch):
    monkeypatch.setattr(dealer, "_trial", lambda *way: None)
    monkeypatch.setattr(dealer, "_from_lists", lambda seats: [])


@pytest.mark.parametrize(
    ("game", "hands", "seats", "board"),
    [
        ("omaha", "15%", 7, ""),
        ("omaha5", "20%", 6, ""),
        ("omaha6", "10%", 5, ""),
        ("omaha6", "AA,KK,QQ", 6, "Jc7h2s"),
        ("omaha-hilo", "AA,KK,QQ,JJ,TT", 10, "8c7h2s3d"),
    ],
)
def test_like_ranges_share_alike(game, hands, seats, board):
    result = calculate([hands] * seats, board, game=game, seed=1)
    assert abs(misses(result, 1 / seats)).max() < 4.5
    assert max(column(result, "std_error")) <= 0.0005


@pytest.mark.slow
@pytest.mark.parametrize("trials", [4000, 40_000], ids=["far apart", "close"])
def test_error_bars_against_an_exact_count(only_chains, monkeypatch, trials):
    spot = read_spot(*COUNTABLE, GAMES["omaha-hilo"])
    chains = dealer.choose_dealer(take_seats(spot)[:3], spot.live)  # the same for every seed
    monkeypatch.setattr(sampler, "choose_dealer", lambda *seats: chains)
    truth = column(calculate(*COUNTABLE, game="omaha-hilo", method="exact"), "equity")
    assert_true_error_bars(*COUNTABLE, truth, seeds=80, trials=trials, game="omaha-hilo")


@pytest.mark.parametrize(("game", "board"), [("omaha", ""), ("omaha5", "Kc7h2h")])
def test_chains_agree_with_fresh_deals(request, game, board):
    def run():
        result = sample([*UNEQUAL, "random"], board, "Qs", game=game, trials=10**6, seed=1)
        return np.array([column(result, "equity"), column(result, "std_error")])

    with patch.object(dealer, "mix_chains", return_value=None):
        fresh = run()
    request.getfixturevalue("only_chains")
    chained = run()
    assert 0 < abs((chained[0] - fresh[0]) / np.hypot(chained[1], fresh[1])).max() < 4.5


def test_a_study_misses_each_combo_as_it_does_with_fresh_deals(request):
    """Both miss by under one error, since the errors of short rows allow for unseen outcomes."""
    study = partial(study_spot, *COUNTABLE, game="omaha-hilo")
    truth = study(method="exact")

    def typical_miss():
        sampled = study(method="monte-carlo", trials=100_000, seed=1)
        errors = [
            (found.combos[hand] - equity) / found.combo_std_error[hand]
            for found, known in zip(sampled.players, truth.players, strict=True)
            for hand, equity in known.combos.items()
            if known.combo_chance[hand] > 0.001 and 0.1 < equity < 0.9
        ]
        assert len(errors) > 400
        return np.sqrt(np.mean(np.square(errors)))

    fresh = typical_miss()
    request.getfixturevalue("only_chains")
    assert 0 < abs(typical_miss() - fresh) < 0.17


def test_a_long_study_of_close_deals_has_true_errors():
    """Like ranges share alike after every card, and each class has one true equity for them all."""
    study = partial(study_spot, ["20%"] * 6, "Kc7h2s", game="omaha5", trials=1 << 19)
    equities, cards, classes, endings = [], [], [], []
    for players in (study(seed=seed).players for seed in range(3)):
        # Independent deals would have an error of 0.0005.
        assert np.mean([one.std_error for one in players]) > 0.00055
        for one, other in zip(players, players[1:] + players[:1], strict=True):
            equities.append((one.equity - 1 / 6) / one.std_error)
            cards += [(one.next_card[c] - 1 / 6) / e for c, e in one.next_card_std_error.items()]
            for name, held in (one.made_hands | one.draws).items():
                if held.chance > 0.01 and (same := (other.made_hands | other.draws)[name]):
                    error = np.hypot(held.std_error, same.std_error)
                    classes.append((held.equity - same.equity) / error)
            apart = np.subtract(*(list(each.final_hand.values()) for each in (one, other)))
            endings.append(abs(apart).max() / one.final_hand_std_error)
    assert max(endings) < 6
    for errors, slack in (equities, 0.45), (cards, 0.12), (classes, 0.25):
        assert np.sqrt(np.mean(np.square(errors))) == pytest.approx(1, abs=slack)


def test_chains_that_cannot_reach_every_deal_are_not_used(only_chains):
    # The two deals differ in all three seats, and no move leads from one to the other.
    ring = ["AsAhKsKh,QsQhJsJh@10", "QsQhJsJh,9s9h8s8h@10", "9s9h8s8h,AsAhKsKh@10"]
    with pytest.raises(InputError, match="overlap too much"):
        sample(ring, game="omaha", seed=1)


def test_a_seed_gives_one_answer_at_any_thread_count():
    players = ["10%", "15%", "20%", "20%", "AA,KK,QQ", "30%", "random"]
    one, *more = (sample(players, game="omaha5", trials=500_000, seed=5, threads=n) for n in (1, 7))
    assert more == [one]
