"""A spot: players, board and dead cards, checked once so that the engine can trust them."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from typing import TypeAlias

from equity.errors import InputError, quote
from equity.ranges import Range, read_range
from evaluator.cards import CARDS, NAMES, Cards, mask_text, parse_cards, to_mask
from evaluator.games import Game, find_game, not_in_deck, wrong_board, wrong_size

Player: TypeAlias = Range | Cards

MAX_PLAYERS = 10


@dataclass(slots=True)
class Spot:
    game: Game
    players: list[int | Range]  # a known hand is its mask
    board: list[int]
    dead: list[int]
    live: int  # the mask of cards that are not on the board, dead or in a known hand

    @property
    def to_come(self) -> int:
        return self.game.to_come(len(self.board))

    def reading(self, seat: int) -> tuple[str | Range, str | None]:
        """A player's hand as text or else their range, and the ordering of any top-x% in it."""
        player = self.players[seat]
        return (mask_text(player), None) if isinstance(player, int) else (player, player.ordering)

    def place(self) -> tuple[str, str]:
        """The board and the dead cards, in the standard spelling."""
        return "".join([NAMES[c] for c in self.board]), "".join([NAMES[c] for c in self.dead])

    def warnings(self) -> list[str]:
        return [
            f"player {number}: {warning}"
            for number, player in enumerate(self.players, 1)
            if not isinstance(player, int)
            for warning in player.warnings
        ]


def read_spot(players: Iterable[Player], board: Cards, dead: Cards, game: Game) -> Spot:
    if type(players) is not list:
        if isinstance(players, str | bytes | Set | Mapping) or not isinstance(players, Iterable):
            raise InputError(
                f"players must be a list such as ['AhKh', 'QQ+'], not {quote(players)}"
            )
        players = list(players)
    if not 2 <= len(players) <= MAX_PLAYERS:
        raise InputError(f"a spot needs 2 to {MAX_PLAYERS} players, not {len(players)}", "players")
    board_cards, dead_cards = _read_cards("board", board), _read_cards("dead cards", dead)
    if len(board_cards) not in game.board_sizes:
        raise wrong_board(board, len(board_cards), game)
    read = [_read_player(at, player, board_cards, game) for at, player in enumerate(players, 1)]

    live = deck = game.deck
    places = [*read, to_mask(board_cards), to_mask(dead_cards)]
    for cards in places:
        if type(cards) is int:
            if cards & ~live:
                raise _misplaced((cards & ~live).bit_length() - 1, places, game)
            live ^= cards
    needed, left = game.cards_dealt(len(read)), deck.bit_count() - len(dead_cards)
    if needed > left:
        raise InputError(
            f"too many players for the deck: {len(read)} players and a board need {needed} cards, "
            f"and it has {left}" + (" that are not dead" if dead_cards else ""),
            "players",
        )
    return Spot(game, read, board_cards, dead_cards, live)


def _read_cards(place: str, cards: Cards | None) -> list[int]:
    try:
        return [] if cards is None or (type(cards) is str and not cards) else parse_cards(cards)
    except InputError as error:
        raise InputError(f"{place}: {error}", place.split()[0]) from None


def _read_player(number: int, player: Player, board: list[int], game: Game) -> int | Range:
    if isinstance(player, str) and len(player) == 2 * game.hole_cards:
        hand = 0
        for at in range(0, len(player), 2):
            hand |= 1 << CARDS.get(player[at : at + 2], 52)
        if hand.bit_count() == game.hole_cards and not hand >> 52:
            return hand
    try:
        if isinstance(player, str | Range):
            hands = (
                read_range(player, game, board=board)
                if isinstance(player, str)
                else _suited_to(game, player)
            )
            if len(hands) > 1 or hands.warnings:
                return hands
            (player,) = hands.combos()
        cards = parse_cards(player)
        if len(cards) != game.hole_cards:
            raise wrong_size(player, len(cards), game)
        return to_mask(cards)
    except InputError as error:
        raise InputError(f"player {number}: {error}", f"players.{number - 1}") from None


def _suited_to(game: Game, hands: Range) -> Range:
    if not hands:
        raise InputError("the range is empty")
    made_for = find_game(hands.game)
    if (made_for.hole_cards, made_for.deck) != (game.hole_cards, game.deck):
        raise InputError(
            f"the range {quote(str(hands))} was read for {made_for.name}, not {game.name}: "
            f"parse it with game={game.name!r}"
        )
    return hands


def _misplaced(card: int, places: list[int | Range], game: Game) -> InputError:
    names = {f"players.{seat}": f"in player {seat + 1}'s hand" for seat in range(len(places) - 2)}
    names |= {"board": "on the board", "dead": "among the dead cards"}
    fields = [
        field
        for field, cards in zip(names, places, strict=True)
        if isinstance(cards, int) and cards >> card & 1
    ]
    if not game.deck >> card & 1:
        return InputError(str(not_in_deck(NAMES[card], game)), fields[0])
    first, second = fields[:2]
    return InputError(f"{NAMES[card]} appears twice: {names[first]} and {names[second]}", second)
