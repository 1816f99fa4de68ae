"""A spot: players, board and dead cards, checked once so that the engine can trust them."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from math import comb
from typing import TypeAlias, cast

from equity.errors import InputError, quote
from equity.ranges import Range, read_range
from equity.ranges.combos import MASK_OF_NAME, NAME_OF_MASK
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
    shown: int  # the board's mask
    live: int  # the mask of cards that are not on the board, dead or in a known hand
    ranged: list[int]  # the seats that hold a range

    @property
    def to_come(self) -> int:
        return self.game.to_come(len(self.board))

    @property
    def runouts(self) -> int:
        """The ways to finish the board, once the hands are dealt."""
        return comb(self.live.bit_count() - len(self.ranged) * self.game.hole_cards, self.to_come)

    def reading(self, seat: int) -> tuple[str | Range, str | None]:
        """A player's hand as text or else their range, and the ordering of any top-x% in it."""
        player = self.players[seat]
        if isinstance(player, int):
            return NAME_OF_MASK.get(player) or mask_text(player), None
        return player, player.ordering

    def place(self) -> tuple[str, str]:
        """The board and the dead cards, in the standard spelling."""
        board = dead = ""
        for card in self.board:
            board += NAMES[card]
        for card in self.dead:
            dead += NAMES[card]
        return board, dead

    def warnings(self) -> list[str]:
        found = []
        for seat in self.ranged:
            for warning in cast(Range, self.players[seat]).warnings:
                found.append(f"player {seat + 1}: {warning}")
        return found


def read_spot(players: Iterable[Player], board: Cards, dead: Cards, game: Game) -> Spot:
    if type(players) is not list:
        if isinstance(players, str | bytes | Set | Mapping) or not isinstance(players, Iterable):
            raise InputError(
                f"players must be a list such as ['AhKh', 'QQ+'], not {quote(players)}"
            )
        players = list(players)
    if not 2 <= len(players) <= MAX_PLAYERS:
        raise InputError(f"a spot needs 2 to {MAX_PLAYERS} players, not {len(players)}", "players")
    board_cards, shown = read_cards("board", board)
    dead_cards, gone = read_cards("dead cards", dead)
    if len(board_cards) not in game.board_sizes:
        raise wrong_board(board, len(board_cards), game)
    read: list[int | Range] = []
    ranged, seen, added, deck = [], shown | gone, shown + gone, game.deck
    for player in players:
        hand = MASK_OF_NAME.get(player) if game.two_card and type(player) is str else None
        held = hand or _read_player(len(read) + 1, player, board_cards, game)
        if type(held) is int:
            seen, added = seen | held, added + held
        else:
            ranged.append(len(read))
        read.append(held)
    if added != seen or seen & ~deck:  # masks add up to their union only if none overlap
        raise _misplaced([*read, shown, gone], game)
    needed, left = game.cards_dealt(len(read)), deck.bit_count() - len(dead_cards)
    if needed > left:
        raise InputError(
            f"too many players for the deck: {len(read)} players and a board need {needed} cards, "
            f"and it has {left}" + (" that are not dead" if dead_cards else ""),
            "players",
        )
    return Spot(game, read, board_cards, dead_cards, shown, deck ^ seen, ranged)


def read_cards(place: str, cards: Cards | None) -> tuple[list[int], int]:
    """The cards and their mask."""
    if type(cards) is str and (plain := _plain_cards(cards)):
        return plain
    try:
        found = [] if cards is None else parse_cards(cards)
    except InputError as error:
        raise InputError(f"{place}: {error}", place.split()[0]) from None
    return found, to_mask(found)


def _plain_cards(text: str) -> tuple[list[int], int] | None:
    """A short cut for different cards in the standard spelling."""
    cards, mask = [], 0
    while text:
        card = CARDS.get(text[:2])
        if card is None or mask >> card & 1:
            return None
        cards.append(card)
        mask, text = mask | 1 << card, text[2:]
    return cards, mask


def _read_player(number: int, player: Player, board: list[int], game: Game) -> int | Range:
    is_hand_long = type(player) is str and len(player) == 2 * game.hole_cards
    if is_hand_long and (plain := _plain_cards(cast(str, player))):
        return plain[1]
    try:
        if isinstance(player, (str, Range)):
            hands = (
                read_range(player, game, None, board)
                if isinstance(player, str)
                else suited_to(game, player)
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


def suited_to(game: Game, hands: Range) -> Range:
    if not hands:
        raise InputError("the range is empty")
    made_for = find_game(hands.game)
    if (made_for.hole_cards, made_for.deck) != (game.hole_cards, game.deck):
        raise InputError(
            f"the range {quote(str(hands))} was read for {made_for.name}, not {game.name}: "
            f"parse it with game={game.name!r}"
        )
    return hands


def _misplaced(places: list[int | Range], game: Game) -> InputError:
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
        return InputError(str(not_in_deck(NAMES[card], game)), fields[0])
    first, second = fields[:2]
    return InputError(f"{NAMES[card]} appears twice: {names[first]} and {names[second]}", second)
