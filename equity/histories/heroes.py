"""Whose hands these are: the player whom the user names, or else the one whom each file does."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from typing import Any

from msgspec.structs import replace

from equity.errors import InputError, quote
from equity.histories.hand import Hand
from equity.histories.record import NAMES_ARE_POSITIONS, REUSE_IDS, Record, Unread


class Heroes:
    def __init__(self, hero: str | Iterable[str] | None) -> None:
        several = isinstance(hero, Iterable) and not isinstance(hero, str)
        names: list[Any] = [] if hero is None else list(hero) if several else [hero]
        if not all(isinstance(name, str) for name in names):
            raise InputError(f"hero must be a name or a list of names, not {quote(hero)}")
        self._named: list[str] = names
        self._found: set[str] = set()  # as they were typed
        self._listed: set[str] = set()  # those that a tournament's summary has
        self._recased: dict[tuple[str, str], set[str]] = {}  # who was followed, by name and site
        self._namesakes: dict[str, str] = {}  # who was not, since the name was found as typed
        self._positions: set[str] = set()  # of the names, those that were found as a position
        self._displaced: set[tuple[str, str | None]] = set()  # files' own heroes, with their sites

    def fresh(self) -> "Heroes":
        """A copy that has met nobody, but knows which names have been found as they were typed."""
        copy = Heroes(self._named)
        copy._found |= self._found
        return copy

    def merge(self, later: "Heroes") -> None:
        """Take in what a fresh copy met in later hands."""
        self._found |= later._found
        self._namesakes |= later._namesakes
        self._positions |= later._positions
        self._displaced |= later._displaced
        for key, spellings in later._recased.items():
            self._recased.setdefault(key, set()).update(spellings)

    def choose(self, hand: Record) -> None:
        for wanted in self._named:
            if seat := self._seat(wanted, hand):
                if hand.hero and hand.hero != seat and not self._is_named(hand.hero):
                    self._displaced |= {(hand.site, hand.hero), (hand.room, hand.hero)}
                hand.hero = seat
                if hand.room in NAMES_ARE_POSITIONS:
                    self._positions.add(wanted)
                others = [held for name, held in hand.cards.items() if name != hand.hero]
                if hand.own_cards and not any(set(held) & set(hand.own_cards) for held in others):
                    hand.cards.setdefault(hand.hero, hand.own_cards)
                return

    def _seat(self, wanted: str, hand: Record) -> str | None:
        """Letter case counts once the name has been found as it was typed."""
        seats = [wanted] if wanted in hand.stacks else alike(wanted, hand.stacks, str)
        if len(seats) == 1:
            self._found.add(wanted)
        elif not seats and (seats := alike(wanted, hand.stacks, str.casefold)):
            if wanted in self._found:
                self._namesakes[wanted] = seats[0]
                return None
            spellings = self._recased.setdefault((wanted, hand.room), set())
            spellings.update(as_typed(name)[-1] for name in seats)
        return seats[0] if len(seats) == 1 else None

    def among(self, players: Collection[str], owner: str | None) -> str | None:
        """The named hero among a summary's players. In a big field, letter case counts."""
        for wanted in self._named:
            found = alike(wanted, players, str) or alike(
                wanted, [owner] if owner else players, str.casefold
            )
            if len(found) == 1:
                self._listed.add(wanted)
                return found[0]
        return None

    def _is_named(self, player: str) -> bool:
        return any(
            alike(wanted, [player], str if wanted in self._found else str.casefold)
            for wanted in self._named
        )

    def was_misled(self) -> bool:
        """Whether a namesake was followed where the hero had not been met."""
        return any(wanted in self._found for wanted, _ in self._recased)

    def own(self, hand: Hand) -> Hand:
        """Without its hero if that is another player, whose results must not join the hero's."""
        is_other = self._displaced and (hand.table.room, hand.hero_name) in self._displaced
        return replace(hand, hero=None) if is_other else hand

    def warnings(self, hands: list[Hand], unread: list[Unread]) -> list[str]:
        """Raises InputError if no name is in any hand, or one is ambiguous."""
        for (wanted, _), spellings in self._recased.items():
            if len(spellings) > 1:
                either = " or ".join(map(quote, sorted(spellings)))
                raise InputError(f"the hero {quote(wanted)} could be {either}: type it exactly")
        found = self._found.union(self._listed, (wanted for wanted, _ in self._recased))
        missing = [
            name
            for name in self._named
            if name not in found and not any(_mentions(one.text, [name]) for one in unread)
        ]
        if hands and missing and missing == self._named:
            hint = "These files mark your seat and name no players, so leave the hero out"
            if names := regulars(hands, 5):
                hint = f"The most frequent players are {', '.join(map(quote, names))}"
            raise InputError(f"the hero {quote(missing[0])} is in none of the hands. {hint}")
        return [
            *(f"the hero {quote(name)} is in none of the hands" for name in missing),
            *(
                f"{quote(other)} is not taken for the hero, since {quote(name)} is a player too"
                for name, other in self._namesakes.items()
                if not self._is_named(other)
            ),
            *(
                f"on Ignition the hero {quote(name)} is a position, and another player in each hand"
                for name in sorted(self._positions)
            ),
        ]

    def left_out(self, hands: list[Hand], unread: list[Unread]) -> int:
        """How many of the hero's hands were skipped, and have no other copy that was read."""
        if not unread:
            return 0
        names = {"": set(self._named)}  # by site; a fragment of a hand may be from any
        for site, hero in {
            (one.table.site, one.players[one.hero]) for one in hands if one.hero is not None
        }:
            names.setdefault(site, set(self._named)).add(hero)
            names[""].add(hero)
        own = [
            one
            for one in unread
            if (one.hero and (one.site, one.hero) not in self._displaced)
            or _mentions(one.text, names.get(one.site, self._named))
        ]
        missed = {_identity(one.site, one) or number for number, one in enumerate(own)}
        return len(missed.difference(_identity(hand.table.site, hand) for hand in hands))


def regulars(hands: Iterable[Hand], count: int) -> list[str]:
    """The most frequent players, as names to offer for the hero."""
    named = (hand for hand in hands if hand.table.room not in NAMES_ARE_POSITIONS)
    names = Counter(one.players[at] for one in named for at in one.seating if at < one.dealt_in)
    return [name for name, _ in names.most_common(count)]


def alike(wanted: str, names: Iterable[str], case: Callable[[str], str]) -> list[str]:
    """The names that a user may mean, once both are put in this letter case."""
    typed = case(wanted.strip())
    return [name for name in names if typed in as_typed(case(name))]


def as_typed(name: str) -> tuple[str, ...]:
    """Spaces around a name cannot be seen, and PokerNow adds ` @ id` to the one a player chose."""
    chosen, at, _ = name.rpartition(" @ ")
    return (name.strip(), chosen.strip()) if at else (name.strip(),)


def _mentions(text: str, names: Iterable[str]) -> bool:
    present = (name for name in map(str.strip, names) if name and name in text)
    return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) for name in present)


def _identity(site: str, hand: Hand | Unread) -> tuple[str, ...] | None:
    if site in REUSE_IDS:
        return (site, hand.id, hand.time) if hand.id and hand.time else None
    return (site, hand.id) if hand.id else None
