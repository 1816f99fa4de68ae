"""Play whole deals by a strategy, to find what each choice really gains.

In each deal, each seat tries all 169 starting hands in the place of its own, as far as the other
cards allow. The suits are all alike, so one combo stands for each hand.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine import Work
from equity.ranges.combos import MASKS
from equity.ranges.starting_hands import HAND_OF_COMBO, ONE_OF_EACH
from equity.tournament.all_ins.endings import BEATS, TIES, Leaves
from equity.tournament.all_ins.equilibrium import Game
from equity.tournament.all_ins.showdowns import HANDS, PADDED, Rows, padded
from equity.tournament.all_ins.tree import Ints
from equity.tournament.field import Floats
from evaluator.compiler.bits import int64, lowest_bit
from evaluator.compiler.buffers import empty
from evaluator.compiler.jit import inline, kernel, step
from evaluator.compiler.lanes import WIDTH, load, spread, store
from evaluator.masks import low_and_high
from evaluator.rules import HOLDEM, HoldemRules
from evaluator.scoring.board import make_board, pack
from evaluator.scoring.holdem import score_holdem

_TASK = 1 << 14  # deals
_LANES = 192  # the hands that are tried, and after them those that are dealt
_DECK, _BOARD = 52, 5
_CARDS, _TRIED = low_and_high(MASKS), np.resize(ONE_OF_EACH, _LANES)
_HAND_OF_CARDS = np.zeros((_DECK, _DECK), np.int64)
_HAND_OF_CARDS[*_CARDS] = _HAND_OF_CARDS[*_CARDS[::-1]] = HAND_OF_COMBO
_COUNT, _SUM, _SQUARES = range(3)


class _Rules(NamedTuple):
    seats: Ints  # these two are the tree's
    after: Ints
    leaves: Leaves
    payoffs: Rows  # by [ending, seat]
    strategy: Rows
    hand_of_cards: Ints
    tried: Ints  # by lane: its cards
    holdem: HoldemRules


class _Draws(NamedTuple):
    fractions: Rows  # by deal: each seat's luck, and then one for each card
    opener: int
    cards: Ints  # by deal: the opener's two, or none


class _Deal(NamedTuple):
    deck: Ints  # two cards for each seat, and then the board
    hands: Ints  # by seat: its starting hand
    luck: Rows  # by seat: it goes in where the chance of that is above this
    holes: NDArray[np.uint16]  # by [first or second card, lane], packed
    scores: NDArray[np.uint16]
    strengths: NDArray[np.uint32]  # by lane
    gains: Rows  # of the hands that one seat tries


class Sample(NamedTuple):
    """By [node, starting hand], but for the seats' `values`."""

    counts: Floats
    sums: Floats  # of the gains
    squares: Floats
    values: Floats


@inline
def _shuffle(deck: Ints, fractions: Rows, opener: int, cards: Ints) -> int:
    """Returns the mask of the cards dealt. Any `opener` gets these `cards`."""
    left, seen = _DECK, 0
    for card in cards:  # they wait at the bottom
        left -= 1
        for at in range(left):
            if deck[at] == card:
                deck[at], deck[left] = deck[left], card
    dealt = len(fractions) - len(cards)
    for at in range(dealt):
        other = at + min(int64(fractions[at] * (left - at)), left - at - 1)
        deck[at], deck[other] = deck[other], deck[at]
    for at in range(len(cards)):
        own, last = 2 * opener + at, dealt + at
        deck[last], deck[left + at] = deck[left + at], deck[last]
        deck[own], deck[last] = deck[last], deck[own]
    for card in deck[: len(fractions)]:
        seen |= 1 << card
    return seen


@step
def _rank(rules: _Rules, deal: _Deal) -> None:
    holes, scores, deck = deal.holes, deal.scores, deal.deck
    for seat in range(len(deal.hands)):
        first, second = deck[2 * seat], deck[2 * seat + 1]
        deal.hands[seat] = rules.hand_of_cards[first, second]
        holes[0, PADDED + seat], holes[1, PADDED + seat] = pack(first), pack(second)
    a, b, c, d, e = deck[2 * len(deal.hands) :][:_BOARD]
    board = make_board(
        spread(pack(a)), spread(pack(b)), spread(pack(c)), spread(pack(d)), spread(pack(e))
    )
    for lane in range(0, _LANES, WIDTH):
        one, other = load(holes, (0, lane)), load(holes, (1, lane))
        major, minor = score_holdem(rules.holdem, board, one, other, 7)
        store(scores, (0, lane), major)
        store(scores, (1, lane), minor)
    for lane in range(_LANES):
        deal.strengths[lane] = scores[0, lane] << 16 | scores[1, lane]


@inline
def _choice(rules: _Rules, deal: _Deal, node: int) -> int:
    seat = rules.seats[node]
    return int(deal.luck[seat] < rules.strategy[node, deal.hands[seat]])


@inline
def _leaf_after(rules: _Rules, deal: _Deal, node: int, choice: int) -> int:
    point: int = rules.after[node, choice]
    while point < len(rules.seats):
        point = rules.after[point, _choice(rules, deal, point)]
    return point - len(rules.seats)


@inline
def _ending(rules: _Rules, deal: _Deal, leaf: int, seat: int, strength: int) -> int:
    """The one that comes about if a seat has a hand of this strength."""
    best, ending = -1, 0
    for place in range(rules.leaves.sizes[leaf] - 1, -1, -1):
        player = rules.leaves.seats[leaf, place]
        own = strength if player == seat else int64(deal.strengths[PADDED + player])
        if best >= 0:
            ending = 3 * ending + BEATS * (own > best) + TIES * (own == best)
        best = max(best, own)
    first: int = rules.leaves.firsts[leaf]
    return first + ending


