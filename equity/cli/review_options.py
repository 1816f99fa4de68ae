"""The review's options that name what a range is for."""

import os
import re

from equity.cli.range_files import range_text
from evaluator.games import find_game

_FOR_GAME = re.compile(r"([^=/\\]+)=(.*)", re.DOTALL)  # no range holds `=`, but a path may


def ranges_by_game(arguments: list[str]) -> dict[str | None, str]:
    """From `RANGE` and `GAME=RANGE`. Of two for the same games, the last counts."""
    given: dict[str | None, str] = {}
    for argument in arguments:
        if (named := _FOR_GAME.fullmatch(argument)) and not os.path.lexists(argument):
            given[find_game(named[1].strip()).name] = named[2]
        else:
            given[None] = argument
    return {game: range_text(text) for game, text in given.items()}
