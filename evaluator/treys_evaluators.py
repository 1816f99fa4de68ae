"""Classes that stand in for treys' own, with its methods and its integers for cards."""

from collections.abc import Sequence
from itertools import chain

from evaluator.cards import NAMES, format_cards, parse_cards
from evaluator.errors import InputError, quote
from evaluator.hand_values import category_order, hand_values
from evaluator.one_hand.in_python import evaluate, rank_omaha
from evaluator.one_hand.keys import KEYS, key_ranker
from evaluator.one_hand.tables import NO_CARDS, RANK_KEYS, five_card_ranks
from evaluator.rules import HOLDEM
from evaluator.treys_cards import TREYS_CARDS, from_treys

_WORST = 7462
_KEYS = dict(zip(TREYS_CARDS, KEYS, strict=True))
_RANKS = {number: RANK_KEYS[card >> 2] for card, number in enumerate(TREYS_CARDS)}
_SUITS = 0xF000  # the bits of a treys card that give its suit
_FIVES = five_card_ranks(HOLDEM)[0]  # with no flush
_CATEGORIES = ["royal_flush", *category_order(HOLDEM)[::-1]]  # by treys' class number
_CLASS_NAMES = {
    number: name.replace("_", " ").title().replace("Of A", "of a")
    for number, name in enumerate(_CATEGORIES)
}
_CLASSES = {0: 0, 1: 0} | {
    rank: _CATEGORIES.index(hand.category) for rank, hand in enumerate(hand_values(HOLDEM)[1:], 2)
}
_rank = key_ranker(HOLDEM, 7)


class Evaluator:
    """`treys.Evaluator`, but faster, and with an InputError for a hand that cannot be."""

    HAND_LENGTH = 2
    BOARD_LENGTH = 5

    def evaluate(self, hand: Sequence[int], board: Sequence[int]) -> int:
        """The rank of the best five cards, from 1 to 7462. Less is better."""
        try:
            cards = [*hand, *board]
            if len(cards) == 5:  # where treys has little to do, so that a loop would lose to it
                a, b, c, d, e = cards
                # The chain compares all ten pairs of cards, and the rest rules out a flush.
                if (
                    a != b != c != d != e != a != c != e != b != d != a
                    and not a & b & c & d & e & _SUITS
                ):
                    return _FIVES[_RANKS[a] + _RANKS[b] + _RANKS[c] + _RANKS[d] + _RANKS[e]]
            key = NO_CARDS
            for card in cards:
                key += _KEYS[card]
            rank = _rank(key, len(cards))
        except (KeyError, TypeError):
            rank = 0
        return rank or evaluate(format_cards(chain(*_different_cards(hand, board))))

    def get_rank_class(self, hr: int) -> int:
        """A rank's class, from 0 for a royal flush to 9 for high card."""
        try:
            return _CLASSES[hr]
        except (KeyError, TypeError):
            raise InputError(f"a rank is a number from 1 to {_WORST}, not {quote(hr)}") from None

    def class_to_string(self, class_int: int) -> str:
        """A class's name, such as `Three of a Kind`."""
        try:
            return _CLASS_NAMES[class_int]
        except (KeyError, TypeError):
            raise InputError(f"a class is a number from 0 to 9, not {quote(class_int)}") from None

    def get_five_card_rank_percentage(self, hand_rank: float) -> float:
        """The rank as a fraction of the worst one."""
        return float(hand_rank) / _WORST

    def hand_summary(self, board: Sequence[int], hands: Sequence[Sequence[int]]) -> None:
        """Print each player's hand and who leads, street by street, in treys' words."""
        if len(board) != self.BOARD_LENGTH or {len(hand) for hand in hands} != {self.HAND_LENGTH}:
            raise InputError(
                f"a summary needs a board of {self.BOARD_LENGTH} cards, "
                f"and hands of {self.HAND_LENGTH} each"
            )
        _different_cards(board, *hands)
        for shown, street in enumerate(["FLOP", "TURN", "RIVER"], 3):
            print(_heading(street))
            ranks = [self.evaluate(hand, board[:shown]) for hand in hands]
            for player, rank in enumerate(ranks, 1):
                beaten = 1.0 - self.get_five_card_rank_percentage(rank)
                print(
                    f"Player {player} hand = {self._name(rank)}, "
                    f"percentage rank among all hands = {beaten}"
                )
            leaders = [player for player, rank in enumerate(ranks, 1) if rank == min(ranks)]
            if street == "RIVER":
                print(f"\n{_heading('HAND OVER')}")
                name = self._name(min(ranks))
                alone, shared = f"is the winner with a {name}", f"tied for the win with a {name}"
            else:
                alone, shared = "hand is currently winning.", "are tied for the lead."
            print(f"Players {leaders} {shared}" if leaders[1:] else f"Player {leaders[0]} {alone}")
            print()

    def _name(self, rank: int) -> str:
        return self.class_to_string(self.get_rank_class(rank))


class PLOEvaluator(Evaluator):
    """`treys.PLOEvaluator`: exactly two hole cards play."""

    HAND_LENGTH = 4

    def evaluate(self, hand: Sequence[int], board: Sequence[int]) -> int:
        """The rank of the best two hole cards with three of the board. Less is better."""
        hole, shared = _different_cards(hand, board)
        if len(hole) < 2 or not 3 <= len(shared) <= 5:
            raise InputError(
                "Omaha needs two hole cards or more and a board of 3 to 5, "
                f"not {len(hole)} and {len(shared)}: {format_cards(hole + shared)}"
            )
        return rank_omaha(hole, shared)


def _different_cards(*places: Sequence[int]) -> list[list[int]]:
    """The card numbers in each place. Raises InputError if any is unknown or repeated."""
    found = [from_treys(cards) for cards in places]
    cards = list(chain(*found))
    if len(set(cards)) < len(cards):
        parse_cards("".join([NAMES[card] for card in cards]))  # this raises, and names the card
    return found


def _heading(title: str) -> str:
    return f" {title} ".center(len(title) + 22, "=")
