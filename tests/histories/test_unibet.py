import pytest

from tests.review.starslike import edited, nets
from tests.review.support import (
    assert_damage_is_skipped_or_harmless,
    only_hand,
    reason,
    review_text,
)

CASH = """\
Unibet Hand #301 - 0.50/1.00 - No Limit Hold'Em - UTC 21:05:07 2026/03/09
Table "4400" 6-max
*** Seated players ***
Seat 1: Ada[Unibet_0a1b] (€100)
Seat 2: Bo (€60.50)
Seat 3: Di (€9) (sitting out)
Seat 4: Cy (€80)
Seat 5: Ed (€80)
*** Blinds and button ***
Ada[Unibet_0a1b] has the button
Ed posts new player's blind €1
Bo posts small blind €0.50
Cy posts big blind €1
*** Hole cards ***
Dealt to Ada[Unibet_0a1b] [Ah Ad]
Dealt to Bo [Kh Kd]
Dealt in Cy
Dealt in Ed
*** Preflop ***
Ed checks
Ada[Unibet_0a1b] raises €4 to €4
Bo calls €3.50
Cy folds
Ed folds
*** Flop *** [2c 7d 9h]
Bo checks
Ada[Unibet_0a1b] bets €96, and is all-in
Bo calls €56.50, and is all-in
Uncalled bet returned to Ada[Unibet_0a1b]: €39.50
*** Showdown ***
*** Turn *** [2c 7d 9h] [Js]
*** River *** [2c 7d 9h] [Js] [3s]
Ada[Unibet_0a1b] shows [Ah Ad], A Pair of Aces
Bo shows [Kh Kd], A Pair of Kings
Ada[Unibet_0a1b] wins €120
*** Summary ***
Total pot €123 Rake €3
Seat 1: Ada[Unibet_0a1b]: bet €100 and won €159.50, net result: €59.50
Seat 2: Bo: bet €60.50 and won €0, net result: €-60.50
Seat 4: Cy: bet €1 and won €0, net result: €-1
Seat 5: Ed: bet €1 and won €0, net result: €-1
"""
NET = nets(Ada="59.50", Bo="-60.50", Cy=-1, Ed=-1)
SPIN = """\
Unibet Hand #302, Tournament #55, €4.65 + €0.35 - 10.00/20.00 - No Limit Hold'Em - \
Total prize €10 - UTC 21:05:07 2026/03/09
Table "72000001" 3-max
*** Seated players ***
Seat 1: Ada[Unibet_0a1b] (1400)
Seat 3: Bo (100)
*** Blinds and button ***
Bo has the button
Bo posts small blind 10
Ada[Unibet_0a1b] posts big blind 20
*** Hole cards ***
Dealt to Bo [Kh Kd]
Dealt to Ada[Unibet_0a1b] [Ah Ad]
*** Preflop ***
Bo raises 80 to 100, and is all-in
Ada[Unibet_0a1b] calls 80
*** Showdown ***
*** Flop *** [2c 7d 9h]
*** Turn *** [2c 7d 9h] [Js]
*** River *** [2c 7d 9h] [Js] [3s]
Ada[Unibet_0a1b] wins 200
Bo finished the tournament in 2nd place
*** Summary ***
Total pot 200
Seat 1: Ada[Unibet_0a1b]: bet 100 and won 200, net result: 100
Seat 3: Bo: bet 100 and won 0, net result: -100
"""


def test_a_cash_hand():
    hand = only_hand(CASH)
    assert (hand.site, hand.id, hand.game, hand.hero) == ("unibet", "301", "holdem", "Ada")
    assert (hand.currency, hand.big_blind, hand.time) == ("EUR", 1, "2026-03-09 21:05:07")
    assert (hand.net, hand.rake, hand.position, hand.all_in_street) == (NET, 3, "BTN", "flop")
    assert (hand.board, hand.cards) == ("2c7d9hJs3s", {"Ada": "AhAd", "Bo": "KhKd"})


def test_a_new_player_is_not_the_big_blind():
    seats = {name: only_hand(CASH, hero=name).position for name in ("Bo", "Cy", "Ed")}
    assert seats == {"Bo": "SB", "Cy": "BB", "Ed": "CO"}


def test_a_spin():
    review = review_text(SPIN)
    (hand,), (spin,) = review.hands, review.tournaments
    assert (hand.net, hand.hero, hand.big_blind) == ({"Ada": 100, "Bo": -100}, "Ada", 20)
    assert (hand.settled.places, hand.settled.table.buy_in.currency) == ((("Bo", 2),), "EUR")
    assert (spin.id, spin.entrants, spin.prize_pool) == ("55", 3, 10)


def test_a_larger_tournament_is_no_spin():
    assert only_hand(edited(SPIN, "3-max", "9-max")).settled.table.spin is None


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Unibet Hand #301 -", "Game #301: Table €100 NL -"),
        ("Hold'Em - UTC", "Hold'Em Banzai -"),
        ('Table "4400" 6-max\n', ""),
        ("€-", "-€"),
        (" - ", " – "),
        ("0.50/1.00", "0.50/1.00/0.00"),
        ("wins €120", "wins €120 from the main pot"),
        ("Uncalled bet returned to Ada[Unibet_0a1b]: €39.50\n", ""),
    ],
)
def test_other_wordings(old, new):
    hand = only_hand(edited(CASH, old, new))
    assert (hand.net, hand.id, hand.big_blind, hand.time) == (NET, "301", 1, "2026-03-09 21:05:07")


@pytest.mark.parametrize("name", ["folds", "Dealt in", "wins 5", "B: o", "$o (1)"])
def test_a_name_may_hold_anything(name):
    hand = only_hand(CASH.replace("Bo", name))
    assert (hand.net[name], hand.currency) == (NET["Bo"], "EUR")


@pytest.mark.parametrize(
    ("old", "new"), [("Rake €3", "Rake €2"), ("won €159.50", "won €158"), ("€-60.50", "€-60")]
)
def test_the_summary_must_agree_with_the_play(old, new):
    assert "does not balance" in reason(edited(CASH, old, new))


@pytest.mark.slow
@pytest.mark.parametrize("text", [CASH, SPIN], ids=["cash", "spin"])
def test_a_damaged_hand_is_skipped_or_right(text):
    assert_damage_is_skipped_or_harmless(text)


def test_a_walk_with_no_small_blind_leaves_no_pot():
    walk = CASH[: CASH.index("Ed posts")] + "Cy posts big blind €1\nEd folds\nAda folds\n"
    walk += "*** Summary ***\nTotal pot €0\nSeat 4: Cy: bet €0 and won €0, net result: €0\n"
    assert only_hand(walk).net == {"Ada": 0, "Cy": 0, "Ed": 0}
