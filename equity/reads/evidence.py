"""What one hand shows of each player's style after the flop. It adds up over hands."""

from struct import Struct

import numpy as np

from equity.betting.moves import Value
from equity.histories.hand import Hand
from equity.histories.record import RIVER
from equity.ranges.combos import COUNT, MASKS
from equity.reads import postflop
from equity.reads.board import Board
from equity.reads.equities import find_combo
from equity.reads.line import FOLD, Postflop, Step, is_read, trace
from equity.reads.model import Floats, Model, parts
from equity.reads.ranges import Ranges, Reading
from equity.reads.scores import TERMS, TRAITS, weigh_action, weigh_combo
from equity.reads.styles import Style

GRAIN = 2**-12  # tallies are kept as counts of this, so they add up alike in any order
LAYOUT = Struct(f"{TERMS}i")
_TRUST = 0.5  # in actions beside cards: they also reflect a range that may be misjudged
_STRANGER = Style()
_TRIANGLE = np.tril_indices(TRAITS)


class Evidence(Value, frozen=True):
    """Two tallies of one seat, each packed by `LAYOUT`."""

    seat: int
    of_actions: bytes
    of_cards: bytes | None  # given the actions, so choosing hands by their betting cannot bias it


class Witness:
    """It follows one seat through a hand, from the range that saw the flop."""

    def __init__(self, weights: Floats, model: Model) -> None:
        self._model = model
        self._weights, self._scores = weights.copy(), np.zeros((COUNT, TRAITS))
        self.of_actions = np.zeros(TERMS)

    def see(self, board: Board, step: Step) -> None:
        now, weights = step.situation, self._weights
        assert isinstance(now, Postflop)
        if step.action == FOLD and not now.raises:  # in place of a check
            return
        ordinary, expert = postflop.chances(self._model, board, weights, now)
        weigh_action(
            ordinary,
            expert,
            _STRANGER.postflop.expert,
            board.weakness,
            postflop.outcome(step),
            board.kinds,
            board.unblocked,
            weights,
            self._scores,
            self.of_actions,
        )

    def of_combo(self, combo: int) -> Floats:
        """The tally of learning which combo the seat held."""
        return weigh_combo(self._weights, self._scores, combo)

    def of_some(self, combos: Floats) -> Floats:
        """The tally of learning that it held one of these."""
        weights, scores = self._weights, self._scores
        among = weights * combos
        score = among @ scores / among.sum() - weights @ scores / weights.sum()
        return np.concatenate([score, np.outer(score, score)[_TRIANGLE]])


def evidence(hand: Hand, model: Model | None = None) -> tuple[Evidence, ...]:
    """That of each seat that acts after the flop."""
    if not (is_read(hand) and hand.moves[-1].street):
        return ()
    line, reading = trace(hand.script(len(hand.moves))), Reading((_STRANGER,) * hand.dealt_in)
    model = model or parts()[0]  # one part is several times as fast as all, and will do
    ranges = Ranges(model, line, reading, hand.deal.boards[0])
    witnesses: dict[int, Witness] = {}
    for step in line.steps:
        if isinstance(now := step.situation, Postflop):
            if step.seat not in witnesses:
                witnesses[step.seat] = Witness(ranges.holding(step.seat, step.at).weights(), model)
            witnesses[step.seat].see(ranges.board(now.street), step)
    found = []
    for seat, witness in witnesses.items():
        actions, cards = _TRUST * witness.of_actions, _of_cards(hand, ranges, seat, witness)
        found.append(Evidence(seat, _packed(actions), None if cards is None else _packed(cards)))
    return tuple(found)


def _of_cards(hand: Hand, ranges: Ranges, seat: int, witness: Witness) -> Floats:
    """Cards that a player chose to show are not used, since players choose their bluffs."""
    deal, at_showdown = hand.deal, len(hand.live) > 1 and seat in hand.live
    if deal.is_known(seat, 0):
        is_face_up = hand.dealt_in > 2 and deal.all_known(range(hand.dealt_in), 0)
        is_fair = at_showdown or is_face_up
        return witness.of_combo(find_combo(deal.cards[seat])[1]) if is_fair else None
    shown = [find_combo(deal.cards[one]) for one in hand.live if deal.is_known(one, 0)]
    if not (at_showdown and shown and deal.reached == RIVER):
        return None
    # A hand that stays hidden is known to have lost to the best one shown, or not to have.
    levels = ranges.board(RIVER).levels()
    best, mask = min((levels[combo], mask) for mask, combo in shown)
    has_won = any(one.seat == seat and one.won for one in hand.payments)
    combos = (levels <= best if has_won else levels > best) & (MASKS & mask == 0)
    return witness.of_some(combos) if combos.any() else None


def _packed(tally: Floats) -> bytes:
    return bytes(np.rint(tally / GRAIN).astype(np.intc))
