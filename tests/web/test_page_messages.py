"""What the page says is true, and helps."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import re
import signal
import sys

import pytest

import equity
from tests.web.browser import chromium, page  # noqa: F401
from tests.web.pages import FLOP, address, phone, site  # noqa: F401

GONE = "does not answer"


def test_all_that_failed_is_asked_again_when_the_server_is_back(site, page):
    site.open("AA", "QQ", board=FLOP)
    site.settle()
    page.route("**/api/*", lambda route: route.abort())
    site.field("players.1").fill("JJ+")
    site.cell(0, "55").click()
    page.locator("#status", has_text=GONE).wait_for()
    assert site.texts("#shares .equity") == ["–", "–"]
    assert page.locator("[aria-invalid=true]").count() == 0
    page.unroute("**/api/*")
    site.seat(1).get_by_text("24 combos").wait_for()
    page.locator("#method", has_text="Exact").wait_for()
    site.check("AA,55", "JJ+")
    page.locator("#status:empty").wait_for(state="attached")
    assert GONE not in page.inner_text("body")


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_server_is_asked_again(site, page, status):
    page.route("**/api/icm", lambda route: route.fulfill(status=status, json={"detail": "busy"}))
    site.visit(address(tab="icm"))
    page.locator("#icm .note", has_text="Busy").wait_for()
    page.unroute("**/api/icm")
    page.locator("#icm-values", has_text="38.39").wait_for()
    assert site.texts("#icm .note") == [""]


@pytest.mark.skipif(sys.platform == "win32", reason="the server is stopped by a Unix signal")
def test_a_hung_server_leaves_no_verdict_standing(site, page, running):
    site.open("AA", "QQ", board=FLOP, pot=100, call=50)
    site.settle()
    running.process.send_signal(signal.SIGSTOP)
    try:
        site.cell(0, "55").click()
        page.locator("#results-note", has_text=GONE).wait_for()
        assert site.texts("#verdict") == [""] and site.texts(".seat .equity") == ["–", "–"]
    finally:
        running.process.send_signal(signal.SIGCONT)
    page.wait_for_selector(".verdict")
    site.check("AA,55", "QQ")
    page.locator("#status:empty").wait_for(state="attached")


def test_a_long_count_shows_its_progress(site, page):
    site.visit(address("15%", "30%", "random", dead="2c7hJs", method="exact"))
    page.locator("#results-note", has_text=re.compile(r"Calculating… \d+% done")).wait_for()


@pytest.mark.parametrize(
    ("game", "players"), [("holdem", ["QQ+,AK", "AsQs"]), ("omaha", ["AAKK", "AsQs3d4d"])]
)
def test_a_seat_counts_the_combos_that_known_cards_leave(site, game, players):
    spot = {"board": "AhKc2s", "dead": "Qd", "game": game}
    left = equity.calculate(players, **spot).players[0].combos
    whole = len(equity.Range.parse(players[0], game=game))
    site.open(*players, **spot)
    site.seat(0).get_by_text(f"{left} combos after blockers").wait_for()
    assert f"In all: {whole} combos" in site.texts(".size")[0]
    assert site.texts(".size")[1] == "1 combo"


def test_a_price_is_read_as_it_is_written_and_never_holds_back_an_equity(site, page):
    def type_price(pot, call):
        site.field("pot").fill(pot)
        site.field("call").fill(call)
        return site.check("AhKh", "QsQd").players[0].equity

    site.open("AhKh", "QsQd", board=FLOP)
    for pot, call, numbers in [
        ("$100", "$ 50", (100, 50)),
        ("1,000", "250.5", (1000, 250.5)),
        ("100bb", "7.5 BB", (100, 7.5)),
        ("2,50 €", "1,5", (2.5, 1.5)),
        ("1e3", "5", (1000, 5)),
    ]:
        price = equity.pot_odds(*numbers, type_price(pot, call))
        assert site.texts(".ev") == [f"EV of a call {price.call_ev:+,.2f}"]
    type_price("100", "")
    assert page.inner_text("#price-note").startswith("Give the amount to call,")
    assert page.locator("[aria-invalid=true], .verdict").count() == 0
    for pot, call, field, cause in [
        ("<img/src=x>", "5", "pot", "must be a number like 5000 or 0.5, not '<img/src=x>'"),
        ("1.000", "5", "pot", "two ways"),
        ("100bb", "$50", "call", "different units"),
        ("0", "0", "pot", "nothing to play for"),
    ]:
        type_price(pot, call)
        assert cause in site.error(field) and cause in page.inner_text("footer")
        assert page.locator("main img, .verdict").count() == 0


def test_a_board_that_is_half_picked_is_no_error(site, page):
    site.open("AhKh", "QsQd")
    for card, more in ("Kc", "2 more cards"), ("7h", "1 more card"):
        site.card("board", card).click()
        assert site.texts("#board-hint, #results-note") == [f"Pick {more} for the flop."] * 2
        assert page.locator("[aria-invalid=true]").count() == 0
    site.tab("Shove")
    site.field("shove_board").fill("Kc7h")
    assert site.texts("#shove .note") == ["Type 1 more card for the flop."]
    assert page.locator("[aria-invalid=true]").count() == 0


def test_on_a_phone_a_fault_far_below_is_in_sight(phone):
    phone.open("AhKh", "QQ", board=FLOP)
    phone.field("players.0").fill("AhKc")
    summary = phone.page.locator("#summary", has_text="Kc appears twice")
    assert 0 < summary.bounding_box()["y"] < 740 < phone.field("board").bounding_box()["y"]


def test_outs_are_entered_as_outs(site, page):
    site.visit(address(tab="draw"))
    for outs, chance in ("9", "34.97%"), ("15", "54.12%"):
        page.get_by_label("Outs", exact=True).fill(outs)
        site.settle("#odds")
        assert site.texts(".headline") == [chance]
    site.visit(address(tab="draw", desired=13, seen=5, seen_desired=4, draw=2))
    page.locator("#draw-summary", has_text="9 outs among 47 cards").wait_for()
    assert site.texts("#desired-title") == ["Desired cards in all"]


@pytest.mark.parametrize("deck", [10_000, 100_000])
def test_small_chances_fit_the_table_and_read_on_the_chart(site, page, deck):
    site.visit(address(tab="draw", deck=deck, desired=2, hits=2, draw=3))
    page.wait_for_selector("#odds .ytick")
    ticks = site.texts("#odds .ytick")
    assert len(set(ticks)) == len(ticks) > 2 and all(tick.endswith("%") for tick in ticks)
    for width in 761, 830, 900, 1000:
        page.set_viewport_size({"width": width, "height": 900})
        hidden = "boxes => boxes.map((box) => box.scrollWidth - box.clientWidth)"
        assert page.eval_on_selector_all("#odds .scroll", hidden) == [0, 0], width


def test_a_study_shows_every_hand_and_says_why_a_part_is_missing(site, page):
    site.open("AhKh", "JJ+", board=FLOP + "9d3c", tab="study")
    site.settle("#findings")
    assert page.locator("#study-hands").get_by_label("A of hearts, K of hearts").is_visible()
    assert site.texts("#study-hands code")[1] == "JJ+"
    assert site.texts("#study-hands .equity") == site.equities()
    one_hand, river, price = site.texts("#left-out p")
    assert "only one hand" in one_hand and "on the river" in river and "the pot" in price
    site.open("AK", "JJ+", board=FLOP, pot=100, call=50, tab="study")
    page.wait_for_selector("#calling")
    assert page.locator("#left-out").is_hidden()
