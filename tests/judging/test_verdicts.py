"""What is blamed, what is not, and what a shove is worth."""

import random
from decimal import Decimal

import numpy as np
import pytest

import equity
from equity import Range
from equity.reads.equities import View
from equity.reads.line import trace
from equity.reads.model import shipped
from evaluator import evaluate, format_cards
from tests.review.scripted import played, script
from tests.review.support import only_hand

TO_THE_RIVER = "BTN r2.5, BB c / BB x, BTN x / BB x, BTN x / BB x, BTN"
RIVERS = [
    "BTN r2.5, BB c / / / BB x, BTN b1, BB {}",
    "BTN r2.5, BB c / BB x, BTN b4, BB c / BB x, BTN b10, BB c / BB x, BTN a, BB {}",
    "SB c, BB x / / / SB x, BB b1, SB r20, BB {}",
    "CO r2.5, BTN c, BB c / / / BB x, CO b6, BTN c, BB {}",
    "BTN r2.5, SB c, BB c / / / SB b6, BB {}, BTN f",
]


def extremes(seed):
    """A board, its best hand and its worst, where nobody is likely to play the board."""
    rng = random.Random(seed)
    while True:
        board = rng.sample(range(52), 5)
        left = [card for card in range(52) if card not in board]
        hands = sorted((evaluate([a, b], board), a, b) for a in left for b in left if a < b)
        if hands[-1][0] > 6185 and sum(hand[0] == hands[-1][0] for hand in hands) < 40:
            return [
                format_cards(one).replace(" ", "") for one in (board, hands[0][1:], hands[-1][1:])
            ]


@pytest.mark.parametrize("seed", range(4))
def test_folding_the_nuts_or_calling_with_nothing_on_the_river_is_a_mistake(seed):
    board, nuts, nothing = extremes(seed)
    for play in RIVERS:
        for cards, blamed, other in (nuts, "f", "c"), (nothing, "c", "f"):
            wrong, right = (
                played(play.format(move), "BB", cards, board).decisions[-1]
                for move in (blamed, other)
            )
            assert (wrong.verdict, wrong.loss > 0) == ("mistake", True), (play, cards, board)
            assert right.verdict == "good" if right.closes else right.verdict != "mistake"


def test_a_verdict_follows_from_the_three_reads():
    seen = set()
    for cards in "KsQd", "9c8c", "7d6d", "3c3d", "AsJd", "QsJs", "6s5d":
        for move, sign in ("c", 1), ("f", -1):
            one = played(f"{TO_THE_RIVER} b4, BB {move}", "BB", cards, "Kc7h2s9d4c").decisions[-1]
            assert one.tight_equity <= one.read_equity <= one.loose_equity
            gains = [sign * (share - 4 / 13.5) for share in (one.tight_equity, one.loose_equity)]
            expected = "good" if min(gains) >= 0 else "mistake" if max(gains) < -0.03 else "close"
            assert one.verdict == expected
            lost = abs(13.5 * one.read_equity - 4) * (expected == "mistake")
            assert float(one.loss or 0) == pytest.approx(lost, abs=0.005)
            assert "call needs 30% of that range to be worse than your hand" in one.reason
            seen.add(expected)
    assert seen == {"good", "close", "mistake"}


def test_hindsight_blames_nothing():
    hand = played("BTN a, BB c", "BB", "KsKd", "Qc7h2s9d4c", stacks=30, shown={"BTN": "AsAd"})
    assert hand.decisions[0].call_ev < -10 and hand.decisions[0].verdict == "good"


@pytest.mark.parametrize(
    ("play", "cards", "board", "verdict"),
    [
        ("BTN r2.5, BB f", "9c5d", "", None),  # it has the odds, but will not realise them
        ("BTN r2.5, BB c", "7c2d", "Kc7h2s9d4c", None),
        ("BTN r2.5, BB f", "AcAd", "", "mistake"),
        ("BTN r2.5, BB c / BB x, BTN b2, BB f", "QdJd", "Kc7h2s", None),
        ("BTN r2.5, BB c / BB x, BTN b2, BB f", "7c7d", "Kc7h2s", "mistake"),
        ("BTN r2.5, BB c / BB x, BTN b4, BB c", "5h4h", "Kc7h2h9d4c", None),
        ("BTN r2.5, BB c / / BB x, BTN b80, BB c", "5d3d", "KcJh9sQd4c", "mistake"),
    ],
)
def test_with_betting_to_come_the_odds_blame_only_the_inexcusable(play, cards, board, verdict):
    last = played(play, "BB", cards, board).plays[-1]
    assert last.read and not last.closes
    assert (last.verdict if last.basis == "odds" else None) == verdict


