"""The study, the draw odds and the review in a browser, against the library."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import re

import pytest

import equity
from tests.web import ROOT
from tests.web.browser import chromium, page  # noqa: F401
from tests.web.pages import FLOP, Gate, address, site  # noqa: F401

NIGHT = ROOT / "examples" / "night.txt"
RANGES = "99+,AQs+,8h6h", "KK+,AK,77:0.5"


def heat(page, section):
    script = "cells => cells.map(cell => [cell.value, cell.querySelector('b').textContent / 100])"
    return dict(page.eval_on_selector_all(f"{section} .heated", script))


def plotted(page, section):
    page.wait_for_selector(f"{section} .chart .main-svg")
    return page.eval_on_selector(f"{section} .chart", "chart => chart.data.map(trace => trace.y)")


def words(name):
    return name.replace("_", " ").capitalize()


def test_the_study_shows_each_players_figures(site, page):
    study = equity.study_spot(RANGES, FLOP, pot=100, call=50)
    site.open(*RANGES, board=FLOP, pot=100, call=50)
    site.tab("Study")
    site.settle("#findings")
    for number, player in enumerate(study.players, 1):
        page.locator("#studied").get_by_label(f"Player {number}").check()
        assert heat(page, "#heat") == pytest.approx(player.grid, abs=0.00501)
        assert heat(page, "#next-card") == pytest.approx(player.next_card, abs=0.00501)
        assert site.rows("#holdings") == [
            [
                words(name.removeprefix("top_pair_")) + "+" * (name not in player.draws),
                f"{held.combos:g}",
                f"{held.share:.1%}",
                f"{held.chance:.1%}",
                "",
                f"{held.equity:.1%}",
            ]
            for whole in (player.made_hands | player.draws).items()
            for name, held in [whole, *whole[1].parts.items()]
        ]
        assert site.rows("#final-hands") == [
            [
                words(name),
                f"{chance:.2%}",
                "",
                f"{player.wins_with[name]:.2%}",
                f"{player.ties_with[name]:.2%}",
            ]
            for name, chance in reversed(player.final_hand.items())
            if chance
        ]
        assert site.texts("#calling code") == [player.calling_range]
    curves = [pytest.approx(player.distribution[::-1]) for player in study.players]
    assert plotted(page, "#distribution") == curves
    page.click("#heat [value=AKs]")
    shown = [text.split()[-1] for text in site.texts("#heat .combos > *")]
    assert shown == [f"{player.combos[combo]:.1%}" for combo in ("AsKs", "AhKh", "AdKd")]
    page.get_by_text("Keep only these").click()
    site.check(RANGES[0], player.calling_range)
    assert site.texts(":focus") == ["Calculator"]


def test_sampled_combos_near_the_price_are_listed_apart(site):
    site.open(
        "AK,77", "AK", board="Kc7h2s", pot="100", call="100", method="monte-carlo", tab="study"
    )
    site.settle("#findings")
    calls, close = site.texts("#calling code")
    assert "77" in calls or "7s7d" in calls
    assert close and "too close to the price" in site.texts("#calling")[0]


def test_outs_to_a_shared_lead_are_ringed(site, page):
    site.open("AhKd", "AsKc", "QsQd", board="Jd7c2s", tab="study")
    site.settle("#findings")
    assert page.locator("#next-card .out").count() == 4
    assert "To a shared lead: Ad Ac Ks Kh." in page.inner_text("#outs")


def test_a_next_card_is_dealt_and_the_old_study_is_not_left_standing(site, page):
    site.open("AhKh", "QsQd", board="2h7h9c", tab="study")
    site.settle("#findings")
    outs = equity.study_spot(["AhKh", "QsQd"], "2h7h9c").players[0].outs
    ringed = [card.get_attribute("value") for card in page.locator("#next-card .out").all()]
    assert sorted(ringed) == sorted(outs.cards)
    assert f"{outs.by_river:.1%} by the river" in page.text_content("#outs")
    gate = Gate(page, "/api/study")
    page.click("#next-card [value='3c']")
    assert page.get_attribute("#findings", "aria-busy") == "true"
    gate.open()
    site.settle("#findings")
    turn = equity.study_spot(["AhKh", "QsQd"], "2h7h9c3c").players[0]
    assert heat(page, "#next-card") == pytest.approx(turn.next_card, abs=0.00501)
    site.field("board").fill("2h7h")
    page.locator("#study-note", has_text="Pick 1 more card for the flop.").wait_for()
    assert page.locator("#findings").is_hidden()


def test_a_study_of_omaha_lists_its_hands(site):
    players, spot = ["AsKsQdJd,AhAd5c4c", "9c9d8h6h"], {"board": FLOP + "3d", "game": "omaha"}
    site.open(*players, tab="study", **spot)
    site.settle("#findings")
    best_first = sorted(equity.study_spot(players, **spot).players[0].combos.values(), reverse=True)
    shown = [text.split()[-1] for text in site.texts("#heat .combos > *")]
    assert shown == [f"{share:.1%}" for share in best_first]


def test_draw_odds(site, page):
    site.visit()
    site.tab("Draw odds")
    site.settle("#odds")
    assert site.rows("#draw-chances")[1] == ["At least one", "34.97%", "1 in 2.86", "1.86 to 1"]
    asked = {"desired": 13, "seen_desired": 2, "seen": 2, "draw": 5, "hits": 3}
    for field, number in asked.items():
        site.field(field).fill(str(number))
    site.settle("#odds")
    chances = [float(row.at_least_hits) for row in equity.draw_odds(**asked).table]
    assert site.texts(".headline") == [f"{chances[-1]:.2%}"]
    shown = [row[1] for row in site.rows("#draw-table")]
    assert shown == ["0%", "0%", *(f"{chance:.2%}" for chance in chances[2:])]
    assert plotted(page, "#odds") == [chances]

    for field, text, cause in [
        ("desired", "60", "do not fit in a deck of 52"),
        ("desired", "", "Give a whole number"),
        ("deck", "1,5", "'1,5'"),
        ("hits", "<b>1</b>", "'<b>1</b>'"),
    ]:
        good = site.field(field).input_value()
        site.field(field).fill(text)
        assert cause in site.error(field)
        assert page.locator("#odds").is_hidden()
        site.field(field).fill(good)
        page.wait_for_selector("#odds")


def test_a_decision_opens_in_the_calculator_and_back_returns_to_the_report(site, page):
    site.visit(address(tab="review"))
    site.field("files").set_input_files(NIGHT)
    report = page.frame_locator("iframe")
    report.locator("#plays [name=street]").select_option("flop")
    report.locator("#plays").get_by_role("link", name="Calculator").first.click()
    page.wait_for_selector("#seats")
    site.settle()
    keys = site.keys()
    (board,), (pot,), (call,) = keys["board"], keys["pot"], keys["call"]
    decisions = {
        (hand.cards[hand.hero], hand.board[:6], float(one.pot + one.later_calls), float(one.call))
        for hand in equity.review_hands([NIGHT]).hands
        for one in hand.decisions
    }
    assert (keys["p"][0], board, float(pot), float(call)) in decisions
    site.field("players.1").fill("TT+,AK")
    site.check(keys["p"][0], "TT+,AK", *keys["p"][2:], board=board)

    page.wait_for_url("**p=TT%2B**")
    page.go_back()
    page.go_back()
    page.locator("iframe").wait_for()
    assert report.locator("#plays [name=street]").input_value() == "flop"
    page.reload()
    report.get_by_text("150 hands on pokerstars").wait_for()


def test_dropped_files_are_reviewed_and_faults_are_beside_their_fields(site, page):
    def drop(name, text):
        script = """([name, text]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }"""
        page.evaluate(script, [name, text])

    site.open("AA", "KK")
    drop("<img src=x onerror=alert(1)>.txt", "a shopping list")
    assert "<img src=x onerror=alert(1)>.txt" in site.error("files")
    site.field("range").fill("T9s+")
    drop("night.txt", "\n\n\n".join(NIGHT.read_text().split("\n\n\n")[:3]))
    assert "T9s+" in site.error("range")
    assert page.locator("iframe, main img").count() == 0
    site.field("range").fill("22+")
    site.field("hero").fill("Villain1")
    site.field("hero").press("Enter")
    page.frame_locator("iframe").get_by_text("3 hands").first.wait_for()
    assert page.locator("[aria-invalid=true]").count() == 0


def test_a_report_that_is_gone_says_so(site, page):
    site.visit(address(tab="review", report="forgotten"))
    page.locator("#review-note", has_text="no longer kept").wait_for()
    assert page.locator("iframe").count() == 0


def test_a_draw_blames_the_right_field_and_says_why_it_cannot_come(site, page):
    site.visit(address(tab="draw"))
    site.field("desired").fill("48")
    assert "48" in site.error("desired")
    site.field("desired").fill("9")
    site.field("hits").fill("3")
    page.locator("#draw .headline", has_text=re.compile("^0%")).wait_for()
    (why,) = equity.draw_odds(desired=9, seen=5, draw=2, hits=3).warnings
    assert why.lower() in site.texts("#draw .note")[0].lower()
