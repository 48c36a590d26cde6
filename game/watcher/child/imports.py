"""The set-up of imports, so that a student's `import` finds what it would under `python FILE`."""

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

# The functions to disable, by module. A homework often ends by calling them, which would run the
# tests again or open another window.
DISABLED_FUNCTIONS = {
    "game": ("playRectangula", "watch"),
    "solvers": ("testSolveRectangula", "testKnightsTour"),
    "hw10_rectangula_tester": ("playRectangula", "testSolveRectangula"),
}


def prepare_imports(folders: list[str], *, is_shared: bool) -> None:
    """Put `folders` first on the import path, so that the student's modules are found first.

    If the first folder `is_shared` with other students, the standard library still comes first,
    because a `copy.py` or a `random.py` there may be another student's homework.
    """
    names = _find_clashing_names(Path(folders[0]))
    if is_shared:
        names -= sys.stdlib_module_names
        finders: list[Any] = sys.meta_path
        finders.insert(finders.index(PathFinder), _StandardLibraryFinder([*sys.path]))
    sys.path[:0] = folders
    for name, module in list(sys.modules.items()):
        origin = getattr(getattr(module, "__spec__", None), "origin", "built-in")
        package = name.partition(".")[0]
        if package in PACKAGES or (package in names and origin not in ("built-in", "frozen")):
            del sys.modules[name]  # Oopy's code keeps its own reference to the old module
    sys.meta_path.append(_MissingLinter())
    for name, functions in DISABLED_FUNCTIONS.items():
        if name not in PACKAGES or name not in names:
            vars(_import_ours(name)).update(dict.fromkeys(functions, do_nothing))


class _StandardLibraryFinder:
    """An import finder for the standard library. It ignores the student's folders."""

    def __init__(self, path: list[str]) -> None:
        self._path = path

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, self._path) if name in sys.stdlib_module_names else None


def _find_clashing_names(folder: Path) -> set[str]:
    """Return the modules in `folder` that have the same name as an imported module, or Oopy's."""
    names = {name.partition(".")[0] for name in sys.modules} | set(PACKAGES)
    places = (folder / name for name in names & {path.stem for path in folder.iterdir()})
    found = (p for p in places if p.with_suffix(".py").is_file() or any(p.glob("*.py")))
    # Oopy's own packages do not count, even if the watched file is in the same folder.
    return {p.name for p in found if not (p.name in PACKAGES and _is_our_package(p))}


def _is_our_package(folder: Path) -> bool:
    return (folder.parent / "game" / "own_modules.py").is_file()


def patch_on_import(name: str, change: Callable[[ModuleType], object]) -> None:
    """Call `change` on the module `name` when it is imported, or now if it already has been."""
    if name in sys.modules:
        change(sys.modules[name])
    else:
        sys.meta_path.insert(0, _ImportWatcher(name, change))


class _ImportWatcher:
    """An import finder that calls `change` on one module, just after that module has loaded."""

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
                    # The student may have an unrelated module with this name.
                    with contextlib.suppress(AttributeError):
                        self._change(module)

            vars(spec.loader)["exec_module"] = execute_and_change
        return spec


class _MissingLinter:
    """An import finder that replaces the course's style checker with a module that does nothing.

    It is the last finder that Python asks, so the real style checker is used if it exists.
    """

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if LINTER.fullmatch(name) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["lint"] = do_nothing


def _import_ours(name: str) -> ModuleType:
    """Import one of Oopy's packages under its normal name. Any other name gets an empty module."""
    spec = PathFinder.find_spec(name, [str(ROOT)]) if name in PACKAGES else None
    sys.modules[name] = module = module_from_spec(spec) if spec else ModuleType(name)
    if spec and spec.loader:
        spec.loader.exec_module(module)
    return module


def do_nothing(*arguments: object, **keywords: object) -> None:
    """Do nothing. This replaces functions that must not run in the child process."""


# This function replaces `testKnightsTour` and others, so tell pytest that it is not a test.
vars(do_nothing)["__test__"] = False
