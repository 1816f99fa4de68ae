"""One tournament's hands beside its record, and whether the user's prizes can serve them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from equity.histories.hand import Hand, time_order
from equity.review.tournaments.printed import finishes
from equity.review.tournaments.record import Tournament
from equity.review.tournaments.whole_field import may_be_one_table, proven
from equity.tournament.field import Floats


@dataclass
class Played:
    hands: list[Hand]  # in order
    record: Tournament

    @cached_property
    def proven(self) -> list[Hand]:
        """The hands in which the whole field is known to be at the table."""
        return proven(self.hands, self.record)

    @cached_property
    def whole(self) -> list[Hand]:
        """Those that the user's prizes would price, for which one table may be assumed."""
        if self.proven or self.record.entrants:
            return self.proven
        return self.hands if may_be_one_table(self.hands) else []

    def takes(self, prizes: Floats) -> bool:
        """Whether the user's prizes price some of its hands."""
        return self.wants(prizes) and not self.contradicts(prizes) and bool(self.whole)

    def wants(self, prizes: Floats) -> bool:
        """Whether the files lack the payout, or only the last hands tell it and it is the same.

        Those hands are there after a good finish, which must not get a unit of its own.
        """
        if not self.record.prizes:
            return True
        own, theirs = np.array(self.record.prizes, np.float64), np.trim_zeros(prizes, "b")
        if self.record.prize_pool or len(own) != len(theirs):
            return False
        return np.allclose(own / own.sum(), theirs / theirs.sum(), rtol=0, atol=0.005)

    def contradicts(self, prizes: Floats) -> bool:
        """Whether they pay the hero's place though the summary did not, or leave a prize out."""
        record = self.record
        if any(prize and not prizes[place - 1 :].any() for place, prize in finishes(self.hands)):
            return True
        if record.place is None or record.prize is None:
            return False
        if prizes[record.place - 1 :].any():
            return not record.prize
        return bool(record.prize) and not record.knockout


def by_tournament(hands: Iterable[Hand], records: Iterable[Tournament]) -> list[Played]:
    """A tournament with no id goes by its file."""
    known = {(one.site, one.id): one for one in records}
    groups: dict[tuple[str, str, int], list[Hand]] = {}
    for hand in sorted((hand for hand in hands if hand.table.tournament), key=time_order):
        key = hand.table.site, hand.table.tournament_id or hand.file, hand.table.source
        groups.setdefault(key, []).append(hand)
    return [Played(own, known.get(key[:2]) or Tournament(*key[:2])) for key, own in groups.items()]
