"""The tool that fits the model."""

import numpy as np
import pytest
from msgspec.structs import replace

from equity.ranges.combos import COUNT
from equity.reads import postflop
from equity.reads.line import CALL, RAISE
from equity.reads.model import Model, shipped
from tests.reads.test_habits import BARRELS, CHECKS, history
from tests.reads.test_postflop import FIRST, FLOP
from tests.review.support import review_text


def test_a_fit_finds_who_bets_and_who_checks():
    pytest.importorskip("sklearn")
    from tools.reads import fit

    raised = "BTN r2.5, BB c / BB b4, BTN r12, BB c / BB x, BTN b20, BB c / BB x, BTN b40, BB c"
    plays = [(BARRELS, "KsQd"), (CHECKS, "6s5s"), (raised, "KsKd")]
    hands = [hand.settled for hand in review_text(history(plays)).hands] * 60
    player = fit(hands, 0, shipped().ordinary.preflop)
    now = replace(FIRST, to_act=0, raised_preflop=True)
    chances, _ = postflop.chances(Model(player, player), FLOP, np.ones(COUNT), now)
    assert chances[CALL, FLOP.weakness.argmax()] > 0.8
    assert chances[RAISE:, FLOP.weakness.argmin()].sum() > 0.8
