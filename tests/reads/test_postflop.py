"""The chances after the flop, and their kernels against plain NumPy."""

import numpy as np
import pytest
from msgspec.structs import astuple, replace

from equity.ranges.combos import COUNT
from equity.reads import postflop
from equity.reads.board import Board
from equity.reads.evidence import Witness
from equity.reads.line import CALL, FOLD, RAISE, Postflop, Step, trace
from equity.reads.model import Model, parts, shipped
from equity.reads.ranges import Ranges, Reading
from equity.reads.styles import PostflopStyle, Style
from evaluator import parse_cards
from tests.review.scripted import played

FLOP, TURN = (Board(list(parse_cards(text))) for text in ("Kh7h2s", "Kh7h2s9d"))
FIRST = Postflop(1, 0, 0, 0, 0, 1, 1, 9.0, False, False, False, True, False, 0, 1, False)
FACING = replace(FIRST, street=2, raises=1, price=0.28, faced=0.65, depth=0.6, has_checked=True)
WEIGHTS = np.random.default_rng(1).random(COUNT) ** 4


@pytest.mark.parametrize(
    ("board", "now", "highest"),
    [(FLOP, FIRST, RAISE + 4), (TURN, FACING, RAISE + 2), (TURN, replace(FACING, depth=0), CALL)],
)
def test_the_chances_are_the_networks_with_what_cannot_be_done_ruled_out(board, now, highest):
    for player, found in zip(
        shipped(), postflop.chances(shipped(), board, WEIGHTS, now), strict=True
    ):
        network = player.answering if now.raises else player.betting
        odds = np.exp(network.logits(board.features(WEIGHTS), postflop.features(now, board)))
        odds[FOLD] *= now.raises
        odds[highest], odds[highest + 1 :] = odds[highest:].sum(axis=0), 0
        np.testing.assert_allclose(found, odds / odds.sum(axis=0), rtol=2e-3)


def test_a_seats_style_moves_its_chances_but_not_the_chart():
    hand = played("BTN r2.5, BB c / BB b3, BTN f", "BTN", "8c8d", "Kh7h2s").settled
    line = trace(hand.script(len(hand.moves)))
    step, expert = line.steps[-2], shipped().expert

    def ranges(model=None, **style):
        styles = [Style()] * 6
        styles[step.seat] = Style(postflop=PostflopStyle(**style))
        return Ranges(model or shipped(), line, Reading(tuple(styles)), hand.deal.boards[0])

    def chances(seat=step.seat, **style):
        return ranges(**style).chances(seat, TURN, WEIGHTS, FACING)

    assert (chances(folds=1)[FOLD] > chances()[FOLD]).all()
    assert (chances(bets=1)[RAISE] > chances()[RAISE]).all()
    more = chances(bluffs=1)[RAISE] / chances()[RAISE]
    assert more[TURN.weakness.argmin()] < 1.02 and more[TURN.weakness.argmax()] > 2
    assert (chances(seat=0, bets=1) == chances()).all()
    weights = ranges().weights(step.seat, step.at)
    experts, _ = postflop.chances(Model(expert, expert), FLOP, weights, step.situation)
    assert (ranges(bets=1).chart(step) == experts).all()


def slopes(likelihood):
    """Of its logarithm along each trait, at a stranger's style."""
    steps, stranger = 0.01 * np.eye(4), np.array(astuple(PostflopStyle()))
    up, down = (
        [likelihood(PostflopStyle(*stranger + way * one)) for one in steps] for way in (1, -1)
    )
    return np.log(np.divide(up, down)) / 0.02


def tally(score, scores, chances):
    return np.concatenate([score, ((scores * chances) @ scores.T)[np.tril_indices(4)]])


@pytest.mark.parametrize(("action", "size"), [(FOLD, 0), (CALL, 0), (RAISE, 0.6)])
def test_the_evidence_is_the_slope_of_the_likelihood(action, size):
    """A bet on the flop, and then an answer to a bet on the turn."""
    bet, answer = Step(0, 0, FIRST, RAISE, 0.5), Step(1, 0, FACING, action, size)
    witness, free = Witness(WEIGHTS, parts()[0]), TURN.unblocked
    on_flop = postflop.chances(parts()[0], FLOP, WEIGHTS, FIRST)

    def after_bet(style):
        chances = postflop.in_style(style, *on_flop, FLOP)[postflop.outcome(bet)]
        return WEIGHTS * FLOP.spread(chances)

    on_turn = postflop.chances(parts()[0], TURN, after_bet(PostflopStyle()), FACING)

    def endings(style):
        """The chance of each [outcome, combo] on the turn."""
        found = postflop.in_style(style, *on_turn, TURN)[: RAISE + 3, TURN.kinds] * after_bet(style)
        return found[:, free] / found[:, free].sum()

    def held(style):
        return endings(style)[taken] / endings(style)[taken].sum()

    def assert_close(found, expected):
        np.testing.assert_allclose(found, expected, rtol=0.01, atol=1e-4)

    taken = postflop.outcome(answer)
    witness.see(FLOP, bet)
    first = witness.of_actions.copy()
    assert_close(first[:4], slopes(lambda style: after_bet(style).sum()))
    witness.see(TURN, answer)
    scores, chances = slopes(lambda style: endings(style).sum(axis=1)), endings(PostflopStyle())
    assert_close(witness.of_actions - first, tally(scores[:, taken], scores, chances.sum(axis=1)))
    scores, combo = slopes(held), int(free.nonzero()[0][100])
    assert_close(witness.of_combo(combo), tally(scores[:, 100], scores, held(PostflopStyle())))
    losers = TURN.levels() > 30
    score = slopes(lambda style: held(style) @ losers[free])
    assert_close(witness.of_some(losers), tally(score, score[:, None], 1))
