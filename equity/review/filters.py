"""Narrow a review or statistics to some hands. Their reads still draw on all the others.

A filter picks among the values that the hands have, so it serves a list and a database alike.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from equity.betting.positions import POSITIONS, find_positions
from equity.errors import InputError, quote
from equity.histories.heroes import alike
from equity.review.stakes import Level, read_stakes
from equity.review.tournaments.record import Tournament
from equity.text.wording import listed, plural
from evaluator.games import find_game

if TYPE_CHECKING:  # it needs Numba, and statistics do not
    from equity.review.reviewed import ReviewedHand

_DAY = re.compile(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})")
_VALUES: dict[str, Callable[[ReviewedHand], Iterable[Any]]] = {
    "day": lambda hand: [hand.time and hand.time[:10]],
    "stakes": lambda hand: [Level(hand.game, hand.big_blind, hand.currency, hand.tournament)],
    "game": lambda hand: [hand.game],
    "position": lambda hand: [hand.position],
    "opponent": lambda hand: hand.opponents,
    "site": lambda hand: [hand.room],
    "tag": lambda hand: hand.tags,
}


class Held(Protocol):
    """The hands that a filter chooses from."""

    hands: int

    def values(self, kind: str) -> Counter[Any]:
        """How many hands have each. A player who never opposed the hero has none."""

    def count(self, choice: Choice, undated: bool) -> int:
        """How many fit, or with `undated` how many would but have no time."""


class HeldHands:
    def __init__(self, hands: Sequence[ReviewedHand]) -> None:
        self._hands, self.hands = hands, len(hands)

    def values(self, kind: str) -> Counter[Any]:
        found = Counter(value for hand in self._hands for value in _VALUES[kind](hand))
        if kind == "opponent":
            found.update({name: 0 for hand in self._hands for name in hand.stacks})
        return found

    def count(self, choice: Choice, undated: bool) -> int:
        if undated:
            return sum(not hand.time and choice.fits_but_days(hand) for hand in self._hands)
        return sum(map(choice.fits, self._hands))


class _Wish(NamedTuple):
    text: str
    pick: Callable[[Iterable[Any]], Iterable[Any]]  # from the values that there are
    part: str = ""  # what was typed, if it may be only part of a name


class Filter:
    """Checks its values at once, so that a bad one is refused before any file is read."""

    def __init__(self, since: object = None, until: object = None, **choices: Any) -> None:
        self.since, self.until = _day("since", since), _day("until", until)
        if self.since and self.until and self.since > self.until:
            raise InputError(f"since {self.since} is later than until {self.until}", "since")
        if unknown := sorted(choices.keys() - _READERS):
            known = ", ".join(["since", "until", *_READERS])
            raise InputError(f"unknown filter {quote(unknown[0])}: choose from {known}", unknown[0])
        self.wishes = {
            kind: [read(value) for value in values]
            for kind, read in _READERS.items()
            if (values := _several(choices.get(kind)))
        }

    @property
    def sites(self) -> list[str]:
        return [wish.text for wish in self.wishes.get("site", ())]

    def among(self, held: Held) -> Choice:
        return Choice(self, held)

    def texts(self) -> list[str]:
        days = {"since": self.since, "until": self.until}
        return [f"{word} {day}" for word, day in days.items() if day] + [
            f"{kind} {' or '.join(wish.text for wish in wishes)}"
            for kind, wishes in self.wishes.items()
        ]


class Choice:
    """What a filter picks among some hands."""

    def __init__(self, chosen: Filter, held: Held) -> None:
        self.since, self.until, self.texts = chosen.since, chosen.until, chosen.texts()
        self.held, self._values = held, cache(held.values)
        self.picked: dict[str, set[Any]] = {kind: set() for kind in chosen.wishes}
        self._unmet: list[str] = []
        self._hints: list[str] = []
        for kind, wishes in chosen.wishes.items():
            for wish in wishes:
                self.picked[kind] |= (picked := set(wish.pick(values := self._values(kind))))
                if not any(values[value] for value in picked):
                    self._hints += (hint := whole_names(wish.part, values))
                    self._unmet.append(". ".join([f"no hand has the {kind} {wish.text}", *hint]))
        self.undated = held.count(self, True) if self.since or self.until else 0

    @cached_property
    def kept(self) -> int:
        return self.held.count(self, False) if self.texts else self.held.hands

    def fits(self, hand: ReviewedHand) -> bool:
        return self.in_days(hand.time) and self.fits_but_days(hand)

    def fits_but_days(self, hand: ReviewedHand) -> bool:
        return not any(some.isdisjoint(_VALUES[kind](hand)) for kind, some in self.picked.items())

    def in_days(self, time: str | None) -> bool:
        if not time:
            return not (self.since or self.until)
        return self.since <= time[:10] <= (self.until or "9999-12-31")

    def tournaments(self, found: list[Tournament], kept: list[ReviewedHand]) -> list[Tournament]:
        counts = Counter((hand.site, hand.tournament_id) for hand in kept if hand.tournament_id)
        return self.tournaments_with(found, counts)

    def tournaments_with(
        self, found: list[Tournament], kept: Counter[tuple[str, str]]
    ) -> list[Tournament]:
        """Days go by a tournament's start, so that its money counts on one day alone."""

        def fits(one: Tournament) -> bool:
            at_site = self.picked.keys() == {"site"} and one.site in self.picked["site"]
            return bool(kept[one.site, one.id]) or at_site or not self.picked

        return [
            replace(one, hands=kept[one.site, one.id])
            for one in found
            if self.in_days(one.time) and fits(one)
        ]

    def warnings(self) -> list[str]:
        return [self.nothing_left()] if self.held.hands and not self.kept else self._unmet

    def nothing_left(self) -> str:
        """The warning that no hand fits, which lists what there is to choose from."""
        held = [f"{hint}." for hint in self._hints]
        if self.since or self.until:
            if days := sorted(filter(None, self._values("day"))):
                held.append(f"Dates: {' to '.join(dict.fromkeys([days[0], days[-1]]))}.")
            if undated := self._values("day")[None]:
                held.append(f"Without a time: {plural(undated, 'hand')}.")
        for kind in self.picked:
            counts = Counter[str]()
            for value, count in self._values(kind).items():
                if value and count:
                    counts[quote(value) if kind in ("opponent", "tag") else str(value)] += count
            found = [f"{value} ({count:,})" for value, count in counts.most_common()]
            none = "none" if kind == "tag" else "none, without a hero or in stud"
            title = "Big blinds" if kind == "stakes" else f"{kind.capitalize()}s"
            held.append(f"{title}: {listed(found, 10) or none}.")
        wanted, hands = ", ".join(self.texts), plural(self.held.hands, "hand")
        return f"no hand fits the filter ({wanted}). It was tried on {hands}. {' '.join(held)}"


