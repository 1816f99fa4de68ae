"""Heads-up streets: what is solved, what each action is worth, and what is blamed."""

import re
from decimal import Decimal

import numpy as np
import pytest

import equity
from equity.betting.rake import Rake
from equity.judging.case import rake_of
from equity.judging.solver import playout
from equity.judging.solver.street import heads_up, question
from equity.ranges.combos import NAMES
from equity.reads.equities import View, as_range
from equity.reads.line import CALL, FOLD, trace
from equity.reads.model import shipped
from equity.review.run import solve_deeply
from tests.judging.test_verdicts import extremes
from tests.review.scripted import in_tournament, played, script
from tests.review.support import only_hand, raked, review_text

BOARD = "Kc7h2s9d4c"
TO_THE_TURN = "BTN r2.5, BB c / BB x, BTN b4, BB c"
BARRELS = f"{TO_THE_TURN} / BB x, BTN b9, BB c"


def view_of(hand):
    line = trace(hand.settled.script(len(hand.settled.moves)))
    return View(shipped(), hand.settled, line, hand.reading)


def question_at(hand, at):
    return question(view_of(hand), heads_up(hand.settled, hand.settled.moves[at].street))


def gain(play, other):
    taken = play.options[play.judgement.solved.taken]
    return min(other.perfect_ev - taken.perfect_ev, other.read_ev - taken.read_ev)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("play", "stacks", "basis"),
    [
        (f"{BARRELS} / BB x, BTN x", 100, "solver"),
        ("BTN c, BB x / BB x, BTN x / BB x, BTN x / BB x, BTN x", 2, "solver"),
        ("CO c, BTN c, BB x / / / BB x, CO x, BTN x", 100, "chart"),
    ],
)
def test_checking_the_nuts_behind_is_always_a_mistake(seed, play, stacks, basis):
    board, nuts, _ = extremes(seed)
    text = script(play, "BTN", nuts, board, stacks=stacks)
    check = only_hand(text).plays[-1]
    assert (check.verdict, check.basis, check.better) == ("mistake", basis, "bet")
    assert (check.loss is None) == (basis == "chart")
    for other in text.replace("No Limit", "Limit"), in_tournament(text):
        assert only_hand(other, prizes=[4, 3, 2, 1]).plays[-1].verdict == "mistake"


def test_a_check_is_not_blamed_where_the_board_is_the_nuts_or_a_bet_may_follow():
    assert played(f"{BARRELS} / BB x, BTN x", "BTN", "2c2d", "AsKsQsJsTs").plays[-1].better is None
    first = played("CO c, BTN c, BB x / / / BB x, CO x, BTN x", "BB", "KsKd", BOARD).plays[-1]
    assert first.verdict != "mistake"


def test_missed_value_is_said_in_a_players_words():
    check = played(f"{BARRELS} / BB x, BTN x", "BTN", "7s7d", BOARD).plays[-1]
    said = r"Checking gives up (\d+) big blinds: you beat (\d+)% of the hands that call a .*\."
    lost, ahead = map(int, re.fullmatch(said, check.reason).groups())
    assert lost == round(check.loss) and ahead > 85
    (better,) = (one for one in check.options if one.amount == check.better_amount)
    assert check.loss == pytest.approx(gain(check, better), abs=Decimal("0.01"))


def test_a_bet_is_compared_with_the_check_and_with_other_sizes():
    tiny = played(f"{BARRELS} / BB x, BTN b1, BB c", "BTN", "KsKd", BOARD).plays[-1]
    assert (tiny.verdict, tiny.better) == ("mistake", "bet") and tiny.better_amount > 10
    assert tiny.reason.startswith("This size gives up")
    hand = played(f"{BARRELS} / BB x, BTN a, BB f", "BTN", "KdTd", BOARD)
    shove = hand.plays[-1]
    assert (shove.verdict, shove.basis) == ("mistake", "solver")
    assert hand.shoves[0].ev > 0 and hand.shoves[0].verdict == "mistake"  # it does beat a fold


def test_a_mistake_is_beaten_by_one_action_against_both_opponents():
    seen = set()
    for cards in "7s7d", "AsKd", "KdTd", "8s8d", "As9s", "QsJs", "6s5s":
        for river in "x", "b10, BB c", "b45, BB c":
            play = played(f"{BARRELS} / BB x, BTN {river}", "BTN", cards, BOARD).plays[-1]
            most = float(max(gain(play, other) for other in play.options))
            assert (play.verdict == "mistake") == (most > 0.05 * 31.5), (cards, river)
            assert play.verdict != "good" or most <= 0.02 * 31.5 + 0.02
            seen.add(play.verdict)
    assert seen == {"good", "close", "mistake"}


