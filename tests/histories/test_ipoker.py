import re

import pytest

from tests.review.starslike import edited, nets
from tests.review.support import only_hand, reason, review_text

HEAD = """\
<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="1"><general><mode>real</mode><gametype>Holdem NL €1/€2</gametype>
<tablecurrency>EUR</tablecurrency><currency>GBP</currency><nickname>Ada</nickname></general>
"""
GAME = """\
<game gamecode="9001"><general><startdate>09-Mar-2015 21:05:07</startdate><players>
<player seat="1" name="Ada" chips="1 200,50€" win="€33" bet="€26"/>
<player seat="2" name="Bo" chips="€200" win="€0" bet="€6"/>
<player seat="3" name="" chips="€0" win="€0" bet="€0"/>
<player seat="4" name="Cy" chips="€200" win="€0" bet="€2"/>
</players></general>
<round no="0"><action no="2" player="Cy" type="2" sum="€2"/>
<action no="1" player="Bo" type="1" sum="€1"/></round>
<round no="1"><cards type="Pocket" player="Bo">X X</cards>
<action no="4" player="Bo" type="23" sum="€6"/><action no="5" player="Cy" type="0" sum="€0"/>
<cards type="Pocket" player="Ada">HA S10</cards>
<action no="3" player="Ada" type="3" sum="€2"/><action no="6" player="Ada" type="3" sum="€4"/>
</round>
<round no="2"><cards type="Flop">C2 D7 H10</cards>
<action no="7" player="Bo" type="4" sum="€0"/><action no="8" player="Ada" type="5" sum="€20"/>
<action no="9" player="Bo" type="0" sum="€0"/></round></game>
"""
HAND = HEAD + GAME + "</session>"
NET = {"Ada": 7, "Bo": -6, "Cy": -2}


def test_a_hand():
    hand = only_hand(HAND)
    assert (hand.site, hand.id, hand.game, hand.hero) == ("ipoker", "9001", "holdem", "Ada")
    assert (hand.currency, hand.big_blind, hand.time) == ("EUR", 2, "2015-03-09 21:05:07")
    assert (hand.net, hand.rake, hand.board, hand.cards) == (NET, 1, "2c7dTh", {"Ada": "AhTs"})


def test_a_newer_client_leaves_the_uncalled_bet_out():
    text = HAND.replace("<mode>", "<client_version>23.1.1.4</client_version><mode>")
    assert only_hand(text.replace("€33", "€13")).net == NET


def test_the_declared_encoding_may_be_wrong():
    assert only_hand(HAND.encode("cp1252")).net == NET


@pytest.mark.parametrize("written", ["B&o", "B&amp;o"])
def test_an_ampersand_in_a_name(written):
    assert only_hand(HAND.replace('"Bo"', f'"{written}"')).net["B&o"] == -6


@pytest.mark.parametrize(
    ("title", "more", "game"),
    [
        ("PL", " X X X", "omaha5"),
        ("Omaha HiLow PL", " X X", "omaha-hilo"),
        ("Six Plus Holdem NL", "", "shortdeck-trips"),
    ],
)
def test_games(title, more, game):
    text = HAND.replace("Holdem NL", title).replace("X X", "X X" + more)
    assert only_hand(text.replace("C2", "C6")).game == game


def test_a_tournament():
    text = HAND.replace("<mode>", "<tournamentname>Nightly</tournamentname><mode>")
    hand = only_hand(text.replace("€33", "€34"))
    assert (hand.currency, hand.tournament, hand.net["Ada"]) == ("chips", True, 8)


def test_a_cut_off_last_game_is_skipped():
    for end in range(30, GAME.rindex("</round>"), 7):
        review = review_text(HEAD + GAME + GAME.replace("9001", "9002")[:end])
        assert [hand.id for hand in review.hands] == ["9001"]
        assert [skipped.id for skipped in review.skipped] == ["9002"]


def test_sessions_joined_together_keep_their_own_currency():
    review = review_text(HAND + "\n" + HAND.replace("9001", "9002").replace("EUR", "SEK"))
    assert [hand.currency for hand in review.hands] == ["EUR", "SEK"]


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('bet="€6"', 'bet="€8"', "'Bo' puts in 6, not 8"),
        ('type="5"', 'type="99"', "unknown type '99'"),
        ("Holdem NL", "7 Card Stud L", "stud"),
        ("<session", '<!DOCTYPE session [<!ENTITY a "b">]>\n<session', "entities is refused"),
    ],
)
def test_refusals(old, new, why):
    assert why in reason(HAND.replace(old, new))


