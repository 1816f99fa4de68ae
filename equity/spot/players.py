"""One player of a spot, from what the user gave: a known hand, part of one, or a range."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from equity.errors import InputError, quote
from equity.ranges import Range, read_range, saved
from equity.ranges.given_ranges import suited_to
from equity.ranges.given_weights import Weights, combo_weights
from equity.ranges.reading import NeedsBoard
from equity.ranges.rescaling import rescaled
from equity.spot.boards import plain_cards
from equity.spot.own_cards import PartHand, read_part_hand
from evaluator.cards import Cards, parse_cards, to_mask
from evaluator.games import Game, wrong_size

Player: TypeAlias = Range | Cards | Sequence[float] | Weights
Load: TypeAlias = Callable[[str], saved.SavedRange]


def read_player(
    seat: int, player: Player, board: list[int] | None, game: Game
) -> int | PartHand | Range | Weights:
    """A known hand is returned as its mask. `board` is None if the spot has two boards.

    Weights that are too far apart for a range stay as they are, until the other players are known.
    """
    try:
        if isinstance(player, str):
            if len(player) == 2 * game.hole_cards and (plain := plain_cards(player)):
                return plain[1]
            if not game.has_board and (part := read_part_hand(player, game)):
                return part
            hands = read_range_on(player, board, game)
        elif isinstance(player, Range):
            hands = suited_to(game, player)
        elif not _are_weights(player):
            return _known_hand(player, game)
        elif not game.two_card:
            raise InputError(f"a list of weights is for two-card games, not {game.name}")
        elif (scaled := rescaled(weights := combo_weights(player, game, True), game)) is None:
            return weights
        else:
            hands = suited_to(game, scaled)
        if len(hands) > 1 or hands.warnings:
            return hands
        return _known_hand(next(iter(hands.combos())), game)
    except InputError as error:
        raise InputError(f"player {seat + 1}: {error}", f"players.{seat}") from None


def _are_weights(player: object) -> bool:
    """No list of cards is longer than the deck."""
    size = len(player) if isinstance(player, list | tuple) else getattr(player, "size", 0)
    return size > 52


def _known_hand(given: Any, game: Game) -> int:
    cards = parse_cards(given)
    if not game.fewest_cards <= len(cards) <= game.hole_cards:
        raise wrong_size(given, len(cards), game)
    return to_mask(cards)


def read_range_on(text: str, board: list[int] | None, game: Game, load: Load = saved.load) -> Range:
    """Read range text for a spot. `board` is None if the spot has two boards."""
    try:
        return read_range(text, game, None, board or (), load)
    except NeedsBoard:
        if board is None:
            raise InputError(
                f"with two boards, {quote(text)} must give the cards of the one that it narrows "
                "on, as in 'random then Kc7h2s top pair+'"
            ) from None
        raise
