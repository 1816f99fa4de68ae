"""The read on real hands: those that it was not fitted to, and two that hindsight blames."""

import numpy as np
import pytest

import equity
from benchmarks.reads import bets_faced, from_every_seat, gaps, measure, settled_hands
from equity.ranges.starting_hands import HAND_OF_COMBO
from equity.reads.equities import find_combo
from equity.reads.line import trace
from equity.reads.model import shipped
from equity.reads.ranges import LOOSE, NORMAL, TIGHT, Ranges, Reading
from equity.reads.starting_hands import TIGHT_CALLER, all_in_strengths
from equity.reads.styles import Style
from tests.shared import ABSENT, SHARED

EXPERTS = SHARED / "pluribus" / "hands.zip"
ORDINARY = SHARED / "pools" / "bovada-nlhe-2019.zip"

pytestmark = [] if EXPERTS.exists() and ORDINARY.exists() else ABSENT


@pytest.mark.slow
@pytest.mark.parametrize("path", [ORDINARY, EXPERTS], ids=["ordinary", "experts"])
def test_on_unseen_hands_the_read_is_unbiased_and_beats_one_range(path):
    found = gaps(bets_faced(from_every_seat(settled_hands(str(path))[-1500:])))
    (mean, _), (squared, one_range) = measure(found)
    assert len(found) > 1000 and squared < 0.87 * one_range
    assert abs(mean) < 2.5 * (squared / len(found)) ** 0.5


@pytest.mark.slow
def test_real_deep_shoves_are_as_strong_as_the_normal_read_and_between_the_others():
    strengths, found = all_in_strengths(TIGHT_CALLER), []
    for hand in settled_hands(str(ORDINARY)):
        line = trace(hand.script(len(hand.moves)))
        ranges = Ranges(shipped(), line, Reading((Style(),) * hand.dealt_in), b"")
        for step in line.steps:
            if step.depth > 16 and step.seat != hand.hero:
                held = HAND_OF_COMBO[find_combo(hand.deal.cards[step.seat])[1]]
                reads = [
                    ranges.holding(step.seat, step.at + 1, at) for at in (TIGHT, NORMAL, LOOSE)
                ]
                found.append([one.shares() @ strengths - strengths[held] for one in reads])
    tight, normal, loose = np.mean(found, axis=0) / np.std(found, axis=0) * len(found) ** 0.5
    assert len(found) > 150 and tight > 4 and abs(normal) < 2.5 and loose < -4  # standard errors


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
