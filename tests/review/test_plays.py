"""One play for each action of the hero, the views of them, and records that stay as they are."""

import copy
import pickle
import re
from decimal import Decimal as D

import pytest
from msgspec import Struct

import equity
from tests.review import test_stud as stud
from tests.review.reports import NIGHT, nuts_folded
from tests.review.scripted import played
from tests.review.support import only_hand

BOARD = "Kc7h2s9d4c"
KEYS = ["street", "action", "amount", "pot", "verdict", "reason", "basis", "better", "loss"]
OF_THE_SOLVER = ["better_amount", "options"]
NO_VERDICT = dict.fromkeys(KEYS[4:] + OF_THE_SOLVER)


@pytest.fixture(scope="module")
def review():
    files = NIGHT, NIGHT.with_name("sit-and-go.txt")
    return equity.review_hands(files, range="25%", starts={"UTG": "15%"})


def facts(hand):
    return [(play.street, play.action, play.amount, play.pot) for play in hand.plays]


def last_play(hand):
    """As it is in JSON."""
    found = hand.to_dict()["plays"][-1]
    assert list(found) == KEYS + OF_THE_SOLVER
    return {key: found[key] for key in KEYS}


def against_aces(river, cards):
    """On the river the hero faces a bet of 4 into 5.50, which can only be from aces."""
    play = f"BTN r2.5, BB c / BB x, BTN x / BB x, BTN x / BB x, BTN b4, {river}"
    return played(play, "BB", cards, BOARD, starts={"BTN": "AA"})


def test_every_kind_of_action_in_holdem():
    play = "BTN r2.5, BB c / BB x, BTN b4, BB r12, BTN c / BB b10, BTN c / BB x, BTN b20, BB f"
    assert facts(played(play, "BB", "9h8h", BOARD, ante=0.25)) == [
        ("preflop", "call", 1.5, 5.5),
        ("flop", "check", 0, 7),
        ("flop", "raise", 12, 11),
        ("turn", "bet", 10, 31),
        ("river", "check", 0, 51),
        ("river", "fold", 0, 71),
    ]


def test_omaha_has_plays_and_no_verdicts():
    hand = only_hand(nuts_folded(1, 4))
    assert facts(hand) == [
        ("preflop", "raise", 6, 3),
        ("flop", "call", 10, 38),
        ("turn", "check", 0, 48),
        ("river", "fold", 0, 128),
    ]
    assert all(play.to_dict().items() > NO_VERDICT.items() for play in hand.plays)


def test_in_stud_an_ante_and_a_bring_in_are_no_plays():
    assert facts(only_hand(stud.ALL_IN, hero="Dan [x]")) == [
        ("third", "call", 2, 16),
        ("fourth", "fold", 0, 28),
    ]
    assert facts(only_hand(stud.ALL_IN, hero="Bob")) == [
        ("third", "raise", 4, 8),
        ("fourth", "bet", 4, 20),
        ("fifth", "bet", 8, 32),
        ("sixth", "bet", 8, 51),
    ]


def test_a_walk_has_no_play():
    assert played("SB f", "BB", "AsAd").plays == ()


def test_a_short_call_counts_only_the_pot_that_it_can_win():
    hand = played("BTN a, BB c", "BB", "AsAd", BOARD, stacks={"BB": 10})
    assert facts(hand) == [("preflop", "call", 9, 11.5)]


def test_a_bad_call():
    assert last_play(against_aces("BB c", "QsQd")) == {
        "street": "river", "action": "call", "amount": "4", "pot": "9.50",
        "verdict": "mistake", "basis": "odds", "better": "fold", "loss": "4",
        "reason": "This call needs 30% of that range to be worse than your hand; "
        "the read gives 0%.",
    }  # fmt: skip


def test_a_bad_fold():
    assert last_play(against_aces("BB f", "KsKd")) == {
        "street": "river", "action": "fold", "amount": "0", "pot": "9.50",
        "verdict": "mistake", "basis": "odds", "better": "call", "loss": "9.50",
        "reason": "No hand beats yours. A call needs 30% equity; the read gives 100%.",
    }  # fmt: skip


def test_a_good_play_has_nothing_better_and_no_loss():
    play = against_aces("BB c", "KsKd").plays[-1]
    assert (play.verdict, play.basis, play.better, play.loss) == ("good", "odds", None, None)


def test_a_bad_shove():
    play = "BTN r2.5, BB c / BB x, BTN x / BB x, BTN x / BB x, BTN b4, BB a, BTN c"
    hand = played(play, "BB", "QsQd", BOARD, starts={"BTN": "KK"})
    found, (fold, call, *_, shove) = last_play(hand), hand.to_dict()["plays"][-1]["options"]
    assert fold == {"action": "fold", "amount": "0", "perfect_ev": "0", "read_ev": "0"}
    assert call == {"action": "call", "amount": "4", "perfect_ev": "-4", "read_ev": "-4"}
    lost = -max(float(shove["perfect_ev"]), float(shove["read_ev"]))
    assert float(found.pop("loss")) == pytest.approx(lost, abs=0.011)
    assert found.pop("reason").endswith("you beat 0% of the rest, so a fold is better.")
    assert found == {
        "street": "river", "action": "raise", "amount": "97.50", "pot": "9.50",
        "verdict": "mistake", "basis": "solver", "better": "fold",
    }  # fmt: skip


