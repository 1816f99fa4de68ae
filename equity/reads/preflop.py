"""Narrow a range before the flop: by the model, by the player's style, and by rules for shoves."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from equity.ranges import Range
from equity.ranges.combos import COUNT
from equity.ranges.starting_hands import COMBOS_IN, HAND_OF_COMBO, by_hand
from equity.reads import starting_hands
from equity.reads.frequencies import Cut, chance_of, shifted
from equity.reads.line import CALL, FOLD, RAISE, SHORT_STACK, Preflop, Step
from equity.reads.model import Floats, Model, Player
from equity.reads.starting_hands import TIGHT_CALLER, USUAL_CALLER
from equity.reads.styles import PreflopStyle

_EARLIEST = 5  # the model knows six seats
_HEADS_UP = 1.3  # how much wider two players are than the blinds of a full table, in log odds
_USUAL_SHOVE, _USUAL_RESHOVE = 2.2, 4.0  # in pots: these are as wide as a raise
_CUT_SHARPNESS = 50.0  # two points of equity move the log odds of playing a hand by one
_LEAST_CALLS = 0.04  # of a range, for one who is seen to make them
_PREMIUMS = 0.025  # of all hands, such as queens or better and ace-king
_CAUTION = 0.025  # the equity that players want to spare before they call a shove
_ANY_TWO_EQUITY = 0.2  # the equity of any two cards when a shove is called
_LEAST_SHOVES = 0.16  # of all hands, for a short stack in any seat
_START_TILT = 2.0  # a lean multiplies the weakest hands of a user's range by this
_TRAPS = 0.05  # of the hands that could raise, those that only call
_WILD, _WILDER = 0.1, 2.0  # so often an all-in is looser than it should be, by these log odds
_LEAST_WEIGHT = 0.002  # the weight that no hand falls below, beside the range's mean


@dataclass(frozen=True, eq=False, slots=True)
class Holding:
    """A range before the flop. Each is made once, so what is worked out from it can be kept."""

    start: Range | None  # the user's
    chances: Floats  # for each starting hand, that it played as this player has

    def weights(self) -> Floats:
        """The weight of each combo."""
        chances = self.chances[HAND_OF_COMBO]
        return chances if self.start is None else chances * self.start.weights()

    def combos(self) -> Floats:
        """How many of each starting hand it has."""
        sizes = COMBOS_IN if self.start is None else by_hand(self.start.weights())
        return sizes * self.chances

    def shares(self) -> Floats:
        """Each starting hand's part of the range."""
        combos = self.combos()
        return combos / combos.sum()

    def narrowed(self, chances: Floats) -> "Holding":
        """The range after an action, given each hand's chance of taking it."""
        chances = self.chances * (chances + _LEAST_WEIGHT * (chances @ self.shares() or 1))
        return Holding(self.start, chances / chances.max())


@lru_cache(maxsize=256)
def dealt(start: Range | None, lean: float = 0) -> Holding:
    held = Holding(start, np.ones(len(COMBOS_IN)))
    if start is None or not lean:
        return held
    strengths = starting_hands.all_in_strengths(USUAL_CALLER)
    beaten = np.sign(strengths[:, None] - strengths) @ held.shares()  # from -1 to 1
    return Holding(start, _START_TILT ** (-lean * beaten - 1))


def is_opening(step: Step) -> bool:
    """Whether a first action is one that a user's starting range can stand for."""
    now = step.situation
    if not isinstance(now, Preflop):
        return False
    if step.action == RAISE:
        return not now.raises and step.depth <= SHORT_STACK
    return now.raises < 2 and not now.all_in


