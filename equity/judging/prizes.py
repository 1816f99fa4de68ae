"""What a showdown is worth in prizes."""

from decimal import Decimal

import numpy as np

from equity.betting.pots import Middle, Pots, places_in
from equity.engine import Endings, Work, answer, count_endings, heads_up_endings, sample_endings
from equity.histories import stud
from equity.histories.deal import Deal, cards_text
from equity.histories.precision import CAREFUL
from equity.spot.spot import read_spot
from equity.tournament.field import Floats
from equity.tournament.payout import Payout
from evaluator.cards import BETWEEN_BOARDS, to_mask
from evaluator.games import GAMES

_DEALS = 250_000  # of a sample, which puts each chance within a standard error of 0.001


def all_in_endings(deal: Deal, pots: Pots, street: int) -> Endings:
    """Each way that an all-in on this street could have ended, and its chance."""
    game, seats, places = GAMES[deal.game], pots[0].seats, places_in([pot.seats for pot in pots])
    if game.has_board and not deal.double_board:
        masks = [to_mask(deal.cards[seat]) for seat in seats]
        return count_endings(game, masks, to_mask(deal.boards_on(street)[0]), places)
    hands = [cards_text(deal.held(seat, street)) for seat in seats]
    if game.has_board:
        board = deal.board_text(street) or BETWEEN_BOARDS
        return sample_endings(read_spot(hands, board, "", game), places, _DEALS)
    spot = stud.read_stud_spot(deal, hands, street, stud.exposed(deal, seats, street))
    if not game.has_low and len(seats) == 2:
        first = answer(spot, CAREFUL, Work()).players[0]
        return heads_up_endings(first.win, first.tie, places)
    return sample_endings(spot, places, _DEALS)


def mean_prizes(payout: Payout, middle: Middle[Decimal], pots: Pots, endings: Endings) -> Floats:
    """The mean prize of every seat. The endings' places are those in the first pot."""
    stacks = np.tile(np.array(middle.behind, np.float64).clip(0), (len(endings.chances), 1))
    stacks[:, pots[0].seats] += np.array([float(pot.amount) for pot in pots]) @ endings.shares
    won = np.zeros(stacks.shape)
    if payout.bounties is not None:  # it goes with the pot that holds a player's last chips
        for seat, last in {seat: at for at, pot in enumerate(pots) for seat in pot.seats}.items():
            is_out = stacks[:, seat, None] == 0
            won[:, pots[0].seats] += payout.bounties[seat] * is_out * endings.shares[:, last]
    return endings.chances @ payout.worth(stacks, won)
