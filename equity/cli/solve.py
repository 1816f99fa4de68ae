"""how two ranges should bet, call and fold after the flop"""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from functools import partial
from math import floor, log10
from typing import TYPE_CHECKING

import equity
from equity.cli.heat_map import GRID_KEY, hand_grid
from equity.cli.options import add_threads, add_two_card_game
from equity.cli.range_files import range_text
from equity.cli.terminal import note, print_json, progress_bar, show, table, warn
from equity.errors import InputError
from equity.text.output import check_writable
from equity.text.paths import at_home, one_file
from equity.text.wording import plural

if TYPE_CHECKING:
    from rich.console import RenderableType

    from equity.solver import Node, Solution

EXAMPLES = """examples:
  equity solve "22+,A2s+,KTs+,AJo+" "30%" --board Qs8d3c7h2d --pot 20 --stack 90
  equity solve "10%" "15%" --board Qs8d3c7h --pot 10 --stack 40 \\
      --bets turn 33% 75% river 75% allin --raises 3x --line "check, bet 7.5" --save turn.solution
  equity solve --open turn.solution --line "check, bet 7.5, call, Ks" --combos "AQs, 88"
  equity solve "10%" "15%" --board Qs8d3c7h2d --pot 20 --stack 90 --bets 75% \\
      --lock "bet; ace high, no pair; never raise" """

_NEEDED = "oop", "ip", "board", "pot", "stack"
_OPTIONAL = "bets", "raises", "locks", "game", "rake", "rake_cap", "accuracy", "max_iterations"
_TITLES = "OOP", "IP"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("oop", nargs="?", metavar="OOP", help="the range that is out of position, and acts first")
    add("ip", nargs="?", metavar="IP", help="the range that is in position")
    add("--board", metavar="CARDS", help="3, 4 or 5 cards such as Qs8d3c")
    add("--pot", help="what is in the middle as the street begins")
    add("--stack", help="the smaller of the two stacks behind")
    for flag, text in (
        ("--bets", "such as 33%% 75%% allin, or by street and player: 66%% oop flop none"),
        ("--raises", "such as 3x, 50%% or allin, in the same way, or none (default: 3x)"),
    ):
        add(flag, nargs="*", action="append", metavar="SIZE", help=f"sizes {text}")
    add("--rake", metavar="SHARE", help="such as 5%%")
    add("--rake-cap", metavar="CHIPS", help="the most that is raked")
    add(
        "--lock",
        dest="locks",
        action="append",
        metavar="LOCK",
        help="a line, hands and their play, as in 'bet 15; no pair; never raise'; may be repeated",
    )
    add_two_card_game(parser)
    parser.set_defaults(game=None)
    add(
        "--accuracy",
        metavar="SHARE",
        help="the exploitability to reach (default: 0.5%% of the pot)",
    )
    add("--max-iterations", metavar="N", help="stop here in any case (default: 10,000)")
    add_threads(parser)
    add("--line", default="", help="the point to show, such as 'check, bet 7.5, call, Qs'")
    add("--combos", metavar="RANGE", help="also list these hands' frequencies and EVs there")
    add("--save", metavar="FILE", help="keep the solution")
    add("--open", metavar="FILE", help="show a saved solution, in place of a spot")


def run(options: argparse.Namespace) -> None:
    if options.save is not None:
        check_writable(at_home(options.save))
    found = _solved(options) if options.open is None else _opened(options)
    if options.save is not None:
        found.save(options.save)
        note(f"Saved the solution in {options.save}.")
    warn(*found.warnings)
    if options.json:
        print_json(found.to_dict(options.line))
    else:
        node = found.at(options.line)
        show(*_heading(found), "", *_strategy(node, found), *_combos(node, found, options.combos))


def _given(options: argparse.Namespace) -> dict[str, object]:
    names = *_NEEDED, *_OPTIONAL
    return {name: value for name in names if (value := getattr(options, name)) is not None}


def _flag(name: str) -> str:
    return name.upper() if name in _NEEDED[:2] else f"--{name.replace('_', '-')}"


def _opened(options: argparse.Namespace) -> Solution:
    if given := _given(options):
        name = _flag(next(iter(given))).replace("locks", "lock")
        raise InputError(f"a saved solution has its own spot, so --open takes no {name}")
    return equity.load_solution(one_file(options.open))