def test_a_walk_with_no_small_blind_leaves_no_pot():
    walk = """<game gamecode="9003"><general><players>
<player name="Ada" chips="€9" win="€0" bet="€0"/><player name="Bo" chips="€9" win="€0" bet="€2"/>
</players></general><round no="0"><action no="1" player="Bo" type="2" sum="€2"/></round>
<round no="1"><cards type="Pocket" player="Ada">H7 S2</cards>
<action no="2" player="Ada" type="0" sum="€0"/></round></game>"""
    assert only_hand(HEAD + walk).net == {"Ada": 0, "Bo": 0}


def test_a_sign_with_no_code_is_not_play_money():
    text = HAND.replace("<tablecurrency>EUR</tablecurrency><currency>GBP</currency>", "")
    assert only_hand(text.replace("€", "₽")).currency == "₽"


ANTES = """<round no="0"><action no="0.1" player="Ada" type="15" sum="€0.25"/>\
<action no="0.2" player="Bo" type="15" sum="€0.25"/>
<action no="0.3" player="Cy" type="15" sum="€0.25"/>"""


def test_a_client_may_count_a_raiser_s_blind_twice():
    assert only_hand(edited(HAND, 'bet="€6"', 'bet="€7"')).net == NET


@pytest.mark.parametrize("bet", ["6", "6.25"])
def test_a_client_may_leave_out_a_raiser_s_ante(bet):
    text = edited(HAND, '<round no="0">', ANTES, 'bet="€6"', f'bet="€{bet}"')
    text = edited(text, 'bet="€26"', 'bet="€26.25"', 'bet="€2"', 'bet="€2.25"')
    assert only_hand(text).net == nets(Ada="6.75", Bo="-6.25", Cy="-2.25")


def posted(*posts, then, bet):
    """Ada comes back with these posts. She goes on to see the flop for 6, and wins."""
    lines = "".join(
        f'<action no="2.{at}" player="Ada" type="{kind}" sum="€{size}"/>'
        for at, (kind, size) in enumerate(posts, 1)
    )
    return edited(
        HAND,
        *('</round>\n<round no="1">', f'{lines}</round>\n<round no="1">'),
        *('no="3" player="Ada" type="3" sum="€2"', f'no="3" player="Ada" {then}'),
        *('bet="€26"', f'bet="€{bet}"'),
    )


def test_a_second_small_blind_is_live():
    assert only_hand(posted((1, 1), then='type="3" sum="€1"', bet=26)).net == NET


@pytest.mark.parametrize("bet", [26, 27])
@pytest.mark.parametrize("posts", [[(2, 3)], [(1, 1), (2, 2)], [(2, 2), (1, 1)]])
def test_what_is_posted_beyond_a_big_blind_is_dead(posts, bet):
    hand = only_hand(posted(*posts, then='type="4" sum="€0"', bet=bet))
    assert (hand.net, hand.rake, hand.big_blind) == (NET | {"Ada": 6}, 2, 2)


@pytest.mark.parametrize("bet", [6, 7])
@pytest.mark.parametrize("lost", range(1, 10))
def test_a_lost_action_is_no_odd_sum(lost, bet):
    text = re.sub(f'<action no="{lost}"[^>]*>', "", edited(HAND, 'bet="€6"', f'bet="€{bet}"'))
    assert [hand.net for hand in review_text(text).hands] in ([], [NET])


@pytest.mark.parametrize(
    ("order", "positions"), [("Ada Bo Di Cy", "HJ CO BTN BB"), ("Bo Di Ada Cy", "CO BTN SB BB")]
)
def test_a_small_blind_that_is_posted_late_is_a_newcomer_s_unless_it_is_due(order, positions):
    *folders, _ = names = order.split()
    seats = "".join(
        f'<player seat="{at}" name="{name}" chips="€9" win="€{2 * (name == "Cy")}"/>'
        for at, name in enumerate(names, 1)
    )
    folds = "".join(
        f'<action no="{at}" player="{name}" type="0" sum="€0"/>'
        for at, name in enumerate(folders, 3)
    )
    walk = f"""<game gamecode="9004"><general><players>{seats}</players></general><round no="0">
<action no="1" player="Cy" type="2" sum="€2"/><action no="2" player="Ada" type="1" sum="€1"/>
</round><round no="1"><cards type="Pocket" player="Ada">H7 S2</cards>{folds}</round></game>"""
    assert only_hand(HEAD + walk).positions == dict(zip(names, positions.split(), strict=True))
