"""the equity that a call needs"""

import argparse

from equity.cli.options import add_price
from equity.cli.terminal import note, print_json
from equity.errors import quote
from equity.odds import PotOdds, money_text, pot_odds

EXAMPLES = """examples:
  equity odds --pot 100 --call 50
  equity odds --pot 100 --call 50 --equity 0.4"""


def share(text: str) -> float:
    try:
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{quote(text)} is not like 0.4 or 40%") from None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_price(parser, required=True)
    parser.add_argument("--equity", type=share, help="your equity, as 0.4 or 40%%")


def run(options: argparse.Namespace) -> None:
    price = pot_odds(options.pot, options.call, options.equity)
    if options.json:
        print_json(price.to_dict())
    else:
        print(*describe(price, "Your"), sep="\n")


def describe(price: PotOdds, whose: str) -> list[str]:
    if price.call > price.pot:
        note("warning: the call is larger than the pot, which should include the bet being faced")
    odds = "a free call" if price.odds is None else f"pot odds of {round(price.odds, 2):g} to 1"
    lines = [
        f"{money_text(price.call)} to call into {money_text(price.pot)} "
        f"needs {price.break_even:.1%} equity: {odds}."
    ]
    if price.verdict:
        verdict = "too close to tell" if price.verdict == "close" else price.verdict
        lines.append(
            f"{whose} equity is {price.equity:.1%}, so a call's EV is {price.call_ev:+,.2f} "
            f"before rake and later betting. Verdict: {verdict}."
        )
    return lines
