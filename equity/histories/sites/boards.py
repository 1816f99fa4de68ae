"""A hand's second and third boards. They move no money, so a fault loses the board alone."""

from contextlib import suppress

from equity.histories.record import BOARD_SIZES, Record, UnreadableError
from equity.histories.sites.text import cards
from evaluator.games import GAMES


def deal_again(hand: Record, run: int, size: int, text: str) -> None:
    """Bring board number `run` to `size` cards, of which the text holds the last or all."""
    hand.boards = max(hand.boards, run)
    later = hand.later_boards
    # What comes before a board's first line is shared with the first board.
    so_far = later[run - 2] if run - 2 < len(later) else hand.board
    later += [[] for _ in range(run - 1 - len(later))]
    with suppress(UnreadableError):
        printed = cards(text.replace("[", ",").replace("]", ""))
        start = size - len(printed)
        board = so_far[:start] + printed
        if start in BOARD_SIZES and len(set(board)) == size > len(later[run - 2]):
            if set(board[:3]) == set(hand.board[:3]):  # GGPoker may print a flop in another order
                board[:3] = hand.board[:3]
            later[run - 2] = board


def drop_impossible_boards(hand: Record) -> None:
    """A later board's own cards are in the deck, and in no hand and on no other board."""
    seen = set(hand.board).union(*hand.cards.values())
    game, possible = GAMES[hand.game], []
    for board in hand.later_boards:
        shared = max(size for size in game.board_sizes if board[:size] == hand.board[:size])
        own = board[shared:]
        if own and seen.isdisjoint(own) and game.deck >> min(own) & 1:
            possible.append(board)
            seen.update(own)
    hand.later_boards = possible
