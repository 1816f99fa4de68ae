"""The three reads of a deep shove span what players do, and still blame a plain blunder."""

import pytest

from tests.review.scripted import in_tournament, played, script
from tests.review.support import only_hand, review_text

OPENS = [
    ("UTG a, BB {}", "BB", 9),
    ("BTN a, BB {}", "BB", 6),
    ("SB a, BB {}", "BB", 6),
    ("SB a, BB {}", "BB", 2),
    ("CO c, BTN a, BB f, CO {}", "CO", 6),
]
RERAISES = [
    ("BTN r2.5, BB a, BTN {}", "BTN", 6),
    ("BTN r2.5, BB r10, BTN a, BB {}", "BB", 6),
    ("BTN r2.5, BB r10, BTN r23, BB a, BTN {}", "BTN", 6),
]
SMALL_BLIND, FIVE_BET = OPENS[2], RERAISES[2]


def facing(spot, move, cards, stacks, **options):
    play, hero, seats = spot
    board = "Kc9s5s4c3c" * (move == "c")
    hand = played(play.format(move), hero, cards, board, seats=seats, stacks=stacks, **options)
    return hand.decisions[-1]


@pytest.mark.parametrize("stacks", [17, 50, 200])
@pytest.mark.parametrize("spot", OPENS)
def test_a_blunder_against_an_open_shove_is_blamed(spot, stacks):
    for move, cards in ("f", "KhKd"), ("f", "QhQd"), ("c", "Jh4d"), ("c", "7h2d"):
        assert facing(spot, move, cards, stacks).verdict == "mistake", cards


@pytest.mark.parametrize("stacks", [75, 200])
@pytest.mark.parametrize("spot", RERAISES)
def test_a_blunder_against_a_reraise_is_blamed(spot, stacks):
    for move, cards in ("f", "AhAd"), ("c", "Jh4d"):
        assert facing(spot, move, cards, stacks).verdict == "mistake", cards


@pytest.mark.parametrize("starts", [None, {"SB": "@sb-open", "BTN": "@btn-open"}])
@pytest.mark.parametrize("stacks", [25, 50])
@pytest.mark.parametrize("spot", OPENS)
def test_ace_jack_may_fold_to_a_deep_open_shove_or_call_it(spot, stacks, starts):
    for move in "fc":
        assert facing(spot, move, "AhJd", stacks, starts=starts).verdict != "mistake"


def test_kings_may_not_fold_to_an_open_shove_in_a_tournament():
    hand = only_hand(in_tournament(script("UTG a, BB f", "BB", "KhKd", stacks=30, ante=0.1)))
    assert hand.decisions[0].verdict == "mistake"


def test_a_deep_five_bet_may_be_only_aces():
    fold = facing(FIVE_BET, "f", "KhKd", 140)
    assert fold.verdict == "close" and fold.tight_equity < 0.25 < 0.5 < fold.read_equity
    assert facing(RERAISES[0], "f", "KhKd", 140).verdict == "mistake"


def test_the_reads_part_as_a_shove_deepens():
    folds = [facing(SMALL_BLIND, "f", "AhJd", stacks) for stacks in (17, 25, 50, 100)]
    spans = [fold.loose_equity - fold.tight_equity for fold in folds]
    assert spans == sorted(spans) and spans[-1] > 2 * spans[0]


def test_a_frequent_raiser_is_read_wider_but_may_still_shove_tightly():
    raises = [script("SB r3, BB f", "BB", "7c2d", seats=2, number=at) for at in range(1, 60)]
    shove = script("SB a, BB f", "BB", "AhJd", seats=2, stacks=50, number=60)
    known, stranger = (
        review_text(text).hands[-1].decisions[0] for text in ("".join(raises) + shove, shove)
    )
    assert known.read_equity > stranger.read_equity + 0.03 and known.verdict == "close"


def test_the_caller_of_a_deep_shove_may_be_tight_or_wild():
    hand = played("UTG a, BTN c, BB f", "BB", "JhJd", "Kc9s5s4c3c")
    (fold,) = hand.decisions
    assert fold.tight_equity + 0.05 < fold.read_equity < fold.loose_equity - 0.05
