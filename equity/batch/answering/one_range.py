"""Rows of known hands against one range, counted as arrays."""

from collections.abc import Callable, Iterator

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from equity.batch.answering.known_hands import Known, alike_rows, fill
from equity.batch.cells.boards import board_cards
from equity.engine import Progress, share_against
from equity.ranges import Range
from equity.ranges.range import board_reach
from evaluator.games import Game

_ROWS_AT_ONCE = 1024  # which bounds the ranges that are held, and the wait for Ctrl-C


def count_range_rows(
    known: Known,
    texts: dict[str, pa.LargeStringArray],
    read: Callable[[str, Game, list[int]], Range | None],
    figures: NDArray[np.float64],
    deals: NDArray[np.int64],
    progress: Progress | None,
) -> Iterator[tuple[int, str]]:
    """Fill in those rows, and yield each range's warnings with the first row that has it.

    A row is left alone if its text is no `Range` by `read`, or none of its hands can be dealt.
    """
    for seat, typed in known.texts.items():
        for game, seated, alike in alike_rows(known, known.ranged == seat):
            for rows, asked, which in _by_range(typed, texts, alike, game):
                if progress:
                    progress(rows[0] / len(deals))
                ranges = [read(text, game, board) for text, board in asked]
                hands = [known.hands[other, rows] for other in seated]
                shares, counted = share_against(
                    game, hands, known.board[rows], known.live[rows], ranges, which
                )
                deals[rows] = counted
                fill(figures, [*seated, seat], rows, shares)
                figures[:, :, rows[counted == 0]] = np.nan
                for number, held in enumerate(ranges):
                    if held is not None and held.warnings:
                        for row in rows[(which == number) & (counted > 0)][:1].tolist():
                            yield from ((row, f"p{seat + 1}: {text}") for text in held.warnings)


def _by_range(
    typed: pa.LargeStringArray,
    texts: dict[str, pa.LargeStringArray],
    rows: NDArray[np.int64],
    game: Game,
) -> Iterator[tuple[NDArray[np.int64], list[tuple[str, list[int]]], NDArray[np.int64]]]:
    """Some rows at a time: those rows, the ranges that they ask for, and which each row asks for.

    A range is asked for by its text and the cards of the board that the text looks at. Rows that
    ask for the same one come together, so that it is read once.
    """
    coded = typed.take(rows).dictionary_encode()
    ranges = [text.strip() for text in coded.dictionary.to_pylist()]
    codes, boards = coded.indices.to_numpy().astype(np.int64), np.empty((len(rows), 0), np.int64)
    reach = np.array([board_reach(text, game) for text in ranges])
    keys = codes
    if reach.any():
        boards = board_cards({role: column.take(rows) for role, column in texts.items()})
        seen = np.where(np.arange(boards.shape[1]) < reach[codes, None], boards, 0)
        keys = codes << 30 | seen @ 64 ** np.arange(boards.shape[1])
    for part in np.array_split(keys.argsort(kind="stable"), -(-len(rows) // _ROWS_AT_ONCE)):
        _, firsts, which = np.unique(keys[part], return_index=True, return_inverse=True)
        asked = zip(codes[part[firsts]].tolist(), boards[part[firsts]].tolist(), strict=True)
        yield rows[part], [(ranges[code], board) for code, board in asked], which
