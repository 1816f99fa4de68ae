"""Package attributes that import their module on first use, so that light jobs skip Numba."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def on_first_use(
    package: dict[str, Any], modules: dict[str, list[str]]
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """A package's `__getattr__` and `__dir__`, given the names that each submodule holds."""
    homes = {name: module for module, names in modules.items() for name in names}

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")
        package[name] = getattr(import_module(f"{package['__name__']}.{homes[name]}"), name)
        return package[name]

    return find, lambda: sorted({*package, *homes})
