"""Read a column of card texts at once, in the plain spellings. `parse_cards` knows all the rest."""

import numpy as np
from numpy.typing import NDArray

from evaluator.cards import RANKS, SUITS
from evaluator.compiler.buffers import empty
from evaluator.compiler.jit import inline, kernel

NOT_CARDS = -1

_RANK, _SUIT = (
    np.array([letters.lower().find(chr(byte).lower()) for byte in range(256)], np.int64)
    for letters in (RANKS, SUITS)
)
_SPACE, _COMMA, _ONE, _ZERO, _TEN = *b" ,10", RANKS.index("T")


@inline
def _read(text: NDArray[np.uint8], at: int, end: int, grouped: bool) -> int:
    mask = cards = gaps = 0
    while at < end and text[at] == _SPACE:
        at += 1
    while at < end and text[end - 1] == _SPACE:
        end -= 1
    while at < end:
        if cards and (text[at] == _SPACE or text[at] == _COMMA):
            gaps += 1
            at += 1
            while at < end and text[at] == _SPACE:
                at += 1
        ten = at + 2 < end and text[at] == _ONE and text[at + 1] == _ZERO
        at += ten
        if at + 1 >= end:
            return NOT_CARDS
        rank, suit = _TEN if ten else _RANK[text[at]], _SUIT[text[at + 1]]
        if rank < 0 or suit < 0 or mask >> 4 * rank + suit & 1:
            return NOT_CARDS
        mask |= 1 << 4 * rank + suit
        cards += 1
        at += 2
    # Unless they may be grouped, the cards must be all run together or all apart.
    return mask if grouped or not gaps or gaps == cards - 1 else NOT_CARDS


@kernel
def read_masks(
    text: NDArray[np.uint8], offsets: NDArray[np.int64], grouped: bool
) -> NDArray[np.int64]:
    """The mask of the cards between each two offsets. Blank text is 0, and other text `NOT_CARDS`.

    `grouped` allows `Kc7h2s 9d`. Without it, `AsKs,QdJd` is left for a range's reader.
    """
    masks = empty(len(offsets) - 1, np.int64)
    for row in range(len(masks)):
        masks[row] = _read(text, offsets[row], offsets[row + 1], grouped)
    return masks
