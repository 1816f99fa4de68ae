"""Rows of known hands against one range, counted as arrays."""

from collections.abc import Callable, Iterator

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from equity.batch.known import Known, alike_rows, fill
from equity.engine import Progress, share_against
from equity.ranges import Range
from evaluator.games import Game

_ROWS_AT_ONCE = 1024  # which bounds the ranges that are held, and the wait for Ctrl-C


def count_range_rows(
    known: Known,
    read: Callable[[str, Game], object],
    figures: NDArray[np.float64],
    deals: NDArray[np.int64],
    progress: Progress | None,
) -> Iterator[tuple[int, str]]:
    """Fill in those rows, and yield each range's warnings with the first row that has it.

    A row is left alone if its text is no `Range` by `read`, or none of its hands can be dealt.
    """
    for seat, texts in known.texts.items():
        for game, seated, alike in alike_rows(known, known.ranged == seat):
            for rows in np.array_split(alike, -(-len(alike) // _ROWS_AT_ONCE)):
                if progress:
                    progress(rows[0] / len(deals))
                coded: pa.DictionaryArray = texts.take(rows).dictionary_encode()
                found = [read(text.strip(), game) for text in coded.dictionary.to_pylist()]
                ranges = [hands if isinstance(hands, Range) else None for hands in found]
                which = coded.indices.to_numpy()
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
