"""The range that the user puts the opponents on, in each game."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import TypeAlias

from equity.engine import Work, answer
from equity.errors import InputError, quote
from equity.histories import stud
from equity.histories.deal import STUD_GAMES, boards_on, cards_text
from equity.histories.precision import QUICK
from equity.histories.record import Record
from equity.ranges import Range, read_range, saved
from equity.ranges.notation.formulas import narrows
from equity.review.reviewed import ReviewedHand
from equity.spot.spot import read_spot
from evaluator.games import GAMES, Game, find_game

# One text for every game, or a text by game, where the key None stands for those not named.
RangeTexts: TypeAlias = str | Mapping[str, str] | Mapping[str | None, str]

_FLOP_GAMES = [game for game in GAMES.values() if game.has_board]
_TOO_FEW = "the cards seen leave too few of its hands for the opponents"


class OpponentRange:
    def __init__(self, texts: RangeTexts) -> None:
        given = _by_game(texts)
        self._named = [game for game in given if game]
        self._texts = dict.fromkeys(_FLOP_GAMES, given[None]) if None in given else {}
        self._texts |= {GAMES[name]: stud.ANY_HOLES for name in sorted(STUD_GAMES)}
        self._texts |= {game: given[game] for game in self._named}
        self._has_plain = None in given
        self._doubts: dict[Game, Sequence[str]] = {}
        self.games = {game.name for game in self._texts}  # in which it has an answer
        self._narrows = cache(lambda game: narrows(self._texts[game], game))
        self._load = cache(saved.load)
        self._ranges: dict[Game, Range | InputError] = {}
        self._used: set[Game] = set()
        self._unreadable: InputError | None = None
        self._failures: list[str] = []
        self._equity = lru_cache(maxsize=1 << 14)(self._calculate)
        for game in self._named:
            try:
                self._check(game)
            except InputError as fault:
                raise InputError(f"range for {game.name}: {fault}", f"range.{game.name}") from None
        others = [game for game in _FLOP_GAMES if self._has_plain and game not in self._named]
        if others and not any(isinstance(self._before_the_board(game), Range) for game in others):
            raise InputError(f"range: {self._before_the_board(others[0])}", "range")

    def _check(self, game: Game) -> None:
        if game.is_stud:
            self._doubts[game] = stud.check_holes(self._texts[game], game)
        elif not game.has_board:
            raise InputError("draw games are not reviewed")
        elif isinstance(fault := self._before_the_board(game), InputError):
            raise fault

    def _on_board(self, game: Game, board: tuple[int, ...]) -> Range:
        """The range, narrowed on the streets that are out."""
        return read_range(self._texts[game], game, board=board, load=self._load, so_far=True)

    def _before_the_board(self, game: Game) -> Range | InputError:
        if game not in self._ranges:
            try:
                self._ranges[game] = hands = self._on_board(game, ())
                self._doubts[game] = hands.warnings
            except InputError as error:
                self._ranges[game] = error
        return self._ranges[game]

    def equity(
        self, hand: Record, players: Sequence[str], street: int
    ) -> tuple[float, float] | None:
        """The first player's equity, and its standard error, if the others hold the range."""
        game, boards = GAMES[hand.game], boards_on(hand, street)
        if game.is_stud:
            return self._in_stud(hand, players, street, cards_text(boards[0]))
        hands = self._before_the_board(game)
        if isinstance(hands, InputError):
            self._failures.append(f"it is no range in {game.name}: {hands}")
            self._unreadable = hands
            return None
        self._used.add(game)
        if len(boards) > 1 and self._narrows(game):
            self._failures.append("it narrows on one board, and there are two")
            return None
        streets = tuple([(*sorted(board[:3]), *board[3:]) for board in boards])
        found = self._equity(game, tuple(sorted(hand.cards[players[0]])), streets, len(players) - 1)
        if found is None:
            self._failures.append(_TOO_FEW)
        return found

    def _in_stud(
        self, hand: Record, players: Sequence[str], street: int, board: str
    ) -> tuple[float, float] | None:
        self._used.add(game := GAMES[hand.game])
        hands = stud.against_holes(hand.cards, players, street, self._texts[game])
        dead = stud.exposed(hand.cards, players, street)
        try:
            hero = stud.play(hand.game, tuple(hands), board, bool(hand.board), dead, QUICK)[0]
        except InputError:
            self._failures.append(_TOO_FEW)
            return None
        return hero.equity, hero.std_error

    def _calculate(
        self, game: Game, hole: tuple[int, ...], boards: tuple[tuple[int, ...], ...], opponents: int
    ) -> tuple[float, float] | None:
        with suppress(InputError):
            hands = self._on_board(game, boards[0]) if self._narrows(game) else self._ranges[game]
            assert isinstance(hands, Range)
            board = "/".join(map(cards_text, boards))
            spot = read_spot([hole, *[hands] * opponents], board, (), game)
            hero = answer(spot, QUICK, Work()).players[0]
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
        """Raises InputError if a range that names no game fits none of the games that need it."""
        unnamed = [game for game in GAMES.values() if game in self._used.difference(self._named)]
        if self._unreadable and all(game.is_stud for game in unnamed):
            raise InputError(f"range: {self._unreadable}", "range")
        studs = [game.name for game in unnamed if game.is_stud and self._has_plain]
        doubts: dict[str, list[str]] = {}  # the games in which each arises
        for game in GAMES.values():
            if game in self._used:
                for doubt in self._doubts.get(game, ()):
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
                f"a range that names no game is not used in {', '.join(studs)}: "
                f"give one for the hole cards, as in {first}=22+"
                for first in studs[:1]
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
