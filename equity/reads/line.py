"""A Hold'em hand's betting as the table saw it: each choice, and the situation it was made in.

Nothing here looks at a card, or at anything that came after the choice. Amounts are in big blinds.
"""

from collections.abc import Container
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from equity.histories.betting import Betting

if TYPE_CHECKING:
    from equity.reads.short_stacks import Choice
    from equity.reads.table import Player

FOLD, CALL, RAISE = range(3)  # a check is a call, and a bet a raise
_ACTIONS = {"folds": FOLD, "checks": CALL, "calls": CALL, "bets": RAISE, "raises to": RAISE}
_COMMITS = 1 / 3  # a player who puts in this much of a stack before the flop will not fold
CRUMBS = Decimal("0.1")  # a bet that leaves only this share of itself behind is as good as all-in
LEAST_SHOVE = 5  # a smaller all-in is met as an ordinary raise


class Preflop(NamedTuple):
    """A seat is counted by how many follow it: the big blind is 0, and the button 2."""

    seat: int
    raises: int
    raiser: int  # the last one's seat
    callers: int  # since the last raise
    has_called: bool
    has_raised: bool
    price: float  # the equity that a call needs
    all_in: bool  # to call is to play for the stack
    heads_up: bool  # only two were dealt in
    reraised: bool = False  # the raise faced is straight over the seat's own


class Postflop(NamedTuple):
    street: int
    raises: int  # on this street, a bet included
    price: float
    faced: float  # the last bet or raise, in pots
    callers: int  # of it
    opponents: int
    to_act: int  # how many of them sit behind
    depth: float  # what can be bet after a call, in pots
    has_checked: bool
    has_bet: bool
    has_lead: bool  # made the last bet or raise of the streets before
    lead_to_act: bool  # another did, and has yet to act
    checked_through: bool  # on the street before
    streets_bet: int  # since the flop
    preflop_raises: int
    raised_preflop: bool  # last


class Step(NamedTuple):
    at: int  # its place among the hand's actions
    seat: int  # in the order of play
    situation: Preflop | Postflop
    action: int
    size: float = 0.0  # of a raise, in pots. Before the flop it is given only for a shove
    raiser: int | None = None  # the seat of one whose shove is faced before the flop


@dataclass(slots=True)
class Line:
    steps: tuple[Step, ...]  # all before the flop, and then as long as the hero was in
    until: int  # the place of the hero's fold, or the end
    answers: tuple[Step, ...]  # a call by each player in turn, at the place after a hero's shove
    players: "tuple[Player, ...]" = ()  # what the read takes each seat for
    solved: "dict[int, Choice] | None" = None  # a short stack's shove and its call, by their places


@lru_cache(maxsize=1 << 16, typed=True)
def _shared(value: Any) -> Any:
    """Equal steps share one object, which keeps a long review small."""
    return value


@lru_cache(maxsize=1 << 15)
def _preflop_step(at: int, seat: int, situation: tuple[Any, ...], *choice: Any) -> Step:
    return Step(at, seat, _shared(Preflop(*situation)), *choice)


def trace(betting: Betting, order: list[str], blinds: int, shoves: Container[int]) -> Line:
    table, hero = _Table(betting, order, blinds), betting.hand.hero
    seats = {name: seat for seat, name in enumerate(order)}
    steps, answers, until = [], [], len(betting.moves)
    for at, move in enumerate(betting.moves):
        if move.street and at > until:
            break
        seat, action = seats[move.player], _ACTIONS.get(move.word)
        added = float(move.added) / table.blind if move.added else 0.0
        if move.street != table.street:
            table.deal(move.street)
        if action is not None:
            steps.append(table.step(at, seat, action, added))
        if action == FOLD:
            table.live.remove(seat)
        else:
            table.play(seat, action, added, float(move.bet) / table.blind)
        if at in shoves:
            answers += [table.step(at + 1, other, CALL, 0) for other in table.able_after(seat)]
        if action == FOLD and move.player == hero:
            until = min(at, until)
    return Line(_shared(tuple(steps)), until, tuple(answers))


