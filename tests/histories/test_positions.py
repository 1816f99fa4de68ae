"""Who sat where, and which calls close the betting."""

import re

import pytest

import equity
from tests.review.scripted import played, script
from tests.review.support import assert_survives_export, only_hand
from tests.shared import ABSENT, SHARED

HISTORIES = SHARED / "histories"


@pytest.mark.parametrize(
    "order",
    ["SB BB", "BTN SB BB", "HJ CO BTN SB BB", "UTG HJ CO BTN SB BB", "UTG LJ HJ CO BTN SB BB",
     "UTG UTG+1 UTG+2 LJ HJ CO BTN SB BB"],
)  # fmt: skip
def test_seats_are_named_back_from_the_button(order):
    hand = played("SB r3, BB f", "BB", "7c2d", seats=len(order.split()))
    assert list(hand.positions.values()) == list(hand.stacks) == order.split()
    assert hand.position == "BB"


def test_a_straddler_sits_before_the_rest():
    text = script("UTG r2, BTN r6, UTG f", "BTN", "AsKs").replace(
        "*** HOLE CARDS ***", "UTG: posts straddle $2\n*** HOLE CARDS ***"
    )
    hand = only_hand(text.replace("UTG: raises $1 to $2\n", ""))
    assert hand.positions == {name: name for name in hand.stacks}


def all_in_on_the_ante(seat, play):
    """A hand in which this seat has only its ante, and so neither posts a blind nor acts."""
    stacks = dict.fromkeys(("UTG", "HJ", "CO", "BTN", "SB", "BB"), 100) | {seat: 0.1}
    text = script(play, "UTG", "AsAd", "Kc7h2s9d4c", stacks=stacks, ante=0.1)
    return re.sub(rf"{seat}: (posts (small|big) blind|calls).*\n", "", text)


@pytest.mark.parametrize("seat", ["HJ", "CO", "BTN", "SB", "BB"])
def test_a_player_who_is_all_in_on_the_ante_keeps_their_seat(seat, tmp_path):
    text = all_in_on_the_ante(seat, f"UTG r3, {seat} c")
    hand = only_hand(text)
    assert hand.positions == {name: name for name in hand.stacks}
    assert hand.position == "UTG"
    (tmp_path / "hand.txt").write_text(text)
    assert_survives_export(tmp_path / "hand.txt", tmp_path / "hand.ohh")


def test_seat_lines_out_of_order_do_not_move_those_who_acted():
    lines = all_in_on_the_ante("CO", "UTG r3, CO c").splitlines(keepends=True)
    lines[2], lines[3] = lines[3], lines[2]
    order = [name for name in only_hand("".join(lines)).stacks if name != "CO"]
    assert order == ["UTG", "HJ", "BTN", "SB", "BB"]


@pytest.mark.skipif(not HISTORIES.exists(), reason=ABSENT.kwargs["reason"])
def test_the_button_is_the_one_that_real_files_name():
    checked = 0
    for file in sorted((HISTORIES / "ggpoker").glob("rush*")):
        texts = file.read_text("utf-8-sig").split("Poker Hand #")
        for hand in equity.review_hands(file).hands:
            text = next(text for text in texts if text.startswith(f"{hand.id}:"))
            seat = re.search(r"Seat #(\d+) is the button", text)[1]
            assert hand.positions[re.search(rf"Seat {seat}: (.*) \(", text)[1]] == "BTN"
            checked += 1
    assert checked > 3


@pytest.mark.parametrize(
    ("play", "board", "stacks", "closes"),
    [
        ("BTN r3, BB f", "", 100, False),
        ("BTN a, BB f", "", 20, True),
        ("BTN r10, BB f", "", {"BB": 8}, True),
        ("SB c, BB x / SB b3, BB f", "Kc7h2s", 100, False),
        ("CO a, BTN c, BB f", "Kc7h2s9d4c", {"CO": 10}, False),  # a side pot is still to play for
        ("BTN r3, BB c / BB x, BTN a, BB f", "Kc7h2s", 100, True),
        ("BTN r3, BB c / / / BB x, BTN b3, BB f", "Kc7h2s9d4c", 100, True),
        ("BTN r3, SB c, BB c / / / SB b3, BB f, BTN f", "Kc7h2s9d4c", 100, False),
    ],
)
def test_a_call_closes_the_betting_if_no_bet_can_follow(play, board, stacks, closes):
    hand = played(play, "BB", "8c3d", board, stacks=stacks, shown={"BTN": "AsAd"})
    assert hand.decisions[-1].closes is closes
