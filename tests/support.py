"""What several test files share."""

import os
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from equity.ranges.combos import MASK_OF_NAME, MASKS
from tests import naive
from tests.shared import cases

ROOT = Path(__file__).resolve().parents[1]
TIMEOUT = 300  # seconds: only a hang takes this long

WIDE = "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,98s,87s,76s,ATo+,KJo+"
TIGHT = "77+,ATs+,KQs,AJo+"

OTHER_GAMES = [game for game in naive.GAMES if game != "holdem"]
OMAHA_GAMES = [game for game, rules in naive.GAMES.items() if rules.hole_cards > 2]
LOW_GAMES = [game for game, rules in naive.GAMES.items() if rules.low]
SHORT_GAMES = ["shortdeck", "shortdeck-trips"]


def unavailable(reason):
    """Skip a test for want of a browser or a package, except in CI, which installs them all."""
    if os.environ.get("EQUITY_REQUIRE_ALL") == "1":
        pytest.fail(f"{reason}, and EQUITY_REQUIRE_ALL=1", pytrace=False)
    pytest.skip(reason)


def most_seats(game):
    return min(10, (len(naive.deck(game)) - 5) // naive.GAMES[game].hole_cards)


def cut_deck(game, ranks="23456789TJQKA", suits="cdhs"):
    return [card for card in naive.deck(game) if card[0] in ranks and card[1] in suits]


def cases_where(name, wanted=lambda case: True):
    """Some rows of a case file, as test parameters named by game and line."""
    return [
        pytest.param(case, id=f"{case['game']}-line{line}") if isinstance(case, dict) else case
        for line, case in enumerate(cases(name), 1)
        if not isinstance(case, dict) or wanted(case)
    ]


def column(result, name):
    return [getattr(player, name) for player in result.players]


def range_text(player):
    """A naive player as the product reads it."""
    if len(next(iter(player))) > 4 and set(player.values()) != {1}:  # Omaha: weights in percent
        return ",".join(f"{hand}@{100 * weight:g}" for hand, weight in player.items())
    return ",".join(
        hand if weight == 1 else f"{hand}:{weight!r}" for hand, weight in player.items()
    )


def all_dead_but(cards, game="holdem"):
    """Dead cards that leave a deck small enough to play out before the flop."""
    return "".join(card for card in naive.deck(game) if card not in naive.split(cards))


def decks(game):
    """Narrow decks make common what a whole deck makes rare: flushes, quads, ties and clashes."""
    cuts = {}, {"suits": "hs"}, {"ranks": "A234567"}, {"ranks": "89TJQKA"}
    return [cut_deck(game, **cut) for cut in cuts]


def random_spot(seed, seats, board_size, sizes, spare, game="holdem"):
    """A spot that has a deal, with up to `spare` cards beside that deal's hands and the board."""
    rng, size = random.Random(f"{seed} {seats} {board_size}"), naive.GAMES[game].hole_cards
    needed = min(size * seats + board_size + spare, len(naive.deck(game)))
    deck = rng.choice([deck for deck in decks(game) if len(deck) >= needed])
    cards = rng.sample(deck, needed)
    players = []
    for seat in range(seats):
        hands = [cards[size * seat : size * (seat + 1)]]
        # Large hands drawn from the whole table would nearly all clash.
        own = cards if size == 2 else hands[0] + cards[size * seats + board_size :]
        hands += [rng.sample(rng.choice([own, own, deck]), size) for _ in range(sizes[seat] - 1)]
        weights = [1, 1, 0.5, 0.01, round(rng.uniform(0.1, 1), 3)] if sizes[seat] > 1 else [1]
        players.append({"".join(sorted(hand)): rng.choice(weights) for hand in hands})
    rng.shuffle(players)
    board = "".join(cards[size * seats : size * seats + board_size])
    return players, board, all_dead_but("".join(cards), game), game


def start_python(*arguments, **options):
    defaults = {"cwd": ROOT, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, *arguments], **defaults | options)


def finish(process):
    """A process's exit status, standard output and standard error."""
    with process:
        try:
            out, err = process.communicate(timeout=TIMEOUT)
        finally:
            process.kill()
    return process.returncode, out, err


def run_python(*arguments, **options):
    return finish(start_python(*arguments, **options))


def weights_of(hands):
    """The 1,326 weights of a mapping from combos, unchecked."""
    weights = np.zeros(len(MASKS))
    weights[MASKS.searchsorted([MASK_OF_NAME[name] for name in hands])] = list(hands.values())
    return weights
