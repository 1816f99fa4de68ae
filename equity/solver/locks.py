"""Locks: frequencies that are fixed for some hands at some decisions, while the rest is solved."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from equity.errors import EmptyRange, InputError, quote
from equity.ranges.combos import COUNT, MASKS, NAMES
from equity.ranges.given_ranges import range_on
from equity.solver.notation.lines import ANY_CARD, Line, follow
from equity.solver.notation.plays import read_play
from equity.solver.runouts import CARDS, RENAMED, Dealt
from equity.solver.setup import Floats, Setup
from equity.solver.tree import PLAYERS, Decision
from evaluator.cards import from_mask, to_mask

# Frequencies by [action, combo], and NaN for those that are free.
Locks: TypeAlias = dict[tuple[Decision, Dealt], NDArray[np.float32]]

MAX_LOCKS = 10_000  # counting one for each card that `any` stands for

_ROUNDING = 1e-4
_FORM = "a line, hands and a play, such as 'check, bet 7.5; no pair; never raise'"


def read_locks(given: object, root: Decision, setup: Setup, warnings: list[str]) -> Locks:
    """A later lock adds to the earlier ones. For a hand that cannot obey both, it replaces them."""
    if isinstance(given, str):
        given = [line for line in given.splitlines() if line.strip()]
    if not isinstance(given, list | tuple):
        raise InputError(f"locks must be a list, each with {_FORM}, not {quote(given)}", "locks")
    locks: Locks = {}
    count = 0
    for number, lock in enumerate(given, 1):
        try:
            text, hands, play = _parts(lock)
            line = follow(text, root, setup, any_card=True)
            if not (decision := line.ahead) or line.needs_card(setup):
                why = "a card comes next: name it, or write any" if decision else "the hand is over"
                raise InputError(f"nobody acts after {quote(str(line), 300)}, since {why}")
            runouts = list(_runouts(line, setup))
            if (count := count + len(runouts)) > MAX_LOCKS:
                raise InputError(f"the limit is {MAX_LOCKS:,} locks, and any card counts for each")
            _add(locks, decision, runouts, hands, read_play(play, decision), setup, warnings)
        except InputError as error:
            raise InputError(f"lock {number}: {error}", "locks") from None
    return locks


def _parts(lock: Any) -> Any:
    if isinstance(lock, str) and lock.count(";") > 1:
        line, rest = lock.split(";", 1)
        return [part.strip() for part in (line, *rest.rsplit(";", 1))]
    if isinstance(lock, list | tuple) and len(lock) == 3:
        return lock
    raise InputError(f"write {_FORM}, not {quote(lock)}")


def _runouts(line: Line, setup: Setup) -> Iterator[Dealt]:
    seen = to_mask(card for card in (*setup.board, *line.dealt) if card != ANY_CARD)
    for cards in permutations(from_mask(setup.game.deck ^ seen), line.dealt.count(ANY_CARD)):
        wild = iter(cards)
        yield tuple([next(wild) if card == ANY_CARD else card for card in line.dealt])


def _add(
    locks: Locks,
    decision: Decision,
    runouts: list[Dealt],
    hands: object,
    frequencies: dict[int, float],
    setup: Setup,
    warnings: list[str],
) -> None:
    player, is_used = decision.point.player, False
    if isinstance(hands, str) and hands.lower() in ("any", "all"):
        hands = "random"
    for dealt in runouts:
        with suppress(EmptyRange):
            found = range_on(hands, [*setup.board, *dealt], setup.game, "hands")
            warnings += [warning for warning in found.warnings if warning not in warnings]
            weights = found.weights()
            held = (weights > 0) & (setup.weights[player] > 0) & (MASKS & to_mask(dealt) == 0)
            if held.any():
                new = np.full((len(decision.branches), COUNT), np.nan, np.float32)
                for action, often in frequencies.items():
                    new[action, held] = often * weights[held]
                _check_sums(decision, new)
                both = np.where(np.isnan(new), locks.get((decision, dealt), new), new)
                locks[decision, dealt], is_used = np.where(_is_impossible(both), new, both), True
    if not is_used:
        raise InputError(f"{PLAYERS[player]} acts there, and has no hand of {quote(hands)}")


def _is_impossible(fixed: NDArray[np.float32]) -> Any:
    sums = np.nansum(fixed, axis=0)
    return (sums > 1 + _ROUNDING) | ((sums < 1 - _ROUNDING) & ~np.isnan(fixed).any(axis=0))


def _check_sums(decision: Decision, fixed: NDArray[np.float32]) -> None:
    if (wrong := _is_impossible(fixed)).any():
        own = fixed[:, (combo := int(wrong.argmax()))]
        plays = zip(decision.branches, own, strict=True)
        listed = ", ".join(f"{branch} {often:.0%}" for branch, often in plays if often >= 0)
        raise InputError(f"it gives {NAMES[combo]} {listed}, which makes {np.nansum(own):.0%}")


def is_kept_by(locks: Locks, renaming: int) -> bool:
    """Whether the locks are the same with the suits renamed."""
    for (decision, dealt), fixed in locks.items():
        other = locks.get((decision, tuple([CARDS[renaming][card] for card in dealt])))
        if other is None or not np.array_equal(other[:, RENAMED[renaming]], fixed, equal_nan=True):
            return False
    return True


def mixes(fixed: NDArray[np.float32]) -> Floats:
    """[action chosen, action taken, combo]: the fixed frequencies, and the rest as was chosen.

    To choose a fixed action is to choose the first free one. The solver is thus left an ordinary
    game, in which some actions are copies of others.
    """
    is_free, actions = np.isnan(fixed), np.arange(len(fixed))[:, None]
    taken = np.nan_to_num(fixed).astype(np.float64)
    rest = np.maximum(1 - taken.sum(axis=0), 0) * is_free.any(axis=0)
    meant = np.where(is_free, actions, is_free.argmax(axis=0))
    found: Floats = taken + rest * (meant[:, None] == actions)
    found /= found.sum(axis=1, keepdims=True)
    return found
