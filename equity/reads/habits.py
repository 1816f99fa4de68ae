"""Each player's style, from how often they entered and raised in the hands before."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import log

from equity.betting.moves import FORCED, Value
from equity.histories.hand import Hand, Script, remembered, shared
from equity.histories.record import NAMES_ARE_POSITIONS
from equity.reads.line import FOLD, RAISE, Preflop, is_read, trace
from equity.reads.model import shipped
from equity.reads.preflop import Style, expected

# A guess counts for as many hands as this: the experts' for a site, and the site's for a player.
_SITE_PRIOR, _PLAYER_PRIOR = 100, 25
_SMOOTHING = 0.01  # of a hand, which keeps odds finite
_GRAIN = 2**-20  # an expert's chances are multiples of this, so they add up alike in any order
_STEP, _MOST_STEPS = 0.2, 16  # styles are rounded, so that many players share their ranges


class Entry(Value, frozen=True, cache_hash=True):
    """A seat's first choice, beside how often an expert would enter there, and raise."""

    seat: int
    action: int
    expert_enters: float
    expert_raises: float


def entries(hand: Hand) -> tuple[Entry, ...]:
    """Those that show a habit: they have a price, and are not for the stack."""
    if not is_read(hand):
        return ()
    preflop = [move.deed in FORCED for move in hand.moves if not move.street]
    return _entries(hand.script(min(len(preflop), sum(preflop) + hand.dealt_in) or 1))


@remembered
def _entries(script: Script) -> tuple[Entry, ...]:
    found, seen = [], set()
    for step in trace(script).steps:
        if step.seat in seen or not isinstance(now := step.situation, Preflop):
            break
        seen.add(step.seat)
        if now.price and not now.all_in:
            chances = [round(one / _GRAIN) * _GRAIN for one in expected(shipped(), now)]
            found.append(Entry(step.seat, step.action, *chances))
    return shared(tuple(found))


@dataclass(slots=True)
class FirstActions:
    """Counts of a player's or a site's first actions, beside what an expert would have done."""

    hands: int = 0
    entered: int = 0
    raised: int = 0
    expert_entered: float = 0.0
    expert_raised: float = 0.0

    def count(self, entry: Entry) -> None:
        self.hands += 1
        self.entered += entry.action != FOLD
        self.raised += entry.action == RAISE
        self.expert_entered += entry.expert_enters
        self.expert_raised += entry.expert_raises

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


def _as_style(odds: tuple[float, float]) -> Style:
    return _rounded(round(log(odds[0]) / _STEP), round(log(odds[1]) / _STEP))


@cache
def _rounded(enters: int, raises: int) -> Style:
    return Style(
        *(_STEP * min(max(steps, -_MOST_STEPS), _MOST_STEPS) for steps in (enters, raises))
    )


def styles(site: FirstActions, players: Iterable[FirstActions | None]) -> tuple[Style, ...]:
    guess = site.style((1.0, 1.0), _SITE_PRIOR)
    stranger = _as_style(guess)
    found = [_as_style(one.style(guess, _PLAYER_PRIOR)) if one else stranger for one in players]
    return shared(tuple(found))


class Habits:
    def __init__(self) -> None:
        # Tournaments and each currency's cash games are kept apart, for a site and its players.
        self._sites: dict[tuple[str, str], FirstActions] = defaultdict(FirstActions)
        self._players: dict[tuple[str, str], dict[str, FirstActions]] = defaultdict(dict)

    def styles(self, hand: Hand) -> tuple[Style, ...]:
        """Each seat's style, from the hands that have been watched so far."""
        pool = hand.table.room, hand.table.unit
        return styles(
            self._sites[pool], map(self._players[pool].get, hand.players[: hand.dealt_in])
        )

    def watch(self, hand: Hand, found: tuple[Entry, ...]) -> None:
        pool = room, _ = hand.table.room, hand.table.unit
        site, players = self._sites[pool], self._players[pool]
        for entry in found:
            if entry.seat != hand.hero:
                site.count(entry)
            if room not in NAMES_ARE_POSITIONS:
                name = hand.players[entry.seat]
                (players.get(name) or players.setdefault(name, FirstActions())).count(entry)
