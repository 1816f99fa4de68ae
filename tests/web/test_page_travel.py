"""A spot goes from tab to tab, and no link, reload or step back loses the user's work."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import pytest

import equity
from tests.review.test_analysis import SIDE_POT
from tests.web import ROOT
from tests.web.browser import chromium, page  # noqa: F401
from tests.web.pages import FLOP, address, site  # noqa: F401

RIVER = "Qs8d3c7h2d"
WORK = {
    "Solver": ("solver_bets", "40%"),
    "Draw odds": ("desired", "4"),
    "ICM": ("icm_stacks", "7 2 1"),
    "Shove": ("shove_risk", "13"),
    "Push or fold": ("pushfold_stacks", "6 7"),
    "Stats": ("stats_position", "BTN"),
}


def follow(page, fragment):
    """As a report's link does."""
    page.evaluate("fragment => location.assign(fragment)", fragment)


def values(site):
    return {field: site.field(field).input_value() for field, _ in WORK.values()}


def test_the_tabs_are_grouped_by_job(site, page):
    site.visit()
    for job, tabs in {
        "Study a spot": ["Calculator", "Study", "Solver", "Draw odds"],
        "Tournaments": ["ICM", "Shove", "Push or fold"],
        "Your hands": ["Review", "Stats"],
    }.items():
        group = page.get_by_role("navigation").get_by_role("group", name=job)
        assert group.get_by_role("button").all_text_contents() == tabs


def test_a_link_changes_only_the_tab_that_it_is_for(site, page):
    site.open("AA", "KK", board=FLOP)
    for tab, (field, text) in WORK.items():
        site.tab(tab)
        site.field(field).fill(text)
    follow(page, address("AhKh", "QQ+", board=FLOP))
    for _ in "before a reload", "and after it":
        site.check("AhKh", "QQ+")
        assert values(site) == dict(WORK.values())
        page.reload()

    site.settle()
    follow(page, address(tab="solver", solver_oop="TT", solver_ip="99"))
    page.wait_for_selector("#solver")
    assert values(site) == dict(WORK.values()) | {"solver_bets": ""}
    site.tab("Calculator")
    site.check("AhKh", "QQ+")


def test_a_step_back_still_takes_back_the_work_of_any_tab(site, page):
    site.open("AA", "KK", board=FLOP)
    site.tab("ICM")
    site.field("icm_stacks").fill("7 2 1")
    page.wait_for_url("**icm_stacks=7**")
    page.go_back()
    page.go_back()
    site.check("AA", "KK")
    assert site.field("icm_stacks").input_value() == "5000 3000 2000"


def test_a_spot_goes_to_the_solver_and_a_node_comes_back(site, page):
    site.visit(address("10%", "15%", board=RIVER, pot=15, tab="study", solver_oop="AA"))
    page.click("#to-solver")
    site.field("solver_stack").fill("90")
    site.field("solver_bets").fill("47.5%")
    page.click("#solve")
    page.click(".action:has-text('Bet')")
    page.locator("#solver-situation", has_text="IP acts. The pot is 22").wait_for()
    page.get_by_role("button", name="Open in the calculator").click()

    node = equity.solve("10%", "15%", RIVER, 15, 90, bets=["47.5%"]).at("bet")
    ip, oop = site.keys()["p"]
    for text, solved in zip((oop, ip), node.ranges, strict=True):
        assert equity.Range.parse(text).weights() == pytest.approx(solved.weights(), rel=0.005)
    result = site.check(ip, oop, board=RIVER, pot=22.125, call=7.125)
    assert site.texts("#verdict .ev") == [f"EV of a call {result.call_ev:+.2f}".replace("-", "−")]
    site.tab("Solver")
    page.get_by_role("button", name="Study these ranges").click()
    site.settle("#findings")
    assert site.keys()["p"] == [ip, oop] and site.keys()["solver_line"] == [node.line]

    def form():
        return [site.field(f"solver_{name}").input_value() for name in ("oop", "pot", "stack")]

    page.click("#to-solver")
    assert form() == ["10%", "15", "90"] and site.keys()["solver_line"] == [node.line]
    site.tab("Calculator")
    site.field("players.0").fill("QQ+")
    site.field("pot").fill("30.1234")
    page.click("#to-solver")
    assert form() == [oop, "22.9984", ""]
    page.click("#swap")
    assert form()[0] == "QQ+"
    site.open("AsKsQdJd", "random", game="omaha")
    assert page.is_disabled("#to-solver")


def test_a_review_outlasts_a_reload_in_another_tab(site, page):
    site.visit(address(tab="review"))
    site.field("range").fill("TT+")
    page.get_by_text("Starting ranges for").click()
    for who, text in ("btn", "40%"), ("co", "30%"):
        site.field("who").last.fill(who)
        site.field("starts").last.fill(text)
        page.get_by_text("Add another starting range").click()
    site.field("files").set_input_files(ROOT / "examples" / "night.txt")
    report = page.get_attribute("iframe", "src")
    site.tab("ICM")
    assert "report" not in page.url
    page.reload()
    site.tab("Review")
    assert page.get_attribute("iframe", "src") == report
    fields = page.locator("#review :is([name=range], [name=who], [name=starts])")
    typed = fields.evaluate_all("inputs => inputs.map(input => input.value)")
    assert typed == ["TT+", "btn", "40%", "co", "30%", "", ""]


def test_no_step_back_shows_an_older_report(site, page):
    site.visit(address(tab="review"))
    site.field("files").set_input_files(ROOT / "examples" / "night.txt")
    older = page.get_attribute("iframe", "src")
    site.tab("ICM")
    site.tab("Review")
    site.field("files").set_input_files(
        {"name": "later.txt", "mimeType": "text/plain", "buffer": SIDE_POT.encode()}
    )
    newer = page.get_attribute(f"iframe:not([src='{older}'])", "src")
    page.go_back()
    page.wait_for_selector("#icm")
    page.go_back()
    assert "later.txt" in page.wait_for_selector("#review-note").text_content()
    for _ in "before a reload", "and after it":
        assert page.get_attribute("iframe", "src") == newer
        page.reload()
