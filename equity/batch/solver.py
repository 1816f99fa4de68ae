"""The answers to a chunk of rows: the plain ones all at once, and the rest one by one."""

import hashlib
import re
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial
from itertools import pairwise
from math import isnan
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from equity.batch import cells
from equity.batch.columns import FAULT, FIGURES, Columns
from equity.batch.known import NO_SEAT, Known, count_rows, read_known, row_seconds
from equity.batch.one_range import count_range_rows
from equity.batch.roles import MONEY, STREETS, seat_of
from equity.engine import DEFAULT_ERROR, Progress, Request, Work, answer, costs
from equity.errors import InputError, quote
from equity.odds import check_price
from equity.ranges import Range, read_range, saved
from equity.ranges.notation.formulas import narrows, saved_names
from equity.ranges.reading import read_board
from equity.spot import read_spot
from evaluator.cards import NAMES, from_mask, parse_cards
from evaluator.games import Game, find_game

_CHUNK_SECONDS = 0.5
_CHUNK_ROWS = 1 << 14
_MOST_COUNTED = 1 << 15
MOST_WARNINGS = 10

Outcome = TypeVar("Outcome")
Snapshot: TypeAlias = tuple[tuple[str, saved.SavedRange | str], ...]


class Chunk(NamedTuple):
    start: int  # the position of its first row
    rows: pa.Table
    decimal_comma: bool = False  # the table has some, so that `1.200` could be read two ways


class Answers(NamedTuple):
    columns: pa.Table
    warnings: list[str]


class _Row(NamedTuple):
    """The answer to one row."""

    deals: int
    sampled: bool
    figures: list[list[float]]  # [player, figure]
    warnings: list[str]