def test_a_loss_at_the_smallest_stakes_is_not_rounded_away():
    text = script(f"{TO_THE_RIVER} b1, BB c", "BB", "5d3h", "Kc7h2s9dJc")
    small = text.replace("$100", "$2").replace("$0.50", "$0.01").replace("$1.00", "$0.02")
    for old, new in ("$2.5", "$0.05"), ("$1.5", "$0.03"), ("$7.5", "$0.15"), ("$1", "$0.02"):
        small = small.replace(old + "0", new).replace(old, new)
    large, small = (only_hand(one).decisions[-1].loss for one in (text, small))
    assert 50 * small == pytest.approx(large, abs=Decimal("0.01"))


def test_a_shoves_ev_is_that_of_a_plain_loop_over_the_opponents_hands():
    play = "BTN r2.5, BB c / BB x, BTN b4, BB c / BB x, BTN b9, BB a, BTN f"
    hand = played(play, "BB", "9h8h", "Kc7h2h6d", stacks=40, starts={"BTN": "99+,AK,KQs,AhQh"})
    (shove,), at = hand.shoves, hand.plays[-1].at
    view = View(shipped(), hand.settled, trace(hand.settled.script(at + 1)), hand.reading)
    assert (shove.pot, shove.risk) == (Decimal("22.5"), Decimal("33.5"))
    answer = trace(hand.settled.script(at + 2)).steps[-1]
    held = view.ranges.weights(answer.seat, answer.at)
    calls = view.ranges.calling(answer.seat, answer.at, answer.situation)
    total = folds = gain = 0
    for combo in np.flatnonzero(held):
        cards = Range.from_weights(np.arange(1326) == combo)
        if not any(card in str(cards) for card in ("9h", "8h")):
            won = equity.calculate(["9h8h", cards], hand.board).players[0].equity * 80.5 - 33.5
            total, folds = total + held[combo], folds + held[combo] * (1 - calls[combo])
            gain += held[combo] * (calls[combo] * won + (1 - calls[combo]) * 22.5)
    assert shove.fold_chance == pytest.approx(folds / total)
    assert float(shove.ev) == pytest.approx(gain / total, abs=0.01)
    called, needed = shove.equity_when_called * 80.5 - 33.5, shove.break_even_fold_chance
    assert needed * 22.5 + (1 - needed) * called == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(
    ("seat", "cards", "stacks", "verdict"),
    [
        ("UTG", "AsAd", 100, "close"),  # a smaller raise wins more
        ("UTG", "7c2d", 100, "mistake"),
        ("UTG", "8c3d", 12, "mistake"),
        ("BTN", "Ac8d", 10, "good"),
        ("SB", "Kc7d", 8, "good"),
    ],
)
def test_open_shoves(seat, cards, stacks, verdict):
    hand = played(f"{seat} a, BB f", seat, cards, stacks=stacks)
    (shove,), (play,) = hand.shoves, hand.plays
    assert shove.verdict == play.verdict == verdict
    assert shove.loss == (-shove.ev if verdict == "mistake" else None)


@pytest.mark.parametrize(
    ("play", "cards", "board", "verdict"),
    [
        ("BTN r2.5, BB c / BB x, BTN x / BB a, BTN f", "KsKd", "Kc7h2h6d", "good"),
        ("BTN r2.5, BB c / BB a, BTN f", "4s3d", "KcQh9h", "mistake"),
        ("BTN c, BB a, BTN f", "AsJd", "", "good"),
    ],
)
def test_a_shove_in_place_of_a_check_is_compared_with_the_check(play, cards, board, verdict):
    last = played(play, "BB", cards, board, stacks=60 if verdict == "mistake" else 15).plays[-1]
    assert (last.verdict, last.basis) == (verdict, "odds" if board else "pushfold")
    assert "than a check" in last.reason
    assert last.better == ("check" if verdict == "mistake" else None)


