"""The chips that each action put in, kept for the hands whose analysis needs the whole table."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from equity.histories.betting import Betting, Pot, side_pots
from equity.histories.record import ZERO, shared

SHORT_STACK = 16  # big blinds, before the antes: up to here a first raise is taken to be a shove


class Middle(NamedTuple):
    """The table at one moment. Each account has every player, in the order of play."""

    stacks: dict[str, Decimal]  # before the hand
    staked: dict[str, Decimal]
    dead: dict[str, Decimal]

    def behind(self, name: str) -> Decimal:
        return max(self.stacks[name] - self.staked[name] - self.dead[name], ZERO)

    def raised(self, names: Iterable[str], level: Decimal) -> "Middle":
        """The table once these players have made their stakes up to a level, or gone all-in."""
        more = {
            name: min(max(level - self.staked[name], ZERO), self.behind(name)) for name in names
        }
        stakes = {name: stake + more.get(name, ZERO) for name, stake in self.staked.items()}
        return self._replace(staked=stakes)

    def pots(self, players: Iterable[str]) -> list[Pot]:
        """The pots if these players go to a showdown. An uncalled bet is a pot of its own."""
        dead = sum(self.dead.values(), ZERO)
        return side_pots(self.staked, dead, {name: self.staked[name] for name in players})


class Wagers(NamedTuple):
    seats: bytes  # for each action
    added: tuple[Decimal, ...]
    dead: tuple[int, ...]  # the places of those that count towards no side pot

    def before(self, at: int | None, stacks: dict[str, Decimal]) -> Middle:
        """The table before the action at one place, or for None after the last."""
        names, nothing = list(stacks), dict.fromkeys(stacks, ZERO)
        middle = Middle(stacks, nothing, nothing.copy())
        for place, (seat, added) in enumerate(zip(self.seats[:at], self.added, strict=False)):
            (middle.dead if place in self.dead else middle.staked)[names[seat]] += added
        return middle


def keep_wagers(betting: Betting, order: list[str]) -> Wagers | None:
    """They are kept only in a tournament or where a stack is short, and with no house money."""
    hand = betting.hand
    if hand.house or not (
        hand.tournament or min(hand.stacks.values()) <= SHORT_STACK * hand.big_blind
    ):
        return None
    seats = bytes([order.index(move.player) for move in betting.moves])
    return Wagers(seats, tuple([shared(move.added) for move in betting.moves]), betting.dead_moves)
