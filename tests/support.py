"""What several test files share."""

import subprocess
import sys
from pathlib import Path

import pytest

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
