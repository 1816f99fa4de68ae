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
from equity.text.fronts import asked_from
from equity.text.output import is_closed_pipe

# Each is a module here, with a docstring for its help, `EXAMPLES`, `add_arguments` and `run`.
_COMMANDS = {
    "In the browser": ("serve",),
    "Study a spot": ("calc", "study", "solve", "odds", "draw", "hands"),
    "Tournaments": ("icm", "shove", "pushfold"),
    "Your hands": ("import_", "stats", "review", "prizes", "database"),
    "For analysts and programmers": ("batch", "flops", "bench"),
    "Set-up": ("ranges", "compile"),
}

_EXAMPLES = """examples:
  equity calc AhKh "QQ+,AKs" --board Kc7h2s --pot 100 --call 50
  equity review ~/HandHistory --html report.html"""


def _parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    style: dict[str, Any] = {
        "formatter_class": argparse.RawDescriptionHelpFormatter,
        "allow_abbrev": False,
    }
    parser = argparse.ArgumentParser(
        "equity", "%(prog)s COMMAND [--help] ... | --version", add_help=False, **style
    )
    hidden: dict[str, Any] = {"help": argparse.SUPPRESS}  # argparse cannot list commands in groups
    parser.add_argument("-h", "--help", action="help", **hidden)
    parser.add_argument("--version", action="version", version=f"equity {__version__}", **hidden)
    commands = parser.add_subparsers(prog="equity", metavar="COMMAND", **hidden)
    lines = ["Poker equity, for study away from the table."]
    for job, names in _COMMANDS.items():
        lines += ["", f"{job}:"]
        for name in names:
            module, name = import_module(f"equity.cli.{name}"), name.removesuffix("_")
            lines.append(f"  {name:10}{module.__doc__}")
            texts = {"description": module.__doc__, "epilog": module.EXAMPLES}
            command = commands.add_parser(name, **texts, **style)
            module.add_arguments(command)
            if name != "serve":
                command.add_argument("--json", action="store_true", help="print the result as JSON")
            command.set_defaults(run=module.run)
            command.usage = _usage(command)
    parser.description, parser.epilog = "\n".join(lines), _EXAMPLES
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
        with warnings.catch_warnings(), announce_compiling(), asked_from("command"):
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
