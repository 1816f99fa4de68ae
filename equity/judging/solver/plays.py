"""Solve one street, and walk down the line that was played."""

from collections.abc import Iterator

import numpy as np

from equity.betting.moves import AGGRESSIVE
from equity.errors import InputError
from equity.histories.record import UnreadableError
from equity.judging.case import Case
from equity.judging.plays import Judgement
from equity.judging.solver.choice import Choice
from equity.judging.solver.playout import Playout
from equity.judging.solver.street import FLOP, MOST_DECISIONS, MOST_ITERATIONS, HeadsUp, question
from equity.reads.line import story_before
from equity.solver import Question
from equity.solver.tree import Decision
from equity.text.wording import bytes_text

_RAREST = 0.03  # of the opponent's range: the solution says little of a line that fewer take


def judge_street(case: Case, spot: HeadsUp) -> Iterator[tuple[int, Judgement]]:
    """The hero's plays by their places, as far as the solution says anything of them.

    Raises UnreadableError if the tree does not fit in memory.
    """
    try:
        asked = Question(**question(view := case.view, spot), max_iterations=MOST_ITERATIONS)
    except InputError:  # as for starting ranges that the cards rule out
        return
    if asked.tree.decisions > MOST_DECISIONS:
        return
    try:
        solution = asked.solve(threads=None if spot.street == FLOP else 1)
    except InputError:
        raise UnreadableError(f"the solver needs {bytes_text(asked.memory)} of memory") from None
    if solution.iterations == MOST_ITERATIONS:
        return
    playout, other = Playout(view, asked.setup, spot.seats), 1 - spot.seats.index(view.hero)
    decision: Decision | None = asked.tree.root
    words: list[str] = []
    for at, move in enumerate(spot.moves, spot.first):
        to = float(move.bet) / case.big_blind
        if not decision or (taken := _taken(decision, move.deed, to)) is None:
            return
        if move.seat == view.hero:
            node = solution.at(words)
            perfect = node.action_ev[:, view.combo]
            reach = node.ranges[other].weight / asked.setup.weights[other].sum()
            if reach >= _RAREST and not np.isnan(perfect).any():
                weights = view.ranges.weights(spot.seats[other], at)
                read = playout.prospects(decision, story_before(view.hand, at), weights)
                choice = Choice(case, decision, at, taken, perfect.tolist(), read)
                yield at, choice.judgement(node.line)
        words.append(str(decision.branches[taken]))
        decision = decision.branches[taken].after


def _taken(decision: Decision, deed: str, to: float) -> int | None:
    """A raise of one who is all-in is a call. A fold with no bet to face is in no tree."""
    if deed in AGGRESSIVE and not decision.sizes:
        deed = "call"
    fitting = [at for at, branch in enumerate(decision.branches) if branch.deed == deed]
    return min(fitting, key=lambda at: abs(decision.branches[at].to - to), default=None)
