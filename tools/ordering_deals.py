"""The sampled deals that rank Omaha's starting hands.

They define what `15%` holds, so they must stay as they are when the engine's sampler changes.
A card is drawn as a *code*, its position among the cards that those before it left. Each set of
codes makes eight deals, by turning every code through evenly spaced positions.
"""

from itertools import count

import numpy as np
from numpy.typing import NDArray

from equity.engine.pot import PLANES, WEIGHT, WHOLE, showdown, sum_up_boards
from evaluator.compiler.jit import kernel
from evaluator.compiler.lanes import Rows
from evaluator.rules import Rules

_SEED, _LANES, _TURNS = 1, 256, 8
_STEP = 0x9E3779B97F4A7C15
_PRIMES = 2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31


def _mix(state: int) -> int:
    """SplitMix64."""
    state %= 2**64
    state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    state = (state ^ state >> 27) * 0x94D049BB133111EB % 2**64
    return state ^ state >> 31


def _codes(block: int, counts: list[int]) -> list[list[int]]:
    """For each count, a row of numbers below it."""
    start = _mix(_mix(_SEED + _STEP) + (2 * block + 1) * _STEP)
    words = map(_mix, count(start + _STEP, _STEP))

    def below(number: int, left: int) -> int:
        """Scale 16 random bits, drawing again for the few values that would bias the result."""
        while number * left % 2**16 < 2**16 % left:
            number = next(words) % 2**16
        return number * left >> 16

    rows = []
    for left in counts:
        numbers = np.fromiter(words, "<u8", _LANES // 4).view("<u2").tolist()
        rows.append([below(number, left) for number in numbers])
    return rows


def deal_places(hole_cards: int, deals: int) -> NDArray[np.uint8]:
    """[block, card, lane]: a board and an opponent's hand, as places among the cards left."""
    cards = 5 + hole_cards
    counts = 52 - hole_cards - np.arange(cards)
    order = np.argsort(np.arange(_TURNS)[:, None] * np.sqrt(_PRIMES[:cards]) % 1, axis=0)
    codes = np.array([_codes(block, counts.tolist()) for block in range(deals // _TURNS // _LANES)])
    turned = (codes[:, None] + (order * counts // _TURNS)[..., None]) % counts[:, None]
    places: NDArray[np.uint8] = turned.reshape(-1, cards, _LANES).astype(np.uint8)
    for card in reversed(range(cards)):
        places[:, card + 1 :] += places[:, card + 1 :] >= places[:, card, None]
    return places


@kernel
def total_share(rules: Rules, hand: Rows, others: Rows, places: NDArray[np.uint8]) -> int:
    """The sum of a hand's shares of the deals. Cards are packed, and `others` are those left."""
    cards = np.empty((5 + 2 * len(hand), _LANES), np.uint16)
    boards = np.empty((WEIGHT, _LANES), np.uint16)
    shares = np.empty((PLANES, 2, _LANES), np.uint16)
    for card in range(len(hand)):
        cards[5 + len(hand) + card] = hand[card]
    total = 0
    for block in range(len(places)):
        for card in range(places.shape[1]):
            for lane in range(_LANES):
                cards[card, lane] = others[places[block, card, lane]]
        sum_up_boards(cards, _LANES, boards)
        showdown(rules, boards, cards[5:].reshape((2, len(hand), _LANES)), _LANES, shares)
        total += shares[WHOLE, 1].sum()
    return total