class _Table:
    def __init__(self, betting: Betting, order: list[str], blinds: int) -> None:
        hand, seats = betting.hand, len(order)
        self.blind = float(hand.big_blind)
        self.behind = [float(hand.stacks[name]) / self.blind for name in order]
        self.shortest = min(self.behind)  # before the flop, and after antes
        self.pot = float(hand.house) / self.blind
        self.bets = [0.0] * seats
        self.live = list(range(seats))
        # Missing blinds leave the button where it is.
        self.from_end = [seats - 1 - at + (2 - blinds) * (at < seats - blinds) for at in self.live]
        first = 1 if seats == 2 else seats - blinds  # to act after the flop
        self.turn = [(at - first) % seats for at in self.live]
        self.street = self.raises = self.callers = self.streets_bet = self.preflop_raises = 0
        self.high = self.faced = 0.0
        self.raiser: int | None = None  # on this street
        self.reraised: int | None = None  # the raiser before
        self.lead: int | None = None
        self.preflop_raiser: int | None = None
        self.shoved = self.checked_through = False
        self.called: set[int] = set()  # or checked
        self.raised: set[int] = set()

    def deal(self, street: int) -> None:
        if not self.street:
            self.preflop_raises, self.preflop_raiser = self.raises, self.raiser
        self.checked_through = bool(self.street) and not self.raises
        self.streets_bet += bool(self.street and self.raises)
        self.lead = self.lead if self.raiser is None else self.raiser
        self.street, self.raises, self.callers, self.raiser = street, 0, 0, None
        self.bets, self.high, self.faced = [0.0] * len(self.bets), 0.0, 0.0
        self.called, self.raised = set(), set()

    def able_after(self, seat: int) -> list[int]:
        """The others who have chips, in turn."""
        able = [other for other in self.live if other != seat and self.behind[other] > 1e-9]
        return sorted(able, key=lambda other: other < seat)

    def step(self, at: int, seat: int, action: int, added: float) -> Step:
        call, pot = self._price(seat)
        price = round(50 * call / pot) / 50 if call else 0.0
        size = 0.0
        if action == RAISE and pot and (self.street or self._commits(seat, added)):
            rise = self._rise(seat, call, added)
            size = max(round(rise / pot, 1 + bool(self.street)), 0.1) if rise else 0.0
        if self.street:
            now = self._postflop(seat, call, pot, price)
            step: Step = _shared(Step(at, seat, now, action, size))
            return step
        all_in = self.raiser is not None and (self.shoved or self._is_much_of_stack(seat, call))
        situation = (
            self.from_end[seat],
            self.raises,
            0 if self.raiser is None else self.from_end[self.raiser],
            self.callers,
            seat in self.called,
            seat in self.raised,
            price,
            all_in and call > 0,
            len(self.bets) == 2,
            seat == self.reraised and not self.callers,
        )
        return _preflop_step(at, seat, situation, action, size, self.raiser if all_in else None)

    def play(self, seat: int, action: int | None, added: float, bet: float) -> None:
        if action == RAISE:
            call, pot = self._price(seat)
            self.faced = self._rise(seat, call, added) / pot if pot else 1.0
            self.shoved |= bet >= LEAST_SHOVE and self._commits(seat, added)
            self.reraised, self.raiser = self.raiser, seat
            self.raises, self.callers = self.raises + 1, 0
            self.raised.add(seat)
        elif action == CALL:
            self.callers += added > 0
            self.called.add(seat)
        self.behind[seat] -= added
        self.bets[seat] = bet
        self.pot += added
        if bet > self.high:
            self.high = bet
        if action is None:  # an ante shortens a stack
            self.shortest = min(self.shortest, self.behind[seat] + bet)

    def _price(self, seat: int) -> tuple[float, float]:
        """A call, and the pot that it can win, itself included."""
        bet, behind = self.bets[seat], self.behind[seat]
        if self.high - bet <= behind:
            return self.high - bet, self.pot + self.high - bet
        spare = sum([max(other - bet - behind, 0) for other in self.bets])
        return behind, self.pot + behind - spare

    def _stack(self, seat: int) -> float:
        """What the seat had for this street, as far as another can match it."""
        others = [self.bets[other] + self.behind[other] for other in self.live if other != seat]
        return min(self.bets[seat] + self.behind[seat], max(others, default=0))

    def _rise(self, seat: int, call: float, added: float) -> float:
        return max(min(added, self._stack(seat) - self.bets[seat]) - call, 0)

    def _commits(self, seat: int, added: float) -> bool:
        return self._is_much_of_stack(seat, self.bets[seat] + added)

    def _is_much_of_stack(self, seat: int, amount: float) -> bool:
        return amount > _COMMITS * self.shortest and amount > _COMMITS * self._stack(seat)

    def _postflop(self, seat: int, call: float, pot: float, price: float) -> Postflop:
        depth = max(self._stack(seat) - self.bets[seat] - call, 0) / pot if pot else 0.0
        waiting = self.lead in self.live and self.lead not in self.called | self.raised | {seat}
        return Postflop(
            self.street,
            self.raises,
            price,
            round(self.faced, 2),
            self.callers,
            len(self.live) - 1,
            sum([self.turn[other] > self.turn[seat] for other in self.live]),
            round(depth, 1),
            seat in self.called,
            seat in self.raised,
            self.lead == seat,
            waiting,
            self.checked_through,
            self.streets_bet,
            self.preflop_raises,
            self.preflop_raiser == seat,
        )
