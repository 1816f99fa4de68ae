"""A Hold'em hand's betting as the table saw it: each choice, and the situation it was made in.

Nothing here looks at a card, or at anything that came after the choice. Amounts are in big blinds.
"""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import islice

from equity.betting.moves import Deed, Move, Value
from equity.betting.state import Betting
from equity.histories.hand import Hand, Script, remembered

FOLD, CALL, RAISE = range(3)  # a check is a call, and a bet a raise
_ACTIONS = {"fold": FOLD, "check": CALL, "call": CALL, "bet": RAISE, "raise": RAISE}
_COMMITS = 1 / 3  # a player who puts in this much of a stack before the flop will not fold
CRUMBS = Decimal("0.1")  # a bet that leaves only this share of itself behind is as good as all-in
SHORT_STACK = 16  # big blinds, before the antes: up to here a shove stands in for a first raise
LEAST_SHOVE = 5  # a smaller all-in is met as an ordinary raise


class Preflop(Value, frozen=True, cache_hash=True):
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

    @property
    def is_first_in(self) -> bool:
        return not (self.raises or self.callers)


class Postflop(Value, frozen=True):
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


class Step(Value, frozen=True):
    at: int  # its place among the hand's actions
    seat: int  # in the order of play
    situation: Preflop | Postflop
    action: int
    size: float = 0.0  # of a raise, in pots. Before the flop it is given only for a shove
    raiser: int | None = None  # the seat of one whose shove is faced before the flop
    depth: int = 0  # the effective stack, given only for a shove before the flop


@dataclass(frozen=True, eq=False, slots=True)
class Line:
    steps: tuple[Step, ...]

    def step_at(self, at: int) -> Step:
        return next(step for step in reversed(self.steps) if step.at == at)


def is_read(hand: Hand) -> bool:
    return hand.deal.game == "holdem" and not hand.deal.double_board


@remembered
def trace(script: Script) -> Line:
    story, steps = Story(script), []
    for at, move in enumerate(story.tell(script)):
        if (action := _ACTIONS.get(move.deed)) is not None:
            steps.append(story.step(at, move.seat, action, move.added))
    return Line(tuple(steps))


def story_before(hand: Hand, at: int) -> "Story":
    story = Story(script := hand.script(at + 1))
    next(islice(story.tell(script), at, None))
    return story


@lru_cache(maxsize=1 << 12)
def _in_blinds(move: Move[Decimal], blind: float) -> Move[float]:
    added, bet = float(move.added) / blind, float(move.bet) / blind
    return Move(move.street, move.seat, move.deed, added, bet, move.all_in, move.dead)


