"""The strengths of stud and draw hands, which have no board: high, and three kinds of lowball."""

from evaluator.compiler.jit import inline
from evaluator.compiler.lanes import (
    Lanes,
    Rows,
    drop_lowest,
    load,
    lowest,
    maximum,
    spread,
    where,
    without,
)
from evaluator.rules import HOLDEM, QUADS, TIER, TWO_PAIR, HoldemRules, Rules
from evaluator.scoring.board import RANK_BITS, SUIT_BITS, UNSUITED, Board, board_from_cards
from evaluator.scoring.holdem import score_holdem
from evaluator.scoring.low import ace_low

_TRIPS, _FULL_HOUSE = HOLDEM.trips, HOLDEM.full_house
# An ace also plays just below the lowest rank, and from up here it reaches no straight.
_NO_WHEEL = HoldemRules(lowest_rank=15)


@inline
def flip(rules: Rules, major: Lanes, minor: Lanes) -> tuple[Lanes, Lanes]:
    """The strength in the opposite order."""
    return major ^ 0xFFFF, minor ^ RANK_BITS


@inline
def _score_five(rules: HoldemRules, hole: Rows, lane: int) -> tuple[Lanes, Lanes]:
    return score_holdem(rules, board_from_cards(hole, lane), spread(UNSUITED), spread(UNSUITED), 5)


@inline
def score_stud(rules: Rules, board: Board, hole: Rows, lane: int, size: int) -> tuple[Lanes, Lanes]:
    if len(hole) == 5:
        return _score_five(HOLDEM, hole, lane)
    sixth, seventh = load(hole, (5, lane)), load(hole, (6, lane))
    return score_holdem(HOLDEM, board_from_cards(hole, lane), sixth, seventh, 7)


@inline
def score_deuce_seven(
    rules: Rules, board: Board, hole: Rows, lane: int, size: int
) -> tuple[Lanes, Lanes]:
    major, minor = _score_five(_NO_WHEEL, hole, lane)
    return flip(rules, major, minor)


@inline
def score_razz(rules: Rules, board: Board, hole: Rows, lane: int, size: int) -> tuple[Lanes, Lanes]:
    """The lowest five ranks play. With fewer than five, the lowest pairs fill the hand."""
    one = two = three = spread(0)
    for row in range(7):
        card = load(hole, (row, lane))
        three |= two & card
        two |= one & card
        one |= card
    one, two, three = ace_low(one), ace_low(two), ace_low(three)
    third_up = drop_lowest(drop_lowest(one))
    fourth_up = drop_lowest(third_up)
    fifth_up = drop_lowest(fourth_up)
    pair, second_pair = lowest(two), lowest(drop_lowest(two))
    # With four different ranks, one is paired. Three make two pair if two of them repeat, or else
    # trips. Two make a full house if both repeat, or else quads.
    under_three, under_four, one_paired = third_up == 0, fourth_up == 0, second_pair == 0
    made = where(without(under_three, one_paired), lowest(three), pair | second_pair & under_four)
    made &= fifth_up == 0
    tier = where(
        under_three, where(one_paired, QUADS, _FULL_HOUSE), where(one_paired, _TRIPS, TWO_PAIR)
    )
    return flip(rules, tier & under_four | made, one ^ drop_lowest(fifth_up) ^ made)


@inline
def _differ(card: Lanes, other: Lanes) -> Lanes:
    """Where two cards share neither rank nor suit."""
    return without(card & other & RANK_BITS == 0, (card ^ other) & SUIT_BITS == 0)


@inline
def score_badugi(
    rules: Rules, board: Board, hole: Rows, lane: int, size: int
) -> tuple[Lanes, Lanes]:
    """Each card that plays adds a tier less its rank's bit, so more cards beat lower ones."""
    w, x, y, z = (
        load(hole, (0, lane)),
        load(hole, (1, lane)),
        load(hole, (2, lane)),
        load(hole, (3, lane)),
    )
    a, b, c, d = TIER - ace_low(w), TIER - ace_low(x), TIER - ace_low(y), TIER - ace_low(z)
    ab, ac, ad = _differ(w, x), _differ(w, y), _differ(w, z)
    bc, bd, cd = _differ(x, y), _differ(x, z), _differ(y, z)
    best = (a + b + c + d) & ab & ac & ad & bc & bd & cd
    for three in (
        (a + b + c) & ab & ac & bc,
        (a + b + d) & ab & ad & bd,
        (a + c + d) & ac & ad & cd,
        (b + c + d) & bc & bd & cd,
    ):
        best = maximum(best, three)
    for two in (a + b) & ab, (a + c) & ac, (a + d) & ad, (b + c) & bc, (b + d) & bd, (c + d) & cd:
        best = maximum(best, two)
    return maximum(best, maximum(maximum(a, b), maximum(c, d))), spread(0)
