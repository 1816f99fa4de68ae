"""How each game is dealt, street by street. A street is given by its number, from 0."""

from collections.abc import Iterable, Sequence
from functools import cache

from equity.histories.record import STREETS, Record
from evaluator.cards import CARDS, NAMES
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


def street_reached(hand: Record) -> int:
    """The last street that was dealt."""
    if hand.game in STUD_GAMES:
        most = max(map(len, hand.cards.values()), default=0)
        return max(most + len(hand.board) - FIRST_CARDS, 0)
    return board_sizes(hand.game).index(len(hand.board))


def boards_on(hand: Record, street: int) -> list[list[int]]:
    """The board as it stood on a street, or both boards in a hand that is played on two."""
    size = board_sizes(hand.game)[street]
    if hand.double_board and size:
        return [board[:size] for board in (hand.board, *hand.later_boards)]
    return [hand.board[:size]]


def cards_text(cards: Iterable[int]) -> str:
    """The cards as the calculator takes them, with `*` for each that is unseen."""
    return "".join([_NAMES[card] for card in cards])


def held_cards(text: str) -> list[int]:
    """The reverse of `cards_text`."""
    text = text.replace("*", "**")
    return [_CARDS[text[at : at + 2]] for at in range(0, len(text), 2)]


def seen_cards(cards: Iterable[int]) -> list[int]:
    return [card for card in cards if card != UNSEEN]


def dealt_by(held: Sequence[int], street: int) -> Sequence[int]:
    """A stud hand as it was on a street, or when it was folded."""
    return held[: FIRST_CARDS + street]


def face_up(held: Sequence[int], street: int) -> Sequence[int]:
    return dealt_by(held, min(street, len(STUD_STREETS) - 2))[HOLE:]
