"""Stud hands against each other on one street, with every other card that was face up dead."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import lru_cache

from equity.engine import Request, Work, answer
from equity.errors import InputError, quote
from equity.histories.deal import HOLE, Deal, cards_text, seen_cards
from equity.ranges import read_range
from equity.ranges.notation.hand_size import hand_size
from equity.spot.result import PlayerResult
from equity.spot.spot import Spot, read_spot
from evaluator.games import GAMES, Game

ANY_HOLES = "**"
_COMMA = re.compile(r",(?![^][]*\])")  # outside brackets
_PLAIN = re.compile(r"\s*[\w$*[\],+-]+\s*")  # nothing that would take in the up-cards too


def exposed(deal: Deal, seats: Collection[int], street: int) -> str:
    """The up-cards of all but these seats, whether they had folded or not."""
    up = (deal.face_up(seat, street) for seat in deal.shown if seat not in seats)
    return cards_text(seen_cards(b"".join(up)))


def against_holes(deal: Deal, seats: Sequence[int], street: int, holes: str) -> list[str]:
    """The first seat's hand, and the others' as that player saw them."""
    hero, *others = seats
    showing = (cards_text(deal.face_up(seat, street)) for seat in others)
    return [cards_text(deal.held(hero, street)), *(_beside(holes, up) for up in showing)]


def check_holes(holes: object, game: Game) -> list[str]:
    """Check the patterns that stand for an opponent's hole cards. Returns warnings."""
    if isinstance(holes, str) and all(map(_PLAIN.fullmatch, _COMMA.split(holes))):
        with suppress(InputError):
            # A hand is filled out to three cards, so with fewer a pattern of one would pass.
            hands = read_range(text := _beside(holes, "**"), game)
            if hand_size(text, game) == HOLE + 2:
                return list(hands.warnings)
    raise InputError(
        f"{quote(holes)} must be patterns of two hole cards, such as QQ+, AA,KK or [8-][8-]"
    )


def _beside(holes: str, up: str) -> str:
    return ",".join(pattern.strip() + up for pattern in _COMMA.split(holes))


def play_pots(
    deal: Deal, pots: Sequence[Sequence[int]], street: int, request: Request
) -> list[list[PlayerResult]]:
    """Each pot's results, which are empty for a pot with one player.

    All the hands of the first pot are known. In a side pot, those that are left out are dead.
    """
    hands = {seat: cards_text(deal.held(seat, street)) for seat in pots[0]}
    dead = exposed(deal, hands, street)

    def in_pot(seats: Sequence[int]) -> list[PlayerResult]:
        out = "".join([cards for seat, cards in hands.items() if seat not in seats])
        return play(deal, tuple([hands[seat] for seat in seats]), street, dead + out, request)

    return [in_pot(seats) if len(seats) > 1 else [] for seats in pots]


def read_stud_spot(deal: Deal, hands: Sequence[str], street: int, dead: str) -> Spot:
    """If the deck runs out, the seventh card is one that all share.

    The spot cannot always tell that by counting, since it lacks the folded hole cards.
    """
    spot = read_spot(hands, deal.board_text(street), dead, GAMES[deal.game])
    if deal.boards[0] and not spot.board and not spot.to_come:
        spot.draws, spot.to_come = [cards - 1 for cards in spot.draws], 1
    return spot


@lru_cache(maxsize=64)  # one hand asks the same question several times
def play(
    deal: Deal, hands: tuple[str, ...], street: int, dead: str, request: Request
) -> list[PlayerResult]:
    return answer(read_stud_spot(deal, hands, street, dead), request, Work()).players