@dataclass(frozen=True)
class Solver:
    columns: Columns
    game: str  # of rows that name none
    request: Request  # with a seed
    # The saved ranges that the rows name, as the job found them. They travel to any workers.
    ranges: Snapshot = ()
    _counted: dict[bytes, _Row] = field(default_factory=dict)  # recent exact rows, by a digest

    def with_saved_ranges(self, batches: Callable[[], Iterable[pa.RecordBatch]]) -> "Solver":
        """It takes a pass over the table, unless the user has saved none."""
        named: set[str] = set()
        for batch in batches() if saved.names() else ():
            texts = self._texts(pa.Table.from_batches([batch]))
            for column in (texts[role] for role in texts if seat_of(role)):
                for text in column.filter(pc.match_substring(column, "@")).unique().to_pylist():
                    named |= saved_names(text)
        return replace(self, ranges=tuple(saved.snapshot(named).items()))

    def check(self, schema: pa.Schema) -> None:
        """Refuse columns that cannot be read as text."""
        self._texts(pa.table([pa.nulls(0, kind) for kind in schema.types], schema.names))

    def chunks(
        self,
        batches: Callable[[], Iterable[pa.RecordBatch]],
        done: int = 0,
        decimal_comma: bool = False,
    ) -> Iterator[Chunk]:
        """Cut rows into tasks by their text alone, leaving out the first `done`."""
        # It takes a pass over the table, so it is found out only once an amount depends on it.
        has_commas = cache(lambda: any(map(self._has_decimal_commas, batches())))
        trials, target = self.request.trials, self.request.target
        effort = (DEFAULT_ERROR / target) ** 2 if target and not trials else (trials or 0) / 1e6
        slow = costs.ROW_WITH_RANGE * max(effort, 10 if self.request.method == "exact" else 1)
        start = 0
        for batch in batches():
            if len(batch) and start + len(batch) > done:
                rows = pa.Table.from_batches([batch])  # `pa.table` would cut FAULT's name short
                # A row with a range may take far longer than its guess. The first of them go a few
                # at a time, so that a short table too is shared out, and saved as it goes.
                guess = np.maximum(slow, _CHUNK_SECONDS * 4 / (4 + start + np.arange(len(rows))))
                commas = decimal_comma or (self._has_doubtful_amounts(batch) and has_commas())
                seconds = row_seconds(self._known(rows, self._texts(rows), commas), guess)
                spent = np.cumsum(np.clip(seconds / _CHUNK_SECONDS, 1 / _CHUNK_ROWS, 1))
                count = np.ceil(spent[-1])  # of equal cost
                cuts = np.searchsorted(spent, np.arange(count) * spent[-1] / count, "right")
                for first, last in pairwise([*cuts.tolist(), len(rows)]):
                    if last > (first := max(first, done - start)):
                        yield Chunk(start + first, rows.slice(first, last - first), commas)
            start += len(batch)

    def solve(self, chunk: Chunk, progress: Progress | None = None) -> Answers:
        """`progress` is called during long work, and stops it by raising."""
        count, seats = len(chunk.rows), self.columns.seats
        texts = self._texts(chunk.rows)
        known = self._known(chunk.rows, texts, chunk.decimal_comma)
        figures, deals = count_rows(known)

        def read(text: str, game: Game) -> object:
            return _narrow(text, game, self.ranges)

        warnings = list(count_range_rows(known, read, figures, deals, progress))
        with np.errstate(all="ignore"):
            break_even = known.call / (known.pot + known.call)
        sampled = np.zeros(count, np.int8)
        errors: list[str | None] = _faults(chunk.rows)
        slow = np.flatnonzero(deals == 0)
        typed = {role: column.take(slow).to_pylist() for role, column in texts.items()}
        for number, row in enumerate(slow.tolist()):
            if progress:
                progress(row / count)
            if errors[row]:
                continue
            spot = {role: typed[role][number].strip() for role in typed}
            seated = [seat for seat in range(seats) if spot.get(f"p{seat + 1}")]
            hands = known.hands[:, row].tolist()
            try:
                _check_amounts(spot, chunk.decimal_comma)
                found = self._one_row(spot, seated, hands, chunk.start + row, progress)
            except InputError as error:
                errors[row] = _by_column(str(error), seated)
                continue
            deals[row], sampled[row] = found.deals, found.sampled
            figures.T[row, seated] = found.figures
            warnings += [(row, _by_column(warning, seated)) for warning in found.warnings]
        said = dict.fromkeys(warning for _, warning in sorted(warnings, key=lambda pair: pair[0]))
        bad = deals == 0
        added = [
            pa.array(["exact", "monte-carlo"]).take(pa.array(sampled, mask=bad)),
            pa.array(deals, mask=bad),
            *(pa.array(column, from_pandas=True) for column in figures.reshape(4 * seats, count)),
            pa.array(break_even, mask=bad | np.isnan(break_even)),
            pa.array(errors, pa.string()) if bad.any() else pa.nulls(count, pa.string()),
        ]
        return Answers(pa.table(added, schema=self.columns.added), list(said)[:MOST_WARNINGS])

    def _texts(self, rows: pa.Table) -> dict[str, pa.LargeStringArray]:
        places = self.columns.places.items()
        return {role: cells.as_text(rows[at], rows.column_names[at]) for role, at in places}

    def _has_doubtful_amounts(self, batch: pa.RecordBatch) -> bool:
        places = self.columns.places
        money = (batch[places[role]] for role in MONEY if role in places)
        return any(cells.any_is(column, cells.POINT_OR_THOUSANDS) for column in money)

    def _has_decimal_commas(self, batch: pa.RecordBatch) -> bool:
        """Hands are left out, since `22,33` is a range."""
        hands = [at for role, at in self.columns.places.items() if role not in MONEY]
        others = (column for at, column in enumerate(batch.columns) if at not in hands)
        return any(cells.any_is(column, cells.DECIMAL_COMMA) for column in others)

    def _known(
        self, rows: pa.Table, texts: dict[str, pa.LargeStringArray], decimal_comma: bool
    ) -> Known:
        known = read_known(texts, self.columns.seats, self.game, decimal_comma)
        countable = np.full(len(rows), self.request.method != "monte-carlo")
        if FAULT in rows.column_names:
            countable &= rows[FAULT].is_null().to_numpy()
        known.ready[~countable], known.ranged[~countable] = False, NO_SEAT
        return known

    def _one_row(
        self,
        spot: dict[str, str],
        seated: list[int],
        hands: list[int],
        position: int,
        progress: Progress | None,
    ) -> _Row:
        question = repr([text for role, text in spot.items() if role not in MONEY])
        if found := self._counted.get(key := hashlib.sha256(question.encode()).digest()):
            return found
        game = find_game(spot.get("game") or self.game)
        board = read_board(_board(spot), game)
        players = [
            _player(spot, f"p{seat + 1}", hands[seat], game, board, self.ranges) for seat in seated
        ]
        checked = read_spot(players, board, spot.get("dead", ""), game)
        digest = hashlib.sha256(f"{self.request.seed} {position}".encode()).digest()
        request = self.request._replace(seed=int.from_bytes(digest[:8]))
        result = answer(checked, request, Work(1, progress))
        figures = [[getattr(player, name) for name in FIGURES] for player in result.players]
        found = _Row(result.deals, result.method != "exact", figures, result.warnings)
        if not found.sampled:
            if len(self._counted) >= _MOST_COUNTED:
                self._counted.clear()
            self._counted[key] = found
        return found


