"""Every Calculator link of a served report, against the figures that stand beside it."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

from collections import Counter
from urllib.parse import parse_qs, urlsplit

import pytest

import equity
from equity.review.report import Spots
from tests.histories.test_pokerstars import ALL_IN
from tests.review.reports import load, night, number, nuts_folded, records
from tests.review.scripted import in_tournament, script
from tests.review.support import read_ranges, review_text
from tests.shared import ABSENT, SHARED
from tests.web import ROOT
from tests.web.browser import chromium, page  # noqa: F401
from tests.web.pages import address, site  # noqa: F401

ALL_INS = SHARED / "cases" / "all-ins.txt"
SIT_AND_GO = ROOT / "examples" / "sit-and-go.txt"
ROUNDING = 0.00051  # a share is shown to a tenth of a point

# Opens each hand, for each figure's line and the price that it goes by.
FIGURES = """async () => {
    const [found, next] = [[], document.querySelector("#hands .pager button:last-child")];
    for (;; next.click()) {
        for (const button of document.querySelectorAll("#hands td.id button")) {
            button.click();
            while (!document.querySelector("dialog").open) await new Promise(setTimeout);
            const tags = document.querySelectorAll(".verdict :is(.read, .range, .hindsight)");
            for (const tag of tags) {
                const [line, deed] = [tag.closest("p"), tag.closest(".verdict").firstChild];
                const parts = [...line.children].map(one => `|${one.textContent}`);
                const text = deed.textContent + parts;
                const inPrizes = deed.parentNode.textContent.match(/it needs ([\\d.]+%)Call/);
                found.push({
                    "In prizes": tag.textContent === "read" ? inPrizes?.[1] : null,
                    source: tag.textContent,
                    Equity: tag.parentNode.textContent.split(" ")[1],
                    Pot: [...text.matchAll(/(?:into|pot) ([\\d.,]+), which/g)].at(-1)[1],
                    Needed: [...text.matchAll(/which needs ([\\d.]+%)/g)].at(-1)[1],
                    "To call": text.match(/with (\\S+) to call/)[1],
                    "Call's EV": text.match(/EV ([−+\\d.,]+)/)[1],
                    error: (text.match(/standard error ([\\d.]+)/)?.[1] ?? 0) / 100,
                    "Try it": line.lastChild.textContent,
                    href: line.querySelector("a")?.href,
                });
            }
            document.querySelector("dialog").close();
        }
        if (next.disabled) return found;
    }
}"""


def spot_at(fragment):
    keys = parse_qs(fragment, keep_blank_values=True)
    spot = {key: keys[key][0] for key in ("game", "board", "pot", "call")}
    field = {key: keys[key][0].split() for key in ("stacks", "prizes") if key in keys}
    return {"players": keys["p"]} | spot | field


def follow(api, href):
    reply = api.get(urlsplit(href).path)
    assert reply.status == 307
    spot = spot_at(urlsplit(reply.headers["Location"]).fragment)
    return api.post("/api/calculate", spot | {"seed": 1, "target_error": 0.002}).json()


def assert_agrees(row, result, error):
    hero = result["players"][0]
    assert ("≈" in row["Equity"]) == bool(error)
    slack = 4 * (error + hero["std_error"])
    assert hero["equity"] == pytest.approx(number(row["Equity"]), abs=ROUNDING + slack)
    in_chips, needed = result["break_even"], result.get("icm_needed", result["break_even"])
    if "source" not in row:  # a table gives only the price that the verdict goes by
        assert needed == pytest.approx(number(row["Needed"]), abs=ROUNDING)
    else:
        assert in_chips == pytest.approx(number(row["Needed"]), abs=ROUNDING)
    if row.get("In prizes"):
        assert needed == pytest.approx(number(row["In prizes"]), abs=ROUNDING)
    if number(row.get("Call's EV", "")) is not None:
        pot, call, ev = (number(row[title]) for title in ("Pot", "To call", "Call's EV"))
        assert (float(result["pot"]), float(result["call"])) == (pot, call)
        assert float(result["call_ev"]) == pytest.approx(ev, abs=0.011 + slack * (pot + call))
        if abs(ev) > 0.011 + 2 * slack * (pot + call):
            assert result.get("chip_verdict", result["verdict"]) == ("call" if ev > 0 else "fold")


def check_links(api, page, text, fields):
    """Returns how many figures there are by source, and by game and opponents or else excuse."""
    report = api.review([("hands.txt", text.encode())], fields).json()["report"]
    load(page, api.address + report)
    assert "--" not in page.inner_text("main")
    seen, answers = Counter(), {}
    for figure in page.evaluate(FIGURES):
        if figure["href"]:
            result = follow(api, figure["href"])
            answers[figure["href"]] = result, figure["error"]
            assert_agrees(figure, result, figure["error"])
            seen[figure["source"], result["game"], len(result["players"]) - 1] += 1
            seen["in prizes"] += bool(figure["In prizes"])
        else:
            seen[figure["source"], figure["Try it"]] += 1
    mistakes = [row | {"Equity": row["Read"]} for row in records(page, "#mistakes")]
    for row in records(page, "#decisions") + mistakes:
        if row["href"]:
            if row["Equity"] == "–":
                row["Equity"] = row["Hindsight"]
            assert_agrees(row, *answers[row["href"]])
        else:
            assert row["Try it"].startswith("No link: ")
    return seen


def test_every_link_gives_its_rows_figure(api, page):
    text = night(6) + nuts_folded(1) + nuts_folded(2, 4) + nuts_folded(3, 6) + ALL_IN
    narrowing = "40% then flop top pair+ then river two pair+"
    seen = check_links(api, page, text, [("range.holdem", narrowing), ("range.omaha", narrowing)])
    for source in ("read", "range", "hindsight"):
        assert seen[source, "holdem", 1] and seen[source, "holdem", 2]
    assert (seen["range", "omaha", 2], seen["hindsight", "omaha", 2]) == (2, 3)
    assert seen["hindsight", "omaha6", 2] == 3


@pytest.mark.skipif(not ALL_INS.exists(), reason=ABSENT.kwargs["reason"])
def test_side_pots_have_no_link_and_say_so(api, page):
    seen = check_links(api, page, ALL_INS.read_text(), [("range", "25%")])
    reads = [one.read for hand in equity.review_hands(ALL_INS).hands for one in hand.plays]
    assert seen["read", "No link: side pots"] == sum(len(one.pots) > 1 for one in reads if one) > 0
    assert seen["range", "No link: side pots"] and seen["hindsight", "No link: side pots"]
    assert seen["hindsight", "holdem", 2]


def test_every_link_of_a_tournament_gives_its_price_in_prizes(api, page):
    seen = check_links(api, page, SIT_AND_GO.read_text(), [])
    assert seen["in prizes"] > 3 and seen["read", "No link: fold equity"]


@pytest.mark.parametrize(
    ("play", "stacks", "prizes", "outcome"),
    [
        ("SB a, BB f", {"SB": 40, "BB": 12}, "65 35", ("holdem", 1)),
        ("SB a, BB f", {"SB": 9.25, "BB": 40}, "50 30 20 10", ("holdem", 1)),
        ("BTN a, SB f, BB f", {"BTN": 20, "BB": 12}, "1 1", ("holdem", 1)),
        ("SB a, BB f", {"SB": 40, "BB": 12}, "100", ("holdem", 1)),
        ("BTN a, SB c, BB f", 10, "100", ("holdem", 2)),
        ("BTN a, SB c, BB f", 10, "65 35", ("No link: multiway in prizes",)),
        ("SB r11.5, BB f", {"SB": 40, "BB": 12}, "65 35", ("No link: chips behind",)),
    ],
)
def test_a_price_in_prizes_is_linked_if_the_calculator_has_it(
    api, page, play, stacks, prizes, outcome
):
    shown = {"BTN": "QsQd", "SB": "JsJd"} if "SB c" in play else {}
    board = "Kc7h2s6dTd" if shown else ""
    text = in_tournament(script(play, "BB", "Ah5h", board, seats=3, stacks=stacks, shown=shown))
    assert check_links(api, page, text, [("payout", prizes)])["read", *outcome] == 1


def test_a_click_opens_a_tournaments_stacks_and_prizes(site, page):
    site.visit(address(tab="review"))
    site.field("files").set_input_files(SIT_AND_GO)
    row = page.frame_locator("iframe").locator("#decisions tbody", has_text="501008").first
    needed = row.locator("[data-title=Needed]").inner_text()
    row.get_by_role("link").click()
    page.wait_for_selector("#verdict table")
    assert site.rows("#verdict")[0] == ["Needs", "41.2%", needed] and needed == "46.8%"
    assert "With no ties, a call would need 46.9%" in page.inner_text("#verdict")
    assert "A call needs 46.8% in prizes." in page.inner_text("#summary")


def test_a_click_opens_the_read_in_the_calculator(site, page):
    site.visit(address(tab="review"))
    site.field("files").set_input_files({"name": "a", "mimeType": "", "buffer": ALL_IN.encode()})
    row = page.frame_locator("iframe").locator("#decisions tbody").first  # the biggest pot
    shown = number(row.locator(".share").inner_text())
    row.get_by_role("link").click()
    page.wait_for_selector("#seats")
    (hand,) = review_text(ALL_IN).hands
    read = read_ranges(hand, 1)["Bob"]
    result = site.check("AsKs", str(read), board="")
    assert result.players[0].equity == pytest.approx(shown, abs=ROUNDING)
    assert [site.field(name).input_value() for name in ("pot", "call")] == ["68", "54"]


def test_a_figure_that_is_not_there_is_not_found(api):
    report = api.review([("hands.txt", nuts_folded(1).encode())]).json()["report"]
    for spot in ("1/0/read", "0/3/read", "0/0/range", "0/-1/read", "0/0/other"):
        assert api.get(f"{report}/spots/{spot}").status == 404
    assert api.get(f"{report}/spots/0/0/read").status == 307


def test_a_link_keeps_the_starting_and_saved_ranges_of_its_review(ranges_folder, run):
    assert run("ranges save mine TT+,AQ+")[0] == 0
    review = review_text(night(101) + nuts_folded(1), range="@mine", starts={"Bob": "@mine"})
    spots = Spots(review)
    for file in ranges_folder.iterdir():
        file.unlink()
    by_range, by_read = (spot_at(spots.address(101, 2, one)) for one in ("range", "read"))
    assert equity.Range.parse(by_range["players"][1]) == equity.Range.parse("TT+,AQ+")
    assert by_read["players"][1:] == list(map(str, read_ranges(review.hands[-1], -1).values()))
