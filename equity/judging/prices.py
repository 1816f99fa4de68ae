"""Find the hero's plays in a hand: what each faced or risked, and its equity without a read."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from equity.betting.moves import FORCED, Move
from equity.betting.pots import Middle, Pots, whole
from equity.betting.state import Betting
from equity.histories.deal import STUD_GAMES, Deal, last_street, street_names
from equity.histories.hand import Hand, Script, remembered, shared, shared_amount
from equity.histories.record import ZERO
from equity.histories.showdown import expected_winnings, sampling_error
from equity.judging.plays import AllIn, Figure, Play, Price
from equity.judging.showdown import Showdown
from equity.judging.your_range import YourRange
from equity.reads.line import CRUMBS, LEAST_SHOVE


def find_plays(hand: Hand, showdown: Showdown, your_range: YourRange) -> tuple[Play, ...]:
    """A hand whose cards are in doubt gets no equities."""
    last = len(hand.moves)
    while hand.moves[last - 1].seat != hand.hero:
        last -= 1
    plays, deal = [], hand.deal
    for play, table in _plays(hand.script(last)):
        if (price := play.price) and not showdown.doubt and deal.is_known(table.hero, table.street):
            if deal.game in your_range.games and (pots := table.called_by(price.bettors)):
                found = your_range.figure(deal, pots, table.street)
                play = replace(play, **{"unranged" if isinstance(found, str) else "ranged": found})
            if (seen := _seen(hand, table, price.bettors)) and (pots := table.called_by(seen)):
                play = replace(play, hindsight=_hindsight(deal, showdown, pots, table.street))
        plays.append(play)
    return tuple(plays)


class _Call(NamedTuple):
    """The middle, and the hero's stake after a call."""

    hero: int
    street: int
    middle: Middle[Decimal]
    level: Decimal

    def called_by(self, others: Iterable[int]) -> Pots:
        """What the hero plays for once these have called too. Empty if a pot has none of them."""
        pots = self.middle.contested([self.hero, *others], self.level)
        return pots if len(pots[-1].seats) > 1 else ()


@remembered
def _plays(script: Script) -> list[tuple[Play, _Call]]:
    """Those of the seat that moves last."""
    betting = Betting(script.stacks, script.blinds, script.house, script.table.slack)
    hero, found = script.moves[-1].seat, []
    for at, move in enumerate(script.moves):
        if move.seat == hero and move.deed not in FORCED:
            betting.deal(move.street)
            turn = _Turn(script, betting, move)
            found.append((turn.play(at), turn.called))
        betting.play(move)
    return found


