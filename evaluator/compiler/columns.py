"""Turn records of bytes into `Lanes`, with a register for each of their fields."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from evaluator.compiler.jit import intrinsic
from evaluator.compiler.lanes import LANES, WIDTH
from evaluator.compiler.vectors import I32

FIELDS = 8

_I64 = ir.IntType(64)
_WORDS = ir.VectorType(_I64, WIDTH // 4)


def _interleave(builder: Any, left: Any, right: Any, bits: int, upper: bool) -> Any:
    """Take items of so many bits from `left` and `right` in turn.

    They come from the lower or the upper half of each 128 bits, which any CPU does in one step.
    """
    count, each = WIDTH * 16 // bits, 128 // bits
    picks = [
        first + upper * each // 2 + at + side
        for first in range(0, count, each)
        for at in range(each // 2)
        for side in (0, count)
    ]
    items = (builder.bitcast(one, ir.VectorType(ir.IntType(bits), count)) for one in (left, right))
    return builder.shuffle_vector(*items, ir.VectorType(I32, count)(picks))


@intrinsic
def load_columns(typing: Any, data: Any, start: Any, stride: Any) -> Any:
    """Eight registers. Lane i of register j is `data[start + i * stride + j]`, an unsigned byte."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array = context.make_array(data)(context, builder, values[0])

        def record(lane: int) -> Any:
            at = builder.add(values[1], builder.mul(values[2], _I64(lane)))
            if context.enable_boundscheck:
                last = [builder.add(at, _I64(FIELDS - 1))]
                cgutils.get_item_pointer(context, builder, data, array, last, boundscheck=True)
            first = builder.bitcast(builder.gep(array.data, [at]), _I64.as_pointer())
            return builder.load(first, align=1)

        def records(first: int) -> Any:
            """Every eighth record from `first` on, each at the start of its own 128 bits."""
            words = _WORDS(ir.Undefined)
            for part in range(WIDTH // 8):
                words = builder.insert_element(words, record(first + 8 * part), I32(2 * part))
            return words

        halves = False, True
        # Three rounds bring each field of 2, 4 and then 8 records together. A last round
        # interleaves zeros, which widens the bytes to lanes.
        twos = [_interleave(builder, records(at), records(at + 1), 8, False) for at in (0, 2, 4, 6)]
        fours = [
            [_interleave(builder, twos[at], twos[at + 1], 16, upper) for at in (0, 2)]
            for upper in halves
        ]
        eights = [_interleave(builder, a, b, 32, upper) for a, b in fours for upper in halves]
        columns = [
            _interleave(builder, two, _WORDS(None), 8, up) for two in eights for up in halves
        ]
        lanes = [builder.bitcast(column, context.get_value_type(LANES)) for column in columns]
        return context.make_tuple(builder, signature.return_type, lanes)

    return types.UniTuple(LANES, FIELDS)(data, types.int64, types.int64), emit
