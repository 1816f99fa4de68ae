"""Each player's equity after each next card, and which of those cards are outs."""

import numpy as np

from equity.engine import SeatBreakdown
from equity.spot.spot import Spot
from equity.study.player import SURE, by_name
from equity.study.result import Outs, Study
from evaluator.cards import NAMES

_CARDS = np.array(NAMES, object)
_ROUNDING = 1e-11


def add_next_cards(study: Study, seats: list[SeatBreakdown], to_come: int) -> None:
    by_card = [seat.by_runout.by_next_card(to_come) for seat in seats]
    runouts, possible, exact = seats[0].by_runout.weight, by_card[0].weight > 0, by_card[0].exact
    cards, by_card = _CARDS[possible], [outcomes[possible] for outcomes in by_card]
    chances = by_card[0].weight / by_card[0].weight.sum()
    study.next_card_chance = by_name(cards, chances)
    equities = np.array([outcomes.equity for outcomes in by_card])
    errors = None if exact else np.array([outcomes.std_error for outcomes in by_card])
    margins = _ROUNDING if errors is None else SURE * errors
    least, most = equities - margins, equities + margins
    # By seat and card: whether it is surely ahead of all others, and not surely behind any.
    leads, contends = least > np.sort(most, axis=0)[-2], most >= least.max(axis=0)
    for seat, player in enumerate(study.players):
        player.next_card = by_name(cards, equities[seat])
        player.next_card_std_error = {} if errors is None else by_name(cards, errors[seat])
        ahead, near = leads[seat], contends[seat] & ~leads[seat]
        if chances @ ahead > 0.5:  # a player who leads after most cards has no outs
            continue
        level = exact and bool(chances @ contends[seat] > 0.5)
        splits = near & (exact and not level)
        outs = ahead | splits
        next_card, blank = float(chances @ outs), np.ones(52)
        blank[np.flatnonzero(possible)[outs]] = 0
        # The outs miss on the runouts that are made of blanks alone.
        missed = float(blank @ runouts @ blank / runouts.sum()) if next_card else 1.0
        player.outs = Outs(
            cards[outs][::-1].tolist(),
            next_card if to_come == 2 else None,
            max(0.0, 1 - missed),
            cards[splits][::-1].tolist(),
            level,
            [] if exact else cards[near][::-1].tolist(),
        )


def add_own_next_cards(study: Study, seats: list[SeatBreakdown], spot: Spot) -> None:
    """The next cards of stud and draw. Any card that a player gets is as likely to be the next."""
    for player, seat, drawn, unseen in zip(
        study.players, seats, spot.draws, spot.unseen, strict=True
    ):
        if drawn > unseen:
            by_card = seat.by_runout.by_next_card(1)
            cards, by_card = _CARDS[by_card.weight > 0], by_card[by_card.weight > 0]
            player.next_card = by_name(cards, by_card.equity)
            player.next_card_std_error = {} if by_card.exact else by_name(cards, by_card.std_error)
