"""A spot: players, board and dead cards, checked once so that the engine can trust them."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from math import comb
from operator import add
from typing import Any, cast

from numpy import ndarray

from equity.errors import InputError, quote
from equity.ranges import OmahaRange, Range
from equity.ranges.combos import MASK_OF_NAME, NAME_OF_MASK
from equity.ranges.rescaling import fit_together
from equity.spot.boards import read_boards, read_cards
from equity.spot.own_cards import PartHand, count_draws
from equity.spot.players import Player, read_player
from evaluator.cards import BETWEEN_BOARDS, NAMES, Cards, format_cards, mask_text, to_mask
from evaluator.games import MAX_PLAYERS, Game, not_in_deck, too_many_players
from evaluator.masks import ways_to_deal


@dataclass(slots=True)
class Spot:
    game: Game
    players: list[int | Range]  # a known hand is its mask
    board: list[int]  # in stud, any community card
    dead: list[int]
    shown: int  # the board's mask
    live: int  # the mask of cards that are not on a board, dead or in a known hand
    ranged: list[int]  # the seats that hold a range
    to_come: int  # cards, on each board
    second_board: list[int] | None = None
    # In stud and draw games alone, for each seat: the cards that it gets from the deck, and how
    # many of those the user wrote as already dealt but unseen.
    draws: Sequence[int] = ()
    unseen: Sequence[int] = ()

    @property
    def has_one_board(self) -> bool:
        return self.second_board is None and not self.draws

    @property
    def after_flop(self) -> bool:
        return len(self.board) >= 3

    @property
    def boards(self) -> int:
        """The showdowns that share the pot."""
        return 1 if self.second_board is None else 2

    @property
    def parts(self) -> list[int]:
        """The sizes of the sets of cards to come: each board's, and then any seat's own."""
        return [*[self.to_come] * self.boards, *self.draws]

    @property
    def left(self) -> int:
        """The cards in the deck once the ranges are dealt."""
        return self.live.bit_count() - sum(map(self.cards_held, self.ranged))

    @property
    def runouts(self) -> int:
        """The ways to deal the cards to come, once the ranges are dealt."""
        if self.draws or self.second_board is not None:
            return ways_to_deal(self.left, self.parts)
        return comb(self.live.bit_count() - len(self.ranged) * self.game.hole_cards, self.to_come)

    @property
    def showing(self) -> int:
        """The mask of the live cards that some stud or draw range has in all of its hands."""
        ranges = (self.players[seat] for seat in self.ranged if self.draws)
        return sum(cast(OmahaRange, hands)._showing for hands in ranges)

    def cards_held(self, seat: int) -> int:
        """The number of cards in the seat's known hand, or in each hand of its range."""
        if not self.draws:
            return self.game.hole_cards
        return self.game.hole_cards - self.draws[seat] - self.to_come - len(self.board)

    def reading(self, seat: int) -> tuple[str | Range, str | None]:
        """A player's hand as text or else their range, and the ordering of any top-x% in it."""
        player = self.players[seat]
        if not isinstance(player, int):
            return player, player.ordering
        if self.unseen and self.unseen[seat]:
            return "*" * self.unseen[seat] + mask_text(player) if player else "random", None
        return NAME_OF_MASK.get(player) or mask_text(player), None

    def place(self) -> tuple[str, str]:
        """The board and the dead cards, in the standard spelling."""
        board = dead = ""
        for card in self.board:
            board += NAMES[card]
        if self.second_board is not None:
            board += BETWEEN_BOARDS + format_cards(self.second_board)
        for card in self.dead:
            dead += NAMES[card]
        return board, dead

    def warnings(self) -> list[str]:
        found = []
        for seat in self.ranged:
            hands: Any = self.players[seat]
            for warning in hands.warnings:
                found.append(f"player {seat + 1}: {warning}")
        return found


