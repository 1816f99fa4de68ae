"""The calculator's answer, with the equity that a call needs in prizes as the report gives it."""

from typing import Any, NamedTuple

import equity
from equity.result import Result
from equity.tournament.duel import Duel


class Answer(NamedTuple):
    result: Result
    icm_needed: float | None  # it allows for the spot's ties, and `icm_break_even` does not

    def to_dict(self) -> dict[str, Any]:
        return self.result.to_dict() | {"icm_needed": self.icm_needed}


def calculate_with_need(**asked: Any) -> Answer:
    result = equity.calculate(**asked)
    hero = result.players[0]
    if result.icm_call_ev is None or not hero.tie:
        return Answer(result, result.icm_break_even)
    assert result.pot is not None and result.call is not None
    duel = Duel.check(asked["stacks"], asked["prizes"], asked["bounty"])
    gains = duel.gains(result.pot, result.call, 0.0)
    spare = result.icm_call_ev / float((gains.win - gains.lose).mean())
    return Answer(result, min(max(hero.equity - spare, 0.0), 1.0))
