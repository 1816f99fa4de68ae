"""Replay a hand's actions: who put in what, who is left, and each price that the hero faced."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from equity.errors import quote
from equity.histories.deal import STUD_GAMES, on_street
from equity.histories.record import (
    ZERO,
    Action,
    Record,
    UnreadableError,
    Verb,
    shared,
    shared_names,
)

# Looking a member up in its enum is slow, and a replay does it a dozen times an action.
_ANTE, _DEAD, _POST_TO, _FOLD = Verb.ANTE, Verb.DEAD, Verb.POST_TO, Verb.FOLD
_ADD_TO, _CALL, _MATCH = Verb.ADD_TO, Verb.CALL, Verb.MATCH


class Move(NamedTuple):
    street: int
    player: str
    word: str  # "antes", "posts", "folds", "checks", "calls", "bets" or "raises to"
    amount: Decimal
    all_in: bool
    added: Decimal
    bet: Decimal  # the player's on this street, after it


class Price(NamedTuple):
    """The table just before the hero answered a bet, or made one."""

    move: Move
    at: int  # its place among the hand's moves
    call: Decimal
    staked: dict[str, Decimal]
    dead: Decimal
    bettors: list[str]  # the others who had matched the bet, or were all-in
    behind: dict[str, Decimal]  # the chips of each other player who could still bet
    waiting: list[str]  # of those, the ones who would have to act after a call

    def pot_up_to(self, added: Decimal) -> Decimal:
        """What is in the middle, as far as the hero can win it by adding these chips."""
        level = self.staked[self.move.player] + added
        return sum([min(stake, level) for stake in self.staked.values()], self.dead)


class Pot(NamedTuple):
    amount: Decimal
    players: tuple[str, ...]


def whole(pots: Iterable[Pot]) -> Decimal:
    return sum([pot.amount for pot in pots], ZERO)


def seats_of(pots: Sequence[Sequence[str]]) -> tuple[tuple[int, ...], ...]:
    """Each pot's players, as their places among the players of the first pot."""
    return tuple([tuple(map(pots[0].index, players)) for players in pots])


@lru_cache(maxsize=1 << 14)
def kept_pots(pots: tuple[Pot, ...]) -> tuple[Pot, ...]:
    """Equal pots share one object, which keeps a long review small."""
    return tuple([Pot(shared(amount), shared_names(players)) for amount, players in pots])


