"""The hero's equity against what the opponents' lines represent."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from equity.engine import Endings, Request, Work, answer, heads_up_endings, sample_endings
from equity.histories.betting import Pot, seats_of, whole
from equity.histories.record import BOARD_SIZES, STREETS, to_cents
from equity.ranges import Range
from equity.ranges.combos import MASKS, NAME_OF_MASK
from equity.ranges.starting_hands import HAND_OF_COMBO, ONE_OF_EACH
from equity.reads import starting_hands
from equity.reads.model import Floats, Model
from equity.reads.preflop import Holding
from equity.reads.table import NORMAL, Table
from equity.review.reviewed import ReviewedHand
from equity.spot.spot import read_spot
from evaluator.cards import parse_cards, to_mask
from evaluator.games import GAMES

# The sample's error, up to 0.004, is far below the read's own. Sampling at once saves choosing.
_SAMPLE = Request("monte-carlo", 16_384, None, seed=0)
_COUNT = _SAMPLE._replace(method="auto", patience=0.0005)
_LIVE_COMBOS = 990  # on the river
_MICRO_BLIND = Decimal("0.25")
_DECIMALS = 4  # of a weight, so that a range's text is short, and is the range


class Equity(NamedTuple):
    share: float
    std_error: float


def as_range(weights: Floats) -> Range:
    return Range.from_weights((weights / (weights.max() or 1)).round(_DECIMALS))


def _against(combo: int, board: str, ranges: list[Range]) -> Equity:
    """Raises InputError if the ranges cannot be dealt."""
    spot = read_spot([NAME_OF_MASK[int(MASKS[combo])], *ranges], board, (), GAMES["holdem"])
    is_quick = len(ranges) == 1 or (len(ranges) == 2 and not spot.to_come)
    hero = answer(spot, _COUNT if is_quick else _SAMPLE, Work(1)).players[0]
    return Equity(hero.equity, hero.std_error)


@lru_cache(maxsize=256)
def _range_of(held: Holding) -> Range:
    return as_range(held.weights())


@lru_cache(maxsize=1 << 15)
def _before_the_flop(combo: int, holdings: tuple[Holding, ...]) -> Equity:
    return _against(combo, "", list(map(_range_of, holdings)))


@cache
def _find_combo(cards: str) -> tuple[int, int]:
    """A hand's mask, and its place among the combos."""
    mask = to_mask(parse_cards(cards))
    return mask, int(MASKS.searchsorted(mask))


class View:
    """One hand from the hero's seat."""

    def __init__(self, model: Model, hand: ReviewedHand) -> None:
        assert hand._line and hand.hero
        self.hand, self.line = hand, hand._line
        self.table = Table(model, hand._line, hand.board)
        self.names, self.payout = list(hand.stacks), hand._payout()
        self.mask, self.combo = _find_combo(hand.cards[hand.hero])

    def money(self, amount: float) -> Decimal:
        """Round to the cent, or finer at stakes where a cent is much of a big blind."""
        if self.hand.big_blind >= _MICRO_BLIND:
            return to_cents(amount)
        return to_cents(100 * amount).scaleb(-2)


class Moment:
    """What the hero could know before the action at one place."""

    def __init__(self, view: View, at: int, street: str, lean: float = NORMAL) -> None:
        self._view, self._at, self._street, self._lean = view, at, STREETS.index(street), lean
        self._board = view.hand.board[: 2 * BOARD_SIZES[self._street]]

    def weights(self, name: str) -> Floats:
        seat = self._view.names.index(name)
        return self._view.table.leaning(seat, self._at, self._street, self._lean)

    def shares(self, name: str) -> Floats:
        """Each combo's chance, given the hero's cards."""
        weights = self.weights(name) * (MASKS & self._view.mask == 0)
        return weights / (weights.sum() or 1)

    def equity(self, pots: tuple[Pot, ...], given: Mapping[str, Floats] = {}) -> Equity:
        """The hero's share of these pots. `given` replaces the weights of some opponents."""
        if len(pots) == 1:
            return self._in_one_pot(pots[0].players[1:], given)
        share = error = 0.0
        total = whole(pots)
        for amount, (_, *others) in pots:
            found, part = self._in_one_pot(others, given), float(amount / total)
            share += found.share * part
            error += found.std_error * part  # one seed serves all pots, so errors may add up
        return Equity(min(share, 1.0), error)

    def _range(self, name: str, given: Mapping[str, Floats]) -> Range:
        return as_range(given[name] if name in given else self.weights(name))

    def _in_one_pot(self, others: Sequence[str], given: Mapping[str, Floats]) -> Equity:
        view = self._view
        if not others:
            return Equity(1.0, 0.0)
        if self._street or given:
            return _against(view.combo, self._board, [self._range(name, given) for name in others])
        seats = map(view.names.index, others)
        holdings = tuple([view.table.holding(seat, self._at, self._lean) for seat in seats])
        by_suits = any(held.start is not None for held in holdings)
        combo = view.combo if by_suits else int(ONE_OF_EACH[HAND_OF_COMBO[view.combo]])
        return _before_the_flop(combo, holdings)

    def endings(self, pots: Sequence[Pot], given: Mapping[str, Floats] = {}) -> Endings:
        """How a showdown can end. The hero is the first pot's first player, or has folded."""
        hand, players = self._view.hand, pots[0].players
        if len(players) == 1:
            return Endings(np.ones((1, len(pots), 1)), np.ones(1))
        cards = hand.cards[hand.hero or ""]
        held = [cards if name == hand.hero else self._range(name, given) for name in players]
        seats = seats_of([pot.players for pot in pots])
        spot = read_spot(held, self._board, () if hand.hero in players else cards, GAMES["holdem"])
        if len(players) > 2 or hand.hero not in players:
            return sample_endings(spot, seats, _SAMPLE.trials or 0)
        hero = answer(spot, _COUNT, Work(1)).players[0]
        return heads_up_endings(hero.win, hero.tie, seats)

    def margins(self) -> Floats:
        """For each combo, a number above 0 if the hero's hand is better now, and below if worse."""
        combo = self._view.combo
        if not self._street:
            return starting_hands.edges(HAND_OF_COMBO[combo])[HAND_OF_COMBO]
        levels = self._view.table.board(self._street).levels()
        return np.nan_to_num(levels - levels[combo])

    def has_the_nuts(self) -> bool:
        return not (self.margins()[MASKS & self._view.mask == 0] < 0).any()

    def has_nothing(self) -> bool:
        """Whether the hero's hand beats, on the river, under a quarter of all hands."""
        return bool((self.margins()[MASKS & self._view.mask == 0] > 0).sum() < _LIVE_COMBOS / 4)
