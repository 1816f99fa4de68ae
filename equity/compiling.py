"""Compile kernels before they are needed, by asking a small question of each kind."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import equity
import evaluator
from equity.ranges.combos import COUNT
from evaluator.games import GAMES, Game

_FLOP = "6c7d9h"


def _two_card_questions() -> Iterator[Callable[[], object]]:
    """The commonest come first. None is near the cost at which another method would answer it."""
    calculate, study = equity.calculate, equity.study_spot
    yield partial(calculate, ["AhKh", "QQ+"], _FLOP)
    yield partial(calculate, ["random", "random"], _FLOP)
    yield partial(calculate, ["AhKh", "pair+"], _FLOP)
    yield partial(calculate, ["AhKh", "30%", "QQ+"], _FLOP)
    yield partial(calculate, ["AA", "KK"])
    yield partial(study, ["AA", "KK"], trials=1)
    yield partial(calculate, ["AA", "KK", "random"], trials=1, method="monte-carlo")
    yield partial(calculate, ["random"] * 3, _FLOP + "TcJd")
    yield partial(calculate, ["AA", "KK", "QQ"])
    yield partial(study, ["AA", "KK"], _FLOP, trials=1, method="monte-carlo")
    yield partial(calculate, ["TT+"] * 10, trials=1, method="monte-carlo")


def _omaha_questions(game: str) -> Iterator[Callable[[], object]]:
    sample: dict[str, Any] = {"game": game, "trials": 1, "method": "monte-carlo"}
    yield partial(equity.calculate, ["AsKsQdJd", "TT99"], _FLOP, game=game)
    yield partial(equity.study_spot, ["AA", "random"], _FLOP, **sample)
    yield partial(equity.Range.parse, "AA then overpair+", game=game, board=_FLOP)
    yield partial(equity.calculate, ["15%"] * 7, **sample)
    rules = type(GAMES[game].rules)
    sizes = {other.hole_cards: name for name, other in GAMES.items() if type(other.rules) is rules}
    for name in sizes.values():  # the sweep is compiled for each number of cards
        yield partial(equity.calculate, ["AAK", "QQJ"], _FLOP + "2c3d", game=name)


def _stud_and_draw_questions(game: Game) -> Iterator[Callable[[], object]]:
    cards = np.arange(2 * game.hole_cards).reshape(2, -1)
    hands = cards[:, 1:].tolist()
    yield partial(equity.calculate, hands, game=game.name)
    for ask in equity.calculate, equity.study_spot:
        yield partial(ask, ["AAK", "KKQ"], game=game.name, trials=1, method="monte-carlo")
    yield partial(equity.study_spot, hands, game=game.name)
    yield partial(evaluator.evaluate_many, cards, game=game.name)


def questions(game: Game) -> Iterator[Callable[[], object]]:
    """Questions that compile the kernels of every game with this one's class of rules."""
    name = next(name for name, other in GAMES.items() if type(other.rules) is type(game.rules))
    if not game.has_board:
        yield from _stud_and_draw_questions(GAMES[name])
        return
    hands = np.arange(2 * GAMES[name].hole_cards).reshape(2, -1).tolist()
    for board in _FLOP, "", _FLOP + "/AcAdAh":
        yield partial(equity.calculate, hands, board, game=name)
    yield from _two_card_questions() if game.two_card else _omaha_questions(name)
    cards = np.arange(GAMES[name].hole_cards + 5).reshape(1, -1)
    yield partial(evaluator.evaluate_many, cards, game=name)
    if game.has_low:
        yield partial(evaluator.evaluate_low_many, cards, game=name)


def _read_a_board() -> None:
    from equity.reads.board import Board
    from equity.reads.evidence import Witness
    from equity.reads.line import CALL, Postflop, Step
    from equity.reads.model import shipped

    board, witness = Board(evaluator.parse_cards(_FLOP)), Witness(np.ones(COUNT), shipped())
    now = Postflop(1, 0, 0, 0, 0, 1, 1, 1, False, False, False, False, False, 0, 0, False)
    witness.see(board, Step(0, 0, now, CALL))
    witness.of_combo(0)


def every_question(games: list[Game]) -> list[Callable[[], object]]:
    one_of_each = {type(game.rules): game for game in games}.values()
    batch = partial(equity.calculate_many, {"p1": ["AhKh"], "p2": ["QsQd"], "board": [_FLOP]})
    asked: list[Callable[[], object]] = [
        *(question for game in one_of_each for question in questions(game)),
        partial(batch, add="class"),
        partial(equity.icm, [2, 1], [1]),
    ]
    if any(game.two_card for game in games):
        arrays = equity.combo_equities, equity.strength_histograms, equity.equity_matrix
        asked += [partial(ask, board=_FLOP) for ask in arrays]
        asked += [equity.combo_equities]  # before the flop, it reads the table
        asked += [_read_a_board, partial(equity.pushfold, [2, 2, 2], prizes=[2, 1])]
        asked += [partial(equity.solve, "AA", "KK", _FLOP + "TcJd", 1, 1)]
    return asked