@dataclass(slots=True)
class Betting:
    """A stake is what counts towards side pots. Dead money all goes to the main pot."""

    hand: Record
    behind: dict[str, Decimal]
    dead: Decimal
    opening: Decimal  # the big blind or the bring-in, in full
    staked: dict[str, Decimal] = field(default_factory=dict)  # of each player who took part
    bets: dict[str, Decimal] = field(default_factory=dict)  # on this street
    acted: set[str] = field(default_factory=set)  # on this street, by choice
    high: Decimal = ZERO
    street: int = 0
    folded: set[str] = field(default_factory=set)
    # Who went without folding, as a leaver may: the street, and whether a call was all they had.
    left: dict[str, tuple[int, bool]] = field(default_factory=dict)
    dealt_in: Sequence[str] = ()  # found when the hero first faces a price
    uncalled: dict[str, Decimal] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    dead_moves: tuple[int, ...] = ()  # the places of those that added to `dead`
    prices: list[Price] = field(default_factory=list)
    pots_by_street: list[Decimal] = field(default_factory=list)  # as each street ended

    @property
    def live(self) -> list[str]:
        return [
            name for name in self.hand.stacks if name in self.staked and name not in self.folded
        ]

    def all_in(self, player: str) -> bool:
        return self.behind[player] <= self.hand.slack

    def limit(self, player: str) -> Decimal:
        """The most that a player can stake in the hand."""
        return self.staked[player] + self.behind[player]

    def contested(self, price: Price, added: Decimal, callers: list[str]) -> tuple[Pot, ...]:
        """The pots that the hero is in after adding chips, once these players have called.

        The hero comes first in each, and is alone in the last if nobody can call it all.
        """
        hero = price.move.player
        level = price.staked[hero] + added
        limits = {name: self.limit(name) for name in callers}
        stakes = {name: min(stake, level) for name, stake in price.staked.items()}
        if min(limits.values(), default=ZERO) >= level:  # as nearly always, there is one pot
            stakes |= dict.fromkeys(players := (hero, *limits), level)
            return (Pot(sum(stakes.values(), price.dead), players),)
        stakes |= {name: min(limit, level) for name, limit in limits.items()}
        return tuple(side_pots(stakes | {hero: level}, price.dead, {hero: None, **limits}))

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
        if player in self.left or (street and player not in self.staked):
            when = on_street(self.hand.game, self.left.get(player, (0,))[0])
            raise UnreadableError(
                f"an action is missing: {quote(player)} stays in for less than the bet {when}"
            )
        if player in self.folded:
            if verb is _FOLD:
                return
            raise UnreadableError(f"{quote(player)} acts but is not in the hand")
        bet, behind = self.bets.get(player, ZERO), self.behind[player]
        staked = self.staked.setdefault(player, ZERO)
        if (owed := self.high - bet) > behind:
            owed = behind
        word, amount = _meaning(verb, amount, bet, owed, self.high)
        if word == "raises to" and not street and bet + amount <= self.opening:
            word, owed = "calls", amount  # a short big blind does not lower the price
        if verb is not _FOLD:
            self._check(action, word, amount, owed)
        shown = bet + amount if word == "raises to" else amount
        after = bet if verb <= _DEAD else bet + amount
        all_in = amount >= behind and amount > 0
        move = tuple.__new__(Move, (street, player, word, shown, all_in, amount, after))
        if player == self.hand.hero and verb >= _FOLD and (owed > 0 or amount):
            self.prices.append(self._price(move, owed))
        self.moves.append(move)
        if verb is _FOLD:
            self.folded.add(player)
        elif amount:
            self.behind[player] = behind - amount
            if verb is _DEAD or (verb is _ANTE and lone_ante):
                self.dead += amount
                self.dead_moves += (len(self.moves) - 1,)
                return
            self.staked[player] = staked + amount
            if verb is not _ANTE:
                self.bets[player] = bet = bet + amount
                if bet > self.high:
                    self.high = bet

    def _check(self, action: Action, word: str, amount: Decimal, owed: Decimal) -> None:
        street, player, verb, _ = action
        behind, slack = self.behind[player], self.hand.slack
        if amount < 0 or amount > behind + slack:
            raise UnreadableError(f"{quote(player)} puts in {amount} with a stack of {behind}")
        if verb < _FOLD:
            return
        if word == "checks" and owed > slack:
            when = on_street(self.hand.game, street)
            raise UnreadableError(f"{quote(player)} checks facing a bet {when}")
        full_blind = street or self.high >= self.opening
        if (word == "calls" and amount + slack < owed) or (
            verb is _CALL and full_blind and amount > owed + slack
        ):
            raise UnreadableError(f"{quote(player)} calls {amount} facing a bet of {owed}")
        self.acted.add(player)

    def _price(self, move: Move, call: Decimal) -> Price:
        if call and not move.street and self.high < self.opening:
            call = self._short_blind_call(move, call)
        bettors = [
            name
            for name in self.live
            if name != move.player and (self.bets.get(name) == self.high or self.all_in(name))
        ]
        behind = {name: self.behind[name] for name in self._others(move) if not self.all_in(name)}
        waiting = [name for name in behind if name not in bettors or name not in self.acted]
        return Price(
            move, len(self.moves), call, dict(self.staked), self.dead, bettors, behind, waiting
        )

    def _others(self, move: Move) -> list[str]:
        """Those dealt in who have not folded, even if they have yet to act."""
        if not self.dealt_in:
            acting = {action.player for action in self.hand.actions}
            self.dealt_in = [name for name in self.hand.stacks if name in acting]
        return [name for name in self.dealt_in if name != move.player and name not in self.folded]

    def _short_blind_call(self, move: Move, call: Decimal) -> Decimal:
        """A short big blind costs a full one to call, as far as anyone can match it."""
        hero, bet = move.player, self.bets.get(move.player, ZERO)
        if move.word != "calls":
            call = min(self.opening - bet, self.behind[hero])
        reach = [self.bets.get(name, ZERO) + self.behind[name] for name in self._others(move)]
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
                elif bet + self.hand.slack < top and not (name in self.folded or self.all_in(name)):
                    self.folded.add(name)
                    self.left[name] = self.street, bet + self.behind[name] <= top
            self.bets, self.high = {}, ZERO
        self.acted.clear()
        self.pots_by_street.append(sum(self.staked.values(), self.dead))


def _meaning(
    verb: Verb, amount: Decimal, bet: Decimal, owed: Decimal, high: Decimal
) -> tuple[str, Decimal]:
    """What an action is called, and the chips that it adds."""
    if verb is _FOLD:
        return "folds", ZERO
    if verb is _ADD_TO or verb is _POST_TO:
        amount -= bet
    elif verb is _MATCH:
        amount = owed
    if verb < _FOLD:
        return "antes" if verb is _ANTE else "posts", amount
    if not amount:
        return "checks", ZERO
    return "calls" if bet + amount <= high else "raises to" if high else "bets", amount


def replay(hand: Record) -> Betting:
    """Raises UnreadableError if the actions could not have happened."""
    opening = hand.bring_in if hand.game in STUD_GAMES else hand.big_blind
    betting = Betting(hand, dict(hand.stacks), hand.house, opening)
    lone_ante = sum(action.verb is _ANTE for action in hand.actions) == 1  # a big-blind ante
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
