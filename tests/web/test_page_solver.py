"""The Solver tab."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import equity
from tests.solver.spots import IP, OOP, TURN, solve
from tests.web import until
from tests.web.browser import chromium, page  # noqa: F401
from tests.web.pages import address, site  # noqa: F401

KEYS = {f"solver_{name}": " ".join(one) if type(one) is list else one for name, one in TURN.items()}


def shows(site, node):
    """Wait for the node, whose actions must be the library's."""
    last = len(node.line.split(", ")) if node.line else 0
    site.page.wait_for_selector(f"[aria-busy=false] [value='step {last}'][aria-current]")
    often = node.overall.frequencies.items() if node.overall else ()
    titles = [f"{one}{', all-in' * (one == node.all_in)}{share:.1%}" for one, share in often]
    assert site.texts(".action") == [title.capitalize() for title in titles]


def test_it_starts_from_the_calculators_spot(site):
    site.open(OOP, IP, "random", board="Qs8d3c7h2d", pot=30, call=10, dead="2c")
    site.tab("Solver")
    values = [site.field(f"solver_{name}").input_value() for name in ("oop", "ip", "board", "pot")]
    assert values == [OOP, IP, "Qs8d3c7h2d", "20"]
    assert "without its other players, dead cards, and bet to call" in site.texts("#solver-note")[0]
    site.page.click("#solve")
    assert site.error("solver_stack") == "Give the stack."
    site.field("solver_stack").press_sequentially("90")
    site.field("solver_stack").press("Enter")
    shows(site, equity.solve(OOP, IP, "Qs8d3c7h2d", 20, 90).at())
    site.tab("Calculator")
    site.field("pot").fill("70")
    site.tab("Solver")
    assert site.field("solver_pot").input_value() == "20"
    site.page.click("text=The calculator's spot")
    assert site.field("solver_pot").input_value() == "60" and not site.page.is_visible(".action")


def test_an_address_without_its_keys_takes_the_calculators_too(site):
    site.visit(address("QQ+", "AK", tab="solver", board="Ks9s6h", pot="$12", game="shortdeck"))
    site.page.wait_for_selector("#solver-note:not(:empty)")
    values = [site.field(f"solver_{name}").input_value() for name in ("oop", "pot", "game")]
    assert values == ["QQ+", "$12", "shortdeck"]


def test_the_tree_is_walked_by_clicks_and_comes_back_from_its_address(site):
    found, page = solve(TURN), site.page
    site.visit(address(tab="solver", solver_on=1, **KEYS))
    shows(site, found.at())
    for action, line in ("Check", "check"), ("Bet 15", "check, bet"), ("Call", "check, bet, call"):
        page.click(f".action:has-text('{action}')")
        shows(site, found.at(line))
    assert page.get_attribute("#solver .picker [value=Qs]", "aria-disabled") == "true"
    page.click("#solver .picker [value=Ah]")
    shows(site, node := found.at("check, bet, call, Ah"))
    page.reload()
    shows(site, node)

    checks = 100 * node.by_hand["AA"].frequencies["check"]
    assert f"var(--call) 0 {checks:.2f}%" in page.get_attribute(".mixes [value=AA]", "style")
    page.click(".mixes [value=AA]")
    combo = node.to_dict()["combos"]["AdAc"]
    cells = [
        f"{one:.0%}{ev:.2f}" for one, ev in zip(combo["strategy"], combo["action_ev"], strict=True)
    ]
    assert [row[2:] for row in site.rows("#solver-combos") if "♠" not in row[0]] == [cells]
    assert [row[0] for row in site.rows("#solver-classes")] == [
        name.replace("_", " ").capitalize() for name in node.by_class
    ]
    page.click("#solver-line >> text=Check")
    shows(site, found.at("check"))
    page.go_back()
    shows(site, node)


def test_a_lock_keeps_the_line_and_other_sizes_lose_it(site):
    site.visit(address(tab="solver", solver_on=1, solver_line="bet 15", **KEYS))
    site.field("solver_locks").fill("bet 15; random; call")
    site.page.click("#solve")
    shows(site, solve(TURN, locks="bet 15; random; call").at("bet 15"))
    site.field("solver_bets").fill("50%")
    site.page.click("#solve")
    assert site.error("solver_locks").startswith("lock 1: the line is not in the tree")
    site.field("solver_locks").fill("")
    site.page.click("#solve")
    shows(site, solve(TURN, bets=["50%"]).at())
    assert site.texts("#solver-note")[0] == "This tree has no line “bet 15”, so this is its start."


def test_a_long_solve_shows_its_progress_and_can_be_stopped(site, running):
    endless = {"solver_oop": "random", "solver_ip": "random", "solver_accuracy": 0}
    site.visit(address(tab="solver", **KEYS | endless))
    site.page.click("#solve")
    site.page.wait_for_selector("#solver progress:not([value='0'])")
    site.page.click("#stop")
    assert site.texts("#solver-note") == ["Stopped."] and site.keys().get("solver_on") is None
    until(lambda: not running.get("/api/status").json()["progress"])
