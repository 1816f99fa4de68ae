"""what lies behind an equity: combos, next cards, outs and holdings"""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

import equity
from equity.cli.heat_map import GRID_KEY, HIGH_FIRST, hand_grid, heat_map
from equity.cli.options import HANDS_BY_GAME, add_price, add_sampling, add_spot, spot_arguments
from equity.cli.terminal import bar, place, print_json, progress_bar, show, table, warn
from evaluator.cards import SUITS
from evaluator.games import GAMES

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.text import Text

    from equity.study import Holding, Outs, PlayerStudy, Study

EXAMPLES = f"""{HANDS_BY_GAME}

examples:
  equity study AhKh QsQd --board 2h7h9c
  equity study "22+,A2s+,KQo" "QQ+,AKs" --board Kc7h2s --pot 100 --call 50
  equity study AsKsQdJd "AA**" --board Ts9s2c --game omaha --json"""

_MOST_LISTED = 5
_MOST_HANDS = 8  # that are listed beside a holding


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_spot(parser)
    add_price(parser)
    add_sampling(parser, default_error="0.00025")
    parser.add_argument(
        "--all-combos", action="store_true", help="list the combos of ranges of any size"
    )


def run(options: argparse.Namespace) -> None:
    with progress_bar("Studying") as progress:
        asked = spot_arguments(options)
        study = equity.study_spot(**asked, all_combos=options.all_combos, progress=progress)
    warn(*study.warnings)
    if options.json:
        print_json(study.to_dict())
        return
    counted = "Exact" if study.seed is None else "Exact equities only"
    method = counted if study.method == "exact" else "Monte Carlo"
    show(f"{place(study.board, study.dead, study.game)}. {method}: {study.deals:,} deals.")
    if study.seed is not None:
        by_hand = any(one.combo_std_error or one.next_card_std_error for one in study.players)
        parts = "Figures by combo, next card and final hand" if by_hand else "Final hands"
        sampled = f"{parts} were sampled" if study.method == "exact" else "Sampled"
        show(f"{sampled} with seed {study.seed}. After ± comes a standard error.")
    for number, player in enumerate(study.players, 1):
        show("", _heading(number, player))
        for section in _combos, _holdings, _next_cards, _final_hands, _price:
            if shown := section(study, player):
                show("", *shown)
    if study.left_out:
        show("", *study.left_out)


def _points(error: float) -> str:
    return f"±{100 * error:.2g}"


def _figure(share: float | None, error: float, digits: int = 1) -> str:
    return "-" if share is None else f"{share:.{digits}%}" + f" {_points(error)}" * bool(error)


def _heading(number: int, player: PlayerStudy) -> Text:
    from rich.text import Text

    figure = _figure(player.equity, player.std_error, digits=2)
    ranked = f" (ranked by {player.ordering})" if player.ordering else ""
    return Text(f"Player {number}: {player.range}{ranked}\nEquity {figure}", "bold")


def _at_most(errors: dict[str, float]) -> str:
    return f", with errors of up to {_points(max(errors.values()))}" if errors else ""


def _combos(study: Study, player: PlayerStudy) -> list[RenderableType]:
    if len(player.combos) < 2:
        return []
    parts: list[RenderableType] = []
    if player.grid:
        parts = [f"Equity of each hand, in percent. {GRID_KEY}"]
        parts += [hand_grid(player.grid), ""]
    ranked = sorted(player.combos, key=player.combos.__getitem__)
    for title, names in ("Best", ranked[::-1]), ("Worst", ranked):
        listed = (f"{name} {player.combos[name]:.0%}" for name in names[:_MOST_LISTED])
        parts.append(f"{title}: {', '.join(listed)}")
    steps = range(100, -1, -10)
    curve = [player.distribution[step] for step in steps]
    return [
        *parts,
        "",
        f"Distribution of its combos' equity{_at_most(player.combo_std_error)}",
        "Top %  " + "".join(f"{100 - step:>5}" for step in steps),
        "Equity " + "".join(f"{share:>5.0%}" for share in curve),
    ]


