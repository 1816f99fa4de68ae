"""What hands say of their tournaments, and how tournaments are filtered and shown."""

import pytest

import equity
from equity.cli import main
from equity.cli.review.summary import summary
from equity.cli.terminal import show as print_parts
from equity.review.sentences import filtering
from equity.text.wording import ordinal
from tests.review.reports import nuts_folded, records, show  # noqa: F401
from tests.review.starslike import edited
from tests.review.summaries import GG, STARS, WINAMAX, duel
from tests.review.support import only_hand, review_text
from tests.shared import ABSENT, SHARED
from tests.web.browser import chromium, page  # noqa: F401

HISTORIES = SHARED / "histories"
TICKET = edited(GG, "#602", "#603", "$41.2", "<b>Ticket</b>", "Friday", "<i>Friday</i>")


def printed(review, capsys):
    print_parts(*summary(review))
    return " ".join(capsys.readouterr().out.split())


def test_what_a_hand_says_of_its_tournament():
    chat = 'Bob said, "Hero finished the tournament in 9th place, wins the $1 bounty"'
    hand = only_hand(duel(1, 540, 460, f"{chat}\nBob finished the tournament in 12th place"))
    assert (hand.tournament_id, dict(hand.settled.places), hand.settled.table.knockout) == (
        "501",
        {"Bob": 12},
        False,
    )
    assert only_hand(duel(1, 500, 500, bounty="$4+")).settled.table.knockout
    assert only_hand(
        edited(duel(1, 500, 500), "in chips", "in chips, $4 bounty")
    ).settled.table.knockout


def test_a_cash_hand_has_only_its_limit():
    hands = review_text(nuts_folded(1) + nuts_folded(2).replace("No Limit", "Pot Limit")).hands
    assert [(hand.tournament_id, hand.settled.table.limit) for hand in hands] == [
        (None, "no"),
        (None, "pot"),
    ]
    assert [hand.settled.places for hand in hands] == [(), ()]


@pytest.mark.parametrize(
    ("file", "id", "places", "no_limit", "knockout"),
    [
        pytest.param(*row, marks=[] if HISTORIES.exists() else ABSENT)
        for row in [
            ("888/nlhe-stt-5-00-*", "132635073", [], True, False),
            ("ggpoker/plo-nlo-*", "25942319", [], False, True),
            ("ignition/nlhe-9max-usd-10-0-60-*", "3094191", [1, 2], True, False),
            ("ipoker/*-twister.xml", "825200070", [], True, False),
            ("partypoker/*-trny-*", "128487129", [1, 2, 3, 4], True, False),
            ("pokerstars/plnl-usd-stt-*", "2012090038", [], False, False),
            ("winamax/space-ko-*", "1119961559", [], True, True),
            ("wpn/*-202207-gtd.txt", "27099516", [], True, False),
        ]
    ],
)
def test_real_tournament_hands(file, id, places, no_limit, knockout):
    hands = equity.review_hands(HISTORIES.glob(file)).hands
    found = {
        (hand.tournament_id, hand.settled.table.limit == "no", hand.settled.table.knockout)
        for hand in hands
    }
    assert found == {(id, no_limit, knockout)}
    assert sorted(place for hand in hands for _, place in hand.settled.places) == places


def test_days_go_by_the_start_and_other_filters_by_the_hands():
    review = review_text(STARS + duel(1, 500, 500) + GG)

    def kept(**filters):
        return [(one.id, one.hands) for one in review.filtered(**filters).tournaments]

    assert kept() == [("501", 1), ("602", 0)]
    assert kept(until="2026-03-01") == [("501", 0)]
    assert kept(since="2026-03-02") == [("602", 0)]
    assert kept(game="holdem") == [("501", 1)]
    assert kept(game="omaha") == []
    assert filtering(review.filtered(game="holdem")).endswith("0 hands and 1 tournament.")


def test_summaries_alone_are_a_review(tmp_path, capsys):
    path = tmp_path / "a.txt"
    path.write_text(STARS + GG + TICKET + WINAMAX, encoding="utf-8")
    main(["review", str(path)])
    text = " ".join(capsys.readouterr().out.split())
    assert "Read 0 hands and the summaries of 4 tournaments, skipped 0." in text
    assert "501 2026-03-01 2nd of 4 USD 10 12.60 +2.60" in text
    assert "603 2026-03-06 11th of 130 USD 20 - - - The prize is '<b>Ticket</b>'" in text
    assert "Total of 1 EUR 5 0 -5 - Total of 2 USD 30 53.80 +23.80" in text
    assert "The totals leave out 1 tournament whose profit is not known." in text
    main(["review", str(path), "--since", "2027-01-01"])
    assert "no tournament fits the filter" in capsys.readouterr().err


def test_the_terminal_lists_only_the_latest(capsys):
    text = printed(review_text("".join(GG.replace("#602", f"#{n}") for n in range(300))), capsys)
    assert text.count("11th of 130") == 20
    assert "Total of 300 USD 6,000 12,360 +6,360 - and 280 more" in text


def test_nothing_is_shown_without_a_summary(capsys):
    assert "Tournaments" not in printed(review_text(duel(1, 500, 500)), capsys)


def test_the_report(show):  # noqa: F811
    shown = show(review_text(STARS + TICKET))
    first, second = records(shown, "#tournaments")
    cells = [first[title] for title in ("Finish", "Buy-in", "Won", "Profit")]
    assert cells == ["2nd of 4", "10", "12.60", "+2.60"]
    assert second["Tournament"].startswith("<i>Friday</i>")
    assert "<b>Ticket</b>" in second["remark"]
    assert (
        shown.text_content("#tournaments .sums") == "USD1 tournamentBuy-in 10Won 12.60Profit +2.60"
    )


def test_ordinals():
    assert (
        " ".join(map(ordinal, (1, 2, 3, 4, 11, 13, 22, 112)))
        == "1st 2nd 3rd 4th 11th 13th 22nd 112th"
    )
