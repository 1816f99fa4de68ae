"""No answer, message or wait moves a control or takes the focus."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import pytest

from tests.web import ROOT
from tests.web.browser import chromium, page  # noqa: F401
from tests.web.pages import FLOP, Gate, address, centre, phone, site  # noqa: F401

LONG = "T9s+" * 30  # its refusal runs to several lines

# A grid stands for its cells. The cards in the slots and the buttons of an answer are left out.
_PLACES = """async () => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const controls = "button:not([role=gridcell]), .matrix, input, select, textarea, summary";
    return [...document.querySelectorAll(controls)]
        .filter((node) => node.checkVisibility() && !node.closest(".slot, .figures"))
        .map((node) => {
            const { x, y, width, height } = node.getBoundingClientRect();
            const name = node.name || node.ariaLabel || node.id;
            return `${name} ${[x, y, width, height].map(Math.round)}`;
        });
}"""


@pytest.fixture(params=["site", "phone"])
def screen(request, chromium):  # asking for it marks the test
    return request.getfixturevalue(request.param)


def places(site):
    return site.page.evaluate(_PLACES)


def reach(locator):
    locator.evaluate("node => node.scrollIntoView({ block: 'center' })")


def check_typing(site, field, text, answer="#shares"):
    """Nothing moves as the text is typed and answered, nor as it is put back."""
    box = site.field(field)
    reach(box)
    box.focus()
    before = places(site)
    for typed in text, box.input_value():
        box.fill(typed)
        site.settle(answer)
        assert places(site) == before, (field, typed)
        assert box.evaluate("node => node === document.activeElement")


def test_a_flop_is_picked_where_its_cards_were(screen):
    hands = "As2sKdKh", "Ad2d9c9h"
    screen.open(*hands, game="omaha-hilo", pot=100, call=50)
    screen.settle()
    reach(screen.card("board", "3h"))
    before = places(screen)
    for point in [centre(screen.card("board", card)) for card in ("3h", "4h", "8h")]:
        screen.page.mouse.click(*point)
        screen.settle()
        assert places(screen) == before
    screen.check(*hands, board="3h4h8h", game="omaha-hilo")


def test_a_gap_in_the_board_and_an_examples_leftovers_move_nothing(screen):
    screen.visit()
    screen.settle()
    reach(screen.card("board", "Kh"))
    before = places(screen)
    for card in "Kh", "Ks":
        screen.card("board", card).click()
        screen.settle()
        assert places(screen) == before
    assert screen.page.locator(".leftover").count() == 2


def test_the_calculators_messages_move_nothing(screen):
    tournament = {"stacks": "500 0 900", "prizes": "65 35"}
    screen.open("AhKh", "QQ+,77", board=FLOP, pot=100, call=50, **tournament)
    screen.settle()
    screen.page.check("[name=place][value=dead]")
    for field, text in [
        ("call", "500"),
        ("call", ""),
        ("pot", LONG),
        ("prizes", "35 65"),
        ("dead", "2c3c4c5c6c7c8c9cTcJc2d3d4d"),
        ("board", "Kc7h"),
        ("board", LONG),
        ("players.0", ""),
        ("players.1", LONG),
        ("players.1", "QQ,QQ:0.5,KK,KK:0.5,77,77:0.5"),
    ]:
        check_typing(screen, field, text)


def test_a_wait_at_the_foot_of_the_page_moves_nothing(screen):
    page = screen.page
    page.set_viewport_size(page.viewport_size | {"height": 600})
    screen.open("AhKh", "QQ+", board=FLOP, pot=100, call=50)
    screen.settle()
    screen.field("call").focus()
    page.evaluate("scrollTo(0, 1e4), document.querySelector('aside').scrollTo(0, 1e4)")
    before = places(screen)
    gate = Gate(page, "/api/calculate")
    page.keyboard.type("0")
    page.locator("#results-note", has_text="Calculating").wait_for()
    assert places(screen) == before
    gate.open()
    screen.settle()
    assert places(screen) == before


def test_a_study_moves_nothing(screen):
    screen.open("15%", "QsQd", board=FLOP, tab="study")
    screen.settle("#findings")
    for field, text in ("board", "Kc7h"), ("board", FLOP + "9d3c"), ("dead", "Qs"):
        box = screen.field(field)
        reach(box)
        before, good = places(screen), box.input_value()
        box.fill(text)
        screen.page.locator("#findings:is([hidden], [aria-busy=false])").wait_for(state="attached")
        assert places(screen) == before, text
        box.fill(good)
        screen.settle("#findings")
        assert places(screen) == before, text


def test_a_studys_own_buttons_keep_their_place_and_the_focus(screen):
    page = screen.page
    screen.open("15%", "QsQd", board=FLOP, tab="study")
    screen.settle("#findings")
    reach(choice := page.locator("#holdings [value='middle pair+']"))
    place = choice.bounding_box()
    choice.press("Enter")
    assert choice.bounding_box() == place
    for name, section in ("keep", "#holdings"), ("step", "#holdings"), ("Ad", "#next-card"):
        button = page.locator(f"{section} [value='{name}']")
        reach(button)
        top = page.locator(section).bounding_box()["y"]
        gate = Gate(page, "/api/study")
        button.press("Enter")
        page.wait_for_selector("#findings.outdated")
        assert page.locator(f"{section} :focus").count() == 1
        gate.open()
        screen.settle("#findings")
        assert page.locator(section).bounding_box()["y"] == pytest.approx(top, abs=1)
        assert page.locator(f"{section} :focus").count() == 1
    page.locator("#next-card [value='3c']").press("Enter")
    page.wait_for_selector("#next-card", state="hidden")
    assert page.locator("#findings :focus").count() == 1


def test_the_forms_messages_move_nothing(screen):
    for tab, fields in {
        "draw": ["desired", "deck"],
        "icm": ["icm_stacks", "icm_before"],
        "shove": ["shove_range", "shove_risk", "shove_bounty"],
        "pushfold": ["pushfold_stacks", "pushfold_ante"],
    }.items():
        screen.visit(address(tab=tab))
        screen.settle(f"#{tab} .figures")
        for field in fields:
            check_typing(screen, field, LONG, f"#{tab} .figures")


def test_a_solve_moves_nothing(screen):
    screen.visit(address("QQ+", "AK", tab="solver", board=FLOP + "9d3c", pot=10))
    screen.field("solver_stack").fill("30")
    reach(screen.page.locator("#solve"))
    before = places(screen)
    for text, outcome in ("50%", ".action"), (LONG, "#solver_bets-error > *"):
        typing = "(node, value) => Object.assign(node, {value}).dispatchEvent(new Event('input'))"
        screen.field("solver_bets").evaluate(typing, text)  # which does not scroll to it
        screen.page.click("#solve")
        screen.page.wait_for_selector(outcome)
        assert places(screen) == before


def test_a_review_moves_nothing(screen):
    page = screen.page
    screen.visit(address(tab="review"))
    page.wait_for_selector("#drop")
    before = places(screen)
    hands = (ROOT / "examples" / "night.txt").read_bytes()[:4000]
    for content, outcome in (b"a shopping list", "#files-error > *"), (hands, "iframe"):
        file = {"name": f"{LONG}.txt", "mimeType": "text/plain", "buffer": content}
        screen.field("files").set_input_files(file)
        page.wait_for_selector(outcome)
        assert places(screen) == before
