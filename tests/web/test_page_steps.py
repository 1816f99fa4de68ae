"""The study narrows a range in steps, each of one class or several."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import equity
from tests.web.browser import chromium, page  # noqa: F401
from tests.web.pages import address, phone, site  # noqa: F401

STEPS = "#study > .panel .steps"


def combos(site):
    site.settle("#findings")
    rows = site.texts("#holdings table:first-of-type tbody tr:not(:has(.part)) td:first-of-type")
    return sum(int(row.replace(",", "")) for row in rows)


def test_classes_that_are_chosen_together_are_one_step(site, page):
    site.open("40%", "random", board="Kc9h6h", tab="study")
    site.keep("top pair+", "gutshot", "flush draw", "gutshot")
    assert site.keys()["p"][0] == "40% then flop top pair+, flush draw"
    assert combos(site) == 152
    assert page.locator("[value=keep]").is_disabled()
    site.keep("flush draw")
    assert site.texts(f"{STEPS} span") == [
        "then flop top pair+, flush draw",
        "then flop flush draw",
    ]
    site.settle("#findings")
    page.locator("#holdings .steps button").first.click()
    assert site.keys()["p"][0] == "40% then flop flush draw"
    assert combos(site) == 27


def test_a_typed_step_is_listed_and_can_be_removed_when_it_is_refused(site, page):
    start = "{AA | 40% then flop pair+} ! KK"
    text = f"{start} THEN flop top pair+ ! set then river two pair+"
    site.visit(address(text, "random", board="Kc9h6h", tab="study"))
    page.locator("#study-note", has_text="needs the river").wait_for()
    assert site.texts(f"{STEPS} span") == ["THEN flop top pair+ ! set", "then river two pair+"]
    for left in f"{start} THEN flop top pair+ ! set", start:
        page.locator(f"{STEPS} button").last.click()
        page.wait_for_selector("#holdings")
        assert site.keys()["p"][0] == left


def test_omaha_keeps_either_class_too(site):
    site.open("KK,AhQh**", "random", board="Kc9h6h", game="omaha", tab="study")
    site.keep("set", "flush draw")
    assert site.keys()["p"][0] == "KK,AhQh** then flop set, flush draw"
    sets, draws = (
        equity.Range.parse(f"KK,AhQh** then {one}", game="omaha", board="Kc9h6h")
        for one in ("set", "flush draw")
    )
    assert combos(site) == len(sets | draws) > max(len(sets), len(draws))


def test_keep_stays_in_sight_on_a_phone(phone):
    phone.open("40%", "random", board="Kc9h6h", tab="study")
    phone.page.tap("#holdings [value='combo draw']")
    keep = phone.page.locator(".keep").bounding_box()
    table = phone.page.locator("#holdings table").first.bounding_box()
    assert table["y"] < 0 <= round(keep["y"])
    assert table["width"] == keep["width"]
