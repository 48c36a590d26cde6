"""`solveRectangula`, and the choice among the searches: `plain.py`, `fewest.py` and `smart/`."""

from collections.abc import Sequence
from typing import Any

from solvers.rectangula.board import Board, Bounds, Rect
from solvers.rectangula.plain import fill
from solvers.rectangula.rules import find_broken_rules
from solvers.rectangula.smart.search import run_smart_search
from solvers.rectangula.smart.small import find_only_solution
from solvers.rectangula.steps import ReportedFewestFirstLayout, ReportedLayout
from solvers.search import Listener, Strategy, ignore_step, raise_recursion_limit


def solveRectangula(board: Any) -> list[Bounds] | None:
    """Return a solution as a list of (row0, col0, width, height), or None if there is none.

    The board is a list of rows of integers, with 0 for a blank.
    """
    checked = Board.from_grid(board)
    return find_only_solution(checked) or run_smart_search(checked)


def search(
    board: Board, strategy: Strategy, drawn: Sequence[Rect] = (), listener: Listener = ignore_step
) -> list[Rect] | None:
    """Return a solution that includes the rectangles already `drawn`, or None."""
    if strategy is Strategy.SMART:
        return name_rects(run_smart_search(board, drawn, listener=listener))
    if find_broken_rules(board, drawn):
        return None
    kind = ReportedLayout if strategy is Strategy.PLAIN else ReportedFewestFirstLayout
    layout = kind(board, drawn, listener)
    with raise_recursion_limit(len(board.clues)):
        return name_rects([*drawn, *layout.placed]) if fill(layout) else None


def name_rects(answer: Sequence[Bounds] | None) -> list[Rect] | None:
    return None if answer is None else [Rect(*bounds) for bounds in answer]
