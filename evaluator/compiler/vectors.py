"""What the vector types share. Each is a Numba type whose value is a row of like numbers."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

Emit = Callable[..., Any]  # writes an operation, given LLVM's builder and the operands
I32 = ir.IntType(32)


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self, name: str, item: Any, form: Any) -> None:
        """`item` is Numba's type of one lane, and `form` is LLVM's type of them all."""
        self.item, self.form = item, form
        super().__init__(name=name)

    def operands(self, context: Any, builder: Any, kinds: Any, values: Any) -> list[Any]:
        """The values as vectors, each number spread over all lanes."""

        def vector(kind: Any, value: Any) -> Any:
            if isinstance(kind, Vector):
                return value
            number = context.cast(builder, value, kind, self.item)
            first = builder.insert_element(self.form(None), number, I32(0))
            return builder.shuffle_vector(first, first, ir.VectorType(I32, self.form.count)(None))

        return list(map(vector, kinds, values))

    def lanewise(self, emit: Emit) -> Callable[..., Any]:
        return lambda context, builder, signature, values: emit(
            builder, *self.operands(context, builder, signature.args, values)
        )

    def define(self, names: str, emit: Emit) -> None:
        """Let these functions of `operator` take two vectors, or one and a number."""
        number = types.Integer if isinstance(self.item, types.Integer) else types.Number

        def typer(left: Any, right: Any) -> Any:
            fits = all(kind == self or isinstance(kind, number) for kind in (left, right))
            return self if fits and self in (left, right) else None

        for function in (getattr(operator, name) for name in names.split()):
            type_callable(function)(lambda context: typer)
            for kinds in (self, self), (self, number), (number, self):
                lower_builtin(function, *kinds)(self.lanewise(emit))

    def fits(self, rows: Any, index: Any) -> bool:
        return bool(rows.dtype == self.item and rows.layout == "C" and rows.ndim == len(index))

    def address(self, context: Any, builder: Any, kind: Any, rows: Any, index: list[Any]) -> Any:
        """Where the vector at `rows[index]` starts. With bounds checks on, all of it must fit."""
        array, checks = context.make_array(kind)(context, builder, rows), context.enable_boundscheck
        if checks:
            last = [*index[:-1], builder.add(index[-1], index[-1].type(self.form.count - 1))]
            cgutils.get_item_pointer(context, builder, kind, array, last, boundscheck=True)
        first = cgutils.get_item_pointer(context, builder, kind, array, index, boundscheck=checks)
        return builder.bitcast(first, self.form.as_pointer())

    def loading(self, rows: Any, index: Any) -> Any:
        """The intrinsic that reads the vector at `rows[index]`, for a tuple `index`."""

        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return builder.load(self._at(context, builder, signature, values), align=2)

        return (self(rows, index), emit) if self.fits(rows, index) else None

    def storing(self, rows: Any, index: Any, value: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
            (vector,) = self.operands(context, builder, signature.args[2:], values[2:])
            builder.store(vector, self._at(context, builder, signature, values), align=2)

        return (types.none(rows, index, value), emit) if self.fits(rows, index) else None

    def _at(self, context: Any, builder: Any, signature: Any, values: Any) -> Any:
        parts = zip(cgutils.unpack_tuple(builder, values[1]), signature.args[1], strict=True)
        index = [context.cast(builder, value, kind, types.intp) for value, kind in parts]
        return self.address(context, builder, signature.args[0], values[0], index)


register_model(Vector)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.form))
