"""PHH files, made up here or played at random by pokerkit."""

import random
import warnings
from decimal import Decimal

import pytest

from tests.review.support import only_hand, reason, review_text

CHECKED_DOWN = "d db 2c7d9h; {0}; d db Js; {0}; d db 3d; {0}"
DOWN = CHECKED_DOWN.format("p1 cc; p2 cc")


def phh(actions, stacks=(100, 100), blinds=(1, 2), antes=None, variant="NT", more=""):
    zeros = [0] * len(stacks)
    return (
        f"variant = '{variant}'\nantes = {list(antes or zeros)}\n"
        f"blinds_or_straddles = {[*blinds, *zeros][: len(stacks)]}\n"
        f"starting_stacks = {list(stacks)}\nactions = {actions.split('; ')}\n{more}\n"
    )


def test_heads_up_blinds_and_antes_are_listed_in_reverse():
    hand = only_hand(phh("p2 cbr 6; p1 f", antes=(0, 3)))
    assert hand.net == {"p1": -5, "p2": 5}
    assert (hand.id, hand.hero, hand.big_blind, hand.currency) == ("", None, 2, "chips")


def test_names_time_currency_and_comments():
    more = "players = ['Ann', 'Bo']\nhand = 7\ncurrency_symbol = '€'\n"
    more += "year = 2026\nmonth = 3\nday = 1\ntime = 20:40:00"
    hand = only_hand(
        phh("d dh p1 Ah??; # a pause; p2 cbr 0.35 # big; p1 f", (9, 9), (0.05, 0.1)) + more
    )
    assert hand.net == {"Ann": Decimal("-0.1"), "Bo": Decimal("0.1")}
    assert (hand.id, hand.currency, hand.time) == ("7", "EUR", "2026-03-01 20:40:00")
    assert hand.cards == {"Ann": "Ah"}


def test_a_short_stack_wins_the_whole_big_blind_ante():
    play = "p3 cc; p1 f; p2 cc; d db 2c7d9h; d db Js; d db 3d; p2 sm KsKd; p3 sm AsAd"
    hand = only_hand(phh(play, (100, 100, 2), antes=(0, 10, 0)))
    assert hand.net == {"p1": -1, "p2": -12, "p3": 13}


def test_a_mucked_hand_loses_however_good():
    hand = only_hand(phh(f"d dh p1 AsAd; d dh p2 4s5s; p2 cc; p1 cc; {DOWN}; p2 sm -; p1 sm"))
    assert hand.net == {"p1": -2, "p2": 2}


def test_the_high_hand_has_the_odd_chip():
    deal = "d dh p1 As4sKcKh; d dh p2 TsTd8s8h; d dh p3 QsQd6s6h"
    down = CHECKED_DOWN.format("p1 cc; p2 cc")
    play = f"{deal}; p3 cc; p1 cc; p2 cc; " + down.replace("p2 cc", "p2 cc; p3 f", 1)
    hand = only_hand(phh(play, (50, 50, 50), (1, 3), variant="FO/8"))
    assert hand.net == {"p1": 1, "p2": 2, "p3": -3}


@pytest.mark.parametrize("result", ["winnings = [19, 0]", "finishing_stacks = [109, 90]"])
def test_a_result_that_is_given_tells_the_rake(result):
    hand = only_hand(phh(f"p2 cbr 10; p1 cc; {DOWN}", more=result))
    assert (hand.net, hand.rake) == ({"p1": 9, "p2": -10}, 1)


def test_stacks_that_were_not_recorded():
    assert only_hand(phh("p2 cbr 6; p1 f", [float("inf")] * 2)).net == {"p1": -2, "p2": 2}


INF = float("inf")
SHOWN = f"d dh p1 AsAd; d dh p2 {{}}; p3 f; p1 cbr 10; p2 cc; {DOWN}"