def on_threads(
    work: Work, run: Callable[..., Outcome], chunks: Iterable[Chunk]
) -> Generator[Outcome, None, None]:
    """Closing it stops the chunks that are running."""
    yield from work.map(partial(run, progress=work.watch), chunks)


def _faults(rows: pa.Table) -> list[str | None]:
    broken = FAULT in rows.column_names and rows[FAULT].null_count < len(rows)
    return list(rows[FAULT].to_pylist()) if broken else [None] * len(rows)


def _by_column(message: str, seated: list[int]) -> str:
    """The engine numbers the players that it was given, and knows nothing of empty seats."""
    names = {f"player {number}": f"p{seat + 1}" for number, seat in enumerate(seated, 1)}
    return re.sub(r"(?<!')player \d+", lambda found: names.get(found[0], found[0]), message)


def _check_amounts(spot: dict[str, str], decimal_comma: bool) -> None:
    amounts = (cells.amount(name, spot.get(name, ""), decimal_comma) for name in MONEY)
    check_price(*(None if isnan(amount) else amount for amount in amounts))


def _board(spot: dict[str, str]) -> str:
    if "flop" not in spot:
        return spot.get("board", "")
    board: list[int] = []
    missing = None
    for street, size in STREETS.items():
        if not (text := spot.get(street)):
            missing = missing or street
            continue
        try:
            cards = parse_cards(text)
        except InputError as error:
            raise InputError(f"{street}: {error}") from None
        if missing:
            raise InputError(f"there is a {street}, {quote(text)}, but no {missing}")
        if len(cards) != size:
            raise InputError(f"a {street} has {size} card{'s' * (size > 1)}, not {quote(text)}")
        board += cards
    return "".join(NAMES[card] for card in board)


def _player(
    spot: dict[str, str], column: str, hand: int, game: Game, board: list[int], ranges: Snapshot
) -> Range | list[int]:
    """Known hands are kept out of the caches, where they would push out the ranges."""
    if hand > 0 and hand.bit_count() == game.hole_cards:
        return from_mask(hand)
    found = (_narrow if game.two_card else _wide)(spot[column], game, ranges)
    found = found or _read(spot[column], game, ranges, board)
    if not isinstance(found, Range):
        raise InputError(f"{column}: {found}")
    return found


def _read(
    text: str, game: Game, ranges: Snapshot, board: list[int] | None = None
) -> Range | str | None:
    """The range, or why there is none. None if it takes a board to tell."""
    try:
        if board is None and narrows(text, game):
            return None
        return read_range(text, game, None, board or (), partial(saved.load_from, dict(ranges)))
    except InputError as error:
        return str(error)


_narrow, _wide = lru_cache(1 << 11)(_read), lru_cache(16)(_read)  # an Omaha range can take 26 MB
