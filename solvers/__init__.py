"""Puzzles and their searches. This package uses only the standard library, and draws nothing.

The names in `__all__` are public. Everything else is internal, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from solvers.knight.solve import knightsTour
    from solvers.knight.tester import testKnightsTour
    from solvers.rectangula.solve import solveRectangula
    from solvers.rectangula.tester import testSolveRectangula
    from solvers.trees import GameTree, NimGameTree, Tree, createFullTree

__all__ = [
    "GameTree",
    "NimGameTree",
    "Tree",
    "createFullTree",
    "knightsTour",
    "solveRectangula",
    "testKnightsTour",
    "testSolveRectangula",
]


_MODULES = {
    "knightsTour": "knight.solve",
    "solveRectangula": "rectangula.solve",
    "testKnightsTour": "knight.tester",
    "testSolveRectangula": "rectangula.tester",
    **dict.fromkeys(("GameTree", "NimGameTree", "Tree", "createFullTree"), "trees"),
}


def __getattr__(name: str) -> Any:
    """Import a solver only when it is first used, so that the app starts sooner."""
    if name not in _MODULES:
        raise AttributeError(f"module 'solvers' has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
