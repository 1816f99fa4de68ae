"""Get an error out of a user's `prange` loop.

Numba drops an error in one of its own threads, and returns the half-done result. It turns one in
the calling thread's share of the loop into a SystemError. So the main thread is asked to raise it,
as soon as the compiled function has returned.
"""

import ctypes
import sys
import threading
from contextlib import suppress
from traceback import walk_stack
from types import FrameType


class _Postponed:
    """An error that waits for the main thread.

    Python can be asked to test an object for truth there, between two instructions. This one
    answers by raising the error.
    """

    error: Exception | None = None
    caller: FrameType | None = None  # the frame that called the compiled function
    call: object = None  # the place of that call in the frame's code
    failed_call: object = None  # the place of the last call that raised in the ordinary way

    def ask(self) -> None:
        ctypes.pythonapi.Py_AddPendingCall(ctypes.pythonapi.PyObject_IsTrue, ctypes.py_object(self))

    def __bool__(self) -> bool:
        stack = [frame for frame, _ in walk_stack(sys._getframe(1))]
        is_in_call = self.caller in stack and _place(self.caller) == self.call
        if is_in_call and stack[0] is not self.caller:  # as in Numba's `print`, which drops errors
            self.ask()
            return False
        error, self.error, self.caller = self.error, None, None
        if error and (is_in_call or self.call != self.failed_call):
            raise error
        return False


_postponed = _Postponed()


def hand_over(kind: type[Exception], message: str) -> bool | None:
    """True if the error will be raised later, or None if the caller must raise it.

    Users' cached functions find this by its name and module.
    """
    main, caller = threading.main_thread().ident or 0, sys._getframe().f_back
    if threading.get_ident() != main:
        if caller:  # this is a thread of the user's, since Numba's own have no Python frame
            return None
        caller = sys._current_frames().get(main)
    elif not _is_in_openmp_loop():
        _postponed.failed_call = _place(caller)
        return None
    _postponed.error, _postponed.caller, _postponed.call = kind(message), caller, _place(caller)
    _postponed.ask()
    return True


def _place(frame: FrameType | None) -> object:
    return frame and (frame.f_code, frame.f_lasti)


def _is_in_openmp_loop() -> bool:
    """False where that cannot be told, as on Windows."""
    with suppress(KeyError, AttributeError, OSError):
        return bool(ctypes.PyDLL(sys.modules["numba.np.ufunc.omppool"].__file__).omp_get_level())
    return False
