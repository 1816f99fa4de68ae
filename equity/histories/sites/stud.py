"""Stud hands, whose cards are kept in the order dealt, and PokerStars' way of printing them."""

import re

from equity.errors import quote
from equity.histories.deal import FIRST_CARDS, HOLE, STUD_STREETS, UNSEEN, cards_text
from equity.histories.record import Action, UnreadableError, Verb
from equity.histories.sites.starslike import ALL_IN, AMOUNT, Reader
from equity.histories.sites.text import Names, cards, money, unreadable

_SEVENTH = len(STUD_STREETS) - 1
_STREETS = {"3": 0, "4": 1, "5": 2, "6": 3, None: _SEVENTH}
_STREET = re.compile(r"\*\*\* (?:(3rd|[456]th) STREET \*\*\*|RIVER \*\*\*(?: \[(\w\w)\])?)", re.I)
_DEALT = re.compile(r"(?:([^][]+)\] \[)?([^][]+)\]")
_BRING_IN = re.compile(rf"brings in for ({AMOUNT})({ALL_IN})")
_LOST_CARD = "of"  # a slip of PokerStars', in place of the last card


def reveal(player: str, held: list[int], shown: list[int]) -> None:
    """Put the cards that a player shows in the places of those that were unseen."""
    if HOLE < len(shown) <= len(held) and _agree(held, shown):
        held[: len(shown)] = list(map(min, held, shown))
        return
    new = [card for card in shown if card != UNSEEN and card not in held]
    places = [at for at, card in enumerate(held) if card == UNSEEN]
    # Out of their order, the last card cannot be told from the first two.
    is_mixed = len(places) > 1 and places[-1] >= HOLE
    if len(new) > len(places) - is_mixed:
        raise UnreadableError(
            f"{quote(player)} shows {cards_text(shown)}, which does not follow the deal, "
            f"{cards_text(held) or 'no cards'}"
        )
    for at, card in zip(places[len(places) - len(new) :], new, strict=True):
        held[at] = card


def _agree(held: list[int], shown: list[int]) -> bool:
    return all(UNSEEN in two or two[0] == two[1] for two in zip(held, shown, strict=False))


class StudReader(Reader):
    short_bring_in = False

    def own_line(self, player: str, text: str) -> bool:
        if not (found := _BRING_IN.fullmatch(text)):
            return super().own_line(player, text)
        if self.hand.bring_in or self.street:
            raise UnreadableError(f"{quote(player)} brings in after the betting has begun")
        self.hand.bring_in, self.short_bring_in = money(found[1]), bool(found[2])
        self.hand.actions.append(Action(0, player, Verb.POST, self.hand.bring_in))
        return True

    def finish(self, total: str) -> None:
        super().finish(total)
        if self.short_bring_in:  # whoever calls it still pays a whole one
            bets = (one for one in self.hand.actions if not one.street and one.verb > Verb.CHECK)
            if (first := next(bets, None)) and first.verb is Verb.ADD:
                self.hand.bring_in = max(self.hand.bring_in, first.amount)

    def _dealer(self, line: str) -> bool:
        if found := _STREET.fullmatch(line):
            self._start(_STREETS[found[1] and found[1][0]], found[2], line)
        elif line.startswith("Dealt to "):
            self._deal_to(line)
        elif line.startswith("***"):
            raise unreadable(line)
        else:
            return super()._dealer(line)
        return True

    def _start(self, street: int, community: str | None, line: str) -> None:
        hand = self.hand
        if street != self.street + bool(hand.cards):
            raise UnreadableError(f"the streets are out of order at {quote(line)}")
        self.street = street
        if community:
            hand.board = cards(community)
        elif street == _SEVENTH:  # no line tells of the others' last cards
            folded = {action.player for action in hand.actions if action.verb is Verb.FOLD}
            for name, held in hand.cards.items():
                if name not in folded and len(held) == FIRST_CARDS + street - 1:
                    held.append(UNSEEN)

    def _deal_to(self, line: str) -> None:
        """The line has the player's earlier cards too, but an opponent's only if face up."""
        name, rest = Names(self.hand.stacks, after=" [").split(line.removeprefix("Dealt to "))
        if name is None or not (found := _DEALT.fullmatch(rest)):
            raise unreadable(line)
        is_lost = self.street == _SEVENTH and found[2] == _LOST_CARD
        dealt = cards(found[1] or "") + ([UNSEEN] if is_lost else cards(found[2]))
        size, held = FIRST_CARDS + self.street, self.hand.cards.get(name, [])
        if len(dealt) < size:
            dealt = [UNSEEN] * HOLE + dealt
        elif not self.street:
            self.dealt.add(name)
        if len(dealt) != size or (self.street and len(held) < size - 1) or not _agree(held, dealt):
            raise UnreadableError(f"the cards do not follow from the last: {quote(line)}")
        self.hand.cards[name] = [*map(min, held, dealt), *dealt[len(held) :]]

    def show(self, name: str, text: str) -> None:
        reveal(name, self.hand.cards.get(name, []), cards(text))
