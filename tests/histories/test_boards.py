"""Second and third boards. Each site's own tests have its usual spelling."""

import pytest

import equity
from tests.histories import test_ipoker as ipoker
from tests.histories.test_pokerstars import ALL_IN, NET
from tests.review.starslike import edited
from tests.review.support import only_hand
from tests.shared import ABSENT, SHARED

FIRST = "Kd7c2h9s3d"
TURN, RIVER = "TURN *** [Kd 7c 2h] [4c]", "RIVER *** [Kd 7c 2h 4c] [5c]"


@pytest.mark.parametrize(
    ("streets", "summary", "second"),
    [
        ([TURN, RIVER], "", "Kd7c2h4c5c"),
        ([], "[4c 5c]", "Kd7c2h4c5c"),
        ([RIVER], "[4c 5", "Kd7c2h4c5c"),
        ([TURN, TURN, RIVER], "[6c 8c]", "Kd7c2h4c5c"),
        ([TURN.replace("4c", "Zz"), RIVER], "", "Kd7c2h4c5c"),
        ([TURN, RIVER.replace("5c", "")], "", "Kd7c2h4c"),
        ([TURN.replace("4c", "Zz"), "RIVER *** [5c]"], "", None),
        ([RIVER.replace("5c", "4c")], "", None),
        ([RIVER.replace("5c", "As")], "", None),  # Ann holds it
        ([RIVER.replace("5c", "3d")], "", None),  # the first river
    ],
)
def test_a_damaged_board_loses_itself_alone(streets, summary, second):
    lines = "".join(f"*** SECOND {street}\n" for street in streets)
    text = edited(ALL_IN, "*** SHOW", f"{lines}*** SHOW")
    hand = only_hand(text + f"SECOND Board {summary}\n" * bool(summary))
    assert (hand.boards, hand.net) == ((FIRST, second) if second else (FIRST,), NET)
    assert ("not give every board" in hand.note) == (len(second or "") < 10)


def test_ipoker_deals_a_street_again():
    again = '<round no="3"><cards type="Flop">C3 D8 HJ</cards></round></game>'
    assert only_hand(ipoker.HAND.replace("</game>", again)).boards == ("2c7dTh", "3c8dJh")


@pytest.mark.parametrize(
    ("file", "later"),
    [
        ("ggpoker/run-three-times.txt", 2),
        ("ggpoker/plo5-6max-usd-2-5-202104-jackpot.txt", 1),
        ("pokerstars/plo-6max-usd-200-400-201505-rit-leaves-table.txt", 1),
        ("wpn/nlo8-6max-usd-3-6-202104-rit.txt", 1),
        ("pokernow/run-it-twice.csv", 2),
    ],
)
def test_real_boards_are_whole(file, later):
    if not SHARED.exists():
        pytest.skip(ABSENT.kwargs["reason"])
    hands = equity.review_hands(SHARED / "histories" / file).hands
    assert [len(board) for hand in hands for board in hand.boards[1:]] == [10] * later