def read_spot(players: Iterable[Player], board: Cards, dead: Cards, game: Game) -> Spot:
    if type(players) is not list:
        is_one = isinstance(players, str | bytes | Set | Mapping | Range)
        if is_one or not isinstance(players, Iterable):
            raise InputError(
                f"players must be a list such as ['AhKh', 'QQ+'], not {quote(players)}"
            )
        players = list(players)
    most = game.most_players if game.is_stud else MAX_PLAYERS
    if not 2 <= len(players) <= most:
        hint = ": add 'random' for an opponent with any hand" * (len(players) == 1)
        raise InputError(f"a spot needs 2 to {most} players, not {len(players)}{hint}", "players")
    second = None
    if isinstance(board, str) and BETWEEN_BOARDS in board:
        board_cards, second = read_boards(board, game)
        shown, on_boards = to_mask(board_cards), to_mask(board_cards + second)
    else:
        board_cards, shown = read_cards("board", board)
        on_boards = shown
        if len(board_cards) not in game.board_sizes or shown & ~game.deck:
            read_boards(board, game)  # this raises, unless the board is stud's community card
    dead_cards, gone = ([], 0) if type(dead) is str and not dead else read_cards("dead cards", dead)
    read: list[Any] = []
    unseen: dict[int, int] = {}
    ranged, seen, added, deck = [], on_boards | gone, on_boards + gone, game.deck
    are_ranges = True
    for player in players:
        hand = MASK_OF_NAME.get(player) if game.two_card and type(player) is str else None
        held = hand or read_player(len(read), player, board_cards if second is None else None, game)
        if type(held) is not int:
            if type(held) is not PartHand:
                if type(held) is ndarray:
                    are_ranges = False
                ranged.append(len(read))
                read.append(held)
                continue
            held, unseen[len(read)] = held
        seen, added = seen | held, added + held
        read.append(held)
    if not are_ranges:
        fitted = fit_together([read[seat] for seat in ranged], deck & ~seen, game)
        for seat, hands in zip(ranged, fitted, strict=True):
            read[seat] = hands
    if added != seen or seen & ~deck:  # masks add up to their union only if none overlap
        raise _misplaced([*read, on_boards, gone], game)
    to_come, left = game.board_sizes[-1] - len(board_cards), deck.bit_count() - len(dead_cards)
    spot = Spot(game, read, board_cards, dead_cards, shown, deck ^ seen, ranged, to_come, second)
    if not game.has_board:
        _finish_own_cards(spot, [unseen.get(seat, 0) for seat in range(len(read))], left)
    elif second is not None or game.cards_dealt(len(read)) > left:
        _check_deck_lasts(spot, left)
    return spot


def _check_deck_lasts(spot: Spot, left: int) -> None:
    seats = len(spot.players)
    needed = seats * spot.game.hole_cards + spot.boards * spot.game.board_cards
    if needed > left:
        boards = "a board" if spot.boards == 1 else "two boards"
        raise too_many_players(f"{seats} players and {boards}", needed, left, spot.game)


def _finish_own_cards(spot: Spot, unseen: list[int], left: int) -> None:
    """Check a spot of stud or a draw game, and say which cards are to come."""
    sure, dealt = [], []  # each seat's cards that are certain, and how many it has in all
    for player, more in zip(spot.players, unseen, strict=True):
        if isinstance(player, int):
            sure.append(player)
            dealt.append(player.bit_count() + more)
        else:
            sure.append(cast(OmahaRange, player)._showing)
            dealt.append(cast(OmahaRange, player)._cards)
    if spot.ranged:
        sure += spot.shown, to_mask(spot.dead)
        if sum(sure).bit_count() != sum(map(int.bit_count, sure)):
            raise _misplaced(sure, spot.game)
    draws, spot.to_come = count_draws(spot.game, dealt, left, spot.board)
    spot.draws, spot.unseen = list(map(add, draws, unseen)), unseen


def _misplaced(places: Sequence[int | Range], game: Game) -> InputError:
    """The refusal of a card that is in two places, or not in the deck.

    `places` are the players, and then the masks of the board and of the dead cards.
    """
    live = game.deck
    for cards in (cards for cards in places if isinstance(cards, int)):
        if cards & ~live:
            break
        live ^= cards
    card = (cards & ~live).bit_length() - 1
    names = {f"players.{seat}": f"in player {seat + 1}'s hand" for seat in range(len(places) - 2)}
    names |= {"board": "on the board", "dead": "among the dead cards"}
    fields = [
        field
        for field, cards in zip(names, places, strict=True)
        if isinstance(cards, int) and cards >> card & 1
    ]
    if not game.deck >> card & 1:
        return not_in_deck(NAMES[card], game, fields[0])
    first, second = fields[:2]
    return InputError(f"{NAMES[card]} appears twice: {names[first]} and {names[second]}", second)
