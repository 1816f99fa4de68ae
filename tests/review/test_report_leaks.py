"""The report's leaks, seats and grounds for a verdict, against the review that it was made from."""

# ruff: noqa: F811 - pytest finds the browser's fixtures by their imported names

import pytest

from equity.ranges.starting_hands import NAMES
from equity.review import sentences
from equity.review.leaks.ranking import LEAST_HANDS
from tests.review.reports import (
    ids,
    number,
    numbers,
    nuts_folded,
    open_hand,
    records,
    rows,
    show,  # noqa: F401
)
from tests.review.scripted import in_tournament, script
from tests.review.support import review_text
from tests.web.browser import chromium, page  # noqa: F401

CHECKED_DOWN = "BTN r2.5, BB c / BB x, BTN x / BB x, BTN x / BB x, BTN x"
RAISED = "BTN r2.5, BB c / BB x, BTN x / BB x, BTN x / BB b2, BTN r6, BB r20, BTN f"


@pytest.fixture(scope="module")
def review():
    hands = [script("UTG r2.5", "UTG", "7h2c", number=10 + at) for at in range(LEAST_HANDS)]
    hands += [
        script("UTG c, BB r4, UTG f", "UTG", "8h3c", number=20),
        script(CHECKED_DOWN, "BTN", "AsKs", "QsJs2h7dTs", number=21),
        script(RAISED, "BB", "AsKs", "QsJs2h7dTs", number=22),
        script("BTN r2.5, BB a, BTN f", "BB", "AhAd", stacks=20, number=23),
        script("SB f", "SB", "AhQd", seats=2, stacks=10, number=24),
    ]
    return review_text("".join(hands) + nuts_folded(1))


def close(*figures):
    """As near as a tenth, which is how far a cell is rounded."""
    return pytest.approx(figures, abs=0.051)


def test_ranked_leaks_lead_and_each_lists_its_own_mistakes(show, review):
    page, (first, *others) = show(review), (leaks := review.leaks())
    assert first.rank and not any(leak.rank for leak in others)
    assert sentences.coverage(review) in page.inner_text("#lead")
    assert page.locator("#lead li > :not(button)").all_inner_texts() == [
        first.name.capitalize(), first.advice, sentences.evidence(first),
    ]  # fmt: skip
    for leak, row in zip(leaks, records(page, "#leaks"), strict=True):
        assert (row["Leak"].lower(), number(row["Rank"])) == (leak.name, leak.rank)
        assert (number(row["Times"]), number(row["Chances"])) == (leak.mistakes, leak.decisions)
        assert numbers(row["Loss"]) == close(*[leak.loss_bb] * bool(leak.priced))
        result = [one for one in (leak.result_bb, leak.result_error_bb) if one is not None]
        assert numbers(row["Result"]) == close(*result)
    page.click("#lead button")
    assert ids(page, "#mistakes")[::2] == list(first.hands)
    page.locator("#leaks").get_by_role("button", name="Times").click()
    page.locator("#leaks").get_by_role("button", name=others[0].name).click()
    assert ids(page, "#mistakes")[::2] == list(others[0].hands)
    assert 0 < page.locator("#mistakes tbody").first.bounding_box()["y"] < 400


def test_a_small_sample_ranks_nothing(show, review):
    page = show(few := review.filtered(position="BTN"))
    assert not page.locator("#lead li").count()
    page.select_option("[name=leak]", index=1)
    page.click("#lead button")
    assert len(records(page, "#mistakes")) == len(few.mistaken_plays()) > 1


def test_each_seat_has_its_hands_beside_the_chart(show, review):
    page, seats = show(review), review.seats()
    heights = """cells => cells.map(cell => cell.matches(".unseen") ? null : ["--fill", "--raises"]
        .map(name => parseInt(cell.style.getPropertyValue(name)) / 100))"""
    assert len(seats) > 2
    for seat, (position, hands, *shares) in zip(seats, rows(page, "#seats"), strict=True):
        assert (position, int(hands)) == (seat.position, seat.hands)
        assert [100 * number(one) for one in shares] == close(
            100 * seat.played, 100 * seat.chart_played
        )
        page.get_by_role("radio", name=position).check()
        own, chart = (grid.locator("span") for grid in page.locator("#seats .grid").all())
        assert own.all_text_contents() == list(NAMES)
        assert own.evaluate_all(heights) == [
            pytest.approx([(calls + raises) / dealt, raises / dealt], abs=0.006) if dealt else None
            for dealt, calls, raises in zip(seat.dealt, seat.called, seat.raised, strict=True)
        ]
        assert chart.evaluate_all(heights) == [
            pytest.approx([min(calls + raises, 1), raises])
            for calls, raises in zip(seat.chart_called, seat.chart_raised, strict=True)
        ]


