"""what going all-in gains over folding"""

import argparse

import equity
from equity.cli.heat_map import GRID_KEY, gain_grid
from equity.cli.options import add_tournament, add_two_card_game, picked, tournament
from equity.cli.prize_notes import note_tournament
from equity.cli.range_files import range_text
from equity.cli.terminal import place, print_json, progress_bar, show, warn
from equity.text.wording import prize_text

EXAMPLES = """examples:
  equity shove Ah5h "25%" --calls "88+,AJ+" --pot 4.5 --risk 19 --call 17.5
  equity shove random random --calls "15%" --pot 1.5 --risk 9.5 --call 9
  equity shove 9h8h "30%" --calls "top pair+" --board Kh7h2s --pot 100 --risk 150
  equity shove KsTd random --calls "20%" --pot 300 --risk 1900 --call 1800 \\
      --stacks 1900 3300 4500 --prizes 65 35"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "hand", metavar="HAND", help="your hand, or a range for a grid of each hand's EV"
    )
    parser.add_argument(
        "range",
        metavar="RANGE",
        help="the opponent's range before the shove, such as '25%%' or random",
    )
    parser.add_argument(
        "--calls",
        required=True,
        metavar="RANGE",
        help="the hands of that range that call the shove",
    )
    parser.add_argument("--pot", required=True, help="what is in the middle before the shove")
    parser.add_argument(
        "--risk",
        required=True,
        help="the chips that you add by shoving, up to what the opponent can call",
    )
    parser.add_argument(
        "--call", help="the chips that the opponent adds by calling (default: the risk)"
    )
    parser.add_argument(
        "--board", default="", metavar="CARDS", help="3, 4 or 5 cards such as Kc7h2s"
    )
    add_two_card_game(parser)
    add_tournament(parser)


def run(options: argparse.Namespace) -> None:
    hand, held, calls = map(range_text, (options.hand, options.range, options.calls))
    given = picked(options, "pot", "risk", "call", "board", "game")
    with progress_bar("Calculating") as progress:
        found = equity.shove(hand, held, calls, **given, **tournament(options), progress=progress)
    warn(*found.warnings)
    note_tournament(options, found.call)
    if options.json:
        print_json(found.to_dict())
    else:
        _show(found)


def _show(found: "equity.ShoveResult") -> None:
    show(place(found.board, ""), "", f"Shoves: {found.hand}", f"Into:   {found.range}")
    show(f"Calls:  {found.calls or 'no hand'}", "")
    share = found.equity_when_called
    called = "" if share is None else f" When called, the shove has {share:.1%} equity."
    show(f"The opponent folds {found.fold_chance:.1%} of the time.{called}")
    show(_value("chips", f"{found.ev:+,.2f}", found.break_even_fold_chance))
    if found.icm_ev is not None:
        ev = prize_text(found.icm_ev, "+")
        if found.icm_std_error:
            ev += f" (standard error {prize_text(found.icm_std_error)})"
        show(_value("prizes", ev, found.icm_break_even_fold_chance))
    if found.grid and len(found.grid) > 1:
        unit = "prizes" if found.icm_grid else "chips"
        show("", f"Each hand's EV in {unit}. {GRID_KEY}")
        show(gain_grid(found.icm_grid or found.grid))


def _value(unit: str, ev: str, folds: float | None) -> str:
    needs = f" It needs {folds:.1%} folds." if folds else " It gains even if nobody folds."
    return f"In {unit}, its EV against folding is {ev}.{needs * (folds is not None)}"
