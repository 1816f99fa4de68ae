"""save ranges under a name, and list, show and remove them"""

import argparse
from textwrap import shorten
from typing import Any

import equity
from equity.cli.options import add_game
from equity.cli.range_files import range_text
from equity.cli.terminal import note, print_json, show, table, warn
from equity.errors import InputError, quote
from equity.text.wording import plural

EXAMPLES = """examples:
  equity ranges save mine "22+,A2s+,K9s+,QTs+,JTs,ATo+,KQo"
  equity ranges save plo-utg utg.rng --game plo
  equity ranges list
  equity ranges show btn-open
  equity calc AhKh "@btn-open then flop top pair+, flush draw" --board Kc7h2h
  equity ranges remove mine"""

_TAKES = {"list": [], "save": ["NAME", "RANGE"], "show": ["NAME"], "remove": ["NAME"]}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "action",
        nargs="?",
        default="list",
        metavar="ACTION",
        help="list (the default), save, show or remove",
    )
    parser.add_argument(
        "name", nargs="?", metavar="NAME", help="the range's name, such as mine or btn-open"
    )
    parser.add_argument(
        "range", nargs="?", metavar="RANGE", help="the range to save, as text or a file"
    )
    parser.add_argument(
        "--board",
        default="",
        metavar="CARDS",
        help="the board, if the range to save narrows on one",
    )
    add_game(parser)


def run(options: argparse.Namespace) -> None:
    given = [word for word in (options.name, options.range) if word is not None]
    if options.action not in _TAKES:
        raise InputError(f"unknown action {quote(options.action)}: choose from {', '.join(_TAKES)}")
    if len(given) != len(takes := _TAKES[options.action]):
        raise InputError(f"write: equity ranges {' '.join([options.action, *takes])}")
    actions = {"list": _list, "save": _save, "show": _show, "remove": _remove}
    answer = actions[options.action](options)
    if options.json:
        print_json(answer)


def _list(options: argparse.Namespace) -> dict[str, Any]:
    from rich.columns import Columns

    from equity.ranges import saved

    own, found, rows = saved.snapshot(), [], table("Name", "Game", "Range", left=3)
    for name, stored in own.items():
        if isinstance(stored, str):
            warn(stored)
            continue
        found.append({"name": name, "game": stored.game, "range": stored.text})
        rows.add_row(f"@{name}", stored.game, shorten(stored.text[:99].replace(",", ", "), 70))
    built_in = {name: one for name, one in saved.built_in().items() if name not in own}
    if not options.json:
        if found:
            show(rows, "")
        show(f"{len(found) or 'None'} saved in {saved.folder()}", "")
        show("Built in, for six-handed Hold'em:", Columns([f"@{name}" for name in built_in]))
    listed = [{"name": name, "game": one.game, "range": one.text} for name, one in built_in.items()]
    return {"folder": str(saved.folder()), "ranges": found, "built_in": listed}


def _save(options: argparse.Namespace) -> dict[str, Any]:
    from equity.ranges import saved

    name = saved.check_name(options.name)
    hands = equity.Range.parse(range_text(options.range), game=options.game, board=options.board)
    before = saved.snapshot({name}).get(name)
    saved.store(name, after := saved.SavedRange(hands.game, str(hands)))
    warn(*hands.warnings)
    if isinstance(before, saved.SavedRange) and before != after:
        note(f"@{name} was {quote(before.text, 2000)} in {before.game}.")
    elif before is None and name in saved.built_in():
        note(f"@{name} hides the built-in range of that name, until you remove it.")
    if not options.json:
        show(f"Saved @{name}: {_size(hands)}.")
    return _describe(name, hands)


def _show(options: argparse.Namespace) -> dict[str, Any]:
    from equity.ranges import saved

    name = saved.check_name(options.name)
    hands = equity.Range.parse(f"@{name}", game=saved.load(name).game)
    if not options.json:
        note(f"@{name}: {_size(hands)}.")
        show(str(hands))
    return _describe(name, hands)


def _remove(options: argparse.Namespace) -> dict[str, Any]:
    from equity.ranges import saved

    saved.remove(name := saved.check_name(options.name))
    if not options.json:
        show(f"Removed @{name}.")
    return {"name": name}


def _size(hands: "equity.Range") -> str:
    return f"{plural(len(hands), 'combo')} in {hands.game}"


def _describe(name: str, hands: "equity.Range") -> dict[str, Any]:
    size = {"combos": len(hands), "weight": hands.weight}
    return {"name": name, "game": hands.game, "range": str(hands), **size}
