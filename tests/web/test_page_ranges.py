"""Saving, loading and narrowing a range on the page."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import equity
from tests.web.browser import chromium, page  # noqa: F401
from tests.web.pages import FLOP, site  # noqa: F401


def test_a_range_is_saved_and_loaded(site, page):
    def save(seat, name):
        site.seat(seat).get_by_placeholder("Name").fill(name)
        site.seat(seat).get_by_role("button", name="Save").click()

    site.open("QQ+,AKs:0.5", "random", board=FLOP)
    save(0, "<b>")
    site.seat(0).get_by_text("'<b>' cannot name a range").wait_for()
    save(0, "Tight")
    site.seat(0).get_by_text("Saved as @tight.").wait_for()
    site.seat(1).get_by_label("Load a saved range").select_option("tight")
    site.check("QQ+,AKs:0.5", "QQ+,AKs:0.5")

    site.field("players.1").fill("@tight ! QQ")
    site.field("players.0").fill("TT+")
    site.seat(0).get_by_placeholder("Name").fill("tight")
    button = site.seat(0).get_by_role("button", name="Save")
    button.dblclick(delay=100)
    site.seat(0).get_by_text("Save again to replace it.").wait_for()
    assert button.text_content() == "Replace"
    button.click()
    site.seat(1).get_by_text("24 combos").wait_for()
    site.check("TT+", "KK+,JJ-TT")


def test_a_kept_class_follows_the_board(site, page):
    def shows(text):
        page.locator("#study-range", has_text=str(equity.Range.parse(text, board=FLOP))).wait_for()
        assert site.keys()["p"] == [text, "QsQd"]

    site.open("15%", "QsQd", board=FLOP, tab="study")
    site.keep("top pair+")
    shows("15% then flop top pair+")
    site.keep("top pair top kicker")
    shows("15% then flop top pair+ then flop top pair top kicker")
    page.get_by_role("button", name="Remove the step").last.click()
    shows("15% then flop top pair+")

    site.tab("Calculator")
    site.field("board").fill("Ac7h2s")
    count = len(equity.Range.parse("15% then flop top pair+", board="Ac7h2s"))
    site.seat(0).get_by_text(f"{count} combos").wait_for()
    site.field("board").fill("")
    site.seat(0).get_by_text("is left out until the flop is dealt").wait_for()


def test_the_server_reads_no_range_from_a_file(api, tmp_path):
    (file := tmp_path / "range.txt").write_text("QQ+")
    for text in str(file), f"@{file}", "@../range.txt":
        assert api.post("/api/calculate", {"players": ["AA", text]}).status == 422
        assert api.post("/api/saved", {"name": "copy", "text": text}).status == 422


def test_keys_look_through_the_saved_ranges_and_only_enter_loads_one(site, page):
    site.open("AhKh", "QQ+", board=FLOP)
    menu = site.seat(0).get_by_label("Load a saved range")
    menu.locator("option", has_text="@").nth(1).wait_for(state="attached")
    for keys in ["ArrowDown"], ["End", "ArrowUp"], ["@"]:
        for key in keys:
            menu.press(key)
        site.seat(0).get_by_text(f"Press Enter to load @{menu.input_value()}.").wait_for()
        menu.press("Tab")
        assert (site.field("players.0").input_value(), menu.input_value()) == ("AhKh", "")
    menu.press("ArrowDown")
    name = menu.input_value()
    menu.press("Enter")
    site.check(f"@{name}", "QQ+")


def test_a_range_that_replaces_a_hand_opens_in_the_grid(site, page):
    def editor():
        return site.seat(0).locator(".switch :checked").input_value()

    site.open("AhKh", "QQ+", board=FLOP)
    for replace in (
        lambda: site.seat(0).get_by_label("Load a saved range").select_option(index=1),
        lambda: site.seat(0).get_by_label("top share").click(),
    ):
        assert editor() == "cards"
        replace()
        assert editor() == "grid"
        page.click("#undo")
        site.check("AhKh", "QQ+")


def test_a_drag_may_start_between_two_cells(site, page):
    site.open("22", "random", board=FLOP)
    box = site.cell(0, "AQs").bounding_box()
    page.mouse.move(box["x"] - 0.4, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(*site.centre(0, "ATs"))
    page.mouse.up()
    page.wait_for_url("**ATs**")
    painted = equity.Range.parse(site.field("players.0").input_value())
    assert painted in map(equity.Range.parse, ["22,AQs-ATs", "22,ATs+"])
