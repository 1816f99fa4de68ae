"""The read on real hands: the experts' that it was not fitted to, and two that hindsight blames."""

import pytest

import equity
from benchmarks.reads import gaps, measure, unseen_decisions
from tests.shared import ABSENT, SHARED

EXPERTS = SHARED / "pluribus" / "hands.zip"

pytestmark = [] if EXPERTS.exists() else ABSENT


def test_on_unseen_hands_the_read_is_unbiased_beats_one_range_and_blames_little():
    decisions = list(unseen_decisions(str(EXPERTS), ["Pluribus"]))
    found = gaps(decisions)
    (mean, _), (squared, one_range) = measure(found)
    assert len(found) > 500 and squared < 0.86 * one_range
    assert abs(mean) < 2.5 * (squared / len(found)) ** 0.5  # one seat's share is a small sample
    assert sum(one.verdict == "mistake" for _, one in decisions) < 0.02 * len(decisions)


@pytest.mark.parametrize(
    ("file", "cards"),
    [("888/nlhe-pm-mtt-10-20120221.txt", "52"), ("ggpoker/rush-20250916-15467467.txt", "KK")],
)
def test_a_sound_fold_is_not_blamed(file, cards):
    review = equity.review_hands(SHARED / "histories" / file)
    held = [one for one in review.hands if {*one.cards.get(one.hero, "")[::2]} == {*cards}]
    folds = [hand.decisions[-1] for hand in held]
    assert folds and all(one.action == "fold" and one.read_equity < 0.35 for one in folds)
    assert review.mistakes() == []
