"""One player's figures, from that seat's breakdown."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.betting.odds import ROUNDING
from equity.engine import SeatBreakdown
from equity.ranges import Range, combos, starting_hands
from equity.ranges.notation.cleaning import as_choices
from equity.ranges.notation.weights import with_weight
from equity.spot.spot import Spot
from equity.study.holdings import Holdings, Names
from equity.study.result import PlayerStudy
from evaluator.cards import mask_text
from evaluator.games import Game
from evaluator.naming import rank_categories

# Standard errors by which a sampled lead must hold. With fifty cards or more combos to judge, two
# would let noise decide some in most studies.
SURE = 4

_COMBOS = np.array(combos.NAMES, object)
_CELLS = np.array(starting_hands.NAMES, object)
_STEPS = np.linspace(0, 1, 101) - ROUNDING


def by_name(names: NDArray[Any], figures: NDArray[np.float64]) -> dict[str, float]:
    return dict(zip(names.tolist(), figures.tolist(), strict=True))


def describe_players(
    spot: Spot, seats: list[SeatBreakdown], holdings: Holdings, needed: float | None
) -> list[PlayerStudy]:
    names = [_names(seat.hands, spot.game) for seat in seats]
    players = [_describe(spot, number, seat, names[number]) for number, seat in enumerate(seats)]
    holdings.add(players, seats, names)
    for player, seat in zip(players, seats, strict=True):
        if spot.game.two_card:
            player.grid = _grid(seat)
        if needed is not None and len(seat.hands):
            player.calling_range, player.too_close = (
                _range_text(seat.hands[chosen], seat.weights[chosen], spot.game)
                for chosen in _against_the_price(seat, needed)
            )
    return players


def _against_the_price(seat: SeatBreakdown, needed: float) -> tuple[NDArray[Any], NDArray[Any]]:
    """The hands that have the price, and those of which a sample cannot tell."""
    by_hand = seat.by_hand
    dealt = by_hand.weight > 0
    if by_hand.exact or needed <= 0:
        calls = dealt & (by_hand.paid >= (needed - ROUNDING) * by_hand.weight)
        return calls, np.zeros_like(calls)
    lead = by_hand.paid / by_hand.weight.clip(1) - needed
    is_sure = dealt & (abs(lead) > SURE * by_hand.std_error)
    return is_sure & (lead > 0), ~is_sure


def _names(hands: NDArray[np.int64], game: Game) -> Names:
    if game.two_card:
        return _COMBOS[combos.MASKS.searchsorted(hands)]
    return np.array(list(map(mask_text, hands.tolist())), object)


def _describe(spot: Spot, number: int, seat: SeatBreakdown, names: Names) -> PlayerStudy:
    dealt = seat.by_hand.weight.nonzero()[0]
    names, by_hand, endings = names[dealt], seat.by_hand[dealt], seat.by_category
    equities, chances = by_hand.equity, by_hand.weight / by_hand.weight.sum()
    categories, ended = rank_categories(spot.game)[0], float(endings.weight.sum())
    hands, ordering = spot.reading(number)

    def by_category(weights: NDArray[np.float64]) -> dict[str, float]:
        shares = dict(zip(categories, (weights / ended).tolist(), strict=True))
        return shares if spot.boards == 1 else {}

    return PlayerStudy(
        str(hands),
        *seat.overall,
        by_name(names, equities),
        by_name(names, chances),
        {} if by_hand.exact else by_name(names, by_hand.std_error),
        _distribution(equities, chances),
        by_category(endings.weight),
        by_category(endings.won),
        0.0 if spot.boards > 1 else endings.chance_error,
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


def _grid(seat: SeatBreakdown) -> dict[str, float]:
    by_hand = seat.by_hand
    cells = starting_hands.HAND_OF_COMBO[combos.MASKS.searchsorted(seat.hands)]
    chance, share = (np.bincount(cells, sums, 169) for sums in (by_hand.weight, by_hand.paid))
    filled = chance.nonzero()[0]
    return by_name(_CELLS[filled], np.minimum(share[filled] / chance[filled], 1.0))


def _range_text(hands: NDArray[np.int64], weights: NDArray[np.float64], game: Game) -> str:
    if not game.two_card or not len(hands):
        names = map(mask_text, hands[::-1].tolist())
        return as_choices(",".join(map(with_weight, names, weights[::-1].tolist())))
    vector = np.zeros(combos.COUNT)
    vector[np.searchsorted(combos.MASKS, hands)] = weights
    return str(Range.from_weights(vector, game=game.name))
