"""Arguments that several commands take. The library checks their values."""

import argparse
import re
from typing import Any

from equity.cli.range_files import range_text
from equity.cli.terminal import warn
from equity.errors import InputError, quote
from evaluator.cards import TYPED_CARD
from evaluator.games import GAMES, find_game

HANDS_BY_GAME = """hands in other games:
  In Omaha and Courchevel, write * for any card, as in AA**. Courchevel's board may have one card.
  In stud and razz, write the cards dealt so far, with * for each that is hidden, as in **Kh9c.
  In draw, deuce-seven and badugi, write the cards that are kept. There is one draw."""

_CARD = re.compile(TYPED_CARD)
_OPERATORS = {"then", "|", "&", "!"}


def picked(options: argparse.Namespace, *names: str) -> dict[str, Any]:
    """These options as keyword arguments, for a library function that names them alike."""
    return {name: getattr(options, name) for name in names}


def add_spot(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "players",
        nargs="+",
        metavar="PLAYER",
        help="2 to 10 hands or ranges, such as AhKh, 'QQ+, AKs', random, @saved-name or a file",
    )
    add_cards(
        parser, "--board", "3, 4 or 5 cards such as Kc7h2s, or two boards such as Kc7h2s/9d8d3c"
    )
    add_cards(parser, "--dead", "cards out of play, such as discards and folded up-cards")
    add_game(parser)


def add_cards(parser: argparse.ArgumentParser, flag: str, text: str) -> None:
    """The flag may be repeated, so its value is a list of texts."""
    parser.add_argument(flag, action="append", default=[], metavar="CARDS", help=text)


def add_game(parser: argparse.ArgumentParser) -> None:
    games = f"one of {', '.join(GAMES)}, or a short name such as nlhe, plo, plo8, stud8 or 2-7"
    parser.add_argument("--game", default="holdem", help=f"{games} (default: holdem)")


def add_two_card_game(parser: argparse.ArgumentParser) -> None:
    games = ", ".join(name for name, game in GAMES.items() if game.two_card)
    parser.add_argument("--game", default="holdem", help=f"one of {games} (default: holdem)")


def add_price(parser: argparse.ArgumentParser, required: bool = False) -> None:
    parser.add_argument(
        "--pot", required=required, help="everything in the middle, the bet being faced included"
    )
    parser.add_argument("--call", required=required, help="what it costs to call")


def add_prizes(parser: argparse._ActionsContainer, required: bool = False) -> None:
    parser.add_argument(
        "--prizes",
        nargs="+",
        required=required,
        metavar="PRIZE",
        help="the payouts from first place down; any beyond the players left count as paid already",
    )


def add_tournament(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("in a tournament")
    group.add_argument(
        "--stacks",
        nargs="+",
        metavar="CHIPS",
        help="the chips that are not in the pot: yours, your opponent's, then everyone else's",
    )
    add_prizes(group)
    group.add_argument(
        "--bounty", metavar="PRIZE", help="what you win by knocking the opponent out"
    )


def tournament(options: argparse.Namespace) -> dict[str, Any]:
    return picked(options, "stacks", "prizes", "bounty")


def add_sampling(parser: argparse.ArgumentParser, default_error: str = "0.0005") -> None:
    group = parser.add_argument_group("method")
    group.add_argument(
        "--method",
        default="auto",
        help="exact, monte-carlo or auto (the default), which counts if that is quick and samples "
        "if not",
    )
    group.add_argument("--trials", metavar="N", help="if the answer is sampled, stop after N deals")
    group.add_argument(
        "--target-error",
        metavar="E",
        help=f"stop a sample at this standard error (default, without --trials: {default_error})",
    )
    group.add_argument("--seed", metavar="N", help="a number that makes a sample repeatable")
    add_threads(group)


def add_threads(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--threads", metavar="N", help="the threads to use (default: all cores)")


def sampling(options: argparse.Namespace) -> dict[str, Any]:
    return picked(options, "method", "trials", "target_error", "seed", "threads")


def spot_arguments(options: argparse.Namespace) -> dict[str, Any]:
    """What `add_spot`, `add_price` and `add_sampling` read, as `calculate` names it."""
    _check_spaces(options)
    spot = picked(options, "game", "pot", "call")
    spot["players"] = list(map(range_text, options.players))
    cards = {name: " ".join(getattr(options, name)) for name in ("board", "dead")}
    return spot | cards | sampling(options)


def _check_spaces(options: argparse.Namespace) -> None:
    """Catch cards and ranges that the shell has split at their spaces into several players."""
    players = options.players
    if operator := next((word for word in players if word.lower() in _OPERATORS), None):
        raise InputError(f"{quote(operator)} is part of a range: put quotes around the whole range")
    for seat, word in enumerate(players[:-1], 1):
        if word.endswith(","):
            warn(
                f"player {seat} ends in a comma, and {quote(players[seat])} is read as player "
                f"{seat + 1}. If they are one range, put quotes around it"
            )
    singles = list(filter(_CARD.fullmatch, players))
    others = list(filter(_CARD.fullmatch, options.board + options.dead))
    if not singles or len(singles + others) < 2:
        return
    advice = "write cards without spaces, as in Kc7h2s"
    if find_game(options.game).has_board:
        raise InputError(f"{quote(singles[0])} is one card, and no hand: {advice}")
    if others:  # one card can be a whole hand here, as when it is all that a player keeps
        warn(f"{quote(singles[0])} is read as a player. If it is a dead card, {advice}")