def features(now: Preflop) -> list[float]:
    seat, raiser = min(now.seat, _EARLIEST), min(now.raiser, _EARLIEST)
    # After the flop the button is last to act, and the small blind first.
    order = [1, 0, 5, 4, 3, 2]
    return [
        seat == 0,
        seat == 1,
        max(seat - 2, 0) / 2,
        now.raises > 0,
        now.raises > 1,
        now.raises > 2,
        max(raiser - 2, 0) / 2,
        bool(now.raises) and raiser < 2,
        bool(now.raises) and (order[seat] > order[raiser]),
        min(now.callers, 2),
        now.has_called,
        now.has_raised,
        10 * now.price - 3,
    ]


@lru_cache(maxsize=1 << 11)
def _log_odds(player: Player, now: Preflop) -> tuple[Floats, Floats]:
    """Each hand's log odds of continuing, and of raising."""
    logits = player.preflop.logits(starting_hands.features(), features(now))
    fold, call, raise_ = logits[FOLD] if now.price else -np.inf, logits[CALL], logits[RAISE]
    continuing = np.logaddexp(call, raise_) - fold
    return np.minimum(continuing, 30), raise_ - np.logaddexp(fold, call)


@lru_cache(maxsize=1 << 9)
def _in_order(player: Player, held: Holding, now: Preflop, to_raise: bool) -> Cut:
    """A range's hands, in the order in which the player continues with them, or raises."""
    return Cut(_log_odds(player, now)[to_raise], held.shares())


def _table_shift(now: Preflop) -> float:
    """A shift in log odds for the tables that the model has not seen: heads-up or over six."""
    if now.heads_up:
        return _HEADS_UP / (1 + now.raises)
    return -1.2 * float(np.log(max(now.seat, now.raiser, _EARLIEST) / _EARLIEST))


@lru_cache(maxsize=1 << 11)
def chart(model: Model, now: Preflop) -> Floats:
    """How likely an expert is to take each action, by [action, starting hand]."""
    stays, raises = map(chance_of, odds := _log_odds(model.expert, now))
    if shift := _table_shift(now):
        cuts = [Cut(one, dealt(None).shares()) for one in odds]
        stays, raises = (cut.at(shifted(cut.usual, shift)) for cut in cuts)
    stays = np.maximum(stays, raises) if now.price else np.ones_like(stays)
    return np.array([1 - stays, stays - raises, raises])


@lru_cache(maxsize=1 << 11)
def expected(player: Player, now: Preflop) -> tuple[float, float]:
    """How often the player enters the pot here, and how often with a raise."""
    shares, shift = dealt(None).shares(), _table_shift(now)
    enters, raises = (
        shifted(float(chance_of(one) @ shares), shift) for one in _log_odds(player, now)
    )
    return enters, raises


def _is_cold(now: Preflop) -> bool:
    return now.raises > 1 and not now.has_raised


def _premiums(held: Holding, style: PreflopStyle, now: Preflop) -> float:
    """The least share of a range that raises, or calls for the stack.

    The data is thin here. It is fewer hands with each raise after the second, and for one
    who comes in cold.
    """
    width = _PREMIUMS * 0.75 ** max(now.raises - 2, 0)
    if _is_cold(now):
        width *= 0.6
    elif not now.raises:  # first in, even a tight player is wider than that
        width *= 2
    habit = min(max((style.raises - style.lean) / 2, -0.5), 0.5)
    return min(shifted(width, habit + style.lean) * COUNT / held.combos().sum(), 0.95)


def _continuing(
    player: Player, held: Holding, style: PreflopStyle, now: Preflop, shover: Holding | None
) -> tuple[Cut, float]:
    if shover is None:
        cut = _in_order(player, held, now, False)
        return cut, shifted(cut.usual, style.enters + _table_shift(now))
    # A hand calls a shove if it has the odds, with a little to spare for the other players.
    spare = _CAUTION + 0.005 * now.seat + 0.04 * now.callers
    equities = starting_hands.equities_against(shover.shares() / COMBOS_IN)
    cut = Cut(_CUT_SHARPNESS * (equities - now.price - spare), held.shares())
    # A raiser calls often enough that a shove with any two cards does not pay.
    defence = (1 - 2 * now.price) / (1 - now.price - _ANY_TWO_EQUITY) if now.reraised else 0.0
    usual = max(cut.usual, min(defence, 0.95))
    frequency = shifted(usual, style.enters / 2)  # limping is cheap, and this is not
    return cut, max(frequency, _premiums(held, style, now))


