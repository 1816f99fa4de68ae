"""the ranges to shove and to call with, when stacks are short"""

import argparse

import equity
from equity.betting.positions import seats_named
from equity.cli.heat_map import GRID_KEY, gain_grid
from equity.cli.options import add_prizes, picked
from equity.cli.prize_notes import note_paid
from equity.cli.range_files import range_text
from equity.cli.terminal import note, print_json, progress_bar, show, warn
from equity.errors import InputError, quote

EXAMPLES = """examples:
  equity pushfold 10 10 --blinds 0.5 1
  equity pushfold 3000 4500 1500 6000 --blinds 150 300 --bb-ante 300 --prizes 50 30 20
  equity pushfold 12 9 15 7 20 11 --ante 0.125 --seat BTN     every grid of the button's shove
  equity pushfold 15 1.2 15 15 --seat CO --called-by BTN      the grids of the overcalls
  equity pushfold 9 14 6 20 --prizes 50 30 20 --bounties 10 25 10 15 --progressive
  equity pushfold 30 18 22 15 --opener CO --open-to 2.2 --open-range 25%    shoves over a raise"""

_IN_BIG_BLINDS = (0.5, 1)
_FEW_SEATS = 5  # with more, the overcalls of every shove would bury the rest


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
        "--bounties",
        nargs="+",
        metavar="BOUNTY",
        help="one for each seat or one for all: in the unit of the prizes, or else in chips",
    )
    parser.add_argument(
        "--progressive", action="store_true", help="a knockout pays half of the bounty"
    )
    raised = parser.add_argument_group("over a raise")
    raised.add_argument("--opener", metavar="POSITION", help="the seat that has raised first in")
    raised.add_argument("--open-range", metavar="RANGE", help="the hands that it raises with")
    raised.add_argument(
        "--open-to", metavar="CHIPS", help="the size of its raise (default: two big blinds)"
    )
    parser.add_argument(
        "--seat",
        metavar="POSITION",
        help="show only this seat's shove, with a grid for each caller",
    )
    parser.add_argument(
        "--called-by",
        nargs="+",
        default=[],
        metavar="POSITION",
        help="with --seat, show the grids of those who act after these have called",
    )


def run(options: argparse.Namespace) -> None:
    given = picked(options, "blinds", "ante", "bb_ante", "prizes", "bounties", "progressive")
    given |= picked(options, "opener", "open_to")
    if options.open_range is not None:
        given["open_range"] = range_text(options.open_range)
    with progress_bar("Solving") as progress:
        solved = equity.pushfold(options.stacks, **given, progress=progress)
    seats = _shovers(solved.positions, options.seat)
    overcalls = _overcalls(solved, seats, options.called_by) if options.called_by else []
    warn(*solved.warnings)
    if solved.warnings and options.blinds is _IN_BIG_BLINDS:
        note("note: without --blinds, the stacks are read as big blinds, not as chips")
    note_paid(len(options.stacks), options.prizes)
    if options.json:
        print_json(solved.to_dict())
        return
    show(f"Grids give each hand's gain over folding, in {solved.unit}.")
    show(GRID_KEY)
    for one in overcalls:
        show("", _overcall_line(one), gain_grid(one.gains), *_error(one.std_error))
    for seat in [] if overcalls else seats:
        _show_seat(solved, seat, len(seats) == 1)
    show("", solved.caveat)
    if len(seats) > 1 and len(solved.positions) > _FEW_SEATS:
        show("Any number may call. Give --seat for the overcalls of a shove.")
    most = f"{solved.exploitability:.2g} a hand, in {solved.unit}"
    sampled = f" That is estimated from {solved.deals:,} deals." * bool(solved.deals)
    show(f"No seat can gain over {most}, by playing otherwise.{sampled}")


def _shovers(positions: list[str], word: str | None) -> list[int]:
    every = list(range(len(positions) - 1))
    seats = every if word is None else [at for at in seats_named(word, positions) if at in every]
    if not seats:
        known = ", ".join(positions[:-1])
        raise InputError(f"the seats that can shove are {known}, not {quote(word)}")
    return seats


def _overcalls(
    solved: "equity.PushFold", shovers: list[int], words: list[str]
) -> list["equity.Overcall"]:
    if len(shovers) != 1:
        raise InputError("--called-by needs the one seat that shoves, as in --seat CO")
    names, shover = solved.positions, solved.positions[shovers[0]]
    firsts = [one.after[1] for one in solved.overcalls if one.after[0] == shover]
    able, seats = list(dict.fromkeys(firsts)), set(shovers)
    for word in words:
        if len(named := seats_named(word, names)) != 1 or names[named[0]] not in able:
            who = f"only {' or '.join(able)}" if able else "nobody"
            raise InputError(f"{who} can call {shover} with a seat left to act, not {quote(word)}")
        seats.update(named)
    return [one for one in solved.overcalls if one.after == [names[at] for at in sorted(seats)]]


def _show_seat(solved: "equity.PushFold", seat: int, every_grid: bool) -> None:
    name, *later = solved.positions[seat:]
    deed = "is all-in with" if name in solved.all_in and later[1:] else "shoves"
    if before := [one for one in solved.positions[:seat] if one in solved.all_in]:
        deed = f"{deed}, behind {' and '.join(before)}'s all-in,"
    show("", _line(f"{name} {deed}", solved.push_share[seat], solved.push[seat]))
    show(gain_grid(solved.push_gains[seat]), *_error(solved.push_std_error[seat]))
    for at, caller in enumerate(later):
        line = _line(f"{caller} calls", solved.call_share[seat][at], solved.call[seat][at])
        if every_grid:
            error = _error(solved.call_std_error[seat][at])
            show("", line, gain_grid(solved.call_gains[seat][at]), *error)
        else:
            show(f"  {line}")
        if every_grid or len(solved.positions) <= _FEW_SEATS:
            behind = [one for one in solved.overcalls if one.after == [name, caller]]
            for one in behind:
                show(f"    {_overcall_line(one)}")


def _overcall_line(one: "equity.Overcall") -> str:
    return _line(f"After {' and '.join(one.after)}, {one.seat} overcalls", one.share, one.range)


def _line(title: str, share: float, hands: str) -> str:
    return f"{title} {share:.1%}: {hands or 'no hand'}"


def _error(std_error: float) -> list[str]:
    return [f"The standard error of each gain is at most {std_error:.2g}."] * bool(std_error)
