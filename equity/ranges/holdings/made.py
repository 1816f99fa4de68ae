"""What two hole cards make of a board. In Omaha, that is with exactly three of its cards."""

from functools import cache
from itertools import combinations
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from equity.ranges.combos import ACE
from equity.ranges.holdings.names import ladder, rungs
from evaluator.games import GAMES, Game
from evaluator.many_hands import evaluate_many
from evaluator.naming import rank_categories
from evaluator.one_hand.in_python import evaluate

Flags: TypeAlias = NDArray[np.bool_]
Ints: TypeAlias = NDArray[np.int64]

RANK_BITS = 1 << np.arange(13)
RANK_PAIRS = (RANK_BITS[:, None] | RANK_BITS).ravel()  # the ranks of [low * 13 + high]
_GOOD_KICKERS = 3  # so many kickers below the top one count as good


class Made(NamedTuple):
    rung: Ints  # on `names.ladder`
    rank: NDArray[np.int16]  # the evaluator's: less is better

    def at_least(self, names: tuple[str, ...], game: Game) -> Flags:
        """The hands in these classes or any above them, and those as strong as their weakest.

        If the board allows none of these classes, strength is measured by the next one up.
        """
        held = np.isin(self.rung, [rung for name in names for rung in rungs(game)[name]])
        if not held.any():
            above = self.rung[self.rung < min(rungs(game)[name].start for name in names)]
            held = self.rung == above.max(initial=-1)
        lowest = max(rungs(game)[name][-1] for name in names)
        found: Flags = (self.rung <= lowest) | (self.rank <= self.rank[held].max(initial=0))
        return found


def find_made(cards: Ints, board: list[int], game: Game) -> Made:
    """`cards` is a row of the hands' low cards, and one of their high cards."""
    low, high = cards >> 2
    rank = _ranks(cards, board, game)
    names, numbers = rank_categories(game)
    category = numbers[rank]
    # Every rung but those of the pairs is a category, and the best rung that fits is taken.
    rung = np.minimum(category_rungs(game)[category], pair_rungs(board, game)[low * 13 + high])
    place = rungs(game)
    if (flush := category == names.index("flush")).any():
        suit = max(range(4), key=[card & 3 for card in board].count)
        rung[flush & (cards == nut_card(board, suit)).any(axis=0)] = place["nut_flush"].start
    if (straight := category == names.index("straight")).any():
        best = straights(ranks_of(board), game)
        rung[straight & (best[low * 13 + high] == best.max())] = place["nut_straight"].start
    if game.two_card and not game.to_come(len(board)):
        rung[rank == evaluate(board, game=game.name)] = place["board_plays"].start
    return Made(rung, rank)


def _ranks(cards: Ints, board: list[int], game: Game) -> NDArray[np.int16]:
    shown = [board] if game.two_card else list(map(list, combinations(board, 3)))
    rows = np.empty((len(shown), cards.shape[1], 2 + len(shown[0])), np.uint8)
    rows[..., :2], rows[..., 2:] = cards.T, np.array(shown)[:, None]
    ranked_as = game if game.two_card else GAMES["holdem"]
    ranks = evaluate_many(rows.reshape(-1, rows.shape[2]), game=ranked_as.name)
    best: NDArray[np.int16] = ranks.reshape(len(shown), -1).min(axis=0)
    return best


@cache
def category_rungs(game: Game) -> Ints:
    names = rank_categories(game)[0]
    own = "straight_flush", "four_of_a_kind", "full_house", "flush", "straight"
    return np.array([rungs(game)[name][-1] if name in own else len(ladder(game)) for name in names])


def pair_rungs(board: list[int], game: Game) -> Ints:
    """By [low * 13 + high]: the rung that two ranks reach by pairing the board or each other."""
    place, ranks = rungs(game), [card >> 2 for card in board]
    shown = sorted(set(ranks), reverse=True)
    top, second = [*shown, -1][:2]
    unseen = [rank for rank in range(ACE, -1, -1) if rank not in shown]
    table = np.full((13, 13), place["no_pair"].start)

    def mark(name: str, first: Any, other: Any = slice(None)) -> None:
        table[first, other] = table[other, first] = place[name].start

    # From the worst class up, so that each replaces the ones before it.
    mark("ace_high", ACE)
    for rank in shown[:0:-1]:
        weak = "bottom_pair" if rank == shown[-1] else "third_or_fourth_pair"
        mark("middle_pair" if rank == second else weak, rank)
    mark("top_pair_weak_kicker", top)
    for at, kicker in enumerate(unseen[: 1 + _GOOD_KICKERS]):
        mark("top_pair_good_kicker" if at else "top_pair_top_kicker", top, kicker)
    for pair in combinations(shown, 2):
        mark("top_two_pair" if pair == (top, second) else "lower_two_pair", *pair)
    for rank in shown:
        if ranks.count(rank) > 1:
            mark("trips", rank)
    for rank in unseen:
        below = "pocket_second_pair" if rank > second else "low_pocket_pair"
        table[rank, rank] = place["overpair" if rank > top else below].start
    for rank in shown:
        lower = "bottom_set" if rank == shown[-1] else "middle_set"
        table[rank, rank] = place["top_set" if rank == top else lower].start
    return table.ravel()


def nut_card(board: list[int], suit: int) -> int:
    """The highest card of a suit that is not on the board."""
    return next(card for card in range(4 * ACE + suit, -1, -4) if card not in board)


def ranks_of(board: list[int]) -> int:
    return sum({1 << (card >> 2) for card in board})


@cache
def straight_tables(lowest: int) -> tuple[Ints, Ints]:
    """The ranks of each straight, worst first, and the best one in any set of ranks, or 0."""
    windows = np.array([15 << lowest | 1 << ACE, *(31 << rank for rank in range(lowest, 9))])
    made = np.arange(1 << 13)[:, None] & windows == windows
    return windows, (made * np.arange(1, len(windows) + 1)).max(axis=1)


def straights(shown: int, game: Game) -> Ints:
    """By [low * 13 + high], the best straight that the two make with these ranks, or 0."""
    windows, best = straight_tables(game.rules.lowest_rank)
    if game.two_card:
        return best.take(RANK_PAIRS | shown)
    pairs = RANK_PAIRS[:, None]
    made = (np.bitwise_count(windows & pairs) == 2) & (windows & ~(pairs | shown) == 0)
    found: Ints = (made * np.arange(1, len(windows) + 1)).max(axis=1)
    return found
