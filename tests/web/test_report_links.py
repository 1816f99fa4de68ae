"""Every link of a served report, against the figures that stand beside it."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import re
from collections import Counter
from dataclasses import replace
from urllib.parse import parse_qs, parse_qsl, urlsplit

import pytest

import equity
from equity.reads.grids import ranges_at
from equity.review.report import Spots
from equity.review.reviewed import by_time
from equity.solver import Question
from equity.solver.notation import lines
from tests.histories.test_pokerstars import ALL_IN
from tests.review import test_stud, test_two_boards
from tests.review.reports import assert_in_view, load, night, number, nuts_folded, records
from tests.review.scripted import in_tournament, script
from tests.review.support import changed, read_ranges, review_text
from tests.shared import ABSENT, SHARED
from tests.web import ROOT
from tests.web.browser import chromium, page  # noqa: F401
from tests.web.pages import address, phone, site  # noqa: F401

ALL_INS = SHARED / "cases" / "all-ins.txt"
SIT_AND_GO = ROOT / "examples" / "sit-and-go.txt"
EQUITY = "(Equity|Range|Hindsight) "
ROUNDING = 0.00051  # a share is shown to a tenth of a point

# Opens each hand, for each figure's line and the price that it goes by.
FIGURES = """async () => {
    const [found, next] = [[], document.querySelector("#hands .pager button:last-child")];
    for (;; next.click()) {
        for (const button of document.querySelectorAll("#hands td.id button")) {
            button.click();
            const dialog = document.querySelector("dialog");
            while (!dialog.open) await new Promise(setTimeout);
            for (const tag of dialog.querySelectorAll(".odds, .read, .range.tag, .hindsight")) {
                const [line, deed] = [tag.closest("p"), tag.closest(".verdict").firstChild];
                const parts = [...line.children].map(one => `|${one.textContent}`);
                const text = deed.textContent + parts;
                if (/over folding/.test(text)) continue;
                found.push({
                    source: tag.textContent.replace("odds", "read"),
                    equity: line.textContent.match(/≈?[\\d.]+%/)[0],
                    pot: [...text.matchAll(/(?:into|pot) ([\\d.,]+), which/g)].at(-1)[1],
                    needed: [...text.matchAll(/which needs ([\\d.]+%)/g)].at(-1)[1],
                    inPrizes: text.match(/prizes (?:a call needs )?([\\d.]+%)/)?.[1],
                    call: text.match(/with (\\S+) to call/)[1],
                    ev: text.match(/EV ([−+\\d.,]+) bb/)?.[1],
                    blind: dialog.textContent.match(/big blind ([\\d.,]+)/)[1],
                    error: (text.match(/Standard error ([\\d.]+)/)?.[1] ?? 0) / 100,
                    byChart: /experts|chart/i.test(tag.closest(".verdict").textContent),
                    excuse: line.lastChild.textContent,
                    href: line.querySelector("a")?.href,
                });
            }
            dialog.close();
        }
        if (next.disabled) return found;
    }
}"""


def spot_at(fragment):
    keys = parse_qs(fragment, keep_blank_values=True)
    spot = {key: keys[key][0] for key in ("game", "board")}
    spot |= {key: keys[key][0] or None for key in ("pot", "call")}
    field = {key: keys[key][0].split() for key in ("stacks", "prizes") if key in keys}
    return {"players": keys["p"]} | spot | field


def tree_at(fragment):
    return {key[7:]: text for key, text in parse_qsl(fragment) if key.startswith("solver_")}


def follow(api, href):
    reply = api.get(urlsplit(href).path)
    assert reply.status == 307
    spot = spot_at(urlsplit(reply.headers["Location"]).fragment)
    return api.post("/api/calculate", spot | {"seed": 1, "target_error": 0.002}).json()


def assert_agrees(figure, result):
    hero, error = result["players"][0], figure["error"]
    assert ("≈" in figure["equity"]) == bool(error)
    slack = 4 * (error + hero["std_error"])
    assert hero["equity"] == pytest.approx(number(figure["equity"]), abs=ROUNDING + slack)
    if result.get("call") is None:
        assert figure["byChart"]
        return
    assert result["break_even"] == pytest.approx(number(figure["needed"]), abs=ROUNDING)
    if figure["inPrizes"]:
        needed = result.get("icm_needed", result["break_even"])
        assert needed == pytest.approx(number(figure["inPrizes"]), abs=ROUNDING)
    pot, call, blind = (number(figure[name]) for name in ("pot", "call", "blind"))
    assert (float(result["pot"]), float(result["call"])) == (pot, call)
    if figure["ev"]:
        ev, rounding = number(figure["ev"]) * blind, 0.011 + 0.05 * blind
        assert float(result["call_ev"]) == pytest.approx(ev, abs=rounding + slack * (pot + call))


def check_links(api, page, text, fields):
    """Returns how many figures there are by source, and by game and opponents or else excuse."""
    report = api.review([("hands.txt", text.encode())], fields).json()["report"]
    load(page, api.address + report)
    assert "--" not in page.inner_text("main")
    seen, shown = Counter(), {}
    for figure in page.evaluate(FIGURES):
        if figure["href"]:
            assert_agrees(figure, result := follow(api, figure["href"]))
            shown[figure["href"]] = figure["equity"]
            seen[figure["source"], result["game"], len(result["players"]) - 1] += 1
            seen["in prizes"] += bool(figure["inPrizes"])
        else:
            seen[figure["source"], figure["excuse"]] += 1
    for row in records(page, "#plays"):
        assert {"Calculator", "Study"} <= row["links"].keys()
        if (href := row["links"]["Calculator"]).endswith("/calc"):
            assert "Cards only" in row["Try it"] or not re.search(EQUITY, row["Judged by"])
        else:
            label = {"read": "Equity", "range": "Range", "hindsight": "Hindsight"}
            assert f"{label[href.rpartition('/')[2]]} {shown[href]}" in row["Judged by"]
            seen["rows"] += 1
    return seen


def test_every_link_gives_its_rows_figure(api, page):
    text = night(6) + nuts_folded(1) + nuts_folded(2, 4) + nuts_folded(3, 6) + ALL_IN
    narrowing = "40% then flop top pair+ then river two pair+"
    seen = check_links(api, page, text, [("range.holdem", narrowing), ("range.omaha", narrowing)])
    for source in ("read", "range", "hindsight"):
        assert seen[source, "holdem", 1] and seen[source, "holdem", 2]
    assert (seen["range", "omaha", 2], seen["hindsight", "omaha", 2]) == (2, 3)
    assert seen["hindsight", "omaha6", 2] == 3 and seen["rows"] > 6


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


def test_a_price_with_players_behind_or_bounties_has_no_link(api, page):
    behind = in_tournament(script("BTN a, SB f, BB f", "SB", "AhQh", seats=3, stacks=10))
    seen = check_links(api, page, behind, [("payout", "65 35")])
    assert seen["read", "No link: players behind"] == 1
    last = in_tournament(script("SB a, BB f", "BB", "AhQh", seats=3, stacks=10, number=2), 78)
    seen = check_links(api, page, last.replace("$9+$1", "$5+$4+$1"), [("payout", "65 35")])
    assert seen["read", "No link: bounties"] == 1


def test_a_click_opens_a_tournaments_stacks_and_prizes(site, page):
    site.visit(address(tab="review"))
    site.field("files").set_input_files(SIT_AND_GO)
    row = page.frame_locator("iframe").locator("#plays tbody", has_text="501008").first
    needed = row.locator(".judged .labelled").last.inner_text().split()[-1]
    row.get_by_role("link", name="Calculator").click()
    page.wait_for_selector("#verdict table")
    assert site.rows("#verdict")[0] == ["Needs", "41.2%", needed] and needed == "46.8%"
    assert "With no ties, a call would need 46.9%" in page.inner_text("#verdict")
    assert "A call needs 46.8% in prizes." in page.inner_text("#summary")


def test_a_click_opens_the_read_in_the_calculator(site, page):
    site.visit(address(tab="review"))
    site.field("files").set_input_files({"name": "a", "mimeType": "", "buffer": ALL_IN.encode()})
    row = page.frame_locator("iframe").locator("#plays tbody").first  # the biggest pot
    shown = number(row.locator(".judged .labelled").first.inner_text())
    row.get_by_role("link", name="Calculator").click()
    page.wait_for_selector("#seats")
    (hand,) = review_text(ALL_IN).hands
    read = read_ranges(hand, 1)["Bob"]
    result = site.check("AsKs", str(read), board="")
    assert result.players[0].equity == pytest.approx(shown, abs=ROUNDING)
    assert [site.field(name).input_value() for name in ("pot", "call")] == ["68", "54"]


@pytest.mark.parametrize("device", ["site", "phone"])
def test_a_solved_play_opens_in_the_solver_with_the_heros_evs_in_sight(request, device, chromium):
    site = request.getfixturevalue(device)
    line = "BTN r2.5, BB c / BB x, BTN x / BB x, BTN x / BB b1.25, BTN r4.5, BB f"
    text = script(line, "BTN", "9sKs", "Kc7h2s9d4c")
    text = text.replace("collected $8.0", "collected $7.6").replace("Rake $0", "Rake $0.40")
    (hand,) = review_text(text).hands
    assert hand.rake
    site.visit(address(tab="review"))
    site.field("files").set_input_files({"name": "a", "mimeType": "", "buffer": text.encode()})
    plays = site.page.frame_locator("iframe").locator("#plays")
    plays.get_by_role("link", name="Solver").first.click()
    table = site.page.locator("#solver-hand table")
    box = table.bounding_box()
    assert 0 < box["y"] < site.page.viewport_size["height"] - box["height"]
    assert table.get_by_role("img").get_attribute("aria-label") == "K of spades, 9 of spades"
    title, *evs = site.rows("#solver-hand")[-1]
    due = [float(option.perfect_ev / hand.big_blind) for option in hand.plays[-1].options]
    assert (title, list(map(number, evs))) == ("EV in big blinds", pytest.approx(due, abs=0.011))
    assert site.texts(".mixes [aria-selected=true]") == ["K9s"]


def test_each_solved_play_of_a_turn_and_a_river_has_the_judges_tree(api):
    line = "BTN r3, BB r22, BTN c / BB x, BTN x / BB b36.37, BTN c / BB x, BTN b20, BB a, BTN f"
    review = review_text(script(line, "BB", "AsKs", "Kc7h2s9d4c"))
    spots, plays = Spots(review), review.hands[0].plays
    assert spots.address(0, 0, "solver") is None
    for place in 2, 3, 4:
        keys = tree_at(spots.address(0, place, "solver"))
        held, _ = keys.pop("hand"), keys.pop("on")
        evs = api.post("/api/solve", keys).json()["node"]["combos"][held]["action_ev"]
        due = [float(option.perfect_ev) for option in plays[place].options]
        assert evs == pytest.approx(due, abs=0.0051)


def test_every_play_of_every_game_opens_in_the_calculator_and_the_study():
    text = night(8) + nuts_folded(1) + nuts_folded(2, 4) + nuts_folded(3, 6)
    text += script("BTN r2.5, BB c / BB x, BTN b2, BB f", "BTN", "AsKs", "Kc7h2s", number=4)
    text += test_stud.ALL_IN + test_two_boards.BOMB_POT
    spots, seen = Spots(review := review_text(text)), set()
    for at, hand in enumerate(by_time(review.hands)):
        for place, play in enumerate(hand.plays):
            calc, study = (spots.address(at, place, tab) for tab in ("calc", "study"))
            assert study == calc.replace("tab=calc", "tab=study")
            keys = parse_qs(calc)
            board, dead = ("".join(keys.get(key, "")) for key in ("board", "dead"))
            equity.calculate(keys["p"], board, dead=dead, game=hand.game, trials=1000)
            assert hand.cards[hand.hero].startswith(keys["p"][0])
            assert play.price or (keys["pot"], "call" in keys) == ([f"{float(play.pot):g}"], False)
            seen |= {hand.game, play.action}
    assert seen >= {"holdem", "omaha", "omaha6", "stud", "fold", "check", "call", "bet", "raise"}


def test_a_limp_with_players_behind_goes_without_a_price_and_a_river_call_with_one():
    spots = Spots(review := equity.review_hands(ROOT / "examples" / "night.txt"))
    ids = [hand.id for hand in by_time(review.hands)]
    river = len(by_time(review.hands)[ids.index("1112")].plays) - 1
    for source in "read", "study":
        assert spot_at(spots.address(ids.index("1143"), 0, source))["call"] is None
        assert float(spot_at(spots.address(ids.index("1112"), river, source))["call"]) > 0


def test_a_check_is_against_the_reads_or_else_the_range_or_else_the_cards_shown():
    def opponents(size, **options):
        review = review_text(nuts_folded(1, size), **options)
        return review.hands[0], spot_at(Spots(review).address(0, 2, "calc"))["players"][1:]

    hand, reads = opponents(2, range="AA")
    due = ranges_at(hand.settled, hand.reading, hand.plays[2].at, (1, 2))
    assert hand.plays[2].action == "check" and reads == list(map(str, due))
    assert opponents(4, range="KK**")[1] == [str(equity.Range.parse("KK**", game="omaha"))] * 2
    assert opponents(4)[1] == ["QhQd5d5c", "JhJd3h3c"]


@pytest.mark.parametrize(
    ("flop", "pot", "stack", "line", "call"),
    [
        ("BB x, BTN b2, BB r7, BTN f", 5.5, 97.5, "check, bet 2.0, raise 7.0", 5),
        ("BB a, BTN f", 5.5, 97.5, "bet 97.5", 97.5),
        ("SB b3, BB f, BTN f", 7.5, 97.5, "bet 3.0", 3),
        ("SB x, BB b3, BTN c, SB r10, BB f, BTN f", 16.5, 94.5, "bet 7.0", 7),
    ],
)
def test_an_unsolved_flop_opens_at_the_heros_turn_and_waits(flop, pot, stack, line, call):
    callers = "SB c, BB c" if "SB" in flop else "BB c"
    review = review_text(script(f"BTN r2.5, {callers} / {flop}", "BTN", "AsKs", "Kc7h2s"))
    spots, last = Spots(review), len(review.hands[0].plays) - 1
    keys = tree_at(spots.address(0, last, "solver"))
    assert (keys.pop("hand"), keys.pop("line"), "on" in keys) == ("AsKs", line, False)
    assert (keys["pot"], keys["stack"]) == (f"{pot}bb", f"{stack}bb")
    asked = Question(**keys)
    point = lines.follow(line, asked.tree.root, asked.setup).ahead.point
    assert (point.player, point.to_call) == (1, pytest.approx(call, abs=0.01))
    assert (spots.address(0, last - 1, "solver") is None) == (last == 1 or "SB" in flop)


def test_short_deck_goes_to_the_solver_and_omaha_does_not():
    text = script("BTN r2.5, BB c / BB b3, BTN f", "BTN", "AsKs", "Kc7h6s")
    (hand,) = (review := review_text(text)).hands
    for game, has_tree in ("shortdeck", True), ("omaha", False):
        other = changed(hand, reading=None, settled__deal__game=game)
        spots = Spots(replace(review, hands=[other], ranges={"shortdeck": "QQ+"}))
        keys = tree_at(spots.address(0, 1, "solver") or "")
        assert bool(keys) == has_tree
        if keys:
            assert (keys.pop("hand"), keys["oop"], keys["ip"]) == ("AsKs", "QQ+", "random")
            assert Question(**keys).setup.game.name == game


def test_a_bet_goes_to_each_tool_and_back_finds_the_report_as_it_was(site, page):
    text = script("BTN r2.5, BB c / BB x, BTN b2, BB f", "BTN", "AsKs", "Kc7h2s")
    site.visit(address(tab="review"))
    site.field("files").set_input_files({"name": "a", "mimeType": "", "buffer": text.encode()})
    report = page.frame_locator("iframe")
    report.locator("main[aria-busy=false] [name=action]").select_option("bet")
    for tool, shown in ("Calculator", "#seats"), ("Study", "#findings"), ("Solver", "#solve"):
        report.locator("#plays").get_by_role("link", name=tool).click()
        page.wait_for_selector(shown)
        if tool == "Solver":
            assert site.field("solver_board").input_value() == "Kc7h2s"
            assert "Press Solve" in page.inner_text("#solver-note")
        else:
            assert site.field("players.0").input_value() == "AsKs"
        page.go_back()
        assert report.locator("main[aria-busy=false] [name=action]").input_value() == "bet"
    entries = page.evaluate("history.length")
    page.reload()
    assert report.locator("main[aria-busy=false] [name=action]").input_value() == "bet"
    assert report.locator("#plays tbody").count() == 1
    assert page.evaluate("history.length") == entries


@pytest.mark.parametrize("size", [(1280, 800), (390, 844), (844, 390)])
def test_a_hand_opens_in_full_view_inside_the_page(site, page, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    site.visit(address(tab="review"))
    text = nuts_folded(1).encode()
    site.field("files").set_input_files({"name": "a", "mimeType": "", "buffer": text})
    report = page.frame_locator("iframe")
    report.locator("main[aria-busy=false] #mistakes td.id button").last.dispatch_event("click")
    report.locator("dialog[open]").wait_for()
    assert_in_view(report, page.locator("footer").bounding_box()["y"])


def test_a_figure_that_is_not_there_is_not_found(api):
    report = api.review([("hands.txt", nuts_folded(1).encode())]).json()["report"]
    for spot in (
        "1/0/read",
        "0/2/read",
        "0/4/read",
        "0/0/solver",
        "0/0/range",
        "0/-1/read",
        "0/0/other",
    ):
        assert api.get(f"{report}/spots/{spot}").status == 404
    assert api.get(f"{report}/spots/0/0/read").status == 307


def test_a_link_keeps_the_starting_and_saved_ranges_of_its_review(ranges_folder, run):
    assert run("ranges save mine TT+,AQ+")[0] == 0
    review = review_text(night(101) + nuts_folded(1), range="@mine", starts={"Bob": "@mine"})
    spots = Spots(review)
    for file in ranges_folder.iterdir():
        file.unlink()
    by_range, by_read = (spot_at(spots.address(101, 3, one)) for one in ("range", "read"))
    assert equity.Range.parse(by_range["players"][1]) == equity.Range.parse("TT+,AQ+")
    assert by_read["players"][1:] == list(map(str, read_ranges(review.hands[-1], -1).values()))