def _solved(options: argparse.Namespace) -> Solution:
    from equity.solver import Question

    given = _given(options)
    if missing := [_flag(name) for name in _NEEDED if name not in given]:
        hint = ". Write the ranges before any sizes" * bool(options.bets and not options.ip)
        raise InputError(f"a spot needs {', '.join(missing)}{hint}")
    given |= {name: range_text(getattr(options, name)) for name in ("oop", "ip")}
    for name in given.keys() & {"bets", "raises"}:
        given[name] = "; ".join(" ".join(words) or "none" for words in getattr(options, name))
    question = Question(**given)  # type: ignore[arg-type]
    board = question.board_after(options.line)  # refuse these before the work, and not after it
    if options.combos is not None:
        equity.Range.parse(options.combos, game=options.game or "holdem", board=board)
    with progress_bar("Solving") as progress:
        return question.solve(options.threads, progress)


def _chips(found: Solution, amount: float) -> str:
    """To the cent, or to a thousandth of a pot where that is finer."""
    return f"{amount:z,.{max(2, 3 - floor(log10(found.pot)))}f}"


def _heading(found: Solution) -> Iterator[str]:
    cap = "" if found.rake_cap is None else f" up to {found.rake_cap:,g}"
    rake = f", rake {100 * found.rake:g}%{cap}" * bool(found.rake)
    yield f"Board {found.board}, pot {found.pot:,.10g}, stack {found.stack:,.10g}{rake}"
    yield f"Bets:   {found.bets}"
    yield f"Raises: {found.raises}"
    if found.is_tidied:
        yield "These are default sizes. Raises are limited, and a size near the stack is all-in."
    locked = f", with {plural(found.locks, 'decision')} locked" * bool(found.locks)
    yield ""
    yield f"EV: OOP {_chips(found, found.ev[0])}, IP {_chips(found, found.ev[1])}{locked}."
    yield (
        f"Exploitability: {100 * found.exploitability:.2g}% of the pot, "
        f"after {plural(found.iterations, 'iteration')}."
    )


def _strategy(node: Node, found: Solution) -> Iterator[RenderableType]:
    from rich.columns import Columns

    where = f"After {node.line}" if node.line else "At the start"
    if node.player is None:
        then = "a card comes: add one to --line" if node.next_cards else "the betting is over"
        yield f"{where}, {then}. The pot is {_chips(found, node.pot)}."
        return
    name, price = _TITLES[node.player], f", and {_chips(found, node.to_call)} to call"
    yield f"{where}, {name} acts. The pot is {_chips(found, node.pot)}{price * bool(node.to_call)}."
    if not node.overall:
        yield f"{name} has no hand here: none takes this line, or the cards block those that do."
        return
    if not node.ranges[1 - node.player]:
        yield f"{_TITLES[1 - node.player]} has no hand here, so this strategy means little."
    yield ""
    yield f"How often each hand takes each action, in percent. {GRID_KEY}"
    taken = [item for item in node.overall.frequencies.items() if item[1] >= 0.0005]
    yield Columns([_grid(node, *item) for item in taken], padding=(0, 3))
    yield ""
    yield _classes(node, found)


def _grid(node: Node, action: str, often: float) -> RenderableType:
    from rich.console import Group

    title = f"{action}{', all-in' * (action == node.all_in)}: {often:.1%}"
    cells = {hand: play.frequencies[action] for hand, play in node.by_hand.items()}
    return Group("", title, hand_grid(cells))


def _classes(node: Node, found: Solution) -> RenderableType:
    from equity.ranges.holdings.names import draws, made_hands
    from evaluator.games import GAMES

    rows, game = table("Holds", "Combos", "Share", *node.actions, "EV"), GAMES[found.game]
    plays = {"whole_range": node.overall, **node.by_class}
    for kind in ["whole_range"], made_hands(game), draws(game):
        for name in kind:
            if play := plays.get(name):
                often = (f"{share:.0%}" for share in play.frequencies.values())
                ev = "-" if play.ev is None else _chips(found, play.ev)
                title = name.replace("_", " ")
                rows.add_row(title, f"{play.combos:,.1f}", f"{play.share:.1%}", *often, ev)
        rows.add_section()
    return rows


def _combos(node: Node, found: Solution, text: str | None) -> Iterator[RenderableType]:
    if text is None or node.player is None:
        return
    wanted = equity.Range.parse(text, game=found.game, board=node.board)
    warn(*(f"--combos: {warning}" for warning in wanted.warnings))
    rows = table("Combo", "Weight", *node.actions, *(f"EV {action}" for action in node.actions))
    for name, combo in reversed(node.to_dict()["combos"].items()):
        if name in wanted:
            evs = (
                map(partial(_chips, found), combo["action_ev"])
                if combo["action_ev"]
                else "-" * len(node.actions)
            )
            often = (f"{share:.0%}" for share in combo["strategy"])
            rows.add_row(name, f"{combo['weight']:.0%}", *often, *evs)
    yield rows if rows.rows else f"{_TITLES[node.player]} has none of those combos."
