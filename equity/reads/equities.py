"""The hero's equity against what the opponents' lines represent."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

import numpy as np

from equity.betting.pots import Pots, places_in
from equity.engine import (
    Endings,
    Request,
    Work,
    answer,
    equity_before_flop,
    heads_up_endings,
    sample_endings,
)
from equity.histories.hand import Hand
from equity.histories.showdown import Equity, share_of
from equity.ranges import Range, TwoCardRange
from equity.ranges.combos import MASKS, NAME_OF_MASK
from equity.ranges.starting_hands import HAND_OF_COMBO, ONE_OF_EACH
from equity.reads import starting_hands
from equity.reads.line import Line
from equity.reads.model import Floats, Model
from equity.reads.preflop import Holding
from equity.reads.ranges import NORMAL, Ranges, Reading
from equity.spot.spot import read_spot
from evaluator.cards import parse_cards, to_mask
from evaluator.games import GAMES

# The sample's error, up to 0.004, is far below the read's own. Sampling at once saves choosing.
_SAMPLE = Request("monte-carlo", 16_384, None, seed=0)
_COUNT = _SAMPLE._replace(method="auto", patience=0.0005)
_LIVE_COMBOS = 990  # on the river
_LIKE_COMBO = ONE_OF_EACH[HAND_OF_COMBO].tolist()  # one combo stands for its starting hand
_ACES = to_mask(parse_cards("AcAdAhAs"))
_DECIMALS = 4  # of a weight, so that a range's text is short, and is the range


def as_range(weights: Floats) -> Range:
    return TwoCardRange.unchecked((weights / (weights.max() or 1)).round(_DECIMALS))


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
    ranges = list(map(_range_of, holdings))
    if len(ranges) == 1 and (share := equity_before_flop(combo, ranges[0].weights())):
        return Equity(share, 0.0)
    return _against(combo, "", ranges)


@cache
def find_combo(cards: bytes) -> tuple[int, int]:
    """A hand's mask, and its place among the combos."""
    mask = to_mask(cards)
    return mask, int(MASKS.searchsorted(mask))


class View:
    """One hand from the hero's seat."""

    def __init__(self, model: Model, hand: Hand, line: Line, reading: Reading) -> None:
        assert hand.hero is not None
        self.model, self.hand, self.hero, self.line = model, hand, hand.hero, line
        self.ranges = Ranges(model, line, reading, hand.deal.boards[0])
        self.mask, self.combo = find_combo(hand.deal.cards[hand.hero])


class Moment:
    """What the hero could know before the move at one place."""

    def __init__(self, view: View, at: int, lean: float = NORMAL) -> None:
        self._view, self._at, self._lean = view, at, lean
        self._street = view.hand.moves[at].street

    def weights(self, seat: int) -> Floats:
        return self._view.ranges.leaning(seat, self._at, self._street, self._lean)

    def shares(self, seat: int) -> Floats:
        """Each combo's chance, given the hero's cards."""
        weights = self.weights(seat) * (MASKS & self._view.mask == 0)
        return weights / (weights.sum() or 1)

    def equity(self, pots: Pots, given: Mapping[int, Floats] = {}) -> Equity:
        """The hero's share of these pots. `given` replaces the weights of some opponents."""
        return share_of(pots, [self._in_one_pot(pot.seats[1:], given) for pot in pots])

    def _range(self, seat: int, given: Mapping[int, Floats]) -> Range:
        return as_range(given[seat] if seat in given else self.weights(seat))

    def _in_one_pot(self, others: Sequence[int], given: Mapping[int, Floats]) -> Equity:
        view = self._view
        if not others:
            return Equity(1.0, 0.0)
        if self._street or given:
            board = view.hand.deal.board_text(self._street)
            return _against(view.combo, board, [self._range(seat, given) for seat in others])
        holdings = tuple([view.ranges.holding(seat, self._at, self._lean) for seat in others])
        by_suits = any(held.start is not None for held in holdings)
        return _before_the_flop(view.combo if by_suits else _LIKE_COMBO[view.combo], holdings)

    def endings(self, pots: Pots, given: Mapping[int, Floats] = {}) -> Endings:
        """How a showdown can end. The hero is the first pot's first player, or has folded."""
        view, seats = self._view, pots[0].seats
        if len(seats) == 1:
            return Endings(np.ones((1, len(pots), 1)), np.ones(1))
        cards, board = NAME_OF_MASK[view.mask], view.hand.deal.board_text(self._street)
        held = [cards if seat == view.hero else self._range(seat, given) for seat in seats]
        places = places_in([pot.seats for pot in pots])
        spot = read_spot(held, board, () if view.hero in seats else cards, GAMES["holdem"])
        if len(seats) > 2 or view.hero not in seats:
            return sample_endings(spot, places, _SAMPLE.trials or 0)
        hero = answer(spot, _COUNT, Work(1)).players[0]
        return heads_up_endings(hero.win, hero.tie, places)

    def margins(self) -> Floats:
        """For each combo, a number above 0 if the hero's hand is better now, and below if worse."""
        combo = self._view.combo
        if not self._street:
            return starting_hands.edges(HAND_OF_COMBO[combo])
        levels = self._view.ranges.board(self._street).levels()
        return np.nan_to_num(levels - levels[combo])

    def _live_margins(self) -> Floats:
        return self.margins()[MASKS & self._view.mask == 0]

    def has_the_nuts(self) -> bool:
        if not self._street:
            return self._view.mask & ~_ACES == 0
        return not (self._live_margins() < 0).any()

    def beats_a_hand(self) -> bool:
        return bool((self._live_margins() > 0).any())

    def has_nothing(self) -> bool:
        """Whether the hero's hand beats, on the river, under a quarter of all hands."""
        return bool((self._live_margins() > 0).sum() < _LIVE_COMBOS / 4)
