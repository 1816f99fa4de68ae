"""The options of the commands that read hands."""

import argparse
import os
import re
from typing import Any

from equity.cli.options import picked
from equity.cli.range_files import range_text
from equity.cli.terminal import warn
from equity.errors import InputError, quote
from evaluator.games import find_game

FILTERS = {
    "stakes": "the stakes, as 0.5/1, '$0.50/$1', NL100 or the big blind alone",
    "game": "the game, such as holdem or omaha",
    "position": "your position (UTG, LJ, HJ, CO, BTN, SB, BB) or a group (EP, MP, LP, blinds)",
    "opponent": "the name of a player who stayed in the hand against you",
    "site": "the site, such as pokerstars or ggpoker",
    "tag": "a tag that you gave to hands in the database",
}
_FOR_GAME = re.compile(r"([^=/\\]+)=(.*)", re.DOTALL)  # no range holds `=`, but a path may


def add_paths(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help="hand histories and tournament summaries, as files, folders or zip archives. Nothing "
        "of them is stored (default: the database's hands)",
    )
    add_database(parser)


def add_database(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--db", metavar="FILE", help="the database (default: EQUITY_DB, or one in your data folder)"
    )


def check_source(options: argparse.Namespace) -> None:
    if options.paths and options.db is not None:
        warn("--db is not used, since files are named. `equity import` would store their hands")


def add_hero(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--hero",
        action="append",
        metavar="NAME",
        help="the player to follow, if the files do not say; repeat it for other sites' names",
    )


def add_processes(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--processes", metavar="N", help="how many to use (default: up to all cores)"
    )


def filters(options: argparse.Namespace) -> dict[str, Any]:
    return picked(options, "since", "until", *FILTERS)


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
