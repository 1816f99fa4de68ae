"""What a call or a shove gains in prize money, against the read."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from equity.betting.pots import Middle, Pots
from equity.engine import Endings
from equity.judging.plays import AllIn, Price
from equity.judging.prizes import mean_prizes
from equity.reads.equities import Moment, View
from equity.reads.model import Floats
from equity.tournament.payout import Payout


class PrizePrice(NamedTuple):
    needed: float  # the equity at which a call breaks even, with as many ties as the read gives
    swing: float  # from losing every pot to winning them all


class _Prospects:
    """The hero's mean prize after each way that the betting may go on."""

    def __init__(self, view: View, payout: Payout, at: int) -> None:
        self.payout, self.hero, self.now = payout, view.hero, view.hand.betting(at)

    def worth(self, middle: Middle[Decimal], pots: Pots, endings: Endings) -> float:
        return float(mean_prizes(self.payout, middle, pots, endings)[self.hero])

    def showdown(
        self,
        moment: Moment,
        middle: Middle[Decimal],
        seats: Sequence[int],
        given: Mapping[int, Floats] = {},
    ) -> float:
        pots = middle.pots(seats)
        return self.worth(middle, pots, moment.endings(pots, given))


def price_call(view: View, payout: Payout, at: int, price: Price) -> PrizePrice:
    """Price a call as if those yet to act fold, and no more betting follows."""
    ahead, moment = _Prospects(view, payout, at), Moment(view, at)
    hero, *others = players = price.pots[0].seats
    now = ahead.now
    level = now.staked[hero] + price.call
    if price.for_stacks:  # the last few chips will follow
        level = max(level, min(now.limit(hero), max(map(now.limit, others))))
    middle = now.raised(players, level)
    pots = middle.pots(players)
    endings, own = moment.endings(pots), [at for at, pot in enumerate(pots) if hero in pot.seats]
    gain = ahead.worth(middle, pots, endings) - ahead.showdown(moment, now, others)

    def certain(winner: int) -> float:
        shares = endings.shares.copy()
        for at in own:
            taker = winner if winner in pots[at].seats else hero
            shares[:, at] = np.equal(taker, players)
        return ahead.worth(middle, pots, Endings(shares, endings.chances))

    swing = certain(hero) - certain(max(others, key=middle.staked.__getitem__))
    amounts = [float(pots[at].amount) for at in own]
    equity = float(endings.chances @ endings.shares[:, own, 0] @ amounts) / sum(amounts)
    return PrizePrice(min(max(equity - gain / swing, 0.0), 1.0) if swing > 0 else 1.0, swing)


class ShoveProspects(_Prospects):
    """A fold leaves the pot to those who have the most in it, and to any who are all-in."""

    def __init__(self, view: View, payout: Payout, at: int, shove: AllIn) -> None:
        super().__init__(view, payout, at)
        _, *self.all_in = shove.uncalled[0].seats
        able, stakes = shove.able, self.now.staked
        most = max(stakes[seat] for seat in able)
        rivals = self.all_in + [seat for seat in able if stakes[seat] == most]
        self.level = stakes[self.hero] + shove.risk
        self.fold = self.showdown(Moment(view, at), self.now, rivals)

    def gain(self, moment: Moment, callers: Mapping[int, Floats]) -> float:
        """The gain over folding, in chips of average worth. `callers` has their ranges."""
        middle = self.now.raised([self.hero, *callers], self.level)
        worth = self.showdown(moment, middle, [self.hero, *self.all_in, *callers], callers)
        return (worth - self.fold) / self.payout.per_chip
