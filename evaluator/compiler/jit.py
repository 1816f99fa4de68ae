"""The one place that decides how functions are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numba.extending
from numba.core.registry import cpu_target
from numba.core.typing.templates import builtin_registry

from evaluator.compiler.cache import keep_on_disk
from evaluator.compiler.linking import LinkedOnly

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
_LINKED = {**_OPTIONS, "no_cpython_wrapper": True, "pipeline_class": LinkedOnly}
# Without `_nrt` a function cannot allocate, and so pays for no reference counting.
_INNER = {**_LINKED, "_nrt": False}


def kernel(function: F) -> F:
    """An entry point: called from Python with checked input, cached on disk, free of the GIL.

    It must not return arrays in a tuple: Numba would turn a Ctrl-C there into a SystemError.
    """
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    keep_on_disk(compiled)
    return cast(F, compiled)


def step(function: F) -> F:
    """A loop that only kernels call."""
    return cast(F, numba.njit(**_INNER)(function))


def allocating(function: F) -> F:
    """A function that makes a kernel's buffers."""
    return cast(F, numba.njit(**_LINKED)(function))


def inline(function: F) -> F:
    """A few operations that become part of the caller's loop."""
    return cast(F, numba.njit(forceinline=True, **_INNER)(function))


def by_rules(
    choices: dict[type, Callable[..., Any]], otherwise: Callable[..., Any] | None = None
) -> Callable[..., Any]:
    """One of several `inline` functions, by the class of the first argument.

    The choice is made when the caller is compiled, and the others are not compiled at all.
    """

    def chosen(rules: Any, *rest: Any) -> Any:
        raise NotImplementedError("only compiled code can call this")

    def choose(rules: Any, *rest: Any) -> Any:
        function: Any = choices.get(rules.instance_class, otherwise)
        return lambda rules, *rest: function(rules, *rest)

    numba.extending.overload(chosen, jit_options={"forceinline": True, **_INNER}, strict=False)(
        choose
    )
    return chosen


def for_users(function: Callable[..., Any], choose: Callable[..., Any]) -> None:
    """Let users' compiled code call a Python function. `choose` gets the arguments' types.

    It returns a function, whose body takes the place of the call.
    """
    numba.extending.overload(function, strict=False, inline="always", prefer_literal=True)(choose)
    # A lazy import can run in the middle of a user's compile, after Numba has read its registry.
    cpu_target.typing_context.install_registry(builtin_registry)


def intrinsic(function: Callable[..., Any]) -> Callable[..., Any]:
    """An operation written in LLVM's own terms."""
    return cast(Callable[..., Any], numba.extending.intrinsic(function))
