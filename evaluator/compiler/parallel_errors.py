"""Get an error out of a user's `prange` loop or parallel ufunc, and to the thread that called it.

Numba drops an error in one of its own threads, and returns the half-done result. So three of its
functions that build such loops are wrapped. Each call gets a *slot* on its caller's stack, which
travels in the loop's unused `data` pointer. A thread that fails leaves its status there, and the
caller raises that when the threads have finished.

Only loops that reach marked code are changed, and they pay nothing until they fail.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

from llvmlite import ir
from numba.core import cgutils
from numba.core.callconv import CPUCallConv, errcode_t, excinfo_ptr_t
from numba.core.compiler_lock import global_compiler_lock
from numba.np.ufunc import parallel
from numba.parfors import parfor_lowering

_MARK = "evaluator.may_raise"
_SLOT = ir.LiteralStructType([errcode_t, excinfo_ptr_t])
_LOOP = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t] * 4)  # args, sizes, steps and data


def mark(module: Any) -> None:
    """No parallel loop that reaches this module's code may lose an error."""
    if _MARK not in module.globals:
        cgutils.global_constant(module, _MARK, cgutils.true_byte, linkage="weak_odr")


@cache
def install() -> None:
    for module, name, wrapper in (
        (parfor_lowering, "call_parallel_gufunc", _call_prange),
        (parallel, "build_gufunc_wrapper", _build_gufunc),
        (parallel, "build_ufunc_wrapper", _build_ufunc),
    ):
        setattr(module, name, partial(wrapper, getattr(module, name)))


def _is_marked(compiled: Any) -> bool:
    names = (found.name for found in compiled.library._get_module_for_linking().global_variables)
    return _MARK in names


def _call_prange(emit: Callable[..., None], lowerer: Any, body: Any, *rest: Any) -> None:
    if not _is_marked(body):
        return emit(lowerer, body, *rest)
    builder, convention = lowerer.builder, lowerer.context.call_conv
    slot = _empty_slot(builder)
    emit(lowerer, body, *rest)
    call = next(
        step
        for step in reversed(builder.block.instructions)
        if isinstance(step, ir.CallInstr) and step.callee.name.startswith(".kernel.")
    )
    call.replace_usage(call.args[-1], slot)
    status = _status(convention, builder, slot)
    with builder.if_then(status.is_error, likely=False):
        convention.return_status_propagate(builder, status)


def _build_gufunc(
    build: Callable[..., Any], function: Any, body: Any, *shapes: Any, cache: bool, is_parfors: bool
) -> Any:
    if not _is_marked(body):
        return build(function, body, *shapes, cache=cache, is_parfors=is_parfors)
    with _errors_to_slot():
        loop = build(function, body, *shapes, cache=False, is_parfors=is_parfors)
    return loop if is_parfors else _raising(loop, body.target_context)


def _build_ufunc(build: Callable[..., Any], *args: Any) -> Any:
    body = args[-1]
    if not _is_marked(body):
        return build(*args)
    with _errors_to_slot():
        loop = build(*args)
    return _raising(loop, body.target_context)


@contextmanager
def _errors_to_slot() -> Iterator[None]:
    """Loops built meanwhile fill the slot where they would raise, which is under the GIL."""

    def fill(convention: Any, builder: Any, python: Any, status: Any) -> None:
        slot = builder.bitcast(builder.function.args[-1], _SLOT.as_pointer())
        builder.store(cgutils.pack_struct(builder, [status.code, status.excinfoptr]), slot)

    with global_compiler_lock:
        usual, CPUCallConv.raise_error = CPUCallConv.raise_error, fill
        try:
            yield
        finally:
            CPUCallConv.raise_error = usual


def _raising(loop: Any, context: Any) -> Any:
    """A ufunc's loop, inside one that gives it a slot and hands its error to Python."""
    library = context.codegen().create_library("raising")
    module = library.create_ir_module("raising")
    outer = ir.Function(module, _LOOP, f"{loop.name}.raising")
    builder = ir.IRBuilder(outer.append_basic_block())
    slot = _empty_slot(builder)
    builder.call(ir.Function(module, _LOOP, loop.name), [*outer.args[:-1], slot])
    status = _status(context.call_conv, builder, slot)
    with builder.if_then(status.is_error, likely=False):
        python = context.get_python_api(builder)
        lock = python.gil_ensure()
        context.call_conv.raise_error(builder, python, status)
        python.gil_release(lock)
    builder.ret_void()
    library.add_ir_module(module)
    library.add_linking_library(loop.library)
    return loop._replace(library=library, name=outer.name)


def _empty_slot(builder: Any) -> Any:
    return builder.bitcast(cgutils.alloca_once_value(builder, _SLOT(None)), cgutils.voidptr_t)


def _status(convention: Any, builder: Any, slot: Any) -> Any:
    found = builder.load(builder.bitcast(slot, _SLOT.as_pointer()))
    return convention._get_return_status(builder, *cgutils.unpack_tuple(builder, found))
