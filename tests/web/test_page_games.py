"""Stud, draw games, Courchevel and two boards in a browser, against the library."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import equity
from evaluator.games import GAMES
from tests.web.browser import chromium, page  # noqa: F401
from tests.web.pages import FLOP, site  # noqa: F401

STUD = "As2s3d4c9h9s"


def pick(site, place, cards):
    for at in range(0, len(cards), 2):
        site.card(place, cards[at : at + 2]).click()


def test_stud_hands_are_picked_with_unseen_and_folded_cards(site, page):
    site.open(STUD, "random", game="stud-hilo")
    assert page.locator("[name=game] option").count() == len(GAMES)
    assert site.texts("#board .switch label:visible") == ["Folded up-cards"]
    assert site.field("board").is_hidden() and site.seat(0).get_by_role("slider").count() == 0
    for _ in range(2):
        page.get_by_label("Add an unseen card for Player 2").click()
    site.seat(1).get_by_text("Pick 1 more card.").wait_for()
    pick(site, 1, "Kh9cKd5h")
    pick(site, "board", "2h")
    site.check(STUD, "**Kh9cKd5h", board="", dead="2h", game="stud-hilo")
    assert site.texts(".stage") == ["Sixth street, 1 to come."] * 2
    site.field("board").fill("5c")
    site.check(STUD, "**Kh9cKd5h", board="5c", dead="2h", game="stud-hilo")
    site.field("board").fill("")
    pick(site, 0, "8c")
    assert site.card(0, "8d").is_disabled()
    site.seat(1).get_by_label("Remove the unseen card").first.click()
    assert site.field("players.1").input_value() == "*Kh9cKd5h"
    site.field("players.1").fill("RRKs9cKd5h")
    site.check(STUD + "8c", "RRKs9cKd5h", board="", dead="2h", game="stud-hilo")
    page.locator("#board .picker [value=Ks][aria-disabled=true]").wait_for()


def test_a_draw_is_studied_card_by_card(site, page):
    site.open("a♠ 2♦", "4h5c6d", game="badugi", dead="Ks", tab="study")
    site.settle("#findings")
    study = equity.study_spot(["As2d", "4h5c6d"], dead="Ks", game="badugi")
    assert study.left_out and set(study.left_out) < set(site.texts("#left-out p"))
    assert page.locator("#holdings").is_hidden() and "Ahead" not in page.text_content("#next-card")
    card = page.locator("#next-card [value='3c']")
    assert card.get_attribute("title").endswith(f"{study.players[0].next_card['3c']:.1%}")
    card.click()
    site.tab("Calculator")
    site.check("As2d3c", "4h5c6d", board="", dead="Ks", game="badugi")
    assert site.texts(".stage") == ["Keeps 3 and draws 1."] * 2
    assert site.texts("#board .switch label:visible") == ["Discards"]


def test_a_second_board_is_added_and_removed(site, page):
    site.open("AhKh", "QsQd", board=FLOP)
    page.get_by_label("Add a second board").click()
    assert "3 more cards for board 2" in page.inner_text("#board-hint")
    assert site.card("board", "Kc").is_disabled()
    pick(site, "board", "9d8dQc")
    first = site.check("AhKh", "QsQd", board=f"{FLOP}/9d8dQc").players[0]
    parts = {"Scoop": first.win, "Split": first.tie}
    parts |= dict(zip(("Board 1", "Board 2"), first.board_equities, strict=True))
    assert site.texts(".details > *")[:4] == [f"{name} {part:.2%}" for name, part in parts.items()]
    page.get_by_label("Remove the 7 of hearts").click()
    page.check("[name=place][value=board]")
    pick(site, "board", "7s")
    page.wait_for_function("() => location.hash.includes('7s')")
    page.reload()
    site.check("AhKh", "QsQd", board="Kc2s7s/9d8dQc")
    site.field("players.1").fill("QQ then top pair")
    assert "with two boards" in site.error("players.1")
    site.field("players.1").fill("QsQd")
    page.click("#remove-board")
    site.check("AhKh", "QsQd", board="Kc2s7s")


def test_a_change_of_game_sets_the_board_aside_and_brings_it_back(site, page):
    hands = "AsAdKh4c3c", "QsJsTd9d8c"
    site.open(*hands, game="courchevel", board="7s")
    site.check(*hands, board="7s", game="courchevel")
    page.select_option("[name=game]", "stud-hilo")
    site.check(*hands, board="", game="stud-hilo")
    assert "“7s” is set aside" in page.text_content("#board-aside")
    page.select_option("[name=game]", "badugi")
    assert "has 5 cards" in site.error("players.0")
    page.select_option("[name=game]", "courchevel")
    site.check(*hands, board="7s", game="courchevel")
    assert site.texts("#board-aside") == [""]


def test_a_board_in_a_stud_address_is_refused_in_sight(site):
    site.open(STUD, "KhKd9c5h6h", game="stud-hilo", board=FLOP)
    assert "has no board" in site.error("board")
    assert site.field("board").is_visible()


def test_an_unseen_card_does_not_replace_a_range(site, page):
    site.open(STUD, "22+Kh9cKd5h", game="stud")
    site.check(STUD, "22+Kh9cKd5h", board="", game="stud")
    assert page.get_by_label("Add an unseen card for Player 2").is_disabled()
