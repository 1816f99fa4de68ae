"""Blame a play only if one other action beats it both against a perfect opponent and the read."""

from typing import NamedTuple

from msgspec.structs import replace

from equity.betting.moves import AGGRESSIVE
from equity.histories.record import to_cents
from equity.judging.case import Case, blinds_text
from equity.judging.plays import Judgement, Option, Solved, Verdict
from equity.judging.solver.playout import Prospect
from equity.judging.stakes import cost_of_a_flip
from equity.reads.equities import Moment
from equity.solver.tree import RIVER, Decision

# A mistake gives up over this share of the pot after a call, and over so many big blinds.
_MARGIN, _LEAST_MARGIN = 0.05, 0.75
_AS_GOOD, _TRIFLE = 0.02, 0.2  # and a good play at most so much
_ROUNDING = 0.05  # big blinds, by which a tree's amount may differ from the real one

_SOUND = "No other action does better both against a perfect opponent and against the read."
_DOING = {"fold": "Folding", "check": "Checking", "call": "Calling", "bet": "Betting"}
_SIZES = {
    1 / 4: "quarter-pot",
    1 / 3: "third-pot",
    1 / 2: "half-pot",
    2 / 3: "two-thirds",
    3 / 4: "three-quarters",
    1: "pot-sized",
}


