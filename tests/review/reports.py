"""What the tests of the report share: a way to open one, and hands that no tuning can excuse."""

import re
from pathlib import Path

import pytest

from equity.review.report import render_report

NIGHT = Path(__file__).parents[2] / "examples" / "night.txt"

_GAMES = {2: "Hold'em No Limit", 4: "Omaha Pot Limit", 6: "6 Card Omaha Pot Limit"}
_HELD = {
    "Hero": ["As", "Ks", "4d", "4c", "8h", "8d"],
    "Bob": ["Qh", "Qd", "5d", "5c", "6h", "6d"],
    "Cat": ["Jh", "Jd", "3h", "3c", "7h", "7c"],
}


def nuts_folded(id, size=2):
    """Three see the river, where the hero folds a royal flush. `size` is the cards in a hand."""
    own, bobs, cats = (" ".join(cards[:size]) for cards in _HELD.values())
    return f"""\
PokerStars Hand #{id}:  {_GAMES[size]} ($1/$2 USD) - 2026/03/02 14:05:06 ET
Table 'Heron' 6-max Seat #1 is the button
Seat 1: Hero ($200 in chips)
Seat 2: Bob ($160 in chips)
Seat 3: Cat ($180 in chips)
Bob: posts small blind $1
Cat: posts big blind $2
*** HOLE CARDS ***
Dealt to Hero [{own}]
Hero: raises $4 to $6
Bob: calls $5
Cat: calls $4
*** FLOP *** [Qs Js 2h]
Bob: bets $10
Cat: calls $10
Hero: calls $10
*** TURN *** [Qs Js 2h] [7d]
Bob: checks
Cat: checks
Hero: checks
*** RIVER *** [Qs Js 2h 7d] [Ts]
Bob: bets $40
Cat: calls $40
Hero: folds
*** SHOW DOWN ***
Bob: shows [{bobs}]
Cat: shows [{cats}]
Bob collected $128 from pot
*** SUMMARY ***
Total pot $128 | Rake $0
Board [Qs Js 2h 7d Ts]


"""


def night(count):
    """The first hands of the example."""
    return "".join(f"{hand}\n\n\n" for hand in NIGHT.read_text().split("\n\n\n")[:count])


def load(page, url):
    page.goto(url)
    page.wait_for_selector("main[aria-busy=false]")
    return page


@pytest.fixture
def show(page, tmp_path):
    def show(review, spots_url=None):
        path = tmp_path / "report.html"
        path.write_bytes("".join(render_report(review, spots_url)).encode())
        return load(page, path.as_uri())

    return show


def rows(page, table):
    script = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    found = page.eval_on_selector_all(f"{table} tbody tr", script)
    return [[cell.replace("\ufe0e", "") for cell in row] for row in found]


def records(page, section):
    """The rows of every page of a table, each by its columns' titles."""
    script = """section => {
        const [found, [previous, next]] = [[], section.querySelectorAll(".pager button")];
        while (!previous.disabled) previous.click();
        for (;; next.click()) {
            for (const body of section.querySelectorAll("tbody")) {
                const cells = [...body.querySelectorAll("td")];
                const texts = cells.map(cell => [cell.dataset.title ?? "remark", cell.textContent]);
                const links = Object.fromEntries(
                    [...body.querySelectorAll("a")].map(link => [link.textContent, link.href]));
                found.push({ ...Object.fromEntries(texts), links });
            }
            if (next.disabled) return found;
        }
    }"""
    return page.eval_on_selector(section, script)


def numbers(text):
    return [number(one) for one in re.findall(r"−?[\d,]*\.?\d+%?", text)]


def ids(page, table):
    return [row[0] for row in rows(page, table)]


def lines(page):
    return page.evaluate("Object.fromEntries(graph.data.map(line => [line.name, [...line.y]]))")


def open_hand(page, id):
    page.locator("#hands").get_by_role("button", name=id, exact=True).click()
    page.wait_for_selector("dialog[open]")


def assert_in_view(report, bottom):
    """The open hand lies above `bottom`, and so does Close at either end of it."""
    dialog = report.locator("dialog")
    for end in 0, 10**6:
        dialog.locator("#hand").evaluate("(hand, end) => hand.scrollTo(0, end)", end)
        for part in dialog, dialog.get_by_role("button", name="Close"):
            box = part.bounding_box()
            assert 0 <= box["y"] < box["y"] + box["height"] <= bottom


def number(text):
    """The figure in a cell, such as `≈16.1%`, `1,200.50` or `8.9 bb`. None for a dash."""
    digits = "".join(one for one in text.replace("−", "-") if one in "-.0123456789")
    return float(digits) / (100 if "%" in text else 1) if digits else None
