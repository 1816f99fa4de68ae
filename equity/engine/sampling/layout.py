"""Where each card of a sampled deal comes from: it is known, dealt from a range, or drawn."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.spot.spot import Spot
from evaluator.cards import from_mask
from evaluator.compiler.lanes import Rows
from evaluator.scoring.board import pack

PACKED = pack.py_func(np.arange(52)).astype(np.uint16)  # type: ignore[attr-defined]
_PACKED_OR_BLANK = np.append(PACKED, np.uint16(0))


class Layout(NamedTuple):
    """A deal as rows of cards: those of each board, then the hole cards of the seats in turn."""

    known: Rows  # a packed card for each row, or 0
    board_rows: int
    held_rows: NDArray[np.int64]  # those that a dealer fills
    drawn_rows: NDArray[np.int64]
    places: NDArray[np.int64]  # [deal, drawn card]: where it lies in what is left of the deck
    live: Rows  # packed cards


def make_layout(spot: Spot, order: list[int], dealt: list[int], deals: int) -> Layout:
    """The layout of a group of so many `deals`.

    A dealer serves the seats in `dealt`, and any other range is drawn like the cards to come.
    """
    game = spot.game
    boards = [spot.board, spot.second_board or []][: spot.boards * game.has_board]
    rows: list[int] = []  # the known card of each, or -1
    held: list[int] = []
    parts: list[range] = []

    def add_rows(cards: list[int], from_range: int, size: int) -> None:
        start = len(rows) + len(cards)
        rows.extend(cards + [-1] * (size - len(cards)))
        held.extend(range(start, start + from_range))
        parts.append(range(start + from_range, len(rows)))

    for board in boards:
        add_rows(board, 0, game.board_cards)
    shared = 0 if game.has_board else len(spot.board) + spot.to_come
    community_rows = []
    for seat in order:
        hand = spot.players[seat]
        known = from_mask(hand) if isinstance(hand, int) else []
        add_rows(known, spot.cards_held(seat) * (seat in dealt), game.hole_cards - shared)
        community_rows += [len(rows)] * shared * spot.to_come
        rows += (spot.board or [-1]) * shared

    live = PACKED[from_mask(spot.live)]
    sizes = [len(part) for part in parts if part] + [1] * bool(community_rows)
    places = _even_places(deals, len(live) - len(held), *sizes)
    if community_rows:  # every seat reads the same place
        places = np.hstack([places[:, :-1], places[:, -1:].repeat(len(order), axis=1)])
    drawn = [row for part in parts for row in part] + community_rows
    return Layout(
        _PACKED_OR_BLANK[rows],
        len(boards) * game.board_cards,
        np.array(held, np.int64),
        np.array(drawn, np.int64),
        places,
        live,
    )


@cache
def _even_places(deals: int, left: int, *parts: int) -> NDArray[np.int64]:
    """Each part of a deal, such as its board, takes the places that it has so far taken least."""
    uses = np.zeros((len(parts), left))
    # Fractions with no pattern, from the golden ratio, choose among places taken equally often.
    tie_breaks = np.arange(deals * uses.size).reshape(deals, *uses.shape) ** 2 * 0.6180339887 % 1
    places = np.empty((deals, 0), np.int64)
    for part, size in enumerate(parts):
        taken = np.empty((deals, size), np.int64)
        for deal in range(deals):
            keys = uses[part] + tie_breaks[deal, part]
            keys[places[deal]] = np.inf
            taken[deal] = np.argsort(keys, kind="stable")[:size]
            uses[part, taken[deal]] += 1
        places = np.hstack([places, taken])
    return np.unique(places, return_inverse=True)[1].reshape(places.shape)  # with no gaps
