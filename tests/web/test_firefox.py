"""The page and the report work in Firefox too."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import pytest

import equity
from tests.review.reports import NIGHT
from tests.web import TIMEOUT, until
from tests.web.browser import firefox  # noqa: F401
from tests.web.pages import FLOP, address


@pytest.mark.filterwarnings("ignore:'telnetlib' is deprecated")  # Marionette imports it
def test_the_page_and_the_report(firefox, server):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def texts(selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((one) => one.textContent)"
        return firefox.execute_script(script, [selector])

    def wait_to_see(selector):
        script = "return document.querySelector(arguments[0])?.checkVisibility()"
        until(lambda: firefox.execute_script(script, [selector]))

    def shows(*players, board):
        result = equity.calculate(players, board)
        expected = [f"{player.equity:.2%}" for player in result.players]
        until(lambda: texts("#shares[aria-busy=false] .equity") == expected)

    firefox.timeout.implicit = TIMEOUT
    firefox.navigate(f"{server}/{address('AKs', 'JJ+', board=FLOP, pot=100, call=50)}")
    shows("AKs", "JJ+", board=FLOP)
    first, last = (find(f".range [value='{pair}']") for pair in ("99", "55"))
    mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    mouse.pointer_move(4, -4, origin=first).pointer_down()
    mouse.pointer_move(4, -4, duration=200, origin=last).pointer_up().perform()
    find("#board .picker [value='9d']").click()
    shows("AKs,99-55", "JJ+", board=FLOP + "9d")
    find("#undo").click()
    shows("AKs,99-55", "JJ+", board=FLOP)

    for tab, answer in {
        "study": "#distribution .main-svg",
        "draw": "#odds .ytick",
        "icm": "#icm-values td",
        "shove": "#shove .heated",
        "pushfold": ".play",
        "stats": "#stats .note",
        "review": "#drop",
    }.items():
        find(f"nav [value={tab}]").click()
        wait_to_see(answer)

    find("[name=files]").send_keys(str(NIGHT))
    firefox.switch_to_frame(find("iframe"))
    wait_to_see(".main-svg")
    assert "150 hands on PokerStars" in find("body").text
    find("#plays a[href$='/read']").click()
    firefox.switch_to_frame()
    wait_to_see("#verdict .verdict")
    assert "Player 1 needs" in texts("#verdict")[0]
