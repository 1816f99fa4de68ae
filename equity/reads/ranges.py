"""What each player's line represents, at any point of one hand."""

from functools import lru_cache

from equity.betting.moves import Value
from equity.histories.record import BOARD_SIZES
from equity.ranges import Range
from equity.reads import postflop, preflop
from equity.reads.board import Board
from equity.reads.line import FOLD, Line, Postflop, Preflop, Step
from equity.reads.model import Floats, Model
from equity.reads.preflop import Holding
from equity.reads.solved import Choice
from equity.reads.styles import PreflopStyle, Style

TIGHT, NORMAL, LOOSE = -1, 0, 1
_WIDER = 0.7  # before the flop a loose read has twice the odds of playing a hand


class Reading(Value, frozen=True):
    """What the read takes each seat of one hand for."""

    styles: tuple[Style, ...]
    starts: tuple[Range | None, ...] = ()  # the user's, if there are any
    solved: tuple[Choice, ...] = ()  # a short stack's shove, and its calls


@lru_cache(maxsize=64)
def _as_solved(held: Holding, choice: Choice, lean: float) -> Holding:
    return held.narrowed(choice.leaning(lean * _WIDER))


class Ranges:
    """They are worked out when first asked for. `at` is a place among the hand's moves."""

    def __init__(self, model: Model, line: Line, reading: Reading, board: bytes) -> None:
        self._model, self._line, self._reading, self._cards = model, line, reading, board
        self._solved = {choice.at: choice for choice in reading.solved}
        self._boards: dict[int, Board] = {}
        self._after: dict[int, Floats] = {}  # by the place of a step after the flop
        self._chances_at: dict[int, tuple[Floats, Floats]] = {}

    def board(self, street: int) -> Board:
        if street not in self._boards:
            self._boards[street] = Board(list(self._cards[: BOARD_SIZES[street]]))
        return self._boards[street]

    def _steps(self, seat: int, at: int) -> list[Step]:
        return [step for step in self._line.steps if step.seat == seat and step.at < at]

    def _style(self, seat: int, lean: float) -> PreflopStyle:
        style = self._reading.styles[seat].preflop
        return style.leaning(lean * _WIDER) if lean else style

    def holding(self, seat: int, at: int, lean: float = NORMAL) -> Holding:
        """The range that the play before the flop shows. A user's stands for an opening."""
        start = self._reading.starts[seat] if self._reading.starts else None
        held, steps = preflop.dealt(start, lean), self._steps(seat, at)
        if start is not None and steps and preflop.is_opening(steps[0]):
            del steps[0]
        for step in steps:
            if type(step.situation) is Preflop:
                held = self._narrowed(held, step, step.situation, lean)
        return held

    def _narrowed(self, held: Holding, step: Step, now: Preflop, lean: float) -> Holding:
        """Real players stray far from a solution, so a leaning read is the further of two."""
        choice, style = self._solved.get(step.at), self._style(step.seat, lean)
        if choice and not lean:
            return _as_solved(held, choice, lean)
        deed = step.action, step.size, self._shover(step), step.depth
        usual = preflop.narrow(self._model.ordinary, held, style, now, *deed)
        if not choice:
            return usual
        return max(_as_solved(held, choice, lean), usual, key=lambda one: lean * one.combos().sum())

    def _shover(self, step: Step) -> Holding | None:
        return None if step.raiser is None else self.holding(step.raiser, step.at)

    def weights(self, seat: int, at: int) -> Floats:
        """Each combo's weight. A combo that the newest street blocks may still have one."""
        steps = self._steps(seat, at)
        if not steps or not isinstance(now := steps[-1].situation, Postflop):
            return self.holding(seat, at).weights()
        step = steps[-1]
        if step.at not in self._after:
            before, (chances, _) = self.weights(seat, step.at), self._at(step, now)
            self._after[step.at] = postflop.narrow(self.board(now.street), before, step, chances)
        return self._after[step.at]

    def _at(self, step: Step, now: Postflop) -> tuple[Floats, Floats]:
        if step.at not in self._chances_at:
            board, weights = self.board(now.street), self.weights(step.seat, step.at)
            self._chances_at[step.at] = self._chances(step.seat, board, weights, now)
        return self._chances_at[step.at]

    def _chances(
        self, seat: int, board: Board, weights: Floats, now: Postflop
    ) -> tuple[Floats, Floats]:
        """The seat's, and an expert's in its place."""
        ordinary, expert = postflop.chances(self._model, board, weights, now)
        style = self._reading.styles[seat].postflop
        return postflop.in_style(style, ordinary, expert, board), expert

    def chances(self, seat: int, board: Board, weights: Floats, now: Postflop) -> Floats:
        """How a seat that holds this range would act, by [outcome, kind]."""
        return self._chances(seat, board, weights, now)[0]

    def chart(self, step: Step) -> Floats:
        """How an expert would act: by [action, starting hand], or later by [outcome, kind]."""
        now = step.situation
        return (
            preflop.chart(self._model, now) if isinstance(now, Preflop) else self._at(step, now)[1]
        )

    def leaning(self, seat: int, at: int, street: int, lean: float) -> Floats:
        """The weights of the tight, the normal or the loose read."""
        if not street:
            return self.holding(seat, at, lean).weights()
        weights, board = self.weights(seat, at), self.board(street)
        return weights * board.tilt(weights, lean)

    def calling(self, seat: int, at: int, now: Postflop) -> Floats:
        """Each combo's chance of calling a shove."""
        board, weights = self.board(now.street), self.weights(seat, at)
        return postflop.calling(board, weights, now, self.chances(seat, board, weights, now)[FOLD])
