"""Each player's style, from how often they entered and raised in the hands before."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from math import log

from equity.histories.record import NAMES_ARE_POSITIONS
from equity.reads.line import FOLD, RAISE, Line, Preflop
from equity.reads.model import Model
from equity.reads.preflop import Style, expected
from equity.review.reviewed import ReviewedHand

# A guess counts for as many hands as this: the experts' for a site, and the site's for a player.
_SITE_PRIOR, _PLAYER_PRIOR = 100, 25
_SMOOTHING = 0.01  # of a hand, which keeps odds finite
_STEP, _MOST_STEPS = 0.2, 16  # styles are rounded, so that many players share their ranges


@dataclass(slots=True)
class _FirstActions:
    """Counts of a player's or a site's first actions, beside what an expert would have done."""

    hands: int = 0
    entered: int = 0
    raised: int = 0
    expert_entered: float = 0.0
    expert_raised: float = 0.0

    def style(self, guess: tuple[float, float], prior: int) -> tuple[float, float]:
        """The odds of entering and of raising, as multiples of an expert's, like the guess."""
        if not self.hands:
            return guess
        return (
            self._odds(self.entered, self.expert_entered, guess[0], prior),
            self._odds(self.raised, self.expert_raised, guess[1], prior),
        )

    def _odds(self, seen: int, expert: float, guess: float, prior: int) -> float:
        usual = (expert + _SMOOTHING) / (self.hands - expert + _SMOOTHING)
        rate = (seen + prior - prior / (1 + usual * guess)) / (self.hands + prior)
        return rate / (1 - rate) / usual


@cache
def _rounded(enters: int, raises: int) -> Style:
    return Style(
        *(_STEP * min(max(steps, -_MOST_STEPS), _MOST_STEPS) for steps in (enters, raises))
    )


class Habits:
    def __init__(self, model: Model) -> None:
        self._model = model
        # Tournaments and each currency's cash games are kept apart, for a site and its players.
        self._sites: dict[tuple[str, str], _FirstActions] = defaultdict(_FirstActions)
        self._players: dict[tuple[str, str], dict[str, _FirstActions]] = defaultdict(dict)

    def styles(self, hand: ReviewedHand) -> list[Style]:
        """Each seat's style, from the hands that have been watched so far."""
        pool = hand._room, hand.unit
        guess, players = self._sites[pool].style((1.0, 1.0), _SITE_PRIOR), self._players[pool]
        found = [
            players[name].style(guess, _PLAYER_PRIOR) if name in players else guess
            for name in hand.stacks
        ]
        return [_rounded(round(log(one) / _STEP), round(log(two) / _STEP)) for one, two in found]

    def watch(self, hand: ReviewedHand, line: Line) -> None:
        pool, names, seen = (hand._room, hand.unit), list(hand.stacks), set()
        site, players = self._sites[pool], self._players[pool]
        for _, seat, now, action, _, _ in line.steps:
            if seat in seen or not isinstance(now, Preflop):
                break
            seen.add(seat)
            if not now.price or now.all_in:
                continue
            name = names[seat]
            records = [] if name == hand.hero else [site]
            if hand._room not in NAMES_ARE_POSITIONS:
                records.append(players.get(name) or players.setdefault(name, _FirstActions()))
            enters, raises = expected(self._model, now)
            for record in records:
                record.hands += 1
                record.entered += action != FOLD
                record.raised += action == RAISE
                record.expert_entered += enters
                record.expert_raised += raises
