"""What must hold in any spot of any game."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from equity import calculate, calculate_many, study_spot
from equity.engine.exact.enumeration.method import Enumeration
from equity.engine.exact.multiway.method import MultiwaySweep
from equity.engine.exact.sweep.method import Sweep
from tests import naive
from tests.engine.test_methods import assert_same, count_by, seated
from tests.support import column, range_text

FIGURES = "win", "tie", "lose", "equity"


@st.composite
def spots(draw, games=tuple(naive.GAMES), most_seats=5):
    """Each player's first hand is free, so that a deal exists. The others may clash."""
    game = draw(st.sampled_from(games))
    size, deck = naive.GAMES[game].hole_cards, naive.deck(game)
    rng = draw(st.integers(0, 2**32).map(random.Random))
    rng.shuffle(deck)
    players = []
    for seat in range(draw(st.integers(2, most_seats))):
        hands = [deck[seat * size : (seat + 1) * size]]
        hands += [rng.sample(deck, size) for _ in range(draw(st.integers(0, 3)))]
        players.append({"".join(sorted(hand)): rng.choice([1, 0.5, 0.01]) for hand in hands})
    shown, dead = draw(st.sampled_from([0, 3, 4, 5])), draw(st.integers(0, 3))
    rest = deck[len(players) * size :]
    return players, rest[:shown], rest[shown : shown + dead], game


def exactly(players, board, dead, game):
    return calculate(list(map(range_text, players)), board, dead, game=game, method="exact")


@given(spots())
def test_shares_add_up(spot):
    result = exactly(*spot)
    assert sum(column(result, "equity")) == pytest.approx(1)
    for player in result.players:
        assert player.win + player.tie + player.lose == pytest.approx(1)
        assert player.win - 1e-12 <= player.equity <= player.win + player.tie + 1e-12


@given(spots(), st.permutations("cdhs"), st.randoms())
def test_seat_order_card_order_and_suits_change_nothing(spot, suits, rng):
    players, board, dead, game = spot
    swap = str.maketrans("cdhs", "".join(suits))

    def mixed(cards):
        return "".join(rng.sample(cards, len(cards))).translate(swap)

    order = rng.sample(range(len(players)), len(players))
    moved = [{mixed(naive.split(hand)): w for hand, w in players[seat].items()} for seat in order]
    before, after = exactly(*spot), exactly(moved, mixed(board), mixed(dead), game)
    assert before.deals == after.deals
    for name in FIGURES:
        assert column(after, name) == pytest.approx([column(before, name)[at] for at in order])


@given(spots(games=("holdem", "shortdeck", "shortdeck-trips"), most_seats=2))
def test_the_exact_methods_agree(spot):
    players, board, dead, game = spot
    if not board:  # a short sweep
        held = "".join(hand for player in players for hand in player)
        dead = [card for card in naive.deck(game) if card not in naive.split(held)][8:]
    texts = list(map(range_text, players))
    question, expected = (texts, board, dead, game), exactly(players, board, dead, game)
    for method in Sweep, Enumeration, MultiwaySweep:
        if method.covers(*seated(*question)):
            assert_same(count_by(method, *question), expected)


@given(spots(most_seats=3).filter(lambda spot: spot[1]))
def test_every_job_gives_the_same_equities(spot):
    players, board, dead, game = spot
    texts, expected = list(map(range_text, players)), column(exactly(*spot), "equity")
    assert column(study_spot(texts, board, dead, game=game), "equity") == pytest.approx(expected)
    row = {f"p{seat}": [text] for seat, text in enumerate(texts, 1)}
    found = calculate_many(row | {"board": ["".join(board)], "dead": ["".join(dead)]}, game=game)
    assert [found[f"equity{seat + 1}"][0] for seat in range(len(texts))] == pytest.approx(expected)
