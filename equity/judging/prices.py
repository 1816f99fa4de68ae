"""Find the hero's plays in a hand: what each faced or risked, and its equity without a read."""

from decimal import Decimal

from msgspec.structs import replace

from equity.betting.moves import FORCED, Move
from equity.betting.pots import Pots, whole
from equity.betting.state import Betting
from equity.histories.deal import last_street, street_names
from equity.histories.hand import Hand, shared
from equity.histories.record import ZERO
from equity.histories.showdown import expected_winnings, sampling_error
from equity.judging.plays import AllIn, Figure, Play, Price
from equity.judging.your_range import YourRange
from equity.reads.line import CRUMBS, LEAST_SHOVE


def find_plays(hand: Hand, your_range: YourRange, is_priced: bool) -> list[Play]:
    """A hand whose cards are in doubt is not priced."""
    own = [at for at, move in enumerate(hand.moves) if move.seat == hand.hero]
    betting, plays = hand.betting(0), []
    for at, move in enumerate(hand.moves[: own[-1] + 1]):
        if move.seat == hand.hero and move.deed not in FORCED:
            betting.deal(move.street)
            turn = _Turn(hand, betting, move)
            play = turn.play(at)
            if play.price and is_priced and hand.deal.is_known(move.seat, move.street):
                play = turn.with_equities(play, your_range)
            plays.append(play)
        betting.play(move)
    return plays


class _Turn:
    """The table just before the hero acts."""

    def __init__(self, hand: Hand, betting: Betting[Decimal], move: Move[Decimal]) -> None:
        self.hand, self.betting, self.move, self.hero = hand, betting, move, move.seat
        live, able = betting.live, betting.turns.able
        others = [seat for seat in hand.seating if seat in live and seat != move.seat]
        self.able = [seat for seat in others if seat in able]
        bets, high = betting.bets, betting.high
        self.bettors = [
            seat for seat in others if seat not in able or (high and bets[seat] == high)
        ]
        self.call = self._call(others)
        self.level = betting.staked[move.seat] + self.call

    def _call(self, others: list[int]) -> Decimal:
        """A short big blind costs a full one to call, as far as anyone can match it."""
        betting, table = self.betting, self.hand.table
        bet, behind = betting.bets[self.hero], betting.behind[self.hero]
        opening = table.bring_in if self.hand.deal.is_stud else table.big_blind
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
        move, street = self.move, street_names(self.hand.deal.game)[self.move.street]
        pot = self.betting.pot_up_to(self.hero, self.call)
        price = shared(self._price(pot)) if self.call > 0 and move.deed != "check" else None
        return Play(at, street, move.deed, move.added, shared(pot), price, self._all_in())

    def _pots(self, others: list[int], level: Decimal) -> Pots:
        return self.betting.contested([self.hero, *others], level)

    def _called_by(self, others: list[int]) -> Pots:
        """What the hero plays for once these have called too. Empty if a pot has none of them."""
        pots = self._pots(others, self.level)
        return pots if len(pots[-1].seats) > 1 else ()

    def _price(self, pot: Decimal) -> Price:
        betting, bettors = self.betting, self.bettors
        waiting = [seat for seat in self.able if seat not in bettors or seat in betting.turns.due]
        # Over a short big blind nobody has matched the price, so the read is against the deepest.
        pots = self._called_by(bettors) or self._called_by(
            [*bettors, *sorted(waiting, key=betting.limit)[-1:]]
        )
        left = betting.behind[self.hero] - self.call
        if len(self.able) + (left > betting.slack) <= 1:  # nobody to bet against, but one may call
            closes = all(seat in bettors for seat in waiting)
        else:
            closes = not waiting and betting.street == last_street(self.hand.deal.game)
        for_stacks = self._is_for_stacks(left)
        plays_on = self.move.deed == "call" and not (closes or for_stacks)
        best = self._best_pot(pot) if plays_on else None
        return Price(self.call, tuple(bettors), tuple(waiting), pots, closes, for_stacks, best)

    def _is_for_stacks(self, left: Decimal) -> bool:
        """Whether a call is large, and leaves next to no betting with those who matched the bet."""
        if self.call < LEAST_SHOVE * self.hand.table.big_blind:
            return False
        crumbs, behind = CRUMBS * self.call, self.betting.behind
        return left <= crumbs or all(behind[seat] <= crumbs for seat in self.bettors)

    def _best_pot(self, pot: Decimal) -> Decimal | None:
        """The most that a call can win, itself included. None if a later bluff might win it."""
        betting, others = self.betting, self.bettors + self.able
        if betting.street == last_street(self.hand.deal.game):
            return whole(self._pots(others, self.level))
        reach = min(betting.limit(self.hero), max(map(betting.limit, others), default=self.level))
        if (later := max(reach - self.level, ZERO)) >= pot + self.call:
            return None
        return whole(self._pots(others, self.level + later)) - later

    def _all_in(self) -> AllIn | None:
        """The move as a shove, if it is one. It must leave somebody the choice of calling."""
        betting, move = self.betting, self.move
        if move.added <= self.call or not self.able:
            return None
        staked, behind = betting.staked[self.hero], betting.behind[self.hero]
        most = max(map(betting.limit, self.able)) - staked
        if most <= self.call or not (move.all_in or move.added * (1 + CRUMBS) >= min(most, behind)):
            return None
        all_in = [seat for seat in self.bettors if seat not in self.able]
        risk = min(behind, max([most, *(betting.limit(seat) - staked for seat in all_in)]))
        called = [(seat, self._pots([*all_in, seat], staked + risk)) for seat in self.able]
        pot = betting.pot_up_to(self.hero, risk)
        return AllIn(pot, risk, self._pots(all_in, staked + risk), tuple(called))

    def with_equities(self, play: Play, your_range: YourRange) -> Play:
        deal, street = self.hand.deal, self.move.street
        if deal.game in your_range.games and (pots := self._called_by(self.bettors)):
            found = your_range.figure(deal, pots, street)
            play = replace(play, **{"unranged" if isinstance(found, str) else "ranged": found})
        if (seen := self._seen()) and (pots := self._called_by(seen)):
            share = expected_winnings(deal, pots, street)[self.hero] / float(whole(pots))
            error = sampling_error(deal, pots, street)
            play = replace(play, hindsight=Figure(min(share, 1.0), error, shared(pots)))
        return play

    def _seen(self) -> list[int]:
        """Those with known cards who had matched the bet or stayed to the end.

        There are none if an unseen hand matched it and played on, since the pot would then hold
        that player's money while the equity ignored their cards.
        """
        hand, street, bettors = self.hand, self.move.street, self.bettors
        seen = [
            seat
            for seat in hand.deal.shown
            if seat != self.hero
            and (seat in bettors or seat in hand.live)
            and hand.deal.is_known(seat, street)
        ]
        if not seen or not (unseen := set(bettors).difference(seen)):
            return seen
        gone = {move.seat for move in hand.moves if move.street == street and move.deed == "fold"}
        return seen if unseen <= gone else []
