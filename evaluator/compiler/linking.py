"""Compile a function that only kernels call no further than they need it.

Numba optimises every function and turns it into machine code, and then does both again in each
caller that links it in. Leaving both to the kernel saves a quarter of the time to compile.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _NeverRun:
    """Numba's code generator, less the step that writes into a function's machine code."""

    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)

    def set_env(self, name: str, environment: object) -> None:
        pass


class _Library(JITCodeLibrary):  # type: ignore[misc]
    @property
    def codegen(self) -> _NeverRun:
        return _NeverRun(self._codegen)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class LinkedOnly(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Library(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)
