"""Stud, stud hi/lo and razz, from PokerStars and PHH."""

from decimal import Decimal
from urllib.parse import parse_qs

import pytest

import equity
from equity.cli import main
from equity.review.report.spots import Spots
from tests import naive
from tests.review.reports import open_hand, records, show  # noqa: F401
from tests.review.starslike import assert_damage_is_never_misread, edited, nets
from tests.review.support import only_hand, reason, review_text
from tests.review.test_analysis import SIDE_POT as HOLDEM
from tests.review.test_two_boards import BOMB_POT
from tests.tournament import naive as prizes
from tests.web.browser import chromium, page  # noqa: F401

# Cat is all-in on fifth street, and Ann and Bob on sixth. Dan folds on fourth.
ALL_IN = """\
PokerStars Hand #31:  7 Card Stud Limit ($4/$8 USD) - 2026/03/01 20:40:00 ET
Table 'Vega' 8-max
Seat 1: Ann ($25 in chips)
Seat 2: Bob ($40 in chips)
Seat 4: Cat ($12 in chips)
Seat 7: Dan [x] ($50 in chips)
Ann: posts the ante $1
Bob: posts the ante $1
Cat: posts the ante $1
Dan [x]: posts the ante $1
*** 3rd STREET ***
Dealt to Ann [Ah 4h 7h]
Dealt to Bob [Ks]
Dealt to Cat [9c]
Dealt to Dan [x] [2h]
Dan [x]: brings in for $2
Ann: calls $2
Bob: raises $2 to $4
Cat: calls $4
Dan [x]: calls $2
Ann: calls $2
*** 4th STREET ***
Dealt to Ann [Ah 4h 7h] [5h]
Dealt to Bob [Ks] [3c]
Dealt to Cat [9c] [Td]
Dealt to Dan [x] [2h] [Jh]
Bob: bets $4
Cat: calls $4
Dan [x]: folds
Ann: calls $4
*** 5th STREET ***
Dealt to Ann [Ah 4h 7h 5h] [Qc]
Dealt to Bob [Ks 3c] [3d]
Dealt to Cat [9c Td] [8s]
Bob: bets $8
Cat: calls $3 and is all-in
Ann: calls $8
*** 6th STREET ***
Dealt to Ann [Ah 4h 7h 5h Qc] [2c]
Dealt to Bob [Ks 3c 3d] [6s]
Dealt to Cat [9c Td 8s] [4d]
Bob: bets $8
Ann: calls $8 and is all-in
*** RIVER ***
Dealt to Ann [Ah 4h 7h 5h Qc 2c] [9h]
*** SHOW DOWN ***
Bob: shows [Kd 6d Ks 3c 3d 6s Ts] (two pair, Kings and Sixes)
Ann: shows [Ah 4h 7h 5h Qc 2c 9h] (a flush, Ace high)
Ann collected $26 from side pot
Cat: mucks hand
Ann collected $41 from main pot
*** SUMMARY ***
Total pot $67 Main pot $41. Side pot $26. | Rake $0
Seat 4: Cat mucked [Js 9d 9c Td 8s 4d 5c]
"""
ANN, BOB, CAT, DEAD = "Ah4h7h5hQc2c", "Kd6dKs3c3d6s", "Js9d9cTd8s4d", "2hJh"
NOT_SHOWN = edited(ALL_IN, "Seat 4: Cat mucked [Js 9d 9c Td 8s 4d 5c]\n", "")
HEADS_UP = """\
PokerStars Hand #32: Tournament #77, $9+$1 USD HORSE (Razz Limit) - Level I (40/80) - 2026/03/01
Table '77 1' 3-max
Seat 1: Ann (50 in chips)
Seat 2: Bob (150 in chips)
Seat 3: Cat (100 in chips)
Ann: posts the ante 10
Bob: posts the ante 10
Cat: posts the ante 10
*** 3rd STREET ***
Dealt to Ann [Ah 4h 7h]
Dealt to Bob [6s]
Dealt to Cat [8c]
Cat: brings in for 15
Ann: raises 25 to 40 and is all-in
Bob: calls 40
Cat: folds
*** 4th STREET ***
Dealt to Ann [Ah 4h 7h] [5h]
Dealt to Bob [6s] [Kc]
*** 5th STREET ***
Dealt to Ann [Ah 4h 7h 5h] [Qc]
Dealt to Bob [6s Kc] [Kd]
*** 6th STREET ***
Dealt to Ann [Ah 4h 7h 5h Qc] [2c]
Dealt to Bob [6s Kc Kd] [Js]
*** RIVER ***
Dealt to Ann [Ah 4h 7h 5h Qc 2c] [9h]
*** SHOW DOWN ***
Ann: shows [Ah 4h 7h 5h Qc 2c 9h] (Lo: 7,5,4,2,A)
Bob: shows [2d 3d 6s Kc Kd Js Ts] (Lo: J,T,6,3,2)
Ann collected 125 from pot
*** SUMMARY ***
Total pot 125 | Rake 0
"""


