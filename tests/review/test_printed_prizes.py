"""Payouts that the hands prove, and what a review says where nothing does."""

from decimal import Decimal

import pytest

import equity
from equity.review.export import export
from equity.review.report import render_report
from equity.review.sentences import prize_gaps
from equity.text.fronts import asked_from
from tests.database.support import assert_same_review
from tests.histories import test_betclic as betclic
from tests.histories import test_ignition as ignition
from tests.histories import test_ipoker as ipoker
from tests.review.scripted import in_tournament, script
from tests.review.starslike import edited
from tests.review.summaries import STARS, WINAMAX, duel
from tests.review.support import review_text
from tests.shared import ABSENT, SHARED

GIVE = "Give the payout as `prizes`."


def spin(pool, *endings, game="01GAME"):
    """A Betclic Spin for €5, in which the hero steals the blinds."""
    return edited(
        betclic.STEAL.replace(", €5.00 bounty", "").replace(", €7.50 bounty", ""),
        *("Mode: Tournament", "Mode: Spin", "01HAND", f"{game}1"),
        *("01GAME\n", f"{game}\nPrize pool: {pool}.00€\nMultiplier: x{pool // 5}\nBuy In: 5.00€\n"),
        *("of 680\n", "of 680\n" + "".join(f"{ending}\n" for ending in endings)),
    )


def twister(place, won, pool="<rewarddrawn>4,00€</rewarddrawn>"):
    about = (
        "<tournamentcode>8</tournamentcode><tournamentname>Twister 1€</tournamentname>"
        f"<place>{place}</place><buyin>€0.93 + €0.07</buyin>{pool}<win>{won}</win><nickname>"
    )
    return edited(ipoker.HAND, "<nickname>", about, "€33", "€34", "GBP", "EUR")


def on_ignition(*endings):
    return edited(
        ignition.WALK.replace("$", ""),
        *("TBL#55 HOLDEM", "HOLDEM Tournament #5 TBL#1,"),
        *("*** SUMMARY", "".join(f"{ending}\n" for ending in endings) + "*** SUMMARY"),
    )


def on_stars(second):
    ending = f"Bob finished the tournament in 2nd place{second}\nHero wins the tournament"
    return duel(1, 1500, 1500, f"{ending} and receives $18.00 - congratulations!")


def payout(text):
    review = review_text(text)
    assert review.skipped == []
    (tournament,) = review.tournaments
    return tournament.prizes


JACKPOT = (
    "Ann finished 1st and wins 400.00 EUR",
    "Cat finished 2nd and wins 60.00 EUR",
    "Bob: 2 finished 3rd and wins 40.00 EUR",
)
WINS = "Big Blind : Ranking 1", "Big Blind : Prize Cash [$1,045.50]"
SECOND = "Small Blind : Ranking 2", "Small Blind : Prize Cash [$27]"
THIRD = "Dealer [ME] : Ranking 3"


@pytest.mark.parametrize(
    ("text", "prizes"),
    [
        (spin(10), [10]),
        (spin(50, "Ann finished 3rd"), [50]),
        (spin(50, "Ann finished 3rd and wins 5.00 EUR"), None),
        (spin(100), None),
        (spin(100, "Ann finished 1st and wins 100.00 EUR"), [100]),
        (spin(500, *JACKPOT), [400, 60, 40]),
        (spin(500, JACKPOT[0], "Cat finished 2nd"), None),
        (spin(10).replace("10.00€", "a ticket"), None),
        (spin(10).replace("Mode: Spin", "Mode: Tournament"), None),
        (twister(1, "4,00€"), [4]),
        (twister(2, "0€"), [4]),
        (twister(3, "0€"), None),
        (twister(1, "3,20€"), None),
        (twister(1, "4,00€", pool=""), None),
        (on_ignition(*WINS, *SECOND, THIRD), ["1045.50", 27]),
        (on_ignition(*WINS, *SECOND), None),
        (on_ignition(*WINS, SECOND[0], "Small Blind : Prize Ticket [$11]", THIRD), None),
        (on_ignition(*WINS, "Small Blind : Ranking 1", SECOND[1], THIRD), None),
        (on_stars(""), [18]),
        (on_stars(" and received $9.00."), None),
        (on_stars(" and received a ticket"), None),
        (on_stars("").replace("$18", "€18"), None),
    ],
    ids=lambda value: "hands" if isinstance(value, str) else str(value),
)
def test_only_a_proven_payout_is_taken(text, prizes):
    assert payout(text) == (prizes and tuple(map(Decimal, prizes)))