class _Turn:
    """The table just before the hero acts."""

    def __init__(self, script: Script, betting: Betting[Decimal], move: Move[Decimal]) -> None:
        self.game, self.table = script.game, script.table
        self.betting, self.move, self.hero = betting, move, move.seat
        live, able = betting.live, betting.turns.able
        others = [seat for seat in script.seating if seat in live and seat != move.seat]
        self.able = [seat for seat in others if seat in able]
        bets, high = betting.bets, betting.high
        self.bettors = [
            seat for seat in others if seat not in able or (high and bets[seat] == high)
        ]
        self.call = self._call(others)
        self.level = betting.staked[move.seat] + self.call
        self.called = _Call(move.seat, move.street, betting.raised((), ZERO), self.level)

    def _call(self, others: list[int]) -> Decimal:
        """A short big blind costs a full one to call, as far as anyone can match it."""
        betting, table = self.betting, self.table
        bet, behind = betting.bets[self.hero], betting.behind[self.hero]
        opening = table.bring_in if self.game in STUD_GAMES else table.big_blind
        call = min(betting.high - bet, behind)
        if betting.street or betting.high >= opening:
            return call
        if self.move.deed == "call" and self.move.bet > betting.high:
            call = self.move.added
        elif call and self.move.deed != "call":
            call = min(opening - bet, behind)
        reach = [betting.bets[seat] + betting.behind[seat] for seat in others]
        most = max([betting.high, *reach]) - bet
        return min(call, most) if most else call

    def play(self, at: int) -> Play:
        move, street = self.move, street_names(self.game)[self.move.street]
        pot = self.betting.pot_up_to(self.hero, self.call)
        price = self._price(pot) if self.call > ZERO and move.deed != "check" else None
        return Play(at, street, move.deed, move.added, shared_amount(pot), price, self._all_in())

    def _pots(self, others: list[int], level: Decimal) -> Pots:
        return self.betting.contested([self.hero, *others], level)

    def _price(self, pot: Decimal) -> Price:
        betting, bettors = self.betting, self.bettors
        waiting = [seat for seat in self.able if seat not in bettors or seat in betting.turns.due]
        # Over a short big blind nobody has matched the price, so the read is against the deepest.
        pots = self.called.called_by(bettors) or self.called.called_by(
            [*bettors, *sorted(waiting, key=betting.limit)[-1:]]
        )
        left = betting.behind[self.hero] - self.call
        if len(self.able) + (left > betting.slack) <= 1:  # nobody to bet against, but one may call
            closes = all(seat in bettors for seat in waiting)
        else:
            closes = not waiting and betting.street == last_street(self.game)
        for_stacks = self._is_for_stacks(left)
        plays_on = self.move.deed == "call" and not (closes or for_stacks)
        best = self._best_pot(pot) if plays_on else None
        return Price(
            shared_amount(self.call),
            shared(tuple(bettors)),
            shared(tuple(waiting)),
            pots,
            closes,
            for_stacks,
            self._is_most(),
            best,
        )

    def _is_most(self) -> bool:
        return all(self.betting.limit(seat) <= self.level for seat in self.able)

    def _is_for_stacks(self, left: Decimal) -> bool:
        """Whether a call is large, and leaves next to no betting with those who matched the bet."""
        if self.call < LEAST_SHOVE * self.table.big_blind:
            return False
        crumbs, behind = CRUMBS * self.call, self.betting.behind
        return left <= crumbs or all(behind[seat] <= crumbs for seat in self.bettors)

    def _best_pot(self, pot: Decimal) -> Decimal | None:
        """The most that a call can win, itself included. None if a later bluff might win it."""
        betting, others = self.betting, self.bettors + self.able
        if betting.street == last_street(self.game):
            return whole(self._pots(others, self.level))
        reach = min(betting.limit(self.hero), max(map(betting.limit, others), default=self.level))
        if (later := max(reach - self.level, ZERO)) >= pot + self.call:
            return None
        return whole(self._pots(others, self.level + later)) - later

    def _all_in(self) -> AllIn | None:
        """The move as a shove, if it is one. It must leave somebody the choice of calling."""
        betting, move = self.betting, self.move
        if move.added <= self.call or self._is_most():
            return None
        staked, behind = betting.staked[self.hero], betting.behind[self.hero]
        most = max(map(betting.limit, self.able)) - staked
        if not (move.all_in or move.added * (1 + CRUMBS) >= min(most, behind)):
            return None
        all_in = [seat for seat in self.bettors if seat not in self.able]
        risk = min(behind, max([most, *(betting.limit(seat) - staked for seat in all_in)]))
        pot = betting.pot_up_to(self.hero, risk)
        return AllIn(pot, risk, self._pots(all_in, staked + risk), tuple(self.able))


def _seen(hand: Hand, call: _Call, bettors: tuple[int, ...]) -> list[int]:
    """Those with known cards who had matched the bet or stayed to the end.

    There are none if an unseen hand matched it and played on, since the pot would then hold that
    player's money while the equity ignored their cards.
    """
    seen = [
        seat
        for seat in hand.deal.shown
        if seat != call.hero
        and (seat in bettors or seat in hand.live)
        and hand.deal.is_known(seat, call.street)
    ]
    if not seen or not (unseen := set(bettors).difference(seen)):
        return seen
    gone = {move.seat for move in hand.moves if move.street == call.street and move.deed == "fold"}
    return seen if unseen <= gone else []


def _hindsight(deal: Deal, showdown: Showdown, pots: Pots, street: int) -> Figure:
    (hero, *_), total = pots[0].seats, float(whole(pots))
    if len(pots) == 1 and not deal.is_stud and set(pots[0].seats) == set(showdown.seats):
        won = showdown.equities[street][showdown.seats.index(hero)] * total
    else:
        won = expected_winnings(deal, pots, street)[hero]
    return Figure(min(won / total, 1.0), sampling_error(deal, pots, street), pots)
