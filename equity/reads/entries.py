"""What a player's first actions show: how often they enter a pot, and how often they raise."""

from dataclasses import dataclass

from equity.betting.moves import FORCED, Value
from equity.histories.hand import Hand, Script, remembered, shared
from equity.reads.line import FOLD, RAISE, Preflop, is_read, trace
from equity.reads.model import shipped
from equity.reads.preflop import expected

_SMOOTHING = 0.01  # of a hand, which keeps odds finite
_GRAIN = 2**-20  # the usual chances are multiples of this, so they add up alike in any order


class Entry(Value, frozen=True, cache_hash=True):
    """A seat's first choice, beside how often an ordinary player would enter there, and raise."""

    seat: int
    action: int
    usually_enters: float
    usually_raises: float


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
            usual = expected(shipped().ordinary, now)
            chances = [round(one / _GRAIN) * _GRAIN for one in usual]
            found.append(Entry(step.seat, step.action, *chances))
    return shared(tuple(found))


@dataclass(slots=True)
class FirstActions:
    """Counts of a player's or a site's first actions, beside those of ordinary players."""

    hands: int = 0
    entered: int = 0
    raised: int = 0
    usually_entered: float = 0.0
    usually_raised: float = 0.0

    def count(self, entry: Entry) -> None:
        self.hands += 1
        self.entered += entry.action != FOLD
        self.raised += entry.action == RAISE
        self.usually_entered += entry.usually_enters
        self.usually_raised += entry.usually_raises

    def odds(self, guess: tuple[float, float], prior: int) -> tuple[float, float]:
        """The odds of entering and of raising, as multiples of the usual ones, like the guess."""
        if not self.hands:
            return guess
        return (
            self._odds(self.entered, self.usually_entered, guess[0], prior),
            self._odds(self.raised, self.usually_raised, guess[1], prior),
        )

    def _odds(self, seen: int, usually: float, guess: float, prior: int) -> float:
        usual = (usually + _SMOOTHING) / (self.hands - usually + _SMOOTHING)
        rate = (seen + prior - prior / (1 + usual * guess)) / (self.hands + prior)
        return rate / (1 - rate) / usual