def equities(*hands, dead, game="stud", board=""):
    found = equity.calculate(list(hands), board=board, dead=dead, game=game, seed=1)
    return [player.equity for player in found.players]


def phh(actions, variant="F7S", stacks=(50, 50, 50)):
    return (
        f"variant = '{variant}'\nantes = {[1] * len(stacks)}\nbring_in = 2\nsmall_bet = 4\n"
        f"big_bet = 8\nstarting_stacks = {list(stacks)}\nactions = {actions.split('; ')}\n"
    )


def checked_down(first, second):
    """The third player's cards are unknown but for the up-card. The second opens fifth street."""
    lines = [f"d dh p1 {first[:6]}; d dh p2 {second[:6]}; d dh p3 ????Qh; p1 pb; p2 cc; p3 f"]
    for at in range(6, 14, 2):
        turns = "p2 cc; p1 cc" if at == 8 else "p1 cc; p2 cc"
        lines.append(f"d dh p1 {first[at : at + 2]}; d dh p2 {second[at : at + 2]}; {turns}")
    return "; ".join(lines)


def test_a_hand_is_told_in_studs_words():
    hand = only_hand(ALL_IN)
    assert hand.net == nets(Ann=42, Bob=-25, Cat=-12, **{"Dan [x]": -5})
    assert (hand.game, hand.hero, hand.big_blind, hand.board) == ("stud", "Ann", 4, "")
    assert (hand.position, hand.positions, hand.note) == (None, {}, None)
    assert list(hand.stacks) == ["Dan [x]", "Ann", "Bob", "Cat"]
    assert (hand.cards["Bob"], hand.cards["Dan [x]"]) == (BOB + "Ts", "**2hJh")
    assert [one.street for one in hand.streets] == ["third", "fourth", "fifth", "sixth", "seventh"]
    assert hand.streets[0].actions.split("\n")[4:7] == [
        *("Dan [x] brings in for 2", "Ann calls 2", "Bob completes to 4")
    ]
    prices = [(one.call, one.pot, one.closes) for one in hand.decisions]
    assert prices == [(2, 6, False), (2, 18, False), (4, 28, False), (8, 43, False), (8, 59, True)]


@pytest.mark.parametrize(
    ("title", "game"),
    [
        (" Razz Limit ($4/$8)", "razz"),
        (" 8-Game (7 Card Stud Hi/Lo Limit, $4/$8 USD)", "stud-hilo"),
        ("TOURNAMENT #5, $10+$1 7 CARD STUD HI/LO LIMIT - LEVEL I (4/8)", "stud-hilo"),
        ("Tournament #5, Freeroll  Triple Stud (7 Card Stud Limit) - Level I (4/8)", "stud"),
    ],
)
def test_titles(title, game):
    hand = only_hand(edited(NOT_SHOWN, " 7 Card Stud Limit ($4/$8 USD)", title))
    assert (hand.game, hand.big_blind) == (game, 4)


