"""What a showdown is worth in prizes."""

from collections.abc import Sequence

import numpy as np

from equity.engine import Endings, count_endings, heads_up_endings
from equity.review import stud
from equity.review.betting import Pot, seats_of
from equity.review.deal import STUD_STREETS, held_cards
from equity.review.precision import CAREFUL
from equity.review.reviewed import ReviewedHand
from equity.review.wagers import Middle
from equity.tournament.field import Floats
from equity.tournament.payout import Payout
from evaluator.cards import to_mask
from evaluator.games import GAMES


def all_in_endings(hand: ReviewedHand, pots: Sequence[Pot]) -> Endings | None:
    """None where the engine gives only mean shares, from which no worth in prizes follows."""
    assert hand.all_in_street
    game, players = GAMES[hand.game], pots[0].players
    held = {name: held_cards(text) for name, text in hand.cards.items()}
    seats = seats_of([pot.players for pot in pots])
    if hand._double_board or (game.is_stud and (game.has_low or len(players) > 2)):
        return None
    if game.is_stud:
        street = STUD_STREETS.index(hand.all_in_street)
        ((first, _),) = stud.play_pots(hand.game, held, (), [players], street, CAREFUL)
        return heads_up_endings(first.win, first.tie, seats)
    board = to_mask(held_cards(hand._board_on(hand.all_in_street)))
    return count_endings(game, [to_mask(held[name]) for name in players], board, seats)


def mean_prizes(payout: Payout, middle: Middle, pots: Sequence[Pot], endings: Endings) -> Floats:
    """Of every seat at the table. The endings' seats are the players of the first pot."""
    names = list(middle.stacks)
    stacks = np.tile([float(middle.behind(name)) for name in names], (len(endings.chances), 1))
    won = np.array([float(pot.amount) for pot in pots]) @ endings.shares
    stacks[:, list(map(names.index, pots[0].players))] += won
    return endings.chances @ payout.worth(stacks)
