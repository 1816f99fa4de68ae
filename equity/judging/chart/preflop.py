"""The chart before the flop."""

from functools import cache, lru_cache

import numpy as np

from equity.judging.case import Case
from equity.judging.chart.tables import is_unlike
from equity.judging.chart.verdicts import LIMP, TINY, Facts, by_chart, facts_of
from equity.judging.plays import Judgement, Play
from equity.ranges.starting_hands import HAND_OF_COMBO, NAMES
from equity.reads import preflop
from equity.reads.line import CALL, FOLD, Preflop, Step
from equity.reads.model import Floats, shipped
from evaluator.cards import RANKS

_HUGE_RAISE = 2.5  # in pots
_BIG_BLIND, _SMALL_BLIND = 0, 1
_DEAD_MONEY = Judgement(reason="Not judged: the site added money to this pot, so no chart fits it.")
_FOR_THE_STACK = Judgement(reason="Not judged: it is for much of a stack, which no chart covers.")


def judge_before_flop(case: Case, play: Play, step: Step, now: Preflop) -> Judgement:
    hand = case.view.hand
    if hand.house:
        return _DEAD_MONEY
    if now.all_in:
        return _FOR_THE_STACK
    facts, is_unopened = facts_of(play, step.action, not now.price), not (now.raises or now.callers)
    if not now.raises:  # the read is against the blinds alone
        facts = facts._replace(doubt=None, flaw=None)
    if is_unopened and step.action == CALL and now.price:
        facts = facts._replace(deeds=("fold", LIMP, "raise"))
    if play.in_pots > _HUGE_RAISE:
        facts = facts._replace(flaw="But their raises are far smaller.")
    if step.action == FOLD and case.payout and case.payout.prizes[0] == case.payout.prizes[1]:
        facts = facts._replace(doubt="But where the first prizes are equal, chips matter little.")
    steps = 2 if is_unlike(hand) or (now.callers and not now.raises) else 1
    return _judged(now, int(HAND_OF_COMBO[case.view.combo]), facts, steps)


@lru_cache(maxsize=1 << 14)
def _judged(now: Preflop, held: int, facts: Facts, steps: int) -> Judgement:
    chart, action = preflop.chart(shipped(), now), facts.action
    fold, call, raise_ = chart[:, held].round(4).tolist()
    is_limp = not (now.raises or now.callers) and now.seat not in (_SMALL_BLIND, _BIG_BLIND)
    # A call with a hand that experts play, though by raising, costs little. An open limp is apart.
    chances = 1 - chart[FOLD] if action == CALL and now.price and not is_limp else chart[action]
    is_rare = chances[_alike(steps)[held]].max() < TINY * (3 if is_limp and action == CALL else 1)
    return by_chart(facts, NAMES[held], (fold, call, raise_), bool(is_rare), True)


@cache
def _alike(steps: int) -> Floats:
    """By [hand, hand]: whether so many steps in rank turn one into the other."""
    high, low = (np.array([RANKS.index(name[at]) for name in NAMES]) for at in (0, 1))
    kinds = np.array([name[2:] for name in NAMES])
    apart = (abs(high[:, None] - high) + abs(low[:, None] - low)) / np.where(high == low, 2, 1)
    return (kinds[:, None] == kinds) & (apart <= steps)
