"""Import the function that `module:function` or `file.py:function` names."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import Any

from equity.bench.answers import refusing
from equity.errors import InputError, quote


def load_function(name: str) -> Callable[..., Any]:
    source, _, attribute = name.rpartition(":")
    if not source or not attribute:
        raise InputError(
            f"name an evaluator as module:function or path/to/file.py:function, not {quote(name)}"
        )
    with refusing(f"cannot load {quote(name, 300)}"):
        file = Path(source if source.endswith(".py") else f"{source}.py").expanduser().resolve()
        is_file = source.endswith(".py") or file.is_file()
        sys.path.insert(0, str(file.parent if is_file else Path.cwd()))
        module = _import_file(file) if is_file else import_module(source)
        function: Callable[..., Any] = attrgetter(attribute)(module)
    if not callable(function):
        raise InputError(f"{quote(name, 300)} is {quote(function)}, which is not a function")
    return function


def _import_file(file: Path) -> ModuleType:
    """Import a file under its own name, which Numba's cache needs, unless that is taken.

    Users' files are often called `evaluator.py`, as our package is.
    """
    name = file.stem
    while name in sys.modules:
        if getattr(sys.modules[name], "__file__", None) == str(file):
            return sys.modules[name]
        name += "_"
    loader = SourceFileLoader(name, str(file))
    spec = spec_from_loader(name, loader)
    assert spec
    module = sys.modules[name] = module_from_spec(spec)
    try:
        loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module
