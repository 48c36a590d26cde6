"""Makes a student's imports resolve as under plain `python FILE`."""

import contextlib
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from game.own_modules import PACKAGES, ROOT
from game.watcher.model.course.parts import LINTER

# The last lines of a homework would test it, and open another window.
SKIPPED = {
    "game": ("playRectangula", "watch"),
    "solvers": ("testSolveRectangula", "testKnightsTour"),
    "hw10_rectangula_tester": ("playRectangula", "testSolveRectangula"),
}


def prepare_imports(folders: list[str], *, is_shared: bool) -> None:
    """`folders` come first on the path. Ours are used only for a name that they do not have.

    In a folder that `is_shared`, Python's own modules come before it, since a `copy.py` or a
    `random.py` there may be another student's hand-in.
    """
    names = _module_names(Path(folders[0]))
    if is_shared:
        names -= sys.stdlib_module_names
        finders: list[Any] = sys.meta_path
        finders.insert(finders.index(PathFinder), _PythonsOwn([*sys.path]))
    sys.path[:0] = folders
    for name, module in list(sys.modules.items()):
        origin = getattr(getattr(module, "__spec__", None), "origin", "built-in")
        package = name.partition(".")[0]
        if package in PACKAGES or (package in names and origin not in ("built-in", "frozen")):
            del sys.modules[name]  # what we have imported keeps the module that it has
    sys.meta_path.append(_MissingLinter())
    for name, functions in SKIPPED.items():
        if name not in PACKAGES or name not in names:
            vars(_import_ours(name)).update(dict.fromkeys(functions, return_at_once))


class _PythonsOwn:
    """Finds the modules that come with Python, on a path that has none of the student's folders."""

    def __init__(self, path: list[str]) -> None:
        self._path = path

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, self._path) if name in sys.stdlib_module_names else None


def _module_names(folder: Path) -> set[str]:
    """Those that are in the folder, of the modules that are already imported or are ours."""
    names = {name.partition(".")[0] for name in sys.modules} | set(PACKAGES)
    places = (folder / name for name in names & {path.stem for path in folder.iterdir()})
    found = (p for p in places if p.with_suffix(".py").is_file() or any(p.glob("*.py")))
    # Our own packages are no student's, even when the file that is watched stands beside them.
    return {p.name for p in found if not (p.name in PACKAGES and _is_our_package(p))}


def _is_our_package(folder: Path) -> bool:
    return (folder.parent / "game" / "own_modules.py").is_file()


def after_import(name: str, change: Callable[[ModuleType], object]) -> None:
    """Change one of Python's modules when it is imported, or now if it has been."""
    if name in sys.modules:
        change(sys.modules[name])
    else:
        sys.meta_path.insert(0, _ImportWatcher(name, change))


class _ImportWatcher:
    def __init__(self, name: str, change: Callable[[ModuleType], object]) -> None:
        self._name, self._change, self._is_looking = name, change, False

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if name != self._name or self._is_looking:
            return None
        self._is_looking = True
        try:
            spec = find_spec(name)
        finally:
            self._is_looking = False
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_change(module: ModuleType) -> None:
                execute(module)
                if module.__name__ == name:
                    with contextlib.suppress(AttributeError):  # it is the student's own
                        self._change(module)

            vars(spec.loader)["exec_module"] = execute_and_change
        return spec


class _MissingLinter:
    """It is asked last, so a linter that is there is used."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if LINTER.fullmatch(name) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["lint"] = return_at_once


def _import_ours(name: str) -> ModuleType:
    spec = PathFinder.find_spec(name, [str(ROOT)]) if name in PACKAGES else None
    sys.modules[name] = module = module_from_spec(spec) if spec else ModuleType(name)
    if spec and spec.loader:
        spec.loader.exec_module(module)
    return module


def return_at_once(*arguments: object, **keywords: object) -> None:
    """Stands in for a function that is not to run."""


vars(return_at_once)["__test__"] = False  # or pytest would collect a tester that it stands in for
