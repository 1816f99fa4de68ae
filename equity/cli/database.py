"""find your stored hands, and tag, export, query or remove them"""

import argparse
from decimal import Decimal
from typing import Any

import equity
from equity.cli.options import picked
from equity.cli.review.options import add_database, add_filters, filters
from equity.cli.terminal import and_more, print_json, progress_bar, show, table, warn
from equity.errors import InputError, quote
from equity.histories.record import amount_text
from equity.text.wording import bytes_text, plural

EXAMPLES = """examples:
  equity database
  equity database tag bluff "ask coach" --hand 1112
  equity database note "never folds top pair" --player Villain1
  equity database export march.parquet --since 2026-03-01 --until 2026-03-31
  equity database remove --game omaha
  equity database heroes Dana dana99
  equity database forget ~/OldHands
  equity database sql "SELECT position, avg(vpip) FROM seats WHERE hero GROUP BY ALL\""""

_NOTED, _CHOSEN = ("hand", "player", "site"), ("hand", "filters", "site")
# Each action's words, where dots allow any number, and the options that it heeds.
_TAKES: dict[str, tuple[str, tuple[str, ...]]] = {
    "info": ("", ()),
    "tag": ("TAG...", _NOTED),
    "untag": ("TAG...", _NOTED),
    "note": ("TEXT", _NOTED),
    "export": ("FILE", _CHOSEN),
    "remove": ("", _CHOSEN),
    "heroes": ("NAME...", ()),
    "forget": ("FOLDER", ()),
    "sql": ("QUERY", ()),
}
_MOST_ROWS = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "action",
        nargs="?",
        default="info",
        metavar="ACTION",
        help=f"{', '.join(_TAKES)}; the first is the default",
    )
    parser.add_argument(
        "words", nargs="*", metavar="WORD", help="the tags, note, file, names, folder or query"
    )
    parser.add_argument("--hand", metavar="ID", help="the hand that is meant")
    parser.add_argument("--player", metavar="NAME", help="the player to tag or to note")
    add_database(parser)
    add_filters(parser)


def run(options: argparse.Namespace) -> None:
    _check(options)
    database, words, action = equity.Database(options.db), options.words, options.action
    answer: dict[str, Any]
    if action in ("tag", "untag", "note"):
        answer = getattr(database, action)(*words, **picked(options, *_NOTED)).to_dict()
        lines = [
            f"Tags: {', '.join(answer['tags']) or 'none'}",
            f"Note: {answer['note'] or 'none'}",
        ]
    elif action == "export":
        with progress_bar("Writing") as progress:
            answer = database.export(
                words[0], hand=options.hand, progress=progress, **filters(options)
            )
        warn(*answer["warnings"])
        lines = [f"Wrote {plural(answer['hands'], 'hand')} to {words[0]}"]
    elif action == "remove":
        answer = {"removed": database.remove(hand=options.hand, **filters(options))}
        lines = [
            f"Removed {plural(answer['removed'], 'hand')}. "
            "`equity import --again` brings back those whose files you still have."
        ]
    elif action == "sql":
        return _query(database, words[0], options.json)
    else:
        if action == "forget":
            database.forget(words[0])
        elif action == "heroes":
            with progress_bar("Reading") as progress:
                warn(*database.set_heroes(list(filter(None, words)), progress).warnings)
        lines = _described(answer := database.info())
    return print_json(answer) if options.json else show(*lines)


def _check(options: argparse.Namespace) -> None:
    """An option that was passed over could remove more hands than were meant."""
    if options.action not in _TAKES:
        raise InputError(f"unknown action {quote(options.action)}: choose from {', '.join(_TAKES)}")
    takes, heeds = _TAKES[options.action]
    if not (options.words if takes.endswith("...") else len(options.words) == bool(takes)):
        raise InputError(f"write: equity database {options.action} {takes}".strip())
    for name, value in (filters(options) | picked(options, "hand", "player")).items():
        if value is not None and (name if name in _NOTED else "filters") not in heeds:
            raise InputError(f"`equity database {options.action}` does not take --{name}")


def _described(info: dict[str, Any]) -> list[str]:
    if not info["bytes"]:
        return [f"There is no database yet. `equity import FOLDER` makes it, at {info['path']}"]
    days = f", from {info['first'][:10]} to {info['last'][:10]}" if info["first"] else ""
    return [
        f"{info['path']} ({bytes_text(info['bytes'])})",
        f"{plural(info['hands'], 'hand')}{days}. {plural(info['tournaments'], 'tournament')}, "
        f"{info['skipped']:,} skipped.",
        *[f"Your names: {', '.join(info['heroes'])}"] * bool(info["heroes"]),
        *(f"Imported: {folder}" for folder in info["folders"]),
        "To delete it all, delete that file, and any .wal and .lock beside it.",
    ]


def _query(database: "equity.Database", query: str, as_json: bool) -> None:
    found = database.sql(query)
    if as_json:
        import msgspec

        return print_json({"rows": msgspec.json.decode(msgspec.json.encode(found.to_pylist()))})
    rows = table(*found.column_names, left=found.num_columns)
    for row in zip(*(column.to_pylist() for column in found[:_MOST_ROWS].columns), strict=True):
        rows.add_row(*map(_cell, row))
    show(rows, *and_more(found.num_rows - _MOST_ROWS))


def _cell(value: object) -> str:
    return "" if value is None else amount_text(value) if isinstance(value, Decimal) else str(value)
