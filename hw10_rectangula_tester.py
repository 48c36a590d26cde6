"""The two functions that the course's `hw10.py` imports, so that the file runs unchanged."""

import runpy
from collections.abc import Callable
from pathlib import Path
from typing import Any

__all__ = ["playRectangula", "testSolveRectangula"]

# Load own_modules.py by its path, because `import game` might find a student's own game.py.
_import_ours = runpy.run_path(str(Path(__file__).parent / "game" / "own_modules.py"))["import_ours"]
playRectangula = _import_ours("game.api").playRectangula


def testSolveRectangula(solver: Callable[[list[list[int]]], Any]) -> None:
    """Test a Rectangula solver, and print "Passed!". Raise AssertionError if it is wrong."""
    print("Testing solveRectangula()...", end=" ", flush=True)
    _import_ours("solvers").testSolveRectangula(solver)
    print("Passed!")


# Stop pytest from running this function as a test, which its name would cause.
testSolveRectangula.__test__ = False  # type: ignore[attr-defined]
