"""Whose hands these are: the player whom the user names, or else the one whom each file does."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from itertools import groupby
from typing import Any

from msgspec import Struct, field
from msgspec.structs import astuple, replace

from equity.errors import InputError, quote
from equity.histories.hand import Hand
from equity.histories.record import NAMES_ARE_POSITIONS, REUSE_IDS, Record, Unread

TELLING = 5_000  # characters of a skipped hand that tell whose it is, since its seats come first


class Met(Struct):
    """What has been learned of the user's names, as they were typed, from the hands so far."""

    found: set[str] = field(default_factory=set)  # in just that spelling
    listed: set[str] = field(default_factory=set)  # in a tournament's summary
    positions: set[str] = field(default_factory=set)  # as a position
    recased: set[tuple[str, str, str]] = field(default_factory=set)  # name, site, who was followed
    namesakes: set[tuple[str, str]] = field(default_factory=set)  # name, and who was not
    displaced: set[tuple[str, str | None]] = field(default_factory=set)  # site, a file's own hero


class Heroes:
    def __init__(self, hero: str | Iterable[str] | None, met: Met | None = None) -> None:
        several = isinstance(hero, Iterable) and not isinstance(hero, str)
        names: list[Any] = [] if hero is None else list(hero) if several else [hero]
        if not all(isinstance(name, str) for name in names):
            raise InputError(f"hero must be a name or a list of names, not {quote(hero)}")
        self.named: list[str] = names
        self.met = met or Met()

    def fresh(self) -> "Heroes":
        """A copy that knows only what decides who the hero is."""
        return Heroes(self.named, Met(set(self.met.found), displaced=set(self.met.displaced)))

    def again(self) -> "Heroes":
        """For reading the same hands again. What following a namesake taught is dropped."""
        return Heroes(self.named, Met(self.met.found)) if self.was_misled() else self.fresh()

    def merge(self, later: "Heroes") -> None:
        """Take in what a fresh copy met in later hands."""
        for own, more in zip(astuple(self.met), astuple(later.met), strict=True):
            own |= more

    def choose(self, hand: Record) -> None:
        for wanted in self.named:
            if seat := self._seat(wanted, hand):
                if hand.hero and hand.hero != seat and not self.is_named(hand.hero):
                    self.met.displaced |= {(hand.site, hand.hero), (hand.room, hand.hero)}
                hand.hero = seat
                if hand.room in NAMES_ARE_POSITIONS:
                    self.met.positions.add(wanted)
                others = [held for name, held in hand.cards.items() if name != hand.hero]
                if hand.own_cards and not any(set(held) & set(hand.own_cards) for held in others):
                    hand.cards.setdefault(hand.hero, hand.own_cards)
                return

    def _seat(self, wanted: str, hand: Record) -> str | None:
        """Letter case counts once the name has been found as it was typed."""
        seats = [wanted] if wanted in hand.stacks else alike(wanted, hand.stacks, str)
        if len(seats) == 1:
            self.met.found.add(wanted)
        elif not seats and (seats := alike(wanted, hand.stacks, str.casefold)):
            if wanted in self.met.found:
                self.met.namesakes.add((wanted, seats[0]))
                return None
            self.met.recased |= {(wanted, hand.room, as_typed(name)[-1]) for name in seats}
        return seats[0] if len(seats) == 1 else None

    def among(self, players: Collection[str], owner: str | None) -> str | None:
        """The named hero among a summary's players. In a big field, letter case counts."""
        for wanted in self.named:
            found = alike(wanted, players, str) or alike(
                wanted, [owner] if owner else players, str.casefold
            )
            if len(found) == 1:
                self.met.listed.add(wanted)
                return found[0]
        return None

    def is_named(self, player: str) -> bool:
        return any(
            alike(wanted, [player], str if wanted in self.met.found else str.casefold)
            for wanted in self.named
        )

    def was_misled(self) -> bool:
        """Whether a namesake was followed where the hero had not been met."""
        return any(wanted in self.met.found for wanted, *_ in self.met.recased)

    def own(self, hand: Hand) -> Hand:
        """Without its hero if that is another player, whose results must not join the hero's."""
        is_other = self.met.displaced and (hand.table.room, hand.hero_name) in self.met.displaced
        return replace(hand, hero=None) if is_other else hand

    def missing(self, unread: list[Unread]) -> list[str]:
        """The names that are in no hand or summary."""
        found = self.met.found.union(self.met.listed, (wanted for wanted, *_ in self.met.recased))
        return [
            name
            for name in self.named
            if name not in found and not any(_mentions(one.text, [name]) for one in unread)
        ]

    def warnings(self, hands: list[Hand], unread: list[Unread]) -> list[str]:
        """Raises InputError if no name is in any hand, or one is ambiguous."""
        for (wanted, _), group in groupby(sorted(self.met.recased), lambda one: one[:2]):
            if len(spellings := [spelling for *_, spelling in group]) > 1:
                either = " or ".join(map(quote, spellings))
                raise InputError(f"the hero {quote(wanted)} could be {either}: type it exactly")
        missing = self.missing(unread)
        if hands and missing and missing == self.named:
            hint = "These files mark your seat and name no players, so leave the hero out"
            if names := regulars(hands, 5):
                hint = f"The most frequent players are {', '.join(map(quote, names))}"
            raise InputError(f"the hero {quote(missing[0])} is in none of the hands. {hint}")
        return [
            *(f"the hero {quote(name)} is in none of the hands" for name in missing),
            *(
                f"{quote(other)} is not taken for the hero, since {quote(name)} is a player too"
                for name, other in dict(sorted(self.met.namesakes)).items()
                if not self.is_named(other)
            ),
            *(
                f"on Ignition the hero {quote(name)} is a position, and another player in each hand"
                for name in sorted(self.met.positions)
            ),
        ]

    def left_out(self, hands: list[Hand], unread: list[Unread]) -> Counter[str]:
        """By site, the hero's hands that were skipped, and have no other copy that was read."""
        if not unread:
            return Counter()
        names = {"": set(self.named)}  # by site; a fragment of a hand may be from any
        for site, hero in {
            (one.table.site, one.players[one.hero]) for one in hands if one.hero is not None
        }:
            names.setdefault(site, set(self.named)).add(hero)
            names[""].add(hero)
        own = [
            one
            for one in unread
            if (one.hero and (one.site, one.hero) not in self.met.displaced)
            or _mentions(one.text, names.get(one.site, self.named))
        ]
        missed = {_identity(one.site, one) or at: one.site for at, one in enumerate(own)}
        read = {_identity(hand.table.site, hand) for hand in hands}
        return Counter(site for identity, site in missed.items() if identity not in read)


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
