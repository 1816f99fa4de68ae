"""`python -m tools.multiway` fits how each starting hand fares against several ranges at once."""

import numpy as np

from equity import Range
from equity.engine import Request, Work, break_down, starting_matchups
from equity.ranges.combos import MASKS
from equity.ranges.starting_hands import HAND_OF_COMBO, ONE_OF_EACH
from equity.spot.spot import read_spot
from equity.tournament.all_ins.showdowns import FACTORS_FILE, HANDS, growth
from equity.tournament.field import Floats
from evaluator.games import GAMES

_SPOTS = {2: 60, 3: 60, 4: 25, 5: 25, 6: 25, 7: 25, 8: 25}  # by the number of opponents
_DEALS = 1_000_000


def draw_ranges(random: np.random.Generator, count: int) -> list[Range]:
    """More players go in only with wider ranges."""
    usual = np.exp(random.uniform(np.log(3 * count), np.log(100)))
    percents = np.clip(usual * np.exp(random.normal(0, 0.6, count)), 2 + count, 100).round()
    return [Range.parse(f"{percent:g}%") for percent in percents]


def equities(ranges: list[Range], seed: int) -> Floats:
    """Each starting hand's, against them all."""
    spot = read_spot(["random", *ranges], "", (), GAMES["holdem"])
    seat = break_down(spot, Request("monte-carlo", _DEALS, None, seed), Work()).seats[0]
    hands = HAND_OF_COMBO[MASKS.searchsorted(seat.hands)]
    return np.bincount(hands, seat.by_hand.paid) / np.bincount(hands, seat.by_hand.weight)


def equations(ranges: list[Range], equity: Floats) -> Floats:
    """For each hand, the four terms and then their sum, scaled so that an error is in equity."""
    met, won, tied = starting_matchups()
    weights, count = np.array([one.weights()[ONE_OF_EACH] for one in ranges]).T, len(ranges)
    odds = ((met @ weights) / ((won + tied / 2) @ weights) - 1).sum(axis=1)
    factor = (1 - equity) / equity / odds
    terms = np.stack([np.ones(HANDS), count / (count + odds)], axis=1)[..., None] * growth(count)
    scale = equity * (1 - equity) / factor
    rows: Floats = np.column_stack([terms.reshape(HANDS, -1), factor - 1]) * scale[:, None]
    return rows


def fit() -> Floats:
    random, rows = np.random.default_rng(0), []
    for count, spots in _SPOTS.items():
        for seed in range(spots):
            ranges = draw_ranges(random, count)
            rows.append(equations(ranges, equities(ranges, seed)))
    found = [np.linalg.lstsq(own[:, :-1], own[:, -1])[0] for own in np.stack(rows, axis=1)]
    return np.reshape(found, (HANDS, 2, 2))


if __name__ == "__main__":
    np.save(FACTORS_FILE, fit().astype(np.float32))
