"""What an opponent's line represents, and what a read may and may not know."""

import random
import re

import numpy as np
import pytest

import equity
from equity import InputError, Range
from equity.ranges.combos import COMBOS
from equity.reads.board import Board
from equity.reads.grids import grids
from equity.reads.line import trace
from equity.reads.model import Model, shipped
from equity.reads.ranges import Ranges, Reading
from equity.reads.styles import Style
from evaluator import evaluate, format_cards
from tests.naive import classes as naive_classes
from tests.review.reports import night
from tests.review.scripted import played, script
from tests.review.support import read_ranges, review_text

BARRELS = "BTN r2.5, BB c / BB x, BTN b4, BB c / BB x, BTN b10, BB c / BB x, BTN b25, BB c"
BOARD = "Kc7h2s9d4c"
DRAWS = ["flush_draw", "nut_flush_draw", "backdoor_flush_draw"]
DRAWS += ["open_ended", "gutshot", "backdoor_straight_draw"]


def reads(hands):
    return [
        (one.read_equity, one.tight_equity, one.verdict, one.reason)
        for hand in hands
        for one in hand.decisions
    ] + [(one.ev, one.fold_chance) for hand in hands for one in hand.shoves]


def last_range(hand, name):
    return read_ranges(hand, -1)[name]


def width(hands):
    return hands.weights().sum() / 1326


def share(hands, text, board):
    return hands.weights() @ Range.parse(text, board=board).weights() / hands.weights().sum()


@pytest.mark.parametrize("seed", range(9))
def test_a_board_places_each_combo_as_a_plain_loop_does(seed):
    rng = random.Random(seed)
    deck = [card for card in range(52) if seed % 2 or card & 2]  # two suits make flush draws
    cards = rng.sample(deck, 3 + seed % 3)
    board, weights = Board(cards), np.random.default_rng(seed).random(1326)
    free = [at for at, combo in enumerate(COMBOS.tolist()) if not {*combo} & {*cards}]
    assert board.unblocked.nonzero()[0].tolist() == free
    ranks = np.array([evaluate(COMBOS[at].tolist(), cards) for at in free])
    features, shown = board.features(weights), [format_cards([card]) for card in cards]
    for place in rng.sample(range(len(free)), 40):
        own = features[:, board.kinds[free[place]]]
        beaten = (ranks > ranks[place]) + (ranks == ranks[place]) / 2
        assert own[0] == pytest.approx(4 * beaten.mean() - 2, abs=1e-5)
        assert own[10] == pytest.approx(4 * np.average(beaten, weights=weights[free]) - 2, abs=1e-5)
        hole = [format_cards([card]) for card in COMBOS[free[place]].tolist()]
        classes = naive_classes.classes(tuple(hole), tuple(shown), "holdem")
        assert own[3:9].tolist() == [draw in classes for draw in DRAWS]


def test_a_later_seat_opens_wider_and_a_reraise_is_narrower():
    opens = [
        last_range(played(f"{at} r2.5, BB f", "BB", "7c2d"), at) for at in ("UTG", "CO", "BTN")
    ]
    reraise = last_range(played("UTG r2.5, BTN r8, UTG f", "UTG", "7c2d"), "BTN")
    assert 0.02 < width(reraise) < 0.1 < width(opens[0]) < width(opens[1]) < width(opens[2]) < 0.55


def test_each_barrel_narrows_the_range_to_stronger_hands():
    hand = played(BARRELS, "BB", "8c8d", BOARD)
    ranges = [read_ranges(hand, at)["BTN"] for at in range(len(hand.decisions))]
    strong = [share(hands, "top pair+", BOARD) for hands in ranges]
    assert strong == sorted(strong) and strong[-1] > 2 * strong[0]
    drawn = grids(hand.settled, hand.reading)
    seats = [hand.settled.moves[grid.action].seat for grid in drawn]
    assert seats == [hand.settled.players.index("BTN")] * 4
    assert [grid.share for grid in drawn] == sorted((grid.share for grid in drawn), reverse=True)
    assert drawn[0].letters[0] > "x" and drawn[0].letters[-6] < "9"  # aces and seven-deuce


def test_the_equity_is_the_calculators_against_each_opponents_own_range():
    hand = played("UTG r2.5, BTN c, BB c / BB x, UTG b4, BTN c, BB f", "BB", "8c8d", BOARD)
    for at, (decision, board) in enumerate(zip(hand.decisions, ["", BOARD[:6]], strict=True)):
        ranges = read_ranges(hand, at)
        assert list(ranges) == ["UTG", "BTN"] and ranges["UTG"] != ranges["BTN"]
        truth = equity.calculate(["8c8d", *ranges.values()], board, seed=1).players[0]
        assert 0 < decision.read_std_error <= 0.004
        assert decision.read_equity == pytest.approx(truth.equity, abs=4 * decision.read_std_error)


def test_each_pot_is_read_among_its_own_players():
    stacks = {"CO": 5, "BTN": 40, "BB": 40}
    hand = played("CO a, BTN a, BB c", "BB", "JcJd", BOARD, stacks=stacks)
    (decision,) = hand.decisions
    ranges = read_ranges(hand, 0)
    main, side = (
        equity.calculate(["JcJd", *map(ranges.get, names)], seed=1).players[0].equity
        for names in (["CO", "BTN"], ["BTN"])
    )
    assert decision.read_equity == pytest.approx((15.5 * main + 70 * side) / 85.5, abs=0.004)


