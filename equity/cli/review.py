"""where your calls drifted from the maths, and how much was luck"""

from __future__ import annotations

import argparse
import json
import re
import sys
from collections import Counter
from decimal import Decimal
from typing import TYPE_CHECKING

import equity
from equity.cli.review_options import add_filters, ranges_by_game, read_filter
from equity.cli.terminal import note, progress_bar, show, table
from equity.errors import InputError, quote
from equity.wording import plural

if TYPE_CHECKING:
    from rich.console import RenderableType

    from equity.review import Decision, Review, ReviewedHand
    from equity.review.result import Total

EXAMPLES = """examples:
  equity review examples/night.txt
  equity review ~/HandHistory night.zip --range "22+,A2s+,KQo" --html report.html
  equity review pokernow.csv --hero Dana
  equity review examples/night.txt --hand 1002"""

_MOST_SKIPPED = 20
_MOST_DECISIONS = 10
_TOTALS_ABREAST = 3  # as many as fit in 80 columns


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="files, folders or zip archives")
    parser.add_argument(
        "--hero",
        action="append",
        metavar="NAME",
        help="the player to follow, if the files do not say; repeat it for other sites' names",
    )
    parser.add_argument(
        "--range",
        action="append",
        metavar="[GAME=]RANGE",
        help="also price decisions against this range, such as '22+,A2s+' or 'omaha=30%%'; "
        "repeat it for other games",
    )
    parser.add_argument("--hand", metavar="ID", help="show one hand, street by street")
    parser.add_argument("--html", metavar="FILE", help="also write a report that opens offline")
    add_filters(parser)


def run(options: argparse.Namespace) -> None:
    chosen = read_filter(options)
    if options.html is not None:
        from equity.review.report import check_destination, write_report

        check_destination(options.html, options.paths)
    with progress_bar("Reviewing") as progress:
        review = equity.review_hands(
            options.paths,
            hero=options.hero,
            range=options.range and ranges_by_game(options.range),
            progress=progress,
        )
    whole, review = review, chosen.apply(review)
    if whole.hands and not review.hands:
        raise InputError(chosen.nothing_left(whole.hands))
    for warning in review.warnings:
        note(f"warning: {warning}")
    if options.hand is not None:
        _keep_only(review, options.hand.removeprefix("#"))
    if options.html is not None:
        write_report(review, options.html)
        note(f"The report is in {options.html}")
    if options.json:
        _print_json(review)
    elif options.hand is None:
        show(*_summary(review))
    elif len(review.hands) == 1:
        show(*_one_hand(review.hands[0]))
    else:
        show(*_matches(review.hands))


def _keep_only(review: Review, wanted: str) -> None:
    """Keep the hands with this id, or for `ID@2` the second of them."""
    pick = re.fullmatch(r"(.*)@([0-9]{1,9})", wanted)
    if pick and all(hand.id != wanted for hand in review.hands):
        matches = (hand for hand in review.hands if hand.id == pick[1])
        review.hands = [hand for at, hand in enumerate(matches, 1) if at == int(pick[2])]
    else:
        review.hands = [hand for hand in review.hands if hand.id == wanted]
    review.skipped = [skipped for skipped in review.skipped if skipped.id == wanted]
    review.left_out = 0
    if not review.hands:
        where = "that fits the filter" if review.filters else "in these files"
        raise InputError(
            f"hand {quote(wanted)} was skipped: {review.skipped[0].reason}"
            if review.skipped
            else f"there is no hand {quote(wanted)} {where}"
        )


def _print_json(review: Review) -> None:
    """`review.to_dict()`, a hand to a line, so that it is never all in memory."""
    sys.stdout.write('{"hands": [')
    for number, hand in enumerate(review.hands):
        sys.stdout.write(("," if number else "") + "\n" + json.dumps(hand.to_dict()))
    print("\n]," + json.dumps(review._overview(), indent=2).removeprefix("{"))


def _money(amount: Decimal | None, sign: str = "") -> str:
    if amount is None:
        return "-"
    return f"{amount + 0:{sign if amount else ''},.{2 if amount % 1 else 0}f}"


