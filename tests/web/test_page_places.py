"""A card that is corrected leaves the others on their streets."""

# ruff: noqa: F811 - pytest finds the fixtures by their imported names

import equity
from tests.web.browser import chromium, page  # noqa: F401
from tests.web.pages import site  # noqa: F401

PLAYERS = "AsQs", "40% then flop top pair+"


def slots(site, within="#slots"):
    return [text.replace("\ufe0e", "") for text in site.texts(f"{within} .slot")]


def test_a_flop_card_is_corrected_in_its_place(site, page):
    site.open(*PLAYERS, board="Kh9h6c2d")
    site.card("board", "Kh").click()
    page.reload()
    site.seat(1).get_by_text("Pick a card for the gap in the flop.").wait_for()
    assert slots(site) == ["", "9♥", "6♣", "2♦", ""]
    assert site.equities() == ["–", "–"]
    assert page.locator("[aria-invalid=true]").count() == 0
    site.card("board", "Ks").click()
    assert site.field("board").input_value() == "Ks9h6c2d"
    assert site.equities()[0] == f"{equity.calculate(PLAYERS, 'Ks9h6c2d').players[0].equity:.2%}"
    page.click("#undo")
    assert site.field("board").input_value() == "??9h6c2d"
    assert site.equities() == ["–", "–"]


def test_gaps_fill_from_the_left_and_none_is_left_at_the_end(site):
    site.open("AsQs", "JJ", board="Kh9h6c2d3s")
    for card, board in [
        ("2d", "Kh9h6c??3s"),
        ("9h", "Kh??6c??3s"),
        ("8h", "Kh8h6c??3s"),
        ("3s", "Kh8h6c"),
    ]:
        site.card("board", card).click()
        assert site.field("board").input_value() == board


def test_the_next_card_goes_to_the_board_that_lost_one(site, page):
    site.open("AsQs", "JJ", board="Kh9h6c2d/Th8d7c3s")
    page.get_by_label("Remove the T of hearts").click()
    assert site.texts("#board-hint") == ["Pick a card for the gap in the flop of board 2."]
    site.card("board", "Ts").click()
    assert site.field("board").input_value() == "Kh9h6c2d/Ts8d7c3s"


def test_a_card_that_the_deck_lacks_keeps_its_place(site, page):
    site.open("AsQs", "JJ", board="Kh5h6c9d", game="shortdeck")
    page.get_by_label("Remove the 5 of hearts").click()
    site.card("board", "7h").click()
    assert site.field("board").input_value() == "Kh7h6c9d"


def test_studs_up_cards_stay_out_of_the_hole(site):
    site.open("(2s 3d) Kh 9c", "**QhQd", game="stud")
    site.seat(0).get_by_label("Remove the 2 of spades").click()
    assert slots(site, ".seat:first-child")[:4] == ["", "3♦", "K♥", "9♣"]
    site.card(0, "As").click()
    assert site.field("players.0").input_value() == "As3dKh9c"
