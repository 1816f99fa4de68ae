"""The page, as a player works it."""

from urllib.parse import parse_qs, urlencode, urlsplit

import pytest

import equity
from tests.web import TIMEOUT
from tests.web.browser import fresh_page

FLOP = "Kc7h2s"


def address(*players, **keys):
    return "#" + urlencode({"v": 1, "p": players, **keys}, doseq=True)


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Site:
    def __init__(self, page, server):
        self.page, self.server = page, server
        page.set_default_timeout(1000 * TIMEOUT)  # another game may have to compile

    def visit(self, fragment=""):
        self.page.goto(f"{self.server}/{fragment}")

    def open(self, *players, **keys):
        """Visit a spot, and wait until its ranges have been read."""
        self.visit(address(*players, **keys))
        for seat in range(len(players)):
            self.seat(seat).locator(".size:not(:text-is('0 combos'))").wait_for(state="attached")

    def seat(self, seat):
        return self.page.locator(".seat").nth(seat)

    def cell(self, seat, name):
        return self.seat(seat).locator(f".range [value='{name}']")

    def card(self, place, name):
        """In the picker of a seat, or of the "board"."""
        panel = self.page.locator("#board") if place == "board" else self.seat(place)
        return panel.locator(f".picker [value='{name}']")

    def centre(self, seat, name):
        return centre(self.cell(seat, name))

    def drag(self, seat, *names):
        """With one jump of the mouse from each cell to the next."""
        self.page.mouse.move(*self.centre(seat, names[0]))
        self.page.mouse.down()
        for name in names[1:]:
            self.page.mouse.move(*self.centre(seat, name))
        self.page.mouse.up()

    def field(self, name):
        return self.page.locator(f"[name='{name}']")

    def error(self, name):
        """The message that the field points to, once there is one."""
        field = self.page.locator(f"[name='{name}'][aria-invalid=true]")
        message = self.page.locator(f"[id='{field.get_attribute('aria-describedby')}']")
        return message.text_content()

    def tab(self, title):
        self.page.get_by_role("navigation").get_by_role("button", name=title).click()

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def rows(self, selector):
        script = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
        return self.page.eval_on_selector_all(f"{selector} tbody tr", script)

    def keys(self):
        return parse_qs(urlsplit(self.page.evaluate("location.href")).fragment)

    def settle(self, selector="#shares"):
        self.page.locator(f"{selector}[aria-busy=false]").wait_for(state="attached")

    def keep(self, *classes):
        """Choose classes in the study, and keep them as one step."""
        self.settle("#findings")
        for name in classes:
            self.page.click(f"#holdings [value='{name}']")
        self.page.get_by_role("button", name="Keep", exact=True).click()

    def equities(self):
        self.settle()
        return self.texts("#shares .equity")

    def check(self, *players, board=FLOP, **options):
        """The page holds these ranges, and shows the library's exact equities for them."""
        result = equity.calculate(players, board, method="exact", **options)
        expected = [f"{player.equity:.2%}" for player in result.players]
        assert self.equities() == self.texts(".seat .equity") == expected
        for seat, player in enumerate(players):
            texts = self.field(f"players.{seat}").input_value(), player
            shown, meant = (equity.Range.parse(text, game=result.game) for text in texts)
            assert shown == meant
        return result


class Gate:
    """Holds back the requests to a route."""

    def __init__(self, page, path):
        self.page, self.held, self.is_open = page, [], False
        page.route(f"**{path}", self._arrive)

    def _arrive(self, route):
        if self.is_open:
            route.continue_()
        else:
            self.held.append(route)

    def wait_for(self, count):
        for _ in range(100 * TIMEOUT):
            if len(self.held) >= count:
                return
            self.page.wait_for_timeout(10)
        pytest.fail(f"{len(self.held)} requests came, not {count}")

    def open(self):
        """Let them through, the newest first."""
        self.is_open = True
        while self.held:
            self.held.pop().continue_()


@pytest.fixture
def site(page, server):
    return Site(page, server)


@pytest.fixture
def phone(chromium, server):
    screen = {"width": 360, "height": 740}
    with fresh_page(chromium, viewport=screen, has_touch=True, is_mobile=True) as page:
        yield Site(page, server)
