"""The table of spellings, through the server and the page."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import equity
from tests.text.spellings import AMOUNTS, COUNTS, LISTS
from tests.web.browser import chromium, page  # noqa: F401
from tests.web.pages import FLOP, address, site  # noqa: F401


def test_the_routes(api):
    for route, job, field, others, table in [
        ("odds", equity.pot_odds, "pot", {"call": 2}, AMOUNTS),
        ("icm", equity.icm, "stacks", {"prizes": [1]}, LISTS),
        ("draw", equity.draw_odds, "deck", {"desired": 4}, COUNTS),
    ]:
        for text, meaning in table.items():
            reply = api.post(
                f"/api/{route}", others | {field: text.split() if table is LISTS else text}
            )
            if isinstance(meaning, str):
                status, message, at_fault = reply.refusal()
                assert (status, at_fault) == (422, field) and meaning in message
            else:
                assert reply.json() == job(**others, **{field: meaning}).to_dict()


def test_an_amount_on_the_page(site, page):
    site.open("AhKh", "QsQd", board=FLOP, call="2")
    for text, meaning in AMOUNTS.items():
        site.field("pot").fill(text)
        share = site.check("AhKh", "QsQd").players[0].equity
        if isinstance(meaning, str):
            assert meaning in site.error("pot")
        else:
            gain = equity.pot_odds(meaning, 2, share).call_ev
            assert site.texts(".ev") == [f"EV of a call {gain:+,.2f}".replace("-", "−")]


def test_a_list_on_the_page(site, page):
    site.visit(address(tab="icm", icm_prizes="1"))
    for text, meaning in LISTS.items():
        site.field("icm_stacks").fill(text)
        site.settle("#icm .figures")
        if isinstance(meaning, str):
            assert meaning in site.error("icm_stacks")
        else:
            shares = [f"{stack / sum(meaning):.2%}" for stack in meaning]
            assert [row[3] for row in site.rows("#icm-values")] == shares


def test_a_count_on_the_page(site, page):
    site.visit(address(tab="draw", desired="4"))
    for text, meaning in COUNTS.items():
        site.field("deck").fill(text)
        site.settle("#draw .figures")
        if isinstance(meaning, str):
            assert meaning in site.error("deck")
        else:
            assert f"among {meaning:,} cards" in page.inner_text("#draw-summary")
