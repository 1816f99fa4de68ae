"""One player's figures, from that seat's tables."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.engine.breakdown import std_errors
from equity.engine.details import CHANCE, SHARE, TIE, WIN
from equity.engine.seats import AnySeat, listed
from equity.ranges import combos, range_from_weights
from equity.ranges.weights import with_weight
from equity.spot import Spot
from equity.study.holdings import Flags, classify
from equity.study.result import Holding, PlayerStudy
from equity.study.tables import Tables
from evaluator.cards import mask_text
from evaluator.games import Game
from evaluator.naming import rank_categories
from evaluator.subsets import low_and_high

_COMBOS = np.array(combos.NAMES, object)
_CELLS = np.array(combos.GRID, object).ravel()[::-1]
_ROUNDING = 1e-12
_STEPS = np.linspace(0, 1, 101) - _ROUNDING


def by_name(names: NDArray[Any], figures: NDArray[np.float64]) -> dict[str, float]:
    return dict(zip(names.tolist(), figures.tolist(), strict=True))


def errors_by_name(names: NDArray[Any], sums: NDArray[np.float64], exact: bool) -> dict[str, float]:
    return {} if exact else by_name(names, std_errors(sums))


def describe_players(
    spot: Spot, seats: list[AnySeat], tables: Tables, needed: float | None
) -> list[PlayerStudy]:
    players = [_describe(spot, number, tables) for number in range(len(seats))]
    lists = [details.hands for details in tables.seats]
    two_cards, start = spot.game.hole_cards == 2, 0
    if two_cards:
        cards = low_and_high(np.concatenate(lists))
        names, made, members = classify(cards, spot.board, spot.game)
    for at, (player, seat, details) in enumerate(zip(players, seats, tables.seats, strict=True)):
        if not len(details.hands):
            continue
        held, own = listed(seat), slice(start, start := start + len(details.hands))
        weights = held.weights if two_cards else held.weights[np.argsort(held.hands)]
        if two_cards:
            player.grid = _grid(cards[:, own], details.by_hand)
            exact = tables.exact_by_hand(at)
            for number, holding in _holdings(members[:, own], weights, details.by_hand, exact):
                (player.made_hands if number < made else player.draws)[names[number]] = holding
        if needed is not None:
            chance, share = details.by_hand[:, CHANCE], details.by_hand[:, SHARE]
            calls = (chance > 0) & (share >= (needed - _ROUNDING) * chance)
            player.calling_range = _range_text(details.hands[calls], weights[calls], spot.game)
    return players


def _describe(spot: Spot, number: int, tables: Tables) -> PlayerStudy:
    details, game, exact = tables.seats[number], spot.game, tables.exact_by_hand(number)
    hands, by_hand, endings = details.hands, details.by_hand, details.by_category
    whole = (by_hand if len(hands) else endings).sum(axis=0)
    dealt = by_hand[:, CHANCE].nonzero()[0]
    sums = by_hand[dealt]
    equities = np.minimum(sums[:, SHARE] / sums[:, CHANCE], 1.0)
    chances = sums[:, CHANCE] / whole[CHANCE]
    if game.hole_cards == 2:
        names = _COMBOS[combos.MASKS.searchsorted(hands[dealt])]
    else:
        names = np.array(list(map(mask_text, hands[dealt].tolist())), object)
    categories, ended = rank_categories(game)[0], endings[:, CHANCE].sum()
    text, ordering = spot.reading(number)
    win, tie, equity = np.minimum(whole / whole[CHANCE], 1.0)[WIN : SHARE + 1].tolist()
    if tables.counted:
        counted = tables.counted.players[number]
        win, tie, equity = counted.win, counted.tie, counted.equity
    return PlayerStudy(
        text,
        win,
        tie,
        equity,
        0.0 if exact or tables.counted else float(std_errors(whole)),
        by_name(names, equities),
        by_name(names, chances),
        errors_by_name(names, sums, exact),
        _distribution(equities, chances),
        dict(zip(categories, (endings[:, CHANCE] / ended).tolist(), strict=True)),
        dict(zip(categories, (endings[:, WIN] / ended).tolist(), strict=True)),
        0.0 if tables.seed is None else 0.5 / float(ended) ** 0.5,
        ordering=ordering,
        ties_with=dict(zip(categories, (endings[:, TIE] / ended).tolist(), strict=True)),
    )


def _distribution(equities: NDArray[np.float64], chances: NDArray[np.float64]) -> list[float]:
    if not len(equities):
        return []
    order = equities.argsort()
    curve: list[float] = equities[order[chances[order].cumsum()[:-1].searchsorted(_STEPS)]].tolist()
    curve[-1] = float(equities[order[-1]])  # however rare it is
    return curve


def _grid(cards: NDArray[np.int64], by_hand: NDArray[np.float64]) -> dict[str, float]:
    low, high = cards >> 2
    cells = np.where((cards[0] ^ cards[1]) & 3, low * 13 + high, high * 13 + low)
    chance, share = (np.bincount(cells, by_hand[:, column], 169) for column in (CHANCE, SHARE))
    filled = chance.nonzero()[0][::-1]
    return by_name(_CELLS[filled], np.minimum(share[filled] / chance[filled], 1.0))


def _holdings(
    members: Flags, weights: NDArray[np.float64], by_hand: NDArray[np.float64], exact: bool
) -> Iterator[tuple[int, Holding]]:
    """The classes that the range has any of."""
    sums, total, dealt = members @ by_hand, float(weights.sum()), float(by_hand[:, CHANCE].sum())
    errors = [0.0] * len(sums) if exact else std_errors(sums).tolist()
    rows = zip((members @ weights).tolist(), sums.tolist(), errors, strict=True)
    for number, (weight, row, error) in enumerate(rows):
        if weight:
            equity = min(row[SHARE] / row[CHANCE], 1.0) if row[CHANCE] else None
            yield (
                number,
                Holding(weight, weight / total, equity, error, min(row[CHANCE] / dealt, 1.0)),
            )


def _range_text(hands: NDArray[np.int64], weights: NDArray[np.float64], game: Game) -> str:
    if game.hole_cards > 2 or not len(hands):
        return ",".join(
            map(with_weight, map(mask_text, hands[::-1].tolist()), weights[::-1].tolist())
        )
    vector = np.zeros(combos.COUNT)
    vector[np.searchsorted(combos.MASKS, hands)] = weights
    return str(range_from_weights(vector, game))
