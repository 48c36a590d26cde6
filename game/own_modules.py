"""Imports our modules even where a student's folder has a `game` or a `solvers` of its own.

Python gives a name to whichever module it finds first, and the student's must win. So if one of
our names is taken, our packages are loaded under a prefix, and their imports of each other get the
prefix too. This file imports nothing of ours.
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
    """One of our modules, under its usual name if that is free."""
    return import_module(name) if all(map(_is_ours, PACKAGES)) else import_with_prefix(name)


def import_with_prefix(name: str) -> ModuleType:
    if PREFIX not in sys.modules:
        sys.modules[PREFIX] = ModuleType(PREFIX)
        sys.modules[PREFIX].__path__ = [str(ROOT)]
        sys.meta_path.insert(0, _Finder())
    return import_module(f"{PREFIX}.{name}")


def _is_ours(package: str) -> bool:
    spec = (
        getattr(sys.modules[package], "__spec__", None)
        if package in sys.modules
        else find_spec(package)
    )
    return bool(spec and spec.origin and Path(spec.origin).resolve().parent == ROOT / package)


def _import(
    name: str, scope: Any = None, local: Any = None, names: Any = (), level: int = 0
) -> Any:
    is_a_statement = not isinstance(names, list)  # pickle, written in C, gives a list
    if is_a_statement and level == 0 and name.partition(".")[0] in PACKAGES:
        name = f"{PREFIX}.{name}"
    return builtins.__import__(name, scope, local, names, level)


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = {**vars(builtins), "__import__": _import}
        super().exec_module(module)


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(f"{PREFIX}.") else None
        if spec and spec.origin:
            spec.loader = _Loader(name, str(Path(spec.origin).with_suffix(".py")))
        return spec


if __name__ == "__main__":  # how a student's process starts
    import_with_prefix("game.watcher.child.main").main()
