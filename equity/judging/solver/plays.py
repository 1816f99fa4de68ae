"""Blame a play only if one other action beats it both against a perfect opponent and the read."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from equity.betting.moves import AGGRESSIVE
from equity.errors import InputError
from equity.histories.record import RIVER
from equity.judging.case import Case, blinds_text
from equity.judging.plays import Judgement, Option, Solved
from equity.judging.solver.playout import Playout, Prospect
from equity.judging.solver.street import FLOP, MOST_ITERATIONS, HeadsUp, question
from equity.reads.line import story_before
from equity.solver import Question
from equity.solver.tree import Branch, Decision

# A mistake gives up over this share of the pot after a call, and over so many big blinds.
_MARGIN, _LEAST_MARGIN = 0.08, 0.5
_AS_GOOD = 0.02  # of that pot
_SURVIVAL = 2  # multiplies the margin in a tournament, if the better action risks more
_RAREST = 0.01  # of the opponent's range: the solution says little of a line that fewer take

_DOING = {
    "fold": "Folding",
    "check": "Checking",
    "call": "Calling",
    "bet": "Betting",
    "raise": "Raising",
}
_SHARES = {
    1 / 4: "quarter-pot",
    1 / 3: "third-pot",
    1 / 2: "half-pot",
    2 / 3: "two-thirds",
    3 / 4: "three-quarters",
    1: "pot-sized",
}


def judge_street(case: Case, spot: HeadsUp) -> Iterator[tuple[int, Judgement]]:
    """The hero's plays by their places, as far as the solution says anything of them.

    Raises InputError if the tree does not fit in memory.
    """
    try:
        asked = Question(**question(case.view, spot), max_iterations=MOST_ITERATIONS)
    except InputError:  # as for starting ranges that the cards rule out
        return
    solution, view = asked.solve(None if spot.street == FLOP else 1), case.view
    if solution.iterations == MOST_ITERATIONS:
        return
    playout, other = Playout(view, asked.setup, spot.seats), 1 - spot.seats.index(view.hero)
    decision: Decision | None = asked.tree.root
    words: list[str] = []
    for at, move in enumerate(spot.moves, spot.first):
        if (
            not decision
            or (taken := _taken(decision, move.deed, float(move.bet) / case.big_blind)) is None
        ):
            return
        if move.seat == view.hero:
            node = solution.at(words)
            perfect = node.action_ev[:, view.combo]
            reach = node.ranges[other].weight / asked.setup.weights[other].sum()
            if reach >= _RAREST and not np.isnan(perfect).any():
                weights = view.ranges.weights(spot.seats[other], at)
                read = playout.prospects(decision, story_before(view.hand, at), weights)
                choice = _Choice(case, spot, decision, taken, perfect.tolist(), read)
                yield at, choice.judgement(node.line)
        words.append(str(decision.branches[taken]))
        decision = decision.branches[taken].after


def _taken(decision: Decision, deed: str, to: float) -> int | None:
    """A raise of one who is all-in is a call. A fold with no bet to face is in no tree."""
    if deed in AGGRESSIVE and not decision.sizes:
        deed = "call"
    fitting = [at for at, branch in enumerate(decision.branches) if branch.deed == deed]
    return min(fitting, key=lambda at: abs(decision.branches[at].to - to), default=None)


class _Choice(NamedTuple):
    case: Case
    spot: HeadsUp
    decision: Decision
    taken: int
    perfect: list[float]
    read: list[Prospect]

    def judgement(self, line: str) -> Judgement:
        case, point, branches, taken = (
            self.case,
            self.decision.point,
            self.decision.branches,
            self.taken,
        )
        solved = Solved(line, tuple(map(self._option, range(len(branches)))), taken)
        others = [at for at in range(len(branches)) if at != taken]
        if not others:
            return Judgement("solver", "good", "There was no other action.", solved=solved)
        pot, best = point.pot + point.to_call, max(others, key=lambda at: min(self._gains(at)))
        margin, gain = max(_MARGIN * pot, _LEAST_MARGIN), min(self._gains(best))
        if case.view.hand.table.tournament and branches[best].to > branches[taken].to:
            margin *= _SURVIVAL
        if gain > margin:
            is_size = branches[best].deed == branches[taken].deed
            doing = "This size" if is_size else _DOING[branches[taken].deed]
            reason = f"{doing} gives up {blinds_text(gain)}: {self._why(best)}."
            return case.blame(
                Judgement("solver", None, reason, solved=solved, **self._raising(best, solved)),
                branches[best].deed,
                gain * case.big_blind,
            )
        if gain > _AS_GOOD * pot:
            reason = f"{self._name(best).capitalize()} does a little better, by {blinds_text(max(gain, 0.1))}"
            return Judgement("solver", "close", f"{reason}: {self._why(best)}.", solved=solved)
        exploit = max(others, key=lambda at: self.read[at].ev)
        against_perfect, against_read = self._gains(exploit)
        reason = "No other action does better both against a perfect opponent and against the read."
        if against_read > margin:
            reason = (
                f"It is sound against a perfect opponent, but against the read {self._name(exploit)} "
                f"wins {blinds_text(against_read)} more: {self._why(exploit)}."
            )
        is_missed = against_read > 2 * margin and against_perfect > -_AS_GOOD * pot
        return Judgement("solver", "close" if is_missed else "good", reason, solved=solved)

    def _raising(self, best: int, solved: Solved) -> dict[str, Any]:
        if self.decision.branches[best].deed not in AGGRESSIVE:
            return {}
        amount = solved.options[best].amount
        return {"better_amount": amount, "is_for_value": self.read[best].equity > 0.5}

    def _gains(self, other: int) -> tuple[float, float]:
        perfect, read, taken = self.perfect, self.read, self.taken
        return perfect[other] - perfect[taken], read[other].ev - read[taken].ev

    def _option(self, at: int) -> Option:
        branch, blind = self.decision.branches[at], self.case.big_blind
        figures = branch.to - self.decision.point.bet, self.perfect[at], self.read[at].ev
        return Option(branch.deed, *(self.case.money(one * blind) for one in figures))

    def _name(self, at: int) -> str:
        return _in_words(self.decision, self.decision.branches[at])

    def _why(self, best: int) -> str:
        """What the read says of the bet that was missed, or of the one made, or else of a call."""
        branches, point, name = self.decision.branches, self.decision.point, self._name(best)
        is_bet, was_bet = (branches[at].deed in AGGRESSIVE for at in (best, self.taken))
        _, folds, equity = self.read[best if is_bet else self.taken]
        ahead = (
            f"beat {equity:.0%} of"
            if self.spot.street == RIVER
            else f"have {equity:.0%} equity against"
        )
        if is_bet and equity > 0.5:
            return f"you {ahead} the hands that call {name}"
        if is_bet:
            return f"{name} makes {folds:.0%} of their hands fold, and you {ahead} the rest"
        if was_bet:
            return f"{folds:.0%} of their hands fold and you {ahead} the rest, so {name} is better"
        needed = point.to_call / (point.pot + point.to_call)
        enough = "enough" if branches[best].deed == "call" else "too little"
        return f"a call needs {needed:.0%} and you have {equity:.0%} equity, which is {enough} with the betting to come"


def _in_words(decision: Decision, branch: Branch) -> str:
    point = decision.point
    if branch.deed not in AGGRESSIVE:
        return f"a {branch.deed}"
    if branch.to == point.stack:
        return "a shove"
    if branch.deed == "raise":
        return f"a raise to {blinds_text(branch.to)}"
    share = branch.to / point.pot
    nearest = min(_SHARES, key=lambda one: abs(one - share))
    return (
        f"a {_SHARES[nearest]} bet"
        if abs(nearest - share) < 0.04
        else f"a bet of {share:.0%} of the pot"
    )
