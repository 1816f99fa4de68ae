"""Finding one's way in a report: its words, searches and dialog, and the view that it keeps."""

# ruff: noqa: F811 - pytest finds the browser's fixtures by their imported names

import re
from dataclasses import replace

import pytest

from equity.review.report.titles import GAME_TITLES
from equity.review.result import Review
from tests.review.reports import (
    assert_in_view,
    ids,
    night,
    nuts_folded,
    open_hand,
    show,  # noqa: F401
)
from tests.review.scripted import script
from tests.review.support import changed, review_text
from tests.review.test_report import folded
from tests.web.browser import chromium, page  # noqa: F401

REFUSE_STORAGE = """Object.defineProperty(window, "sessionStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError"); } })"""


@pytest.fixture(scope="module")
def review():
    limps = [script("UTG r2.5", "UTG", "7h2c", number=10 + at) for at in range(30)]
    return review_text(night(45) + "".join(limps) + nuts_folded(1))


def status(page, section):
    return page.inner_text(f"{section} [role=status]")


@pytest.mark.parametrize("size", [(1280, 800), (390, 844)])
def test_a_mistake_opens_at_its_play_and_leads_to_the_next(page, show, review, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    (first, play), (second, _), *_ = review.mistaken_plays()
    assert status(show(review), "#mistakes").startswith("1–25 of")
    page.click("#mistakes td.id button")
    chosen = page.locator(".verdict.chosen")
    assert chosen.locator(".reason").inner_text() == play.reason
    assert 0 < chosen.bounding_box()["y"] < size[1] - 100
    assert page.inner_text("#hand-title") == f"Hand {first.id}"
    assert_in_view(page, size[1])
    page.locator("dialog").get_by_role("button", name="Next").click()
    page.get_by_role("heading", name=f"Hand {second.id}", exact=True).wait_for()


def test_cards_find_only_the_hands_that_hold_them(show):
    def dealt(id, cards, board, opponent):
        hand = review_text(script("SB c, BB x / BB b1, SB f", "SB", cards, board, seats=2)).hands[0]
        return changed(hand, settled__id=id, settled__players=("Ann", opponent))

    hands = [
        dealt("1", "KhAs", "2c3d4h", "Bo"),
        dealt("2", "7c6c", "AsKh9d", "Askhat"),
        dealt("3", "AdTd", "2c3d4h", "99ab"),
        dealt("10", "9s9h", "2c3d4h", "AK"),
        dealt("70987", "ThTs", "2c3d4h", "Akira"),
    ]
    page = show(Review(hands, [], 0, []))
    for words, found in {
        "AsKh": "1", "as kh": "1", "Kh,As": "1", "AsKs": "", "AK": "1 10", "A10": "3", "a10s": "3",
        "A10o": "", "10♦A♦": "3", "1010": "70987", "99": "10", "10": "3 10 70987", "987": "70987",
        "9dAsKh": "2", "skha": "2", "kir": "70987", "sb hold'em bo": "1",
    }.items():  # fmt: skip
        page.fill("[type=search]", words)
        assert ids(page, "#hands") == found.split(), words


def test_part_of_a_name_finds_opponents_and_a_whole_name_only_that_one(show):
    (hand,) = review_text(script("SB c, BB x / BB b1, SB f", "SB", "AsKs", "2c3d4h", seats=2)).hands
    names = {"1": "Vic", "2": "Victor", "3": "Bo"}
    hands = [changed(hand, settled__id=id, settled__players=("Ann", names[id])) for id in names]
    page = show(Review(hands, [], 0, []))
    for typed, found in ("vic", "1"), ("TOR ", "2"), ("An", ""), ("ic", "12"):
        page.fill("[name=opponent]", typed)
        assert ids(page, "#hands") == list(found)
    assert status(page, "#filters") == "2 of 3 hands, against 2 players"


def test_each_empty_list_says_why(show, review):
    page = show(review)
    page.fill("[type=search]", "nobody")
    assert status(page, "#hands") == "No hand matches the search."
    page.fill("[type=search]", "72o")
    page.fill("[name=opponent]", "Cat")
    assert status(page, "#hands") == "The hands that match the search are all filtered out."
    page.fill("[name=opponent]", "nobody")
    assert [status(page, part) for part in ("#mistakes", "#plays", "#hands")] == [
        f"No {thing} fits the filters." for thing in ("mistake", "play", "hand")
    ]
    assert page.inner_text("#statistics").endswith("No hand of yours fits the filters.")
    assert page.inner_text("#filtered") == "Filtered: 0 of 76 hands"
    assert status(show(review.filtered(tag="none")), "#hands") == "No hand fits the filters."
    walk = Review([folded("1", "", 1)], [], 0, [])
    assert status(show(walk), "#plays") == "You had no decision to make in these hands."


def test_no_internal_name_is_shown(show):
    text = script("SB f", "SB", "AhQd", seats=2, stacks=10, number=2) + nuts_folded(1, 4)
    short, omaha = (review := review_text(text)).hands
    others = [changed(omaha, settled__deal__game=game) for game in ("omaha-hilo", "omaha5-hilo")]
    page = show(
        replace(review, hands=[short, *others]).filtered(game=["nlh", "omaha5-hilo", "plo8"])
    )
    page.select_option("[name=by]", "game")
    open_hand(page, "2")
    text = page.text_content("main") + page.text_content("dialog")
    assert not re.findall("holdem|omaha|hilo|pushfold|pokerstars", text)
    for title in "Five-card Omaha hi/lo", "push/fold", "PokerStars":
        assert title in text
    assert len(set(GAME_TITLES.values())) == len(GAME_TITLES)


def view(page):
    page.wait_for_selector("main[aria-busy=false]")
    script = """() => [
        document.querySelector("main").innerText, scrollY,
        document.querySelector("dialog[open]")?.innerText,
        [...document.querySelectorAll("[name]:not(meta)")]
            .map(one => [one.name, one.value, one.checked]),
    ]"""
    return page.evaluate(script)


@pytest.mark.parametrize("has_storage", [True, False])
def test_the_view_outlasts_a_reload_and_back(page, show, review, has_storage):
    if not has_storage:
        page.add_init_script(REFUSE_STORAGE)
    fresh, entries = view(show(review)), page.evaluate("history.length")
    page.fill("[name=from]", "2026-01-01")
    page.select_option("[name=game]", "holdem")
    page.locator("#seats").get_by_role("radio").last.check()
    page.select_option("[name=leak]", index=1)
    page.get_by_label("Big blinds").check()
    page.select_option("[name=by]", "position")
    page.click("#statistics [value='row 0']")
    page.locator(".halves tr", has_text="VPIP").get_by_role("button").first.click()
    page.get_by_text("Show every chance").click()
    page.fill("[type=search]", "72o")
    page.select_option("[name=street]", "preflop")
    page.select_option("[name=rows-plays]", "25")
    page.locator("#plays").get_by_role("button", name="Cards").click()
    page.locator("#plays").get_by_role("button", name="Next").click()
    page.click("#plays td.id button")
    page.wait_for_selector("dialog[open]")
    page.wait_for_timeout(300)  # the place is saved once scrolling has paused
    left = view(page)
    assert left != fresh and status(page, "#plays").startswith("26–50")
    page.reload()
    assert view(page) == left and page.evaluate("history.length") == entries
    page.goto("about:blank")
    page.go_back()
    assert view(page) == left


def test_another_review_at_the_same_address_starts_afresh(show, review):
    page = show(review)
    page.fill("[name=opponent]", "Cat")
    page.goto("about:blank")
    show(replace(review, hands=review.hands[:5]))
    assert status(page, "#filters") == "All 5 hands"
    page.goto("about:blank")
    assert status(show(review), "#filters") == "1 of 76 hands"
