"""A table that moves one chip at a time: slow, obvious, and sharing no code with the product."""

from collections import Counter
from copy import copy


class Table:
    """Seats count from the first to act before the flop, and the last two post the blinds."""

    def __init__(self, stacks, house):
        self.seats = range(len(stacks))
        self.behind, self.live = list(stacks), list(self.seats)
        self.bets, self.staked = [0] * len(stacks), [0] * len(stacks)
        self.dead = house
        self.acted, self.next = set(), 0

    def put(self, seat, count, bet=True, dead=False):
        """As many as the seat has. Returns how many that was."""
        count = min(count, self.behind[seat])
        for _ in range(count):
            self.behind[seat] -= 1
            self.bets[seat] += bet
            self.dead += dead
            self.staked[seat] += not dead
        return count

    def copy(self):
        twin = copy(self)
        twin.behind, twin.bets, twin.staked = self.behind[:], self.bets[:], self.staked[:]
        return twin

    def able(self):
        return [seat for seat in self.live if self.behind[seat]]

    def due(self):
        clockwise = [(self.next + step) % len(self.seats) for step in self.seats]
        return [seat for seat in clockwise if seat in self.able() and seat not in self.acted]

    def owed(self, seat):
        return min(max(self.bets) - self.bets[seat], self.behind[seat])

    def act(self, seat, count):
        """Put in chips, or fold for None."""
        if count is None:
            self.live.remove(seat)
        elif count > self.owed(seat):
            self.acted.clear()
        self.put(seat, count or 0)
        self.acted.add(seat)
        self.next = seat + 1

    def end_street(self):
        """Returns whose chips nobody matched, once for each."""
        back = []
        while self.bets.count(max(self.bets)) == 1:
            back.append(seat := self.bets.index(max(self.bets)))
            self.staked[seat] -= 1
            self.bets[seat] -= 1
            self.behind[seat] += 1
        button = 0 if len(self.seats) == 2 else len(self.seats) - 3
        self.bets, self.acted, self.next = [0] * len(self.seats), set(), button + 1
        return back

    def pots(self, seats, most=float("inf")):
        """A seat can win the dead chips, and another's nth if it has put in an nth of its own."""
        found = Counter({tuple(seats): self.dead})
        for number in sorted(n for stake in self.staked for n in range(1, min(stake, most) + 1)):
            found[tuple(seat for seat in seats if self.staked[seat] >= number)] += 1
        return [(count, winners) for winners, count in found.items() if count]
