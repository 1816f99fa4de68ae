"""One player's figures, from that seat's breakdown."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.engine import Breakdown, Outcomes, SeatBreakdown
from equity.ranges import combos, range_from_weights
from equity.ranges.notation.weights import with_weight
from equity.spot import Spot
from equity.study.holdings import Flags, classify
from equity.study.result import Holding, PlayerStudy
from evaluator.cards import mask_text
from evaluator.games import Game
from evaluator.masks import low_and_high
from evaluator.naming import rank_categories

_COMBOS = np.array(combos.NAMES, object)
_CELLS = np.array(combos.GRID, object).ravel()[::-1]
_ROUNDING = 1e-12
_STEPS = np.linspace(0, 1, 101) - _ROUNDING


def by_name(names: NDArray[Any], figures: NDArray[np.float64]) -> dict[str, float]:
    return dict(zip(names.tolist(), figures.tolist(), strict=True))


def describe_players(spot: Spot, found: Breakdown, needed: float | None) -> list[PlayerStudy]:
    players = [_describe(spot, number, seat) for number, seat in enumerate(found.seats)]
    two_cards, start = spot.game.two_card, 0
    if two_cards:
        cards = low_and_high(np.concatenate([seat.hands for seat in found.seats]))
        names, made, members = classify(cards, spot.board, spot.game)
    for player, seat in zip(players, found.seats, strict=True):
        if not len(seat.hands):
            continue
        own = slice(start, start := start + len(seat.hands))
        if two_cards:
            player.grid = _grid(cards[:, own], seat.by_hand)
            for number, holding in _holdings(members[:, own], seat):
                (player.made_hands if number < made else player.draws)[names[number]] = holding
        if needed is not None:
            weight, paid = seat.by_hand.weight, seat.by_hand.paid
            calls = (weight > 0) & (paid >= (needed - _ROUNDING) * weight)
            player.calling_range = _range_text(seat.hands[calls], seat.weights[calls], spot.game)
    return players


def _describe(spot: Spot, number: int, seat: SeatBreakdown) -> PlayerStudy:
    dealt = seat.by_hand.weight.nonzero()[0]
    by_hand, endings = seat.by_hand[dealt], seat.by_category
    equities, chances = by_hand.equity, by_hand.weight / by_hand.weight.sum()
    if spot.game.two_card:
        names = _COMBOS[combos.MASKS.searchsorted(seat.hands[dealt])]
    else:
        names = np.array(list(map(mask_text, seat.hands[dealt].tolist())), object)
    categories, ended = rank_categories(spot.game)[0], float(endings.weight.sum())
    text, ordering = spot.reading(number)

    def by_category(weights: NDArray[np.float64]) -> dict[str, float]:
        return dict(zip(categories, (weights / ended).tolist(), strict=True))

    return PlayerStudy(
        text,
        *seat.overall,
        by_name(names, equities),
        by_name(names, chances),
        {} if by_hand.exact else by_name(names, by_hand.std_error),
        _distribution(equities, chances),
        by_category(endings.weight),
        by_category(endings.won),
        0.0 if endings.exact else 0.5 / ended**0.5,
        ordering=ordering,
        ties_with=by_category(endings.tied),
    )


def _distribution(equities: NDArray[np.float64], chances: NDArray[np.float64]) -> list[float]:
    if not len(equities):
        return []
    order = equities.argsort()
    curve: list[float] = equities[order[chances[order].cumsum()[:-1].searchsorted(_STEPS)]].tolist()
    curve[-1] = float(equities[order[-1]])  # however rare it is
    return curve


def _grid(cards: NDArray[np.int64], by_hand: Outcomes) -> dict[str, float]:
    low, high = cards >> 2
    cells = np.where((cards[0] ^ cards[1]) & 3, low * 13 + high, high * 13 + low)
    chance, share = (np.bincount(cells, sums, 169) for sums in (by_hand.weight, by_hand.paid))
    filled = chance.nonzero()[0][::-1]
    return by_name(_CELLS[filled], np.minimum(share[filled] / chance[filled], 1.0))


def _holdings(members: Flags, seat: SeatBreakdown) -> Iterator[tuple[int, Holding]]:
    """The classes that the range has any of."""
    found = seat.by_hand.merged(members)
    total, dealt = float(seat.weights.sum()), float(seat.by_hand.weight.sum())
    columns = members @ seat.weights, found.weight, found.paid, found.std_error
    rows = zip(*(column.tolist() for column in columns), strict=True)
    for number, (held, weight, paid, error) in enumerate(rows):
        if held:
            equity = min(paid / weight, 1.0) if weight else None
            yield number, Holding(held, held / total, equity, error, min(weight / dealt, 1.0))


def _range_text(hands: NDArray[np.int64], weights: NDArray[np.float64], game: Game) -> str:
    if not game.two_card or not len(hands):
        return ",".join(
            map(with_weight, map(mask_text, hands[::-1].tolist()), weights[::-1].tolist())
        )
    vector = np.zeros(combos.COUNT)
    vector[np.searchsorted(combos.MASKS, hands)] = weights
    return str(range_from_weights(vector, game))