@pytest.mark.parametrize(
    ("play", "starts", "ends", "nets", "rake"),
    [
        (SHOWN.format("KsKd"), [100, 100, INF], [109, 90, INF], [9, -10, 0], 1),
        (SHOWN.format("????"), [100, INF, 100], [109, INF, 100], [9, -10, 0], 1),
        (SHOWN.format("????"), [100, 100, 100], [109, INF, 100], [9, -10, 0], 1),
        (SHOWN.format("AhAc"), [100, INF, 100], [99.5, INF, 100], [-0.5, -0.5, 0], 1),
        (SHOWN.format("????"), [100, INF, 100], [90, INF, 100], [-10, 10, 0], 0),
        (SHOWN.format("KsKd"), [INF, INF, 100], [INF, INF, 100], [10, -10, 0], 0),
    ],
)
def test_the_stacks_that_were_recorded_still_tell_the_rake(play, starts, ends, nets, rake):
    hand = only_hand(phh(play, starts, more=f"finishing_stacks = {ends}"))
    assert (list(hand.net.values()), hand.rake) == (nets, rake)


@pytest.mark.parametrize(
    ("more", "unit"),
    [
        ("event = 'High Stakes Cash'", "play chips"),
        ("event = 'Main Event'\nlevel = 3\ncurrency = 'USD'", "tournament chips"),
        ("currency = 'cad'\ncurrency_symbol = '$'", "CAD"),
        *((f"currency_symbol = '{sign}'", sign) for sign in ("$", "¥", "₩", "R$")),
    ],
)
def test_the_unit_is_never_guessed(more, unit):
    assert only_hand(phh("p2 f", more=more)).unit == unit


@pytest.mark.parametrize(
    ("result", "words"),
    [
        ("finishing_stacks = [115, 85]", "'p2' loses 5 more than their bets explain"),
        ("finishing_stacks = [113, 90]", "the pot is 20, but players win 23, which is 3 too much"),
        ("winnings = [12, 0]", "the pot is 20, but players win 12, which is 8 too little"),
    ],
)
def test_an_imbalance_quotes_its_figure(result, words):
    assert words in reason(phh(f"p2 cbr 10; p1 cc; {DOWN}", more=result))


def test_a_broken_hand_spoils_no_other():
    good, draw = phh("p2 f", more="hand = 1"), phh("p1 sd", variant="FB", more="hand = 3")
    review = review_text(f"# three hands\n[1]\n{good}\n[2]\n{good[:-20]}\n[3]\n{draw}")
    assert [(hand.id, hand.net) for hand in review.hands] == [("1", {"p1": 1, "p2": -1})]
    assert "'[2]' is cut off" in review.skipped[0].reason
    assert (review.skipped[1].id, "draw games" in review.skipped[1].reason) == ("3", True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (phh("p2 cbr 6"), "'p1' has yet to act"),
        (phh("p2 cbr 100"), "'p1' has yet to act"),
        (phh(f"d dh p1 AsAd; d dh p2 KsKd; p2 cc; p1 cc; {DOWN[:-7]}"), "'p2' has yet to act"),
        (phh("p2 cbr 6; p1 cbr 20; p1 f"), "acts twice"),
        (phh(f"p2 cc; p1 cc; {DOWN}; p1 sm AsAd"), "nor 'p2''s cards"),
        (phh("p2 cbr lots"), "'lots'"),
        (phh("p2 cbr nan"), "'nan'"),
        (phh("p3 f"), "'p3 f'"),
        (phh("p1 f; p2 cc; p3 f", (9, 9, 9)), "an action is missing"),
        (phh("p2 f", antes=(0, 0, 0)), "antes must be a list for 2 players"),
        (phh("p2 f", variant="XX"), "unknown variant 'XX'"),
        (phh("p2 f", more="players = ['A', 'A']"), "the same name"),
        (phh("p2 f", more="_deep = " + "[" * 5000), "not TOML"),
    ],
)
def test_skipped(text, words):
    assert words in reason(text)


def random_hand(pokerkit, kind, rng):
    seats = rng.randint(2, 6)
    automations = tuple(pokerkit.Automation)
    antes = rng.choice([0, 120, {1: 240}])
    bets = (240, 480) if kind.startswith("Fixed") else (240,)
    blinds = rng.choice([(120, 240), (120, 240, 480)][: seats - 1])
    if "Stud" in kind or "Razz" in kind:
        antes, blinds = 120, 120  # the second is the bring-in
    game = getattr(pokerkit, kind)(automations, antes == 120, antes, blinds, *bets)
    state = game([120 * rng.randint(1, 30) for _ in range(seats)], seats)
    while state.status:
        if rng.random() < 0.3 and state.can_complete_bet_or_raise_to():
            state.complete_bet_or_raise_to()
        elif state.can_post_bring_in():
            state.post_bring_in()
        elif rng.random() < 0.3 and state.checking_or_calling_amount:
            state.fold()
        else:
            state.check_or_call()
    return pokerkit.HandHistory.from_game_state(game, state).dumps(), state.payoffs


