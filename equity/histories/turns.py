"""Check that players act in turn. Often nothing else shows that a line is lost or out of place."""

from collections.abc import Sequence
from typing import NamedTuple

from equity.errors import quote
from equity.histories.betting import Betting, Move
from equity.histories.deal import STUD_GAMES, on_street
from equity.histories.record import UnreadableError
from equity.histories.seating import starting_at


class Turns(NamedTuple):
    """How the turn should go round."""

    ring: list[str]
    last_street: int
    preflop: str | None = None  # who is first, if that is known
    postflop: str | None = None
    early_folds: bool = False  # a player may fold before their turn
    omitted_checks: bool = False  # a street may have no action at all


def check_turns(betting: Betting, order: list[str], blinds: int, is_pot_proven: bool) -> None:
    """Given `order_of_play`. Where a lost bet could not pass for rake, more is let through."""
    hand = betting.hand
    posts = [move for move in betting.moves if move.word == "posts"]
    # Sites differ on who is first heads-up, and after a straddle or a missing blind.
    is_plain = (
        len(order) > blinds == 2
        and [move.player for move in posts[:2]] == order[-2:]
        and posts[0].bet < posts[1].bet == max(move.bet for move in posts)
    )

    def follow(ring: list[str]) -> None:
        turns = Turns(ring, betting.street, early_folds=True, omitted_checks=is_pot_proven)
        if is_plain and (seats := starting_at(order[-2], ring))[1] == order[-1]:
            turns = turns._replace(preflop=seats[2], postflop=seats[0])
        follow_turns(betting, turns)

    try:
        follow([name for name in hand.stacks if name in order])
    except UnreadableError:
        if hand.in_seat_order and not is_pot_proven:
            raise
        follow(order)


def follow_turns(betting: Betting, turns: Turns) -> None:
    """Raises UnreadableError unless the turn goes round on each street up to the last."""
    game = betting.hand.game
    is_stud = game in STUD_GAMES
    forced = ("antes",) if is_stud else ("antes", "posts")  # a bring-in is its player's turn
    exits = {
        name: move
        for name, move in {move.player: move for move in betting.moves}.items()
        if move.all_in or name in betting.folded or betting.all_in(name)
    }
    able = [name for name in turns.ring if name not in exits or exits[name].word not in forced]
    streets: list[list[Move]] = [[] for _ in range(turns.last_street + 1)]
    for move in betting.moves:
        if move.word not in forced:
            streets[move.street].append(move)
    first = turns.preflop
    for street, moves in enumerate(streets):
        if street == 1 or is_stud:
            first = None if is_stud else turns.postflop  # in stud the up-cards say
        is_bomb_pot = not street and betting.street
        if not moves and (is_bomb_pot or turns.omitted_checks):
            continue
        in_turn = (move for move in moves if move.word != "folds" or not turns.early_folds)
        first = first or next((move.player for move in in_turn), None)
        able = [name for name in starting_at(first or turns.ring[0], turns.ring) if name in able]
        if fault := _play(moves, able, exits, turns.early_folds):
            raise UnreadableError(f"{fault} {on_street(game, street)}")


def _play(
    moves: Sequence[Move], able: list[str], exits: dict[str, Move], early_folds: bool
) -> str | None:
    """What is wrong with a street, if anything. Those who can act no more leave `able`."""
    due = able.copy()
    for move in moves:
        player = move.player
        if due[:1] != [player] and not (early_folds and move.word == "folds"):
            if due:
                return f"an action is missing or out of turn: {quote(due[0])} is passed over"
            return f"{quote(player)} acts twice"
        if move.word in ("bets", "raises to"):
            due = starting_at(player, able)
        if player in due:
            due.remove(player)
        if exits.get(player) is move and player in able:
            able.remove(player)
    if due and len(able) > 1:
        return f"the hand is cut off or an action is missing: {quote(due[0])} has yet to act"
    return None
