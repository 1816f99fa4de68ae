"""Price in prize money the hands whose table held the whole field, where the prizes are known."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from msgspec.structs import replace

from equity.betting.moves import Value
from equity.histories.hand import Hand, shared
from equity.histories.plain import Plain
from equity.histories.record import UnreadableError
from equity.judging.prizes import all_in_endings, mean_prizes
from equity.judging.showdown import Showdown
from equity.review.tournaments.gaps import DO_NOT_FIT, OTHER_TABLES, no_payout
from equity.review.tournaments.kinds import kind_of
from equity.review.tournaments.played import Played, by_tournament
from equity.review.tournaments.record import Tournament
from equity.text.wording import listed
from equity.tournament.field import Floats
from equity.tournament.payout import Payout

YOUR_UNIT = "your prizes"  # which may be percentages, or in any currency

_NO_CONTEST = "all who were left had won the same prize"
_LOST_CHIPS = "the chips after the hand are not those before it"


class AtStake(Value, frozen=True):
    """What a hand is played for, beside its chips."""

    prizes: tuple[float, ...] = ()  # if it can be priced in them
    unit: str = ""
    note: str | None = None  # why a tournament's hand cannot
    knockout: bool = False
    least_stack: float = 0.0  # in a knockout, the lowest mean stack that its hands show

    def payout(self, hand: Hand) -> Payout | None:
        if not self.prizes:
            return None
        return Payout.at_table(np.array(self.prizes), np.array(hand.starting_stacks, np.float64))


@dataclass(slots=True)
class PrizeMoney(Plain):
    """A hand in prize money, for each player."""

    unit: str
    before: dict[str, float]  # what the stack was worth
    net: dict[str, float]
    all_in_ev: dict[str, float] | None


@dataclass
class _Uses:
    """What became of the user's prizes. Tournaments are listed by id."""

    served: bool = False
    assumed: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)

    def warnings(self, were_given: bool) -> list[str]:
        found = []
        if self.refused:
            found.append(f"{DO_NOT_FIT} in {listed(self.refused, 5)}, so they are not used there")
        elif were_given and not self.served:
            found.append(
                "your prizes are not used: they are for tournaments whose files do not give "
                "the payout, in hands that show that all who were left sat at the table"
            )
        if self.assumed:
            found.append(
                f"the files do not say how many players were left in {listed(self.assumed, 5)}. "
                "No chips come to the table or leave it, so it is taken to hold the whole field"
            )
        return found


def find_prizes(
    every: Sequence[Hand],
    tournaments: list[Tournament],
    given: Floats | None,
    remembered: Mapping[str, Sequence[float]] = {},
) -> tuple[list[AtStake], list[str]]:
    """Each hand's, and warnings. Where the files prove no payout, `given` is it, or its kind's."""
    uses, found = _Uses(), dict[int, AtStake]()
    for played in by_tournament(every, tournaments):
        yours = given
        if yours is None and remembered and (kind := kind_of(played, remembered)) in remembered:
            yours = np.array(remembered[kind])
        whole, at_stake = _at_stake(played, yours, uses)
        stacks = [sum(hand.starting_stacks) / hand.dealt_in for hand in played.hands if hand.heads]
        least = float(min(stacks, default=0))
        for hands, stake in (played.hands, AtStake(note=OTHER_TABLES)), (whole, at_stake):
            for hand in hands:
                knockout = played.record.knockout or hand.table.knockout
                found[id(hand)] = shared(replace(stake, knockout=knockout, least_stack=least))
    cash = AtStake()
    return [found.get(id(hand), cash) for hand in every], uses.warnings(given is not None)


def _at_stake(played: Played, yours: Floats | None, uses: _Uses) -> tuple[list[Hand], AtStake]:
    """The hands that have the whole field at the table, and what those are played for."""
    record = played.record
    if yours is not None and played.wants(yours):
        if played.contradicts(yours):
            uses.refused.append(record.id)
            return played.whole, AtStake(note=DO_NOT_FIT)
        uses.served |= bool(played.whole)
        uses.assumed += [record.id] * bool(played.whole and not played.proven)
        return played.whole, AtStake(tuple(yours.tolist()), _unit(yours, record))
    if record.prizes:
        prizes = sorted(map(float, record.prizes), reverse=True)
        return played.proven, AtStake(tuple(prizes), record.unit)
    return played.whole, AtStake(note=no_payout(record, played.hands[0].table.room))


def _unit(yours: Floats, record: Tournament) -> str:
    """The user's prizes are in the tournament's currency if they add up to its pool."""
    pool = float(record.prize_pool or 0)
    return record.unit if pool and abs(yours.sum() - pool) <= 0.01 * len(yours) else YOUR_UNIT


def price_in_prizes(hand: Hand, showdown: Showdown, at_stake: AtStake) -> PrizeMoney:
    """Raises UnreadableError, with the reason that the hand stays in chips."""
    payout, nets = at_stake.payout(hand), np.array(hand.net, np.float64)
    if not payout or payout.prizes[0] == payout.prizes[-1]:
        raise UnreadableError(_NO_CONTEST)
    if hand.house or abs(nets.sum()) > 1e-4 * payout.stacks.sum():
        raise UnreadableError(_LOST_CHIPS)
    before, after = payout.worth(np.array([payout.stacks, payout.stacks + nets]))

    def by_name(values: Floats) -> dict[str, float]:
        return dict(zip(hand.players, values.tolist(), strict=False))

    if showdown.all_in_street is None:
        return PrizeMoney(at_stake.unit, by_name(before), by_name(after - before), None)
    if payout.is_like_chips:
        chips = payout.stacks + np.array(showdown.all_in_ev, np.float64)
        worth = payout.worth(chips[None])[0]
    else:
        middle = hand.betting(len(hand.moves))
        pots = middle.pots(showdown.seats)
        endings = all_in_endings(hand.deal, pots, showdown.all_in_street)
        worth = mean_prizes(payout, middle, pots, endings)
    return PrizeMoney(at_stake.unit, *map(by_name, (before, after - before, worth - before)))
