"""What the experts' chart blames, at their table and at others."""

from decimal import Decimal

import pytest

from equity.judging.hands import judge_plays
from equity.judging.prices import find_plays
from equity.judging.your_range import YourRange
from equity.reads.model import shipped
from tests.review.scripted import in_tournament, played, script
from tests.review.support import changed, only_hand

BOARD = "Kc7h2s9d4c"
TABLES = [
    {},
    {"seats": 3},
    {"seats": 9},
    {"seats": 10, "ante": 0.2},
    {"stacks": 25, "ante": 0.12},
    {"stacks": 12},
    {"stacks": 400},
]


def judged(play):
    return play.verdict, play.basis, play.better, play.loss


@pytest.mark.parametrize("for_chips", [False, True])
@pytest.mark.parametrize("table", TABLES, ids=str)
def test_opening_rubbish_and_folding_ace_king_are_always_mistakes(table, for_chips):
    def first(*arguments):
        text = script(*arguments, **table)
        return only_hand(in_tournament(text) if for_chips else text).plays[0]

    assert judged(first("BTN r2.2, BB f", "BTN", "7c2d")) == ("mistake", "chart", "fold", None)
    assert first("BTN r2.2, BB f", "BTN", "AsKs").verdict == "good"
    for seat in ("BTN", "SB") if table == {"seats": 3} else ("UTG", "CO", "BTN", "SB"):
        fold = first(f"{seat} f", seat, "AsKs")
        assert (fold.verdict, fold.better) == ("mistake", "raise"), seat
        assert first(f"{seat} f", seat, "7c2d").verdict == "good"


@pytest.mark.parametrize(
    ("play", "hero", "cards", "verdict", "better"),
    [
        ("UTG c, BB x", "UTG", "Jc4d", "mistake", "fold"),
        ("UTG c, BB x", "UTG", "AcQd", "mistake", "raise"),
        ("SB c, BB x", "SB", "Qc5c", "good", None),
        ("UTG c, BTN c, BB x", "BTN", "5c5d", "close", None),  # behind a limper
        ("UTG c, BTN c, BB x", "BTN", "9c3d", "mistake", "fold"),
        ("BTN c, BB x", "BB", "AcAd", "mistake", "raise"),
        ("BTN c, BB x", "BB", "9c3d", "good", None),
        ("BTN r2.5, BB f", "BTN", "Jc7d", "close", None),  # a hand like it is opened
        ("BTN r12, BB f", "BTN", "AcQd", "close", None),
        ("BTN r2.5, BB c", "BB", "7c2d", "mistake", "fold"),
        ("BTN r2.5, BB f", "BB", "Kc9c", "mistake", "call"),
        ("BTN r2.5, BB c", "BB", "KcKd", "close", None),
        ("CO r2.5, BTN r8, SB f, BB f, CO c", "CO", "Kc9d", "mistake", "fold"),
        ("CO r2.5, BTN r8, SB f, BB f, CO f", "CO", "Kc9d", "good", None),
    ],
)
def test_before_the_flop(play, hero, cards, verdict, better):
    board = "Ah8s6s3h2h" * (play[-1] != "f")
    last = played(play, hero, cards, board).plays[-1]
    assert judged(last) == (verdict, "chart", better, None), last.reason
    assert last.reason.startswith("With ") and sum(last.judgement.chart) == pytest.approx(1, 1e-3)


def test_a_table_unlike_the_experts_widens_the_margin():
    tables = {}, {"ante": 0.1}, {"stacks": 30}
    found = [played("BTN r2.5, BB f", "BTN", "Jc6d", **table).plays[0].verdict for table in tables]
    assert found == ["mistake", "close", "close"]


def test_the_read_excuses_a_fold_that_experts_would_not_make():
    fold = played("BTN r2.5, BB f", "BB", "Kc9c", starts={"BTN": "KK+"}).plays[0]
    assert fold.verdict == "close" and "But the read gives" in fold.reason


