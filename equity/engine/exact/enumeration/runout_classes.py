"""The runouts of a flop, turn or river, listed by class.

A card to come matters by its rank alone, unless the board has two or more of its suit. So the
cards fall into *kinds*, and a class is a kind for each card to come. The one exception is two
cards of a suit that a flop holds once: they are a *backdoor* class, taken out of their ranks' own.
Some 300 classes stand for a flop's 1,176 runouts.
"""

from typing import Any, NamedTuple

from evaluator.compiler.bits import count_bits, int64, lowest_bit
from evaluator.compiler.jit import inline, step
from evaluator.compiler.lanes import WIDTH, Rows, load, store
from evaluator.masks import CLUBS
from evaluator.scoring.board import UNSUITED, pack

# A kind is a card's own number, or a rank in any suit that does not matter, or a card that is out.
_ANY_SUIT, _OUT = 52, 65
KINDS = 66
# The rows of a list: the five packed cards, the last two's kinds, and a backdoor class's parent.
_FIRST, _SECOND, _PARENT = 5, 6, 7
ROWS = 8


class Classes(NamedTuple):
    size: int
    first_backdoor: int
    suited: int  # the mask of the cards whose suit matters


@inline
def most_classes(to_come: int) -> int:
    """The room that a list of classes needs, padded to whole registers."""
    return 384 if to_come == 2 else 64 if to_come else 32


@inline
def _face(kind: int) -> Any:
    """The packed card that is scored for a kind."""
    return pack(kind) if kind < _ANY_SUIT else UNSUITED | 1 << kind - _ANY_SUIT


@inline
def _add(rows: Rows, at: int, first: int, second: int) -> int:
    rows[3, at], rows[_FIRST, at] = _face(first), first
    rows[4, at], rows[_SECOND, at] = _face(second), second
    return at + 1


@step
def list_classes(board: int, live: int, kinds: Any, rows: Rows) -> Classes:
    """List the classes in `rows`. `kinds` is a buffer for the kinds that have a live card."""
    to_come, suited, backdoor = 5 - count_bits(board), 0, 0
    for suit in range(4):
        shown = count_bits(board & CLUBS << suit)
        suited |= (shown > 1) * CLUBS << suit
        backdoor |= (shown == 1) * CLUBS << suit
    for row in range(5 - to_come):
        for lane in range(0, most_classes(to_come), WIDTH):
            store(rows, (row, lane), pack(lowest_bit(board)))
            store(rows, (_FIRST, lane), _OUT)
            store(rows, (_SECOND, lane), _OUT)
        board &= board - 1
    if not to_come:
        return Classes(1, 1, suited)
    found, cards = 0, live & suited
    for rank in range(13):
        kinds[found] = _ANY_SUIT + rank
        found += (live & ~suited) >> 4 * rank & 15 != 0
    ranks = found
    while cards:
        kinds[found] = lowest_bit(cards)
        found, cards = found + 1, cards & cards - 1
    if to_come == 1:
        for at in range(found):
            rows[4, at], rows[_SECOND, at] = _face(kinds[at]), kinds[at]
        return Classes(found, found, suited)
    size = 0
    for high in range(found):
        for low in range(high + (high < ranks)):
            size = _add(rows, size, kinds[high], kinds[low])
    first_backdoor = size
    for high in range(ranks):
        for low in range(high):
            upper, lower = 4 * (kinds[high] - _ANY_SUIT), 4 * (kinds[low] - _ANY_SUIT)
            suits = (live & backdoor) >> upper & live >> lower & 15
            while suits:
                rows[_PARENT, size] = high * (high + 1) // 2 + low
                size = _add(rows, size, upper + lowest_bit(suits), lower + lowest_bit(suits))
                suits &= suits - 1
    return Classes(size, first_backdoor, suited)


@step
def count_kinds(classes: Classes, live: int, hands: int, left: Rows) -> None:
    """Set `left[kind, hand]` to the live cards of that kind."""
    for lane in range(0, hands, WIDTH):
        store(left, (_OUT, lane), 1)
        for card in range(_ANY_SUIT):
            store(left, (card, lane), live >> card & 1)
        for rank in range(13):
            cards = (live & ~classes.suited) >> 4 * rank & 15
            store(left, (_ANY_SUIT + rank, lane), count_bits(cards))


@inline
def hold_card(classes: Classes, card: int, hand: int, left: Rows) -> None:
    """Take a card from those that one hand leaves."""
    left[card, hand] = 0
    left[_ANY_SUIT + (card >> 2), hand] -= ~classes.suited >> card & 1


@step
def _move_cards(classes: Classes, cards: int, change: int, hands: int, left: Rows) -> None:
    """Take cards from those that every hand leaves, or put them back."""
    while cards:
        card = lowest_bit(cards)
        rank, unsuited = _ANY_SUIT + (card >> 2), ~classes.suited >> card & 1
        for lane in range(0, hands, WIDTH):
            store(left, (card, lane), load(left, (card, lane)) + change)
            store(left, (rank, lane), load(left, (rank, lane)) + change * unsuited)
        cards &= cards - 1


@step
def count_ways(
    classes: Classes, rows: Rows, dealt: int, hands: int, left: Rows, ways: Rows
) -> None:
    """Set `ways[class, hand]` to the runouts of that class that the hand and `dealt` leave."""
    _move_cards(classes, dealt, int64(-1), hands, left)
    for lane in range(0, hands, WIDTH):
        for at in range(classes.first_backdoor):
            first, second = rows[_FIRST, at], rows[_SECOND, at]
            # Two cards of one kind can come in n (n - 1) / 2 ways, and of two kinds in n m ways.
            same = int((first == second) & (first != _OUT))
            ordered = load(left, (first, lane)) * (load(left, (second, lane)) - same)
            store(ways, (at, lane), ordered >> same)
        for at in range(classes.first_backdoor, classes.size):
            both = load(left, (rows[_FIRST, at], lane)) * load(left, (rows[_SECOND, at], lane))
            store(ways, (at, lane), both)
            store(ways, (rows[_PARENT, at], lane), load(ways, (rows[_PARENT, at], lane)) - both)
    _move_cards(classes, dealt, int64(1), hands, left)