def test_each_pot_of_an_all_in_is_priced_with_the_exposed_cards_dead():
    hand = only_hand(ALL_IN)
    hands = [naive.split(held) for held in (ANN, BOB, CAT)]
    deck = [card for card in naive.deck() if card not in naive.split(ANN + BOB + CAT + DEAD)]
    anns, bobs = ({card: naive.high([*held, card]) for card in deck} for held in hands[:2])
    wins = [anns[own] > bobs[other] for own in deck for other in deck if own != other]
    side, main_pot = sum(wins) / len(wins), equities(ANN, BOB, CAT, dead=DEAD)
    due = [41 * main_pot[0] + 26 * side - 25, 41 * main_pot[1] + 26 * (1 - side) - 25]
    found = [float(hand.all_in_ev[name]) for name in ("Ann", "Bob", "Cat", "Dan [x]")]
    assert found == pytest.approx([*due, 41 * main_pot[2] - 12, -5], abs=0.005)
    assert hand.all_in_street == "sixth"
    assert hand.decisions[-1].hindsight_equity == pytest.approx((due[0] + 25) / 67)
    assert list(hand.streets[-1].equity.values()) == [1, 0, 0]


def test_a_card_is_dead_only_once_it_is_dealt():
    found = list(only_hand(ALL_IN).streets[0].equity.values())
    third = [held[:6] for held in (ANN, BOB, CAT)]
    assert found == pytest.approx(equities(*third, dead="2h"), abs=0.005)
    assert found != pytest.approx(equities(*third, dead=DEAD), abs=0.005)


def test_opponents_are_their_up_cards_and_the_hole_cards_that_are_given():
    for given, holes in (None, ["**"]), ({"stud": "KK, [A,6-]3"}, ["KK", "[A,6-]3"]):
        text = edited(NOT_SHOWN, "Cat: calls $3 and is all-in", "Cat: folds", "$41", "$38")
        review = review_text(text, range=given)
        last = review.hands[0].decisions[-1]
        bob = ",".join(f"{two}Ks3c3d6s" for two in holes)
        due = equities(ANN, bob, dead=DEAD + "9cTd8s4d")[0]
        assert last.range_equity == pytest.approx(due, abs=0.005)
        assert review.ranges == (given or {"stud": "**"})


def test_an_unseen_hand_leaves_no_hindsight():
    hand = only_hand(NOT_SHOWN)
    assert (hand.all_in_ev, hand.cards["Cat"]) == (None, "**9cTd8s4d*")
    assert [one.equity_source for one in hand.decisions[1:]] == ["range"] * 4
    assert list(hand.streets[3].equity.values()) == pytest.approx(
        equities(ANN, BOB, dead=DEAD + "9cTd8s4d")
    )


def test_a_range_of_flop_games_is_not_put_on_stud():
    review = review_text(ALL_IN + HOLDEM, range="AA,JJ")
    assert review.ranges == {"holdem": "AA,JJ", "stud": "**"}
    assert ["not used in seven-card stud" in warning for warning in review.warnings] == [True]
    with pytest.raises(equity.InputError, match="range: "):
        review_text(ALL_IN, range="RRKh9c8d7s6s")


@pytest.mark.parametrize("text", ["AAA", "A", "10%", "RR!AA", "AA,", "AA,KKK", "A?", 5])
def test_a_stud_range_is_of_two_hole_cards(text):
    with pytest.raises(equity.InputError, match="range for razz: "):
        review_text(ALL_IN, range={"razz": text})


def test_a_winner_whom_the_cards_deny_is_not_priced():
    hand = only_hand(edited(ALL_IN, "7 Card Stud", "Razz", "Ann collected", "Bob collected"))
    assert ("Not priced" in hand.note, hand.all_in_ev) == (True, None)


def test_a_community_card():
    river = "*** RIVER ***\nDealt to Ann [Ah 4h 7h 5h Qc 2c] [9h]"
    text = edited(ALL_IN, river, "*** RIVER *** [9h]", " 9h]", "]", " Ts]", "]", " 5c]", "]")
    hand = only_hand(text + "Board [9h]\n")
    assert (hand.board, hand.boards, hand.cards["Bob"]) == ("", ("9h",), BOB)
    assert (hand.streets[-1].equity["Ann"], "9h is a community" in hand.note) == (1, True)
    hands = [hand.cards[name] for name in hand.streets[3].equity]
    dead = "".join(cards[2:].strip("*") for name, cards in hand.cards.items() if cards not in hands)
    left = [card for card in naive.deck() if card not in "".join(hand.cards.values())]
    each = [equity.calculate(hands, card, dead, game="stud").players[0].equity for card in left]
    assert hand.streets[3].equity["Ann"] == pytest.approx(sum(each) / len(each))


