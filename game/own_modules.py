"""Importing our modules even if a student has a module of their own called `game` or `solvers`.

Only one module can have each name, and the student's module must keep it. So if one of our names is
taken, our packages are loaded under a prefix, as in `oopy_arcade.game`. Their imports of each other
get the prefix too. This file imports none of our other modules.
"""

import builtins
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("game", "solvers")
PREFIX = "oopy_arcade"


def import_ours(name: str) -> ModuleType:
    """Import one of our modules. If a student's module has one of our names, add `PREFIX`."""
    return import_module(name) if all(map(_is_ours, PACKAGES)) else import_with_prefix(name)


def import_with_prefix(name: str) -> ModuleType:
    """Import one of our modules with `PREFIX` before its name, as in `oopy_arcade.game.api`."""
    if PREFIX not in sys.modules:
        sys.modules[PREFIX] = ModuleType(PREFIX)
        sys.modules[PREFIX].__path__ = [str(ROOT)]
        sys.meta_path.insert(0, _Finder())
    return import_module(f"{PREFIX}.{name}")


def _is_ours(package: str) -> bool:
    """Return whether `import package` would give our package, and not a student's module."""
    spec = (
        getattr(sys.modules[package], "__spec__", None)
        if package in sys.modules
        else find_spec(package)
    )
    return bool(spec and spec.origin and Path(spec.origin).resolve().parent == ROOT / package)


def _import(
    name: str, scope: Any = None, local: Any = None, names: Any = (), level: int = 0
) -> Any:
    """Import like `__import__`, but add `PREFIX` when an import statement names our packages."""
    is_a_statement = not isinstance(names, list)  # a list means a call from C code, such as pickle
    if is_a_statement and level == 0 and name.partition(".")[0] in PACKAGES:
        name = f"{PREFIX}.{name}"
    return builtins.__import__(name, scope, local, names, level)


class _Loader(SourceFileLoader):
    """A module loader that makes the module's import statements use `_import`."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = {**vars(builtins), "__import__": _import}
        super().exec_module(module)


class _Finder:
    """A module finder that uses `_Loader` for each module whose name starts with `PREFIX`."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(f"{PREFIX}.") else None
        if spec and spec.origin:
            spec.loader = _Loader(name, str(Path(spec.origin).with_suffix(".py")))
        return spec


# `oopy watch` runs this file to start the process that runs a student's code.
if __name__ == "__main__":
    import_with_prefix("game.watcher.child.main").main()
