"""Price in prize money the hands whose table held the whole field, where the prizes are known."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import fsum

import numpy as np

from equity.histories.faults import contained
from equity.histories.record import UnreadableError, to_cents
from equity.review.result import Review
from equity.review.reviewed import PrizeMoney, ReviewedHand, by_time
from equity.review.tournaments.record import Tournament
from equity.review.tournaments.showdown import all_in_endings, mean_prizes
from equity.review.tournaments.whole_field import may_be_one_table, proven
from equity.text.wording import listed
from equity.tournament.field import Floats
from equity.tournament.payout import Payout

YOUR_UNIT = "your prizes"  # which may be percentages, or in any currency

_NO_PRIZES = "the prizes are not known"
_OTHER_TABLES = "nothing shows that all who were left sat at the table"
_NO_CONTEST = "all who were left had won the same prize"
_LOST_CHIPS = "the chips after the hand are not those before it"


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


def price_in_prizes(
    review: Review, given: Floats | None, progress: Callable[[float], object]
) -> list[str]:
    """`given` serves the tournaments whose prizes no summary proves. Returns warnings."""
    records = {(one.site, one.id): one for one in review.tournaments}
    played: dict[tuple[str, str, int], list[ReviewedHand]] = {}
    for hand in by_time(hand for hand in review.hands if hand.tournament):
        key = hand.site, hand.tournament_id or hand.file, hand._source
        played.setdefault(key, []).append(hand)
    uses, done, total = _Uses(), 0, sum(map(len, played.values()))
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
        for hand in hands:
            hand.prize_note = _NO_PRIZES if prizes is None else _OTHER_TABLES
            hand._knockout |= bool(tournament and tournament.knockout)
        for hand in whole:
            assert prizes is not None
            try:
                with contained():
                    hand.prize_note = _price(hand, prizes, unit)
            except UnreadableError as reason:
                hand.prize_note = str(reason)
            progress(done / total)
            done += 1
        if tournament and unit != YOUR_UNIT:
            luck = [hand.prize_luck for hand in whole if hand.prize_money and hand.hero]
            tournament.luck = to_cents(fsum(luck)) if luck else None
    return [] if given is None else uses.warnings()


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


def _price(hand: ReviewedHand, prizes: Floats, unit: str) -> str | None:
    """Fill in the hand's `prize_money`, or return the reason that it has none."""
    payout = hand._payout_of(prizes)
    if payout.prizes[0] == payout.prizes[-1]:
        return _NO_CONTEST
    nets = np.array([float(hand.net.get(name, 0)) for name in hand.stacks])
    if not hand._wagers or abs(nets.sum()) > 1e-4 * payout.stacks.sum():
        return _LOST_CHIPS
    before, after = payout.worth(np.array([payout.stacks, payout.stacks + nets]))

    def by_name(values: Floats) -> dict[str, float]:
        return dict(zip(hand.stacks, values.tolist(), strict=True))

    expected = by_name(_all_in_worth(hand, payout) - before) if hand.all_in_ev else None
    hand.prize_money = PrizeMoney(unit, by_name(before), by_name(after - before), expected, prizes)
    return None


def _all_in_worth(hand: ReviewedHand, payout: Payout) -> Floats:
    assert hand._wagers and hand.all_in_ev
    if payout.is_like_chips:
        nets = [float(hand.all_in_ev.get(name, 0)) for name in hand.stacks]
        return (payout.stacks + nets) * payout.per_chip + float(payout.prizes[-1])
    middle = hand._wagers.before(None, hand.stacks)
    pots = middle.pots(hand.streets[0].equity or ())
    return mean_prizes(payout, middle, pots, all_in_endings(hand, pots))
