"""What the sites' readers do alike to a record, once each has made out its own words."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import partial

from equity.errors import quote
from equity.histories.ledger import check_seats
from equity.histories.record import BOARD_SIZES, ZERO, Action, Record, UnreadableError, Verb
from equity.histories.sites.boards import deal_again
from equity.histories.sites.text import cards, hold, money

new_action: Callable[..., Action] = partial(tuple.__new__, Action)  # quicker than calling Action


class HandReader:
    def __init__(self, hand: Record) -> None:
        self.hand = hand
        self.collected = hand.collected = {}
        self.street = 0

    def take_seats(
        self, pattern: re.Pattern[str], lines: list[str], amount: Callable[[str], Decimal] = money
    ) -> list[re.Match[str]]:
        """Read lines for as long as they match. The pattern has a `name` and a `stack`."""
        seats, stacks = [], self.hand.stacks
        for seat in map(pattern.fullmatch, lines):
            if not seat:
                break
            if (name := seat["name"]) in stacks:
                raise UnreadableError(f"{quote(name)} has two seats")
            stacks[name] = amount(seat["stack"])
            seats.append(seat)
        check_seats(len(seats))
        return seats

    def act(self, name: str, verb: Verb, amount: Decimal = ZERO) -> None:
        """Play that goes on after a second board is dealt is played on both."""
        self.hand.actions.append(new_action((self.street, name, verb, amount)))
        self.hand.double_board |= self.hand.boards > 1

    def show(self, name: str, text: str) -> None:
        hold(self.hand, name, cards(text))

    def lay(self, board: list[int], where: str, street: int | None = None) -> None:
        """Go on to the next street, with its whole board. `street` is the one that is printed."""
        self.street += 1
        in_turn = street in (None, self.street) and len(board) == self.street + 2
        if not in_turn or board[: len(self.hand.board)] != self.hand.board:
            raise UnreadableError(f"the streets are out of order at {quote(where)}")
        self.hand.board = board

    def lay_again(self, run: int, street: int, text: str) -> None:
        deal_again(self.hand, run, BOARD_SIZES[street], text)
