"""Weighted expressions to the cells of a range."""

from collections import deque
from functools import cache

from equity.errors import InputError, quote
from equity.ranges.notation.omaha_expressions import Band, Chain, Expression, Hand, SuitClass
from equity.ranges.notation.omaha_patterns import Pattern
from equity.ranges.notation.weights import NAMED_OVERRIDES, Item, override_warnings
from equity.ranges.omaha.grid import Cells, locate
from equity.ranges.omaha.handsets import (
    HandSet,
    Layers,
    check_size,
    every_hand,
    from_layers,
    set_bits,
    to_cells,
)
from equity.ranges.omaha.matching import blocks, suit_class
from equity.ranges.omaha.suit_classes import band
from evaluator.games import Game

MAX_WORK = 3_000_000  # rows visited


class _Evaluator:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._work = 0

    def hands(self, expression: Expression) -> HandSet:
        if isinstance(expression, Hand):
            row, code = locate(expression.mask)
            return {row: 1 << code}
        if isinstance(expression, Chain):
            return self._chain(expression)
        if isinstance(expression, SuitClass):
            hands = suit_class(*expression)
        elif isinstance(expression, Band):
            self._charge(2 * len(every_hand(self._game.hole_cards)))
            hands = band(expression.start, expression.end, self._game)
        else:
            hands = self._matches(expression)
        if not hands:
            raise InputError(f"{quote(str(expression))} holds no hands")
        return hands

    def _matches(self, pattern: Pattern) -> HandSet:
        hands: HandSet = {}
        for rows, codes in blocks(pattern).items():
            self._charge(rows.bit_count())
            for row in set_bits(rows):
                hands[row] = hands[row] | codes if row in hands else codes
        real = every_hand(self._game.hole_cards)
        return {row: held for row, codes in hands.items() if (held := codes & real[row])}

    def _chain(self, chain: Chain) -> HandSet:
        hands = self.hands(chain.terms[0][1])
        for sign, term in chain.terms[1:]:
            other = self.hands(term)
            self._charge(len(other))
            if sign == ",":
                hands |= {row: codes | hands.get(row, 0) for row, codes in other.items()}
            elif sign == ":":
                hands = {r: both for r, codes in other.items() if (both := codes & hands.get(r, 0))}
            else:
                for row, codes in other.items():
                    if left := hands.pop(row, 0) & ~codes:
                        hands[row] = left
        return hands

    def _charge(self, rows: int) -> None:
        self._work += rows
        if self._work > MAX_WORK:
            raise InputError(
                "the range has too many wide patterns: together they may cover "
                f"{MAX_WORK:,} combinations of ranks"
            )


def build(items: list[tuple[Item, Expression]], game: Game, warnings: list[str]) -> Cells:
    """The hands of the items, where the last weight wins. Equal ranges get equal arrays."""
    k = game.hole_cards
    if len(items) > 1 or not items[0][0].weight:
        return from_layers(_last_weight_wins(items, game, warnings), k)
    item, expression = items[0]
    if isinstance(expression, Pattern) and expression.is_random:
        return _random(k)._replace(weights=_random(k).weights * item.weight)
    hands = _item_hands(_Evaluator(game), item, expression)
    rows = sorted(hands)
    return to_cells(rows, [item.weight] * len(rows), [hands[row] for row in rows], k)


@cache
def _random(k: int) -> Cells:
    hands = {row: codes for row, codes in enumerate(every_hand(k)) if codes}
    return to_cells(list(hands), [1.0] * len(hands), list(hands.values()), k)


def _item_hands(evaluator: _Evaluator, item: Item, expression: Expression) -> HandSet:
    hands = evaluator.hands(expression)
    if not hands:
        raise InputError(f"{quote(item.typed)} holds no hands")
    return hands


def _last_weight_wins(
    items: list[tuple[Item, Expression]], game: Game, warnings: list[str]
) -> Layers:
    """The codes of each row and weight. Going backwards, an item gets those that are still free."""
    evaluator = _Evaluator(game)
    layers: Layers = {}
    taken: HandSet = {}
    losers: deque[tuple[Item, int, int]] = deque(maxlen=NAMED_OVERRIDES)
    overridden = 0
    for item, expression in reversed(items):
        loss = None
        for row, codes in _item_hands(evaluator, item, expression).items():
            key = row, item.weight
            if row not in taken:
                taken[row] = layers[key] = codes
                continue
            clash = codes & taken[row]
            if clash != codes:
                layers[key] = layers.get(key, 0) | codes ^ clash
                taken[row] |= codes
            if clash and not loss and (lost := clash & ~layers.get(key, 0)):
                loss = item, row, lost.bit_length() - 1
        if loss:
            losers.appendleft(loss)
            overridden += 1
        check_size(layers, game)
    warnings += override_warnings(_with_winners(list(losers), items, game), overridden)
    return layers


def _with_winners(
    losers: list[tuple[Item, int, int]], items: list[tuple[Item, Expression]], game: Game
) -> list[tuple[Item, Item]]:
    """Each loser, given with the row and code of a hand it lost, and the item that won it."""
    # The items' hands are worked out again, as they are too many to keep.
    evaluator = _Evaluator(game)
    winners: dict[int, Item] = {}
    for item, expression in reversed(items):
        if len(winners) == len(losers):
            break
        hands = evaluator.hands(expression)
        for at, (_, row, code) in enumerate(losers):
            if hands.get(row, 0) >> code & 1:
                winners.setdefault(at, item)
    return [(loser, winners[at]) for at, (loser, _, _) in enumerate(losers)]