def test_a_last_card_that_the_file_loses_spoils_only_the_last_street():
    hand = only_hand(edited(ALL_IN, "[9h]", "[of]", "7h 5h Qc 2c 9h]", "7h]"))
    assert (hand.all_in_ev, hand.streets[-1].equity) == (only_hand(ALL_IN).all_in_ev, None)
    assert "does not give every card" in hand.note


def test_a_short_bring_in_costs_a_whole_one_to_call():
    text = edited(
        HEADS_UP,
        *("(100 in", "(15 in", "for 15", "for 5 and is all-in", "Cat: folds\n", ""),
        *("raises 25 to 40 and is all-in", "calls 15", "calls 40", "folds", "125", "40"),
        *("Bob [6s] [Kc]", "Cat [8c] [Kc]", "Bob [6s Kc", "Cat [8c Kc", "Bob: shows", "Cat: shows"),
        *("3d 6s", "3d 8c"),
    )
    hand = only_hand(text)
    assert hand.net == nets(Ann=25, Bob=-10, Cat=-15)
    assert [one.action for one in hand.decisions] == ["call"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Dealt to Dan [x] [2h] [Jh]\n", "", "'Dan [x]' is dealt 3 cards, and should have 4"),
        ("[Ks 3c] [3d]", "[Ks 3s] [3d]", "do not follow"),
        ("[2h] [Jh]", "[2h] [Kd]", "Kd is dealt twice"),
        ("*** 5th", "*** 6th", "out of order"),
        ("[Kd 6d Ks 3c 3d 6s Ts]", "[Ks Kd Ts 6s 6d 3c 3d]", "does not follow the deal"),
        ("Ann: calls $4", "Ann: checks", "facing a bet on fourth street"),
    ],
)
def test_skipped(old, new, words):
    assert words in reason(edited(ALL_IN, old, new))


def test_damage():
    assert_damage_is_never_misread(NOT_SHOWN)


def test_the_copy_that_shows_more_is_kept():
    review = review_text(NOT_SHOWN + ALL_IN + NOT_SHOWN)
    assert (review.duplicates, [hand.cards["Cat"] for hand in review.hands]) == (2, [CAT + "5c"])


def test_stakes_are_the_two_bets_and_no_position_fits():
    review = review_text(ALL_IN)
    wanted = "4/8", "4", "2/4", "PLO400", "NL400"
    assert [len(review.filtered(stakes=one).hands) for one in wanted] == [1, 1, 0, 0, 0]
    assert review.filtered(position="BB").hands == []


@pytest.mark.parametrize(("title", "game"), [("Razz", "razz"), ("7 Card Stud Hi/Lo", "stud-hilo")])
def test_an_all_in_is_priced_in_prizes(title, game):
    hand = only_hand(HEADS_UP.replace("Razz", title), prizes=[70, 30])
    found = equity.calculate(["Ah4h7h", "2d3d6s"], dead="8c", game=game, seed=1).players[0]
    # In hi/lo, nearly all splits are halves.
    endings = {(125, 100, 75): found.win, (62.5, 162.5, 75): found.tie, (0, 225, 75): found.lose}
    due = sum(
        chance * prizes.icm(list(after), [70, 30], [50, 150, 100])[0]
        for after, chance in endings.items()
    )
    money = hand.prize_money
    assert money.before["Ann"] + money.all_in_ev["Ann"] == pytest.approx(due, abs=0.15)


@pytest.mark.parametrize(
    ("title", "game"), [("7 Card Stud", "stud"), ("7 Card Stud Hi/Lo", "stud-hilo")]
)
def test_an_all_in_is_priced_in_prizes_with_the_community_card(title, game):
    """Both draw to a heart flush. A shared heart is Ann's, but one of his own may be Bob's."""
    text = edited(
        HEADS_UP,
        *("Razz", title, "6s", "6h", "Kc", "Kh", "2d 3d", "2h 3h", " 9h]", "]", " Ts]", "]"),
        *("Cat: brings in for 15\nAnn: raises 25 to 40 and is all-in", "Ann: brings in for 15"),
        *("Bob: calls 40", "Bob: calls 15", "125", "110"),
        "*** RIVER ***\nDealt to Ann [Ah 4h 7h 5h Qc 2c] [9h]",
        "Ann: bets 25 and is all-in\nBob: calls 25\n*** RIVER *** [9h]",
    )
    hand, hands = only_hand(text, prizes=[70, 30]), ["Ah4h7h5hQc2c", "2h3h6hKhKdJs"]
    left = [card for card in naive.deck() if card not in naive.split("".join(hands) + "8c")]
    won = [110 * equities(*hands, dead="8c", game=game, board=card)[0] for card in left]
    due = [prizes.icm([chips, 210 - chips, 90], [70, 30], [50, 150, 100])[0] for chips in won]
    money = hand.prize_money
    assert hand.all_in_street == "sixth"
    assert money.before["Ann"] + money.all_in_ev["Ann"] == pytest.approx(
        sum(due) / len(due), abs=0.1
    )


