"""A tester for a student's own knight's tour."""

from collections.abc import Callable
from typing import Any

from solvers.knight.judge import find_fault
from solvers.knight.rules import TourSpec
from solvers.knight.solve import knightsTour
from solvers.trials import answer_of, format_value

# These boards are small enough for any plain backtracker. The unusual ones come last.
# A solver needs all eight jumps to pass both 3 x 7 and 7 x 3.
TRIALS = ((3, 4), (4, 3), (4, 5), (3, 7), (7, 3), (3, 3), (3, 5), (4, 4), (2, 3), (1, 1), (1, 4))


def testKnightsTour(solver: Callable[[int, int], Any]) -> None:
    """Try a solver on many boards. If it is wrong, raise an AssertionError that says how."""
    if not callable(solver):
        raise TypeError(f"solver must be a function that takes rows and cols, not {solver!r:.40}")
    for rows, cols in TRIALS:
        where = f"On the board of {rows} rows and {cols} columns"
        answer = answer_of(solver, (rows, cols), where)
        if fault := find_fault(TourSpec(rows, cols), answer):
            raise AssertionError(
                f"{where}, {fault}. The answer was {format_value(answer)}; "
                f"a right one is {knightsTour(rows, cols)}"
            )


# Without this, pytest would run the function as a test in any file that imports it.
testKnightsTour.__test__ = False  # type: ignore[attr-defined]
