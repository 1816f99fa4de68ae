"""how often each hand or range wins, and its equity"""

import argparse
from dataclasses import fields
from math import floor, log10

import equity
from equity.betting.odds import PotOdds
from equity.cli import odds
from equity.cli.options import (
    HANDS_BY_GAME,
    add_price,
    add_sampling,
    add_spot,
    add_tournament,
    spot_arguments,
    tournament,
)
from equity.cli.prize_notes import note_tournament
from equity.cli.terminal import place, print_json, progress_bar, show, table, warn
from equity.spot.result import Result
from equity.text.wording import plural

EXAMPLES = f"""{HANDS_BY_GAME}

examples:
  equity calc AhKh QsQd
  equity calc AhKh QsQd --board Kc7h2s --dead 2c
  equity calc "QQ+,AKs" "22+,A2s+,KQo" random --pot 100 --call 50
  equity calc "15%" "JJ+,AKs:0.5" --method monte-carlo --seed 1 --json
  equity calc AhKh "15% then flop top pair+, flush draw" --board Kc7h2h9d
  equity calc AsKsQdJd "AA**" --game omaha
  equity calc AsKsQdJd Th9h8c7c --board Kc7h2s/9d8d3c --game omaha
  equity calc AsAd7c4h "**Kh9c" --dead 2cKd --game stud
  equity calc 7h4c3d2s 9s8d6c4d2h --dead Kd --game deuce-seven
  equity calc AhJd "30%" --pot 2700 --call 2000 --stacks 2500 0 3800 --prizes 65 35"""

_COLUMNS = {"Win": "win", "Tie": "tie", "Equity": "equity"}
_SCOOP_COLUMNS = {"Scoop": "win", "Split": "tie", "Equity": "equity"}
_HI_LO_COLUMNS = {"Scoop": "win", "Split": "tie", "High": "high", "Low": "low", "Equity": "equity"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_spot(parser)
    add_price(parser)
    add_tournament(parser)
    add_sampling(parser)


def run(options: argparse.Namespace) -> None:
    with progress_bar("Calculating") as progress:
        result = equity.calculate(
            **spot_arguments(options), **tournament(options), progress=progress
        )
    note_tournament(options)
    warn(*result.warnings)
    if options.json:
        print_json(result.to_dict())
    else:
        _show(result)


def _show(result: Result) -> None:
    sampled = result.method != "exact"
    error = max(player.std_error for player in result.players)
    # A percentage is shown down to the first digit of its error.
    digits = max(2, -floor(log10(error)) - 2) if sampled else 2
    columns = _COLUMNS if result.players[0].low is None else _HI_LO_COLUMNS
    boards = [f"Board {number}" for number in (1, 2) if result.players[0].board_equities]
    if boards and columns is _COLUMNS:
        columns = _SCOOP_COLUMNS
    *firsts, last = columns
    players = table("", "Hand or range", "Hands", *firsts, *boards, last, left=2)
    players.columns[-1].style = "bold"
    if sampled:
        players.add_column("Std error", justify="right", no_wrap=True)
    for number, player in enumerate(result.players, 1):
        shares = [getattr(player, name) for name in columns.values()]
        shares[-1:-1] = player.board_equities or []
        figures = [f"{share:.{digits}%}" for share in shares]
        figures += [f"{player.std_error:.{digits + 1}%}"] * sampled
        players.add_row(str(number), player.range, f"{player.combos:,}", *figures)

    lines = [
        f"Player {number}'s top share of hands is ranked by {player.ordering}."
        for number, player in enumerate(result.players, 1)
        if player.ordering
    ]
    if sampled:
        lines.append(
            f"Monte Carlo: {result.deals:,} deals, seed {result.seed}. Each equity is within "
            f"{1.96 * error:.{digits}%} of the truth, 19 times in 20."
        )
    else:
        unit = "runout" if all(player.combos == 1 for player in result.players) else "deal"
        lines.append(f"Exact: {plural(result.deals, unit)}.")
    if result.pot is not None and result.call is not None:
        names = [field.name for field in fields(PotOdds) if field.name != "equity"]
        price = PotOdds(
            equity=result.players[0].equity, **{name: getattr(result, name) for name in names}
        )
        lines += ["", *odds.describe(price, "Player 1's")]
    show(place(result.board, result.dead, result.game), "", players, "", *lines)
