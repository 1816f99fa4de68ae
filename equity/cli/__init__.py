"""The `equity` command. A subcommand parses arguments, calls the library and shows the result."""

import argparse
import gc
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any

from equity import __version__
from equity.cli.terminal import announce_compiling, note
from equity.errors import InputError, RangeWarning, quote
from equity.text.output import is_closed_pipe

# Each is a module here, with a docstring for its help, `EXAMPLES`, `add_arguments` and `run`.
_COMMANDS = (
    "calc",
    "odds",
    "study",
    "solve",
    "flops",
    "ranges",
    "draw",
    "hands",
    "icm",
    "shove",
    "pushfold",
    "import_",
    "stats",
    "review",
    "prizes",
    "database",
    "batch",
    "serve",
    "bench",
    "compile",
)

_EXAMPLES = """examples:
  equity calc AhKh QsQd --board Kc7h2s
  equity calc "QQ+,AKs" "22+,A2s+,KQo" random --pot 100 --call 50
  equity odds --pot 100 --call 50 --equity 0.4
  equity study AhKh QsQd --board 2h7h9c
  equity solve "10%" "15%" --board Qs8d3c7h2d --pot 20 --stack 90
  equity ranges save mine "22+,A2s+,K9s+,ATo+,KQo"
  equity draw --desired 4 --seen 2 --seen-desired 1 --draw 3
  equity icm 5000 3000 2000 --prizes 50 30 20
  equity pushfold 10 10 --blinds 0.5 1
  equity import ~/HandHistory
  equity stats --by position
  equity review ~/HandHistory --html report.html
  equity batch spots.csv -o results.csv
  equity serve

`equity COMMAND --help` has more."""


def _parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    style: dict[str, Any] = {
        "formatter_class": argparse.RawDescriptionHelpFormatter,
        "allow_abbrev": False,
    }
    parser = argparse.ArgumentParser(
        prog="equity",
        description="Poker equity, for study away from the table.",
        epilog=_EXAMPLES,
        **style,
    )
    parser.add_argument("--version", action="version", version=f"equity {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in _COMMANDS:
        module = import_module(f"equity.cli.{name}")
        texts = {"help": module.__doc__, "description": module.__doc__, "epilog": module.EXAMPLES}
        command = commands.add_parser(name.removesuffix("_"), **texts, **style)
        module.add_arguments(command)
        if name != "serve":
            command.add_argument("--json", action="store_true", help="print the result as JSON")
        command.set_defaults(run=module.run)
        command.usage = _usage(command)
    return parser, commands.choices


def _usage(command: argparse.ArgumentParser) -> str:
    """What a command needs, in an order that works.

    The line that argparse writes ends with the positional arguments. Typed in that order, they
    would be taken for more values of a list such as --prizes.
    """
    words = ["%(prog)s"]
    for action in sorted(command._actions, key=lambda action: bool(action.option_strings)):
        if action.required or not action.option_strings:
            name = str(action.metavar or action.dest.upper())
            forms: dict[object, str] = {
                "+": f"{name} [{name} ...]",
                "*": f"[{name} ...]",
                "?": f"[{name}]",
                2: f"{name} {name}",
            }
            words += [*action.option_strings, forms.get(action.nargs, name)]
    return " ".join([*words, "[options]"])


def _read_options(command: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    options, extra = command.parse_known_intermixed_args(words)
    if unknown := [word for word in extra if word.startswith("-")]:
        flags = ", ".join(
            action.option_strings[-1] for action in command._actions if action.option_strings
        )
        command.error(f"unknown option {quote(unknown[0])}: choose from {flags}")
    if extra:
        command.error(
            f"{quote(extra[0])} is one argument too many: it may need an option before it, "
            "or quotes if it is part of a text with spaces"
        )
    return options


def main(arguments: Sequence[str] | None = None) -> int:
    gc.set_threshold(50_000)  # importing Numba makes many objects, and hardly any garbage
    parser, commands = _parsers()
    words = list(sys.argv[1:] if arguments is None else arguments)
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    if not words or words[0] not in commands:
        parser.parse_args(words)  # exits for --help, --version and mistakes
        parser.print_help()
        return 0
    options = _read_options(commands[words[0]], words[1:])
    try:
        with warnings.catch_warnings(), announce_compiling():
            warnings.simplefilter("ignore", RangeWarning)  # commands print them from the result
            status = options.run(options)
        sys.stdout.flush()
        return int(status or 0)
    except InputError as error:
        note(f"equity: error: {error}")
        return 2
    except ModuleNotFoundError as missing:
        note(f"equity: error: {missing}. The commands need a plain install, not a light one")
        return 2
    except KeyboardInterrupt:
        note("equity: interrupted")
        return 130
    except OSError as fault:
        if not is_closed_pipe(fault):
            raise
        with suppress(OSError):  # Python would otherwise flush to the closed pipe as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
