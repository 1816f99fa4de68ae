"""How each game is dealt, street by street. A street is given by its number, from 0."""

from collections.abc import Iterable, Sized
from functools import cache

from equity.betting.moves import Value
from equity.histories.record import STREETS
from evaluator.cards import BETWEEN_BOARDS, CARDS, NAMES
from evaluator.games import GAMES

STUD_STREETS = ("third", "fourth", "fifth", "sixth", "seventh")
STUD_GAMES = frozenset(name for name, game in GAMES.items() if game.is_stud)
UNSEEN = len(NAMES)  # a stud card that was dealt and never shown. It is above every card
HOLE, FIRST_CARDS = 2, 3  # in stud: the cards that come face down, and all those of third street

_NAMES = (*NAMES, "*")
_CARDS = CARDS | {"**": UNSEEN}
_COMMUNITY_CARD = (0, 0, 0, 0, 1)


@cache
def street_names(game: str) -> tuple[str, ...]:
    return STUD_STREETS if game in STUD_GAMES else STREETS


def on_street(game: str, street: int) -> str:
    name = street_names(game)[street]
    if game in STUD_GAMES:
        return f"on {name} street"
    return f"on the {name}" if street else "before the flop"


@cache
def board_sizes(game: str) -> tuple[int, ...]:
    """The board's size on each street. Stud has a community card only if the deck runs out."""
    return _COMMUNITY_CARD if game in STUD_GAMES else GAMES[game].board_sizes[-len(STREETS) :]


@cache
def last_street(game: str) -> int:
    return len(street_names(game)) - 1


def street_reached(game: str, board: Sized, hands: Iterable[Sized]) -> int:
    """The last street that was dealt."""
    if game in STUD_GAMES:
        return max(max(map(len, hands), default=0) + len(board) - FIRST_CARDS, 0)
    return board_sizes(game).index(len(board))


def cards_text(cards: Iterable[int]) -> str:
    """The cards as the calculator takes them, with `*` for each that is unseen."""
    return "".join([_NAMES[card] for card in cards])


def held_cards(text: str) -> list[int]:
    """The reverse of `cards_text`."""
    text = text.replace("*", "**")
    return [_CARDS[text[at : at + 2]] for at in range(0, len(text), 2)]


def seen_cards(cards: Iterable[int]) -> list[int]:
    return [card for card in cards if card != UNSEEN]


class Deal(Value, frozen=True):
    """The cards of one hand, a byte to a card."""

    game: str
    cards: tuple[bytes, ...]  # by seat. In stud, every card in the order dealt, seen or not
    shown: tuple[int, ...]  # the seats that have any, in the order that the file gives them
    boards: tuple[bytes, ...]  # the first, even if it is empty, and any others that are printed
    runs: int = 1  # how many boards were dealt, even in part
    double_board: bool = False  # it was played on two at once, as in a bomb pot

    @property
    def is_stud(self) -> bool:
        return self.game in STUD_GAMES

    @property
    def reached(self) -> int:
        return street_reached(self.game, self.boards[0], self.cards)

    def boards_on(self, street: int) -> list[bytes]:
        """The board as it stood on a street, or both boards in a hand that is played on two.

        Before the flop there is one even so, since two would have the equities of one.
        """
        size = board_sizes(self.game)[street]
        return [board[:size] for board in self.boards[: 2 if self.double_board and size else 1]]

    def board_text(self, street: int) -> str:
        """As the calculator takes it."""
        return BETWEEN_BOARDS.join(map(cards_text, self.boards_on(street)))

    def held(self, seat: int, street: int) -> bytes:
        """A hand as it was on a street, or when it was folded."""
        return self.cards[seat][: FIRST_CARDS + street] if self.is_stud else self.cards[seat]

    def face_up(self, seat: int, street: int) -> bytes:
        return self.held(seat, min(street, len(STUD_STREETS) - 2))[HOLE:]

    def is_known(self, seat: int, street: int) -> bool:
        if self.game in STUD_GAMES:
            return bool(self.cards[seat]) and UNSEEN not in self.held(seat, street)
        return len(self.cards[seat]) == GAMES[self.game].hole_cards

    def all_known(self, seats: Iterable[int], street: int) -> bool:
        return all(self.is_known(seat, street) for seat in seats)