def _share(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def _summary(review: Review) -> list[RenderableType]:
    from equity.review.hand import NAMES_ARE_POSITIONS
    from equity.review.result import CAVEAT

    sites = Counter(hand.site for hand in review.hands)
    read = (
        f"Read {plural(len(review.hands) + review.filtered_out, 'hand')}"
        + f" ({', '.join(sites)})" * bool(sites)
    )
    twice = f" Ignored {plural(review.duplicates, 'duplicate')}." * bool(review.duplicates)
    parts: list[RenderableType] = [f"{read}, skipped {len(review.skipped):,}.{twice}"]
    if unnamed := [hand.site for hand in review.hands if hand.hero is None]:
        hint = ": name yours with --hero NAME" * bool(set(unnamed).difference(NAMES_ARE_POSITIONS))
        parts.append(f"No hero in {plural(len(unnamed), 'hand')}{hint}.")
    totals = review.totals()
    for first in range(0, len(totals), _TOTALS_ABREAST):
        parts += ["", _totals(totals[first : first + _TOTALS_ABREAST])]
    if omissions := review._omissions() if totals else "":
        parts += ["", omissions]
    if costliest := review.costliest(_MOST_DECISIONS):
        parts += ["", "Costliest decisions", _costliest(costliest), ""]
        if any(decision.equity_source == "hindsight" for _, decision in costliest):
            parts.append("* In hindsight: against cards shown later, which you could not know.")
        if any(decision.equity_source == "range" for _, decision in costliest):
            parts.append("Equity with no mark is against the range.")
        parts.append(CAVEAT)
    if review.skipped:
        parts += ["", "Skipped"]
        for reason, hand_id, file in review.skipped[:_MOST_SKIPPED]:
            parts.append(f"  {file}{f', hand {hand_id}' if hand_id else ''}: {reason}")
        if (more := len(review.skipped) - _MOST_SKIPPED) > 0:
            parts.append(f"  and {more:,} more, which --json and --html list")
    return parts


def _totals(totals: list[Total]) -> RenderableType:
    def results(total: Total) -> list[str]:
        if total.in_blinds:
            return [f"{blinds:+z,.1f} bb" for blinds in total.in_blinds]
        luck = total.net - total.adjusted_net
        return [_money(amount, "+") for amount in (total.net, total.adjusted_net, luck)]

    rows = table("", *(total.unit for total in totals))
    rows.add_row("Hands", *(f"{total.hands:,}" for total in totals))
    rows.add_row("All-ins", *(f"{total.all_ins:,}" for total in totals))
    for row in zip(("Net", "All-in adjusted", "Luck"), *map(results, totals), strict=True):
        rows.add_row(*row)
    rows.add_row("bb/100", *(f"{total.bb_per_100:+,.1f}" for total in totals))
    rows.add_row("Adjusted bb/100", *(f"{total.adjusted_bb_per_100:+,.1f}" for total in totals))
    if any(total.in_blinds for total in totals):
        rows.add_row("Net chips", *(total.in_blinds and _money(total.net, "+") for total in totals))
    return rows


def _costliest(costliest: list[tuple[ReviewedHand, Decision]]) -> RenderableType:
    rows = table("Hand", "Cards", "Street", "You", "Needed", "Had", "Cost", left=4)
    rows.padding = (0, 1, 0, 0)  # so that a long id stays whole, for --hand
    for column in rows.columns[1:]:
        column.no_wrap = True
    for hand, decision in costliest:
        rows.add_row(
            hand.id,
            hand.cards[hand.hero or ""],
            decision.street,
            f"call {_money(decision.call)}" if decision.action == "call" else "fold",
            _share(decision.needed),
            _share(decision.equity) + "*" * (decision.equity_source == "hindsight"),
            f"{(decision.cost or 0) / hand.big_blind:,.1f} bb",
        )
    return rows


def _matches(hands: list[ReviewedHand]) -> list[RenderableType]:
    rows = table("", "File", "Time", "Board", "Hero", "Net", left=5)
    for number, hand in enumerate(hands, 1):
        net = _money(hand.hero_net if hand.hero else None, "+")
        rows.add_row(f"@{number}", hand.file, hand.time, hand.board, hand.hero, net)
    return [f"{len(hands):,} hands have this id. Pick one, as in --hand {hands[0].id}@1", "", rows]


def _one_hand(hand: ReviewedHand) -> list[RenderableType]:
    from equity.review.hand import BOARD_SIZES
    from equity.review.result import CAVEAT

    stakes = f"{hand.game}, big blind {_money(hand.big_blind)} {hand.currency}"
    parts: list[RenderableType] = [f"Hand {hand.id} on {hand.site}: {stakes}", hand.file]
    for street, size in zip(hand.streets, BOARD_SIZES, strict=False):
        parts += ["", f"{street.street.capitalize()} {hand.board[: 2 * size]}".strip()]
        if street.equity:
            shares = (f"{name} {_share(share)}" for name, share in street.equity.items())
            parts.append(f"  Equity: {', '.join(shares)}")
        parts += [f"  {action}" for action in street.actions.split("\n") if action]
        parts += [_decision(one) for one in hand.decisions if one.street == street.street]
        if street.actions:
            parts.append(f"  Pot: {_money(street.pot)}")
    players = table("Player", "Cards", "Net", "All-in EV", left=2)
    for name, net in hand.net.items():
        expected = _money(hand.all_in_ev[name] if hand.all_in_ev else None, "+")
        players.add_row(name, hand.cards.get(name), _money(net, "+"), expected)
    rake = f"Rake: {_money(hand.rake)}" if hand.rake else None
    remarks = [rake, hand.note, CAVEAT if hand.decisions else None]
    return [*parts, "", players, "", *(remark for remark in remarks if remark)]


def _decision(decision: Decision) -> str:
    line = (
        f"  > You {decision.action}, with {_money(decision.call)} to call into "
        f"{_money(decision.pot)}: needs {_share(decision.break_even)}"
    )
    if decision.range_equity is not None:
        line += f"\n      {_share(decision.range_equity)} against the range"
    if decision.hindsight_equity is not None:
        against = ", ".join(decision.against)
        line += f"\n      {_share(decision.hindsight_equity)} in hindsight, against {against}"
    if decision.later_calls:
        line += (
            f"\n      With {_money(decision.later_calls)} called behind, "
            f"it needs {_share(decision.needed)}"
        )
    if decision.call_ev is not None:
        line += f"\n      Call's EV {_money(decision.call_ev, '+')}"
        line += " in hindsight" if decision.equity_source == "hindsight" else ""
    return line
