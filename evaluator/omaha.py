"""Omaha's high and low, from the ranks held, without trying each two cards with each three.

The high is worked out on *mirrored* rank masks, with the ace in bit 2 and the deuce in bit 14.
The best rank is then the lowest bit, which takes two instructions to find instead of ten.
"""

from evaluator.board import RANK_BITS, Board, has_suit
from evaluator.jit import inline
from evaluator.lanes import Lanes, Rows, lanes_set, load, reverse_bits, spread, where, without
from evaluator.rules import HOLDEM, QUADS, STRAIGHT_FLUSH, TWO_PAIR, Rules

_TRIPS, _STRAIGHT, _FLUSH, _FULL_HOUSE = HOLDEM[1:]


@inline
def _mirror(ranks: Lanes) -> Lanes:
    return reverse_bits(ranks << 1)


@inline
def _best(ranks: Lanes) -> Lanes:
    return ranks & (0 - ranks)


@inline
def _drop(ranks: Lanes, condition: Lanes) -> Lanes:
    """All but the lowest bit, where the condition holds."""
    return ranks & (ranks + condition)


@inline
def _rest(ranks: Lanes) -> Lanes:
    return ranks & (ranks - 1)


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
    full = without(sets, unpaired) | without(held & pairs, _rest(hits) == 0)
    full |= without(trips, pockets == 0)
    four = pockets & pairs | held & trips
    no_three, no_full, no_four = three == 0, full == 0, four == 0
    made = where(no_three, made, _best(where(no_four, where(no_full, three, full), four)))
    tier = where(no_three, tier, where(no_four, where(no_full, _TRIPS, _FULL_HOUSE), QUADS))
    spare = where(no_three, spare, 1 - no_four)

    used = made & held
    none_used, no_pocket = used == 0, made & pockets == 0
    some_left = no_pocket & (_rest(used) == 0)
    own, shared = without(held, made), without(shown, made)
    spare += some_left + none_used
    kickers = own ^ _drop(_drop(own, some_left), none_used)
    kickers |= shared ^ _drop(_drop(_drop(shared, spare > 0), spare > 1), spare > 2)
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
    flush = without(board.suited_count > 2, _rest(suited) == 0)
    run = without(_straight(held, _mirror(board.one)), flush)
    if lanes_set(_runs(suited | shown)):
        run |= _straight(suited, shown)
    no_run = run == 0
    rival = where(no_run, _FLUSH & flush, where(flush, STRAIGHT_FLUSH, _STRAIGHT))
    five = suited ^ _rest(_rest(suited)) | shown ^ _rest(_rest(_rest(shown)))
    better = rival >> 1 > tier >> 1
    # Shifted, a straight's bit lands where Hold'em puts it, so the two share their ranks.
    made, kickers = where(better, run << 3, made), where(better, five & no_run, kickers)
    return where(better, rival, tier) | reverse_bits(made) >> 1, reverse_bits(kickers) >> 1


@inline
def _ace_to_eight(ranks: Lanes) -> Lanes:
    return (ranks << 1 | ranks >> 12 & 1) & 0xFF


@inline
def score_low(rules: Rules, board: Board, hole: Rows, lane: int, size: int) -> tuple[Lanes, Lanes]:
    """The minor half is 256 less the low's ranks, with the ace as bit 0. It is 0 with no low."""
    held = spread(0)
    for row in range(len(hole)):
        held |= load(hole, (row, lane))
    held, shown = _ace_to_eight(held), _ace_to_eight(board.one)
    # Any five will do of which at most two are only in the hand and three only on the board.
    usable = (held | shown) ^ _rest(_rest(without(held, shown)))
    usable ^= _rest(_rest(_rest(without(shown, held))))
    fifth_up = _rest(_rest(_rest(_rest(usable))))
    return spread(0), without(256 - (usable ^ _rest(fifth_up)), fifth_up == 0)
