"""The report's verdicts, filters and grids, against the review that it was made from."""

# ruff: noqa: F811 - pytest finds the browser's fixtures by their imported names

from dataclasses import replace

import numpy as np
import pytest

from equity.ranges.combos import MASKS
from equity.ranges.starting_hands import HAND_OF_COMBO, NAMES
from equity.reads.grids import grids, ranges_at
from equity.review.leaks.ranking import loss_in_blinds
from evaluator.cards import parse_cards, to_mask
from tests.review.reports import (
    lines,
    night,
    number,
    nuts_folded,
    open_hand,
    records,
    rows,
    show,  # noqa: F401
)
from tests.review.scripted import script
from tests.review.support import changed, review_text
from tests.web.browser import chromium, page  # noqa: F401

TENTH = 0.051  # of a point or a big blind, which is how far a cell is rounded


@pytest.fixture(scope="module")
def review():
    text = night(45) + nuts_folded(1) + nuts_folded(2, 4) + nuts_folded(3, 6)
    ranges = {"holdem": "30% then flop middle pair+, gutshot", "omaha": "random"}
    found = review_text(text, range=ranges, starts={"Bob": "22+,AT+"})
    assert (found.skipped, found.warnings) == ([], [])
    return found


def percent(cell):
    return None if number(cell) is None else pytest.approx(number(cell), abs=TENTH / 100)


def blinds(cell):
    return pytest.approx(number(cell) or 0, abs=TENTH)


def assert_shows(page, review):
    """Every part of the page below the filters is of these hands and no others."""
    mistakes = [
        (hand.id, play.better, loss_in_blinds(hand, play) or 0, play.reason)
        for hand, play in review.mistaken_plays()
    ]
    assert mistakes == [
        (row["Hand"], row["Better"].split()[0], blinds(row["Loss"]), row["remark"])
        for row in records(page, "#mistakes")
    ]
    expected = [hand.id for hand in review.hands for _ in hand.plays]
    assert sorted(row["Hand"] for row in records(page, "#plays")) == sorted(expected)
    assert [row["Hand"] for row in records(page, "#hands")] == [hand.id for hand in review.hands]
    (total,) = review.totals()
    shown = map(number, page.locator(".total .figure").all_inner_texts()[:3])
    assert list(shown) == [total.hands, float(total.net), float(total.adjusted_net)]
    assert lines(page)["Real"][-1] == pytest.approx(float(total.net))


def test_what_to_change_leads_and_one_bar_filters_all_below_it(show, review):
    page = show(review)
    assert page.locator("main h2").all_inner_texts() == [
        "What to change first", "Leaks", "Starting hands", "Mistakes", "Winnings",
        "Where the money goes", "Plays", "Hands",
    ]  # fmt: skip
    assert_shows(page, review)
    bar = page.locator("#filters")
    for fields, wanted in [
        ({"From": "2026-03-02"}, {"since": "2026-03-02"}),
        ({"To": "2026-03-01"}, {"until": "2026-03-01"}),
        ({"Stakes": "2 USD", "Game": "Hold'em"}, {"stakes": "1/2", "game": "holdem"}),
        ({"Position": "BTN"}, {"position": "BTN"}),
        ({"Opponent": "villain3"}, {"opponent": "villain3"}),
    ]:
        for label, value in fields.items():
            field = bar.locator(f"[name={label.lower()}]")
            is_list = field.evaluate("field => field.tagName") == "SELECT"
            field.select_option(label=value) if is_list else field.fill(value)
        kept = review.filtered(**wanted)
        assert 0 < len(kept.hands) < 48
        assert bar.get_by_role("status").inner_text() == f"{len(kept.hands)} of 48 hands"
        assert_shows(page, kept)
        bar.get_by_role("button", name="Clear").click()
    assert_shows(page, review)
    page.fill("[name=opponent]", "nobody")
    assert not page.locator("#filters ~ * tbody, .total").count()
    assert page.is_hidden("#winnings")


def test_it_states_the_hero_the_ranges_and_an_earlier_filter(show, review):
    page = show(review.filtered(position="BTN"))
    assert "Hero: Hero" in page.inner_text("header")
    holdem, omaha, omaha6 = page.locator("#ranges li").all_inner_texts()
    assert "Bob starts on 22+,AT+." in holdem
    assert f"{review.ranges['holdem']}, which is narrowed only as its text says" in holdem
    assert "random, which is not narrowed" in omaha
    assert "only hindsight" in omaha6
    assert page.inner_text("#filtering").startswith("Filtered (position BTN), which leaves out")


