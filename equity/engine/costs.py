"""What each piece of work costs, in seconds on a typical core.

Methods are chosen from these and never from the clock, so that one question always gets one
method. `python -m tools.calibrate` measures them again.
"""

from evaluator.games import Game

# Counting known hands.
BOARD = 4e-10  # to list one board
SCORE_TWO_CARDS = 7e-10  # for one seat on one board
SCORE_OMAHA = 1.4e-09
SCORE_LOW = 4e-10  # more, in hi/lo

# Enumerating ranges.
TRY_HAND = 3e-09  # to test a hand against a partial deal
EXTEND_DEAL = 5e-08

# Sweeping two ranges, for each runout.
SWEEP_POSTFLOP = 5e-07
SWEEP_PREFLOP = 1.7e-07
SWEEP_HAND = 2e-09

# Recording one deal for a study.
RECORD_DEAL = 4e-08
RECORD_SEAT = 2.5e-08

# Sampling one deal.
SAMPLE_BOARD = 5e-10
SAMPLE_SEAT = 3e-10
SAMPLE_RANGE = 1.5e-09  # to place a hand that was dealt from a range

# One try at dealing from ranges.
DRAW_FROM_LIST = 1.3e-09  # for one seat
DRAW_OMAHA = 3e-08  # for one seat
DRAW_CONTESTED = 2e-07  # for all seats
CONTESTED_CLAIM = 3e-09  # more, for each claim

# One row of a batch job, by which it is cut into tasks.
ROW_PREFLOP = 0.0002  # of known hands
ROW_POSTFLOP = 4e-06
ROW_WITH_RANGE = 0.005  # to the default error


def score(game: Game) -> float:
    """The cost of one seat in one showdown."""
    return SCORE_TWO_CARDS if game.two_card else SCORE_OMAHA + SCORE_LOW * game.has_low
