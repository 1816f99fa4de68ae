"""What each piece of work costs, in seconds on a typical core with 32 lanes.

Methods are chosen from these and never from the clock, so that one question always gets one
method. `python -m tools.calibrate` measures them again.
"""

from functools import lru_cache
from math import comb

from equity.spot.spot import Spot
from evaluator.compiler.lanes import WIDTH
from evaluator.games import Game
from evaluator.masks import ways_to_deal

NARROW_LANES: int = 32 // WIDTH  # how many times as long work in lanes takes on this CPU
_AT_ONCE = 5e-04  # a stud or draw spot that costs less is counted without comparing methods

# Counting known hands.
BOARD = 3.3e-10  # to list one board
SCORE_TWO_CARDS = 5.8e-10  # for one seat on one board
SCORE_OMAHA = 1.1e-09
SCORE_LOW = 3.6e-10  # more, in hi/lo

# Enumerating ranges.
TRY_HAND = 4.7e-09  # to test a hand against a partial deal
MEET_DEAL = 6e-08  # to set one deal against the widest range, after the flop
MEET_CLASS = 9.5e-11  # more, for each of its hands on each class of runouts
MEET_HAND = 6.5e-10  # and for each of its hands

# Sweeping two ranges, for each runout.
SWEEP_POSTFLOP = 2.5e-07
SWEEP_HAND = 2.2e-09  # more, for each hand
SWEEP_PREFLOP = 1.1e-07
SWEEP_HAND_PREFLOP = 1.3e-09
SWEEP_START = 7e-05  # once, for any sweep
SWEEP_OMAHA = 7e-06  # for each runout
SWEEP_SUBSET = 1.3e-09  # more, for each set of cards in each hand
LIST_OMAHA = 4e-08  # once, for each hand

# Sweeping ranges beside other seats, for each runout and each deal of those.
MULTIWAY_RUNOUT = 1.7e-06
MULTIWAY_PAIR = 1.7e-08  # for each hand of two ranges
MULTIWAY_TRIPLE = 4.8e-08  # or of three

# Counting stud and draw.
DRAWS_TASK = 3e-05
LIST_DRAW = 1.5e-08  # to list and rank one finished hand
MEET_DRAWS = 5e-08  # to set one deal against the widest seat
MEET_DRAW = 1e-10  # more, for each of its hands

# Counting two boards.
BOTH_BOARDS = 2e-08  # for one seat on one runout: twice this, and once more for each card to come

# Recording one deal for a study.
RECORD_DEAL = 2.5e-08
RECORD_SEAT = 1.5e-08

# Sampling one deal.
SAMPLE_BOARD = 5e-10
SAMPLE_SEAT = 3e-10
SAMPLE_GROUP = 1.5e-09  # for one seat, in a group of deals that share their hands

# One try at dealing from ranges.
DRAW_FROM_LIST = 1e-09  # for one seat
DRAW_OMAHA = 3e-08  # for one seat
DRAW_CONTESTED = 2e-07  # for all seats
CONTESTED_CLAIM = 3e-09  # more, for each claim
CHAIN_SWEEP = 5e-07  # for one sweep of moves in a chain of Omaha deals

# One row of a batch job, by which it is cut into tasks.
ROW_PREFLOP = 5.4e-05  # of known hands
ROW_POSTFLOP = 2.4e-06
ROW_ONE_CARD_UP = 0.0006  # in Courchevel
ROW_TWO_FLOPS = 0.0005
ROW_TWO_PREFLOP = 0.25
ROW_DRAW = 3.3e-10  # for each deal, in stud and draw
ROW_ONE_RANGE = 3.4e-05  # beside known hands
ROW_WITH_RANGE = 0.005  # any other, to the default error


def score(game: Game) -> float:
    """The cost of one seat in one showdown."""
    return SCORE_TWO_CARDS if game.two_card else SCORE_OMAHA + SCORE_LOW * game.has_low


def classes(spot: Spot) -> int:
    """About how many classes of runouts there are, after the flop."""
    return ((1, 17, 150) if spot.game.rules.lowest_rank else (1, 25, 320))[spot.to_come]


def meet(spot: Spot, hands: int) -> float:
    """The cost of setting one deal against so many hands, after the flop."""
    each = classes(spot) * (3 if spot.game.has_low else 1) * MEET_CLASS + MEET_HAND
    leaders = max(1, len(spot.players) / 3)  # more seats take turns to lead, each with a pass
    return (MEET_DEAL + (hands + 32) * each) * leaders


def sweep(spot: Spot, heroes: int, villains: int) -> tuple[float, float]:
    """The cost of starting to sweep two ranges of so many hands, and of each runout."""
    game, hands = spot.game, heroes + villains
    if game.two_card and spot.board:
        return SWEEP_START, SWEEP_POSTFLOP + SWEEP_HAND * hands
    if game.two_card:
        return SWEEP_START, SWEEP_PREFLOP + SWEEP_HAND_PREFLOP * hands
    each = SWEEP_OMAHA + SWEEP_SUBSET * (hands + heroes) * 2**game.hole_cards
    return SWEEP_START + LIST_OMAHA * hands, each * (3 if game.has_low else 1)


def record(spot: Spot) -> float:
    """The cost of recording one deal for a study."""
    return (RECORD_DEAL + RECORD_SEAT * len(spot.players) * (3 if spot.draws else 1)) * spot.boards


def meet_draws(game: Game, hands: float) -> float:
    """The cost of setting one stud or draw deal against so many hands of the widest seat."""
    return (MEET_DRAWS + MEET_DRAW * hands) * (2.5 if game.has_low else 1)


@lru_cache(1 << 10)
def draws_at_once(live_cards: int, *draws: int) -> bool:
    """Whether known stud or draw hands that get so many more cards each are counted in one go."""
    if sum(draws) > live_cards:
        return False
    *others, most = sorted(draws)
    hands = [comb(live_cards, drawn) for drawn in draws]
    meeting = ways_to_deal(live_cards, others) * (MEET_DRAWS + MEET_DRAW * comb(live_cards, most))
    return LIST_DRAW * sum(hands) + meeting < _AT_ONCE
