"""A damaged history gives hands whose money adds up, or skips. See tests/test_fuzz.py."""

import io
import json

import pytest
from hypothesis import given, note
from hypothesis import strategies as st

from equity.review.analysis import analyse
from equity.review.hand import Unread, UnreadableError
from equity.review.ledger import settle
from equity.review.result import Review
from equity.review.sites import read_hands
from tests.review import test_analysis as analysis
from tests.review import test_courchevel as courchevel
from tests.review import test_ggpoker as gg
from tests.review import test_ignition as ignition
from tests.review import test_ipoker as ipoker
from tests.review import test_partypoker as party
from tests.review import test_phh as phh
from tests.review import test_poker888 as poker888
from tests.review import test_pokernow as pokernow
from tests.review import test_pokerstars as stars
from tests.review import test_stud as stud
from tests.review import test_two_boards as two_boards
from tests.review import test_winamax as winamax
from tests.review import test_wpn as wpn
from tests.test_fuzz import corrupted, examples, shuffled

DEALT = "d dh p1 AhAd; d dh p2 KhKd; d dh p3 QhQd"
DATED = "players = ['Ann', 'Bo']\nhand = 7\nyear = 2026\nmonth = 3\nday = 1\ntime = 20:40:00\n"
HISTORIES = {
    "888": [poker888.HAND],
    "ggpoker": [gg.STEAL, gg.ALL_IN, gg.CASH_OUTS, two_boards.BOMB_POT],
    "ignition": [ignition.SHOWDOWN, ignition.WALK, ignition.TOURNAMENT],
    "ipoker": [ipoker.HAND],
    "partypoker": [party.OLD, party.NEW],
    "phh": [
        phh.phh("p2 cbr 6; p1 f", antes=(0, 3), more=DATED + "finishing_stacks = [95, 105]"),
        phh.phh(f"p2 cc; p1 cc; {phh.DOWN}; p1 sm AhAd; p2 sm", more="winnings = [4, 0]"),
        stud.phh(stud.checked_down("????3c5h7dJc??", "KsKh9d9c4sTd2s") + "; p1 sm As2d3c5h7dJcKd"),
        "[1]\n"
        + phh.phh(
            f"{DEALT}; p3 cbr 90; p1 cc; p2 cc; d db 2c7d9h; d db Js; d db 3d", (30, 60.5, 90)
        ),
    ],
    "pokernow": [pokernow.save(pokernow.TABLE)],
    "pokerstars": [
        stars.STEAL,
        stars.ALL_IN,
        stars.WINNER_CASHES_OUT,
        analysis.SIDE_POT,
        stud.ALL_IN,
        courchevel.FOLDED,
    ],
    "winamax": [winamax.STEAL, winamax.ALL_IN],
    "wpn": [wpn.SHOWDOWN, wpn.WALK, wpn.OLD, wpn.ALL_IN],
}


def damage(samples, chance):
    text = chance.choice(samples)
    for _ in range(chance.choice([1, 1, 2, 4])):
        lines, spare = text.split("\n"), chance.choice(samples)
        if chance.randrange(3):
            at = chance.randrange(len(lines))
            lines[at] = corrupted(lines[at], spare, chance)
        else:
            lines = shuffled(lines, spare.split("\n"), chance)
        text = "\n".join(lines)
    return text


def reviewed(text):
    """The hands that are not skipped, each checked to balance."""
    try:
        found = list(read_hands(io.StringIO(text, newline=None)))
    except UnreadableError:
        return []
    hands = []
    for hand in found:
        if isinstance(hand, Unread):
            assert 0 < len(hand.reason) < 400
            continue
        try:
            ledger = settle(hand)
        except UnreadableError as reason:
            assert 0 < len(str(reason)) < 400
            continue
        pot = ledger.betting.pots_by_street[-1]
        if hand.cashed_out:  # the house keeps what those players would have won
            assert sum(ledger.won.values()) + ledger.rake <= pot + hand.slack
        else:
            from_house = hand.house + sum(hand.extras.values())
            assert abs(sum(ledger.net.values()) + ledger.rake - from_house) <= hand.slack
        assert ledger.rake >= 0
        assert min(ledger.betting.behind.values()) >= -hand.slack
        if hand.hero not in ledger.net:
            hand.hero = None
        hands.append(analyse(hand, ledger, "hands.txt", None))
    json.dumps(Review(hands, [], 0, []).to_dict(), allow_nan=False)
    return hands


@pytest.mark.parametrize("site", HISTORIES)
def test_the_samples_are_whole(site):
    for text in HISTORIES[site]:
        assert {hand.site for hand in reviewed(text)} == {site}


@pytest.mark.parametrize("site", HISTORIES)
@examples(120)
@given(st.randoms(use_true_random=True))
def test_damage(site, chance):
    text = damage(HISTORIES[site], chance)
    note(text)
    reviewed(text)


@pytest.mark.parametrize("blind", ["1e-9999999", "1e-99999999999", "0e99999999999"])
def test_a_vanishing_amount_is_zero(blind):
    text = phh.phh("p2 cbr 6; p1 f", blinds=(0, 77)).replace("77", blind)
    assert reviewed(text) == []


def test_an_endless_big_blind_is_not_believed():
    change = f"The game's big blind was changed from 2 to {'9' * 400}."
    short = pokernow.STEAL.replace("big blind of 2", "big blind of 2 and go all in")
    hands = reviewed(pokernow.save(pokernow.rows(pokernow.STEAL, short, after=change)))
    assert [hand.big_blind for hand in hands] == [2, 2]


@pytest.mark.parametrize("length", [10_001, 70_000, 300_000])
def test_a_long_line_spoils_only_its_own_hand(length):
    text = f"{stars.STEAL}\n{' ' * length}{'x' * length}\n{stars.ALL_IN * 200}"
    skipped, *hands = read_hands(io.StringIO(text))
    assert "10,000 characters" in skipped.reason
    assert hands == list(read_hands(io.StringIO(stars.ALL_IN))) * 200
