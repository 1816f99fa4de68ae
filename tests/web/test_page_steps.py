"""The study narrows a range in steps, each of one class or several."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import equity
from tests.web.browser import chromium, page  # noqa: F401
from tests.web.pages import address, phone, site  # noqa: F401

STEPS = "#study > .panel .steps"


def combos(site):
    site.settle("#findings")
    rows = site.texts("#holdings table:first-of-type tbody tr:not(:has(.part)) td:first-of-type")
    return sum(int(row.replace(",", "")) for row in rows)


def test_classes_that_are_chosen_together_are_one_step(site, page):
    site.open("40%", "random", board="Kc9h6h", tab="study")
    site.keep("top pair+", "gutshot", "flush draw", "gutshot")
    assert site.keys()["p"][0] == "40% then flop top pair+, flush draw"
    assert combos(site) == 152
    assert page.locator("[value=keep]").is_disabled()
    site.keep("flush draw")
    assert site.texts(f"{STEPS} span") == [
        "then flop top pair+, flush draw",
        "then flop flush draw",
    ]
    site.settle("#findings")
    page.locator("#holdings .steps button").first.click()
    assert site.keys()["p"][0] == "40% then flop flush draw"
    assert combos(site) == 27


def test_a_step_waits_for_its_street(site, page):
    start = "{AA | 40% then flop pair+} ! KK THEN flop top pair+ ! set"
    text, river = f"{start} then river two pair+", "Kc9h6h2d2s"

    def equities(*spot):
        return [f"{player.equity:.2%}" for player in equity.calculate(*spot).players]

    site.visit(address(text, "15%", board=river, tab="study"))
    assert site.equities() == equities([text, "15%"], river)
    assert site.texts(f"{STEPS} span") == ["THEN flop top pair+ ! set", "then river two pair+"]
    site.card("board", "2s").click()
    assert combos(site) > 0
    assert site.equities() == equities([start, "15%"], river[:-2])
    note = "“then river two pair+” is left out until the river is dealt."
    assert all(note in page.text_content(one) for one in ("#study-note", "#summary", ".seat"))
    assert site.texts(f"{STEPS} .waits span") == ["then river two pair+"]

    site.card("board", "2s").click()
    assert site.equities() == equities([text, "15%"], river)
    site.settle("#findings")
    assert note not in page.content()
    page.go_back()
    site.settle("#findings")
    page.click(f"{STEPS} .waits")
    assert site.keys()["p"][0] == start and "“then river" not in page.content()


def test_a_step_that_leaves_no_hand_can_be_removed_from_any_players_study(site, page):
    text = "40% then flop pair+ then flop flush draw"
    for button, left in ("Remove the step “then flop flush", text[:19]), ("without its", "40%"):
        site.visit(address("QQ", text, board="Kc9d6h", tab="study"))
        page.locator("#study-note", has_text="Player 2: the range").wait_for()
        page.locator("#misfit").get_by_role("button", name=button).click()
        page.wait_for_selector("#holdings")
        assert site.keys()["p"][1] == left and not page.is_visible("#misfit")


def test_a_sampled_study_shows_one_equity_for_each_player(site, page):
    site.open("15%", "30%", "random", board="Kc9h6h", tab="study", method="monte-carlo")
    site.settle("#findings")
    assert site.equities() == site.texts("#study-hands .equity")
    assert "Equity" not in page.text_content("#study-method")


def test_omaha_keeps_either_class_too(site):
    site.open("KK,AhQh**", "random", board="Kc9h6h", game="omaha", tab="study")
    site.keep("set", "flush draw")
    assert site.keys()["p"][0] == "KK,AhQh** then flop set, flush draw"
    sets, draws = (
        equity.Range.parse(f"KK,AhQh** then {one}", game="omaha", board="Kc9h6h")
        for one in ("set", "flush draw")
    )
    assert combos(site) == len(sets | draws) > max(len(sets), len(draws))


def test_keep_stays_in_sight_on_a_phone(phone):
    phone.open("40%", "random", board="Kc9h6h", tab="study")
    phone.page.tap("#holdings [value='combo draw']")
    keep = phone.page.locator(".keep").bounding_box()
    table = phone.page.locator("#holdings table").first.bounding_box()
    assert table["y"] < 0 <= round(keep["y"])
    assert table["width"] == keep["width"]


def test_the_way_out_of_a_step_that_does_not_fit_comes_into_sight(site, page):
    site.open("10%", "15%", board="Kh9h6c2d", tab="study")
    site.keep("flush draw")
    site.settle("#findings")
    page.locator("#left-out").scroll_into_view_if_needed()
    site.field("board").fill("Ks9d6c2h")
    assert 0 <= page.locator("#misfit .primary").bounding_box()["y"] < 800
