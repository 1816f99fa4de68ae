"""One player of a spot, from what the user gave: a known hand, part of one, or a range."""

from collections.abc import Callable
from typing import TypeAlias

from equity.errors import InputError, quote
from equity.ranges import Range, read_range, saved
from equity.ranges.given_ranges import suited_to
from equity.ranges.notation.formulas import narrows
from equity.spot.boards import plain_cards
from equity.spot.own_cards import PartHand, read_part_hand
from evaluator.cards import Cards, parse_cards, to_mask
from evaluator.games import Game, wrong_size

Player: TypeAlias = Range | Cards
Load: TypeAlias = Callable[[str], saved.SavedRange]


def read_player(
    seat: int, player: Player, board: list[int] | None, game: Game
) -> int | PartHand | Range:
    """A known hand is returned as its mask. `board` is None if the spot has two boards."""
    if (
        type(player) is str
        and len(player) == 2 * game.hole_cards
        and (plain := plain_cards(player))
    ):
        return plain[1]
    try:
        if (
            not game.has_board
            and isinstance(player, str)
            and (part := read_part_hand(player, game))
        ):
            return part
        if isinstance(player, (str, Range)):
            hands = (
                read_range_on(player, board, game)
                if isinstance(player, str)
                else suited_to(game, player)
            )
            if len(hands) > 1 or hands.warnings:
                return hands
            (player,) = hands.combos()
        cards = parse_cards(player)
        if not game.fewest_cards <= len(cards) <= game.hole_cards:
            raise wrong_size(player, len(cards), game)
        return to_mask(cards)
    except InputError as error:
        raise InputError(f"player {seat + 1}: {error}", f"players.{seat}") from None


def read_range_on(text: str, board: list[int] | None, game: Game, load: Load = saved.load) -> Range:
    """Read range text for a spot. `board` is None if the spot has two boards."""
    try:
        return read_range(text, game, None, board or (), load)
    except InputError as error:
        if board is None and narrows(text, game) and " needs " in str(error):
            raise InputError(
                f"with two boards, {quote(text)} must give the cards of the one that it narrows "
                "on, as in 'random then Kc7h2s top pair+'"
            ) from None
        raise
