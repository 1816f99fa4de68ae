"""Raise from inside a user's compiled function, at no cost to its loops."""

from collections.abc import Callable, Sequence
from typing import Any

from numba import types

from evaluator.compiler import parallel_errors
from evaluator.compiler.jit import intrinsic


def raiser(kind: type[Exception], messages: Sequence[str]) -> Callable[..., Any]:
    """An operation that passes a positive integer on, and for `-n` raises `kind(messages[n])`.

    A function that raises would leave its caller counting references on every pass, which takes
    longer than ranking a hand. A `raise` in the caller's own code would keep `prange` serial. The
    messages are constants, since a value in one hangs a cached `prange` loop in Numba 0.68.
    """
    # Not on first use, since a new loop may call only functions that Numba loads from its cache.
    parallel_errors.install()

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        (value,) = values
        parallel_errors.mark(builder.module)
        with builder.if_then(builder.icmp_signed("<=", value, value.type(0)), likely=False):
            for number, message in enumerate(messages[1:], 1):
                with builder.if_then(builder.icmp_signed("==", value, value.type(-number))):
                    context.call_conv.return_user_exc(builder, kind, (message,))
            context.call_conv.return_user_exc(builder, kind, (messages[0],))
        return value

    return intrinsic(lambda typing, value: (types.int64(types.int64), emit))
