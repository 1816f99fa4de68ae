"""The review's ranges and filters, from the command line."""

import argparse
import os
import re

from equity.cli.range_files import range_text
from equity.errors import InputError, quote
from evaluator.games import find_game

FILTERS = {
    "stakes": "the stakes, as 0.5/1, '$0.50/$1', NL100 or the big blind alone",
    "game": "the game, such as holdem or omaha",
    "position": "your position (UTG, LJ, HJ, CO, BTN, SB, BB) or a group (EP, MP, LP, blinds)",
    "opponent": "the name of a player who stayed in the hand against you",
}
_FOR_GAME = re.compile(r"([^=/\\]+)=(.*)", re.DOTALL)  # no range holds `=`, but a path may


def add_filters(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("filters (repeat any but the days, to allow more values)")
    group.add_argument("--since", metavar="DAY", help="the first day, such as 2026-03-01")
    group.add_argument("--until", metavar="DAY", help="the last day")
    for name, text in FILTERS.items():
        group.add_argument(f"--{name}", action="append", help=text)


def ranges_by_game(arguments: list[str]) -> dict[str | None, str]:
    """Read each `RANGE` or `GAME=RANGE`. If two are for the same games, the last counts."""
    given: dict[str | None, str] = {}
    for argument in arguments:
        if (named := _FOR_GAME.fullmatch(argument)) and not os.path.lexists(argument):
            given[find_game(named[1].strip()).name] = named[2]
        else:
            given[None] = argument
    return {game: range_text(text) for game, text in given.items()}


def starts_by_name(arguments: list[str]) -> dict[str, str]:
    """Read each `WHO=RANGE`.

    A name may hold `=`, so it ends at the last one, unless that one is in the path of a file.
    """
    given = {}
    for argument in arguments:
        cuts = [at for at, letter in enumerate(argument) if letter == "="]
        files = (at for at in cuts if os.path.isfile(argument[at + 1 :]))
        cut = next(files, max(cuts, default=0))
        if not argument[:cut].strip():
            raise InputError(f"--start takes WHO=RANGE, as in BTN=22+,A2s+, not {quote(argument)}")
        given[argument[:cut]] = argument[cut + 1 :]
    return {who: range_text(text) for who, text in given.items()}
