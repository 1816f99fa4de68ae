"""Two Hold'em ranges before the flop, from a table of every matchup.

The table has a row for each of the 169 starting hands up to suits, and in it the wins and ties
against each of the 1,326 combos. `python -m tools.matchups` rebuilds it.
"""

from functools import cache
from math import comb
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.details import sums_of_outcomes
from equity.engine.exact.suits import renamed_combos
from equity.engine.seats import Seat, Seats, list_combos, listed
from equity.engine.tallies import POT, SHARES, Totals, heads_up_totals
from equity.ranges.combos import COUNT, MASKS
from equity.ranges.starting_hands import ONE_OF_EACH, by_hand
from equity.spot.spot import Spot
from evaluator.compiler.bits import lowest_bit
from evaluator.compiler.buffers import empty, zeros
from evaluator.compiler.jit import allocating, inline, kernel
from evaluator.games import GAMES, Game

TABLE_FILE = Path(__file__).with_name("table.npz")
FORMAT = 1
_HOLDEM = GAMES["holdem"]
_BOARDS = comb(48, 5)


class _Symmetry(NamedTuple):
    renamed: NDArray[np.uint16]  # as `renamed_combos`
    renaming: NDArray[np.int64]  # for each combo, one that turns it into its row's hand
    row: NDArray[np.int64]


@cache
def suit_symmetry() -> _Symmetry:
    renamed = renamed_combos().astype(np.uint16)
    row = np.unique(renamed.min(axis=0), return_inverse=True)[1]
    return _Symmetry(renamed, renamed.argmin(axis=0), row)


@cache
def table() -> NDArray[np.int32]:
    with np.load(TABLE_FILE) as stored:
        if stored["format"] != FORMAT:
            raise RuntimeError(f"{TABLE_FILE} is from another release: install the package again")
        return np.ascontiguousarray(stored["counts"])


@inline
def _combo(hand: int) -> Any:
    """A mask's place among the combos."""
    higher = lowest_bit(hand & hand - 1)
    return np.uint64((higher * (higher - 1) >> 1) + lowest_bit(hand))


@allocating
def _meet(counts: NDArray[np.int32], symmetry: _Symmetry, hero: Seat, villain: Seat) -> Any:
    """`look_up`, as one array with a last row for the sums."""
    found = zeros((len(hero.hands) + 1, 4), np.float64)
    others = empty(len(villain.hands), np.uint16)
    for j in range(len(others)):
        others[j] = _combo(villain.hands[j])
    for i in range(len(hero.hands)):
        combo = _combo(hero.hands[i])
        row, renaming = symmetry.row[combo], symmetry.renaming[combo]
        won = tied = lost = pairs = 0.0
        for j in range(len(others)):
            if not hero.hands[i] & villain.hands[j]:
                other, weight = symmetry.renamed[renaming, others[j]], villain.weights[j]
                won += weight * counts[row, other, 0]
                tied += weight * counts[row, other, 1]
                lost += weight * (_BOARDS - counts[row, other, 0] - counts[row, other, 1])
                pairs += 1
        own = hero.weights[i]
        for column, outcome in enumerate((own * won, own * tied, own * lost, pairs * _BOARDS)):
            found[i, column] = outcome
            found[-1, column] += outcome
    return found


@kernel
def _look_up(counts: NDArray[np.int32], symmetry: _Symmetry, hero: Seat, villain: Seat) -> Any:
    return _meet(counts, symmetry, hero, villain)


@kernel
def _add_up(counts: Any, symmetry: _Symmetry, live: int, players: Any, every: Any) -> Any:
    hands, weights, start = empty((2, COUNT), np.int64), empty((2, COUNT), np.float64), 0
    for seat in range(2):
        if players[seat]:
            hands[seat, 0], weights[seat, 0], players[seat] = players[seat], 1.0, 1
        else:
            players[seat] = list_combos(every[start:], live, hands[seat], weights[seat])
            start += COUNT
    hero = Seat(hands[0, : players[0]], weights[0, : players[0]])
    return _meet(counts, symmetry, hero, Seat(hands[1, : players[1]], weights[1, : players[1]]))[-1]