def _holdings(study: Study, player: PlayerStudy) -> list[RenderableType]:
    kinds = [kind for kind in (player.made_hands, player.lows, player.draws) if kind]
    if not kinds:
        return []
    if sum(len(held.hands) for held in player.made_hands.values()) == 1:
        names = [next(iter(held.parts), name) for kind in kinds for name, held in kind.items()]
        # A nut flush draw goes without saying that it is a flush draw.
        told = [name for name in names if not any(_narrows(other, name) for other in names)]
        return [f"Holds: {', '.join(told)}".replace("_", " ")]
    rows = table("Holds now", "Combos", "Share", "With blockers", "Equity", "")
    rows.columns[0].no_wrap = True
    rows.add_column("Hands")
    for kind in kinds:
        for name, held in kind.items():
            rows.add_row(*_holding_cells(name, held, study.game))
            for part, own in held.parts.items():
                rows.add_row(*_holding_cells(f"  {part}", own, study.game), style="dim")
        rows.add_section()
    return [rows, "Share is of the range alone. The rest allows for the others' blockers."]


def _narrows(other: str, name: str) -> bool:
    return other in (f"nut_{name}", f"non_nut_{name}") or other.rpartition("_")[0] == name == "wrap"


def _holding_cells(name: str, held: Holding, game: str) -> list[RenderableType]:
    from rich.text import Text

    listed = [] if held.parts else held.hands
    if listed and GAMES[game].two_card:  # these hands have a short form, such as 66-55
        listed = str(equity.Range.from_weights(dict.fromkeys(listed, 1), game=game)).split(",")
    hands = " ".join(listed[:_MOST_HANDS]) + " ..." * (len(listed) > _MOST_HANDS)
    return [
        name.replace("_", " "),
        f"{round(held.combos, 2):,.10g}",
        f"{held.share:.1%}",
        f"{held.chance:.1%}",
        _figure(held.equity, held.std_error),
        bar(held.chance, width=8),
        Text(hands, no_wrap=True, overflow="ellipsis"),
    ]


def _next_cards(study: Study, player: PlayerStudy) -> list[RenderableType]:
    if not player.next_card:
        return []
    rows = {
        suit: [player.next_card.get(rank + suit) for rank in HIGH_FIRST] for suit in SUITS[::-1]
    }
    title = f"Equity after each next card, in percent{_at_most(player.next_card_std_error)}"
    return [title, heat_map(rows), *(_outs(player.outs) if GAMES[study.game].has_board else [])]


def _outs(outs: Outs | None) -> list[str]:
    if outs is None:
        return ["Ahead after most next cards."]
    lines = ["Level with the leader after most next cards."] * outs.level
    if outs.cards:
        turn = "" if outs.by_turn is None else f"{outs.by_turn:.1%} by the turn, "
        lines.append(f"Outs ({len(outs.cards)}): {' '.join(outs.cards)}")
        if outs.splits:
            lines.append(f"To a shared lead ({len(outs.splits)}): {' '.join(outs.splits)}")
        lines.append(f"Hits one {turn}{outs.by_river:.1%} by the river.")
    if outs.too_close:
        lines.append(f"Too close to tell ({len(outs.too_close)}): {' '.join(outs.too_close)}")
    return lines or ["No outs: no next card gives it the most equity."]


def _final_hands(study: Study, player: PlayerStudy) -> list[RenderableType]:
    if not player.final_hand:
        return []
    rows = table("Ends with", "How often", "And wins", "And ties")
    for name, chance in reversed(player.final_hand.items()):
        if chance:
            figures = chance, player.wins_with[name], player.ties_with[name]
            rows.add_row(name.replace("_", " "), *(f"{figure:.2%}" for figure in figures))
    error = player.final_hand_std_error
    return [rows, f"With errors of up to {_points(error)}."] if error else [rows]


def _price(study: Study, player: PlayerStudy) -> list[RenderableType]:
    if player.calling_range is None:
        return []
    if len(player.combos) == 1:
        has = "has that" if player.calling_range else "has less"
        has = "is too close to tell" if player.too_close else has
        return [f"A call needs {study.break_even:.1%} equity, and this hand {has}."]
    title = f"Combos with the {study.break_even:.1%} that a call needs:"
    calls = [title, player.calling_range] if player.calling_range else [f"{title} none"]
    close = ["", "Too close to tell:", player.too_close] if player.too_close else []
    return [*calls, *close]
