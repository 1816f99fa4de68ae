"""The calculator in a browser, against the library."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import re

import pytest

import equity
from tests.web.browser import chromium, page  # noqa: F401
from tests.web.pages import FLOP, Gate, address, phone, site  # noqa: F401

HOSTILE = "<img/src/onerror=alert`1`>"


def test_it_opens_on_an_example_without_the_study_or_the_charts(site, page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    site.visit()
    site.settle()
    keys = site.keys()
    result = site.check(*keys["p"], board=keys["board"][0], pot=100, call=50)
    first = result.players[0]
    assert site.texts("#shares .details b")[:2] == [f"{first.win:.2%}", f"{first.tie:.2%}"]
    assert site.texts("#method") == [f"Exact: {result.deals:,} deals."]
    assert site.texts("#verdict .heading > *") == ["Call", f"EV of a call {result.call_ev:+.2f}"]
    assert not [url for url in asked if "plotly" in url or "/api/study" in url]


def test_clicks_and_drags_paint_and_erase(site):
    site.open("AA", "QQ+,AK", board=FLOP)
    site.cell(0, "77").click()
    site.check("AA,77", "QQ+,AK")
    site.drag(0, "AKs", "A2s", "Q2s")
    site.check("AA,77,A2s+,K2s,Q2s", "QQ+,AK")
    site.drag(0, "A9s", "A3s")
    site.check("AA,77,ATs+,A2s,K2s,Q2s", "QQ+,AK")


def test_the_brush_has_a_weight_and_suits(site, page):
    site.open("AA", "JJ+", board=FLOP)
    page.locator("#weight").fill("25")
    site.cell(0, "KQo").click()
    page.locator("#weight").fill("100")
    page.check("[name=high-suit][value=h]")
    site.cell(0, "98s").click()
    page.check("[name=low-suit][value=s]")
    for name in "AQo", "55", "AA", "T9s":  # the last has no such combo
        site.cell(0, name).click()
    site.check("AsAd,AsAc,AhAd,AhAc,AdAc,KQo:0.25,9h8h,AhQs,5s5h", "JJ+")
    assert site.cell(0, "KQo").get_attribute("aria-label") == "KQo: 25%"
    assert site.cell(0, "98s").get_attribute("aria-label") == "98s: 9h8h 100%"


def test_the_grid_follows_the_text_and_the_slider(site):
    def painted(seat, size):
        site.seat(seat).locator(".size", has_text=size).wait_for()
        return set(site.seat(seat).locator(".range [aria-selected=true]").all_text_contents())

    site.open("AA", "JJ+", board=FLOP)
    site.field("players.0").fill("KK+, [50]AKs[/50]")
    site.seat(1).get_by_role("slider").fill("2")
    site.check("KK+,AKs:0.5", "2%")
    assert painted(0, "16 combos (14 by weight)") == {"AA", "KK", "AKs"}
    site.seat(1).get_by_role("slider").fill("5")
    assert painted(1, "72 combos") >= {"77", "AJs", "AKo"}
    site.cell(1, "22").click()
    site.check("KK+,AKs:0.5", "5%,22")


def test_cards_are_picked_and_used_ones_are_barred(site, page):
    site.open("AA", "QsQd")
    site.seat(0).get_by_label("Cards", exact=True).check()
    site.card(0, "Ah").click()
    site.seat(0).get_by_text("Pick 1 more card.").wait_for()
    site.card(0, "Qs").click(force=True)
    site.card(0, "Kh").click()
    site.settle()
    place = site.card("board", "Kc").bounding_box()
    for card in "Kc", "Ah", "7h", "2s", "9d", "9d":
        site.card("board", card).click(force=True)
        site.settle()
        assert site.card("board", "Kc").bounding_box() == place
    page.check("[name=place][value=dead]")
    site.card("board", "Qh").click()
    site.check("AhKh", "QsQd", dead="Qh")
    barred = site.seat(1).locator(".picker [aria-disabled=true]").all()
    assert {card.get_attribute("value") for card in barred} == {"Ah", "Kh", "Kc", "7h", "2s", "Qh"}


def test_typed_cards_reach_the_picker(site):
    site.open("a♥ k♥", "QsQd", board="10♣, 7h 2S")
    site.settle()
    assert site.card("board", "Ah").is_disabled()
    site.card("board", "9d").click()
    site.settle()
    site.card("board", "7h").click()
    site.card("board", "3d").click()
    site.check("AhKh", "QsQd", board="Tc3d2s9d")


def test_players_come_and_go_and_a_sample_shows_its_error(site, page):
    site.open("AhKh", "QsQd", board=FLOP)
    for _ in range(8):
        page.click("#add-seat")
    assert page.locator("#add-seat").is_disabled()
    shown = [float(text[:-1]) / 100 for text in site.equities()]
    result = equity.calculate(["AhKh", "QsQd", *["random"] * 8], FLOP, seed=1)
    assert shown == pytest.approx([player.equity for player in result.players], abs=0.005)
    method = r"Monte Carlo: [\d,]+ deals, std error ±0\.0\d+%\."
    assert re.fullmatch(method, page.text_content("#method"))
    site.open("AhKh", "QsQd", "8c8d", board=FLOP)
    page.get_by_label("Remove player 2").click()
    site.check("AhKh", "8c8d")


def test_other_games(site, page):
    site.open("AhKh", "QsQd", board="Kc7h6s")
    page.select_option("[name=game]", "shortdeck")
    site.check("AhKh", "QsQd", board="Kc7h6s", game="shortdeck")
    assert site.seat(0).locator(".range button").count() == 81
    assert site.card("board", "5h").count() == 0
    page.select_option("[name=game]", "omaha-hilo")
    site.seat(0).get_by_text("Pick 2 more cards.").wait_for()
    assert page.locator(".range").count() == 0
    for card in "2h", "3d":
        site.card(0, card).click()
    site.field("players.1").fill("QsQd8c5c")
    first = site.check("AhKh2h3d", "QsQd8c5c", board="Kc7h6s", game="omaha-hilo").players[0]
    parts = {"Scoop": first.win, "Split": first.tie, "High": first.high, "Low": first.low}
    assert site.texts(".details > *")[:4] == [f"{name} {part:.2%}" for name, part in parts.items()]


def test_an_older_answer_is_marked_then_cleared_and_never_shown(site, page):
    site.open("AA", "QQ", board=FLOP)
    site.settle()
    gate = Gate(page, "/api/calculate")
    site.field("players.0").fill("77")
    for figure in page.locator("#shares"), site.seat(0).locator(".equity"):
        assert figure.evaluate("node => getComputedStyle(node).opacity") == "0.4"
    gate.wait_for(1)
    with page.expect_event("requestfailed", lambda request: "calculate" in request.url) as failed:
        site.field("players.0").fill("33")
    assert failed.value.post_data_json["players"] == ["77", "QQ"]
    page.locator("#results-note", has_text="compiles").wait_for()
    assert site.texts("#shares .equity") == ["–", "–"]
    gate.open()
    site.check("33", "QQ")
    assert site.texts("#results-note") == [""]


def test_strokes_show_at_once_and_none_is_lost_to_a_slow_server(site, page):
    site.open("AA", "QQ", board=FLOP)
    site.settle()
    gate = Gate(page, "/api/range")
    site.drag(0, "AKs", "AQs", "AJs", "ATs")
    site.cell(0, "AQs").click()
    site.cell(0, "55").click()
    painted = site.texts(".seat:first-child .range [aria-selected=true]")
    assert painted == ["AA", "AKs", "AJs", "ATs", "55"]
    assert page.get_attribute("#shares", "aria-busy") == "true"
    gate.wait_for(1)
    assert len(gate.held) == 1
    gate.open()
    site.check("AA,AKs,AJs,ATs,55", "QQ")


def test_a_late_stroke_does_not_undo_typing(site, page):
    site.open("AA", "QQ", board=FLOP)
    gate = Gate(page, "/api/range")
    site.cell(0, "55").click()
    site.field("players.0").fill("JJ")
    gate.wait_for(2)
    with page.expect_response(lambda reply: "paint" in (reply.request.post_data or "")) as late:
        gate.open()
    late.value.finished()
    site.check("JJ", "QQ")


def test_errors_are_beside_their_fields_as_text(site, page):
    site.open("AhKh", "QQ", board=FLOP, pot=100, call=50)
    for field, text, cause in [
        ("players.1", "T9s+", "T9s+"),
        ("players.1", "AhQd", "Ah appears twice"),
        ("players.0", HOSTILE, "<img"),
        ("board", "Kc7h2s3s4s5s6s", "0, 3, 4 or 5 cards"),
        ("board", HOSTILE, "<img"),
        ("dead", "7h", "7h appears twice"),
    ]:
        good = site.field(field).input_value()
        site.field(field).fill(text)
        assert site.equities() == ["–", "–"]
        assert cause in site.error(field)
        assert page.locator("[aria-invalid=true]").count() == 1
        assert page.locator("main img, .verdict").count() == 0
        site.field(field).fill(good)
        site.check("AhKh", "QQ")
        page.locator("[aria-invalid=true]").wait_for(state="detached")


def test_a_range_that_cannot_be_read_is_not_painted_over(site, page):
    site.visit(address("QQ,oops", "AA", board=FLOP))
    with page.expect_response(lambda reply: "paint" in (reply.request.post_data or "")):
        site.cell(0, "55").click()
    assert site.equities() == ["–", "–"]
    assert "oops" in site.error("players.0")
    assert site.field("players.0").input_value() == "QQ,oops"


def test_it_says_when_the_engine_compiles_or_the_server_is_gone(site, page):
    page.route("**/api/status", lambda route: route.fulfill(json={"ready": False}))
    site.open("AA", "QQ", board=FLOP)
    page.locator("#status", has_text="compiling").wait_for()
    page.unroute("**/api/status")
    page.locator("#status:empty").wait_for(state="attached")
    page.route("**/api/calculate", lambda route: route.abort())
    site.field("players.0").fill("KK")
    assert site.equities() == ["–", "–"]
    assert "does not answer" in page.text_content("#results-note")


def test_the_keyboard_paints_and_picks(site, page):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    site.open("AA", "QQ", board=FLOP)
    site.seat(0).get_by_label("Range", exact=True).focus()
    press("Tab", "ArrowDown", "ArrowRight", "Space", "ArrowRight")
    page.keyboard.down("Shift")
    press("ArrowRight", "ArrowRight")
    page.keyboard.up("Shift")
    press("Tab", "Shift+Tab", "End", "Enter")  # the grid is one stop, and keeps its place
    page.locator("#clear-cards").focus()
    press("Tab", "ArrowDown", "ArrowRight", "ArrowRight", "Enter")
    site.check("KK+,KQs-KTs,K2s", "QQ", board=FLOP + "Qh")


def test_every_tab_fits_a_dark_phone(phone):
    page = phone.page
    page.emulate_media(color_scheme="dark")
    phone.open("AA", "QQ", board=FLOP)
    background = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert max(map(int, re.findall(r"\d+", background))) < 50
    tabs = {"Calculator": "#seats", "Study": "#heat", "Draw odds": "#odds", "Review": "#drop"}
    tabs |= {"ICM": "#icm table", "Shove": "#shove .gains", "Push or fold": ".play"}
    for title, content in tabs.items():
        phone.tab(title)
        page.wait_for_selector(content)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
