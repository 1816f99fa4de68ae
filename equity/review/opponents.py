"""The range that the user puts the opponents on, in whichever games it can be read."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache, partial

from equity.engine import Request, Work, answer
from equity.errors import InputError
from equity.ranges import Range, read_range, saved
from equity.ranges.notation.formulas import narrows
from equity.spot import read_spot
from evaluator.games import GAMES, Game

# A review asks thousands of questions, so it waits far less for a count than `calculate` does.
_REQUEST = Request("auto", target=0.001, seed=0, patience=0.01)


class OpponentRange:
    def __init__(self, text: str) -> None:
        self._text = text
        self._narrows = cache(partial(narrows, text))
        self._load = cache(saved.load)
        self._read: dict[Game, Range | InputError] = {}
        self._used: set[Game] = set()
        self._misfit: InputError | None = None
        self._failures: list[str] = []
        self._equity = lru_cache(maxsize=1 << 14)(self._calculate)
        if not any(isinstance(self._in(game), Range) for game in GAMES.values()):
            raise InputError(f"range: {self._in(GAMES['holdem'])}")

    def _on(self, game: Game, board: tuple[int, ...]) -> Range:
        """Narrowed on the streets that are out."""
        return read_range(self._text, game, board=board, load=self._load, so_far=True)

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

    def warnings(self, failures: Iterable[str]) -> list[str]:
        """Raises InputError if the range fitted no game in which it was wanted."""
        if self._misfit and not self._used:
            raise InputError(f"range: {self._misfit}")
        read = [self._read[game] for game in GAMES.values() if game in self._used]
        doubts = [doubt for hands in read if isinstance(hands, Range) for doubt in hands.warnings]
        return [f"range: {doubt}" for doubt in dict.fromkeys(doubts)] + [
            f"the range prices no equity in {count:,} of the decisions, because {reason}"
            for reason, count in Counter(failures).items()
        ]