def test_a_fold_where_the_solution_shoves():
    solved = equity.pushfold([10, 10])
    found = last_play(played("SB f", "SB", "AsAd", seats=2, stacks=10))
    loss = float(found.pop("loss"))
    assert loss == pytest.approx(solved.push_gains[0]["AA"], abs=0.04)
    assert solved.push_share[0] == pytest.approx(0.58, abs=0.005)
    assert found == {
        "street": "preflop", "action": "fold", "amount": "0", "pot": "1.50",
        "verdict": "mistake", "basis": "pushfold", "better": "raise",
        "reason": "With 10.0 big blinds at stake, the push-or-fold solution shoves 58% of hands "
        f"here. Shoving this one gains {loss:.2f} big blinds against folding.",
    }  # fmt: skip


def test_a_play_by_the_chart_has_no_loss():
    assert last_play(played("BTN r2.5, BB f", "BTN", "7c2d")) == {
        "street": "preflop", "action": "raise", "amount": "2.50", "pot": "1.50",
        "verdict": "mistake", "basis": "chart", "better": "fold", "loss": None,
        "reason": "With 72o, experts fold here nearly always. "
        "They hardly ever raise with it, or with any hand like it.",
    }  # fmt: skip


def test_every_play_has_a_verdict_or_the_reason_for_none(review):
    plays = [play for hand in review.hands for play in hand.plays]
    assert all(play.reason and bool(play.verdict) == bool(play.basis) for play in plays)
    assert all(bool(play.better) == (play.verdict == "mistake") for play in plays)
    assert {play.basis for play in plays} >= {"odds", "pushfold", "solver", "chart"}
    assert sum(bool(play.verdict) for play in plays) > 0.9 * len(plays)


def test_hiding_the_opponents_cards_changes_no_verdict_of_that_hand():
    texts = re.split(r"(?m)^(?=PokerStars )", NIGHT.read_text("utf-8"))[1:]
    shown = [
        text for text in texts if re.search(r"(?s)RIVER.*Hero: checks.*Villain\d: shows", text)
    ]
    assert len(shown) >= 5
    for text in shown:
        hidden = re.sub(r"(?m)^(Villain\d): shows .*", r"\1: mucks hand", text)
        hidden = re.sub(r"(?m)^Seat \d: Villain.* (showed|mucked) .*\n", "", hidden)
        before, after = only_hand(text), only_hand(hidden)
        assert len(before.cards) > len(after.cards) == 1
        assert before.to_dict()["plays"] == after.to_dict()["plays"]


def test_the_plays_are_the_heros_lines_of_the_betting(review):
    for hand in review.hands:
        lines = [(one.street, line) for one in hand.streets for line in one.actions.splitlines()]
        own = [(street, line.split()[1]) for street, line in lines if line.startswith("Hero ")]
        assert [(play.street, f"{play.action}s") for play in hand.plays] == [
            (street, word) for street, word in own if word not in ("antes", "posts")
        ]


def test_decisions_and_shoves_are_views_of_the_plays(review):
    def judged(one):
        return one.street, one.verdict, one.reason, one.loss

    for hand in review.hands:
        faced = [play for play in hand.plays if play.action in ("fold", "call", "raise")]
        faced = [play for play in faced if play.price or play.action != "raise"]
        for play, decision in zip(faced, hand.decisions, strict=True):
            assert (decision.action, decision.pot) == (play.action, play.pot)
            assert play.action != "call" or decision.call == play.amount
            as_shove = play.street, None, None, None
            assert judged(decision) == (as_shove if play.all_in else judged(play))
        shoves = [play for play in hand.plays if play.all_in]
        assert list(map(judged, shoves)) == list(map(judged, hand.shoves))
    blamed = [play for hand in review.hands for play in hand.plays if play.verdict == "mistake"]
    assert (
        sorted(map(judged, blamed))
        == sorted(judged(one) for _, one in review.mistakes(chart=True))
        != []
    )
    assert any(hand.shoves for hand in review.hands)


def parts(value):
    yield value
    if isinstance(value, Struct):
        value = tuple(getattr(value, name) for name in value.__struct_fields__)
    for part in value if isinstance(value, tuple) else ():
        yield from parts(part)


def test_no_part_of_a_settled_hand_or_a_play_can_be_changed(review):
    for part in parts(tuple((hand.settled, hand.plays) for hand in review.hands[::5])):
        if isinstance(part, Struct):
            with pytest.raises(AttributeError, match="immutable"):
                setattr(part, part.__struct_fields__[0], None)
        else:
            assert isinstance(part, tuple | str | bytes | int | float | D | None), part


def test_a_review_equals_its_copy(review):
    for twin in pickle.loads(pickle.dumps(review)), copy.deepcopy(review):
        assert twin == review and twin.to_dict() == review.to_dict()
        assert twin.hands[0] is not review.hands[0] and twin.hands[0] != review.hands[1]
