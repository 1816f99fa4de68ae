"""What a call or a shove gains in prize money, against the read."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from equity.engine import Endings
from equity.histories.betting import Pot
from equity.reads.equities import Moment, View
from equity.reads.model import Floats
from equity.review.reviewed import Decision, Shove
from equity.review.tournaments.showdown import mean_prizes
from equity.review.wagers import Middle
from equity.tournament.payout import Payout


class PrizePrice(NamedTuple):
    needed: float  # the equity at which a call breaks even, with as many ties as the read gives
    swing: float  # from losing every pot to winning them all


class _Prospects:
    """The hero's mean prize after each way that the betting may go on."""

    def __init__(self, view: View, payout: Payout, at: int) -> None:
        hand = view.hand
        assert hand._wagers and hand.hero
        self.payout, self.hero, self.seat = payout, hand.hero, view.names.index(hand.hero)
        self.middle = hand._wagers.before(at, hand.stacks)

    def worth(self, middle: Middle, pots: Sequence[Pot], endings: Endings) -> float:
        return float(mean_prizes(self.payout, middle, pots, endings)[self.seat])

    def showdown(
        self,
        moment: Moment,
        middle: Middle,
        players: Sequence[str],
        given: Mapping[str, Floats] = {},
    ) -> float:
        pots = middle.pots(players)
        return self.worth(middle, pots, moment.endings(pots, given))


def price_call(view: View, payout: Payout, decision: Decision, moment: Moment) -> PrizePrice:
    """Price a call as if those yet to act fold, and no more betting follows."""
    ahead = _Prospects(view, payout, decision._at)
    hero, *others = players = decision._pots[0].players
    now = ahead.middle
    level = now.staked[hero] + decision.call
    if decision._for_stacks:  # the last few chips will follow
        limits = [now.staked[name] + now.behind(name) for name in players]
        level = max(level, min(limits[0], max(limits[1:])))
    middle = now.raised(players, level)
    pots = middle.pots(players)
    endings, own = moment.endings(pots), [at for at, pot in enumerate(pots) if hero in pot.players]
    gain = ahead.worth(middle, pots, endings) - ahead.showdown(moment, now, others)

    def certain(winner: str) -> float:
        shares = endings.shares.copy()
        for at in own:
            taker = winner if winner in pots[at].players else hero
            shares[:, at] = np.equal(taker, players)
        return ahead.worth(middle, pots, Endings(shares, endings.chances))

    swing = certain(hero) - certain(max(others, key=middle.staked.__getitem__))
    amounts = [float(pots[at].amount) for at in own]
    equity = float(endings.chances @ endings.shares[:, own, 0] @ amounts) / sum(amounts)
    return PrizePrice(min(max(equity - gain / swing, 0.0), 1.0) if swing > 0 else 1.0, swing)


class ShoveProspects(_Prospects):
    """A fold leaves the pot to those who have the most in it, and to any who are all-in."""

    def __init__(self, view: View, payout: Payout, shove: Shove) -> None:
        super().__init__(view, payout, shove._at)
        _, *self.all_in = shove._pots[None][0].players
        able, stakes = [name for name in shove._pots if name], self.middle.staked
        most = max(stakes[name] for name in able)
        rivals = self.all_in + [name for name in able if stakes[name] == most]
        self.level = stakes[self.hero] + shove.risk
        self.fold = self.showdown(Moment(view, shove._at, shove.street), self.middle, rivals)

    def gain(self, moment: Moment, caller: Mapping[str, Floats]) -> float:
        """The gain over folding, in chips of average worth. `caller` has any caller's range."""
        middle = self.middle.raised([self.hero, *caller], self.level)
        worth = self.showdown(moment, middle, [self.hero, *self.all_in, *caller], caller)
        return (worth - self.fold) / self.payout.per_chip