@inline
def _try_every_hand(rules: _Rules, deal: _Deal, node: int) -> None:
    """A seat's pay changes only where its hand ties or passes the best that is in some pot."""
    seat, leaves, nothing = rules.seats[node], rules.leaves, int64(0)
    gains = deal.gains
    folded, leaf = _leaf_after(rules, deal, node, nothing), _leaf_after(rules, deal, node, int64(1))
    pay = rules.payoffs[_ending(rules, deal, leaf, seat, nothing), seat]
    least = pay - rules.payoffs[_ending(rules, deal, folded, seat, nothing), seat]
    for hand in range(PADDED):
        gains[hand] = least
    best, met, is_in = nothing, nothing, False
    for place in range(leaves.sizes[leaf] - 1, -1, -1):
        player = leaves.seats[leaf, place]
        if player == seat:
            is_in = True
        else:
            best = max(best, int64(deal.strengths[PADDED + player]))
        if is_in and best > met:
            tied = rules.payoffs[_ending(rules, deal, leaf, seat, best), seat]
            won = rules.payoffs[_ending(rules, deal, leaf, seat, best + 1), seat]
            to_tie, to_win, bar, zero = tied - pay, won - pay, np.uint32(best), np.float32(0)
            for hand in range(PADDED):
                own = deal.strengths[hand]
                gains[hand] += to_win if own > bar else to_tie if own == bar else zero
            met, pay = best, won


@inline
def _add_the_free(tried: Ints, taken: int, gains: Rows, sums: Rows) -> None:
    for hand in range(PADDED):
        is_free = np.float32(tried[hand] & taken == 0)
        sums[_COUNT, hand] += is_free
        sums[_SUM, hand] += is_free * gains[hand]
        sums[_SQUARES, hand] += is_free * gains[hand] * gains[hand]


@step
def _play_deals(
    rules: _Rules, draws: _Draws, deal: _Deal, trying: int, sums: Rows, values: Floats
) -> None:
    seats, deck = len(values), deal.deck
    for at in range(len(draws.fractions)):
        seen, node = _shuffle(deck, draws.fractions[at, seats:], draws.opener, draws.cards[at]), 0
        for seat in range(seats):
            deal.luck[seat] = draws.fractions[at, seat]
        _rank(rules, deal)
        while node < len(rules.seats):
            seat = rules.seats[node]
            if trying >> seat & 1:
                _try_every_hand(rules, deal, int64(node))
                taken = seen ^ 1 << deck[2 * seat] ^ 1 << deck[2 * seat + 1]
                _add_the_free(rules.tried, taken, deal.gains, sums[node])
            node = rules.after[node, _choice(rules, deal, int64(node))]
        ending = _ending(rules, deal, node - len(rules.seats), int64(-1), int64(0))
        for seat in range(seats):
            values[seat] += rules.payoffs[ending, seat]


@kernel
def _play(rules: _Rules, draws: _Draws, trying: int, sums: Rows, values: Floats) -> None:
    """`trying` is a mask of the seats whose gains are wanted."""
    deal = _Deal(
        np.arange(_DECK),
        empty(len(values), np.int64),
        empty(len(values), np.float32),
        empty((2, _LANES), np.uint16),
        empty((2, _LANES), np.uint16),
        empty(_LANES, np.uint32),
        empty(PADDED, np.float32),
    )
    for lane, cards in enumerate(rules.tried):
        low = lowest_bit(cards)
        deal.holes[0, lane], deal.holes[1, lane] = pack(low), pack(lowest_bit(cards ^ 1 << low))
    _play_deals(rules, draws, deal, trying, sums, values)


class Dealer:
    """One seat at most may start with a range. Samples do not depend on the number of threads."""

    def __init__(self, game: Game) -> None:
        self._tree, self._table, self._seeds = game.tree, game.table, 0
        self._leaves = Leaves.of(game.tree, game.table.posted, len(game.table.order))
        self._worth = game.table.settle(self._leaves)[1]

    def sample(self, strategy: Floats, deals: int, work: Work) -> Sample:
        """Each call has deals of its own."""
        tree, start = self._tree, self._worth[0]
        payoffs = (self._worth - start).astype(np.float32)
        fixed = _HAND_OF_CARDS, MASKS[_TRIED], HOLDEM
        rules = _Rules(tree.seats, tree.after, self._leaves, payoffs, padded(strategy), *fixed)
        seeds = range(self._seeds, self._seeds + deals // _TASK)
        sums, values, self._seeds = np.zeros((len(strategy), 3, PADDED)), start.copy(), seeds.stop
        for more, worth in work.each(partial(self._play, rules), seeds):
            sums += more
            values += worth / deals
        counts, gains, squares = sums[..., :HANDS].swapaxes(0, 1)
        return Sample(counts, gains, squares, values)

    def _play(self, rules: _Rules, seed: int) -> tuple[Rows, Floats]:
        random, seats = np.random.default_rng(seed), self._worth.shape[1]
        sums, values = np.zeros((len(rules.seats), 3, PADDED), np.float32), np.zeros(seats)
        fractions = random.random((_TASK, 3 * seats + _BOARD), np.float32)
        draws, trying = _Draws(fractions, 0, np.zeros((_TASK, 0), np.int64)), -1
        for opener, hands in self._table.ranges.items():
            # The opener can try other hands only if the rest were dealt with no regard to its own.
            _play(rules, draws, 1 << opener, sums, np.zeros(seats))
            weights = hands[HAND_OF_COMBO]
            cards = random.choice(_CARDS.T, _TASK, p=weights / weights.sum())
            draws, trying = _Draws(fractions, opener, np.ascontiguousarray(cards)), ~(1 << opener)
        _play(rules, draws, trying, sums, values)
        return sums, values
