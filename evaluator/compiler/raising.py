"""Raise from inside a user's compiled function, at no cost to its loops."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from numba import types

from evaluator.compiler.jit import intrinsic
from evaluator.compiler.parallel_errors import hand_over


def raiser(kind: type[Exception], messages: Sequence[str]) -> Callable[..., Any]:
    """An operation that passes a positive integer on, and for `-n` raises `kind(messages[n])`.

    A function that raises would leave its caller counting references on every pass, which takes
    longer than ranking a hand. A `raise` in the caller's own code would keep `prange` serial. The
    messages are constants, since a value in one hangs a cached `prange` loop in Numba 0.68.
    """

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        (value,) = values
        with builder.if_then(builder.icmp_signed("<=", value, value.type(0)), likely=False):
            for number, message in enumerate(messages[1:], 1):
                with builder.if_then(builder.icmp_signed("==", value, value.type(-number))):
                    _raise(context, builder, kind, message)
            _raise(context, builder, kind, messages[0])
        return value

    return intrinsic(lambda typing, value: (types.int64(types.int64), emit))


def _raise(context: Any, builder: Any, kind: type[Exception], message: str) -> None:
    if not getattr(builder, "_in_try_block", False):
        python = context.get_python_api(builder)
        lock = python.gil_ensure()
        ask = python.unserialize(python.serialize_object(partial(hand_over, kind, message)))
        answer = python.call_function_objargs(ask, [])
        is_settled = builder.icmp_unsigned("!=", answer, python.borrow_none())
        python.decref(answer)
        python.decref(ask)
        python.gil_release(lock)
        with builder.if_then(is_settled):  # then leave, as if Python had the error already
            # Numba drops reference counts only on the way to a block that sets an exception.
            context.call_conv.set_static_user_exc(builder, kind)
            context.call_conv.return_exc(builder)
    context.call_conv.return_user_exc(builder, kind, (message,))
