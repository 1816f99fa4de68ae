"""What two hole cards make of a board. In Omaha, that is with exactly three of its cards.

In the kernels a board is a mask, and a set of ranks or of rungs has a bit for each.
"""

from functools import cache
from itertools import combinations
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from equity.ranges.combos import ACE
from equity.ranges.holdings.names import ladder, rungs
from evaluator.cards import to_mask
from evaluator.compiler.bits import count_bits, int64, lowest_bit
from evaluator.compiler.buffers import empty
from evaluator.compiler.jit import inline, kernel, step
from evaluator.games import GAMES, Game
from evaluator.many_hands import rank_rows
from evaluator.masks import CLUBS
from evaluator.naming import rank_categories
from evaluator.one_hand.in_python import evaluate

Flags: TypeAlias = NDArray[np.bool_]
Ints: TypeAlias = NDArray[np.int64]
Bytes: TypeAlias = NDArray[np.uint8]
Ranks: TypeAlias = NDArray[np.int16]  # the evaluator's: less is better

_GOOD_KICKERS = 3  # so many kickers below the top one count as good
_HOLDEM = GAMES["holdem"]
# Hold'em's rungs. Those of a class with parts follow its first.
_FLUSH, _STRAIGHT, _SET, _TRIPS, _TWO_PAIR, _OVERPAIR, _TOP_PAIR = (
    rungs(_HOLDEM)[name].start
    for name in ("flush", "straight", "set", "trips", "two_pair", "overpair", "top_pair")
)
_MIDDLE_PAIR, _UNDERPAIR, _WEAK_PAIR, ACE_HIGH, _NO_PAIR, _BOARD_PLAYS = (
    rungs(_HOLDEM)[name].start
    for name in ("middle_pair", "underpair", "weak_pair", "ace_high", "no_pair", "board_plays")
)


class Rungs(NamedTuple):
    """A game's ladder, as kernels take it."""

    places: Bytes  # for each rung of Hold'em, this game's
    by_rank: Bytes  # for a straight or better, its category's last rung. Others are off the ladder
    straights: Ints  # the ranks of each, worst first
    wheel: int  # the evaluator's rank of the worst straight. The others count down from it


class Made(NamedTuple):
    hands: Bytes  # each row starts with a hand's low card and its high card
    rung: Bytes  # on `names.ladder`
    rank: Ranks

    def at_least(self, names: tuple[str, ...], game: Game) -> Flags:
        """The hands in these classes or any above them, and those as strong as their weakest."""
        own = to_mask(rung for name in names for rung in rungs(game)[name])
        return _at_least(own, self.rung, self.rank)


def find_made(cards: Ints, board: list[int], game: Game) -> Made:
    """`cards` is a row of the hands' low cards, and one of their high cards.

    Hands that cannot be dealt with the board are left out. With no board, all are off the ladder.
    """
    shown, cards, plays = to_mask(board), np.ascontiguousarray(cards), 0
    live = game.deck ^ shown
    if not game.two_card:
        dealt = [_deal(cards, live, to_mask(three)) for three in combinations(board, 3)]
        hands, rank = dealt[0], np.minimum.reduce([_ranks(rows, _HOLDEM) for rows in dealt])
    elif board:
        rank = _ranks(hands := _deal(cards, live, shown), game)
        plays = evaluate(board, game=game.name) if len(board) == 5 else 0
    else:
        count = len(hands := _deal(cards, live, shown))
        return Made(hands, np.full(count, len(ladder(game)), np.uint8), np.zeros(count, np.int16))
    return Made(hands, _find_rungs(rungs_of(game), hands, rank, shown, plays), rank)


def _ranks(hands: Bytes, game: Game) -> Ranks:
    rank_rows(game.rules, 2, hands, rank := np.empty(len(hands), np.int16))
    return rank


@cache
def rungs_of(game: Game) -> Rungs:
    place, off = rungs(game), range(len(ladder(game)), len(ladder(game)) + 1)
    names, numbers = rank_categories(game)
    own = "straight_flush", "four_of_a_kind", "full_house", "flush", "straight"
    return Rungs(
        np.array([place.get(name, off).start for name in ladder(_HOLDEM)], np.uint8),
        np.array([(place[name] if name in own else off)[-1] for name in names], np.uint8)[numbers],
        straight_tables(game.rules.lowest_rank)[0],
        int(np.flatnonzero(numbers == names.index("straight"))[-1]),
    )


def ranks_of(board: list[int]) -> int:
    return to_mask(card >> 2 for card in board)


@cache
def straight_tables(lowest: int) -> tuple[Ints, Bytes]:
    """The ranks of each straight, worst first, and the best one in any set of ranks, or 0."""
    windows = np.array([15 << lowest | 1 << ACE, *(31 << rank for rank in range(lowest, 9))])
    made = np.arange(1 << 13)[:, None] & windows == windows
    return windows, (made * np.arange(1, len(windows) + 1)).max(axis=1).astype(np.uint8)