@pytest.mark.skipif(not SHARED.exists(), **ABSENT.kwargs)
def test_a_real_double_or_nothing():
    name = "nlhe-9max-usd-stt-3-0-30-201601-repeat-actions-ok.txt"
    assert payout((SHARED / "histories/ignition" / name).read_bytes()) == (9, 9, 9)


def test_a_spin_is_priced_from_files_from_the_database_and_from_an_export(tmp_path):
    (path := tmp_path / "spin.txt").write_text(spin(20), "utf-8")
    review, database = equity.review_hands(path, prizes=[2, 1]), equity.Database(":memory:")
    database.import_hands(path)
    assert_same_review(database.review(prizes=[2, 1]), review)
    export(review, copy := tmp_path / "spin.ohh")
    for (hand,) in review.hands, equity.review_hands(copy).hands:
        money = hand.prize_money
        assert (money.unit, money.before["Ann"]) == ("EUR", pytest.approx(20 * 3000 / 5510))
        assert money.net["Ann"] == pytest.approx(20 * 170 / 5510)


def test_a_good_finish_gets_no_unit_of_its_own():
    def unit(prizes):
        return review_text(on_stars(""), prizes=prizes).hands[0].prize_money.unit

    assert (unit(None), unit([100]), unit([65, 35])) == ("USD", "your prizes", "USD")


def test_prizes_that_leave_out_a_printed_one_are_not_used():
    text = on_stars(" and received $9.00.")
    assert review_text(text, prizes=[2, 1]).hands[0].prize_money.net["Hero"] == pytest.approx(0.5)
    assert (
        review_text(text, prizes=[1]).hands[0].prize_note == "your prizes do not fit what was won"
    )


def walk(number):
    return in_tournament(script("BTN f", "BB", "7h2c", seats=3, number=number), number)


def on_winamax(summary=""):
    return f"""\
Winamax Poker - Tournament "Expresso" buyIn: 4.50€ + 0.50€ level: 1 - HandId: #5-6-7 - \
Holdem no limit (10/20) - 2026/03/07 20:00:06 UTC
Table: 'Expresso(703)#0' 3-max (real money) Seat #1 is the button
Seat 1: Hero (500)
Seat 2: Bob (500)
*** ANTE/BLINDS ***
Hero posts small blind 10
Bob posts big blind 20
Dealt to Hero [7s 2d]
*** PRE-FLOP ***
Hero folds
Bob collected 30 from pot
*** SUMMARY ***
Total pot 30 | No rake


{summary}"""


LOST = WINAMAX.replace("2nd", "3rd")
UNKNOWN, OTHERS = (
    "the prizes are not known",
    "nothing shows that all who were left sat at the table",
)
FINAL_TABLE = "If you reached a final table, its missing summary would show that."


@pytest.mark.parametrize(
    ("text", "note", "advice"),
    [
        (
            on_winamax(LOST),
            "the summary gives only your own prize, and not the whole payout",
            [GIVE],
        ),
        (on_winamax(LOST.replace(": 3", ": 90").replace("3rd", "40th")), OTHERS, []),
        (on_winamax(), UNKNOWN, [GIVE]),
        (walk(1), UNKNOWN, [GIVE, "The missing PokerStars summaries would give it too."]),
        (walk(1).replace("Vega", "1 14"), OTHERS, [FINAL_TABLE]),
        (walk(501) + STARS.replace("Bob", "BB"), OTHERS, []),
        (spin(100), UNKNOWN, [GIVE]),
    ],
    ids=range(7),
)
def test_the_advice_is_what_would_help(text, note, advice, run, tmp_path):
    review, said = review_text(text), [f"1 tournament hand stays in big blinds: {note}.", *advice]
    assert prize_gaps(review) == said
    (path := tmp_path / "hands.txt").write_text(text, "utf-8")
    with asked_from("page"):
        report = "".join(render_report(review))
    shown = {"with --prizes": run(f"review {path}")[1], "under Tournament prizes": report}
    for how, words in shown.items():
        assert " ".join(said).replace("as `prizes`", how) in " ".join(words.split())


def test_it_warns_where_only_good_finishes_are_priced():
    assert prize_gaps(review_text(on_stars("") + walk(2)))[-1].endswith("which flatters luck.")
