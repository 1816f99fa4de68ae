"""Narrow a finished review to some of its hands. Their reads still draw on all the others."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from equity.betting.positions import POSITIONS, find_positions
from equity.errors import InputError, quote
from equity.histories.heroes import alike
from equity.review.reviewed import ReviewedHand
from equity.review.stakes import read_stakes, stakes_text
from equity.review.tournaments.record import Tournament
from equity.text.wording import listed, plural
from evaluator.games import find_game

_Test = Callable[[ReviewedHand], bool]

_DAY = re.compile(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})")
_HELD: dict[str, tuple[str, Callable[[ReviewedHand], Iterable[str | None]]]] = {
    "stakes": ("big blinds", lambda hand: [stakes_text(hand)]),
    "game": ("games", lambda hand: [hand.game]),
    "position": ("positions", lambda hand: [hand.position]),
    "opponent": ("opponents", lambda hand: map(quote, hand.opponents)),
}


class _Choice(NamedTuple):
    text: str
    test: Callable[[Sequence[ReviewedHand]], _Test]  # made once the hands are known


class Filter:
    """Checks its values at once, so that a bad one is refused before any file is read."""

    def __init__(self, since: object = None, until: object = None, **choices: Any) -> None:
        self._since, self._until = _day("since", since), _day("until", until)
        if self._since and self._until and self._since > self._until:
            raise InputError(f"since {self._since} is later than until {self._until}", "since")
        self._choices = {
            kind: [_READERS[kind](value) for value in values]
            for kind, given in choices.items()
            if (values := _several(given))
        }

    def sift(self, every: list[ReviewedHand]) -> tuple[list[ReviewedHand], int, list[str]]:
        """The hands that fit, how many do not for having no time, and warnings."""
        hands, undated, warnings = every, 0, []
        for kind, choices in self._choices.items():
            tests = [choice.test(every) for choice in choices]
            hands = [hand for hand in hands if any(test(hand) for test in tests)]
            warnings += [
                f"no hand has the {kind} {choice.text}"
                for choice, test in zip(choices, tests, strict=True)
                if not any(map(test, every))
            ]
        if self._since or self._until:
            undated = sum(not hand.time for hand in hands)
            hands = [hand for hand in hands if self._in_days(hand.time)]
        return hands, undated, [self.nothing_left(every)] if every and not hands else warnings

    def _in_days(self, time: str | None) -> bool:
        if not time:
            return not (self._since or self._until)
        return self._since <= time[:10] <= (self._until or "9999-12-31")

    def tournaments(self, found: list[Tournament], kept: list[ReviewedHand]) -> list[Tournament]:
        """Days go by a tournament's start, so that its money counts on one day alone."""
        counts = Counter((hand.site, hand.tournament_id) for hand in kept if hand.tournament_id)
        return [
            replace(one, hands=counts[one.site, one.id])
            for one in found
            if self._in_days(one.time) and (counts[one.site, one.id] or not self._choices)
        ]

    def texts(self) -> list[str]:
        days = {"since": self._since, "until": self._until}
        return [f"{word} {day}" for word, day in days.items() if day] + [
            f"{kind} {' or '.join(choice.text for choice in choices)}"
            for kind, choices in self._choices.items()
        ]

    def nothing_left(self, hands: Sequence[ReviewedHand]) -> str:
        """The warning that no hand fits, which lists what there is to choose from."""
        held = []
        if self._since or self._until:
            if days := sorted({hand.time[:10] for hand in hands if hand.time}):
                held.append(f"Dates: {' to '.join(dict.fromkeys([days[0], days[-1]]))}.")
            if undated := sum(not hand.time for hand in hands):
                held.append(f"Without a time: {plural(undated, 'hand')}.")
        for kind in self._choices:
            title, values = _HELD[kind]
            counts = Counter(value for hand in hands for value in values(hand) if value)
            found = [f"{value} ({count:,})" for value, count in counts.most_common()]
            held.append(
                f"{title.capitalize()}: {listed(found, 10) or 'none, without a hero or in stud'}."
            )
        wanted, files = ", ".join(self.texts()), plural(len(hands), "hand")
        return f"no hand fits the filter ({wanted}). The files hold {files}. {' '.join(held)}"


def _several(given: object) -> list[object]:
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(given)
    return [] if given is None else [given]


def _day(field: str, given: object) -> str:
    if given is None:
        return ""
    if isinstance(given, date):
        return given.isoformat()[:10]
    if isinstance(given, str) and (found := _DAY.fullmatch(given.strip())):
        with suppress(ValueError):
            return date(*map(int, found.groups())).isoformat()
    raise InputError(f"{field}: {quote(given)} is not a day like 2026-03-31, year first", field)


def _stakes(given: object) -> _Choice:
    stakes = read_stakes(given)
    return _Choice(str(given).strip(), lambda _: stakes.fits)


def _game(given: object) -> _Choice:
    name = find_game(given).name
    return _Choice(name, lambda _: lambda hand: hand.game == name)


def _position(given: object) -> _Choice:
    if not (positions := find_positions(str(given))):
        known = f"{', '.join(POSITIONS)}, or EP, MP, LP, blinds"
        raise InputError(f"unknown position {quote(given)}: choose from {known}", "position")
    return _Choice(" or ".join(positions), lambda _: lambda hand: hand.position in positions)


def _opponent(given: object) -> _Choice:
    if not isinstance(given, str) or not given.strip():
        raise InputError(f"an opponent must be a name, not {quote(given)}", "opponent")

    def test(hands: Sequence[ReviewedHand]) -> _Test:
        """The name as typed wins over any other letter case."""
        met = {name for hand in hands for name in hand.stacks}
        names = met & {given} or set(alike(given, met, str) or alike(given, met, str.casefold))
        return lambda hand: not names.isdisjoint(hand.opponents)

    return _Choice(quote(given), test)


_READERS = {"stakes": _stakes, "game": _game, "position": _position, "opponent": _opponent}