def test_hiding_the_opponents_cards_changes_no_read_of_that_hand():
    def hidden(hand):
        hand = re.sub(r"(?m)^(Villain\d): shows .*", r"\1: mucks hand", hand)
        return re.sub(r"(?m)^Seat \d: Villain.* (showed|mucked) .*\n", "", hand)

    hands = re.split(r"(?m)^(?=PokerStars )", night(60))[1:]
    whole = review_text("".join(hands)).hands
    shown = [at for at, hand in enumerate(whole) if len(hand.cards) > 1 and hand.decisions]
    assert len(shown) > 3
    for at in shown[-4:]:
        last = review_text("".join(hands[:at]) + hidden(hands[at])).hands[-1]
        assert len(last.cards) == 1 and reads([last]) == reads([whole[at]])


def test_neither_later_hands_nor_the_order_in_the_file_change_a_read():
    hands = re.split(r"(?m)^(?=PokerStars )", night(60))[1:]
    backwards = review_text("\n\n".join(hands[::-1])).hands[::-1]
    assert reads(backwards[:30]) == reads(review_text("".join(hands[:30])).hands)


def test_later_play_in_the_hand_changes_no_read():
    short = played("BTN r2.5, BB c / BB x, BTN b4, BB f", "BB", "8c8d", BOARD[:6])
    whole = played(BARRELS, "BB", "8c8d", BOARD)
    assert [one.read_equity for one in whole.decisions[:2]] == [
        one.read_equity for one in short.decisions
    ]


def test_a_tiny_bet_is_weak_and_leaves_top_two_pair_far_ahead():
    def against(bet, cards):
        play = f"BTN r2.5, BB c / BB x, BTN b4, BB c / BB x, BTN x / BB x, BTN b{bet}, BB c"
        return played(play, "BB", cards, BOARD).decisions[-1].read_equity

    assert against(1, "Kd9s") > 0.9
    assert against(1, "8c8d") > against(10, "8c8d")


def test_a_starting_range_stands_for_the_first_action_and_is_then_narrowed():
    hand = played(BARRELS, "BB", "8c8d", BOARD, starts={"button": "TT+,AQs"})
    assert read_ranges(hand, 0)["BTN"] == Range.parse("TT+,AQs")
    river = last_range(hand, "BTN")
    assert share(river, "TT+,AQs", BOARD) == pytest.approx(1)
    assert share(river, "KK+", BOARD) > 0.6


@pytest.mark.parametrize(
    ("starts", "unused"),
    [
        ({"BTN": "AA", "LP": "KK"}, "LP"),
        ({"lp": "KK", "bu": "AA"}, "lp"),
        ({"big sam": "AA", "BTN": "KK"}, "BTN"),
        ({"Nobody": "KK", "late": "AA"}, "Nobody"),
    ],
)
def test_the_most_particular_starting_range_serves(starts, unused):
    text = script("BTN r2.5, BB f", "BB", "7c2d", seats=3, names={"BTN": "Big Sam"})
    review = review_text(text, starts=starts)
    assert last_range(review.hands[0], "Big Sam") == Range.parse("AA")
    (warning,) = review.warnings
    assert warning.startswith(f"the starting range of '{unused}' is not used")


def test_a_starting_range_that_the_cards_rule_out_is_said():
    review = review_text(script("BTN r2.5, BB f", "BB", "AsAh"), starts={"BTN": "AsKs"})
    assert review.hands[0].decisions[0].read_equity is None
    assert "no read in 1 of the decisions" in review.warnings[0]
    with pytest.raises(InputError, match="the starting range of 'BTN': cannot read 'ZZ'"):
        played("BTN r2.5, BB f", "BB", "AsAh", starts={"BTN": "ZZ"})


@pytest.mark.parametrize(
    ("play", "name"), [("BTN r2.25, BB f", "btn-open"), ("UTG r2.25, CO c, BB f", "co-call-utg")]
)
def test_the_built_in_ranges_are_an_experts_to_a_quarter(play, name):
    hand, expert = played(play, "BB", "7c2d", BOARD * ("CO" in play)).settled, shipped().expert
    line, reading = trace(hand.script(len(hand.moves))), Reading((Style(),) * 6)
    seat = hand.players.index(name.split("-")[0].upper())
    read = Ranges(Model(expert, expert), line, reading, b"").weights(seat, len(hand.moves))
    assert np.abs(read - Range.parse(f"@{name}").weights()).max() < 0.15


def test_a_starting_range_is_narrowed_by_a_first_action_that_is_no_opening():
    play = "UTG r2.5, BTN a, SB f, BB f, UTG f"
    hand = played(play, "UTG", "AhJd", starts={"BTN": "@btn-open"})
    fold = hand.decisions[-1]
    assert width(last_range(hand, "BTN")) < 0.1 and fold.verdict != "mistake"
    short = played("BTN a, BB f", "BB", "Kh9d", stacks=10, starts={"BTN": "30%"})
    fold = short.decisions[-1]
    assert last_range(short, "BTN") == Range.parse("30%")
    assert fold.tight_equity < fold.read_equity < fold.loose_equity
