"""A damaged history gives hands whose money adds up, or skips. See tests/ranges/test_fuzz.py."""

import json

import pytest
from hypothesis import given, note
from hypothesis import strategies as st

from equity.histories.ledger import settle
from equity.histories.record import Skipped, Unread, UnreadableError
from equity.judging.prices import find_plays
from equity.judging.showdown import show_down
from equity.judging.your_range import YourRange
from equity.review.result import Review
from equity.review.reviewed import ReviewedHand
from equity.review.tournaments.prize_money import AtStake
from tests.histories import test_phh as phh
from tests.histories import test_pokernow as pokernow
from tests.histories import test_pokerstars as stars
from tests.histories.support import records
from tests.ranges.test_fuzz import corrupted, examples, shuffled
from tests.review.samples import HISTORIES

ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    9,
    0.5,
    1e300,
    10**40,
    "",
    "7",
    "As",
    "River",
    [],
    ["As"],
    {},
]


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
        found = records(text)
    except UnreadableError:
        return []
    hands = []
    for hand in found:
        if isinstance(hand, Unread | Skipped):
            assert 0 < len(hand.reason) < 400
            continue
        try:
            settled = settle(hand, "hands.txt")
        except UnreadableError as reason:
            assert 0 < len(str(reason)) < 400
            continue
        end = settled.ending()
        if hand.cashed_out:  # the house keeps what those players would have won
            assert sum(paid.won for paid in settled.payments) + settled.rake <= end.pot + hand.slack
        else:
            from_house = hand.house + sum(hand.extras.values())
            assert abs(sum(settled.net) + settled.rake - from_house) <= hand.slack
        assert settled.rake >= 0
        assert min(end.behind) >= -hand.slack
        showdown, has_hero = show_down(settled), settled.hero is not None
        plays = find_plays(settled, showdown, YourRange({})) if has_hero else ()
        hands.append(ReviewedHand(settled, showdown, AtStake(), plays=plays))
    json.dumps(Review(hands, [], 0, []).to_dict(), allow_nan=False)
    return hands


@pytest.mark.parametrize("site", HISTORIES)
def test_the_samples_are_whole(site):
    for text in HISTORIES[site]:
        assert {hand.site for hand in reviewed(text)} == {site}


@pytest.mark.slow
@pytest.mark.parametrize("site", HISTORIES)
@examples(120)
@given(st.randoms(use_true_random=True))
def test_damage(site, chance):
    text = damage(HISTORIES[site], chance)
    note(text)
    reviewed(text)


def _with_one_value_changed(value, chance):
    if not (isinstance(value, dict | list) and value and chance.randrange(12)):
        return chance.choice(ODD_VALUES)
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = _with_one_value_changed(value[key], chance)
    return value


@pytest.mark.slow
@examples(600)
@given(st.randoms(use_true_random=True))
def test_json_of_another_shape(chance):
    value = json.loads(chance.choice([*HISTORIES["ohh"], HISTORIES["pokernow"][-1]]))
    text = json.dumps(_with_one_value_changed(value, chance))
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
    skipped, *hands = records(text)
    assert "10,000 characters" in skipped.reason
    assert hands == records(stars.ALL_IN) * 200