@pytest.mark.parametrize("source", ["range", "hindsight"])
def test_a_link_gives_the_same_equity(source):
    review = review_text(ALL_IN)
    keys = parse_qs(Spots(review).address(0, 2, source))
    assert keys["dead"] == [DEAD]
    due = getattr(review.hands[0].decisions[2], f"{source}_equity")
    assert equities(*keys["p"], dead=DEAD)[0] == pytest.approx(due, abs=0.005)


def test_the_terminal_shows_the_cards_of_each_street(tmp_path, capsys):
    (tmp_path / "stud.txt").write_text(ALL_IN)
    assert main(["review", str(tmp_path), "--hand", "31"]) == 0
    text = capsys.readouterr().out
    assert "small bet 4 USD" in text and "You are Ann." in text
    assert "Fifth street\n  Cards: Ann Ah4h7h5hQc, Bob Kd6dKs3c3d, Cat Js9d9cTd8s\n" in text
    assert "against any hole cards" in text


def test_the_report_draws_unseen_cards_and_both_boards(show):  # noqa: F811
    report = show(review_text(ALL_IN + BOMB_POT))
    plays = {(row["Street"], row["Cards"]) for row in records(report, "#plays")}
    plays = {tuple(cell.replace("\ufe0e", "") for cell in row) for row in plays}
    assert {("fourth", "A♥4♥7♥5♥"), ("K♥7♥2♠9♦8♦3♣", "A♥Q♥J♦T♣")} <= plays
    open_hand(report, "31")
    third = report.locator(".dealt").first.locator("> span").all_text_contents()
    assert third[0].replace("\ufe0e", "") == "Dan [x]??2♥"
    assert report.locator(".street h3").last.text_content() == "seventh street"


@pytest.mark.parametrize(
    ("variant", "game", "net"),
    [
        ("F7S", "stud", (-3, 4)),
        ("FR", "razz", (4, -3)),
        ("F7S/8", "stud-hilo", (0, 1)),  # the odd chip goes to the high hand
    ],
)
def test_in_phh_the_cards_decide(variant, game, net):
    hand = only_hand(phh(checked_down("As2d3c5h7dJcKd", "KsKh9d9c4sTd2s"), variant))
    assert (hand.game, hand.big_blind, hand.cards["p3"]) == (game, 4, "**Qh")
    assert list(hand.net.values()) == [*map(Decimal, net), -1]


def test_in_phh_hole_cards_are_shown_later_and_a_folders_stay_live():
    play = checked_down("????3c5h7dJc??", "KsKh9d9c4sTd2s").replace("????Qh", "6c4cQh")
    hand = only_hand(phh(f"{play}; p1 sm As2d3c5h7dJcKd"))
    due = equities("As2d3c5h7dJc", "KsKh9d9c4sTd", dead="Qh")
    assert list(hand.streets[3].equity.values()) == pytest.approx(due)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("'p2 cc', 'p3 f'", "'p3 f', 'p2 cc'", "'p2' is passed over"),
        ("'p2 cc', 'p1 cc', 'd", "'p2 cc', 'd", "'p1' has yet to act"),
        ("'p2 cc', 'p3 f'", "'p2 pb', 'p3 f'", "brings in after"),
        ("bring_in", "bringin", "must give its bring_in"),
        ("cc']", "cc', 'd db 8c']", "no board"),
    ],
)
def test_skipped_in_phh(old, new, words):
    text = phh(checked_down("As2d3c5h7dJcKd", "KsKh9d9c4sTd2s"))
    assert words in reason(text.replace(old, new, 1))
