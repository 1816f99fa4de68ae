"""The range that the user puts the opponents on, in each game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import TypeAlias

from equity.betting.pots import Pots
from equity.engine import Work, answer
from equity.errors import InputError, quote
from equity.histories import stud
from equity.histories.deal import STUD_GAMES, Deal, cards_text
from equity.histories.precision import QUICK
from equity.histories.showdown import Equity, share_of
from equity.judging.plays import Figure, Play
from equity.ranges import Range, read_range, saved
from equity.ranges.notation.formulas import narrows
from equity.spot.spot import read_spot
from evaluator.games import GAMES, Game, find_game

# One text for every game, or a text by game, where the key None stands for those not named.
RangeTexts: TypeAlias = str | Mapping[str, str] | Mapping[str | None, str]

_FLOP_GAMES = [game for game in GAMES.values() if game.has_board]
_TOO_FEW = "the cards seen leave too few of its hands for the opponents"


class YourRange:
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
        self._given = tuple((game and game.name, text) for game, text in given.items())
        self._equity = lru_cache(maxsize=1 << 14)(self._calculate)
        for game in self._named:
            try:
                self._check(game)
            except InputError as fault:
                raise InputError(f"range for {game.title}: {fault}", f"range.{game.name}") from None
        others = [game for game in _FLOP_GAMES if self._has_plain and game not in self._named]
        if others and not any(isinstance(self._before_the_board(game), Range) for game in others):
            raise InputError(f"range: {self._before_the_board(others[0])}", "range")

    def __reduce__(self) -> tuple[object, ...]:
        """Another process reads the texts once, since an Omaha range is too large to send."""
        return _read_once, (self._given,)

    def text_for(self, game: str) -> str | None:
        return self._texts.get(GAMES[game])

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

    def figure(self, deal: Deal, pots: Pots, street: int) -> Figure | str:
        """The first seat's equity if the others hold the range, or why there is none."""
        game, found = GAMES[deal.game], []
        for _, seats in pots:
            one = (self._in_stud if game.is_stud else self._on_boards)(game, deal, seats, street)
            if isinstance(one, str):
                return one
            found.append(one)
        return Figure(*share_of(pots, found), pots)

    def _on_boards(self, game: Game, deal: Deal, seats: Sequence[int], street: int) -> Equity | str:
        if isinstance(fault := self._before_the_board(game), InputError):
            return f"it is no range in {game.title}: {fault}"
        if len(boards := deal.boards_on(street)) > 1 and self._narrows(game):
            return "it narrows on one board, and there are two"
        streets = tuple([(*sorted(board[:3]), *board[3:]) for board in boards])
        return self._equity(game, tuple(sorted(deal.cards[seats[0]])), streets, len(seats) - 1)

    def _in_stud(self, game: Game, deal: Deal, seats: Sequence[int], street: int) -> Equity | str:
        hands = tuple(stud.against_holes(deal, seats, street, self._texts[game]))
        with suppress(InputError):
            hero = stud.play(deal, hands, street, stud.exposed(deal, seats, street), QUICK)[0]
            return Equity(hero.equity, hero.std_error)
        return _TOO_FEW

    def _calculate(
        self, game: Game, hole: tuple[int, ...], boards: tuple[tuple[int, ...], ...], opponents: int
    ) -> Equity | str:
        with suppress(InputError):
            hands = self._on_board(game, boards[0]) if self._narrows(game) else self._ranges[game]
            assert isinstance(hands, Range)
            board = "/".join(map(cards_text, boards))
            spot = read_spot([hole, *[hands] * opponents], board, (), game)
            hero = answer(spot, QUICK, Work()).players[0]
            return Equity(hero.equity, hero.std_error)
        return _TOO_FEW

    def served(self, plays: Sequence[tuple[str, Play]]) -> dict[str, str]:
        """The text for each game in which it priced one of the plays that it was asked about."""
        games = {game for game, play in plays if play.ranged}
        return {game.name: text for game, text in self._texts.items() if game.name in games}

    def warnings(self, plays: Sequence[tuple[str, Play]]) -> list[str]:
        """Raises InputError if a range that names no game fits none of the games that need it."""
        asked = {game for game, _ in plays}
        read = {
            game: None if game.is_stud else self._before_the_board(game)
            for game in GAMES.values()
            if game.name in asked
        }
        used = [game for game, hands in read.items() if not isinstance(hands, InputError)]
        unnamed = [game for game in used if game not in self._named]
        if len(used) < len(read) and all(game.is_stud for game in unnamed):
            fault = next(hands for hands in read.values() if isinstance(hands, InputError))
            raise InputError(f"range: {fault}", "range")
        failures = Counter(play.unranged for _, play in plays if play.unranged)
        studs = [game for game in unnamed if game.is_stud and self._has_plain]
        doubts: dict[str, list[str]] = {}  # the games in which each arises
        for game in used:
            for doubt in self._doubts.get(game, ()):
                doubts.setdefault(doubt, []).append(game.title)
        return [
            *(
                f"range in {', '.join(games)}: {doubt}" if len(used) > 1 else f"range: {doubt}"
                for doubt, games in doubts.items()
            ),
            *(
                f"the range for {game.title} is not used: that game has no decision to price"
                for game in self._named
                if game not in used
            ),
            *(
                "a range that names no game is not used in "
                f"{', '.join(one.title for one in studs)}: "
                f"give one for the hole cards, as in {first.name}=22+"
                for first in studs[:1]
            ),
            *(
                f"the range prices no equity in {count:,} of the decisions, because {reason}"
                for reason, count in failures.items()
            ),
        ]


@lru_cache(maxsize=1)
def _read_once(given: tuple[tuple[str | None, str], ...]) -> YourRange:
    return YourRange(dict(given))


def _by_game(texts: RangeTexts) -> dict[Game | None, str]:
    if not isinstance(texts, Mapping):
        return {None: texts}
    found: dict[Game | None, str] = {}
    for name, text in texts.items():
        game = None if name is None else find_game(name)
        if game and game in found:
            raise InputError(f"range: {quote(name)} gives {game.title} a second range", "range")
        found[game] = text
    return found