@pytest.mark.slow
@pytest.mark.parametrize(
    "kind",
    [
        "NoLimitTexasHoldem",
        "NoLimitShortDeckHoldem",
        "PotLimitOmahaHoldem",
        "FixedLimitOmahaHoldemHighLowSplitEightOrBetter",
        "FixedLimitSevenCardStud",
        "FixedLimitRazz",
    ],
)
def test_nets_are_pokerkits(kind):
    import pokerkit  # it takes seconds to load

    random.seed(4)  # pokerkit shuffles with the module's own generator
    with warnings.catch_warnings(action="ignore"):
        played = [random_hand(pokerkit, kind, random) for _ in range(25)]
    review = review_text("".join(f"[{n}]\n{text}\n" for n, (text, _) in enumerate(played)))
    assert not review.skipped
    assert [list(hand.net.values()) for hand in review.hands] == [nets for _, nets in played]


@pytest.mark.parametrize("clock", ["", "time = 'noon'"])
def test_a_date_without_a_time_is_kept(clock):
    review = review_text(phh("p2 f", more=f"year = 2023\nmonth = 6\nday = 22\n{clock}"))
    assert review.filtered(since="2023-06-22").hands[0].time == "2023-06-22 00:00:00"


def test_hands_of_one_day_with_one_number_differ_by_their_cards():
    more = "hand = 1\nyear = 2023\nmonth = 6\nday = 22"
    hands = [phh(f"d dh p1 {cards}; p2 f", more=more) for cards in ("AsAd", "KsKd", "AsAd")]
    review = review_text("".join(f"[{at}]\n{hand}" for at, hand in enumerate(hands)))
    assert (len(review.hands), review.duplicates) == (2, 1)


@pytest.mark.parametrize(
    ("shows", "winner"),
    [
        ("p1 sm 4s5s; p2 sm ????", "p1"),
        ("p1 sm ????; p2 sm 4s5s", "p2"),
        ("p1 sm ????; p2 sm 4s5s; p1 sm AsAd", "p1"),
    ],
)
def test_a_hand_that_is_never_seen_at_the_showdown_is_mucked(shows, winner):
    hand = only_hand(phh(f"d dh p1 ????; d dh p2 ????; p2 cc; p1 cc; {DOWN}; {shows}"))
    assert hand.net == {"p1": -2, "p2": -2, winner: 2}


def test_a_pot_for_which_nobody_shows_is_not_given_away():
    assert "nobody shows" in reason(phh(f"p2 cc; p1 cc; {DOWN}; p1 sm ????; p2 sm ????"))
    play = f"p3 cbr 10; p1 cbr 30; p2 cc; {DOWN}; p1 sm ????; p2 sm ????; p3 sm AsAd"
    assert "nobody shows" in reason(phh(play, (100, 100, 10)))


@pytest.mark.parametrize("muck", ["p1 sm", "p1 sm ????"])
def test_one_who_mucks_keeps_a_side_pot_that_nobody_contests(muck):
    play = "p3 cbr 10; p1 cbr 30; p2 cc; d db 2c7d9h; p1 cbr 20; p2 f; d db Js; d db 3d"
    hand = only_hand(phh(f"{play}; p3 sm AsAd; {muck}", (100, 100, 10)))
    assert hand.net == {"p1": 10, "p2": -30, "p3": 20}


@pytest.mark.parametrize(
    ("play", "stacks", "blinds"),
    [("p3 f", (100, 0.35, 100), (0.5, 1)), ("p3 f; p4 f; p1 f", (9, 9, 9, 9), (0.5, 1, 0, -0.5))],
    ids=["a short big blind", "a newcomer's small blind"],
)
def test_the_blinds_are_told_by_what_is_due(play, stacks, blinds):
    text = phh(f"d dh p1 AsAd; d dh p2 KsKd; {play}; d db 2c7d9h; d db Js; d db 3d", stacks, blinds)
    assert [only_hand(text, hero=name).position for name in ("p1", "p2")] == ["SB", "BB"]
