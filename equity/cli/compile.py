"""compile everything now, so that no later command has to wait"""

import argparse
import logging

from equity.cli.terminal import print_json, progress_bar, show
from equity.errors import InputError
from equity.text.wording import plural
from evaluator.games import GAMES, find_game

EXAMPLES = """examples:
  equity compile
  equity compile --game holdem"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--game",
        action="append",
        metavar="GAME",
        help="compile only what this game needs; may be repeated",
    )


def run(options: argparse.Namespace) -> None:
    from logging.handlers import BufferingHandler

    from equity.compiling import every_question

    asked = every_question([find_game(name) for name in options.game or GAMES])
    log, said = logging.getLogger("evaluator.compile"), BufferingHandler(1 << 30)
    log.addHandler(said)
    try:
        with progress_bar("Compiling") as progress:
            for done, question in enumerate(asked, 1):
                question()
                if any(record.levelno > logging.INFO for record in said.buffer):
                    raise InputError("the kernels cannot be kept, so compiling them is of no use")
                if progress:
                    progress(done / len(asked))
    finally:
        log.removeHandler(said)
    if options.json:
        print_json({"compiled": len(said.buffer)})
    elif said.buffer:
        show(f"Compiled {plural(len(said.buffer), 'kernel')}.")
    else:
        show("Every kernel was compiled already.")
