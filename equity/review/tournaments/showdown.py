"""What a showdown is worth in prizes."""

from collections.abc import Sequence

import numpy as np

from equity.engine import Endings, Work, answer, count_endings, heads_up_endings, sample_endings
from equity.histories import stud
from equity.histories.betting import Pot, seats_of
from equity.histories.deal import STUD_STREETS, held_cards
from equity.histories.precision import CAREFUL
from equity.review.reviewed import ReviewedHand
from equity.review.wagers import Middle
from equity.spot.boards import BETWEEN_BOARDS
from equity.spot.spot import read_spot
from equity.tournament.field import Floats
from equity.tournament.payout import Payout
from evaluator.cards import to_mask
from evaluator.games import GAMES

_DEALS = 250_000  # of a sample, which puts each chance within a standard error of 0.001


def all_in_endings(hand: ReviewedHand, pots: Sequence[Pot]) -> Endings:
    """Each way that the hand's all-in could have ended, and its chance."""
    assert hand.all_in_street
    game, players, street = GAMES[hand.game], pots[0].players, hand.all_in_street
    hands, board = [hand._cards_on(name, street) for name in players], hand._board_on(street)
    seats = seats_of([pot.players for pot in pots])
    if game.has_board and hand._double_board:
        return sample_endings(read_spot(hands, board or BETWEEN_BOARDS, "", game), seats, _DEALS)
    if game.has_board:
        masks = [to_mask(held_cards(cards)) for cards in hands]
        return count_endings(game, masks, to_mask(held_cards(board)), seats)
    held = {name: held_cards(text) for name, text in hand.cards.items()}
    dead = stud.exposed(held, players, STUD_STREETS.index(street))
    spot = stud.read_stud_spot(hand.game, hands, board, bool(hand.boards), dead)
    if not game.has_low and len(players) == 2:
        first = answer(spot, CAREFUL, Work()).players[0]
        return heads_up_endings(first.win, first.tie, seats)
    return sample_endings(spot, seats, _DEALS)


def mean_prizes(payout: Payout, middle: Middle, pots: Sequence[Pot], endings: Endings) -> Floats:
    """The mean prize of every seat. The endings' seats are the players of the first pot."""
    names = list(middle.stacks)
    stacks = np.tile([float(middle.behind(name)) for name in names], (len(endings.chances), 1))
    won = np.array([float(pot.amount) for pot in pots]) @ endings.shares
    stacks[:, list(map(names.index, pots[0].players))] += won
    return endings.chances @ payout.worth(stacks)
