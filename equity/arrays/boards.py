"""The boards and dead cards that a caller gives for an array."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.errors import InputError, quote
from equity.ranges.reading import read_board
from equity.spot.boards import read_cards
from evaluator.card_arrays import as_integers, refuse_first_bad
from evaluator.cards import NAMES, Cards, parse_cards
from evaluator.games import GAMES, Game, check_in_deck, find_game
from evaluator.masks import cards_of


class Boards(NamedTuple):
    cards: NDArray[Any]  # a row for each board, not yet checked
    are_many: bool  # if not, the results have no axis for the boards

    def masks(self, game: Game, live: int) -> NDArray[np.int64]:
        """Raises InputError for the first bad board."""
        masks = np.zeros(len(self.cards), np.int64)
        for column in self.cards.T:
            is_card = (column >= 0) & (column < 52)
            masks |= is_card.astype(np.int64) << column.astype(np.int64) % 52
        if (is_bad := np.bitwise_count(masks & live) != self.cards.shape[1]).any():
            row = int(is_bad.argmax())
            try:
                refuse_first_bad(self.cards[: row + 1], row, game)
            except InputError as error:
                raise InputError(f"board: {error}", "board") from None
            card = NAMES[int(masks[row] & ~live).bit_length() - 1]
            where = f"the board in row {row}" if self.are_many else "the board"
            raise InputError(f"{card} appears twice: on {where} and among the dead cards", "dead")
        return masks


def two_card_game(name: str) -> Game:
    game = find_game(name)
    if not game.two_card:
        games = ", ".join(other.name for other in GAMES.values() if other.two_card)
        raise InputError(f"{game.name} has too many hands to list: use one of {games}", "game")
    return game


def live_cards(dead: Cards, game: Game) -> int:
    cards, mask = read_cards("dead cards", dead)
    check_in_deck(cards, game, "dead")
    live, needed = game.deck ^ mask, game.cards_dealt(2)
    if live.bit_count() < needed:
        raise InputError(
            f"two hands and a board need {needed} cards, and only {live.bit_count()} are not dead",
            "dead",
        )
    return live


def read_boards(board: Any, game: Game) -> Boards:
    """One board in any form, or many: an array of card numbers, or a list of boards."""
    if len(getattr(board, "shape", ())) == 1:  # an array or a column, of cards or of boards
        board = list(board)
    if isinstance(board, list | tuple) and board and not _is_one_card(board[0]):
        cards = _listed(board)
    elif len(getattr(board, "shape", ())) > 1:
        cards = as_integers(board)
    else:
        return Boards(np.array([read_board("" if board is None else board, game)], np.uint8), False)
    if cards.ndim != 2 or cards.shape[1] not in game.board_sizes[1:]:
        message = f"boards must have the shape (n, 3), (n, 4) or (n, 5), not {cards.shape}"
        raise InputError(message, "board")
    return Boards(cards, True)


def _is_one_card(item: object) -> bool:
    """No board is written in fewer than six characters."""
    return len(item.strip()) < 6 if isinstance(item, str) else not hasattr(item, "__len__")


def _listed(boards: Any) -> NDArray[Any]:
    rows: list[list[int]] = []
    for board in boards:
        try:
            rows.append(parse_cards(board))
        except InputError as error:
            raise InputError(f"board: row {len(rows)}: {error}", "board") from None
        if len(rows[-1]) != len(rows[0]):
            raise InputError(
                f"boards must be of one street, but {quote(boards[0])} has {len(rows[0])} cards "
                f"and {quote(board)} has {len(rows[-1])}",
                "board",
            )
    return np.array(rows, np.uint8)


def highest_first(masks: NDArray[np.int64], size: int) -> NDArray[np.uint8]:
    """A row of cards for each mask."""
    return cards_of(masks, size).T[:, ::-1].astype(np.uint8, order="C")
