"""the equity that a call needs"""

import argparse

from equity.betting.odds import PotOdds, money_text
from equity.cli.options import add_price, add_tournament, tournament
from equity.cli.prize_notes import note_tournament
from equity.cli.terminal import print_json, warn
from equity.pricing import pot_odds
from equity.text.wording import prize_text

EXAMPLES = """examples:
  equity odds --pot 100 --call 50
  equity odds --pot 100 --call 50 --equity 0.4
  equity odds --pot 2700 --call 2000 --stacks 2500 0 3800 --prizes 65 35"""

_VERDICTS = {"call": "call", "fold": "fold", "close": "too close to tell"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_price(parser, required=True)
    parser.add_argument("--equity", help="your equity, as 0.4 or 40%%")
    parser.add_argument(
        "--tie",
        default=0.0,
        help="your chance of a split pot, which matters only with --prizes",
    )
    add_tournament(parser)


def run(options: argparse.Namespace) -> None:
    price = pot_odds(
        options.pot, options.call, options.equity, tie=options.tie, **tournament(options)
    )
    note_tournament(options)
    if options.json:
        print_json(price.to_dict())
    else:
        print(*describe(price, "Your"), sep="\n")


def describe(price: PotOdds, whose: str) -> list[str]:
    if price.call > price.pot:
        warn("the call is larger than the pot, which should include the bet being faced")
    odds = "a free call" if price.odds is None else f"pot odds of {round(price.odds, 2):g} to 1"
    lines = [
        f"{money_text(price.call)} to call into {money_text(price.pot)} "
        f"needs {price.break_even:.1%} equity: {odds}."
    ]
    if price.icm_break_even is not None:
        error = f" (standard error {price.icm_std_error:.2%})" * bool(price.icm_std_error)
        lines.append(
            f"In prizes it needs {price.icm_break_even:.1%}{error}: "
            f"a risk premium of {100 * (price.risk_premium or 0):+z.1f} points."
        )
    if not price.verdict:
        return lines
    value = f"{whose} equity is {price.equity:.1%}, so a call's EV is {price.call_ev:+,.2f}"
    verdict = _VERDICTS[price.verdict]
    if price.icm_call_ev is None:
        return [*lines, f"{value} before rake and later betting. Verdict: {verdict}."]
    if price.chip_verdict != price.verdict:
        verdict += f" (in chips: {_VERDICTS[price.chip_verdict or '']})"
    in_prizes = prize_text(price.icm_call_ev, "+")
    return [*lines, f"{value} in chips and {in_prizes} in prizes. Verdict: {verdict}."]
