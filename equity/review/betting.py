"""Replay a hand's actions: who put in what, who is left, and each price that the hero faced."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from equity.errors import quote
from equity.review.hand import STREETS, ZERO, Action, Hand, UnreadableError, Verb


class Move(NamedTuple):
    street: int
    player: str
    word: str  # "antes", "posts", "folds", "checks", "calls", "bets" or "raises to"
    amount: Decimal
    all_in: bool


class Price(NamedTuple):
    """The table just before the hero answered a bet."""

    move: Move
    call: Decimal
    staked: dict[str, Decimal]
    dead: Decimal
    folded: frozenset[str]
    bettors: list[str]  # the others who had matched the bet, or were all-in


class Pot(NamedTuple):
    amount: Decimal
    players: tuple[str, ...]


def whole(pots: Iterable[Pot]) -> Decimal:
    return sum([pot.amount for pot in pots], ZERO)


@dataclass(slots=True)
class Betting:
    """A stake is what counts towards side pots. Dead money all goes to the main pot."""

    hand: Hand
    behind: dict[str, Decimal]
    dead: Decimal
    staked: dict[str, Decimal] = field(default_factory=dict)  # of each player who took part
    bets: dict[str, Decimal] = field(default_factory=dict)  # on this street
    acted: set[str] = field(default_factory=set)  # on this street, by choice
    high: Decimal = ZERO
    street: int = 0
    folded: set[str] = field(default_factory=set)
    uncalled: dict[str, Decimal] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    prices: list[Price] = field(default_factory=list)
    pots_by_street: list[Decimal] = field(default_factory=list)  # as each street ended

    @property
    def live(self) -> list[str]:
        return [
            name for name in self.hand.stacks if name in self.staked and name not in self.folded
        ]

    def all_in(self, player: str) -> bool:
        return self.behind[player] <= self.hand.slack

    def pots(self) -> list[Pot]:
        """The main pot and then the side pots, at the end of the hand."""
        limits = {name: self.staked[name] if self.all_in(name) else None for name in self.live}
        return side_pots(self.staked, self.dead, limits)

    def _act(self, action: Action, lone_ante: bool) -> None:
        street, player, verb, amount = action
        if player not in self.behind:
            raise UnreadableError(f"{quote(player)} acts but has no seat")
        if street != self.street:
            self._start(street)
        if player in self.folded or (street and player not in self.staked):
            if verb is Verb.FOLD:
                return
            raise UnreadableError(f"{quote(player)} acts but is not in the hand")
        bet, behind = self.bets.get(player, ZERO), self.behind[player]
        staked = self.staked.setdefault(player, ZERO)
        owed = min(self.high - bet, behind)
        word, amount = _meaning(verb, amount, bet, owed, self.high)
        if word == "raises to" and not street and bet + amount <= self.hand.big_blind:
            word, owed = "calls", amount  # a short big blind does not lower the price
        if verb is not Verb.FOLD:
            self._check(action, word, amount, owed)
        shown = bet + amount if word == "raises to" else amount
        move = Move(street, player, word, shown, amount >= behind and amount > 0)
        self.moves.append(move)
        if player == self.hand.hero and owed > 0 and verb >= Verb.FOLD:
            self.prices.append(self._price(move, owed))
        if verb is Verb.FOLD:
            self.folded.add(player)
        elif amount:
            self.behind[player] = behind - amount
            if verb is Verb.DEAD or (verb is Verb.ANTE and lone_ante):
                self.dead += amount
                return
            self.staked[player] = staked + amount
            if verb is not Verb.ANTE:
                self.bets[player] = bet = bet + amount
                if bet > self.high:
                    self.high = bet

    def _check(self, action: Action, word: str, amount: Decimal, owed: Decimal) -> None:
        street, player, verb, _ = action
        behind, slack = self.behind[player], self.hand.slack
        if amount < 0 or amount > behind + slack:
            raise UnreadableError(f"{quote(player)} puts in {amount} with a stack of {behind}")
        if verb < Verb.FOLD:
            return
        if word == "checks" and owed > slack:
            raise UnreadableError(f"{quote(player)} checks facing a bet on the {STREETS[street]}")
        full_blind = street or self.high >= self.hand.big_blind
        if (word == "calls" and amount + slack < owed) or (
            verb is Verb.CALL and full_blind and amount > owed + slack
        ):
            raise UnreadableError(f"{quote(player)} calls {amount} facing a bet of {owed}")
        if player in self.acted and behind and not owed:
            raise UnreadableError(f"{quote(player)} acts twice on the {STREETS[street]}")
        self.acted.add(player)

    def _price(self, move: Move, call: Decimal) -> Price:
        if not move.street and self.high < self.hand.big_blind:
            call = self._short_blind_call(move, call)
        bettors = [
            name
            for name in self.live
            if name != move.player and (self.bets.get(name) == self.high or self.all_in(name))
        ]
        return Price(move, call, dict(self.staked), self.dead, frozenset(self.folded), bettors)

    def _short_blind_call(self, move: Move, call: Decimal) -> Decimal:
        """A short big blind costs a full one to call, as far as anyone can match it."""
        hero, bet = move.player, self.bets.get(move.player, ZERO)
        if move.word != "calls":
            call = min(self.hand.big_blind - bet, self.behind[hero])
        others = {action.player for action in self.hand.actions} - self.folded - {hero}
        reach = [self.bets.get(name, ZERO) + self.behind.get(name, ZERO) for name in others]
        most = max([self.high, *reach]) - bet
        return min(call, most) if most else call

    def _start(self, street: int) -> None:
        if street < self.street:
            raise UnreadableError("the streets are out of order")
        while self.street < street:
            self._close()
            self.street += 1

    def _close(self) -> None:
        """End a street, and hand back the part of a bet that nobody called."""
        if self.bets:
            second, top = sorted([ZERO, *self.bets.values()])[-2:]
            for name in self.staked:
                bet = self.bets.get(name, ZERO)
                if bet == top > second:
                    self.uncalled[name] = self.uncalled.get(name, ZERO) + top - second
                    self.staked[name] -= top - second
                    self.behind[name] += top - second
                elif bet + self.hand.slack < top and not self.all_in(name):
                    self.folded.add(name)  # a player who leaves the table need not be seen to fold
            self.bets, self.high = {}, ZERO
        self.acted.clear()
        self.pots_by_street.append(sum(self.staked.values(), self.dead))


def _meaning(
    verb: Verb, amount: Decimal, bet: Decimal, owed: Decimal, high: Decimal
) -> tuple[str, Decimal]:
    """What an action is called, and the chips that it adds."""
    if verb is Verb.FOLD:
        return "folds", ZERO
    if verb is Verb.ADD_TO or verb is Verb.POST_TO:
        amount -= bet
    elif verb is Verb.MATCH:
        amount = owed
    if verb < Verb.FOLD:
        return "antes" if verb is Verb.ANTE else "posts", amount
    if not amount:
        return "checks", ZERO
    return "calls" if bet + amount <= high else "raises to" if high else "bets", amount


def replay(hand: Hand) -> Betting:
    """Raises UnreadableError if the actions could not have happened."""
    betting = Betting(hand, dict(hand.stacks), hand.house)
    lone_ante = sum(action.verb is Verb.ANTE for action in hand.actions) == 1  # a big-blind ante
    for action in hand.actions:
        betting._act(action, lone_ante)
    betting._close()
    return betting


def side_pots(
    staked: dict[str, Decimal], dead: Decimal, limits: dict[str, Decimal | None]
) -> list[Pot]:
    """Divide the stakes, given the most that each live player can win from each, if limited."""
    pots: list[Pot] = []
    levels = sorted({limit for limit in limits.values() if limit is not None})
    below = ZERO
    for level in [*levels, Decimal("Infinity")]:
        upto = sum((min(stake, level) for stake in staked.values()), dead)
        players = tuple(name for name, most in limits.items() if most is None or most >= level)
        if upto > below and players:
            pots.append(Pot(upto - below, players))
        elif upto > below:  # money of folded players, above every stake that is left
            pots[-1] = Pot(pots[-1].amount + upto - below, pots[-1].players)
        below = upto
    return pots