class Story:
    """What the table remembers of the betting, beyond the chips."""

    def __init__(self, script: Script) -> None:
        blind, blinds = float(script.table.big_blind), script.blinds
        stacks = [float(stack) / blind for stack in script.stacks]
        betting = Betting(stacks, blinds, float(script.house) / blind, 1e-9)
        self.betting, self.seats = betting, (seats := len(betting.behind))
        self.shortest = min(betting.behind)  # before the flop, and after antes
        # Missing blinds leave the button where it is.
        self.from_end = [
            seats - 1 - at + (2 - blinds) * (at < seats - blinds) for at in betting.live
        ]
        self.raises = self.callers = self.streets_bet = self.preflop_raises = 0
        self.faced = 0.0
        self.raiser: int | None = None  # on this street
        self.reraised: int | None = None  # the raiser before
        self.lead: int | None = None
        self.preflop_raiser: int | None = None
        self.shoved = self.checked_through = False
        self.called: set[int] = set()  # or checked
        self.raised: set[int] = set()

    def tell(self, script: Script) -> Iterator[Move[float]]:
        """Each move is given just before it is played."""
        blind = float(script.table.big_blind)
        for exact in script.moves:
            if exact.street != self.betting.street:
                self.deal(exact.street)
            yield (move := _in_blinds(exact, blind))
            self.play(move)

    def copy(self) -> "Story":
        story = copy(self)
        story.betting = self.betting.copy()
        story.called, story.raised = set(self.called), set(self.raised)
        return story

    def after(self, seat: int, deed: Deed, bet: float) -> "Story":
        """The story as it would be, if a seat had made its bet on this street so much."""
        story, before = self.copy(), self.betting.bets[seat]
        added = min(max(bet - before, 0.0), self.betting.behind[seat])
        story.play(Move(self.betting.street, seat, deed, added, before + added))
        return story

    def deal(self, street: int) -> None:
        if not (last := self.betting.street):
            self.preflop_raises, self.preflop_raiser = self.raises, self.raiser
        self.checked_through = bool(last) and not self.raises
        self.streets_bet += bool(last and self.raises)
        self.lead = self.lead if self.raiser is None else self.raiser
        self.raises, self.callers, self.raiser, self.faced = 0, 0, None, 0.0
        self.called, self.raised = set(), set()
        self.betting.deal(street)

    def step(self, at: int, seat: int, action: int, added: float) -> Step:
        (call, pot), street = self.betting.price(seat), self.betting.street
        price = round(50 * call / pot) / 50 if call else 0.0
        size = 0.0
        if action == RAISE and pot and (street or self._commits(seat, added)):
            rise = self._rise(seat, call, added)
            size = max(round(rise / pot, 1 + bool(street)), 0.1) if rise else 0.0
        if street:
            return Step(at, seat, self._postflop(seat, call, pot, price), action, size)
        all_in = self.raiser is not None and (self.shoved or self._is_much_of_stack(seat, call))
        now = Preflop(
            self.from_end[seat],
            self.raises,
            0 if self.raiser is None else self.from_end[self.raiser],
            self.callers,
            seat in self.called,
            seat in self.raised,
            price,
            all_in and call > 0,
            self.seats == 2,
            seat == self.reraised and not self.callers,
        )
        depth = round(self.betting.effective_stack(seat)) if size else 0
        return Step(at, seat, now, action, size, self.raiser if all_in else None, depth)

    def play(self, move: Move[float]) -> None:
        seat, added, action = move.seat, move.added, _ACTIONS.get(move.deed)
        if action == RAISE:
            call, pot = self.betting.price(seat)
            self.faced = self._rise(seat, call, added) / pot if pot else 1.0
            self.shoved |= move.bet >= LEAST_SHOVE and self._commits(seat, added)
            self.reraised, self.raiser = self.raiser, seat
            self.raises, self.callers = self.raises + 1, 0
            self.raised.add(seat)
        elif action == CALL:
            self.callers += added > 0
            self.called.add(seat)
        self.betting.play(move)
        if action is None:  # an ante shortens a stack
            self.shortest = min(self.shortest, self.betting.behind[seat] + move.bet)

    def _rise(self, seat: int, call: float, added: float) -> float:
        most = self.betting.effective_stack(seat) - self.betting.bets[seat]
        return max(min(added, most) - call, 0)

    def _commits(self, seat: int, added: float) -> bool:
        return self._is_much_of_stack(seat, self.betting.bets[seat] + added)

    def _is_much_of_stack(self, seat: int, amount: float) -> bool:
        is_much = amount > _COMMITS * self.shortest
        return is_much and amount > _COMMITS * self.betting.effective_stack(seat)

    def _postflop(self, seat: int, call: float, pot: float, price: float) -> Postflop:
        betting, lead = self.betting, self.lead
        left = betting.effective_stack(seat) - betting.bets[seat] - call
        turn = (seat - betting.first) % self.seats
        return Postflop(
            betting.street,
            self.raises,
            price,
            round(self.faced, 2),
            self.callers,
            len(betting.live) - 1,
            sum([(other - betting.first) % self.seats > turn for other in betting.live]),
            round(max(left, 0) / pot, 1) if pot else 0.0,
            seat in self.called,
            seat in self.raised,
            lead == seat,
            lead in betting.live and lead != seat and lead not in self.called | self.raised,
            self.checked_through,
            self.streets_bet,
            self.preflop_raises,
            self.preflop_raiser == seat,
        )
