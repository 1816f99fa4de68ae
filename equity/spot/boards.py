"""A spot's board, or its two boards, from what the user wrote."""

from equity.errors import InputError, quote
from evaluator.cards import BETWEEN_BOARDS, CARDS, NAMES, RANKS, SUITS, Cards, parse_cards, to_mask
from evaluator.games import Game, check_in_deck, wrong_board

_BY_RANK_AND_SUIT = {
    rank: {suit: (CARDS[rank + suit], 1 << CARDS[rank + suit]) for suit in SUITS} for rank in RANKS
}


def read_boards(board: Cards | None, game: Game) -> list[list[int]]:
    """The cards of each board. In stud, a board of one card is the community card."""
    if not (isinstance(board, str) and BETWEEN_BOARDS in board):
        cards = read_cards("board", board)[0]
        _check_size(board, len(cards), game)
        check_in_deck(cards, game, "board")
        return [cards]
    if not game.has_board:
        raise wrong_board(board, 0, game)
    if len(texts := board.split(BETWEEN_BOARDS)) > 2:
        raise InputError(f"a pot has one board or two, not {len(texts)}: {quote(board)}", "board")
    (first, shown), (second, also_shown) = (read_cards("board", text) for text in texts)
    if len(first) != len(second):
        raise InputError(
            f"the two boards must have the same length, but they have {len(first)} and "
            f"{len(second)} cards: {quote(board)}",
            "board",
        )
    if len(first) not in game.board_sizes:
        raise wrong_board(texts[0], len(first), game)
    if both := shown & also_shown:
        raise InputError(f"{NAMES[both.bit_length() - 1]} is on both boards", "board")
    check_in_deck(first + second, game, "board")
    return [first, second]


def _check_size(board: Cards | None, size: int, game: Game) -> None:
    if size in game.board_sizes or (size == 1 and game.is_stud):
        return
    fault = wrong_board(board, size, game)
    if size % 2 == 0 and size // 2 in game.board_sizes and size > game.board_cards:
        raise InputError(f"{fault}. Write {BETWEEN_BOARDS} between two boards", "board")
    raise fault


def read_cards(place: str, cards: Cards | None) -> tuple[list[int], int]:
    """The cards and their mask."""
    if type(cards) is str and (plain := plain_cards(cards)):
        return plain
    try:
        found = [] if cards is None else parse_cards(cards)
    except InputError as error:
        raise InputError(f"{place}: {error}", place.split()[0]) from None
    return found, to_mask(found)


def plain_cards(text: str) -> tuple[list[int], int] | None:
    """A short cut for different cards in the standard spelling."""
    cards, mask, letters = [], 0, iter(text)
    try:
        for rank in letters:  # slicing out each card takes three times as long
            card, bit = _BY_RANK_AND_SUIT[rank][next(letters)]
            cards.append(card)
            mask |= bit
    except (KeyError, StopIteration):
        return None
    return (cards, mask) if mask.bit_count() == len(cards) else None