def test_the_odds_judge_a_last_call_and_the_solver_tells_of_a_raise():
    call = played(f"{BARRELS} / BB b10, BTN c", "BTN", "KsKd", BOARD).plays[-1]
    assert (call.verdict, call.basis) == ("good", "odds") and "A raise would win" in call.reason
    assert [one.action for one in call.options] == ["fold", "call", "raise"]


@pytest.mark.parametrize(
    ("play", "board"),
    [
        (f"{BARRELS} / BB b7, BTN r24.33, BB r60, BTN a, BB c", BOARD),
        (f"{BARRELS} / BB x, BTN b12.5, BB a, BTN f", BOARD),
        (f"{TO_THE_TURN} / BB b17, BTN r53, BB f", BOARD[:8]),
    ],
)
def test_the_figures_are_those_of_solve_with_the_sizes_really_used(play, board):
    hand = only_hand(raked(script(play, "BTN", "9s9h", board), 1))
    solved = [one for one in hand.plays if one.options]
    assert solved
    for one in solved:
        asked = question_at(hand, one.at)
        found = equity.solve(**asked | {who: str(asked[who]) for who in ("oop", "ip")})
        node, taken = found.at(one.judgement.solved.line), one.judgement.solved.taken
        assert found.rake > 0 and node.pot == pytest.approx(float(one.pot), abs=0.02)
        evs = node.action_ev[:, NAMES.index("9s9h")]
        assert [float(option.perfect_ev) for option in one.options] == pytest.approx(evs, abs=0.006)
        after = found.at([node.line, node.actions[taken]])
        assert after.pot - node.pot == pytest.approx(float(one.amount), abs=0.02)


def test_a_thinned_range_has_the_equity_of_the_whole_read():
    hand = played("BTN c, BB x / BB x, BTN x / BB x, BTN x / BB x, BTN x", "BTN", "Jc3d", BOARD)
    view, at = view_of(hand), hand.plays[-1].at
    asked = question_at(hand, at)
    whole = as_range(view.ranges.weights(5, at - 1) * view.ranges.board(3).unblocked)
    assert len(asked["oop"]) <= 257 < 900 < len(whole) and asked["ip"].weights()[view.combo] > 0
    for cards in "Jc3d", "AsQd", "7s6s", "Kd5d", "9s7s":
        thin, full = (equity.calculate([cards, one], BOARD) for one in (asked["oop"], whole))
        assert thin.players[0].equity == pytest.approx(full.players[0].equity, abs=0.015)


