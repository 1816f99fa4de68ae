"""The chart after the flop."""

import numpy as np

from equity.judging.case import Case
from equity.judging.chart.tables import is_unlike
from equity.judging.chart.verdicts import BORDERLINE, TINY, Chances, Facts, facts_of, unusual, usual
from equity.judging.plays import HUGE, Judgement, Play
from equity.ranges.combos import COMBOS
from equity.ranges.holdings.names import made_hands
from equity.ranges.holdings.two_card import classify
from equity.reads.line import CALL, FOLD, RAISE, Postflop, Step
from equity.reads.postflop import outcome
from evaluator.games import GAMES

# Among a board's features: the share of all hands beaten, from -2 to 2, and the draws.
_STRENGTH, _DRAWS = 0, slice(3, 9)
_ALIKE = 0.15  # so far on that scale, or twice as far at a table unlike the experts'
_STRONG = 1.0
_RECKLESS = 4  # in pots
_ODD_SIZE = 0.02  # of the experts' bets with the hand
_OF_THE_RANGE = 0.3  # where experts seldom take an action at all, a mistake is so much rarer still

_WITH_A = "straight_flush full_house flush straight set middle_pair weak_pair".split()  # noqa: SIM905
_NAMES = {name: f"a {name}" for name in _WITH_A} | {
    "overpair": "an overpair",
    "underpair": "a pocket pair",
    "board_plays": "only the board",
}
_DRAW_NAMES = {
    "flush_draw": "a flush draw",
    "open_ended": "a straight draw",
    "gutshot": "a gutshot",
}


def judge_after_flop(case: Case, play: Play, step: Step, now: Postflop) -> Judgement:
    view = case.view
    action = min(step.action, CALL) if now.raises and not now.depth else step.action
    board, outcomes = view.ranges.board(now.street), view.ranges.chart(step)
    kind, facts = board.kinds[view.combo], facts_of(play, action, bool(now.raises))
    fold, call, *sizes = own = outcomes[:, kind].tolist()
    chances = round(fold, 4), round(call, 4), round(sum(sizes), 4)
    if action == RAISE and (play.in_pots > HUGE or own[outcome(step)] < _ODD_SIZE * sum(sizes)):
        facts = facts._replace(flaw="But they hardly ever choose this size.")
    if play.in_pots < _RECKLESS and (found := usual(facts, "this hand", chances)):
        return found
    weights = view.ranges.weights(step.seat, step.at) * board.unblocked
    features = board.features(weights)
    is_strong, held = bool(features[_STRENGTH, kind] > _STRONG), _name(view.combo, board.cards)
    if play.in_pots >= _RECKLESS:
        return _reckless(play, facts, held, chances, is_strong)
    near = _ALIKE * (2 if is_unlike(view.hand) or not now.preflop_raises else 1)
    alike = abs(features[_STRENGTH] - features[_STRENGTH, kind]) <= near
    alike &= (features[_DRAWS] == features[_DRAWS, kind, None]).all(axis=0)
    taken = outcomes[RAISE:].sum(axis=0) if action == RAISE else outcomes[action]
    overall = board.spread(taken) @ weights / (weights.sum() or 1)
    excuse = None
    if (most := taken[alike].max()) >= TINY:
        excuse = BORDERLINE
    elif most >= _OF_THE_RANGE * overall:
        excuse = "But they seldom do here with any hand, so the chart says little of this one."
    elif len({card >> 2 for card in board.cards}) < len(board.cards) - 1:
        excuse = "But they have met few boards with two pairs or trips."
    return unusual(facts, held, chances, excuse, is_strong)


def _reckless(play: Play, facts: Facts, held: str, chances: Chances, is_strong: bool) -> Judgement:
    reason = f"Experts never {play.action} {play.in_pots:.0f} times the pot"
    if is_strong:
        return Judgement("chart", "close", f"{reason}, which few worse hands call.", chart=chances)
    folds = float(play.amount / (play.amount + play.pot))
    reason = f"{reason}. With {held} it is a bluff, which must work {folds:.0%} of the time."
    better = facts.deeds[FOLD if chances[FOLD] > chances[CALL] else CALL]
    return Judgement("chart", "mistake", reason, better, chart=chances)


def _name(combo: int, board: list[int]) -> str:
    """Such as `top pair and a gutshot`."""
    game = GAMES["holdem"]
    names, flags = classify(COMBOS[[combo], ::-1].T.astype(np.int64), board, game)
    held = {name for name, (has,) in zip(names, flags, strict=True) if has}
    made = next(name for name in made_hands(game) if name in held)
    draws = [words for name, words in _DRAW_NAMES.items() if name in held]
    return " and ".join([_NAMES.get(made, made).replace("_", " "), *draws[:1]])
