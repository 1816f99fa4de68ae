"""Price in prize money the hands whose table held the whole field, where the prizes are known."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from equity.betting.moves import Value
from equity.histories.hand import Hand, shared, time_order
from equity.histories.plain import Plain
from equity.histories.record import UnreadableError
from equity.judging.prizes import all_in_endings, mean_prizes
from equity.judging.showdown import Showdown
from equity.review.tournaments.record import Tournament
from equity.review.tournaments.whole_field import may_be_one_table, proven
from equity.text.wording import listed
from equity.tournament.field import Floats
from equity.tournament.payout import Payout

YOUR_UNIT = "your prizes"  # which may be percentages, or in any currency

_NO_PRIZES = "the prizes are not known"
_OTHER_TABLES = "nothing shows that all who were left sat at the table"
_NO_CONTEST = "all who were left had won the same prize"
_LOST_CHIPS = "the chips after the hand are not those before it"


class AtStake(Value, frozen=True):
    """What a hand is played for, beside its chips."""

    prizes: tuple[float, ...] = ()  # if it can be priced in them
    unit: str = ""
    note: str | None = None  # why a tournament's hand cannot
    knockout: bool = False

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

    any: bool = False
    assumed: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)

    def warnings(self) -> list[str]:
        found = []
        if self.refused:
            found.append(
                f"your prizes do not fit what you won in {listed(self.refused, 5)}, "
                "so they are not used there"
            )
        elif not self.any:
            found.append(
                "your prizes are not used: they are for tournaments whose summaries do not give "
                "the payout, in hands that show that all who were left sat at the table"
            )
        if self.assumed:
            found.append(
                f"the files do not say how many players were left in {listed(self.assumed, 5)}. "
                "No chips come to the table or leave it, so it is taken to hold the whole field"
            )
        return found


def find_prizes(
    every: Sequence[Hand], tournaments: list[Tournament], given: Floats | None
) -> tuple[list[AtStake], list[str]]:
    """Each hand's, and warnings. `given` serves the tournaments whose prizes no summary proves."""
    records = {(one.site, one.id): one for one in tournaments}
    played: dict[tuple[str, str, int], list[Hand]] = {}
    for hand in sorted((hand for hand in every if hand.table.tournament), key=time_order):
        key = hand.table.site, hand.table.tournament_id or hand.file, hand.table.source
        played.setdefault(key, []).append(hand)
    uses, found = _Uses(), dict[int, AtStake]()
    for key, hands in played.items():
        tournament = records.get(key[:2])
        prizes, unit = _prizes(tournament, given)
        if tournament and given is not None and prizes is given and _contradicts(tournament, given):
            prizes = None
            uses.refused.append(key[1])
        whole = [] if prizes is None else proven(hands, tournament)
        if prizes is not None and prizes is given:
            if not whole and may_be_one_table(hands, tournament):
                whole = hands
                uses.assumed.append(key[1])
            uses.any |= bool(whole)
        knockout = bool(tournament and tournament.knockout)
        paid = () if prizes is None else tuple(prizes.tolist())
        for hand in hands:
            note = _OTHER_TABLES if paid else _NO_PRIZES
            found[id(hand)] = shared(AtStake((), "", note, knockout or hand.table.knockout))
        for hand in whole:
            found[id(hand)] = shared(AtStake(paid, unit, None, knockout or hand.table.knockout))
    cash = AtStake()
    return [found.get(id(hand), cash) for hand in every], [] if given is None else uses.warnings()


def _prizes(tournament: Tournament | None, given: Floats | None) -> tuple[Floats | None, str]:
    """The prizes and their unit. The user's are in its currency if they add up to the pool."""
    if tournament and tournament.prizes:
        return np.array(sorted(tournament.prizes, reverse=True), np.float64), tournament.unit
    if tournament and tournament.prize_pool and given is not None:
        gap = abs(given.sum() - float(tournament.prize_pool))
        return given, tournament.unit if gap <= 0.01 * len(given) else YOUR_UNIT
    return given, YOUR_UNIT


def _contradicts(tournament: Tournament, prizes: Floats) -> bool:
    """Whether the prizes pay the hero's place though the summary did not, or the reverse."""
    if tournament.place is None or tournament.prize is None:
        return False
    if prizes[tournament.place - 1 :].any():
        return not tournament.prize
    return bool(tournament.prize) and not tournament.knockout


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
        worth = chips * payout.per_chip + float(payout.prizes[-1])
    else:
        middle = hand.betting(len(hand.moves))
        pots = middle.pots(showdown.seats)
        endings = all_in_endings(hand.deal, pots, showdown.all_in_street)
        worth = mean_prizes(payout, middle, pots, endings)
    return PrizeMoney(at_stake.unit, *map(by_name, (before, after - before, worth - before)))
