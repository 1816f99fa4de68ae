"""A call in prizes, ICM, the shove, and push or fold."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import equity
from tests.web.browser import chromium, page  # noqa: F401
from tests.web.pages import Gate, site  # noqa: F401

# Players have bookmarked these. They must keep their meaning.
ICM = "#v=1&tab=icm&icm_stacks=10000+0+0&icm_prizes=50+30+20+10&icm_before=5000+2000+3000"
SHOVE = (
    "#v=1&tab=shove&shove_hand=AA,72o&shove_range=random&shove_calls=QQ%2B&shove_pot=300"
    "&shove_risk=1900&shove_call=1800&shove_stacks=1900+3300+900&shove_prizes=65+35&shove_bounty=5"
)
PUSHFOLD = (
    "#v=1&tab=pushfold&pushfold_stacks=3000+4500+1500&pushfold_blinds=150+300&pushfold_ante=10"
    "&pushfold_bb_ante=300&pushfold_prizes=65+35&shover=SB"
)


def values(site):
    site.settle("#icm .figures")
    return [row[2] for row in site.rows("#icm-values")]


def test_a_call_in_chips_is_a_fold_in_prizes(site, page):
    site.open("AhKh", "QsQd", pot=2700, call=2000)
    assert site.field("stacks").is_hidden()
    page.locator("#tournament summary").press("Enter")
    site.field("stacks").fill("2500 0 3800")
    assert "Give the prizes" in page.inner_text("#price-note")
    site.field("prizes").fill("65 35")
    page.wait_for_url("**&stacks=2500%200%203800&prizes=65%2035")
    page.reload()
    site.settle()
    assert site.field("stacks").is_visible()
    assert site.texts("#verdict .heading > *") == ["Fold", "Risk premium +6.5 points"]
    found = equity.calculate(
        ["AhKh", "QsQd"], pot=2700, call=2000, stacks=[2500, 0, 3800], prizes=[65, 35]
    )
    assert site.rows("#verdict") == [
        ["Needs", "42.6%", "49.0%"],
        ["EV of a call", f"+{found.call_ev:.2f}", f"−{-found.icm_call_ev:.2f}"],
        ["Verdict", "Call", "Fold"],
    ]
    assert "With no ties, a call would need 49.1%" in page.inner_text("#verdict")
    site.tab("Study")
    site.settle("#findings")
    assert site.texts("#study-hands .equity") == ["46.21%", "53.79%"]
    site.field("bounty").fill("5.000")
    assert "'5.000'" in site.error("bounty")
    assert site.equities() == ["46.21%", "53.79%"]
    assert site.texts("#verdict") == [""]


def test_icm_and_the_reading_of_lists(site, page):
    site.visit("#v=1&tab=icm")
    assert values(site) == ["38.39", "32.75", "28.86"]
    assert site.texts("#icm-method") == ["Exact: 100.00 among 3 players."]
    site.visit(ICM)
    assert values(site) == ["50.00", "20.00", "30.00"]
    assert "1 lower prize must have been paid already" in page.inner_text("#icm .note")
    site.field("icm_before").fill("")
    site.field("icm_stacks").fill("100\n" * 40)
    assert values(site) == ["2.75"] * 40
    assert "Std error" in site.texts("#icm thead th")
    assert site.texts("#icm-method") == ["Monte Carlo: 110.00 among 40 players."]

    # No figure stands beside input that it does not answer.
    for word in "5000,3000", "50,30,20", "5.000", "000", "5k", "-5", "<img/src=x>":
        site.field("icm_stacks").fill(f"5 {word}")
        site.settle("#icm .figures")
        assert f"'{word}'" in site.error("icm_stacks")
        assert page.locator("#icm .figures").is_hidden()
    site.field("icm_stacks").fill("0.125, 0.375")
    assert values(site) == ["35.00", "45.00"]
    gate = Gate(page, "/api/icm")
    site.field("icm_prizes").fill("30 50")
    assert page.get_attribute("#icm .figures", "aria-busy") == "true"
    gate.open()
    assert "place 2 pays 50" in site.error("icm_prizes")
    assert page.locator("#icm .figures").is_hidden()


def test_a_shove(site, page):
    site.visit(SHOVE)
    site.settle("#shove .figures")
    field = {"stacks": [1900, 3300, 900], "prizes": [65, 35]}
    found = equity.shove("AA,72o", "random", "QQ+", pot=300, risk=1900, call=1800, **field)
    figures = [f"+{found.icm_ev:.2f}", f"+{found.ev:.2f}", f"{found.fold_chance:.1%}"]
    assert site.texts("#shove .headline") == figures
    grids = found.icm_grid, found.grid
    titles = [cell.get_attribute("title") for cell in page.locator("#shove .heated").all()]
    assert titles == [
        f"{hand}: +{grid[hand]:.2f} in {unit}"
        for unit, grid in zip(("prizes", "chips"), grids, strict=True)
        for hand in ("AA", "72o")
    ]
    assert "The bounty is not counted" in page.inner_text("#shove .note")
    site.field("shove_range").fill("<img src=x>")
    assert "<img" in site.error("shove_range")
    assert page.locator("main img").count() == 0
    site.visit(SHOVE.replace("%2B", "+"))
    assert site.field("shove_calls").input_value() == "QQ+"


def test_push_or_fold(site, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    site.visit("#v=1&tab=pushfold")
    site.settle("#pushfold .figures")
    assert site.texts(".play :is(h2, .of-hands)") == ["SB shoves", "58.3%", "BB calls", "37.4%"]
    page.get_by_label("Copy the range that BB calls").press("Enter")
    page.get_by_text("Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == equity.pushfold([10, 10]).call[0][0]
    page.keyboard.press("Tab")
    assert site.texts(".play .detail")[1] == "AA: plays 100% of the time, for +7.92 in big blinds"

    site.visit(PUSHFOLD)
    site.settle("#pushfold .figures")
    solved = equity.pushfold([3000, 4500, 1500], [150, 300], ante=10, bb_ante=300, prizes=[65, 35])
    assert site.texts(".play code") == [solved.push[1], *solved.call[1]]
    assert solved.caveat in page.inner_text("#pushfold-caveat")
    page.locator("#shovers :checked").press("ArrowLeft")
    assert site.texts(".play h2") == ["BTN shoves", "SB calls", "BB calls"]
    assert site.texts(".play code") == [solved.push[0], *solved.call[0]]
    assert site.keys()["shover"] == ["BTN"]
    site.field("pushfold_blinds").fill("150/300")
    site.field("pushfold_stacks").fill("9000 9000")
    site.settle("#pushfold .figures")
    assert "over 25 big blinds" in page.inner_text("#pushfold .note")


def test_overcalls_bounties_and_a_raise(site, page):
    site.visit("#v=1&tab=pushfold&pushfold_stacks=15+1.2+15+15")
    site.settle("#pushfold .figures")
    page.locator("#callers :checked").press("ArrowRight")
    assert site.texts(".play h2") == ["CO shoves", "BTN calls", "SB overcalls", "BB overcalls"]
    behind = equity.pushfold([15, 1.2, 15, 15]).overcalls[:2]
    assert site.texts(".play code")[2:] == [one.range for one in behind]
    assert site.keys()["caller"] == ["BTN"] and "standard error" in page.inner_text("#pushfold")

    page.get_by_role("button", name="Over a raise").click()
    site.field("pushfold_bounties").fill("6")
    site.field("pushfold_progressive").select_option("yes")
    site.settle("#pushfold .figures")
    raised = {"opener": "CO", "open_to": 2.2, "open_range": "25%"}
    solved = equity.pushfold([30, 18, 22, 15], bounties=[6], progressive=True, **raised)
    assert page.inner_text("#shovers-title") == "Over CO's raise"
    assert site.texts(".play code") == [solved.push[0], *solved.call[0]]
    site.field("pushfold_opener").fill("BB")
    page.locator("#pushfold_opener-error").get_by_text("can open are CO, BTN, SB").wait_for()