@pytest.mark.parametrize(
    ("flop", "cards", "verdict", "words"),
    [
        ("BB x, BTN b4, BB c", "Jd3d", "mistake", "With no pair, experts fold"),
        ("BB x, BTN b4, BB f", "Jd3d", "good", "experts fold"),
        ("BB x, BTN b4, BB c", "Kd8d", "good", "experts call"),
        ("BB b3, BTN c", "7s7d", "close", "With a set, experts check"),  # they lead with nothing
    ],
)
def test_on_the_flop(flop, cards, verdict, words):
    board = BOARD[:6] if flop.endswith("f") else BOARD
    last = played(f"BTN r2.5, BB c / {flop}", "BB", cards, board).plays[-1]
    assert (last.verdict, last.basis) == (verdict, "chart") and words in last.reason


def test_where_no_chart_fits_the_reason_says_so():
    text = script("BTN r2, BB f", "BTN", "7c2d")
    for other, why in (
        (script("CO r2, BTN f", "BTN", "7c2d").replace("No Limit", "Limit"), "fixed limits"),
        (text.replace(" [7c 2d]", ""), "your cards are not in the file"),
    ):
        (play,) = only_hand(other, hero="BTN").plays
        assert (play.verdict, play.basis) == (None, None) and why in play.reason


@pytest.mark.parametrize(
    ("play", "stacks"), [("CO c, BB x", {"CO": 0.6}), ("UTG r8, CO c", {"CO": 20})]
)
def test_a_call_for_much_of_a_stack_is_left_to_the_odds(play, stacks):
    (call,) = played(play, "CO", "AcAd", BOARD, stacks=stacks).plays
    assert (call.verdict, call.basis) == ("good", "odds")


def test_first_in_the_chart_also_judges_fixed_limits():
    for play, cards in ("BTN r2, BB f", "7c2d"), ("BTN f", "AsKs"):
        text = script(play, "BTN", cards).replace("No Limit", "Limit")
        assert only_hand(text).plays[0].verdict == "mistake"


def test_money_from_the_site_excuses_an_entry_and_no_fold():
    def verdict(play, cards):
        hand = played(play, "BTN", cards)
        settled = changed(hand.settled, house=Decimal(10))
        plays = find_plays(settled, hand.showdown, YourRange({}))
        return judge_plays(shipped(), settled, plays, hand.reading)[0][0].verdict

    assert verdict("BTN r2.5, BB f", "7c2d") == verdict("BTN f", "7c2d") == "close"
    assert verdict("BTN f", "AsKs") == "mistake"


@pytest.mark.parametrize(
    ("play", "table"),
    [
        ("SB r2.5, BB f", {"seats": 2}),
        ("SB r2, BB f", {"seats": 2, "ante": 0.1}),
        ("BTN a, BB f", {"stacks": 25, "ante": 0.5}),
    ],
)
def test_no_table_makes_the_worst_hands_worth_opening(play, table):
    first = played(play, play.split()[0], "7c2d", **table).plays[0]
    assert (first.verdict, first.better) == ("mistake", "fold")


@pytest.mark.parametrize(
    ("play", "cards", "verdicts"),
    [
        ("BTN r30, BB c", "7s6s", {"mistake"}),
        ("BTN r30, BB c", "Kd9c", {"mistake", "close"}),
        ("BTN r30, BB c", "AsJd", {"close"}),
        ("BTN r30, BB c", "AsAd", {"good"}),
        ("BTN r25, BB f", "7s6s", {"good"}),
        ("BTN r2.5, BB c / BB x, BTN b40, BB c", "Jd5d", {"mistake"}),
        ("BTN r2.5, BB c / BB b85, BTN f", "6d5d", {"mistake"}),
        ("BTN r2.5, BB c / BB b40, BTN f", "KsKd", {"close"}),
        ("BTN r2.5, BB c / BB x, BTN x / BB b16, BTN f", "KsKd", {"close"}),
    ],
)
def test_a_huge_size_is_beyond_the_chart(play, cards, verdicts):
    board = BOARD[: 4 + 2 * play.count("/")] * ("/" in play) if play.endswith("f") else BOARD
    last = played(play, "BB", cards, board).plays[-1]
    assert last.verdict in verdicts, last.reason


def test_a_satellite_blames_no_fold_by_the_chart():
    text = in_tournament(script("CO f", "CO", "AsKs", seats=4, stacks=40))
    verdicts = [
        only_hand(text, prizes=prizes).plays[0].verdict for prizes in ([5, 3, 2], [1, 1, 1])
    ]
    assert verdicts == ["mistake", "close"]
