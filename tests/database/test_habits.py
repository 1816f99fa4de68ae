"""The styles that SQL sums are those that watching each hand gives."""

import random

import equity
from equity.reads.habits import RUN
from tests.reads.test_habits import BARRELS, C_BET, CHECKS, GIVES_UP, WALK, history


def test_the_styles_are_the_same_through_runs_of_flops_and_of_showdowns(db, save):
    rng, showdowns = random.Random(1), [BARRELS, (BARRELS, "6s5s"), (CHECKS, "KsQd")]
    plays = [
        *rng.choices(showdowns, k=3),
        WALK,
        *rng.choices(showdowns, k=RUN + 5),
        *rng.choices([C_BET, GIVES_UP, "BTN r2.5, BB f", *showdowns], k=20),
    ]
    path = save([history(plays)])
    db.import_hands(path)
    direct = [hand.reading.styles for hand in equity.review_hands(path).hands]
    assert [hand.reading.styles for hand in db.review().hands] == direct
    assert db.review(hand=str(len(plays))).hands[0].reading.styles == direct[-1]
    assert len(set(direct)) > 25