@pytest.mark.parametrize("names", [("Al", "Al raises", "Al folds"), ("Al", "Al\nBo", "Bo")])
def test_each_action_is_shown_under_its_own_player_whatever_the_names(show, names):
    review = review_text(
        script("BTN r3, SB c, BB f / SB b4, BTN f", "BTN", "AsKs", "Kc7h2s", seats=3)
    )
    hero, small, big = names
    page = show(replace(review, hands=[changed(review.hands[0], settled__players=names)]))
    open_hand(page, "1")
    read = """items => items.map(item => [
        item.className,
        ...[".position", "bdi", ".words"].map(part => item.querySelector(part).textContent),
        item.querySelector("button") !== null,
    ])"""
    assert page.locator(".actions li").evaluate_all(read) == [
        ["", "SB", small, f"{small} posts 0.50", False],
        ["", "BB", big, f"{big} posts 1", False],
        ["hero", "BTN", hero, f"{hero} raises to 3", False],
        ["", "SB", small, f"{small} calls 2.50", True],
        ["muted", "BB", big, f"{big} folds", False],
        ["", "SB", small, f"{small} bets 4", True],
        ["hero", "BTN", hero, f"{hero} folds", False],
    ]


def test_a_hand_shows_seats_ranges_verdicts_and_boards(show, review):
    hand = review.hands[-3]
    boards = *hand.settled.deal.boards, bytes(parse_cards("QsJs2h3d4h"))
    page = show(replace(review, hands=[changed(hand, settled__deal__boards=boards)]))
    open_hand(page, "1")
    assert sorted(row[:3] for row in rows(page, ".seats")) == [
        ["BB", "Cat", "180"], ["BTN", "Hero", "200"], ["SB", "Bob", "160"],
    ]  # fmt: skip
    buttons = page.locator(".actions button").all()
    assert len(buttons) == 8  # two opponents act on four streets
    for button, grid in zip(buttons, grids(hand.settled, hand.reading), strict=True):
        button.click()
        street = button.locator("xpath=ancestor::section")
        player = hand.settled.players[hand.settled.moves[grid.action].seat]
        assert street.locator("figcaption bdi").inner_text() == player
        assert grid.share == percent(button.inner_text())
    river = page.locator(".verdict").last
    assert river.locator(".deed .tag").inner_text() == "mistake"
    assert river.locator(".reason").inner_text() == hand.plays[-1].reason
    boards = page.locator(".boards .cards").all_text_contents()
    assert [board.replace("\ufe0e", "") for board in boards] == ["Q♠J♠2♥7♦T♠", "Q♠J♠2♥3♦4♥"]


def test_a_grid_shows_the_unlikely_hands_that_add_up(show):
    line = "BTN r2.5, BB c / BB x, BTN b4, BB c / BB x, BTN b12, BB c / BB x, BTN b44, BB f"
    (hand,) = (review := review_text(script(line, "BB", "AhQh", board := "Kh4c8hKs4h"))).hands
    open_hand(page := show(review), "1")
    read = """cells => cells.map(cell => [cell.textContent, cell.title,
        cell.matches(".unseen") ? 0 : parseInt(cell.style.getPropertyValue("--fill")) / 100])"""
    names, titles, fills = zip(
        *page.locator("dialog .grid").last.locator("span").evaluate_all(read), strict=True
    )
    (held,) = ranges_at(hand.settled, hand.reading, hand.plays[-1].at, hand.plays[-1].price.bettors)
    is_free = MASKS & to_mask(parse_cards(board)) == 0
    totals = np.bincount(HAND_OF_COMBO, held.weights() * is_free)
    means, fills = totals / np.bincount(HAND_OF_COMBO, is_free), np.array(fills)
    assert list(names) == NAMES
    assert totals[means < 1 / 18].sum() > 0.1 * totals.sum()  # which ninths would leave blank
    assert 0 < totals[fills == 0].sum() <= 0.01 * totals.sum()
    assert fills == pytest.approx(means / means.max(), abs=0.05)
    assert any(title.endswith("under 1%") for title in titles)


def test_nothing_is_out_of_view_at_any_width(show, review):
    page = show(review.filtered(since="2026-03-02"), "/spots")
    cut_off = """parts => parts.filter(part => {
        const { width, right } = part.getBoundingClientRect();
        const frame = part.closest(".frame, .sheet, .panel").getBoundingClientRect();
        return !width || right > Math.min(frame.right, innerWidth) + 1;
    }).map(part => part.textContent)"""
    parts = page.locator(
        "td .cost, td.link > *, td.held .card, td .labelled, dialog a, .grid, .seats td, .halves td"
    )
    open_hand(page, "3")
    assert page.locator("td.link a").count() > 6
    for width in (360, 480, 600, 721, 800, 900, 1000, 1100, 1600):
        page.set_viewport_size({"width": width, "height": 800})
        page.evaluate("new Promise(requestAnimationFrame)")
        assert parts.evaluate_all(cut_off) == [], width
        assert page.evaluate("document.documentElement.scrollWidth") <= width
