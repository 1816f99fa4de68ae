"""Each player's expected share of pots, when the hands are known."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from equity.betting.pots import Pots, places_in, whole
from equity.engine import Request, Share, share_pots
from equity.histories.deal import Deal
from equity.histories.precision import QUICK
from equity.histories.stud import play_pots
from evaluator.cards import to_mask
from evaluator.games import GAMES

_share_pots = lru_cache(maxsize=64)(share_pots)  # one hand asks the same question several times
_mask = lru_cache(maxsize=64)(to_mask)


class Equity(NamedTuple):
    share: float
    std_error: float


def share_of(pots: Pots, found: Sequence[Equity]) -> Equity:
    """One player's share of all the pots, from their share of each."""
    if len(pots) == 1:
        return found[0]
    share = error = 0.0
    for pot, one in zip(pots, found, strict=True):
        part = float(pot.amount / whole(pots))
        share += one.share * part
        error += one.std_error * part  # one seed serves all pots, so errors may add up
    return Equity(min(share, 1.0), error)


def equities(
    deal: Deal, seats: Sequence[int], street: int, request: Request = QUICK
) -> list[float]:
    """The equity of these seats in one pot. Only stud may be sampled, as the request says."""
    return _equities(deal, [seats], street, request)[0]


def expected_winnings(
    deal: Deal, pots: Pots, street: int, request: Request = QUICK
) -> dict[int, float]:
    """Each pot is priced among its own players."""
    winnings = dict.fromkeys(pots[0].seats, 0.0)
    found = _equities(deal, [pot.seats for pot in pots], street, request)
    for pot, shares in zip(pots, found, strict=True):
        for seat, share in zip(pot.seats, shares, strict=True):
            winnings[seat] += share * float(pot.amount)
    return winnings


def sampling_error(deal: Deal, pots: Pots, street: int) -> float:
    """The standard error of the first player's share. Every pot must be contested."""
    if not deal.is_stud:
        return 0.0
    found = play_pots(deal, [pot.seats for pot in pots], street, QUICK)
    return share_of(pots, [Equity(first.equity, first.std_error) for first, *_ in found]).std_error


def _equities(
    deal: Deal, pots: list[Sequence[int]], street: int, request: Request
) -> list[list[float]]:
    """Each pot's equities, in the order of its seats. The first pot has all the seats."""
    if deal.is_stud:
        found = play_pots(deal, pots, street, request)
        return [[one.equity for one in results] or [1.0] for results in found]
    first, *later = deal.boards_on(street)
    if not later:
        return [[one.equity for one in shares] for shares in on_board(deal, pots, first)]
    # Each board pays half, and its runouts are those of one board with the other's cards dead.
    halves = on_board(deal, pots, first, *later), on_board(deal, pots, later[0], first)
    return [
        [(one.equity + other.equity) / 2 for one, other in zip(*pot, strict=True)]
        for pot in zip(*halves, strict=True)
    ]


def on_board(
    deal: Deal, pots: list[Sequence[int]], board: bytes, *dead: bytes
) -> list[list[Share[float]]]:
    held = tuple(map(_mask, [*[deal.cards[seat] for seat in pots[0]], *dead]))
    return _share_pots(GAMES[deal.game], held, _mask(board), places_in(pots))
