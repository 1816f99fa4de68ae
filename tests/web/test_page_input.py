"""The page enters only what was meant, and takes it back."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import math
import random
import time

import equity
from evaluator.cards import NAMES, format_cards
from tests.web.browser import chromium, page  # noqa: F401
from tests.web.pages import FLOP, Gate, centre, phone, site  # noqa: F401


def texts(site):
    return [box.input_value() for box in site.page.locator(".seat textarea").all()]


def test_a_wobbly_drag_paints_the_line_that_it_follows(site, page):
    site.open("72o", "QQ", board=FLOP)
    chance = random.Random(1)
    lines = [("AA", "22", "22+"), ("55", "TT", "TT-55"), ("KQs", "65s", "KQs-65s")]
    lines += [("A2s", "AKs", "A2s+"), ("AKo", "A5o", "A5o+")]
    for first, last, meant in lines:
        # Each end is up to 9 pixels off centre on each axis, and the hand sways by 5 on the way.
        (x, y), (to_x, to_y) = (
            [part + chance.uniform(-9, 9) for part in site.centre(0, name)]
            for name in (first, last)
        )
        page.mouse.move(x, y)
        page.mouse.down()
        for step in range(1, 25):
            sway = 5 * math.sin(step * math.pi / 6)
            page.mouse.move(x + (to_x - x) * step / 24 + sway, y + (to_y - y) * step / 24 - sway)
        page.mouse.up()
        site.check(f"72o,{meant}", "QQ")
        page.click("#undo")
        site.check("72o", "QQ")


def test_a_drag_turns_corners_and_doubles_back(site):
    site.open("72o", "QQ", board=FLOP)
    site.drag(0, "AQs", "ATs", "KTs", "KQs", "QQ", "QTs")
    site.check("72o,AQs-ATs,KTs+,QQ,QTs+", "QQ")
    site.drag(1, "88", "JJ", "66")
    site.check("72o,AQs-ATs,KTs+,QQ,QTs+", "QQ-66")
    stairs = ["AA", "AKs", "KK", "KQs", "QQ", "QJs", "JJ", "JTs", "TT"]
    site.field("players.0").fill("")
    site.drag(0, *stairs)
    site.check(",".join(stairs), "QQ-66")


def test_a_finger_scrolls_unless_it_taps_or_rests(phone):
    page = phone.page
    page.clock.install()
    phone.open("AA", "QQ", board=FLOP)
    screen = page.context.new_cdp_session(page)

    def touch(kind, *point):
        points = [dict(zip("xy", point, strict=True))] if point else []
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def swipe(locator, across, down):
        x, y = centre(locator)
        touch("touchStart", x, y)
        for part in 0.2, 0.5, 0.8, 1, 1:
            touch("touchMove", x + part * across, y + part * down)
        page.wait_for_timeout(200)  # or the page would fly on
        page.clock.run_for(1000)
        touch("touchEnd")

    page.clock.pause_at(time.time() + 1000)  # so that a slow machine makes no swipe a rest
    swipe(phone.cell(0, "99"), 90, 10)
    swipe(phone.cell(0, "99"), 10, -150)
    assert page.evaluate("scrollY") > 100
    swipe(phone.seat(0).get_by_role("slider"), 0, -60)
    swipe(phone.seat(0).get_by_role("slider"), 70, -60)
    page.clock.resume()
    assert texts(phone) == ["AA", "QQ"]

    scrolled = page.evaluate("scrollY")
    touch("touchStart", *phone.centre(0, "A2s"))
    phone.cell(0, "A2s").and_(page.locator("[aria-selected=true]")).wait_for()
    for name in "K2s", "J2s":
        touch("touchMove", *phone.centre(0, name))
    touch("touchEnd")
    phone.cell(0, "55").tap()
    phone.check("AA,A2s,K2s,Q2s,J2s,55", "QQ")
    assert page.evaluate("scrollY") == scrolled
    page.tap("#undo")
    phone.check("AA,A2s,K2s,Q2s,J2s", "QQ")
    phone.seat(0).get_by_role("slider").tap()
    assert texts(phone)[0] == "50%"


def test_undo_takes_back_each_edit_and_a_new_spot_is_empty(site, page):
    site.open("AA", "QQ", "77", board=FLOP, pot=100, call=50)
    assert page.locator("#undo").is_disabled()
    site.field("players.1").press("End")
    site.field("players.1").press_sequentially("+,AK")
    page.get_by_label("Remove player 3").click()
    site.tab("Study")
    page.click("#new-spot")
    assert texts(site) == ["", ""] and site.keys().keys() == {"v", "tab", "game"}
    assert site.texts("#results-note") == ["Player 1 needs a hand or a range."]
    page.locator("[aria-invalid=true]").wait_for(state="detached")
    page.click("#undo")
    assert site.keys()["tab"] == ["study"] and site.field("pot").input_value() == "100"
    for players in ("AA", "QQ+,AK", "77"), ("AA", "QQ", "77"):
        page.keyboard.press("Control+z")
        site.check(*players)
    assert page.locator("#undo").is_disabled()


def test_a_new_spot_keeps_nothing_of_the_last(site, page):
    site.open("AA", "QQ", board=FLOP)
    page.locator("#weight").fill("0")
    page.select_option("[name=game]", "stud")
    page.click("#new-spot")
    page.select_option("[name=game]", "holdem")
    assert site.field("board").input_value() == ""
    page.check("[name=place][value=dead]")
    page.click("#new-spot")
    for seat, pair in enumerate(["AA", "QQ"]):
        site.cell(seat, pair).click()
    for card in "Kc", "7h", "2s":
        site.card("board", card).click()
    site.check("AA", "QQ")


def test_undo_outlasts_going_back_and_takes_a_stray_card_first(site, page):
    site.open("AhKh", "QQ", board=FLOP)
    site.card("board", "9d").click()
    site.tab("ICM")
    page.go_back()
    site.card(0, "9s").click()
    assert site.card("board", "9s").is_disabled()
    for board in FLOP + "9d", FLOP:
        page.click("#undo")
        assert site.card("board", "9s").is_enabled()
        site.check("AhKh", "QQ", board=board)


def test_undo_takes_back_a_stroke_that_the_server_has_not_answered(site, page):
    site.open("AA", "QQ", board=FLOP)
    site.cell(0, "KK").click()
    site.check("KK+", "QQ")
    gate = Gate(page, "/api/range")
    site.cell(0, "55").click()
    page.click("#undo")
    gate.open()
    site.check("KK+", "QQ")


def test_the_picker_keeps_what_was_typed(site):
    site.open("AhKh", "QsQd")
    site.field("players.1").fill("oops")
    site.field("board").fill("Kc 10h 2s 5d")
    site.card("board", "5d").click()
    assert site.field("board").input_value() == "KcTh2s"
    site.field("board").fill("Kc 1x 10♥ 2s")
    for card in "2s", "9d":
        site.card("board", card).click()
    assert site.field("board").input_value() == "Kc 1x Th 9d"


def test_the_page_spells_cards_as_the_library_does(site, page):
    chance, typed = random.Random(1), []
    for _ in range(200):
        text = ""
        for rank, suit in chance.sample(NAMES, 5):
            symbols = {"c": "♣♧", "d": "♦♢", "h": "♥♡", "s": "♠♤"}[suit]
            text += chance.choice([rank, rank.lower(), rank.replace("T", "10")])
            text += chance.choice([suit, suit.upper(), *symbols, symbols[0] + "\ufe0f"])
            text += chance.choice(["", " ", ",", ", "])
        typed.append(text)
    site.visit()
    script = "async texts => texts.map((await import('/static/core/games.js')).spelled)"
    assert ["".join(cards) for cards in page.evaluate(script, typed)] == [*map(format_cards, typed)]


def test_a_double_click_removes_one(site, page):
    left = ["AhKh", "8c8d", "JsJd", "4h4d"]
    site.open(left[0], "QsQd", *left[1:], board=FLOP + "9d3c")
    page.get_by_label("Remove player 2").dblclick()
    page.get_by_label("Remove the 7 of hearts").dblclick()
    assert site.field("board").input_value() == "Kc??2s9d3c"
    site.card("board", "7d").click()
    site.check(*left, board="Kc7d2s9d3c")
    page.locator("#add-seat").dblclick()
    assert texts(site) == [*left, "random"]
    page.get_by_label("Add a second board").dblclick()
    assert site.field("board").input_value() == "Kc7d2s9d3c/"


def test_a_range_or_a_hand_stays_until_another_hand_is_picked_whole(site):
    site.open("QQ+,AK", "JsJd", board=FLOP)
    site.seat(0).get_by_label("Cards", exact=True).check()
    for seat, card in enumerate(["9h", "9d"]):
        site.card(seat, card).click()
        site.seat(seat).get_by_text("Pick 1 more card. Until then").wait_for()
    site.check("QQ+,AK", "JsJd")
    site.card(0, "9h").click()
    site.card(0, "8h").click()
    site.card(1, "Js").click()
    site.check("QQ+,AK", "9dJs")

    site.open("AA", "KK", game="draw")
    site.card(0, "9h").click()
    assert texts(site) == ["AA", "KK"]
    site.card(0, "9d").click()
    assert equity.Range.parse(texts(site)[0], game="draw").combos() == {"9h9d": 1}
