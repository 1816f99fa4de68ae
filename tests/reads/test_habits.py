"""What the read learns from earlier hands, and what it must not."""

import pytest
from msgspec.structs import replace

from equity.reads.evidence import LAYOUT, evidence
from equity.reads.habits import RUN
from equity.reads.styles import PreflopStyle
from evaluator import parse_cards
from tests.review.scripted import played, script
from tests.review.support import only_hand, read_ranges, review_text

BOARD = "Kc7h2s9d4c"
BARRELS = "BTN r2.5, BB c / BB x, BTN b4, BB c / BB x, BTN b10, BB c / BB x, BTN b25, BB c"
CHECKS = "BTN r2.5, BB c / BB x, BTN x / BB x, BTN x / BB x, BTN x"
C_BET = "BTN r2.5, BB c / BB x, BTN b4, BB f"
GIVES_UP = "BTN r2.5, BB c / BB b4, BTN f"
WALK = "SB f"


def history(plays):
    """The big blind holds eights. A play may come with the cards that the button shows down."""
    texts = []
    for number, one in enumerate(plays, 1):
        play, cards = one if isinstance(one, tuple) else (one, None)
        board = BOARD[: 4 + 2 * play.count("/")] if "/" in play else ""
        shown = {"BTN": cards} if cards else {}
        texts.append(script(play, "BB", "8c8d", board, shown=shown, number=number))
    return "".join(texts)


def last_hand(plays):
    return review_text(history(plays)).hands[-1]


def button(plays):
    hand = last_hand([*plays, C_BET])
    return hand.reading.styles[hand.settled.players.index("BTN")]


def test_a_range_follows_first_actions_as_far_as_the_sample_allows():
    def after(count, play):
        hand = last_hand([play] * count + ["UTG r2.5, BB f"])
        return read_ranges(hand, -1)["UTG"].weights().mean()

    wild = [after(count, "UTG r2.5, BB f") for count in (0, 2, 10, 80)]
    assert wild == sorted(wild) and wild[1] < 0.3 and wild[-1] > 0.6
    assert after(80, "BTN r2.5, BB f") < 0.6 * wild[0]


@pytest.mark.parametrize(
    ("plays", "way"),
    [
        ([(BARRELS, "KsQd"), (CHECKS, "QsJd"), (CHECKS, "6s5s")], -1),
        ([(BARRELS, "KsQd"), (BARRELS, "QsJd"), (BARRELS, "6s5s")], 1),
    ],
    ids=["never bluffs", "maniac"],
)
def test_showdowns_move_a_bluff_catchers_equity_as_far_as_the_sample_allows(plays, way):
    none, *later = (
        last_hand([*plays * rounds, BARRELS]).decisions[-1].read_equity for rounds in (0, 1, 4, 16)
    )
    few, more, many = (way * (one - none) for one in later)
    assert 0 < few < more < many and few < 0.1 < many


def test_actions_teach_without_a_showdown():
    assert button([C_BET] * 30).postflop.bets > 0.3
    assert button([GIVES_UP] * 30).postflop.folds > 0.3


def test_hands_chosen_for_their_flops_or_showdowns_make_nobody_look_loose():
    assert button([C_BET] * 30).preflop == PreflopStyle()
    assert button([WALK, *[C_BET] * 10] * 3).preflop.raises > 0.5
    long, short = (button([WALK, *[C_BET] * count]).preflop for count in (30, RUN))
    assert long == short != button([WALK, *[C_BET] * (RUN // 2)]).preflop
    shown = [(BARRELS, "KsQd")] * 10
    chosen, whole = (button([*first, *shown] * 3).postflop for first in ([], [WALK]))
    assert chosen.bets < 0 < whole.bets


def bluffs(hand):
    """The score for bluffing that the button's cards give, if any."""
    (found,) = (one.of_cards for one in evidence(hand) if hand.players[one.seat] == "BTN")
    return found and LAYOUT.unpack(found)[2]


def test_a_hand_that_stays_hidden_at_showdown_is_known_by_whether_it_won():
    lost = script(BARRELS, "BB", "8c8d", BOARD)
    won = lost.replace("BB collected", "BTN collected")
    assert bluffs(only_hand(won).settled) < 0 < bluffs(only_hand(lost).settled)


def test_cards_shown_by_choice_teach_nothing_but_a_file_of_all_cards_does():
    hand = played(C_BET, "BB", "8c8d", BOARD[:6]).settled
    cards = [bytes(parse_cards(two)) for two in ("AcAd", "QcQd", "JcJd", "6s5s", "TcTd", "8c8d")]

    def showing(seats):
        known = tuple(two if seat in seats else b"" for seat, two in enumerate(cards))
        return replace(hand, deal=replace(hand.deal, cards=known))

    assert bluffs(showing({3, 5})) is None
    assert bluffs(showing(range(6))) > 0
