"""The two names that the assignment's last lines import, so that a `hw10.py` runs unchanged."""

import runpy
from collections.abc import Callable
from pathlib import Path
from typing import Any

__all__ = ["playRectangula", "testSolveRectangula"]

# By its path, since `import game` may give a student's own game.py.
_import_ours = runpy.run_path(str(Path(__file__).parent / "game" / "own_modules.py"))["import_ours"]
playRectangula = _import_ours("game.api").playRectangula


def testSolveRectangula(solver: Callable[[list[list[int]]], Any]) -> None:
    print("Testing solveRectangula()...", end=" ", flush=True)
    _import_ours("solvers").testSolveRectangula(solver)
    print("Passed!")


testSolveRectangula.__test__ = False  # type: ignore[attr-defined]  # or pytest would collect it
