"""The address holds the spot."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

from tests.web.browser import chromium, page  # noqa: F401
from tests.web.pages import FLOP, site  # noqa: F401

# Players have bookmarked these. They must keep their meaning.
SPOT = "#v=1&tab=calc&game=holdem&p=AhKh&p=QQ%2B&board=Kc7h2s&dead=&pot=100&call=50"
STUDY = "#v=1&tab=study&game=holdem&p=AhKh&p=QQ%2B,+77&board=Kc7h2s&dead=2c&method=exact&player=2"
DRAW = "#v=1&tab=draw&deck=52&desired=4+16&seen=1&seen_desired=0+1&draw=2&hits=1+1&up_to=3"


def test_version_1_addresses_keep_their_meaning(site, page):
    site.visit(SPOT)
    result = site.check("AhKh", "QQ+", pot=100, call=50)
    assert site.texts("#verdict .heading > *") == ["Call", f"EV of a call {result.call_ev:+.2f}"]
    site.tab("Study")
    site.tab("Calculator")
    assert page.evaluate("location.hash") == SPOT

    site.visit(STUDY)
    page.locator("#study-range", has_text="QQ+,77").wait_for()
    site.check("AhKh", "QQ+,77", dead="2c")

    site.visit(DRAW)
    site.settle("#odds")
    assert site.texts(".headline") == [f"{4 * 15 / (51 * 50 / 2):.2%}"]
    assert len(site.rows("#draw-table")) == 3


def test_a_drag_or_a_run_of_typing_is_one_step_back(site, page):
    site.open("AA", "QQ", board=FLOP)
    page.mouse.move(*site.centre(0, "AKs"))
    page.mouse.down()
    for name, so_far in ("AQs", "AKs"), ("AJs", "AQs%2B"):
        page.wait_for_url(f"**{so_far}&**")
        page.mouse.move(*site.centre(0, name))
    page.mouse.up()
    site.settle()
    site.field("players.1").press("End")
    site.field("players.1").press("+")
    page.wait_for_url("**p=QQ%2B&**")
    site.field("players.1").press_sequentially(", 77")
    site.card("board", "9d").click()
    steps = [("AA", "QQ"), ("AA,AJs+", "QQ"), ("AA,AJs+", "QQ+,77")]
    page.reload()
    site.check(*steps[-1], board=FLOP + "9d")
    for players in reversed(steps):
        page.go_back()
        site.check(*players)
    page.go_forward()
    site.check(*steps[1])


def test_a_plus_and_a_space_survive_a_reload(site, page):
    site.open("AA", "QQ", board=FLOP)
    site.field("players.1").press("End")
    site.field("players.1").press_sequentially("+ ")
    page.wait_for_url("**p=QQ%2B%20&**")
    page.reload()
    site.check("AA", "QQ+")


def test_a_bad_address_gets_a_message_and_no_answer(site, page):
    site.visit(SPOT)
    for fragment, cause in [
        (SPOT.replace("v=1", "v=2"), "it is of version “2”, and this page reads version 1"),
        ("#p=AA&p=KK", "names no version"),
        (SPOT[: SPOT.index("%2B") + 2], "cut short"),
        (SPOT.replace("%2B", "+%2CAK"), "must be written %2B"),
        (SPOT.replace("board", "bord"), "“bord” is not one of its keys"),
        (SPOT + "&__proto__=1", "“__proto__” is not one of its keys"),
        (SPOT + "&board=", "“board” twice"),
        (SPOT.replace("holdem", "<img src=x>"), "no game “<img src=x>”"),
        (SPOT.replace("calc", "oracle"), "no tab “oracle”"),
        ("#v=1&p=AA", "2 to 10 players, and it has 1"),
        (SPOT + "&player=3", "no player “3”"),
        ("#v=1&tab=review&report=../api/status", "no report “../api/status”"),
    ]:
        site.visit(fragment)
        assert cause in page.wait_for_selector("#bad-address").inner_text()
        assert page.inner_text("main") == ""
    page.get_by_role("link", name="Start afresh").click()
    assert "–" not in site.equities()
    assert page.locator("#bad-address").is_hidden()
    site.visit("#v=2")
    site.tab("ICM")
    assert page.locator("#bad-address").is_hidden()


def test_a_typed_plus_is_a_plus_and_a_doubtful_one_is_pointed_out(site, page):
    for typed, text, doubtful in [
        ("QQ+", "QQ+", False),
        ("QQ+;AK", "QQ+;AK", False),
        ("QQ+,AQs+:0.5", "QQ+,AQs+:0.5", False),
        ("JJ+!KK", "JJ+!KK", False),
        ("QQ+%20AK", "QQ+ AK", False),
        ("QQ%2B+AK", "QQ+ AK", False),
        ("QQ,+AK", "QQ, AK", False),
        ("QQ+AK", "QQ AK", True),
    ]:
        site.visit(f"#v=1&p=9h8h&p={typed}&board={FLOP}")
        assert site.field("players.1").input_value() == text
        assert ("read as a space, in “QQ AK”" in page.inner_text("footer")) == doubtful
    site.field("players.1").fill("QQ+ AK")
    assert site.texts("#address-note") == [""]
