"""A bounty that the hand prints is part of what a play can win."""

import numpy as np
import pytest

from equity import pushfold
from equity.judging.hands import judge_plays
from equity.judging.stakes import Stakes
from equity.reads.model import shipped
from equity.review.tournaments.bounties import stakes_of
from equity.review.tournaments.prize_money import AtStake
from equity.tournament.payout import Payout
from tests.review.scripted import in_tournament, script
from tests.review.support import only_hand

BOARD = "Kc7h3s6dTd"


def knockout(*arguments, heads=(), **options):
    """For $5 to the prizes and $5 on each head. With `heads` it is progressive."""
    text = in_tournament(script(*arguments, seats=3, **options)).replace("$9+$1", "$5+$5+$1")
    for head in heads:
        text = text.replace(" in chips)", f" in chips, ${head} bounty)", 1)
    return only_hand(text)


def call_with(cards, stack, **options):
    stacks, shown = {"BTN": 30, "SB": 12, "BB": stack}, {"SB": "AsAd"}
    return knockout("SB a, BB c", "BB", cards, BOARD, stacks=stacks, shown=shown, **options)


def test_a_call_that_covers_needs_less():
    covered, covers = (call_with("8c5c", stack).plays[0] for stack in (11, 13))
    assert covered.judgement.needed == pytest.approx(covered.price.needed, abs=0.01)
    # Half of each entry is on its head, so a bounty is worth half of a starting stack.
    assert covers.judgement.needed == pytest.approx(11 / (24 + 55 / 6), abs=0.005)
    assert (covers.verdict, covers.judgement.prize_ev) == ("good", None)
    assert "with the bounties" in covers.reason


def test_a_progressive_bounty_pays_half_and_a_larger_one_more():
    plain, usual, large = (
        call_with("8c5c", 13, heads=heads).plays[0].judgement.needed
        for heads in ((), (5, 5, 5), (5, 12, 5))
    )
    assert usual == pytest.approx(11 / (24 + 55 / 12), abs=0.005)
    assert plain < usual and large < usual


def test_grown_bounties_show_how_many_entries_a_stack_holds():
    hand = call_with("8c5c", 13, heads=(10, 10, 10)).settled
    heads = stakes_of(hand, AtStake(knockout=True)).heads
    assert heads == pytest.approx([10 / (4 * 5 + 10) * 55 / 3] * 3)
    later = stakes_of(hand, AtStake(knockout=True, least_stack=55 / 30)).heads
    assert later == pytest.approx([10 / (10 * 5 + 10) * 55 / 3] * 3)


@pytest.mark.parametrize(
    ("play", "hero", "gains"),
    [("BTN a", "BTN", lambda solved: solved.push_gains[0]),
     ("SB a, BB f", "BB", lambda solved: solved.call_gains[1][0]),
     ("BTN a, SB f, BB f", "SB", lambda solved: solved.call_gains[0][0])],
)  # fmt: skip
def test_in_prizes_it_gains_what_the_solver_says(play, hero, gains):
    stacks, heads, prizes = {"BTN": 9, "SB": 12, "BB": 14}, [10, 25, 5], [30.0, 15]
    hand = knockout(play, hero, "KhJd", stacks=stacks, heads=heads)
    stakes = stakes_of(hand.settled, AtStake(tuple(prizes), "USD"))
    (judged,), *_ = judge_plays(shipped(), hand.settled, hand.plays, hand.reading, stakes)
    found = judged.judgement.shove or judged.judgement
    solved = pushfold(stacks.values(), prizes=prizes, bounties=heads, progressive=True)
    assert found.prize_ev == pytest.approx(gains(solved)["KJo"], abs=0.5)  # of a pot of 53


def test_a_steep_payout_keeps_a_bountys_worth_in_chips():
    hand = call_with("8c5c", 13).settled
    steep = Stakes(heads=np.full(3, 4.0)).steep(hand).whole(hand)
    assert steep.per_chip == pytest.approx(1) and (steep.bounties == 4).all()
    assert Payout.steep(np.full(4, 25.0)).prizes == pytest.approx([49, 30, 21, 0], abs=0.5)
