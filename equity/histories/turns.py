"""Check that players act in turn. Often nothing else shows that a line is lost or out of place."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from equity.betting.moves import AGGRESSIVE, FORCED, Move
from equity.betting.turns import Turns, starting_at
from equity.errors import quote
from equity.histories.deal import STUD_GAMES, on_street
from equity.histories.record import UnreadableError
from equity.histories.replay import Replay


class Custom(NamedTuple):
    """How a site lets the turn go round."""

    ring: list[int]
    last_street: int
    preflop: int | None = None  # who is first, if that is known
    postflop: int | None = None
    early_folds: bool = False  # a player may fold before their turn
    omitted_checks: bool = False  # a street may have no action at all


def check_turns(replay: Replay, is_pot_proven: bool) -> None:
    """Where a lost bet could not pass for rake, more is let through."""
    order = list(range(len(replay.order)))
    needs_ring = replay.record.in_seat_order and not is_pot_proven
    if replay.in_turn and (not needs_ring or starting_at(0, replay.ring) == order):
        return
    posts = [move for move in replay.moves if move.deed == "post"]
    # Sites differ on who is first heads-up, and after a straddle or a missing blind.
    is_plain = (
        len(order) > replay.blinds == 2
        and [move.seat for move in posts[:2]] == order[-2:]
        and posts[0].bet < posts[1].bet == max(move.bet for move in posts)
    )

    def follow(ring: list[int]) -> None:
        custom = Custom(ring, replay.betting.street, early_folds=True, omitted_checks=is_pot_proven)
        if is_plain and (seats := starting_at(order[-2], ring))[1] == order[-1]:
            custom = custom._replace(preflop=seats[2], postflop=seats[0])
        follow_turns(replay, custom)

    try:
        follow(replay.ring)
    except UnreadableError:
        if needs_ring:
            raise
        follow(order)


def follow_turns(replay: Replay, custom: Custom) -> None:
    """Raises UnreadableError unless the turn goes round on each street up to the last."""
    game, betting, turns = replay.record.game, replay.betting, Turns(custom.ring)
    is_stud = game in STUD_GAMES
    forced = {"ante"} if is_stud else FORCED  # a bring-in is its player's turn
    exits = {
        seat: move
        for seat, move in {move.seat: move for move in replay.moves}.items()
        if move.all_in or seat not in betting.live or betting.is_all_in(seat)
    }
    turns.able = [at for at in custom.ring if at not in exits or exits[at].deed not in forced]
    first = custom.preflop
    for street in range(custom.last_street + 1):
        moves = [move for move in replay.moves if move.street == street and move.deed not in forced]
        if street == 1 or is_stud:
            first = None if is_stud else custom.postflop  # in stud the up-cards say
        is_bomb_pot = not street and betting.street
        if not moves and (is_bomb_pot or custom.omitted_checks):
            continue
        if first is None:
            in_turn = (move for move in moves if move.deed != "fold" or not custom.early_folds)
            first = next((move.seat for move in in_turn), None)
        turns.open(custom.ring[0] if first is None else first)
        if fault := _play(moves, turns, exits, custom.early_folds, replay.players):
            raise UnreadableError(f"{fault} {on_street(game, street)}")


def _play(
    moves: Sequence[Move[Decimal]],
    turns: Turns,
    exits: dict[int, Move[Decimal]],
    early_folds: bool,
    names: list[str],
) -> str | None:
    """What is wrong with a street, if anything. `exits` are the last moves of those who go."""
    for move in moves:
        if (due := turns.due[:1]) != [move.seat] and not (early_folds and move.deed == "fold"):
            if due:
                return f"an action is missing or out of turn: {quote(names[due[0]])} is passed over"
            return f"{quote(names[move.seat])} acts twice"
        turns.take(move.seat, move.deed in AGGRESSIVE, exits.get(move.seat) is move)
    if turns.is_open:
        name = quote(names[turns.due[0]])
        return f"the hand is cut off or an action is missing: {name} has yet to act"
    return None
