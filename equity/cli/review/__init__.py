"""where you really lost money, and how much was luck"""

import argparse
import os
import re
from typing import Any

import equity
from equity.cli.options import add_prizes
from equity.cli.review.options import (
    add_filters,
    add_hero,
    add_paths,
    add_processes,
    check_source,
    filters,
    ranges_by_game,
    starts_by_name,
)
from equity.cli.terminal import note, print_json_rows, progress_bar, show, warn
from equity.errors import InputError, quote
from equity.text.wording import listed

EXAMPLES = """examples:
  equity review --since 2026-12-01
  equity review examples/night.txt
  equity review ~/HandHistory night.zip --range omaha=30% --html report.html
  equity review ~/HandHistory --since 2026-03-01 --stakes NL100 --position blinds
  equity review pokernow.csv --hero Dana --start "Sam=22+,A2s+,KQo" --start BTN=@btn-open
  equity review ~/HandHistory --ohh hands.ohh
  equity review examples/night.txt --hand 1112 --deep
  equity review sit-and-go.txt --prizes 50 30 20"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    add_hero(parser)
    parser.add_argument(
        "--range",
        action="append",
        metavar="[GAME=]RANGE",
        help="also price decisions against this range, such as '22+,A2s+' or 'omaha=30%%'. In stud "
        "it gives the hole cards, as in stud=22+. Repeat it for other games",
    )
    parser.add_argument(
        "--start",
        action="append",
        default=[],
        metavar="WHO=RANGE",
        help="in Hold'em, start the read of an opponent or a position from this range; may be "
        "repeated",
    )
    add_prizes(parser)
    parser.add_argument("--hand", metavar="ID", help="show one hand, action by action")
    parser.add_argument(
        "--deep",
        action="store_true",
        help="solve every heads-up turn, and with --hand its flop too. The database keeps what is "
        "solved, so you can stop and go on later",
    )
    parser.add_argument("--html", metavar="FILE", help="also write a report that opens offline")
    parser.add_argument("--ohh", metavar="FILE", help="also write the hands as Open Hand History")
    add_processes(parser)
    add_filters(parser)


def run(options: argparse.Namespace) -> None:
    import numba  # noqa: F401 - at the end of a long chain of imports, it can take 0.15 s more

    from equity.cli.review.hand import matches, one_hand
    from equity.cli.review.summary import summary

    review = _review(options)
    warn(*review.warnings)
    is_empty = not (review.hands or review.tournaments)
    if not is_empty:
        _write_outputs(review, options)
    if options.json:
        print_json_rows("hands", review.hands, review.overview())
    elif options.hand is None:
        show(*summary(review))
    elif len(review.hands) == 1:
        show(*one_hand(review))
    else:
        show(*matches(review.hands))
    if is_empty:  # the output above lists every skip
        paths = [quote(path, 300) for path in options.paths]
        why = "".join(f": {skipped.reason}" for skipped in review.skipped[:1])
        raise InputError(f"no hand could be read from {listed(paths, 3)}{why}")


def _review(options: argparse.Namespace) -> "equity.Review":
    from equity.review.filters import Filter
    from equity.review.run import solve_deeply

    check_source(options)
    chosen = Filter(**filters(options))
    database = None if options.paths else equity.Database(options.db)
    stored = [file for file in database.store.own_files if file.exists()] if database else []
    _check_outputs(options, options.paths or stored)
    with progress_bar("Reviewing") as progress:
        settings = {
            "hero": options.hero,
            "range": options.range and ranges_by_game(options.range),
            "starts": starts_by_name(options.start),
            "prizes": options.prizes,
            "processes": options.processes,
            "progress": progress,
        }
        if database:
            database.require_hands(progress)
            review = database.review(
                hand=options.hand, deep=options.deep, **settings, **filters(options)
            )
        else:
            review = equity.review_hands(options.paths, **settings).through(chosen)
    if not review.hands and not review.tournaments:
        if review.filtered_out:
            raise InputError(review.warnings[-1])
        if review.tournaments_filtered_out:
            raise InputError(
                f"no tournament fits the filter ({', '.join(review.filters)}). "
                "There are summaries and no hands, so only days and sites can choose among them."
            )
    if options.hand is not None and not database:
        _keep_only(review, options.hand.removeprefix("#"))
    if options.deep and not database:  # only the hands that are left
        with progress_bar("Solving") as progress:
            with_flops = options.hand is not None
            solve_deeply(review, with_flops, options.processes, progress or (lambda _: None))
    return review


def _check_outputs(options: argparse.Namespace, inputs: list[Any]) -> None:
    """Refuse a file that cannot be written before the hands are read, which can take long."""
    html, ohh = options.html, options.ohh
    if html is not None:
        from equity.review.report import check_destination

        check_destination(html, inputs)
    if ohh is not None:
        from equity.review.export import check_export

        check_export(ohh, inputs)
        if html is not None and os.path.realpath(html) == os.path.realpath(ohh):
            raise InputError(f"--html and --ohh both name {quote(ohh, 300)}")


def _write_outputs(review: "equity.Review", options: argparse.Namespace) -> None:
    if options.ohh is not None:
        from equity.review.export import export

        with progress_bar("Writing") as progress:
            warnings = export(review, options.ohh, progress)
        warn(*warnings)
        note(f"The hands are in {options.ohh}")
        if review.prize_totals():
            note(
                "note: the file holds no prizes but those that the hands print, "
                "so review it with the summaries or --prizes"
            )
    if options.html is not None:
        from equity.review.report import write_report

        write_report(review, options.html)
        note(f"The report is in {options.html}")


def _keep_only(review: "equity.Review", wanted: str) -> None:
    """Keep the hands with this id, or for `ID@2` the second of them."""
    pick = re.fullmatch(r"(.*)@([0-9]{1,9})", wanted)
    if pick and all(hand.id != wanted for hand in review.hands):
        alike = (hand for hand in review.hands if hand.id == pick[1])
        review.hands = [hand for at, hand in enumerate(alike, 1) if at == int(pick[2])]
    else:
        review.hands = [hand for hand in review.hands if hand.id == wanted]
    if not review.hands:
        where = "that fits the filter" if review.filters else "in these files"
        for skipped in (one for one in review.skipped if one.id == wanted):
            raise InputError(f"hand {quote(wanted)} was skipped: {skipped.reason}")
        raise InputError(f"there is no hand {quote(wanted)} {where}")
    review.keep_to_its_hands()