class Choice(NamedTuple):
    """One of the hero's decisions in a tree. Actions are given by their places."""

    case: Case
    decision: Decision
    at: int  # the place of the hero's move
    taken: int
    perfect: list[float]
    read: list[Prospect]

    def judgement(self, line: str) -> Judgement:
        every = range(len(self.read))
        solved = Solved(line, tuple(map(self._option, every)), self.taken)
        others = [at for at in every if at != self.taken]
        if not (beaten_by := [at for at in others if self._gain(at) > self._margin(at)]):
            return Judgement("solver", *self._unblamed(others), solved=solved)
        # Where a bluff and a check both beat the play, the check is the surer advice.
        best = max(beaten_by, key=lambda at: (not self._is_bluff(at), self._gain(at)))
        done, better = self._deed(self.taken), self._deed(best)
        doing = "This size" if done == better else _DOING.get(done, "Raising")
        gain, why = self._gain(best), self._why(best, self._name(best))
        reason = f"{doing} gives up {blinds_text(gain)}: {why}."
        found = Judgement("solver", reason=reason, solved=solved)
        if better in AGGRESSIVE:
            amount = solved.options[best].amount
            found = replace(found, better_amount=amount, is_for_value=not self._is_bluff(best))
        return self.case.blame(found, better, gain * self.case.big_blind)

    def _unblamed(self, others: list[int]) -> tuple[Verdict, str]:
        slack = max(_AS_GOOD * self._pot, _TRIFLE)
        by_perfect, by_read = ({at: self._gains(at)[side] for at in others} for side in (0, 1))

        def beats(at: int, gain: float) -> str:
            return f"{self._name(at)} wins {blinds_text(gain)} more"

        def best(gains: dict[int, float], among: list[int]) -> int | None:
            clear = [at for at in among if gains[at] > self._margin(at)]
            return max(clear, key=gains.__getitem__, default=None)

        if a_little := [at for at in others if self._gain(at) > slack]:
            at = max(a_little, key=self._gain)
            return "close", f"{beats(at, self._gain(at)).capitalize()}: {self._why(at, 'it')}."
        if (sound := best(by_perfect, others)) is not None:
            risk = f"against a perfect opponent {beats(sound, by_perfect[sound])}"
            if max(by_read.values()) <= slack:
                return "good", f"Nothing does better against the read, though {risk}."
            return "close", f"It is not quite the best against the read, and {risk}."
        safe = best(by_read, [at for at in others if by_perfect[at] > -slack])
        if (exploit := best(by_read, others) if safe is None else safe) is None:
            return "good", _SOUND
        reason = (
            "It is sound against a perfect opponent, but against the read "
            f"{beats(exploit, by_read[exploit])}: {self._why(exploit, 'it')}."
        )
        return "good" if safe is None else "close", reason

    @property
    def _pot(self) -> float:
        return self.decision.point.pot + self.decision.point.to_call

    def _deed(self, at: int) -> str:
        return self.decision.branches[at].deed

    def _is_bluff(self, at: int) -> bool:
        return self._deed(at) in AGGRESSIVE and self.read[at].equity <= 0.5

    def _gains(self, other: int) -> tuple[float, float]:
        perfect, read, taken = self.perfect, self.read, self.taken
        return perfect[other] - perfect[taken], read[other].ev - read[taken].ev

    def _gain(self, other: int) -> float:
        return min(self._gains(other))

    def _margin(self, other: int) -> float:
        """An action that risks more must also pay for that, if the payout may be steep."""
        margin = max(_MARGIN * self._pot, _LEAST_MARGIN)
        if other < self.taken or not self.case.lacks_prizes:
            return margin
        return margin + max(self._cost_of_risk(other) - self._cost_of_risk(self.taken), 0)

    def _cost_of_risk(self, at: int) -> float:
        branch, point, blind = self.decision.branches[at], self.decision.point, self.case.big_blind
        if branch.deed == "fold":
            return 0.0
        stake = self._pot / 2 + max(branch.to - point.bet - point.to_call, 0)
        return cost_of_a_flip(self.case.view, self.at, stake * blind) / blind

    def _can_only_tie(self) -> bool:
        moment = Moment(self.case.view, self.at)
        return moment.has_the_nuts() and not moment.beats_a_hand()

    def _option(self, at: int) -> Option:
        branch, blind = self.decision.branches[at], self.case.big_blind
        added = branch.to - self.decision.point.bet
        amount, real = to_cents(added * blind), self.case.view.hand.moves[self.at].added
        if at == self.taken and abs(float(real) / blind - added) < _ROUNDING:
            amount = real
        evs = (self.case.money(ev * blind) for ev in (self.perfect[at], self.read[at].ev))
        return Option(branch.deed, amount, *evs)

    def _name(self, at: int) -> str:
        branch, point = self.decision.branches[at], self.decision.point
        if branch.deed not in AGGRESSIVE:
            return f"a {branch.deed}"
        if branch.to == point.stack:
            return "a shove"
        if branch.deed == "raise":
            return f"a raise to {blinds_text(branch.to)}"
        share = branch.to / point.pot
        if abs((nearest := min(_SIZES, key=lambda size: abs(size - share))) - share) < 0.04:
            return f"a {_SIZES[nearest]} bet"
        return f"a bet of {share:.0%} of the pot"

    def _why(self, better: int, name: str) -> str:
        """What the read says of the bet that was missed, or of the one made, or else of a call."""
        point = self.decision.point
        is_bet, was_bet = (self._deed(at) in AGGRESSIVE for at in (better, self.taken))
        _, folds, equity = self.read[better if is_bet else self.taken]
        ahead = f"beat {equity:.0%} of"
        if point.street < RIVER or self._can_only_tie():
            ahead = f"have {equity:.0%} equity against"
        if is_bet and not self._is_bluff(better):
            return f"you {ahead} the hands that call {name}"
        if is_bet:
            return f"{name} makes {folds:.0%} of their hands fold, and you {ahead} the rest"
        own = f"your {self._deed(self.taken)} makes {folds:.0%} of their hands fold"
        if was_bet and equity > 0.5:
            return f"{own}, and {name} keeps them in"
        if was_bet:
            return f"{own} and you {ahead} the rest" + f", so {name} is better" * (name != "it")
        enough = "enough" if self._deed(better) == "call" else "too little"
        later = f", which is {enough} with betting to come" * (point.street < RIVER)
        return (
            f"a call needs {point.to_call / self._pot:.0%} equity and you have {equity:.0%}{later}"
        )
