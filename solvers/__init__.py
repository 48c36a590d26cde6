"""Puzzles and their searches. This package uses only the standard library, and knows no screen.

The names in `__all__` are public. Everything else is internal, and may change.
"""

from solvers.knight.solve import knightsTour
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
    "testSolveRectangula",
]
