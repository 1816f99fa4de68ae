"""The strength of the best five cards out of a board and two hole cards: no tables, no branches."""

from evaluator.compiler.jit import inline
from evaluator.compiler.lanes import (
    Lanes,
    drop_lowest,
    drop_lowest_where,
    maximum,
    one_where,
    where,
    without,
)
from evaluator.rules import QUADS, STRAIGHT_FLUSH, TWO_PAIR, HoldemRules
from evaluator.scoring.board import RANK_BITS, Board, has_suit


@inline
def _drop_spare(ranks: Lanes, wanted: int) -> Lanes:
    """Drop the lowest rank if `wanted` is 1, unless it is the only one."""
    rest = ranks & (ranks - wanted)
    return maximum(rest, ranks ^ rest)  # any rank that is left is higher than the one dropped


@inline
def _best_straight(ranks: Lanes, lowest_rank: int) -> Lanes:
    """One bit that is higher for a higher straight, or none."""
    ladder = ranks << 1 | (ranks >> 12) << lowest_rank  # the ace also plays low
    runs = ladder & ladder >> 1
    runs &= runs >> 2 & ladder >> 4
    return without(runs, runs >> 1)  # seven cards cannot hold two straights apart


@inline
def score_holdem(
    rules: HoldemRules, board: Board, first: Lanes, second: Lanes, size: int
) -> tuple[Lanes, Lanes]:
    """Score `size` cards. With fewer than seven, the missing ones are plain `UNSUITED`."""
    either, both = (first | second) & RANK_BITS, first & second & RANK_BITS
    one = board.one | either
    two = board.two | board.one & either | both
    three = board.three | board.two & either | board.one & both
    four = board.four | board.three & either | board.two & both

    second_up = drop_lowest(two)  # the pairs but for the lowest
    made = where(drop_lowest(second_up) == 0, two, second_up)  # of three pairs, the best two play
    tier = without(TWO_PAIR, second_up == 0)
    no_trips, no_quads = three == 0, four == 0
    no_full_house = no_trips | (second_up == 0)
    made = where(no_quads, where(no_trips, made, _drop_spare(three, 1)), four)
    tier = where(no_trips, tier, where(no_full_house, rules.trips, rules.full_house))
    paired = made | where(no_quads, tier, QUADS)
    # A full house's only kicker is its best other pair. Kickers that do not play are dropped.
    kickers = where(without(no_quads, no_full_house), two, one) ^ made
    kickers = _drop_spare(_drop_spare(kickers, int(size > 5)), int(size > 6))

    # Straights and flushes are found apart from the paired hands, and the better of the two plays.
    first_suited, second_suited = has_suit(first, board.suit), has_suit(second, board.suit)
    count = board.suited_count + one_where(first_suited) + one_where(second_suited)
    suited = (board.suited | first & first_suited | second & second_suited) & RANK_BITS
    flush = count > 4
    run = _best_straight(where(flush, suited, one), rules.lowest_rank)
    best_five = drop_lowest_where(drop_lowest_where(suited, count > 5), count > 6)

    no_run = run == 0
    unpaired = where(
        no_run, rules.flush & flush, run | where(flush, STRAIGHT_FLUSH, rules.straight)
    )
    major = maximum(paired, unpaired)
    return major, where(major == paired, kickers, best_five & no_run)