@kernel
def _deal(cards: Ints, live: int, board: int) -> Bytes:
    """A row for each hand of live cards, with the board after it."""
    rows, count = empty((cards.shape[1], 2 + count_bits(board)), np.uint8), np.uint64(0)
    for hand in range(len(rows)):
        low, high = cards[0, hand], cards[1, hand]
        rows[count, 0], rows[count, 1] = low, high
        count += np.uint64(live >> low & live >> high & 1)
    for place in range(2, rows.shape[1]):
        card, board = lowest_bit(board), board & board - 1
        for hand in range(len(rows)):
            rows[hand, place] = card
    return rows[:count]


@inline
def ranks_on(board: int) -> tuple[int, int]:
    """The ranks that a board shows, and those that it shows more than once."""
    shown = paired = int64(0)
    while board:
        rank, board = 1 << (lowest_bit(board) >> 2), board & board - 1
        shown, paired = shown | rank, paired | shown & rank
    return shown, paired


@inline
def nut_cards(board: int) -> Any:
    """The mask of each suit's highest card that is not on the board."""
    nuts = int64(0)
    for suit in range(4):
        card = 1 << 4 * ACE + suit
        while card & board:
            card >>= 4
        nuts |= card
    return nuts


@inline
def pair_rung(low: int, high: int, shown: int, paired: int) -> Any:
    """The rung of Hold'em that two ranks reach by pairing the board or each other."""
    held = 1 << low | 1 << high
    hit = held & shown
    if not hit:
        if low == high:
            above = count_bits(shown >> high)
            return _UNDERPAIR + (above > 1) if above else _OVERPAIR
        return ACE_HIGH if high == ACE else _NO_PAIR
    # These are of the lower rank that hits.
    above, is_bottom = count_bits(shown >> lowest_bit(hit)) - 1, not shown & ~hit & hit - 1
    if low == high:
        return _SET + 1 + is_bottom if above else _SET
    if held & paired:
        return _TRIPS
    if hit == held:
        return _TWO_PAIR + (above > 1)
    if above:
        return _WEAK_PAIR + is_bottom if above > 1 else _MIDDLE_PAIR
    better = count_bits((shown ^ 0x1FFF) >> lowest_bit(held ^ hit)) - 1  # kickers
    return _TOP_PAIR + (better > 0) + (better > _GOOD_KICKERS)


@kernel
def _find_rungs(game: Rungs, hands: Bytes, rank: Ranks, board: int, plays: int) -> Bytes:
    """`plays` is the rank of the board alone, if that can be a hand."""
    (shown, paired), by_ranks = ranks_on(board), empty((13, 13), np.uint8)
    for high in range(13):
        for low in range(high + 1):
            by_ranks[low, high] = game.places[pair_rung(low, high, shown, paired)]
    nut_straight = nut_flush = int64(0)
    for number in range(len(game.straights)):
        if count_bits(game.straights[number] & shown) >= 3:
            nut_straight = game.wheel - number
    for suit in range(4):
        if count_bits(board & CLUBS << suit) >= 3:
            nut_flush = nut_cards(board) & CLUBS << suit
    places, by_rank, rung = game.places, game.by_rank, empty(len(hands), np.uint8)
    flush, straight, board_plays = places[_FLUSH], places[_STRAIGHT], places[_BOARD_PLAYS]
    for hand in range(len(hands)):
        low, high, own = hands[hand, 0], hands[hand, 1], np.uint16(rank[hand])
        # Every rung but those of the pairs is a category, and the best rung that fits is taken.
        found = min(by_rank[own], by_ranks[np.uint8(low >> 2), np.uint8(high >> 2)])
        if own == plays:
            found = board_plays
        elif own == nut_straight:
            found = straight
        elif found == flush + 1 and (nut_flush >> low | nut_flush >> high) & 1:
            found = flush
        rung[hand] = found
    return rung


@step
def weakest(own: int, rung: Bytes, rank: Ranks) -> Any:
    """The worst rank on these rungs. If no hand is on them, it is that of the next rung up."""
    reached = worst = int64(0)
    for hand in range(len(rung)):
        reached |= 1 << rung[hand]
    if not reached & own:
        own = reached & (own & -own) - 1
        while own & own - 1:
            own &= own - 1
    for hand in range(len(rung)):
        worst = max(worst, rank[hand] * (own >> rung[hand] & 1))
    return worst


@inline
def reaches(own: int, worst: int, rung: int, rank: int) -> bool:
    """Whether a hand is on or above the last of these rungs, or as strong as their `weakest`."""
    return own >> rung != 0 or rank <= worst


@kernel
def _at_least(own: int, rung: Bytes, rank: Ranks) -> Flags:
    found, worst = empty(len(rung), np.bool_), weakest(own, rung, rank)
    for hand in range(len(rung)):
        found[hand] = reaches(own, worst, rung[hand], rank[hand])
    return found
