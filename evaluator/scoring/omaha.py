"""Omaha's high, from the ranks held, without trying each two cards with each three.

It is worked out on *mirrored* rank masks, with the ace in bit 2 and the deuce in bit 14.
The best rank is then the lowest bit, which takes two instructions to find instead of ten.
"""

from evaluator.compiler.jit import inline
from evaluator.compiler.lanes import (
    Lanes,
    Rows,
    drop_lowest,
    drop_lowest_where,
    lanes_set,
    load,
    lowest,
    one_where,
    reverse_bits,
    spread,
    where,
    without,
)
from evaluator.rules import HOLDEM, QUADS, STRAIGHT_FLUSH, TWO_PAIR, Rules
from evaluator.scoring.board import RANK_BITS, Board, has_suit

_TRIPS, _STRAIGHT, _FLUSH, _FULL_HOUSE = HOLDEM[1:]


@inline
def _mirror(ranks: Lanes) -> Lanes:
    return reverse_bits(ranks << 1)


_best = lowest  # among mirrored ranks, the best is the lowest bit


@inline
def _ladder(ranks: Lanes) -> Lanes:
    return ranks | ranks << 13  # the ace also plays low


@inline
def _runs(ranks: Lanes) -> Lanes:
    """The top rank of each five in a row."""
    ladder = _ladder(ranks)
    runs = ladder & ladder >> 1
    return runs & runs >> 2 & ladder >> 4


@inline
def _windows(ranks: Lanes) -> tuple[Lanes, Lanes]:
    """The top rank of each five in a row of which at least two are held, and at least three."""
    ladder = _ladder(ranks)
    one, two, three = ladder, ladder & 0, ladder & 0
    for rung in (ladder >> 1, ladder >> 2, ladder >> 3, ladder >> 4):
        three |= two & rung
        two |= one & rung
        one |= rung
    return two, three


@inline
def _straight(held: Lanes, shown: Lanes) -> Lanes:
    """The top rank of the best five in a row that has two ranks held and three shown."""
    return _best(_runs(held | shown) & _windows(held)[0] & _windows(shown)[1])


@inline
def _paired(held: Lanes, pockets: Lanes, board: Board) -> tuple[Lanes, Lanes, Lanes]:
    """The tier, made ranks and kickers of the best hand that is no straight or flush.

    Each case may take for granted that no better one applies.
    """
    shown, pairs, trips = _mirror(board.one), _mirror(board.two), _mirror(board.three)
    hits, sets, unpaired = held & shown, pockets & shown, pairs == 0

    # Two pair cannot use both a pocket pair and a hit, nor two pairs of the board.
    halves = hits | without(pockets, unpaired)
    first = _best(halves | pairs)
    partners = where(first & held == 0, halves, pairs | hits & (first & hits != 0))
    second = _best(without(partners, first))
    no_two_pair = second == 0
    made = where(no_two_pair, _best(hits | pairs | pockets), first | second)
    tier = without(TWO_PAIR, no_two_pair)
    spare = where(no_two_pair, where(made == 0, 5, 3), 1)  # how many kickers play

    three = sets | held & pairs | trips
    full = without(sets, unpaired) | without(held & pairs, drop_lowest(hits) == 0)
    full |= without(trips, pockets == 0)
    four = pockets & pairs | held & trips
    no_three, no_full, no_four = three == 0, full == 0, four == 0
    made = where(no_three, made, _best(where(no_four, where(no_full, three, full), four)))
    tier = where(no_three, tier, where(no_four, where(no_full, _TRIPS, _FULL_HOUSE), QUADS))
    spare = where(no_three, spare, 1 + one_where(no_four))

    # Kickers come from the hand until two of its cards play, and the rest from the board.
    used = made & held
    none_used, no_pocket = used == 0, made & pockets == 0
    some_left = no_pocket & (drop_lowest(used) == 0)
    own, shared = without(held, made), without(shown, made)
    spare -= one_where(some_left) + one_where(none_used)
    own_unused = drop_lowest_where(drop_lowest_where(own, some_left), none_used)
    shared_unused = drop_lowest_where(drop_lowest_where(shared, spare > 0), spare > 1)
    kickers = own ^ own_unused | shared ^ drop_lowest_where(shared_unused, spare > 2)
    # A full house has no kickers, but the rank of its pair in their place.
    filler = _best(where(none_used, pockets, where(no_pocket, hits ^ made, pairs)))
    return tier, made, where(without(no_four, no_full), filler, kickers)


@inline
def score_omaha(
    rules: Rules, board: Board, hole: Rows, lane: int, size: int
) -> tuple[Lanes, Lanes]:
    held = pockets = suited = spread(0)
    for row in range(len(hole)):
        card = load(hole, (row, lane))
        pockets |= held & card
        held |= card
        suited |= card & has_suit(card, board.suit)
    held, suited = _mirror(held & RANK_BITS), _mirror(suited & RANK_BITS)
    tier, made, kickers = _paired(held, _mirror(pockets & RANK_BITS), board)

    shown = _mirror(board.suited)
    flush = without(board.suited_count > 2, drop_lowest(suited) == 0)
    run = without(_straight(held, _mirror(board.one)), flush)
    if lanes_set(_runs(suited | shown)):  # a straight flush is rare, so most registers skip this
        run |= _straight(suited, shown)
    no_run = run == 0
    rival = where(no_run, _FLUSH & flush, where(flush, STRAIGHT_FLUSH, _STRAIGHT))
    five = suited ^ drop_lowest(drop_lowest(suited))
    five |= shown ^ drop_lowest(drop_lowest(drop_lowest(shown)))
    better = rival >> 1 > tier >> 1  # halved, since `>` is signed
    # Shifted, a straight's bit lands where Hold'em puts it, so the two share their ranks.
    made, kickers = where(better, run << 3, made), where(better, five & no_run, kickers)
    return where(better, rival, tier) | reverse_bits(made) >> 1, reverse_bits(kickers) >> 1