def grounds(hand, play):
    """The figures of a play's row: shares in percent, and amounts in big blinds."""
    found, blind = play.judgement, hand.big_blind
    if play.basis == "chart":
        return [100 * round(chance, 2) for chance in found.chart[not play.price :]]
    if play.basis != "solver" and found.shove:
        return [float((found.instead[1] if found.instead else found.shove.ev) / blind)]
    return [100 * play.read.equity, 100 * found.needed]


def test_a_row_has_only_the_figures_of_its_basis(show, review):
    page = show(review)
    for basis in "odds", "pushfold", "chart":
        page.select_option("[name=basis]", basis)
        plays = [one for one in review.holdem_plays() if one[1].basis == basis]
        plays.sort(key=lambda one: -one[1].pot / one[0].big_blind)
        assert plays
        for (hand, play), row in zip(plays, records(page, "#plays"), strict=True):
            assert list(row)[5:] == ["Pot", "Judged by", "Verdict", "links"]
            assert row["Verdict"].startswith(play.verdict)
            assert numbers(row["Judged by"].replace("%", " ")) == close(*grounds(hand, play))
    page.select_option("[name=basis]", "")
    page.select_option("[name=action]", "shove")
    assert ids(page, "#plays") == ["23"]


def test_a_solved_play_has_its_rival_in_a_row_and_every_option_in_its_hand(show, review):
    page, hands = show(review), {hand.id: hand for hand in review.hands}
    options = "rows => rows.map(row => [...row.children].map(cell => cell.textContent))"

    def evs(option):
        return close(float(option.perfect_ev), float(option.read_ev))

    check, row = hands["21"].plays[-1], page.locator("#mistakes tbody", has_text="solver").first
    better = next(one for one in check.options if one.amount == check.better_amount)
    _, taken, rival = row.get_by_role("row").locator("[role=row]").evaluate_all(options)
    assert (taken[0], list(map(number, taken[1:]))) == ("check", evs(check.options[0]))
    assert (numbers(rival[0]), list(map(number, rival[1:]))) == (
        close(float(better.amount)),
        evs(better),
    )
    assert row.locator("[data-title=Better]").inner_text() == rival[0]

    page.select_option("[name=basis]", "solver")
    plays = [play for _, play in review.holdem_plays() if play.basis == "solver"]
    plays.sort(key=lambda play: -play.pot)
    for play, table in zip(plays, page.locator("#plays .options").all(), strict=True):
        others = list(play.options)
        own = others.pop(play.judgement.solved.taken)
        gains = [min(it.perfect_ev - own.perfect_ev, it.read_ev - own.read_ev) for it in others]
        *_, rival = table.locator("[role=row]").evaluate_all(options)
        if play.verdict != "mistake":
            assert list(map(number, rival[1:])) == evs(others[gains.index(max(gains))])

    open_hand(page, "22")
    plays = hands["22"].plays
    assert page.locator(".reason").all_inner_texts() == [play.reason for play in plays]
    assert page.locator(".street").last.locator(".verdict").count() == 2
    _, *shown = page.locator(".verdict").last.locator("[role=row]").evaluate_all(options)
    assert [list(map(number, one[1:])) for one in shown] == list(map(evs, plays[-1].options))
    assert page.locator(".verdict .taken > :first-child").last.inner_text() == "raise to 20.0 bb"


def test_a_figure_in_prizes_says_so(show):
    text = in_tournament(script("SB f", "SB", "AhAd", seats=3, stacks=10))
    (hand,) = (review := review_text(text, prizes=[65, 35])).hands
    (row,), found = records(show(review), "#mistakes"), hand.plays[0].judgement
    unit = " in your prizes"
    assert row["Better"] == "shove"
    assert row["Judged by"].endswith(f"{found.shove.prize_ev:+.2f}{unit}")
    assert row["Loss"] == f"{found.loss:.1f} bb{found.prize_loss:.2f}{unit}"
