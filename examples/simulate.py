"""A Numba simulation that calls the evaluator: how often does each hand win a six-way showdown?"""

import numpy as np
from numba import njit, prange

import evaluator
from evaluator import evaluate

PLAYERS = 6


@njit(cache=True)
def share_of_pots(hand, deals, seed):
    """The hand's mean share of the pot, against random hands."""
    np.random.seed(seed)
    deck = np.array([card for card in range(52) if card != hand[0] and card != hand[1]])
    won = 0.0
    for _ in range(deals):
        for at in range(5 + 2 * (PLAYERS - 1)):  # shuffle only the cards that are dealt
            other = at + int(np.random.random() * (len(deck) - at))
            deck[at], deck[other] = deck[other], deck[at]
        own, winners = evaluate(hand, deck[:5]), 1
        for seat in range(1, PLAYERS):
            rank = evaluate(deck[3 + 2 * seat : 5 + 2 * seat], deck[:5])
            if rank < own:  # less is better
                break
            winners += rank == own
        else:
            won += 1 / winners
    return won / deals


@njit(parallel=True, cache=True)
def simulate(hands, deals):
    shares = np.empty(len(hands))
    for row in prange(len(hands)):
        shares[row] = share_of_pots(hands[row], deals, row)
    return shares


names = ["AsAh", "AsKs", "7s6s", "7s2h"]
hands = np.array([evaluator.parse_cards(name) for name in names])
for name, share in zip(names, simulate(hands, 1_000_000), strict=True):
    print(f"{name} {share:.2%}")
