"""The Review tab's form, in a browser."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import os

import pytest

from tests.review.summaries import STARS
from tests.review.test_analysis import SIDE_POT
from tests.review.test_game_ranges import ACES, OMAHA
from tests.review.test_prize_money import three_ways
from tests.web.browser import chromium, page  # noqa: F401
from tests.web.pages import address, site  # noqa: F401

NAMES = "Smith, J r", "Zoë"
# Asked to send a file that is gone, Chromium also rejects a promise that no script can reach.
HUSH = """() => addEventListener("unhandledrejection",
    (event) => event.reason.message === "network error" && event.preventDefault())"""


@pytest.fixture
def night(tmp_path, site):
    path = tmp_path / "night.txt"
    path.write_text(SIDE_POT.replace("Deep", NAMES[0]) + OMAHA.replace("Deep", NAMES[1]), "utf-8")
    site.visit(address(tab="review"))
    return path


def test_names_and_ranges_reach_the_review(site, page, night):
    site.field("hero").fill(NAMES[0].upper())
    page.get_by_text("Add another name").click()
    page.keyboard.type(NAMES[1].lower())
    page.get_by_text("Add another name").click()  # and left empty
    site.field("range").fill("AA,KK")
    page.get_by_text("A range for each game").click()
    page.get_by_label("Omaha", exact=True).fill(ACES)
    page.get_by_text("Starting ranges for").click()
    for who, text in ("Short", "77,22"), ("co", "30%"):
        site.field("who").last.fill(who)
        site.field("starts").last.fill(text)
        page.get_by_text("Add another starting range").click()
    with page.expect_response("**/api/review") as answer:
        site.field("files").set_input_files(night)
    found = answer.value.json()
    assert (found["warnings"], found["totals"][0]["net"]) == ([], "-204")
    assert found["ranges"] == {"holdem": "AA,KK", "omaha": ACES}
    assert list(found["starts"].values()) == ["77,22", "30%"]
    assert "--" not in page.inner_text("#review")


def test_prizes_reach_the_review_and_summaries_need_no_hands(site, page, night):
    night.write_text(three_ways())
    page.get_by_text("Tournament prizes").click()
    site.field("payout").fill("50,30,20")
    site.field("files").set_input_files(night)
    page.locator("#payout-error", has_text="'50,30,20'").wait_for()
    site.field("payout").fill("50 30 20")
    site.field("payout").press("Enter")
    page.frame_locator("iframe").locator("#prize-money", has_text="your prizes").wait_for()
    night.write_text(STARS)
    site.field("files").set_input_files(night)
    page.frame_locator("iframe").locator("#tournaments", has_text="2nd of 4").wait_for()


def test_a_fault_keeps_the_report_and_says_what_happened(site, page, night):
    def refusal(field):
        site.field("hero").press("Enter")
        page.locator("#review-note", has_text="still the earlier one").wait_for()
        assert frame.is_visible() and page.get_attribute("#report", "aria-busy") == "false"
        return site.error(field)

    site.field("files").set_input_files(night)
    frame = page.wait_for_selector("iframe")
    site.field("range").fill("QQ+x")
    assert "'QQ+x'" in refusal("range")
    site.field("range").fill("")
    assert site.texts("#range-error") == [""]
    page.get_by_text("A range for each game").click()
    site.field("range.omaha").fill("AsAd")
    page.get_by_text("A range for each game").click()
    assert "AsAd" in refusal("range.omaha")
    assert "Under “A range for each game”" in page.inner_text("#review-note")
    page.locator("summary", has_text="A range for each game").click()
    site.field("range.omaha").fill("")

    page.route("**/api/review", lambda route: route.fulfill(status=422, json={"detail": "No"}))
    site.field("files").set_input_files(night)  # a file that is refused waits to be sent again
    page.locator("#review-note", has_text="No").wait_for()
    page.unroute("**/api/review")
    night.write_text(SIDE_POT)
    os.utime(night, (1e9, 1e9))
    assert "night.txt has changed" in refusal("files")
    night.unlink()
    page.evaluate(HUSH)
    assert "night.txt has changed or moved" in refusal("files")
    assert "server" not in page.inner_text("#review")

    night.write_text(SIDE_POT)
    site.field("files").set_input_files(night)
    frame.wait_for_element_state("hidden")
    frame = page.wait_for_selector("iframe")
    page.route("**/api/review", lambda route: route.abort())
    site.field("hero").press("Enter")
    page.locator("#review-note", has_text="does not answer").wait_for()
    assert frame.is_visible()
    page.unroute("**/api/review")
    frame.wait_for_element_state("hidden")  # it was asked again
    assert "does not answer" not in page.inner_text("#review")