def test_a_shove_that_beats_a_fold_may_lose_to_a_call():
    play = "BTN r2.5, BB c / BB x, BTN b2, BB a, BTN f"
    shove = played(play, "BB", "KdTd", "Kc7h2s", stacks=100).plays[-1]
    assert shove.verdict != "good" and "than a call" in shove.reason


def test_a_bet_that_covers_the_opponent_is_a_shove_and_a_call_is_none():
    (shove,) = played("BTN r30, BB f", "BTN", "AsKs", stacks={"SB": 9, "BB": 12}).shoves
    assert shove.risk == 12
    assert played("BTN r30, BB f", "BTN", "AsKs", stacks={"BB": 12}).shoves == ()
    assert played("BTN a, BB c", "BB", "AsKs", "Kc7h2s9d4c").shoves == ()


COLD_FIVE_BET = "UTG r2.5, HJ r8, CO r20, BTN a, SB f, BB f, UTG f, HJ f, CO f"


@pytest.mark.parametrize("cards", ["JhJd", "QhQd", "AhKd"])
def test_a_fold_to_a_cold_five_bet_is_not_blamed(cards):
    fold = played(COLD_FIVE_BET, "CO", cards).decisions[-1]
    assert fold.verdict in ("good", "close")
    assert fold.tight_equity < fold.read_equity < fold.loose_equity
    assert played(COLD_FIVE_BET, "CO", "AhAd").decisions[-1].verdict == "mistake"


@pytest.mark.parametrize(
    ("play", "hero", "stacks"),
    [
        ("UTG r2.5, HJ r8, CO f, BTN f, SB f, BB f, UTG r20, HJ a, UTG f", "HJ", 100),
        ("UTG r2.5, BTN r8, SB f, BB f, UTG a, BTN f", "UTG", 100),
        ("UTG r2, BB a, UTG f", "BB", 20),
    ],
)
def test_a_raiser_defends_enough_that_a_shove_with_trash_loses(play, hero, stacks):
    (shove,) = played(play, hero, "7h2d", stacks=stacks).shoves
    assert shove.ev < 0 and shove.verdict != "good"


@pytest.mark.parametrize(
    ("move", "cards", "verdict"),
    [
        ("c", "7h2d", "mistake"),
        ("f", "KhKd", "mistake"),
        ("c", "AhAd", "good"),
        ("f", "7h2d", "good"),
    ],
)
def test_a_shove_faced_with_players_behind(move, cards, verdict):
    board = "Kc9s5s4d3c" * (move == "c")
    (one,) = played(f"UTG a, HJ {move}", "HJ", cards, board, stacks=12).decisions
    assert (one.closes, one.verdict) == (False, verdict)
    if verdict == "mistake" and move == "c":
        assert 0.05 < one.loss + one.read_ev < 0.5 and "the players behind" in one.reason


@pytest.mark.parametrize("bet", [2, 6])
def test_a_player_behind_does_not_excuse_a_river_call_with_nothing(bet):
    play = f"CO r2.5, BTN c, BB c / / / BB b{bet}, CO c, BTN f"
    assert played(play, "CO", "6h5h", "KsQd9c3s2d").decisions[-1].verdict == "mistake"


def test_a_deep_open_shove_is_not_read_as_an_experts():
    hand = played("UTG a, UTG+1 c", "UTG+1", "9c9s", "Jd3h2h5s2s", seats=10, stacks=25)
    assert hand.decisions[0].verdict == "close"


def test_a_shove_after_the_flop_may_be_called_twice():
    """Both opponents hold only sets, so both nearly always call."""
    starts = {"CO": "KK", "BTN": "77"}
    play = "CO r2.5, BTN c, BB c / BB a, CO f, BTN f"
    (shove,) = played(play, "BB", "9h8h", "Kc7h2h", stacks=10, starts=starts).shoves
    won = equity.calculate(["9h8h", "KK", "77"], "Kc7h2h").players[0].equity
    assert shove.fold_chance < 0.01 and won * 23 - 7.5 < -1  # which one call would give
    assert float(shove.ev) == pytest.approx(won * 30.5 - 7.5, abs=0.4)
