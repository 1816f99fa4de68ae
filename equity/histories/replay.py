"""Replay a record's actions as moves, and refuse those that could not have happened."""

from decimal import Decimal

from equity.betting.moves import Deed, Move
from equity.betting.pots import Pots
from equity.betting.state import Betting
from equity.errors import quote
from equity.histories.deal import STUD_GAMES, on_street
from equity.histories.hand import shared_amount
from equity.histories.record import ZERO, Record, UnreadableError, Verb, pay
from equity.histories.seating import order_of_play

# Looking a member up in its enum is slow, and a replay does it several times an action.
_ANTE, _DEAD, _POST_TO, _FOLD = Verb.ANTE, Verb.DEAD, Verb.POST_TO, Verb.FOLD
_ADD_TO, _CALL, _MATCH = Verb.ADD_TO, Verb.CALL, Verb.MATCH


class Replay:
    """A record's betting, played to its end. Raises UnreadableError."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.order, self.blinds = order_of_play(record)
        self.seats = {name: seat for seat, name in enumerate(self.order)}
        stacks = [record.stacks[name] for name in self.order]
        self.betting = Betting(stacks, self.blinds, record.house, record.slack)
        self.opening = record.bring_in if record.game in STUD_GAMES else record.big_blind
        self.moves: list[Move[Decimal]] = []
        self.uncalled: dict[str, Decimal] = {}
        # Whether the turn went round by the plainest rules, which stud does not follow.
        self.in_turn = record.game not in STUD_GAMES
        self._play()
        self.players = self.order + [name for name in record.stacks if name not in self.seats]
        self.ring = [self.seats[name] for name in record.stacks if name in self.seats]
        self.live = [seat for seat in self.ring if seat in self.betting.live]

    def behind(self, name: str) -> Decimal:
        seat = self.seats.get(name)
        return self.record.stacks[name] if seat is None else self.betting.behind[seat]

    def pots(self) -> Pots:
        return self.betting.final_pots(self.live)

    def _play(self) -> None:
        betting, actions, seen = self.betting, self.record.actions, set()
        lone_ante = [action[2] for action in actions].count(_ANTE) == 1  # a big-blind ante
        for street, name, verb, amount in actions:
            if street < betting.street:
                raise UnreadableError("the streets are out of order")
            while street > betting.street:
                self._close()
                betting.deal(betting.street + 1)
            seat = self.seats[name]
            if not street:
                seen.add(seat)
            if seat in betting.left or seat not in seen:
                when = on_street(self.record.game, betting.left.get(seat, (0,))[0])
                raise UnreadableError(
                    f"an action is missing: {quote(name)} stays in for less than the bet {when}"
                )
            if seat not in betting.live:
                if verb is _FOLD:
                    continue
                raise UnreadableError(f"{quote(name)} acts but is not in the hand")
            if verb >= _FOLD and betting.turns.due[:1] != [seat]:
                self.in_turn = False
            if verb is _FOLD:
                move = Move(street, seat, "fold", ZERO, betting.bets[seat])
            else:
                move = self._move(seat, verb, amount, lone_ante)
            self.moves.append(move)
            betting.play(move)
        self._close()

    def _close(self) -> None:
        self.in_turn &= not self.betting.turns.is_open
        if uncalled := self.betting.close():
            pay(self.uncalled, self.order[uncalled[0]], uncalled[1])

    def _move(self, seat: int, verb: Verb, amount: Decimal, lone_ante: bool) -> Move[Decimal]:
        """Calls, bets and raises are told apart by their size."""
        betting, name = self.betting, self.order[seat]
        street, high, slack = betting.street, betting.high, betting.slack
        bet, behind = betting.bets[seat], betting.behind[seat]
        if (owed := high - bet) > behind:
            owed = behind
        if verb is _ADD_TO or verb is _POST_TO:
            amount = shared_amount(amount - bet)
        elif verb is _MATCH:
            amount = shared_amount(owed)
        if amount < ZERO or (amount > behind and amount > behind + slack):
            raise UnreadableError(f"{quote(name)} puts in {amount} with a stack of {behind}")
        after = (
            bet if verb <= _DEAD or not amount else shared_amount(bet + amount) if bet else amount
        )
        deed: Deed = "call"
        if verb < _FOLD:
            deed = "ante" if verb is _ANTE else "post"
        elif not amount:
            if owed > slack:
                when = on_street(self.record.game, street)
                raise UnreadableError(f"{quote(name)} checks facing a bet {when}")
            deed = "check"
        elif after > high and high and not street and after <= self.opening:
            owed = amount  # a short big blind does not lower the price
        elif after > high:
            deed = "raise" if high else "bet"
        if (deed == "call" and amount + slack < owed) or (
            verb is _CALL and (street or high >= self.opening) and amount > owed + slack
        ):
            raise UnreadableError(f"{quote(name)} calls {amount} facing a bet of {owed}")
        is_dead = (verb is _DEAD or (verb is _ANTE and lone_ante)) and amount > ZERO
        return Move(street, seat, deed, amount, after, amount >= behind and amount > ZERO, is_dead)