@pytest.mark.parametrize(
    ("play", "board", "stacks", "pot"),
    [
        (f"{BARRELS} / BB x", BOARD, 40, 31.5),
        ("BTN r10, BB c / BB x, BTN b9, BB c / BB x", BOARD[:8], 65, 38.5),
    ],
)
def test_a_shove_against_the_read_is_worth_what_a_plain_loop_says(play, board, stacks, pot):
    hand = played(f"{play}, BTN a, BB f", "BTN", "Kh8h", board, stacks=stacks, starts={"BB": "12%"})
    view, shove = view_of(hand), hand.plays[-1]
    answer, risk = view.line.steps[-1], float(shove.amount)
    held, cards = (
        view.ranges.weights(answer.seat, answer.at),
        view.ranges.board(len(board) // 2 - 2),
    )
    chances = view.ranges.chances(answer.seat, cards, held, answer.situation)
    total = won = 0
    for combo in np.flatnonzero(held):
        if not {NAMES[combo][:2], NAMES[combo][2:]} & {"Kh", "8h"}:
            share = equity.calculate(["Kh8h", NAMES[combo]], board).players[0].equity
            folds, calls = chances[[FOLD, CALL], cards.kinds[combo]]
            won += held[combo] * (folds * pot + calls * (share * (pot + 2 * risk) - risk))
            total += held[combo]
    assert float(shove.options[-1].read_ev) == pytest.approx(won / total, abs=0.01)


@pytest.mark.parametrize("cards", ["KsKd", "As9s", "Tc8c"])
def test_a_few_rivers_stand_for_them_all(cards, monkeypatch):
    def worths():
        text = script(f"{TO_THE_TURN} / BB x, BTN x", "BTN", cards, BOARD)
        return [float(one.read_ev) for one in only_hand(text, deep=True).plays[-1].options]

    few = worths()
    monkeypatch.setattr(playout, "_SAMPLE", 46)
    assert few != worths() == pytest.approx(few, abs=0.08 * 13.5)


def test_nobody_folds_to_the_last_few_chips():
    call = played(
        "BTN r2.5, BB c / BB x, BTN x / BB x, BTN b80, BB c", "BB", "5d3d", "KcJh9sQd4c"
    ).plays[-1]
    assert call.verdict == "mistake" and all(one.read_ev < -30 for one in call.options[1:])


def test_nobody_folds_where_the_board_is_the_nuts():
    check = played(f"{BARRELS} / BB x, BTN x", "BTN", "2c2d", "AsKdQhJcTs").plays[-1]
    assert check.verdict == "good" and {one.read_ev for one in check.options} == {Decimal("15.75")}


def test_what_is_solved_at_each_depth():
    def bases(review):
        return [[play.basis for play in hand.plays[1:]] for hand in review.hands]

    small = script(f"{TO_THE_TURN} / BB x, BTN x / BB x, BTN x", "BTN", "As9s", BOARD, stacks=30)
    large = script(f"{TO_THE_TURN} / BB b20, BTN r55, BB f", "BTN", "9s9h", BOARD[:8], number=2)
    three = script("CO c, BTN c, BB x / / BB x, CO x, BTN x", "BTN", "As9s", BOARD, number=3)
    usual, deep = (review_text(small + large + three, deep=deep) for deep in (False, True))
    assert bases(usual) == [["chart", "chart", "solver"], ["chart", "solver"], ["chart"]]
    assert bases(deep) == [["chart", "solver", "solver"], ["chart", "solver"], ["chart"]]
    assert [hand.plays for hand in deep.hands[1:]] == [hand.plays for hand in usual.hands[1:]]
    del usual.hands[1:]
    solve_deeply(usual, True, 1, float)
    assert bases(usual) == [["solver"] * 3] and usual.hands[0].plays[2:] == deep.hands[0].plays[2:]


def test_a_flop_that_does_not_fit_in_memory_keeps_its_verdicts(monkeypatch):
    review = review_text(script(f"{TO_THE_TURN} / BB x, BTN x", "BTN", "As9s", BOARD))
    before = review.hands[0].plays
    monkeypatch.setattr("equity.solver.run.free_memory", lambda wanted: 1e6)
    solve_deeply(review, True, 1, float)
    (warning,) = review.warnings
    assert review.hands[0].plays == before and "is not solved deeply: the solver needs" in warning


@pytest.mark.parametrize(
    ("river", "stacks", "is_solved"),
    [
        ("BB b1, BTN r2, BB r3, BTN c", 40, True),
        ("BB b1, BTN r2, BB r3, BTN r4, BB c", 3000, False),
        ("BB b1, BTN r2, BB r3, BTN r4, BB r5, BTN c", 20, False),
    ],
)
def test_a_war_of_small_raises_stays_within_the_budget(river, stacks, is_solved):
    hand = played(f"BTN r2.5, BB c / / / {river}", "BTN", "KsKd", BOARD, stacks=stacks)
    assert bool(hand.plays[1].options) == is_solved and all(play.verdict for play in hand.plays)


def test_a_street_with_a_third_player_all_in_or_in_prizes_is_not_solved():
    play = "CO a, BTN c, BB c / / / BB x, BTN x"
    assert played(play, "BTN", "As9s", BOARD, stacks={"CO": 4}).plays[-1].basis == "chart"
    text = in_tournament(script(f"{BARRELS} / BB x, BTN x", "BTN", "As9s", BOARD, seats=3))
    bases = [only_hand(text, prizes=prizes).plays[-1].basis for prizes in (None, [1], [2, 1])]
    assert bases == ["solver", "solver", "chart"]


def test_the_rake_counts_where_the_file_shows_it():
    text = script(f"{BARRELS} / BB b20, BTN c", "BTN", "Kd3d", BOARD)
    free, paid = only_hand(text), only_hand(raked(text, 3.5))
    assert rake_of(free.settled) == Rake() and rake_of(paid.settled) == Rake(0.049, 3.5)
    assert free.plays[-1].judgement.needed == pytest.approx(20 / 71.5)
    assert paid.plays[-1].judgement.needed == pytest.approx(20 / 68)
    call = paid.plays[-1]
    assert "Without the rake, a call would need 28%." in call.reason
    assert float(call.options[1].read_ev) == pytest.approx(68 * call.read.equity - 20, abs=0.02)
