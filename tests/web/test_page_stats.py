"""Statistics on the page and in the report, and the Review tab's memory."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import pytest

import equity
from tests.database.support import NIGHT, SIT_AND_GO
from tests.review.reports import ids, lines, number, nuts_folded, show  # noqa: F401
from tests.review.test_printed_prizes import walk
from tests.web.browser import chromium, page  # noqa: F401
from tests.web.pages import address, site  # noqa: F401

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def db():
    (database := equity.Database()).import_hands(NIGHT)
    return database


def figure(page, title, column=0):
    return (
        page.locator(".halves tr", has=page.get_by_text(title, exact=True))
        .locator("td")
        .nth(column)
    )


def test_the_report_shows_what_the_page_does_in_every_grouping(site, page, show, db):
    db.import_hands(SIT_AND_GO)
    groupings = "", "position", "stakes", "game", "hand", "session", "day", "month"
    cells, served = (
        "it => [...it.querySelectorAll('td,.tile,.cell,li')].map(it => it.textContent).sort()",
        [],
    )
    for by in groupings:
        site.visit(address(tab="stats", stats_by=by))
        page.locator(
            ".stats h3", has_text=f"By {by.replace('hand', 'starting')}" if by else "Statistics"
        ).wait_for()
        served.append(page.eval_on_selector(".stats", cells))
    show(db.review())
    for by, wanted in zip(groupings, served, strict=True):
        page.get_by_label("Group by").select_option(by)
        assert page.eval_on_selector(".stats", cells) == wanted, by


def test_the_page_says_what_its_figures_leave_out(site, tmp_path):
    (cut := tmp_path / "cut.txt").write_bytes(NIGHT.read_bytes()[:-700])
    equity.Database().import_hands(cut)
    site.visit(address(tab="stats"))
    site.page.wait_for_selector(".stats")
    assert site.page.get_by_text("Skipped 1, which the review lists.").is_visible()


def test_a_skip_does_not_hide_the_advice_on_how_to_begin(site, tmp_path):
    (cut := tmp_path / "cut.txt").write_bytes(NIGHT.read_bytes()[:400])
    equity.Database().import_hands(cut)
    site.visit(address(tab="stats"))
    assert "no hands of yours yet" in site.page.get_by_text("Skipped 1,").inner_text()


def test_the_reports_figures_follow_its_filters_and_list_their_hands(page, show, db):
    show(db.review())
    total, graph = db.stats().rows[0].money, lines(page)
    assert graph["At showdown"][-1] == pytest.approx(float(total.showdown_net))
    assert graph["Without showdown"][-1] == pytest.approx(float(total.net - total.showdown_net))
    page.select_option("#filters [name=position]", "BTN")
    listed = db.hands("pfr", position="BTN")
    assert figure(page, "PFR").inner_text() == f"{listed['counted']}/{listed['total']}"
    figure(page, "PFR").get_by_role("button").click()
    assert sorted(ids(page, "#hands")) == sorted(
        one["id"] for one in listed["hands"] if one["counts"]
    )
    page.get_by_text("Show every chance").click()
    assert f"of {listed['total']}" in page.inner_text("#hands .pager")


def test_a_click_on_any_figure_lists_its_hands(site, page, db):
    site.visit(address(tab="stats", stats_by="position"))
    page.get_by_role("button", name="BB", exact=True).click()
    assert site.texts(".beside") == ["Experts", "Opponents"] * 6
    buttons = page.locator(".halves .pick, .sheet tr:first-child .pick:has(.few)")
    for button in buttons.all()[:8]:
        chances = int(button.locator(".chances, .few").inner_text().rpartition("/")[2])
        button.click()
        page.locator("#listing-status", has_text=f"of {chances} hand").wait_for()
        page.keyboard.press("Escape")
    page.locator(".tile .pick").first.click()
    page.locator("#listing-status", has_text="1–50 of 150").wait_for()
    page.get_by_role("button", name="Next").click()
    page.locator("#listing-status", has_text="51–100").wait_for()
    page.get_by_role("button", name="Previous").click()
    page.locator("#listing-status", has_text="1–50").wait_for()
    largest = max(db.review().hands, key=lambda hand: abs(hand.hero_net))
    assert number(site.rows("#listed")[0][-1]) == pytest.approx(float(largest.hero_net), abs=0.051)
    page.locator("#listed button").first.click()
    with page.expect_popup() as opened:
        page.get_by_text("Review this hand").click()
    opened.value.locator("dialog[open]", has_text=f"Hand {largest.id}").wait_for()


def test_an_opponents_page_keeps_names_and_notes_as_text(site, page, tmp_path):
    (path := tmp_path / "a.txt").write_text(nuts_folded(1).replace("Bob", MARKUP))
    (db := equity.Database()).import_hands(path)
    site.visit(address(tab="stats", stats_by="player"))
    page.get_by_role("button", name=MARKUP).click()
    page.locator("#stats-answer h2", has_text=MARKUP).wait_for()
    assert page.inner_text(".line").split() == ["Cold", "call", "QQ"]
    page.locator("#stats [name=tags]").fill(f"fish, {MARKUP}")
    page.locator("#stats [name=note]").fill(MARKUP)
    page.locator("#stats").get_by_role("button", name="Save").click()
    page.get_by_text("Saved.").wait_for()
    assert db.notes(player=MARKUP) == ((MARKUP, "fish"), MARKUP)
    db.note(MARKUP, hand="1"), db.tag(MARKUP, hand="1")
    page.reload()
    assert page.locator("#stats [name=note]").input_value() == MARKUP
    page.goto(f"{site.server}/hands/1")
    assert page.locator("dialog[open]").inner_text().count(MARKUP) > 2
    assert page.locator("dialog img").count() == 0


def test_games_and_sites_go_by_their_titles(site, page, db):
    site.visit(address(tab="stats", stats_by="game"))
    page.locator(".stats th", has_text="Hold'em").first.wait_for()
    site.visit(address(tab="stats", stats_by="player"))
    page.get_by_role("button", name="Villain1 (").click()
    page.locator("#stats-answer h2").wait_for()
    assert page.inner_text("#stats-answer h2") == "Villain1 (PokerStars)"


def test_one_hands_report_names_the_pages_field_for_prizes(site, page, tmp_path):
    (path := tmp_path / "a.txt").write_text(walk(1), "utf-8")
    equity.Database().import_hands(path)
    page.goto(f"{site.server}/hands/1")
    assert "Give the payout under Tournament prizes." in page.content()


def test_a_bad_filter_is_flagged_at_its_field(site, page, db):
    site.visit(address(tab="stats", stats_stakes="high"))
    assert "'high'" in site.error("stats_stakes")


def test_the_review_tab_shows_the_database_and_each_drop_adds_to_it(site, page, db):
    db.import_hands(hero="Hero")
    site.visit(address(tab="review", report="from-before-a-restart"))
    report = page.frame_locator("iframe").locator("header")
    report.filter(has_text="150 hands").wait_for()
    assert str(db.path) in page.inner_text("#stored") and site.field("hero").input_value() == "Hero"
    site.field("files").set_input_files(SIT_AND_GO)
    page.locator("#review-note", has_text="Added").wait_for()
    report.filter(has_text=f"{db.info()['hands']} hands").wait_for()
    db.remove(stakes="NL100")
    site.tab("ICM"), site.tab("Review")
    report.filter(has_text=f"{db.info()['hands']} hands").wait_for()
