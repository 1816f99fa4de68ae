"""The chart after the flop."""

import numpy as np

from equity.judging.case import Case
from equity.judging.chart.tables import is_unlike
from equity.judging.chart.verdicts import TINY, by_chart, facts_of
from equity.judging.plays import Judgement, Play
from equity.reads.line import RAISE, Postflop, Step
from equity.reads.postflop import outcome

# Among a board's features: the share of all hands beaten, from -2 to 2, and the draws that matter.
_STRENGTH, _DRAWS = 0, [3, 6, 7]
_ALIKE = 0.3  # so far on that scale, or twice as far at a table unlike the experts'
_STRONG = 1.0
_ODD_SIZE = 0.02  # of the experts' bets with the hand
_OF_THE_RANGE = 0.2  # where experts seldom take an action at all, a mistake is so much rarer still


def judge_after_flop(case: Case, play: Play, step: Step, now: Postflop) -> Judgement:
    view, action = case.view, step.action
    board, weights = view.ranges.board(now.street), view.ranges.weights(step.seat, step.at)
    outcomes, kind = view.ranges.chart(step), board.kinds[view.combo]
    chart = np.vstack([outcomes[:RAISE], outcomes[RAISE:].sum(axis=0)])
    facts = facts_of(play, action, not now.raises)
    if action == RAISE and not now.depth:  # nobody could call any more
        facts = facts._replace(action=(action := action - 1))
    elif action == RAISE and outcomes[outcome(step), kind] < _ODD_SIZE * chart[RAISE, kind]:
        facts = facts._replace(flaw="But they hardly ever choose this size.")
    is_rare, features = False, board.features(weights)
    if chart[action, kind] < TINY:
        near = _ALIKE * (2 if is_unlike(view.hand) or not now.preflop_raises else 1)
        alike = abs(features[_STRENGTH] - features[_STRENGTH, kind]) <= near
        alike &= (features[_DRAWS] == features[_DRAWS, kind, None]).all(axis=0)
        held = weights * board.unblocked
        overall = board.spread(chart[action]) @ held / (held.sum() or 1)
        is_rare = bool(chart[action, alike].max() < min(TINY, _OF_THE_RANGE * overall))
    fold, call, raise_ = (round(one, 4) for one in chart[:, kind].tolist())
    is_strong = bool(features[_STRENGTH, kind] > _STRONG)
    return by_chart(facts, "this hand", (fold, call, raise_), is_rare, is_strong)
