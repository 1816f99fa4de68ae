"""the ranges to shove and to call with, when stacks are short"""

import argparse

import equity
from equity.betting.positions import find_positions
from equity.cli.heat_map import gain_grid
from equity.cli.options import add_prizes, picked
from equity.cli.prize_notes import note_paid
from equity.cli.terminal import note, print_json, progress_bar, show, warn
from equity.errors import InputError, quote

EXAMPLES = """examples:
  equity pushfold 10 10 --blinds 0.5 1
  equity pushfold 3000 4500 1500 6000 --blinds 150 300 --bb-ante 300 --prizes 50 30 20
  equity pushfold 12 9 15 7 20 11 --ante 0.125 --seat BTN     every grid of the button's shove"""

_IN_BIG_BLINDS = (0.5, 1)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "stacks",
        nargs="+",
        metavar="STACK",
        help="the stacks of 2 to 9 players before they post, in the order of play with the big "
        "blind last",
    )
    parser.add_argument(
        "--blinds",
        nargs=2,
        default=_IN_BIG_BLINDS,
        metavar=("SMALL", "BIG"),
        help="the blinds, in the unit of the stacks (default: 0.5 1, for stacks in big blinds)",
    )
    parser.add_argument("--ante", default=0, help="the ante that every player pays")
    parser.add_argument(
        "--bb-ante", default=0, metavar="ANTE", help="the ante that the big blind alone pays"
    )
    add_prizes(parser)
    parser.add_argument(
        "--seat",
        metavar="POSITION",
        help="show only this seat's shove, with a grid for each caller",
    )


def run(options: argparse.Namespace) -> None:
    given = picked(options, "blinds", "ante", "bb_ante", "prizes")
    with progress_bar("Solving") as progress:
        solved = equity.pushfold(options.stacks, **given, progress=progress)
    seats = _chosen(solved.positions, options.seat)
    warn(*solved.warnings)
    if solved.warnings and options.blinds is _IN_BIG_BLINDS:
        note("note: without --blinds, the stacks are read as big blinds, not as chips")
    note_paid(len(solved.positions), options.prizes)
    if options.json:
        print_json(solved.to_dict())
        return
    show(f"Grids give each hand's gain over folding, in {solved.unit}.")
    show("Suited hands are above the diagonal.")
    for seat in seats:
        _show_seat(solved, seat, len(seats) == 1)
    show("", solved.caveat)
    most = f"{solved.exploitability:.2g} a hand, in {solved.unit}"
    show(f"No seat can gain over {most}, by playing otherwise.")


def _chosen(positions: list[str], word: str | None) -> list[int]:
    shovers = positions[:-1]
    if word is None:
        return list(range(len(shovers)))
    wanted = {*find_positions(word)}
    if len(positions) == 2 and "BTN" in wanted:
        wanted.add("SB")
    if not (seats := [seat for seat, name in enumerate(shovers) if name in wanted]):
        raise InputError(f"the seats that can shove are {', '.join(shovers)}, not {quote(word)}")
    return seats


def _show_seat(solved: "equity.PushFold", seat: int, every_grid: bool) -> None:
    name, *later = solved.positions[seat:]
    show("", _line(f"{name} shoves", solved.push_share[seat], solved.push[seat]))
    show(gain_grid(solved.push_gains[seat]))
    for caller, hands, share, gains in zip(
        later, solved.call[seat], solved.call_share[seat], solved.call_gains[seat], strict=True
    ):
        line = _line(f"{caller} calls", share, hands)
        show(*(["", line, gain_grid(gains)] if every_grid else [f"  {line}"]))


def _line(title: str, share: float, hands: str) -> str:
    return f"{title} {share:.1%}: {hands or 'no hand'}"
