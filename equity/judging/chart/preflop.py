"""The chart before the flop."""

from functools import cache, lru_cache

import numpy as np
from msgspec.structs import replace

from equity.judging.case import Case
from equity.judging.chart.tables import is_unlike
from equity.judging.chart.verdicts import BORDERLINE, TINY, Facts, facts_of, unusual, usual
from equity.judging.plays import HUGE, Judgement, Play
from equity.ranges.starting_hands import HAND_OF_COMBO, NAMES
from equity.reads import preflop
from equity.reads.line import CALL, FOLD, RAISE, Preflop, Step
from equity.reads.model import Floats, Model
from evaluator.cards import RANKS

_SMALL_BLIND = 1
_FIRST_IN = 0.4  # the price of one big blind, for a pot of the blinds alone
_OPEN_LIMPS = 0.1  # experts make next to none, but the model smooths some onto the pairs
_DEAD_MONEY = "But the site added money to this pot, so more hands are worth playing."
_FOR_THE_STACK = Judgement(reason="Not judged: it is for much of a stack, which no chart covers.")


def judge_before_flop(case: Case, play: Play, step: Step, now: Preflop) -> Judgement:
    hand = case.view.hand
    if now.all_in:
        return _FOR_THE_STACK
    facts = facts_of(play, step.action, bool(now.raises))
    if now.price and not now.raises:
        # With no rake, experts limp most hands from the small blind. Raising them is as sound.
        is_either = now.seat == _SMALL_BLIND and not now.callers
        facts = facts._replace(deeds=("fold", "limp", "raise"), is_either=is_either)
    if play.in_pots > HUGE:
        facts = facts._replace(flaw="But their raises are far smaller.")
    if hand.house:
        facts = (
            facts._replace(flaw=_DEAD_MONEY)
            if step.action == FOLD
            else facts._replace(doubt=_DEAD_MONEY, flaw=None)
        )
    if step.action == FOLD and case.payout and case.payout.prizes[0] == case.payout.prizes[1]:
        facts = facts._replace(doubt="But where the first prizes are equal, chips matter little.")
    steps = 2 if is_unlike(hand) or (now.callers and not now.raises) else 1
    return _judged(
        case.view.model, as_charted(now), int(HAND_OF_COMBO[case.view.combo]), facts, steps
    )


def as_charted(now: Preflop) -> Preflop:
    """The experts had no antes, so a first entry at a lower price is beyond what they show."""
    is_opening = now.is_first_in and now.price and now.seat > _SMALL_BLIND
    return replace(now, price=_FIRST_IN) if is_opening and now.price != _FIRST_IN else now


@lru_cache(maxsize=1 << 14)
def _judged(model: Model, now: Preflop, held: int, facts: Facts, steps: int) -> Judgement:
    chart, action = preflop.chart(model, now), facts.action
    fold, call, raise_ = chart[:, held].round(4).tolist()
    if found := usual(facts, NAMES[held], (fold, call, raise_)):
        return found
    taken, rare = chart[action], TINY
    if action == CALL and now.is_first_in and now.seat > _SMALL_BLIND:
        rare = _OPEN_LIMPS
    elif now.price and (action == CALL or (action == RAISE and now.raises < 2)):
        taken = 1 - chart[FOLD]
    excuse = BORDERLINE if taken[_alike(steps)[held]].max() >= rare else None
    if excuse and action != FOLD and now.price and fold < 0.5:
        excuse = "But the hand is worth playing, so little is lost."
    return unusual(facts, NAMES[held], (fold, call, raise_), excuse, True)


@cache
def _alike(steps: int) -> Floats:
    """By [hand, hand]: whether so many steps in rank turn one into the other."""
    high, low = (np.array([RANKS.index(name[at]) for name in NAMES]) for at in (0, 1))
    kinds = np.array([name[2:] for name in NAMES])
    apart = (abs(high[:, None] - high) + abs(low[:, None] - low)) / np.where(high == low, 2, 1)
    return (kinds[:, None] == kinds) & (apart <= steps)
