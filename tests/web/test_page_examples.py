"""An example's optional values never count unseen among the user's own figures."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import pytest

from tests.web.browser import chromium, page  # noqa: F401
from tests.web.pages import address, site  # noqa: F401

SHOVE = {"hand": "Ah5h", "range": "25%", "calls": "88+,AJ+", "pot": "4.5", "risk": "19"}


def marked(site, tab):
    return [box.get_attribute("name") for box in site.page.locator(f"#{tab} .leftover").all()]


def type_shove(site, fields=SHOVE):
    for field in fields:
        site.field(f"shove_{field}").fill(SHOVE[field])


def shove_ev(site):
    site.settle("#shove .figures")
    return site.texts("#shove .headline")[0]


@pytest.mark.parametrize("example", [None, "Over a raise"])
def test_a_shove_that_is_typed_in_has_nothing_of_the_example(site, page, example):
    site.visit(address(tab="shove"))
    if example:
        page.get_by_role("button", name=example).click()
    type_shove(site)
    assert shove_ev(site) == "+1.89"
    assert site.texts("#shove .leftovers") == [""]


def test_what_is_left_of_an_example_is_named_until_it_is_cleared_or_typed(site, page):
    site.visit(address(tab="shove"))
    page.get_by_role("button", name="Over a raise").click()
    assert marked(site, "shove") == []
    type_shove(site, ["hand", "calls"])
    page.wait_for_url("**shove_calls=88**")
    page.reload()
    assert shove_ev(site) == "+1.77"
    assert site.texts("#shove .leftovers p") == ["Still from the example: A call adds 17.5. "]
    page.locator("#shove .leftovers button").click()
    assert shove_ev(site) == "+1.89"
    page.click("#undo")
    assert marked(site, "shove") == ["shove_call"]
    site.field("shove_call").fill("17.5")
    assert marked(site, "shove") == []


@pytest.mark.parametrize(
    ("tab", "example", "field", "text", "left"),
    [
        ("shove", "Bubble", "shove_hand", "AA", ["shove_call", "shove_stacks", "shove_prizes"]),
        ("shove", "Semi-bluff", "shove_hand", "AsAd", ["shove_board"]),
        ("pushfold", "Six seats", "pushfold_stacks", "8 8", ["pushfold_ante"]),
        ("draw", "Flop a set", "desired", "8", ["seen", "draw"]),
        ("icm", "Satellite", "icm_stacks", "5 4 3 2 1", []),
    ],
)
def test_every_tool_marks_its_optional_values(site, page, tab, example, field, text, left):
    site.visit(address(tab=tab))
    page.get_by_role("button", name=example).click()
    site.field(field).fill(text)
    site.settle(f"#{tab} .figures")
    assert marked(site, tab) == left
    assert page.locator(f"#{tab} .leftovers b:visible").count() == len(left)


def test_the_calculator_marks_its_examples_board_and_price_and_no_others(site):
    site.visit()
    site.field("players.0").fill("AsAd")
    assert marked(site, "spot") == ["board", "pot", "call"]
    site.open("AsAd", "QQ", board="Kh9h6c", pot=100, call=50)
    site.field("players.1").fill("JJ")
    assert marked(site, "spot") == []
