"""What is special to a spot in stud or a draw game: hands that are not yet whole."""

import re
from typing import NamedTuple

from equity.errors import InputError, quote
from equity.spot.boards import plain_cards
from evaluator.cards import TYPED_CARD, format_cards, parse_cards, plain_suits, to_mask
from evaluator.games import Game, too_many_players, wrong_size

_UNSEEN = re.compile("[*xX]")
_CARD = f"(?:{TYPED_CARD}|[*x])"
_CARDS_AND_UNSEEN = re.compile(rf"(?:{_CARD}| )++", re.I | re.A)
# As in `(AsAd)7c4h` and `As Ad | 7c 4h 2d 9s | Kc`.
_HOLE_CARDS_MARKED = re.compile(
    rf"[(\[]?({_CARD} ?{_CARD}) ?[])|/] ?((?:{_CARD} ?){{1,4}})(?:[(\[|/] ?({_CARD})[])]?)?",
    re.I | re.A,
)


class PartHand(NamedTuple):
    known: int  # a mask
    unseen: int  # cards that are dealt, and could be any


def read_part_hand(text: str, game: Game) -> PartHand | None:
    """`**Kh9c`, or `random`. None if the text is something else, such as a pattern."""
    if game.is_stud and (marked := _HOLE_CARDS_MARKED.fullmatch(plain_suits(text).strip())):
        text = "".join(marked.groups(""))
    if plain := plain_cards(text):
        hand = PartHand(plain[1], 0)
    elif text.strip().lower() in ("random", "*"):
        return PartHand(0, game.fewest_cards if game.is_stud else game.hole_cards)
    elif _CARDS_AND_UNSEEN.fullmatch(typed := plain_suits(text)):
        cards, unseen = _UNSEEN.subn(" ", typed)
        hand = PartHand(to_mask(parse_cards(cards.strip())), unseen)
    else:
        return None
    size = hand.known.bit_count() + hand.unseen
    if size > game.hole_cards:
        raise wrong_size(text, size, game)
    return hand if size >= game.fewest_cards else None


def count_draws(game: Game, dealt: list[int], left: int, board: list[int]) -> tuple[list[int], int]:
    """How many cards each player is yet to be dealt, and how many they are all to share.

    Each has been `dealt` so many, out of the `left` that are not dead. A `board` is the community
    card.
    """
    needed, shared = len(dealt) * game.hole_cards, 0
    if board and set(dealt) != {game.hole_cards - 1}:
        raise InputError(
            f"{game.name} has no board, but got {quote(format_cards(board))}: one card there is a "
            "community card, in place of every player's seventh, so each hand must have six",
            "board",
        )
    if board or (game.is_stud and needed > left and max(dealt) < game.hole_cards):
        needed, shared = needed - len(dealt) + 1, 1
    if needed > left:
        raise too_many_players(f"{len(dealt)} players", needed, left, game)
    return [game.hole_cards - shared - cards for cards in dealt], shared - bool(board)
