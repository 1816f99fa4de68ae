"""where your money goes: statistics for you and your opponents"""

import argparse

import equity
from equity.cli.options import picked
from equity.cli.review.options import (
    add_filters,
    add_hero,
    add_paths,
    add_processes,
    check_source,
    filters,
)
from equity.cli.terminal import print_json, print_json_rows, progress_bar, show, warn
from equity.errors import InputError

EXAMPLES = """examples:
  equity stats
  equity stats --by position --stakes NL100 --since 2026-03-01
  equity stats --by hand --stat vpip
  equity stats --by player
  equity stats --player Villain1
  equity stats --list cold_call --position SB
  equity stats examples/night.txt"""

_ROWS = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    parser.add_argument(
        "--by",
        metavar="GROUP",
        help="position, player, stakes, game, hand, session, day or month",
    )
    parser.add_argument("--player", metavar="NAME", help="one opponent's page, in place of yours")
    parser.add_argument("--pool", action="store_true", help="that of all opponents together")
    parser.add_argument(
        "--stat", action="append", metavar="NAME", help="a column for --by; may be repeated"
    )
    parser.add_argument(
        "--list", metavar="NAME", help="the hands behind a statistic, or behind net or rake"
    )
    parser.add_argument(
        "--limit",
        metavar="N",
        help=f"the most players, hands or periods (default: {_ROWS}, and with --json all)",
    )
    add_hero(parser)
    add_processes(parser)
    add_filters(parser)


def run(options: argparse.Namespace) -> None:
    from equity.cli.stats import tables
    from equity.database.statistics.groups import find_grouping
    from equity.review.filters import Filter
    from equity.stats.definitions import find_statistic

    check_source(options)
    question = filters(options)
    chosen, columns = Filter(**question), [find_statistic(name) for name in options.stat or ()]
    question |= picked(options, "player", "pool") | {"by": find_grouping(options.by)}
    limit = options.limit or (None if options.json else _ROWS)
    database, read = equity.Database(":memory:" if options.paths else options.db), None
    with progress_bar("Reading") as progress:
        if options.paths:
            read = database.import_hands(
                options.paths, hero=options.hero, processes=options.processes, progress=progress
            )
            if read.is_fruitless:
                raise InputError(f"no hand could be read: {read.skipped[0].reason}")
        else:
            database.require_hands(progress)
            question |= {"hero": options.hero, "progress": progress}
        if options.list is not None:
            listed = database.hands(options.list, limit=limit or 10**6, **question)
            return print_json(listed) if options.json else show(*tables.hands(listed, options.list))
        stats = database.stats(limit=limit, **question)
    if chosen.texts() and not (stats.rows or stats.tournaments) and stats.warnings:
        raise InputError(stats.warnings[0])
    if read:
        stats.warnings = read.warnings + stats.warnings
    warn(*stats.warnings)
    if options.json:
        return print_json_rows("rows", stats.rows, stats.overview())
    return show(*tables.page(stats, columns))
