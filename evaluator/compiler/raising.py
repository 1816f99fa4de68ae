"""Raise from inside a user's compiled function, at no cost to its loops, and never in silence."""

import ctypes
import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any

from numba import types

from evaluator.compiler.jit import intrinsic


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
                    context.call_conv.return_user_exc(builder, kind, (message,))
            context.call_conv.return_user_exc(builder, kind, (messages[0],))
        return value

    return intrinsic(lambda typing, value: (types.int64(types.int64), emit))


def rescue(kind: type[Exception], message: str) -> None:
    """Call this from the constructor of an error that compiled code raises.

    Numba drops an error in one of its `prange` threads, and returns the half-done result. It does
    build the error there first, and so the main thread can be made to raise it on the way out.
    """
    main = threading.main_thread().ident or 0
    if threading.get_ident() != main and not sys._getframe(1).f_back:
        # Python takes a class here, and builds it with no arguments.
        body = {
            "__init__": lambda self: kind.__init__(self, message),
            "__module__": kind.__module__,
        }
        again = ctypes.py_object(type(kind.__name__, (kind,), body))
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(main), again)
