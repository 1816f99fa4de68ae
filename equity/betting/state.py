"""The state of one hand's betting. It trusts its moves: a ledger or a tree has checked them."""

from collections.abc import Sequence
from copy import copy

from equity.betting.moves import AGGRESSIVE, FORCED, Move
from equity.betting.pots import Chips, Middle, Pot, side_pots
from equity.betting.turns import Turns, first_after_flop


class Betting(Middle[Chips]):
    """Seats are in the order of play, and the last `blinds` of them follow the button.

    `house` is in the pot from the start. `slack` is how far rounding may put an amount out.
    """

    __slots__ = ("bets", "first", "high", "left", "live", "pot", "slack", "street", "turns", "zero")

    def __init__(self, stacks: Sequence[Chips], blinds: int, house: Chips, slack: Chips) -> None:
        seats = len(stacks)
        self.zero: Chips = type(house)()
        self.behind, self.staked, self.dead = list(stacks), [self.zero] * seats, house
        self.pot: Chips = house
        self.slack: Chips = slack
        self.bets: list[Chips] = [self.zero] * seats  # on this street
        self.high: Chips = self.zero
        self.street, self.first = 0, first_after_flop(seats, blinds)
        self.live, self.turns = list(range(seats)), Turns(range(seats))
        # Who went without folding, as a leaver may: the street, and whether a call was all-in.
        self.left: dict[int, tuple[int, bool]] = {}

    def copy(self) -> "Betting[Chips]":
        other = copy(self)
        other.behind, other.staked, other.bets = self.behind[:], self.staked[:], self.bets[:]
        other.live, other.left, other.turns = self.live[:], dict(self.left), self.turns.copy()
        return other

    def play(self, move: Move[Chips]) -> None:
        if move.street != self.street:
            self.deal(move.street)
        seat, deed = move.seat, move.deed
        if deed == "fold":
            self.live.remove(seat)
            self.turns.take(seat, False, True)
            return
        if added := move.added:
            self.behind[seat] -= added
            self.pot += added
            if move.dead:
                self.dead += added
            else:
                self.staked[seat] += added
            self.bets[seat] = move.bet
            if move.bet > self.high:
                self.high = move.bet
        if (is_all_in := self.behind[seat] <= self.slack) or deed not in FORCED:
            self.turns.take(seat, deed in AGGRESSIVE, is_all_in)

    def deal(self, street: int) -> None:
        """Go on to a street, unless the betting is there already."""
        while self.street < street:
            self.close()
            self.street += 1
            self.turns.open(self.first)

    def close(self) -> tuple[int, Chips] | None:
        """End the street's betting. Returns any bet that nobody called, which is handed back."""
        if not (top := self.high):
            return None
        bets: list[Chips] = self.bets
        uncalled = None
        for seat in self.live.copy():
            if bets[seat] + self.slack < top and not self.is_all_in(seat):
                self.left[seat] = self.street, bets[seat] + self.behind[seat] <= top
                self.live.remove(seat)
                self.turns.take(seat, False, True)
        if top > (second := sorted(bets)[-2] if bets[1:] else self.zero):
            uncalled = seat, spare = bets.index(top), top - second
            self.staked[seat] -= spare
            self.behind[seat] += spare
            self.pot -= spare
        self.bets, self.high = [self.zero] * len(bets), self.zero
        return uncalled

    def is_all_in(self, seat: int) -> bool:
        return self.behind[seat] <= self.slack

    def may_raise(self, seat: int) -> bool:
        """Whether a seat has chips beyond a call, and an opponent who is not all-in."""
        has_chips = self.behind[seat] > self.high - self.bets[seat] + self.slack
        return has_chips and any(other != seat for other in self.turns.able)

    def price(self, seat: int) -> tuple[Chips, Chips]:
        """What a call adds, and the pot that it can win, itself included."""
        bet, behind = self.bets[seat], self.behind[seat]
        if self.high - bet <= behind:
            return self.high - bet, self.pot + self.high - bet
        return behind, self.pot + behind - self.beyond(self.limit(seat))

    def pot_up_to(self, seat: int, added: Chips) -> Chips:
        """What is in the middle, as far as a seat can win it by adding these chips."""
        return self.pot - self.beyond(self.staked[seat] + added)

    def effective_stack(self, seat: int) -> Chips:
        """What a seat had for this street, as far as another can match it."""
        others = [self.bets[other] + self.behind[other] for other in self.live if other != seat]
        return min(self.bets[seat] + self.behind[seat], max(others, default=self.zero))

    def final_pots(self, seats: Sequence[int]) -> tuple[Pot[Chips], ...]:
        """The main pot and then the side pots, for the seats that are left at the end."""
        most = max(self.staked)
        limits = {seat: self.staked[seat] if self.is_all_in(seat) else most for seat in seats}
        return side_pots(self.staked, self.dead, limits)
