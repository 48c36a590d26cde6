"""Makes a student's imports resolve as under plain `python FILE`."""

import re
import sys
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

from game.own_modules import PACKAGES, ROOT

LINTER = re.compile(r"cs112_\w*linter")
# The last lines of a homework would test it, and open another window.
SKIPPED = {
    "game": ("playRectangula", "watch"),
    "solvers": ("testSolveRectangula", "testKnightsTour"),
    "hw10_rectangula_tester": ("playRectangula", "testSolveRectangula"),
}


def prepare_imports(folders: list[str]) -> None:
    """`folders` come first on the path. Ours are used only for a name that they do not have."""
    sys.path[:0] = folders
    their_folders = [folder for folder in folders[:1] if Path(folder).resolve() != ROOT]
    for name, module in list(sys.modules.items()):
        origin = getattr(getattr(module, "__spec__", None), "origin", "built-in")
        package = name.partition(".")[0]
        is_shadowed = origin not in ("built-in", "frozen") and _has(their_folders, package)
        if is_shadowed or package in PACKAGES:
            del sys.modules[name]  # what we have imported keeps the module that it has
    sys.meta_path.append(_MissingLinter())
    for name, functions in SKIPPED.items():
        if name not in PACKAGES or not _has(their_folders, name):
            vars(_ours(name)).update(dict.fromkeys(functions, _return_at_once))


class _MissingLinter:
    """It is asked last, so a linter that is there is used."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if LINTER.fullmatch(name) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["lint"] = _return_at_once


def _has(folders: list[str], name: str) -> bool:
    """A folder of data is no module."""
    places = [Path(folder, name) for folder in folders]
    return any(place.with_suffix(".py").is_file() or any(place.glob("*.py")) for place in places)


def _ours(name: str) -> ModuleType:
    spec = PathFinder.find_spec(name, [str(ROOT)]) if name in PACKAGES else None
    sys.modules[name] = module = module_from_spec(spec) if spec else ModuleType(name)
    if spec and spec.loader:
        spec.loader.exec_module(module)
    return module


def _return_at_once(*arguments: object, **keywords: object) -> None:
    return None