def look_up(*seats: Seat) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """By the first seat's hand: the weight of its wins, ties and losses, and its deals."""
    found = _look_up(table(), suit_symmetry(), *seats)
    return found[:-1, :3], found[:-1, 3].astype(np.int64)


def add_up(live: int, players: NDArray[np.int64], every: NDArray[np.float64]) -> Totals:
    """The totals of two players, who are given as to `count_whole_spot`."""
    *outcomes, deals = _add_up(table(), suit_symmetry(), live, players, every).tolist()
    return heads_up_totals(outcomes, int(deals))


def equity_before_flop(combo: int, weights: NDArray[np.float64]) -> float:
    """One combo's against a weight for each, for a job that asks thousands. 0 if none can meet."""
    totals = add_up(_HOLDEM.deck, np.array([MASKS[combo], 0]), np.frombuffer(weights.tobytes()))
    return totals.weight and min(float(totals.tally[0][SHARES]) / (totals.weight * POT), 1.0)


def table_covers(game: Game, live: Any) -> Any:
    """Whether these are the cards that the table's hands and boards were dealt from."""
    return (game is _HOLDEM) & (live == game.deck)


def tally_matchups(pairs: NDArray[np.int64]) -> NDArray[np.int64]:
    """A tally for each row of two hands."""
    symmetry = suit_symmetry()
    own = MASKS.searchsorted(pairs)
    others = symmetry.renamed[symmetry.renaming[own], own[:, ::-1]]
    wins, ties = table()[symmetry.row[own], others].astype(np.int64).transpose(2, 0, 1)
    return np.stack([wins, ties, wins * POT + ties * (POT // 2), np.zeros_like(wins)], axis=2)


def one_matchup(first: int, second: int) -> Totals:
    """As `tally_matchups`, at a tenth of its cost for one pair of hands."""
    renamed, renaming, row = suit_symmetry()
    own, other = MASKS.searchsorted((first, second)).tolist()
    wins, ties = table()[row[own], renamed[renaming[own], other]].tolist()
    return heads_up_totals([wins, ties, _BOARDS - wins - ties], _BOARDS)


def margins() -> NDArray[np.int32]:
    """By [combo, combo]: the boards that the first wins, less those that it loses."""
    symmetry = suit_symmetry()
    margin = 2 * table()[..., 0] + table()[..., 1] - _BOARDS
    return margin[symmetry.row[:, None], symmetry.renamed[symmetry.renaming]]


class StartingMatchups(NamedTuple):
    """By [starting hand, starting hand]: sums over the second's combos, for one of the first's."""

    met: NDArray[np.float64]  # how many can be dealt beside it
    won: NDArray[np.float64]  # its chances of beating those
    tied: NDArray[np.float64]


@cache
def starting_matchups() -> StartingMatchups:
    renamed, renaming, row = suit_symmetry()
    fits = MASKS[ONE_OF_EACH, None] & MASKS == 0
    won, tied = table()[row[ONE_OF_EACH, None], renamed[renaming[ONE_OF_EACH]]].transpose(2, 0, 1)
    each = fits, fits * won / _BOARDS, fits * tied / _BOARDS
    return StartingMatchups(*(np.array(list(map(by_hand, rows))) for rows in each))


def is_matchup(spot: Spot) -> bool:
    """Whether the table covers the spot."""
    is_heads_up = len(spot.players) == 2 and spot.second_board is None
    return is_heads_up and spot.game is _HOLDEM and not (spot.shown or spot.dead)


def matchups_by_hand(seats: Seats) -> tuple[list[NDArray[np.float64]], int]:
    """Each seat's `Details.by_hand`, and the deals."""
    first, second = map(listed, seats)
    (hero, deals), (villain, _) = look_up(first, second), look_up(second, first)
    return [own @ sums_of_outcomes(3) for own in (hero, villain)], int(deals.sum())
