"""Stud hands against each other on one street, with every other card that was face up dead."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

from equity.engine import Request, Work, answer
from equity.errors import InputError, quote
from equity.histories.deal import HOLE, cards_text, dealt_by, face_up, seen_cards
from equity.ranges import OmahaRange, read_range
from equity.spot.result import PlayerResult
from equity.spot.spot import Spot, read_spot
from evaluator.games import GAMES, Game

Held = Mapping[str, Sequence[int]]  # every player's cards, in the order dealt

ANY_HOLES = "**"
_COMMA = re.compile(r",(?![^][]*\])")  # outside brackets
_PLAIN = re.compile(r"\s*[\w$*[\],+-]+\s*")  # nothing that would take in the up-cards too


def exposed(held: Held, players: Collection[str], street: int) -> str:
    """The up-cards of all but these players, whether they had folded or not."""
    others = (cards for name, cards in held.items() if name not in players)
    return cards_text(card for cards in others for card in seen_cards(face_up(cards, street)))


def against_holes(held: Held, players: Sequence[str], street: int, holes: str) -> list[str]:
    """The first player's hand, and the others' as that player saw them."""
    hero, *others = players
    showing = (cards_text(face_up(held[name], street)) for name in others)
    return [cards_text(dealt_by(held[hero], street)), *(_beside(holes, up) for up in showing)]


def check_holes(holes: object, game: Game) -> list[str]:
    """Check the patterns that stand for an opponent's hole cards. Returns warnings."""
    if isinstance(holes, str) and all(map(_PLAIN.fullmatch, _COMMA.split(holes))):
        with suppress(InputError):
            # A hand is filled out to three cards, so with fewer a pattern of one would pass.
            hands = read_range(_beside(holes, "**"), game)
            if isinstance(hands, OmahaRange) and hands._cards == HOLE + 2:
                return list(hands.warnings)
    raise InputError(
        f"{quote(holes)} must be patterns of two hole cards, such as QQ+, AA,KK or [8-][8-]"
    )


def _beside(holes: str, up: str) -> str:
    return ",".join(pattern.strip() + up for pattern in _COMMA.split(holes))


def play_pots(
    game: str,
    held: Held,
    board: Sequence[int],
    runs_out: bool,
    pots: Sequence[Sequence[str]],
    street: int,
    request: Request,
) -> list[list[PlayerResult]]:
    """Each pot's results, which are empty for a pot with one player.

    All the hands of the first pot are known. In a side pot, those that are left out are dead.
    """
    hands = {name: cards_text(dealt_by(held[name], street)) for name in pots[0]}
    dead = exposed(held, hands, street)
    return [
        play(
            game,
            tuple([hands[name] for name in players]),
            cards_text(board),
            runs_out,
            dead + "".join([cards for name, cards in hands.items() if name not in players]),
            request,
        )
        if len(players) > 1
        else []
        for players in pots
    ]


def read_stud_spot(game: str, hands: Sequence[str], board: str, runs_out: bool, dead: str) -> Spot:
    """If the deck `runs_out`, the seventh card is one that all share.

    The spot cannot always tell that by counting, since it lacks the folded hole cards.
    """
    spot = read_spot(hands, board, dead, GAMES[game])
    if runs_out and not spot.board and not spot.to_come:
        spot.draws, spot.to_come = [cards - 1 for cards in spot.draws], 1
    return spot


@lru_cache(maxsize=64)  # one hand asks the same question several times
def play(
    game: str, hands: tuple[str, ...], board: str, runs_out: bool, dead: str, request: Request
) -> list[PlayerResult]:
    return answer(read_stud_spot(game, hands, board, runs_out, dead), request, Work()).players