def whole_names(part: str, counts: Counter[Any]) -> list[str]:
    """A hint, if any name holds this part. A part picks none, since filters also remove hands."""
    if not (typed := part.strip().casefold()):
        return []
    names = [
        quote(name) for name, hands in counts.most_common() if hands and typed in name.casefold()
    ]
    return [f"Type the whole name, such as {listed(names, 10)}"] * bool(names)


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


def _stakes(given: object) -> _Wish:
    stakes = read_stakes(given)
    return _Wish(str(given).strip(), lambda held: filter(stakes.fits, held))


def _game(given: object) -> _Wish:
    game = find_game(given)
    return _Wish(game.title, lambda _: [game.name])


def _position(given: object) -> _Wish:
    if not (positions := find_positions(str(given))):
        known = f"{', '.join(POSITIONS)}, or EP, MP, LP, blinds"
        raise InputError(f"unknown position {quote(given)}: choose from {known}", "position")
    return _Wish(" or ".join(positions), lambda _: positions)


def meant(given: str, names: Iterable[str]) -> list[str]:
    """The name as typed wins over any other letter case."""
    if given in (names := list(names)):
        return [given]
    return alike(given, names, str) or alike(given, names, str.casefold)


def _opponent(given: object) -> _Wish:
    name = _text(given, "an opponent must be a name", "opponent")
    return _Wish(quote(name), lambda held: meant(name, held), name)


def _site(given: object) -> _Wish:
    name = _text(given, "a site must be a name", "site").strip().lower()
    return _Wish(name, lambda _: [name])


def _tag(given: object) -> _Wish:
    tag = as_tag(given)
    return _Wish(quote(tag), lambda _: [tag], tag)


def as_tag(given: object) -> str:
    return " ".join(_text(given, "a tag must be a word or two", "tag").lower().split())


def _text(given: object, rule: str, field: str) -> str:
    if not isinstance(given, str) or not given.strip():
        raise InputError(f"{rule}, not {quote(given)}", field)
    return given


_READERS = {
    "stakes": _stakes,
    "game": _game,
    "position": _position,
    "opponent": _opponent,
    "site": _site,
    "tag": _tag,
}
