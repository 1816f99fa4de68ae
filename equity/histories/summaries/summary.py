"""The record that every reader of tournament summaries makes: what the summary says."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from equity.histories.record import CENT, ZERO


class Finish(NamedTuple):
    """How one entry ended."""

    player: str
    place: int | None  # None while it is still playing
    prize: Decimal | None  # None while it is still playing, or if the prize is no money
    award: str = ""  # as printed, if it is no money


@dataclass(slots=True)
class Summary:
    site: str
    id: str
    name: str
    time: str  # of the start, as a hand's
    currency: str  # as a hand's
    buy_in: Decimal | None  # one entry, with fee and bounty; None if it is no money
    entrants: int
    prize_pool: Decimal | None
    finishes: list[Finish] = field(default_factory=list)  # everyone's, or only the owner's
    prizes: tuple[Decimal, ...] | None = None  # the whole payout, if the summary proves it
    knockout: bool = False
    short_pool: bool = False  # the pool lacks part of the buy-ins, which may be bounties
    one_entry: bool = False  # each of a player's entries has a summary of its own
    doubts: list[str] = field(default_factory=list)  # why no profit can be told, in sentences

    # The player for whom it was written, if it tells, and what it says of that player alone.
    owner: str | None = None
    re_entries: int = 0  # those that are not in `finishes`
    rebuys: Decimal = ZERO  # what they cost, with add-ons
    bounties: Decimal | None = None  # if they are printed apart
    prize_has_bounties: bool = False

    text: str = field(default="", compare=False)

    @property
    def progress(self) -> tuple[bool, int, int, int, bool, Decimal]:
        """Greater for a later or fuller summary of the same tournament."""
        playing = any(finish.place is None for finish in self.finishes)
        entries = len(self.finishes) + self.re_entries
        told = self.bounties is not None
        return self.prizes is not None, entries, not playing, self.entrants, told, self.rebuys

    def proven_prizes(self, sit_and_go: bool = False) -> tuple[Decimal, ...] | None:
        """The whole payout, where the places and the pool prove it."""
        pool, finishes = self.prize_pool, self.finishes
        if not pool or self.prize_has_bounties or any(one.prize is None for one in finishes):
            return None
        paid = sorted((one.place or 0, one.prize) for one in finishes if one.prize)
        if not paid:
            second = [one.place for one in finishes] == [2]
            return (pool,) if second and sit_and_go and not self.knockout else None
        prizes = tuple(prize for _, prize in paid)
        # Players who go out together share a place.
        places = [0, *(place for place, _ in paid)]
        in_order = all(places[at] in (at, places[at - 1] or at) for at in range(1, len(places)))
        gap = abs(pool - sum(prizes, ZERO))
        rounding = CENT * len(prizes) if len(finishes) > 1 else ZERO
        return prizes if in_order and gap <= rounding and gap < min(prizes) else None
