"""The read on real hands: those that it was not fitted to, and two that hindsight blames."""

import pytest

import equity
from benchmarks.reads import bets_faced, from_every_seat, gaps, measure, settled_hands
from tests.shared import ABSENT, SHARED

EXPERTS = SHARED / "pluribus" / "hands.zip"
ORDINARY = SHARED / "pools" / "bovada-nlhe-2019.zip"

pytestmark = [] if EXPERTS.exists() and ORDINARY.exists() else ABSENT


@pytest.mark.parametrize("path", [ORDINARY, EXPERTS], ids=["ordinary", "experts"])
def test_on_unseen_hands_the_read_is_unbiased_and_beats_one_range(path):
    found = gaps(bets_faced(from_every_seat(settled_hands(str(path))[-1500:])))
    (mean, _), (squared, one_range) = measure(found)
    assert len(found) > 1000 and squared < 0.87 * one_range
    assert abs(mean) < 2.5 * (squared / len(found)) ** 0.5


@pytest.mark.parametrize(
    ("file", "cards"),
    [("888/nlhe-pm-mtt-10-20120221.txt", "52"), ("ggpoker/rush-20250916-15467467.txt", "KK")],
)
def test_a_sound_fold_is_not_blamed(file, cards):
    review = equity.review_hands(SHARED / "histories" / file)
    held = [one for one in review.hands if {*one.cards.get(one.hero, "")[::2]} == {*cards}]
    folds = [hand.decisions[-1] for hand in held]
    assert folds and all(one.action == "fold" and one.read_equity < 0.4 for one in folds)
    assert review.mistakes() == []
