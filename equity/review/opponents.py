"""The range that the user puts the opponents on, in each game."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import TypeAlias

from equity.engine import Request, Work, answer
from equity.errors import InputError, quote
from equity.ranges import Range, read_range, saved
from equity.ranges.notation.formulas import narrows
from equity.review.reviewed import ReviewedHand
from equity.spot import read_spot
from evaluator.games import GAMES, Game, find_game

# One text for every game, or a text by game, where the key None stands for those not named.
RangeTexts: TypeAlias = str | Mapping[str, str] | Mapping[str | None, str]

# A review asks thousands of questions, so it waits far less for a count than `calculate` does.
_REQUEST = Request("auto", target=0.001, seed=0, patience=0.01)


class OpponentRange:
    def __init__(self, texts: RangeTexts) -> None:
        given = _by_game(texts)
        self._named = [game for game in given if game]
        self._texts = dict.fromkeys(GAMES.values(), given[None]) if None in given else {}
        self._texts |= {game: given[game] for game in self._named}
        self._narrows = cache(lambda game: narrows(self._texts[game], game))
        self._load = cache(saved.load)
        self._read: dict[Game, Range | InputError] = {}
        self._used: set[Game] = set()
        self._misfit: InputError | None = None
        self._failures: list[str] = []
        self._equity = lru_cache(maxsize=1 << 14)(self._calculate)
        for game in self._named:
            if isinstance(fault := self._in(game), InputError):
                raise InputError(f"range for {game.name}: {fault}", f"range.{game.name}")
        others = [game for game in self._texts if game not in self._named]
        if others and not any(isinstance(self._in(game), Range) for game in others):
            raise InputError(f"range: {self._in(others[0])}", "range")

    def _on(self, game: Game, board: tuple[int, ...]) -> Range:
        """Narrowed on the streets that are out."""
        return read_range(self._texts[game], game, board=board, load=self._load, so_far=True)

    def _in(self, game: Game) -> Range | InputError:
        if game not in self._read:
            try:
                self._read[game] = self._on(game, ())
            except InputError as error:
                self._read[game] = error
        return self._read[game]

    def equity(
        self, game: Game, hole: list[int], board: list[int], opponents: int
    ) -> tuple[float, float] | None:
        """A hand's equity, and its standard error, against this many who all hold the range."""
        if game not in self._texts:
            return None
        hands = self._in(game)
        if isinstance(hands, InputError):
            self._failures.append(f"it is no range in {game.name}: {hands}")
            self._misfit = hands
            return None
        self._used.add(game)
        streets = (*sorted(board[:3]), *board[3:])
        found = self._equity(game, tuple(sorted(hole)), streets, opponents)
        if found is None:
            self._failures.append("the cards seen leave too few of its hands for the opponents")
        return found

    def _calculate(
        self, game: Game, hole: tuple[int, ...], board: tuple[int, ...], opponents: int
    ) -> tuple[float, float] | None:
        with suppress(InputError):
            hands = self._on(game, board) if self._narrows(game) else self._read[game]
            assert isinstance(hands, Range)
            spot = read_spot([hole, *[hands] * opponents], board, (), game)
            hero = answer(spot, _REQUEST, Work()).players[0]
            return hero.equity, hero.std_error
        return None

    def take_failures(self) -> list[str]:
        """Why each question since the last call had no answer."""
        failures, self._failures = self._failures, []
        return failures

    def served(self, hands: Iterable[ReviewedHand]) -> dict[str, str]:
        """The text for each game in which it priced one of these hands."""
        games = {hand.game for hand in hands if hand._has_range_equity}
        return {game.name: text for game, text in self._texts.items() if game.name in games}

    def warnings(self, failures: Iterable[str]) -> list[str]:
        """Raises InputError if the range for any game fitted none in which it was wanted."""
        if self._misfit and self._used.issubset(self._named):
            raise InputError(f"range: {self._misfit}", "range")
        doubts: dict[str, list[str]] = {}  # the games in which each arises
        for game in GAMES.values():
            if game in self._used and isinstance(hands := self._read[game], Range):
                for doubt in hands.warnings:
                    doubts.setdefault(doubt, []).append(game.name)
        return [
            *(
                f"range in {', '.join(games)}: {doubt}"
                if len(self._used) > 1
                else f"range: {doubt}"
                for doubt, games in doubts.items()
            ),
            *(
                f"the range for {game.name} is not used: there is no decision to price in that game"
                for game in self._named
                if game not in self._used
            ),
            *(
                f"the range prices no equity in {count:,} of the decisions, because {reason}"
                for reason, count in Counter(failures).items()
            ),
        ]


def _by_game(texts: RangeTexts) -> dict[Game | None, str]:
    if not isinstance(texts, Mapping):
        return {None: texts}
    found: dict[Game | None, str] = {}
    for name, text in texts.items():
        game = None if name is None else find_game(name)
        if game and game in found:
            raise InputError(f"range: {quote(name)} gives {game.name} a second range", "range")
        found[game] = text
    return found
