"""Answers are in sight, text can be read, and controls fit a finger."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import pytest

from tests.web.browser import chromium, page  # noqa: F401
from tests.web.pages import FLOP, address, phone, site  # noqa: F401

TOOLS = "draw", "icm", "shove", "pushfold"

# The WCAG ratio of each text to what is behind it. A canvas turns any colour into sRGB.
_FAINT = """() => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const light = (...colours) => {
        for (pen.fillStyle of colours) pen.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((part) => part / 255)
            .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const unused = "[aria-disabled=true], .mixes button:not(.plays), svg"; // or drawn by Plotly
    const behind = (node) =>
        node ? [...behind(node.parentElement), getComputedStyle(node).backgroundColor] : [];
    return [...document.querySelectorAll("body *")]
        .filter((node) => [...node.childNodes].some((part) => part.nodeValue?.trim()))
        .filter((node) => node.checkVisibility() && !node.closest(unused))
        .map((node) => {
            const ratio = light(...behind(node)) / light(getComputedStyle(node).color);
            return [node.outerHTML.slice(0, 120), Math.max(ratio, 1 / ratio)];
        })
        .filter(([, ratio]) => ratio < 4.5);
}"""

_SMALL = """() => [...document.querySelectorAll("button, select, summary, input")]
    .filter((node) => node.checkVisibility() && !node.closest(".matrix, .unseen"))
    .filter((node) => Math.min(node.offsetWidth, node.offsetHeight) < 32)
    .map((node) => node.outerHTML.slice(0, 120))"""


def is_in_sight(page, selector):
    """Wholly in the window, and not under the footer."""
    box, footer = (page.locator(one).bounding_box() for one in (selector, "footer"))
    return 0 <= box["y"] < box["y"] + box["height"] <= footer["y"]


def each_view(site):
    site.visit(address("AhKh", *["random"] * 9, board=FLOP, pot=100, call=50))
    yield site.settle()
    site.visit(address("40% then turn set", "15%", board=FLOP, pot=9, call=5, tab="study"))
    yield site.settle("#findings"), site.settle()
    spot = {"solver_oop": "10%", "solver_ip": "15%", "solver_board": FLOP + "9d3c"}
    site.visit(address(tab="solver", solver_pot=9, solver_stack=20, solver_on=1, **spot))
    yield site.page.wait_for_selector(".action")
    for tab in TOOLS:
        site.visit(address(tab=tab))
        yield site.settle(f"#{tab} .figures")
    for tab in "review", "stats":
        site.visit(address(tab=tab))
        yield site.page.wait_for_selector(f"#{tab}")


def test_the_verdict_is_in_sight_on_a_laptop_with_any_number_of_seats(site, page):
    page.set_viewport_size({"width": 1280, "height": 800})
    for seats in 2, 4, 10:
        site.visit(address("AhKh", *["random"] * (seats - 1), board=FLOP, pot=100, call=50))
        site.settle()
        assert is_in_sight(page, ".verdict")
        assert seats > 4 or is_in_sight(page, "#shares")


def test_a_phones_footer_has_each_tools_answer_or_refusal(phone):
    gists = (
        "At least one in 2 cards: 34.97%, or 1 in 2.86.",
        "The stacks are worth 38.39 · 32.75 · 28.86",
        "EV of the shove: +",
        "Shoves: SB 58.3%.",
    )
    phone.visit()
    for _ in "asked", "and come back to":
        for tab, gist in zip(TOOLS, gists, strict=True):
            phone.page.click(f"nav [value={tab}]")
            phone.page.locator("footer #gist[aria-busy=false]", has_text=gist).wait_for()
    phone.field("pushfold_stacks").fill("")
    assert phone.texts("#gist") == ["Give 2 to 9 stacks, with the big blind's last."]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_text_stands_out_from_its_ground(site, page, scheme):
    page.emulate_media(color_scheme=scheme)
    assert [faint for _ in each_view(site) for faint in page.evaluate(_FAINT)] == []


def test_every_control_fits_a_finger(phone):
    assert [small for _ in each_view(phone) for small in phone.page.evaluate(_SMALL)] == []
    phone.open("40%", "15%", board=FLOP, tab="study")
    phone.settle("#findings")
    box = phone.page.locator("#holdings [value='top pair+']").bounding_box()
    assert min(box["width"], box["height"]) >= 44
