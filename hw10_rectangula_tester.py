"""The two names that the assignment's last lines import, so that a `hw10.py` runs unchanged."""

from collections.abc import Callable
from typing import Any

import solvers
from game import playRectangula

__all__ = ["playRectangula", "testSolveRectangula"]


def testSolveRectangula(solver: Callable[[list[list[int]]], Any]) -> None:
    print("Testing solveRectangula()...", end=" ", flush=True)
    solvers.testSolveRectangula(solver)
    print("Passed!")


testSolveRectangula.__test__ = False  # type: ignore[attr-defined]  # or pytest would collect it