def _raising(player: Player, held: Holding, style: PreflopStyle, now: Preflop) -> tuple[Cut, float]:
    cut = _in_order(player, held, now, True)
    return cut, shifted(cut.usual, style.raises + _table_shift(now))


@lru_cache(maxsize=1 << 9)
def _best_first(held: Holding, caller: int) -> Cut:
    """A range's hands, in the order of their equity when this percentage of hands calls."""
    return Cut(_CUT_SHARPNESS * (starting_hands.all_in_strengths(caller) - 0.5), held.shares())


def _shoving(
    player: Player, held: Holding, style: PreflopStyle, now: Preflop, size: float, depth: int
) -> tuple[Cut, float]:
    """A short stack shoves about as often as it would raise, and less the larger the shove."""
    usual = _USUAL_RESHOVE if now.raises else _USUAL_SHOVE
    by_size = min(0.6 * float(np.log(usual / size)), 1.0 if now.raises < 2 else 0.0)
    would_limp = now.seat == 1 and not (now.raises or now.callers or now.heads_up)
    raising = _in_order(player, held, now, not would_limp).usual
    most = shifted(raising, style.raises + _table_shift(now) + by_size)
    # With a deep stack, each raise halves the hands that anyone shoves, and so does coming in cold.
    deep, halvings = 1 - SHORT_STACK / max(depth, SHORT_STACK), 1 + now.raises + _is_cold(now)
    width = shifted(_LEAST_SHOVES / 2 ** (deep * halvings), style.lean)
    caller = TIGHT_CALLER if now.raises > 1 else USUAL_CALLER
    least = float(_best_first(dealt(None), caller).at(width) @ held.shares())
    # Raises say little of deep shoves: the tight read ignores them, and the loose read trusts them.
    doubt = deep * (1 - float(np.sign(style.lean))) / 2
    return _best_first(held, caller), least**doubt * max(most, least) ** (1 - doubt)


@lru_cache(maxsize=1 << 13)
def narrow(
    player: Player,
    held: Holding,
    style: PreflopStyle,
    now: Preflop,
    action: int,
    shove: float,
    shover: Holding | None,
    depth: int = 0,
) -> Holding:
    """The range after a check, call or raise.

    If the raise is a shove, `shove` is its size in pots and `depth` the effective stack.
    `shover` is the range of a shove faced.
    """
    if shover is not None:
        chances = _loosely(*_continuing(player, held, style, now, shover), style)
    elif shove:
        chances = _loosely(*_shoving(player, held, style, now, shove, depth), style)
    elif action == RAISE:
        raises, frequency = _raising(player, held, style, now)
        chances = raises.at(max(frequency, _premiums(held, style, now)))
    else:
        stays, staying = _continuing(player, held, style, now, None)
        raises, raising = _raising(player, held, style, now)
        raising = min(raising, staying)
        # Whoever is seen to limp does so at least as widely as is usual.
        least = max(0 if now.raises else stays.usual - raises.usual, _LEAST_CALLS)
        inside = stays.at(max(staying, raising + least))
        chances = np.maximum(inside - raises.at(raising), _TRAPS * inside)
    return held.narrowed(chances)


def _loosely(cut: Cut, frequency: float, style: PreflopStyle) -> Floats:
    """Some all-ins are wild: none by the tight read, and more by one who raises often."""
    wild = 0.0 if style.lean < 0 else shifted(_WILD, style.raises + style.lean)
    return (1 - wild) * cut.at(frequency) + wild * cut.at(shifted(min(frequency, 1), _WILDER))
