"""A tester for a student's own solver."""

import copy
from collections.abc import Callable
from typing import Any

from solvers.rectangula.board import Board
from solvers.rectangula.rules import find_fault
from solvers.rectangula.solve import solveRectangula
from solvers.trials import answer_of, format_value

# These boards are small enough for any plain backtracker. The unusual ones come last.
TRIALS = (
    "200/004",
    "04/00",
    "2040/0000/0600",
    "00040/32000/00600/02004/00040",
    "030002/000400/200006/040000/000030/600006",
    "000/030/000",  # some cells stay uncovered
    "0400/0002/3000/0000",
    "22/00/00",
    "00200/04003/00000/30000",
    "30/00",  # no solution: no rectangle of area 3 fits
    "22",
    "020/202/020/000",
    "400/010/000",
    "120/202/021",  # no solution, although the sum of the clues equals the board's area
    "300",
    "2/0",
    "1",
    "00/00",  # no clues, so the answer is []
)


def make_grid(trial: str) -> list[list[int]]:
    return [[int(digit) for digit in line] for line in trial.split("/")]


def testSolveRectangula(solver: Callable[[list[list[int]]], Any]) -> None:
    """Try a solver on many boards. If it is wrong, raise an AssertionError that says how."""
    if not callable(solver):
        raise TypeError(f"solver must be a function that takes a board, not {solver!r:.40}")
    for grid in map(make_grid, TRIALS):
        given = copy.deepcopy(grid)
        answer = answer_of(solver, (given,), f"On the board {grid}")
        expected = solveRectangula(grid)
        fault = find_fault(Board.from_grid(grid), answer, solvable=expected is not None)
        if fault is None and given != grid:
            fault = "the solver changed the board that it was given"
        if fault:
            raise AssertionError(
                f"On the board {grid}, {fault}. The answer was {format_value(answer)}; "
                f"a right one is {expected and sorted(expected)}"
            )


# Without this, pytest would run the function as a test in any file that imports it.
testSolveRectangula.__test__ = False  # type: ignore[attr-defined]
